//! A backup: everything that the user has made or earned, to be carried to another place.
//!
//! Whichever way it moves, it is added to what is there, and neither side loses anything.

mod contents;
mod file;
mod proof;
mod summary;

pub use contents::{Backup, order_among};
pub use file::{BACKUP, parse_backup};
pub use proof::Import;
pub use summary::ImportSummary;
