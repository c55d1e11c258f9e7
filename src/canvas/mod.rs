//! Pixels and 2D drawing. Knows nothing of mazes.

mod band;
mod colour;
mod display_list;
mod frame;
mod icon;
mod painter;
mod png;
mod rect;
mod scale;
mod shape;
mod stamps;
mod text;

pub use colour::Colour;
pub use frame::Frame;
pub use icon::Icon;
pub use painter::Painter;
pub use rect::Rect;
pub use scale::upscale;
pub use stamps::Stamps;
pub use text::{Align, TextStyle};
