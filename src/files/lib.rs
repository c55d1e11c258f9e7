//! Everything that touches the disk. A failed write leaves the old file as it was.

mod atomic;
mod error;
mod home;
mod maze_file;
mod obj;
mod picture;
mod replay_file;
mod streams;
mod text;
mod theme_file;

pub use atomic::write_atomic;
pub use error::FileError;
pub use home::Home;
pub use maze_file::{read_maze, write_maze};
pub use obj::{obj_text, write_obj};
pub use picture::write_png;
pub use replay_file::{read_replay, write_replay};
pub use streams::is_standard_stream;
pub use text::read_text;
pub use theme_file::{read_theme, theme_for};
