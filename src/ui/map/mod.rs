//! The overhead map, north up. Its cost depends on the pixels it covers, never on the maze's size.
//!
//! Make a [`Map`], draw its cells, then whatever should lie on them.

mod cells;
mod markers;
mod pieces;
mod ray;
mod unfolded;
mod view;

pub(super) use pieces::is_special;
pub use unfolded::{Gaze, bounce_colour};
pub use view::{MapView, ZOOM_A_NOTCH};

use glam::{DVec2, Vec2, vec2};

use canvas::{Painter, Rect};
use maze::lattice::direction;

use crate::{Palette, Ui};

/// A painter that speaks the maze's coordinates. It clips to its rectangle until it is dropped.
pub struct Map<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    pub palette: Palette,
    rect: Rect,
    view: MapView,
    outer_clip: Rect,
    /// Puts east on the left, as it is for someone in the mirrored house.
    pub is_mirrored: bool,
}

impl<'p, 'a> Map<'p, 'a> {
    pub fn new(ui: &'p mut Ui<'a>, rect: Rect, view: MapView) -> Map<'p, 'a> {
        let palette = ui.palette;
        Map::on(ui, palette, rect, view)
    }

    pub fn on(painter: &'p mut Painter<'a>, palette: Palette, rect: Rect, view: MapView) -> Map<'p, 'a> {
        let outer_clip = painter.narrow_clip(rect);
        Map { painter, palette, rect, view, outer_clip, is_mirrored: false }
    }

    /// Where a point of the maze is drawn.
    pub fn at(&self, point: DVec2) -> Vec2 {
        let at = self.view.to_screen(self.rect, point);
        if self.is_mirrored { at.with_x(2.0 * self.rect.centre().x - at.x) } else { at }
    }

    /// Which way a heading points on the screen.
    fn towards(&self, heading: f64) -> Vec2 {
        direction(heading).as_vec2() * vec2(self.handedness(), -1.0)
    }

    fn handedness(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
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
