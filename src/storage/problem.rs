//! What the user must be told about their storage. The game goes on after each.

use crate::error::StoreError;
use crate::settings_file::Mistake;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Settings(SettingsError),
    #[error("Settings are not saved until this is fixed. {0}")]
    SettingsBlocked(SettingsError),
    #[error("Settings are not saved: {0}")]
    SettingsNotSaved(StoreError),
    #[error("{0}. The other settings are kept.")]
    SettingsRewritten(SettingsError),
    #[error("The game goes on, but is not being saved: {0}")]
    NotSaving(StoreError),
    #[error("{0}. It is set aside as {1}.")]
    SetAside(StoreError, String),
    #[error("{0}. It is left as it is.")]
    LeftAlone(StoreError),
    #[error("{0} The last good copy is used.")]
    SpareUsed(Box<Problem>),
    #[error("Another window has saved since this one did. Both versions are kept.")]
    BothKept,
    #[error("A maze is left out of the backup: {0}")]
    NotExported(StoreError),
    #[error("A maze is not imported: {0}")]
    NotImported(StoreError),
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    Unreadable(#[from] StoreError),
    #[error("{place}: {first}{}", if *.more > 0 { format!(" (and {more} more)") } else { String::new() })]
    Mistakes { place: String, first: Mistake, more: usize },
}
