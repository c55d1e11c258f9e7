//! A home in memory that several windows have open, and the user's ways of moving things in and out of it.

use std::cell::RefCell;
use std::rc::Rc;

use app::Input;
use settings::Settings;
use storage::{
    Delivery, LibraryRequest, LoadedState, MemoryStore, RequestId, Storage, StorageRequest, Store,
    StoreError, parse_dropped,
};

use crate::session::Session;

/// For requests that no screen has made.
const NO_SCREENS: RequestId = RequestId(0);

#[derive(Clone, Default)]
pub struct SharedHome {
    items: Rc<RefCell<MemoryStore>>,
    downloads: Rc<RefCell<Vec<String>>>,
}

impl Store for SharedHome {
    fn names(&self) -> Vec<String> {
        self.items.borrow().names()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.items.borrow().read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.items.borrow_mut().write(name, text)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.items.borrow_mut().remove(name)
    }

    fn deliver(&mut self, name: &str, bytes: &[u8]) -> Result<Delivery, StoreError> {
        self.downloads.borrow_mut().push(String::from_utf8_lossy(bytes).into_owned());
        Ok(Delivery::Downloading { name: name.to_owned() })
    }
}

impl SharedHome {
    pub fn last_download(&self) -> String {
        self.downloads.borrow_mut().pop().expect("a file was handed to the user")
    }

    /// What the next start would find.
    pub fn load(&self) -> LoadedState {
        Storage::open(self.items.borrow().clone(), Settings::default()).1
    }

    /// The name and text of each of the user's mazes.
    pub fn mazes(&self) -> Vec<(String, String)> {
        let maze = |(name, text): (&String, &String)| {
            Some((name.strip_prefix("mazes/")?.strip_suffix(".json")?.to_owned(), text.clone()))
        };
        self.items.borrow().0.iter().filter_map(maze).collect()
    }
}

impl Session<SharedHome> {
    /// As the button in the settings does, but from any screen.
    pub fn export(&mut self) -> String {
        let held = Box::new(self.app.context().saves.backup());
        for response in self.storage.serve(StorageRequest::Export(NO_SCREENS, held)) {
            self.send(response.into());
        }
        self.storage.store.last_download()
    }

    pub fn import(&mut self, text: &str) {
        self.send(Input::Dropped(parse_dropped("backup.json", text).unwrap()));
        while self.screen() == "working" {
            self.app.update(0.0);
            self.serve();
        }
    }

    /// As the Gallery does, but from any screen.
    pub fn ask_library(&mut self, request: LibraryRequest) {
        let reply = self.storage.serve_library(request);
        self.send(Input::Reply(NO_SCREENS, reply));
    }

    /// Saves the workshop's maze, and takes the first answer to each question.
    pub fn save_maze(&mut self) {
        self.hold("ControlLeft", true);
        self.press("KeyS");
        self.hold("ControlLeft", false);
        for _ in 0..4 {
            if self.app.has_unsaved_work() {
                self.press("Enter");
            }
        }
        assert!(!self.app.has_unsaved_work(), "{}", self.notices());
    }
}
