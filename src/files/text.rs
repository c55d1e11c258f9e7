//! Reads a text file of bounded size, in whatever form an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use storage::text;

use crate::error::FileError;
use crate::streams::is_standard_stream;

/// Reads and decodes a file, and refuses one of more than `max_bytes`. `-` is stdin.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, FileError> {
    let failed = |error| FileError::Read(path.to_owned(), error);
    let too_large = || {
        let limit = if max_bytes >= 1 << 20 {
            format!("{} MiB", max_bytes >> 20)
        } else {
            format!("{max_bytes} bytes")
        };
        FileError::content(path, format!("the file is too large: the most is {limit}"))
    };
    let (file, length): (Box<dyn Read>, u64) = if is_standard_stream(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        (Box::new(file), length)
    };
    if length > max_bytes {
        return Err(too_large());
    }
    // A pipe has no length, so the reading is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    if file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)? as u64 > max_bytes {
        return Err(too_large());
    }
    text::decode(&bytes).map_err(|cause| FileError::content(path, cause))
}
