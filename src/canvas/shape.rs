//! Scan conversion: the spans of each kind of shape, and how much of each pixel it covers.
//! Lengths are in pixels. Coverage falls from 1 to 0 across the pixel that an edge passes through.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, vec2};

use crate::band::Band;
use crate::colour::{Ink, weight_of};
use crate::{Colour, Rect};

pub(super) const MAX_CORNERS: usize = 4;
/// The evenly covered middle of a row is worth a span of its own only if it is longer than this.
const SHORTEST_MIDDLE: i32 = 16;

pub(super) enum Shape {
    /// The command's whole area.
    Fill,
    /// From the command's colour at the top of `rect` to another at its bottom.
    Gradient {
        rect: Rect,
        bottom: Colour,
    },
    /// Fades to nothing from the left of a rectangle to its right.
    Fade(Rect),
    /// The part of a rounded rectangle within `width` of its edge, which may be infinite.
    Rounded {
        rect: Rect,
        radius: f32,
        width: f32,
    },
    Glow {
        centre: Vec2,
        radius: f32,
    },
    /// `reach` is the distance from the segment at which coverage ends.
    Line {
        from: Vec2,
        to: Vec2,
        reach: f32,
    },
    /// Each edge gives its coverage as a dot product with `(x, y, 1)`.
    Polygon([Vec3; MAX_CORNERS]),
    /// The pixels whose centres lie between two edges, so that neighbours tile with no seam.
    Trapezoid([Edge; 2]),
    /// An anti-aliased stroke, `reach` to the left and right of an edge.
    Stroke {
        edge: Edge,
        reach: f32,
    },
    /// The same, above and below a height.
    LevelStroke {
        y: f32,
        reach: f32,
    },
    /// A glyph or an icon: rows of `width` bytes from `start`, with its top left corner at a pixel.
    Mask {
        start: usize,
        width: usize,
        left: i32,
        top: i32,
    },
    /// The same with four bytes a pixel, as in a [`Lettering`](crate::Lettering).
    Picture {
        start: usize,
        width: usize,
        left: i32,
        top: i32,
    },
}

/// A straight line that is not level.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    from: Vec2,
    /// Pixels across for each one down.
    slope: f32,
}

impl Edge {
    #[inline]
    pub fn new(from: Vec2, to: Vec2) -> Edge {
        Edge { from, slope: (to.x - from.x) / (to.y - from.y) }
    }

    #[inline(always)]
    fn x(self, row: i32) -> f32 {
        self.from.x + (middle(row) - self.from.y) * self.slope
    }
}

impl Shape {
    #[inline(always)]
    pub fn paint<S: Simd>(&self, band: &mut Band<S>, rows: Range<i32>, colour: Colour, masks: &[u8]) {
        let ink = colour.ink();
        match *self {
            Shape::Fill => {
                for y in rows {
                    band.fill(y, band.columns(), ink);
                }
            }
            Shape::Gradient { rect, bottom } => {
                for y in rows {
                    band.fill(y, band.columns(), colour.mix(bottom, (middle(y) - rect.y) / rect.h).ink());
                }
            }
            Shape::Fade(rect) => fade(band, rows, ink, rect),
            Shape::Rounded { rect, radius, width } => rounded(band, rows, colour, rect, radius, width),
            Shape::Glow { centre, radius } => glow(band, rows, ink, centre, radius),
            Shape::Line { from, to, reach } => line(band, rows, ink, from, to, reach),
            Shape::Polygon(edges) => polygon(band, rows, ink, edges),
            Shape::Trapezoid([left, right]) => {
                for y in rows {
                    band.fill(y, nearest(left.x(y))..nearest(right.x(y)), ink);
                }
            }
            Shape::Stroke { edge, reach } => stroke(band, rows, ink, edge, reach),
            Shape::LevelStroke { y: height, reach } => {
                for y in rows {
                    let share = (reach + 0.5 - (middle(y) - height).abs()).min(2.0 * reach);
                    band.fill(y, band.columns(), colour.alpha(share).ink());
                }
            }
            Shape::Mask { start, width, left, top } => {
                let first = start + (band.columns().start - left) as usize;
                for y in rows {
                    let mask = &masks[first + (y - top) as usize * width..];
                    for (pixel, &share) in band.span(y, band.columns()).iter_mut().zip(mask) {
                        ink.cover(pixel, weight_of(share));
                    }
                }
            }
            Shape::Picture { start, width, left, top } => {
                let (picture, _) = masks[start..].as_chunks::<4>();
                let first = (band.columns().start - left) as usize;
                for y in rows {
                    let row = &picture[first + (y - top) as usize * width..];
                    for (pixel, &[r, g, b, share]) in band.span(y, band.columns()).iter_mut().zip(row) {
                        let own = Colour([r, g, b, colour.0[3]]).ink();
                        if [r, g, b] == [u8::MAX; 3] { ink } else { own }.cover(pixel, weight_of(share));
                    }
                }
            }
        }
    }
}

