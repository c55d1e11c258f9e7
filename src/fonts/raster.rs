//! Draws shaped glyphs one after another: outlines in white, and the pictures of emoji as they are.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};
use rustybuzz::GlyphPosition;
use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder, RasterImageFormat};
use tiny_skia::{
    Color, ColorU8, FillRule, FilterQuality, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Transform,
};

use canvas::Lettering;

/// Lengths are in pixels from the left end of the baseline, with y running down.
#[derive(Clone)]
pub struct Line {
    em: u16,
    advance: f32,
    outlines: Vec<Path>,
    pictures: Vec<(Pixmap, Transform)>,
}

impl Line {
    pub fn new(em: u16) -> Line {
        Line { em, advance: 0.0, outlines: Vec::new(), pictures: Vec::new() }
    }

    /// Says whether the glyph leaves any ink.
    pub fn add(&mut self, font: &Face, glyph: GlyphId, position: &GlyphPosition) -> bool {
        let scale = f32::from(self.em) / f32::from(font.units_per_em());
        let x = self.advance + position.x_offset as f32 * scale;
        let origin = Transform::from_translate(x, -position.y_offset as f32 * scale);
        self.advance += position.x_advance as f32 * scale;
        if let Some((picture, placing)) = picture_of(font, glyph, self.em) {
            self.pictures.push((picture, origin.pre_concat(placing)));
            return true;
        }
        let mut outline = Outline(PathBuilder::new());
        font.outline_glyph(glyph, &mut outline);
        let path = outline.0.finish().and_then(|path| path.transform(origin.pre_scale(scale, -scale)));
        path.map(|path| self.outlines.push(path)).is_some()
    }

    pub fn finish(self) -> Lettering {
        self.draw().unwrap_or(Lettering { advance: self.advance, ..Lettering::default() })
    }

    /// `None` if there is no ink.
    fn draw(&self) -> Option<Lettering> {
        let frame = |(picture, placing): &(Pixmap, Transform)| {
            Rect::from_xywh(0.0, 0.0, picture.width() as f32, picture.height() as f32)?.transform(*placing)
        };
        let mut all = PathBuilder::new();
        let frames = self.pictures.iter().filter_map(frame);
        self.outlines.iter().map(Path::bounds).chain(frames).for_each(|bounds| all.push_rect(bounds));
        // Marks that are piled on one letter must not cover the screen.
        let em = f32::from(self.em);
        let room = Rect::from_ltrb(-em, -1.5 * em, (self.advance + em).min(i16::MAX.into()), em)?;
        let bounds = all.finish()?.bounds().intersect(&room)?.round_out()?;
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        let to_corner = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        let mut white = Paint::default();
        white.set_color(Color::WHITE);
        for outline in &self.outlines {
            pixmap.fill_path(outline, &white, FillRule::Winding, to_corner, None);
        }
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        for (picture, placing) in &self.pictures {
            pixmap.draw_pixmap(0, 0, picture.as_ref(), &smooth, to_corner.pre_concat(*placing), None);
        }
        let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
        Some(Lettering {
            advance: self.advance,
            left: bounds.x() as i16,
            top: bounds.y() as i16,
            width: bounds.width() as u16,
            pixels: straight.map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect(),
        })
    }
}

/// A glyph's PNG, if it has one, and where that lies from the glyph's origin.
fn picture_of(font: &Face, glyph: GlyphId, em: u16) -> Option<(Pixmap, Transform)> {
    let image = font.glyph_raster_image(glyph, em).filter(|image| image.format == RasterImageFormat::PNG)?;
    let mut picture = decode(image.data)?;
    let scale = f32::from(em) / f32::from(image.pixels_per_em);
    let top = -f32::from(image.y) - picture.height() as f32;
    let mut placing = Transform::from_scale(scale, scale).pre_translate(image.x.into(), top);
    // A bilinear filter reads only four pixels, so it can shrink by no more than half at a time.
    let halving = Transform::from_scale(0.5, 0.5);
    let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    while placing.sx < 0.5 && picture.width() > 1 {
        let mut half = Pixmap::new(picture.width().div_ceil(2), picture.height().div_ceil(2))?;
        half.draw_pixmap(0, 0, picture.as_ref(), &smooth, halving, None);
        picture = half;
        placing = placing.pre_scale(2.0, 2.0);
    }
    Some((picture, placing))
}

fn decode(png: &[u8]) -> Option<Pixmap> {
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut bytes).ok()?;
    let mut picture = Pixmap::new(frame.width, frame.height)?;
    for (pixel, channels) in picture.pixels_mut().iter_mut().zip(bytes.chunks(frame.color_type.samples())) {
        *pixel = match (frame.color_type, channels) {
            (ColorType::Rgba, &[r, g, b, a]) => ColorU8::from_rgba(r, g, b, a),
            (ColorType::GrayscaleAlpha, &[grey, a]) => ColorU8::from_rgba(grey, grey, grey, a),
            _ => return None,
        }
        .premultiply();
    }
    Some(picture)
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
