//! The interface: widgets, notices and maps. It draws what it is given and keeps no game state.

mod editor;
mod field;
mod field_draft;
mod focus;
mod free_space;
pub mod map;
mod notices;
mod numbers;
mod palette;
mod pass;
mod sheet;
mod survey;
mod text;
mod tints;
mod widgets;

pub use editor::{Edit, Motion};
pub use field::Answer;
pub use field_draft::FieldKind;
pub use focus::{Nav, UiEvent, UiState};
pub use free_space::FreeSpace;
pub use notices::Notices;
pub use numbers::{Clock, Percent, Share, Strokes, axis_step};
pub use palette::{KEY_COLOURS, Palette};
pub use pass::{Drag, Ui};
pub use sheet::Sheet;
pub use survey::{Placed, Survey};
pub use tints::{draw_tint_signs, tint_colour};
pub use widgets::{GAP, ROW};
