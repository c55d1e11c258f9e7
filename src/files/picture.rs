//! Writes a frame to a PNG file.

use std::path::Path;

use render::Frame;

use crate::atomic::write_atomic;
use crate::error::FileError;

pub fn write_png(path: &Path, frame: &Frame) -> Result<(), FileError> {
    let bytes = export::png::encode(frame).map_err(|error| FileError::Write(path.to_owned(), error))?;
    write_atomic(path, &bytes)
}
