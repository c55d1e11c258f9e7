//! Writes a frame as an 8-bit RGB PNG.

use std::io::{self, Write};
use std::path::Path;

use super::{FileError, write_atomic};
use crate::canvas::Frame;

pub fn write_png(path: &Path, frame: &Frame) -> Result<(), FileError> {
    let bytes = encode_png(frame).map_err(|error| FileError::Write(path.to_owned(), error))?;
    write_atomic(path, &bytes)
}

fn encode_png(frame: &Frame) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width() as u32, frame.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    // A screenshot is saved between two frames, so speed matters more than a tenth in size.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut rgb = Vec::with_capacity(3 * frame.width());
    for row in frame.bytes().chunks_exact(4 * frame.width()) {
        rgb.clear();
        rgb.extend(row.chunks_exact(4).flat_map(|pixel| &pixel[..3]));
        stream.write_all(&rgb)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}
