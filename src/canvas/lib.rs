//! Pixels and 2D drawing. Knows nothing of mazes.

mod area;
mod band;
mod clusters;
mod colour;
mod display_list;
mod fonts;
mod icon;
mod painter;
mod rect;
mod scale;
mod shape;
mod stamping;
mod stamps;
mod text;

pub use self::{
    colour::Colour,
    fonts::{Face, Lettering, Typesetter, can_draw, use_typesetter},
    icon::Icon,
    painter::Painter,
    rect::Rect,
    scale::upscale,
    stamps::Stamps,
    text::Align,
    text::TextStyle,
};
