//! The browser's storage, as `assets/web/storage.js` offers it.

use storage::{Delivery, MAZES, Store, StoreError};

use crate::page;

/// A maze's key lacks it.
const MAZE_EXTENSION: &str = ".json";

pub struct BrowserStore;

impl Store for BrowserStore {
    fn names(&self) -> Vec<String> {
        let name = |key: String| if is_maze(&key) { key + MAZE_EXTENSION } else { key };
        page::list_items().into_iter().map(name).collect()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        Ok(page::read_item(key(name)))
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        page::write_item(key(name), text)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        page::remove_item(key(name));
        Ok(())
    }

    fn deliver(&mut self, name: &str, bytes: &[u8]) -> Result<Delivery, StoreError> {
        let name = without_folder(name);
        page::download(name, bytes);
        Ok(Delivery::Downloading { name: name.to_owned() })
    }

    fn is_editable(&self) -> bool {
        false
    }

    fn describe(&self, name: &str) -> String {
        without_folder(key(name)).to_owned()
    }
}

fn is_maze(name: &str) -> bool {
    name.split_once('/').is_some_and(|(folder, _)| folder == MAZES)
}

fn key(name: &str) -> &str {
    name.strip_suffix(MAZE_EXTENSION).filter(|_| is_maze(name)).unwrap_or(name)
}

fn without_folder(name: &str) -> &str {
    name.split_once('/').map_or(name, |(_, inside)| inside)
}