/// Shades a span with a closure that is sure to inline, and so to get the band's instruction set.
macro_rules! shade {
    ($band:expr, $y:expr, $columns:expr, $ink:expr, |$x:ident| $coverage:expr) => {
        $band.shade(
            $y,
            $columns,
            $ink,
            #[inline(always)]
            |$x| $coverage,
        )
    };
}

#[inline(always)]
fn fade<S: Simd>(band: &mut Band<S>, rows: Range<i32>, ink: Ink, rect: Rect) {
    let step = -1.0 / rect.w;
    for y in rows {
        shade!(band, y, band.columns(), ink, |x| {
            let share = (x - rect.right()) * step;
            share * share * (share * -2.0 + 3.0)
        });
    }
}

/// Only the two ends of a row need a distance for each pixel.
#[inline(always)]
fn rounded<S: Simd>(
    band: &mut Band<S>,
    rows: Range<i32>,
    colour: Colour,
    rect: Rect,
    radius: f32,
    width: f32,
) {
    let ink = colour.ink();
    let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
    let centre = rect.centre();
    let core = vec2(rect.w, rect.h) / 2.0 - radius;
    let straight_end = if width.is_finite() { width + 1.0 } else { 1.0 };
    for y in rows {
        let down = (middle(y) - centre.y).abs() - core.y;
        let end = if down < 0.0 { straight_end } else { straight_end.max(radius + 1.0) };
        let mut ends = [band.columns(), 0..0];
        if rect.w > 2.0 * end + SHORTEST_MIDDLE as f32 {
            let left = nearest(rect.x + end);
            let right = nearest(rect.right() - end);
            let depth = radius - down + 0.5;
            let share = depth.clamp(0.0, 1.0) - (depth - width).clamp(0.0, 1.0);
            band.fill(y, left..right, colour.alpha(share).ink());
            ends = [i32::MIN..left, right..i32::MAX];
        }
        for columns in ends {
            shade!(band, y, columns, ink, |x| {
                let across = (x - centre.x).abs() - core.x;
                let outside = (across.max(0.0) * across.max(0.0) + down.max(0.0) * down.max(0.0)).sqrt();
                let depth = -(outside + across.max(down).min(0.0)) + (radius + 0.5);
                unit(depth) - unit(depth - width)
            });
        }
    }
}

#[inline(always)]
fn glow<S: Simd>(band: &mut Band<S>, rows: Range<i32>, ink: Ink, centre: Vec2, radius: f32) {
    let falloff = -1.0 / (radius * radius);
    for y in rows {
        let down = middle(y) - centre.y;
        shade!(band, y, band.columns(), ink, |x| {
            let share = ((x - centre.x) * (x - centre.x) + down * down) * falloff + 1.0;
            share * share * share
        });
    }
}

