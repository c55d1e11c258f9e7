//! The folders that hold the user's settings, saves and screenshots.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

use directories::{ProjectDirs, UserDirs};

use game::format::MAX_FILE_BYTES;
use render::Frame;
use storage::{Delivery, MAZES, SETTINGS, Store, StoreError};

use crate::atomic::write_atomic;
use crate::error::FileError;
use crate::picture::write_png;
use crate::text::read_text;

/// A window that is suspended in mid-save must not keep another from saving, so the wait for it is short.
const LOCK_TRIES: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Debug)]
pub struct Home {
    pub settings: PathBuf,
    pub data: PathBuf,
    pub pictures: PathBuf,
}

impl Home {
    /// All under `MIRROR_MAZE_HOME` if it is set, or else in the platform's usual places.
    pub fn find() -> Home {
        if let Some(folder) = env::var_os("MIRROR_MAZE_HOME").filter(|folder| !folder.is_empty()) {
            return Home::under(Path::new(&folder));
        }
        let Some(usual) = ProjectDirs::from("", "", "mirror-maze") else {
            return Home::under(Path::new(".mirror-maze"));
        };
        let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Mirror Maze")));
        Home {
            settings: usual.config_dir().to_owned(),
            data: usual.data_dir().to_owned(),
            pictures: pictures.unwrap_or_else(|| usual.data_dir().join("screenshots")),
        }
    }

    pub fn under(folder: &Path) -> Home {
        Home { settings: folder.to_owned(), data: folder.to_owned(), pictures: folder.join("screenshots") }
    }

    /// Writes a picture under the first number not yet taken, and returns where.
    pub fn save_screenshot(&self, frame: &Frame) -> Result<PathBuf, FileError> {
        fs::create_dir_all(&self.pictures).map_err(|error| FileError::Write(self.pictures.clone(), error))?;
        let mut paths = (1_u64..).map(|number| self.pictures.join(format!("mirror-maze-{number:04}.png")));
        let path = paths.find(|path| !path.exists()).expect("the numbers do not run out");
        write_png(&path, frame).map(|()| path)
    }

    /// Keeps other windows from writing until the result is dropped, where the system can lock files.
    pub fn lock(&self) -> Option<fs::File> {
        fs::create_dir_all(&self.data).ok()?;
        let file = fs::File::create(self.data.join(".lock")).ok()?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(fs::TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                locked => return locked.ok().map(|()| file),
            }
        }
        None
    }

    fn path(&self, name: &str) -> PathBuf {
        if name == SETTINGS {
            self.settings.join(name)
        } else {
            name.split('/').fold(self.data.clone(), |path, part| path.join(part))
        }
    }
}

impl Store for Home {
    fn names(&self) -> Vec<String> {
        self.names_in("")
    }

    /// A folder that is not there yet holds nothing.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.data.join(folder)).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        let is_maze = Path::new(name).starts_with(MAZES);
        let max_bytes = if is_maze { maze::format::MAX_FILE_BYTES } else { MAX_FILE_BYTES };
        match read_text(&self.path(name), max_bytes) {
            Err(FileError::Read(_, error)) if is_absent(&error) => Ok(None),
            result => result.map(Some).map_err(StoreError::from),
        }
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        Ok(write_with_folder(&self.path(name), text.as_bytes())?)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        match fs::remove_file(self.path(name)) {
            Err(error) if !is_absent(&error) => Err(FileError::Write(self.path(name), error).into()),
            _ => Ok(()),
        }
    }

    /// It keeps even bytes that are not text.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), StoreError> {
        fs::rename(self.path(from), self.path(to))
            .map_err(|error| FileError::Write(self.path(from), error).into())
    }

    fn deliver(&mut self, name: &str, bytes: &[u8]) -> Result<Delivery, StoreError> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let numbered = (2_u64..).map(|number| format!("{stem} ({number}).{extension}"));
        let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| self.path(&name));
        let path = paths.find(|path| !path.exists()).expect("the numbers do not run out");
        write_with_folder(&path, bytes)?;
        Ok(Delivery::Written { place: path.display().to_string() })
    }

    fn describe(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }
}

fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| FileError::Write(path.to_owned(), error))?;
    }
    write_atomic(path, bytes)
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
