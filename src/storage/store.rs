//! The little that storage needs of a platform.

use crate::StoreError;
/// Named pieces of text.
pub trait Store {
    /// `None` if there is no such item.
    fn read(&self, name: &str) -> Result<Option<String>, StoreError>;

    /// Replaces an item all at once, or not at all.
    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError>;

    /// Removing what is not there is no error.
    fn remove(&mut self, name: &str) -> Result<(), StoreError>;

    /// The names of the items. Those in a folder may be left out.
    fn names(&self) -> Vec<String>;

    /// Whether the user can open an item in an editor.
    fn is_editable(&self) -> bool {
        true
    }

    /// Moves an item to a name that nothing else has, and returns that name.
    fn set_aside(&mut self, name: &str) -> Result<String, StoreError> {
        let text = self.read(name)?.unwrap_or_default();
        let new_name = self.free_name(name)?;
        self.write(&new_name, &text)?;
        self.remove(name)?;
        Ok(new_name)
    }

    /// The first unused name for an unreadable item.
    fn free_name(&self, name: &str) -> Result<String, StoreError> {
        let mut names = (1..1000).map(|count| format!("{name}.unreadable-{count}"));
        names.find(|name| self.read(name) == Ok(None)).ok_or_else(|| StoreError::NoFreeName(name.to_owned()))
    }

    /// Where the user would find an item.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A store that lasts as long as the process, for tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryStore(pub std::collections::BTreeMap<String, String>);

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
