//! Pixels and 2D drawing. Knows nothing of mazes.

mod band;
mod colour;
mod display_list;
mod icon;
mod painter;
mod rect;
mod scale;
mod shape;
mod stamps;
mod text;

pub use self::{
    colour::Colour,
    icon::Icon,
    painter::Painter,
    rect::Rect,
    scale::upscale,
    stamps::{Stamps, can_draw},
    text::Align,
    text::TextStyle,
};
