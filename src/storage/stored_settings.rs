//! The settings in the store, where the user may be editing them too.

use settings::Settings;

use crate::problem::{Problem, SettingsError};
use crate::recovery::set_aside;
use crate::settings_file;
use crate::store::Store;

pub const SETTINGS: &str = "settings.toml";

pub struct StoredSettings {
    /// As the app last knew them. Only what differs from these is written.
    pub known: Settings,
    defaults: Settings,
}

impl StoredSettings {
    /// Takes on all that is right in the file, and names what is not.
    pub fn open(store: &mut dyn Store, defaults: Settings) -> (StoredSettings, Option<Problem>) {
        let (known, text) = read(store, defaults.clone());
        let mut stored = StoredSettings { known, defaults };
        let problem = text.err().map(|error| {
            if store.is_editable() {
                return Problem::Settings(error);
            }
            // If this fails, the first real save says so.
            let _ = stored.save(store, stored.known.clone());
            Problem::SettingsRewritten(error)
        });
        (stored, problem)
    }

    /// Writes the file if there is none.
    pub fn offer(&self, store: &mut dyn Store) {
        if store.read(SETTINGS) == Ok(None) {
            // On a read-only store the first real save says so.
            let _ = store.write(SETTINGS, &settings_file::to_text(&self.known));
        }
    }

    pub fn save(&mut self, store: &mut dyn Store, settings: Settings) -> Result<(), Problem> {
        // What the user left alone keeps following the system.
        let afresh = || settings_file::update(settings_file::BLANK, &self.defaults, &settings);
        // The file is read again, for it may have been edited since the game started.
        let (_, old_text) = read(store, self.known.clone());
        let text = match old_text {
            Ok(Some(text)) => settings_file::update(&text, &self.known, &settings),
            Ok(None) => afresh(),
            Err(error) if store.is_editable() => return Err(Problem::SettingsBlocked(error)),
            // Nobody can fix it there, so it makes way for all that was right in it.
            Err(_) => {
                set_aside(store, SETTINGS).map_err(Problem::SettingsNotSaved)?;
                afresh()
            }
        };
        store.write(SETTINGS, &text).map_err(Problem::SettingsNotSaved)?;
        self.known = settings;
        Ok(())
    }
}

/// Lays the file over `settings`. Also returns its text, if it has no mistake.
fn read(store: &dyn Store, settings: Settings) -> (Settings, Result<Option<String>, SettingsError>) {
    let text = match store.read(SETTINGS) {
        Ok(Some(text)) => text,
        absent_or_unreadable => return (settings, absent_or_unreadable.map_err(SettingsError::from)),
    };
    let (settings, mistakes) = settings_file::parse(&text, settings);
    let Some((first, others)) = mistakes.split_first() else { return (settings, Ok(Some(text))) };
    let place = store.describe(SETTINGS);
    (settings, Err(SettingsError::Mistakes { place, first: first.clone(), more: others.len() }))
}
