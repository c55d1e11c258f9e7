//! The title, and the menus that belong to no mode.

mod confirm;
mod custom;
mod entries;
mod gallery;
mod help;
mod keys;
mod options;
mod records;
mod title;
mod unfinished;

pub use confirm::Confirm;
pub use help::Help;
pub use options::Options;
pub use title::Title;
