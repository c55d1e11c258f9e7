//! The overhead map, north up. Its cost depends on the pixels it covers, never on the maze's size.
//!
//! Make a [`Map`], draw its cells, then whatever should lie on them.

mod cells;
mod markers;
mod unfolded;
mod view;

pub use unfolded::Gaze;
pub use view::MapView;

use glam::{DVec2, Vec2};

use super::{Palette, Ui};
use crate::canvas::{Painter, Rect};

/// A painter that speaks the maze's coordinates. It clips to its rectangle until it is dropped.
pub struct Map<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    pub palette: Palette,
    rect: Rect,
    view: MapView,
    outer_clip: Rect,
}

impl<'p, 'a> Map<'p, 'a> {
    pub fn new(ui: &'p mut Ui<'a>, rect: Rect, view: MapView) -> Map<'p, 'a> {
        let palette = ui.palette;
        Map::on(ui, palette, rect, view)
    }

    pub fn on(painter: &'p mut Painter<'a>, palette: Palette, rect: Rect, view: MapView) -> Map<'p, 'a> {
        let outer_clip = painter.narrow_clip(rect);
        Map { painter, palette, rect, view, outer_clip }
    }

    /// Where a point of the maze is drawn.
    pub fn at(&self, point: DVec2) -> Vec2 {
        self.view.to_screen(self.rect, point)
    }

    /// The length of a cell's side, in points.
    pub fn side(&self) -> f32 {
        self.view.zoom as f32
    }
}

impl Drop for Map<'_, '_> {
    fn drop(&mut self) {
        self.painter.set_clip(self.outer_clip);
    }
}