#[inline(always)]
fn line<S: Simd>(band: &mut Band<S>, rows: Range<i32>, ink: Ink, from: Vec2, to: Vec2, reach: f32) {
    let along = to - from;
    let projection = along / along.length_squared().max(1e-9);
    // How far to each side of the line a row is touched. A level line touches its whole area.
    let (edge, spread) = match along.y.abs() > 1e-3 {
        true => (Edge::new(from, to), reach * along.length() / along.y.abs()),
        false => (Edge { from, slope: 0.0 }, f32::INFINITY),
    };
    for y in rows {
        let crossing = edge.x(y);
        let down = middle(y) - from.y;
        shade!(band, y, nearest(crossing - spread)..nearest(crossing + spread), ink, |x| {
            let across = x - from.x;
            let share = unit(across * projection.x + down * projection.y);
            let across = share * along.x - across;
            let down = share * along.y - down;
            -(across * across + down * down).sqrt() + reach
        });
    }
}

/// Between its edges a row is filled, with no coverage to work out.
#[inline(always)]
fn polygon<S: Simd>(band: &mut Band<S>, rows: Range<i32>, ink: Ink, edges: [Vec3; MAX_CORNERS]) {
    for y in rows {
        let [mut left, mut inner_left] = [f32::MIN; 2];
        let [mut right, mut inner_right] = [f32::MAX; 2];
        let mut offsets = [0.0; MAX_CORNERS];
        for (offset, edge) in offsets.iter_mut().zip(edges) {
            *offset = edge.y * middle(y) + edge.z;
            // Where along the row this edge's coverage is 0, and 1.
            let none = -*offset / edge.x;
            let full = (1.0 - *offset) / edge.x;
            if edge.x > 0.0 {
                left = left.max(none);
                inner_left = inner_left.max(full);
            } else if edge.x < 0.0 {
                right = right.min(none);
                inner_right = inner_right.min(full);
            } else if *offset < 1.0 {
                inner_right = f32::MIN;
            }
        }
        let outer = nearest(left)..nearest(right);
        let inner = nearest(inner_left)..nearest(inner_right);
        let mut ends = [outer.clone(), 0..0];
        if inner.end - inner.start > SHORTEST_MIDDLE {
            ends = [outer.start..inner.start, inner.end..outer.end];
            band.fill(y, inner, ink);
        }
        for columns in ends {
            shade!(band, y, columns, ink, |x| {
                let mut least = x * edges[0].x + offsets[0];
                for corner in 1..MAX_CORNERS {
                    least = least.min(x * edges[corner].x + offsets[corner]);
                }
                least
            });
        }
    }
}

#[inline(always)]
fn stroke<S: Simd>(band: &mut Band<S>, rows: Range<i32>, ink: Ink, edge: Edge, reach: f32) {
    for y in rows {
        let crossing = edge.x(y);
        shade!(band, y, nearest(crossing - (reach + 0.5))..nearest(crossing + (reach + 0.5)), ink, |x| {
            (-(x - crossing).abs() + (reach + 0.5)).min(2.0 * reach)
        });
    }
}

#[inline(always)]
fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
fn middle(row: i32) -> f32 {
    row as f32 + 0.5
}

/// The nearest pixel boundary, held within a range wider than any frame. It runs for every row of
/// every shape, and a saturating cast takes several times as long.
#[inline(always)]
pub(super) fn nearest(value: f32) -> i32 {
    const FAR: f32 = (1 << 20) as f32;
    /// Near this number floats are 1 apart, so adding it rounds, and the sum's bits count up.
    const ROUNDER: f32 = (3 << 22) as f32;
    let above = if value > -FAR { value } else { -FAR };
    let within = if above < FAR { above } else { FAR };
    (within + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
}

/// Without SSE4 `ceil` is a library call.
#[inline(always)]
pub(super) fn round_up(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_add(i32::from((whole as f32) < value))
}
