//! Which part of the maze a map shows, and how large.

use glam::{DVec2, Vec2, dvec2};

use canvas::Rect;
use maze::Maze;
use maze::lattice::ROW_HEIGHT;

use crate::Drag;

pub const ZOOM_A_NOTCH: f64 = 1.2;
const CLOSEST: f64 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapView {
    /// The point of the maze at the middle of the map.
    pub centre: DVec2,
    /// Points to a cell's side.
    pub zoom: f64,
}

impl MapView {
    /// The whole maze, with a margin.
    pub fn fit(maze: &Maze, rect: Rect) -> MapView {
        let room = dvec2(rect.w.into(), rect.h.into()).max(DVec2::ONE);
        let zoom = (room / (extent(maze) * 1.04 + 0.3)).min_element().min(CLOSEST);
        MapView { centre: extent(maze) / 2.0, zoom }
    }

    /// All of some points, and no less than a few cells.
    pub fn around(points: impl Iterator<Item = DVec2>, rect: Rect) -> MapView {
        let (low, high) =
            points.fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let room = dvec2(rect.w.into(), rect.h.into()).max(DVec2::ONE);
        MapView {
            centre: low.midpoint(high),
            zoom: (room / (high - low).max(DVec2::splat(1.6))).min_element(),
        }
    }

    /// Centred on a point, but not so that the map shows more than a margin beyond the maze.
    pub fn following(maze: &Maze, rect: Rect, point: DVec2, zoom: f64) -> MapView {
        let half = dvec2(rect.w.into(), rect.h.into()) / (2.0 * zoom);
        let slack = (extent(maze) / 2.0 + 0.3 - half).max(DVec2::ZERO);
        MapView { centre: extent(maze) / 2.0 + (point - extent(maze) / 2.0).clamp(-slack, slack), zoom }
    }

    pub fn to_screen(self, rect: Rect, point: DVec2) -> Vec2 {
        rect.centre() + ((point - self.centre) * dvec2(self.zoom, -self.zoom)).as_vec2()
    }

    pub fn to_maze(self, rect: Rect, point: Vec2) -> DVec2 {
        self.centre + (point - rect.centre()).as_dvec2() / dvec2(self.zoom, -self.zoom)
    }

    /// Slides the map by some points, keeping its centre over the maze.
    pub fn pan(&mut self, maze: &Maze, by: Vec2) {
        let moved = self.centre - by.as_dvec2() / dvec2(self.zoom, -self.zoom);
        self.centre = moved.clamp(DVec2::ZERO, extent(maze));
    }

    /// Zooms so that what lies under `anchor` stays there. It stops a little beyond the whole maze.
    pub fn zoom_about(&mut self, maze: &Maze, rect: Rect, anchor: Vec2, factor: f64) {
        let fixed = self.to_maze(rect, anchor);
        self.zoom = (self.zoom * factor).clamp(MapView::fit(maze, rect).zoom * 0.7, CLOSEST);
        self.pan(maze, anchor - self.to_screen(rect, fixed));
    }

    /// Pans by a drag and zooms by the wheel. Returns whether the view changed.
    pub fn steer(&mut self, maze: &Maze, rect: Rect, drag: Drag) -> bool {
        let before = *self;
        if drag.motion != Vec2::ZERO {
            self.pan(maze, drag.motion);
        }
        if let Some(pointer) = drag.pointer.filter(|_| drag.wheel != 0.0) {
            self.zoom_about(maze, rect, pointer, ZOOM_A_NOTCH.powf(drag.wheel.into()));
        }
        *self != before
    }
}

pub(super) fn extent(maze: &Maze) -> DVec2 {
    dvec2(f64::from(maze.cols() + 1) / 2.0, f64::from(maze.rows()) * ROW_HEIGHT)
}
