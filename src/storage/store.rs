//! The little that storage needs of a platform.

use std::collections::BTreeMap;
use std::fmt;

use crate::error::StoreError;

/// Named pieces of text. A name may begin with a folder, as `best/level-1.json` does.
pub trait Store {
    /// `None` if there is no such item.
    fn read(&self, name: &str) -> Result<Option<String>, StoreError>;

    /// Replaces an item all at once, or not at all.
    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError>;

    /// Removing what is not there is no error.
    fn remove(&mut self, name: &str) -> Result<(), StoreError>;

    /// The names of the items. Those in a folder may be left out.
    fn names(&self) -> Vec<String>;

    /// The names of the items in a folder, without the folder's own.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let inside = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        self.names().iter().filter_map(inside).collect()
    }

    /// Moves an item, in place of any that has the new name.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), StoreError> {
        let text = self.read(from)?.ok_or_else(|| StoreError::Gone { place: self.describe(from) })?;
        self.write(to, &text)?;
        self.remove(from)
    }

    /// Gives the user a file to take away, in place of no other. The game never reads it back.
    fn deliver(&mut self, name: &str, _bytes: &[u8]) -> Result<Delivery, StoreError> {
        Err(StoreError::Write { place: self.describe(name), cause: "this store holds only text".to_owned() })
    }

    /// Whether the user can open an item in an editor.
    fn is_editable(&self) -> bool {
        true
    }

    /// Where the user would find an item.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// How a file has reached the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Written { place: String },
    Downloading { name: String },
}

impl fmt::Display for Delivery {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Delivery::Written { place } => write!(f, "Wrote {place}"),
            Delivery::Downloading { name } => write!(f, "Downloading {name}"),
        }
    }
}

/// A store that lasts as long as the process, for tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStore(pub BTreeMap<String, String>);

impl Store for MemoryStore {
    fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.0.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.0.remove(name);
        Ok(())
    }
}
