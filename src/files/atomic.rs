//! Replaces a file all at once: a reader, or a kill at any moment, finds the old or the new one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::FileError;
use crate::streams::is_standard_stream;

const PARTIAL_PREFIX: &str = ".mirror-maze-";
const PARTIAL_SUFFIX: &str = ".partial";
/// No write takes this long, so an older partial file was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
/// As many as Linux follows.
const MOST_LINKS: usize = 40;
const RENAME_PAUSES_MS: [u64; 4] = [10, 40, 150, 500];

/// Writes the whole file. Its folder must exist. `-` is stdout.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileError::Write(path.to_owned(), error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    if is_standard_stream(&target) {
        let mut stdout = io::stdout().lock();
        return stdout.write_all(bytes).and_then(|()| stdout.flush());
    }
    let permissions = match fs::metadata(&target) {
        // Renaming over a pipe or a device would remove it, and an open file is its opener's to empty.
        Ok(old) if !old.is_file() || is_descriptor(&target) => {
            return OpenOptions::new().append(true).open(&target)?.write_all(bytes);
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(_) => None,
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opening it ourselves gives it the usual permissions, and errors free of its odd name.
    let mut partial = tempfile::Builder::new()
        .prefix(PARTIAL_PREFIX)
        .suffix(PARTIAL_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    partial.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        partial.as_file().set_permissions(permissions)?;
    }
    partial.as_file().sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })?;
    rename(partial, &target)?;
    remove_abandoned_partials(folder);
    Ok(())
}

/// A link stays a link, and the file behind it changes, even one that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            // Joined to ".", a link to a file called "-" is not taken for stdout.
            Ok(next) if !is_standard_stream(&path) && !is_descriptor(&path) => {
                path = Path::new(".").join(path.with_file_name(next));
            }
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") || path == "/dev/stderr"
}

/// Network shares may refuse to sync at all. macOS says so with ENOTTY or ENOTSUP.
fn cannot_sync(error: &io::Error) -> bool {
    const ENOTTY: i32 = 25;
    const ENOTSUP: i32 = 45;
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_os = "macos") && matches!(error.raw_os_error(), Some(ENOTTY | ENOTSUP))
}

/// On Windows a virus scanner holds a new file for a moment, and a rename fails meanwhile.
fn rename(mut partial: NamedTempFile, target: &Path) -> io::Result<()> {
    let mut pauses = RENAME_PAUSES_MS.into_iter().filter(|_| cfg!(windows)).map(Duration::from_millis);
    loop {
        let Err(failure) = partial.persist(target) else { return Ok(()) };
        thread::sleep(pauses.next().ok_or(failure.error)?);
        partial = failure.file;
    }
}

fn remove_abandoned_partials(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name();
        let is_partial = name
            .to_str()
            .is_some_and(|name| name.starts_with(PARTIAL_PREFIX) && name.ends_with(PARTIAL_SUFFIX));
        let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_partial && age().is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(file.path());
        }
    }
}
