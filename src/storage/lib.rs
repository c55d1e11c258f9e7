//! Keeps settings, records, saves and mazes on any [`Store`]: a folder, a browser's storage, or memory.
//!
//! The app holds [`Saves`], which queues a [`StorageRequest`] for each change. The platform holds
//! [`Storage`], which serves them in order.
//!
//! Nothing that cannot be read is ever overwritten. A faulty settings file stays where it is, to be
//! fixed; a faulty save is set aside, and its spare copy takes over.

mod backup;
mod dropped;
mod error;
pub mod formats;
mod items;
mod library;
pub mod names;
mod problem;
mod records;
mod recovery;
mod request;
mod saves;
mod server;
pub mod settings_file;
mod store;
mod stored_settings;
pub mod text;
mod unfinished;

pub use backup::{Backup, Import, ImportSummary, parse_backup};
pub use dropped::{Dropped, parse_dropped};
pub use error::StoreError;
pub use items::{LoadedState, MazeFile, Revision, SaveId, SavedDraft, SavedRun};
pub use library::MAZES;
pub use request::{LibraryRequest, MapFormat, Replaces, Reply, RequestId, Response, StorageRequest};
pub use saves::{Attempt, Saves};
pub use server::Storage;
pub use store::{Delivery, MemoryStore, Store};
pub use stored_settings::SETTINGS;
