//! Pixels and 2D drawing. Knows nothing of mazes. Without the game, it is the frame alone.

#[cfg(feature = "game")]
mod band;
#[cfg(feature = "game")]
mod colour;
#[cfg(feature = "game")]
mod display_list;
mod frame;
#[cfg(feature = "game")]
mod icon;
#[cfg(feature = "game")]
mod painter;
#[cfg(feature = "game")]
mod png;
#[cfg(feature = "game")]
mod rect;
#[cfg(feature = "game")]
mod scale;
#[cfg(feature = "game")]
mod shape;
#[cfg(feature = "game")]
mod stamps;
#[cfg(feature = "game")]
mod text;

#[cfg(feature = "game")]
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
pub use frame::Frame;
