//! Anti-aliased shapes, drawn straight onto a frame with no allocation.
//!
//! Lengths are in points, which `scale` turns into pixels. Nothing is written outside the clip.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::colour::Ink;
use super::{Colour, Frame, Rect, Stamps};

pub struct Painter<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    bounds: Rect,
    scale: f32,
    clip: Rect,
    /// The clip in whole pixels, within the frame.
    columns: Range<i32>,
    rows: Range<i32>,
    pub(super) stamps: &'a mut Stamps,
    /// Multiplies the opacity of everything drawn.
    pub opacity: f32,
}

impl<'a> Painter<'a> {
    /// Paints on `frame` with `scale` pixels to a point.
    pub fn new(frame: &'a mut Frame, stamps: &'a mut Stamps, scale: f32) -> Painter<'a> {
        let size = [frame.width(), frame.height()];
        Painter::on(frame.pixels_mut(), size, stamps, scale)
    }

    /// Measures as if for a frame of `size` pixels, and draws nothing.
    pub fn blind(size: [usize; 2], stamps: &'a mut Stamps, scale: f32) -> Painter<'a> {
        Painter::on(&mut [], size, stamps, scale)
    }

    fn on(pixels: &'a mut [u32], size: [usize; 2], stamps: &'a mut Stamps, scale: f32) -> Painter<'a> {
        let bounds = Rect::new(0.0, 0.0, size[0] as f32 / scale, size[1] as f32 / scale);
        let (stride, columns, rows) = (size[0], 0..0, 0..0);
        let mut painter =
            Painter { pixels, stride, bounds, scale, clip: bounds, columns, rows, stamps, opacity: 1.0 };
        painter.set_clip(bounds);
        painter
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
        self.columns.is_empty() || self.rows.is_empty() || self.opacity <= 0.0
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Replaces the clip, and returns the one before so that it can be put back.
    pub fn set_clip(&mut self, clip: Rect) -> Rect {
        let snapped = self.snap(clip);
        let height = self.pixels.len().checked_div(self.stride).unwrap_or(0);
        self.columns = (snapped.x as i32).max(0)..(snapped.right() as i32).min(self.stride as i32);
        self.rows = (snapped.y as i32).max(0)..(snapped.bottom() as i32).min(height as i32);
        std::mem::replace(&mut self.clip, clip)
    }

    /// Narrows the clip, and returns the one before.
    pub fn narrow_clip(&mut self, rect: Rect) -> Rect {
        self.set_clip(self.clip.intersect(rect))
    }

    /// A rectangle with its edges moved to whole pixels.
    pub fn rect(&mut self, rect: Rect, colour: Colour) {
        let rect = self.snap(rect);
        let ink = self.ink(colour);
        for y in self.rows_between(rect.y, rect.bottom()) {
            ink.fill(self.span(y, rect.x as i32, rect.right() as i32).1);
        }
    }

    /// A rectangle that goes from one colour at the top to another at the bottom.
    pub fn gradient_down(&mut self, rect: Rect, top: Colour, bottom: Colour) {
        let rect = self.snap(rect);
        for y in self.rows_between(rect.y, rect.bottom()) {
            let ink = self.ink(top.mix(bottom, (y as f32 + 0.5 - rect.y) / rect.h));
            ink.fill(self.span(y, rect.x as i32, rect.right() as i32).1);
        }
    }

    /// A colour that fades smoothly to nothing from the left edge to the right.
    pub fn fade_across(&mut self, rect: Rect, colour: Colour) {
        let rect = self.snap(rect);
        let ink = self.ink(colour);
        let step = 1.0 / rect.w;
        for y in self.rows_between(rect.y, rect.bottom()) {
            let (first, span) = self.span(y, rect.x as i32, rect.right() as i32);
            for (x, pixel) in (first..).zip(span) {
                let left = 1.0 - (x as f32 - rect.x) * step;
                ink.cover(pixel, left * left * (3.0 - 2.0 * left));
            }
        }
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
        let (centre, radius) = (centre * self.scale, radius * self.scale);
        let ink = self.ink(colour);
        for y in self.rows_between(centre.y - radius, centre.y + radius) {
            self.shade(y, centre.x - radius, centre.x + radius, ink, |point| {
                (1.0 - point.distance_squared(centre) / (radius * radius)).max(0.0).powi(3)
            });
        }
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let (from, to, width) = (from * self.scale, to * self.scale, width * self.scale);
        // A line thinner than a pixel is drawn a pixel wide and fainter.
        let ink = self.ink(colour.alpha(width));
        let reach = width.max(1.0) / 2.0 + 0.5;
        let along = to - from;
        let inverse = 1.0 / along.length_squared().max(1e-9);
        let (left, right) = (from.x.min(to.x) - reach, from.x.max(to.x) + reach);
        let slope = if along.y.abs() > 1e-3 { along.x / along.y } else { 0.0 };
        let spread = if along.y.abs() > 1e-3 { reach * slope.hypot(1.0) } else { f32::INFINITY };
        for y in self.rows_between(from.y.min(to.y) - reach, from.y.max(to.y) + reach) {
            let middle = from.x + (y as f32 + 0.5 - from.y) * slope;
            self.shade(y, (middle - spread).max(left), (middle + spread).min(right), ink, |point| {
                let share = ((point - from).dot(along) * inverse).clamp(0.0, 1.0);
                reach - point.distance(from + along * share)
            });
        }
    }

    /// A line broken into dashes and gaps of length `dash`.
    pub fn dashed(&mut self, from: Vec2, to: Vec2, width: f32, dash: f32, colour: Colour) {
        let dashes = (from.distance(to) / (2.0 * dash)).round().clamp(1.0, 2048.0);
        for index in 0..dashes as u32 {
            let [start, end] = [0.25, 0.75].map(|part| from.lerp(to, (index as f32 + part) / dashes));
            self.line(start, end, width, colour);
        }
    }

    /// A convex polygon, wound either way.
    pub fn polygon<const N: usize>(&mut self, corners: [Vec2; N], colour: Colour) {
        let corners = corners.map(|corner| corner * self.scale);
        let area: f32 =
            (2..N).map(|at| (corners[at - 1] - corners[0]).perp_dot(corners[at] - corners[0])).sum();
        if area.abs() < 1e-6 {
            return;
        }
        let normals: [Vec2; N] = std::array::from_fn(|at| {
            (corners[(at + 1) % N] - corners[at]).perp().normalize_or_zero() * area.signum()
        });
        let low = corners.into_iter().fold(Vec2::INFINITY, Vec2::min) - 0.5;
        let high = corners.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max) + 0.5;
        let ink = self.ink(colour);
        let edges = || corners.into_iter().zip(normals).filter(|(_, normal)| *normal != Vec2::ZERO);
        for y in self.rows_between(low.y, high.y) {
            self.shade(y, low.x, high.x, ink, |point| {
                edges().fold(1.0, |least, (corner, normal)| least.min((point - corner).dot(normal) + 0.5))
            });
        }
    }

    /// Copies a frame pixel for pixel, with its top left corner at `corner`.
    pub fn image(&mut self, corner: Vec2, image: &Frame) {
        let corner = (corner * self.scale).round();
        let (left, top) = (corner.x as i32, corner.y as i32);
        for y in self.rows_between(corner.y, corner.y + image.height() as f32) {
            let (first, span) = self.span(y, left, left.saturating_add(image.width() as i32));
            if !span.is_empty() {
                let start = (y - top) as usize * image.width() + (first - left) as usize;
                span.copy_from_slice(&image.pixels()[start..start + span.len()]);
            }
        }
    }

    /// Fills the pixels of row `y` whose centres lie from `left` to `right`. All three are in
    /// pixels: with [`Painter::rows_between`], this is for those who scan their own shapes.
    #[inline]
    pub fn pixel_run(&mut self, y: i32, left: f32, right: f32, colour: Colour) {
        let ink = self.ink(colour);
        ink.fill(self.span(y, nearest(left), nearest(right)).1);
    }

    /// As [`Painter::pixel_run`], but the pixels at the ends are covered in part.
    #[inline]
    pub fn soft_pixel_run(&mut self, y: i32, left: f32, right: f32, colour: Colour) {
        let ink = self.ink(colour);
        self.shade(y, left, right, ink, |point| right.min(point.x + 0.5) - left.max(point.x - 0.5));
    }

    /// The rows of pixels within the clip that touch the heights from `top` to `bottom`, in pixels.
    #[inline]
    pub fn rows_between(&self, top: f32, bottom: f32) -> Range<i32> {
        if self.columns.is_empty() {
            return 0..0;
        }
        (top as i32).max(self.rows.start)..round_up(bottom).min(self.rows.end)
    }

    #[inline]
    pub(super) fn ink(&self, colour: Colour) -> Ink {
        if self.opacity < 1.0 { colour.alpha(self.opacity).ink() } else { colour.ink() }
    }

    /// The clipped part of a row, and the column where it starts.
    #[inline]
    pub(super) fn span(&mut self, y: i32, left: i32, right: i32) -> (i32, &mut [u32]) {
        let (left, right) = (left.max(self.columns.start), right.min(self.columns.end));
        if left >= right || !self.rows.contains(&y) {
            return (0, &mut []);
        }
        let row = y as usize * self.stride;
        (left, &mut self.pixels[row + left as usize..row + right as usize])
    }

    #[inline]
    fn shade(&mut self, y: i32, left: f32, right: f32, ink: Ink, coverage: impl Fn(Vec2) -> f32) {
        let (first, span) = self.span(y, left as i32, round_up(right));
        for (x, pixel) in (first..).zip(span) {
            ink.cover(pixel, coverage(vec2(x as f32 + 0.5, y as f32 + 0.5)));
        }
    }

    /// The part of a rounded rectangle within `width` of its edge, all in pixels. Only the two
    /// ends of a row need a distance for each pixel.
    fn rounded_band(&mut self, rect: Rect, radius: f32, width: f32, colour: Colour) {
        let ink = self.ink(colour);
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
        let (centre, core) = (rect.centre(), vec2(rect.w, rect.h) / 2.0 - radius);
        let coverage = |point: Vec2| {
            let beyond = (point - centre).abs() - core;
            let depth = radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
            (depth + 0.5).clamp(0.0, 1.0) - (depth - width + 0.5).clamp(0.0, 1.0)
        };
        let end = radius.max(if width.is_finite() { width } else { 0.0 }) + 1.0;
        let left = (rect.x + end).min(centre.x).ceil();
        let right = (rect.right() - end).floor().max(left);
        for y in self.rows_between(rect.y, rect.bottom()) {
            self.shade(y, rect.x, left, ink, coverage);
            let middle = coverage(vec2(centre.x, y as f32 + 0.5));
            self.pixel_run(y, left, right, colour.alpha(middle));
            self.shade(y, right, rect.right(), ink, coverage);
        }
    }

    fn snap(&self, rect: Rect) -> Rect {
        let [x, y, right, bottom] =
            [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| (edge * self.scale).round());
        Rect::new(x, y, right - x, bottom - y)
    }
}

// Without SSE4 `round` and `ceil` are library calls. These are right for all that is on screen.
#[inline]
fn nearest(value: f32) -> i32 {
    (value + 0.5) as i32
}

#[inline]
fn round_up(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_add(i32::from((whole as f32) < value))
}
