//! The signed distance to the edge of an arch, worked out once on a coarse grid.

use std::f32::consts::PI;

use glam::Vec2;
use rayon::prelude::*;

use theme::ArchOutline;

use super::artwork::Extent;

/// The distance between the grid's points.
const STEP: f32 = 1.0 / 256.0;
/// The straight pieces that stand for half the curve.
const SEGMENTS: u8 = 160;
/// Keeps a segment of no length from dividing by zero.
const SHORTEST_SQUARED: f32 = 1e-12;

/// Positive above the curve.
pub struct DistanceField {
    bottom: f32,
    columns: usize,
    distances: Vec<f32>,
}

struct Chord {
    from: Vec2,
    span: Vec2,
    inverse_square: f32,
}

impl Chord {
    fn new(&[from, to]: &[Vec2; 2]) -> Chord {
        let inverse_square = from.distance_squared(to).max(SHORTEST_SQUARED).recip();
        Chord { from, span: to - from, inverse_square }
    }

    fn distance_squared(&self, point: Vec2) -> f32 {
        let share = ((point - self.from).dot(self.span) * self.inverse_square).clamp(0.0, 1.0);
        (self.from + self.span * share).distance_squared(point)
    }
}

impl DistanceField {
    pub fn new(extent: Extent, height_at: impl Fn(f32) -> f32 + Sync) -> DistanceField {
        // A point at each end, and one more for a place that rounds past the last.
        let columns = (extent.width / STEP) as usize + 2;
        let rows = ((extent.top - extent.bottom) / STEP) as usize + 2;
        // Points crowd towards the springing, where the curve is steep.
        let across =
            |step: u8| ArchOutline::HALF_SPAN * (f32::from(step) / f32::from(SEGMENTS) * PI / 2.0).sin();
        let curve: Vec<Vec2> = (0..=SEGMENTS).map(across).map(|x| Vec2::new(x, height_at(x))).collect();
        let segments: Vec<Chord> = curve.array_windows().map(Chord::new).collect();
        let half_span = across(SEGMENTS);
        let distances = (0..columns * rows).into_par_iter().map(|index| {
            let on_grid = Vec2::new((index % columns) as f32, (index / columns) as f32);
            let point = on_grid * STEP + Vec2::Y * extent.bottom;
            let squares = segments.iter().map(|segment| segment.distance_squared(point));
            let distance = squares.fold(f32::MAX, f32::min).sqrt();
            let in_opening = point.y < height_at(point.x) && point.x < half_span;
            if in_opening { -distance } else { distance }
        });
        DistanceField { bottom: extent.bottom, columns, distances: distances.collect() }
    }

    pub fn at(&self, point: Vec2) -> f32 {
        let grid = Vec2::new(point.x, point.y - self.bottom) / STEP;
        let index = grid.y as usize * self.columns + grid.x as usize;
        let share = grid.fract();
        let along = |index: usize| {
            self.distances[index] + (self.distances[index + 1] - self.distances[index]) * share.x
        };
        along(index) + (along(index + self.columns) - along(index)) * share.y
    }
}
