//! Anti-aliased shapes, with no allocation. They reach the frame when the painter is dropped.
//!
//! Lengths are in points, which `scale` turns into pixels. Nothing is written outside the clip.

use glam::{Vec2, Vec3, vec2};
use rayon::prelude::*;

use render::Frame;

use crate::area::Area;
use crate::colour::Ink;
use crate::display_list::{BAND_ROWS, DrawCommand};
use crate::shape::{Edge, MAX_CORNERS, Shape, nearest, round_up};
use crate::{Colour, Rect, Stamps};

pub struct Painter<'a> {
    pixels: &'a mut [u32],
    width: usize,
    /// The pixels that can be painted: none, for a blind painter.
    frame: Area,
    bounds: Rect,
    scale: f32,
    clip: Rect,
    /// The clip in whole pixels, within the frame.
    visible: Area,
    pub(super) stamps: &'a mut Stamps,
    /// Multiplies the opacity of everything drawn.
    pub opacity: f32,
}

impl<'a> Painter<'a> {
    /// Paints on `frame` with `scale` pixels to a point.
    pub fn new(frame: &'a mut Frame, stamps: &'a mut Stamps, scale: f32) -> Painter<'a> {
        let [width, height] = [frame.width(), frame.height()];
        stamps.list.reserve_rows(height);
        let mut painter = Painter::blind([width, height], stamps, scale);
        painter.pixels = frame.pixels_mut();
        painter.frame = Area { columns: 0..width as i32, rows: 0..height as i32 };
        painter.set_clip(painter.bounds);
        painter
    }

    /// Measures as if for a frame of this many pixels, and draws nothing.
    pub fn blind([width, height]: [usize; 2], stamps: &'a mut Stamps, scale: f32) -> Painter<'a> {
        let bounds = Rect::new(0.0, 0.0, width as f32 / scale, height as f32 / scale);
        let frame = Area::default();
        let visible = Area::default();
        Painter { pixels: &mut [], width, frame, bounds, scale, clip: bounds, visible, stamps, opacity: 1.0 }
    }

    /// The whole frame, in points.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Pixels to a point.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Whether nothing drawn now would show, so that costly drawing can be skipped.
    pub fn is_blind(&self) -> bool {
        self.visible.is_empty() || self.opacity <= 0.0
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Replaces the clip, and returns the one before so that it can be put back.
    pub fn set_clip(&mut self, clip: Rect) -> Rect {
        self.visible = touched(self.snap(clip)).intersect(&self.frame);
        std::mem::replace(&mut self.clip, clip)
    }

    /// Narrows the clip, and returns the one before.
    pub fn narrow_clip(&mut self, rect: Rect) -> Rect {
        self.set_clip(self.clip.intersect(rect))
    }

    /// A rectangle with its edges moved to whole pixels.
    pub fn rect(&mut self, rect: Rect, colour: Colour) {
        self.record(touched(self.snap(rect)), colour, Shape::Fill);
    }

    /// A rectangle that goes from one colour at the top to another at the bottom.
    pub fn gradient_down(&mut self, rect: Rect, top: Colour, bottom: Colour) {
        let rect = self.snap(rect);
        let bottom = bottom.alpha(self.opacity);
        self.record(touched(rect), top, Shape::Gradient { rect, bottom });
    }

    /// A colour that fades smoothly to nothing from the left edge to the right.
    pub fn fade_across(&mut self, rect: Rect, colour: Colour) {
        let rect = self.snap(rect);
        self.record(touched(rect), colour, Shape::Fade(rect));
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.rounded_band(self.snap(rect), radius * self.scale, f32::INFINITY, colour);
    }

    /// The outline of a rounded rectangle, drawn inside it.
    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Colour) {
        let width = (width * self.scale).round().max(1.0);
        self.rounded_band(self.snap(rect), radius * self.scale, width, colour);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let radius = radius * self.scale;
        let rect = Rect::around(centre * self.scale, 2.0 * radius, 2.0 * radius);
        self.rounded_band(rect, radius, f32::INFINITY, colour);
    }

    /// A circle's outline, centred on its radius.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Colour) {
        let radius = (radius + width / 2.0) * self.scale;
        let rect = Rect::around(centre * self.scale, 2.0 * radius, 2.0 * radius);
        self.rounded_band(rect, radius, width * self.scale, colour);
    }

    /// A soft spot that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let centre = centre * self.scale;
        let radius = radius * self.scale;
        let area = touched(Rect::around(centre, 2.0 * radius, 2.0 * radius));
        self.record(area, colour, Shape::Glow { centre, radius });
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let from = from * self.scale;
        let to = to * self.scale;
        let width = width * self.scale;
        // A line thinner than a pixel is drawn a pixel wide and fainter.
        let reach = width.max(1.0) / 2.0 + 0.5;
        let colour = colour.alpha(width);
        self.record(centres_near([from, to], Vec2::splat(reach)), colour, Shape::Line { from, to, reach });
    }

    /// A line broken into dashes and gaps of length `dash`.
    pub fn dashed(&mut self, from: Vec2, to: Vec2, width: f32, dash: f32, colour: Colour) {
        let dashes = (from.distance(to) / (2.0 * dash)).round().clamp(1.0, 2048.0);
        for index in 0..dashes as u32 {
            let [start, end] = [0.25, 0.75].map(|part| from.lerp(to, (index as f32 + part) / dashes));
            self.line(start, end, width, colour);
        }
    }

    /// A triangle or a convex quadrilateral, wound either way.
    pub fn polygon<const N: usize>(&mut self, corners: [Vec2; N], colour: Colour) {
        const { assert!(N <= MAX_CORNERS) };
        let corners = corners.map(|corner| corner * self.scale);
        let area: f32 =
            (2..N).map(|at| (corners[at - 1] - corners[0]).perp_dot(corners[at] - corners[0])).sum();
        if area.abs() < 1e-6 {
            return;
        }
        // An edge that is missing, or has no length, covers everything.
        let mut edges = [Vec3::Z; MAX_CORNERS];
        for (at, corner) in corners.into_iter().enumerate() {
            if let Some(normal) = ((corners[(at + 1) % N] - corner).perp() * area.signum()).try_normalize() {
                edges[at] = normal.extend(0.5 - normal.dot(corner));
            }
        }
        self.record(centres_near(corners, Vec2::ONE), colour, Shape::Polygon(edges));
    }

    /// The pixels whose centres lie between a left and a right side, each given from top to bottom
    /// at the same two heights. Its edges are hard, so that neighbours tile with no seam.
    pub fn trapezoid(&mut self, left: [Vec2; 2], right: [Vec2; 2], colour: Colour) {
        let [a, b, c, d] = [left[0], left[1], right[0], right[1]].map(|corner| corner * self.scale);
        let shape = Shape::Trapezoid([Edge::new(a, b), Edge::new(c, d)]);
        self.record(centres_near([a, b, c, d], Vec2::ZERO), colour, shape);
    }

    /// A steep line whose ends are cut level, `width` wide along a row. Cheaper than [`Painter::line`].
    pub fn steep_bar(&mut self, ends: [Vec2; 2], width: f32, colour: Colour) {
        let [from, to] = ends.map(|end| end * self.scale);
        let reach = width * self.scale / 2.0;
        let area = centres_near([from, to], vec2(reach + 0.5, 0.0));
        self.record(area, colour, Shape::Stroke { edge: Edge::new(from, to), reach });
    }

    /// A level line whose ends are cut square.
    pub fn level_bar(&mut self, [from, to]: [Vec2; 2], width: f32, colour: Colour) {
        let [from, to] = [from * self.scale, to * self.scale];
        let reach = width * self.scale / 2.0;
        let area = centres_near([from, to], vec2(0.0, reach + 0.5));
        self.record(area, colour, Shape::LevelStroke { y: from.y, reach });
    }

    /// Fills the clip with squares of `SIZE` pixels, each in the colour that belongs to its middle.
    pub fn mosaic<const SIZE: usize>(&mut self, colour_at: impl Fn(Vec2) -> Option<Colour> + Sync) {
        let visible = self.visible.clone();
        let scale = self.scale;
        let opacity = self.opacity;
        let width = self.width;
        let columns = visible.columns.start as usize..visible.columns.end as usize;
        self.paint_rows(&visible, SIZE, |top, rows| {
            let height = rows.len() / width;
            for left in columns.clone().step_by(SIZE) {
                let middle = (vec2(left as f32, top as f32) + SIZE as f32 / 2.0) / scale;
                let Some(colour) = colour_at(middle) else { continue };
                let ink = if opacity < 1.0 { colour.alpha(opacity) } else { colour }.ink();
                for row in 0..height {
                    let span = &mut rows[row * width + left..row * width + columns.end];
                    match span.first_chunk_mut::<SIZE>() {
                        Some(block) if ink.weight == Ink::OPAQUE => *block = [ink.pixel; SIZE],
                        _ => span.iter_mut().take(SIZE).for_each(|pixel| ink.cover(pixel, Ink::OPAQUE)),
                    }
                }
            }
        });
    }

    /// Copies a frame pixel for pixel, with its top left corner at `corner`.
    pub fn image(&mut self, corner: Vec2, image: &Frame) {
        let corner = (corner * self.scale).round();
        let width = self.width;
        let area = touched(Rect::new(corner.x, corner.y, image.width() as f32, image.height() as f32))
            .intersect(&self.visible);
        self.paint_rows(&area, BAND_ROWS, |top, rows| {
            for (y, row) in (top..).zip(rows.chunks_exact_mut(width)) {
                let [x, y] =
                    [area.columns.start - corner.x as i32, y - corner.y as i32].map(|at| at as usize);
                let span = &mut row[area.columns.start as usize..area.columns.end as usize];
                span.copy_from_slice(&image.pixels()[y * image.width() + x..][..span.len()]);
            }
        });
    }

    #[inline]
    pub(super) fn record(&mut self, area: Area, colour: Colour, shape: Shape) {
        let area = area.intersect(&self.visible);
        if area.is_empty() || self.opacity <= 0.0 {
            return;
        }
        if self.stamps.list.is_full() {
            self.flush();
        }
        let colour = if self.opacity < 1.0 { colour.alpha(self.opacity) } else { colour };
        self.stamps.list.push(DrawCommand { area, colour, shape });
    }

    /// Paints all that has been recorded.
    pub(super) fn flush(&mut self) {
        self.stamps.list.paint(self.pixels, self.width, &self.stamps.coverage);
    }

    /// For what borrows its source and so cannot be recorded: hands out the area's rows, `count` at
    /// a time and with the first one's y, to every core.
    fn paint_rows(&mut self, area: &Area, count: usize, paint: impl Fn(i32, &mut [u32]) + Sync) {
        if area.is_empty() {
            return;
        }
        self.flush();
        let rows =
            &mut self.pixels[area.rows.start as usize * self.width..area.rows.end as usize * self.width];
        let bands = rows.par_chunks_mut(count * self.width).enumerate();
        bands.for_each(|(index, rows)| paint(area.rows.start + (index * count) as i32, rows));
    }

    /// The part of a rounded rectangle within `width` of its edge, all in pixels.
    fn rounded_band(&mut self, rect: Rect, radius: f32, width: f32, colour: Colour) {
        self.record(touched(rect), colour, Shape::Rounded { rect, radius, width });
    }

    fn snap(&self, rect: Rect) -> Rect {
        let [x, y, right, bottom] =
            [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| (edge * self.scale).round());
        Rect::new(x, y, right - x, bottom - y)
    }
}

impl Drop for Painter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Every pixel that a rectangle touches.
#[inline]
fn touched(rect: Rect) -> Area {
    Area { columns: rect.x as i32..round_up(rect.right()), rows: rect.y as i32..round_up(rect.bottom()) }
}

/// The pixels whose centres lie within a margin of the box round some points.
#[inline]
fn centres_near<const N: usize>(points: [Vec2; N], margin: Vec2) -> Area {
    let low = points.into_iter().fold(Vec2::INFINITY, Vec2::min) - margin;
    let high = points.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max) + margin;
    Area { columns: nearest(low.x)..nearest(high.x), rows: nearest(low.y)..nearest(high.y) }
}
