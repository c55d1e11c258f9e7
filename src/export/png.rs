//! Encodes a frame as an 8-bit sRGB PNG.

use std::io::{self, Write};

use base::work::{Pace, at_once};
use render::Frame;

const METRES_AN_INCH: f32 = 0.0254;
/// The size of each chunk of compressed data.
const CHUNK_BYTES: usize = 1 << 16;

pub fn encode(frame: &Frame) -> io::Result<Vec<u8>> {
    at_once(async |pace| encode_paced(frame, pace).await)
}

pub async fn encode_paced(frame: &Frame, pace: &Pace) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width() as u32, frame.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(frame.dots_per_inch.map(|dots| {
        let per_metre = (f32::from(dots) / METRES_AN_INCH).round() as u32;
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
    }));
    // A screenshot is saved between two frames, so speed matters more than a tenth in size.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
    let mut rgb = Vec::with_capacity(3 * frame.width());
    for (y, row) in frame.bytes().chunks_exact(4 * frame.width()).enumerate() {
        pace.report("Packing the picture", y, frame.height());
        pace.spend(frame.width() / 2).await;
        rgb.clear();
        rgb.extend(row.chunks_exact(4).flat_map(|pixel| &pixel[..3]));
        stream.write_all(&rgb)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}
