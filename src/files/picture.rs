//! Writes a frame to a PNG file.

use std::path::Path;

use super::{FileError, write_atomic};
use crate::canvas::Frame;

pub fn write_png(path: &Path, frame: &Frame) -> Result<(), FileError> {
    let bytes = frame.to_png().map_err(|error| FileError::Write(path.to_owned(), error))?;
    write_atomic(path, &bytes)
}
