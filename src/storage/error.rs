//! The errors of storing and fetching.

/// Why something could not be stored or fetched. A `place` is where the user would look for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("cannot read {place}: {cause}")]
    Read { place: String, cause: String },
    #[error("cannot write {place}: {cause}")]
    Write { place: String, cause: String },
    /// It was read, but what it says is wrong.
    #[error("{place}: {cause}")]
    Content { place: String, cause: String },
    #[error("{place} is not there any more")]
    Gone { place: String },
    #[error("the backup would be over {} MiB, which is more than can be imported", .most_bytes >> 20)]
    BackupTooLarge { most_bytes: u64 },
    #[error("{place} could be neither read nor set aside")]
    Protected { place: String },
    #[error("no free name for {0}")]
    NoFreeName(String),
    #[error("the browser's storage is full")]
    Full,
    #[error("the browser's storage is switched off")]
    SwitchedOff,
    #[error("{name} is only downloaded: {cause}")]
    OnlyDownloaded { name: String, cause: Box<StoreError> },
}

impl StoreError {
    pub fn content(place: impl ToString, cause: impl ToString) -> StoreError {
        StoreError::Content { place: place.to_string(), cause: cause.to_string() }
    }
}
