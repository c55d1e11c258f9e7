//! Puts the masks of glyphs and icons on the frame.

use glam::Vec2;

use crate::area::Area;
use crate::shape::Shape;
use crate::stamps::Stamp;
use crate::{Colour, Icon, Painter};

/// In pixels, for an icon's side and a font's em.
const LARGEST_STAMP: f32 = 512.0;

impl Painter<'_> {
    pub fn icon(&mut self, icon: Icon, centre: Vec2, size: f32, colour: Colour) {
        if !self.is_blind() {
            self.trim_stamps();
            let stamp = self.stamps.icon(icon, self.stamp_size(size));
            let centre = (centre * self.scale()).round();
            self.stamp(stamp, centre.x as i32, centre.y as i32, colour);
        }
    }

    /// Rasterises an icon ahead of its first use.
    pub fn prepare_icon(&mut self, icon: Icon, size: f32) {
        if !self.is_blind() {
            self.stamps.icon(icon, self.stamp_size(size));
        }
    }

    /// A size in points, as the whole pixels at which it is rasterised.
    pub(super) fn stamp_size(&self, points: f32) -> u16 {
        (points * self.scale()).round().clamp(1.0, LARGEST_STAMP) as u16
    }

    /// Draws a mask at a pixel.
    pub(super) fn stamp(&mut self, stamp: Stamp, x: i32, y: i32, colour: Colour) {
        let left = x.saturating_add(stamp.left.into());
        let top = y.saturating_add(stamp.top.into());
        let area = Area {
            columns: left..left.saturating_add(stamp.width.into()),
            rows: top..top.saturating_add(stamp.height.into()),
        };
        let start = stamp.start as usize;
        let width = stamp.width.into();
        let shape = match stamp.has_colour {
            true => Shape::Picture { start, width, left, top },
            false => Shape::Mask { start, width, left, top },
        };
        self.record(area, colour, shape);
    }

    /// Empties a cache that has grown too large, once the commands that use its masks are painted.
    pub(super) fn trim_stamps(&mut self) {
        if self.stamps.is_full() {
            self.flush();
            self.stamps.clear();
        }
    }
}
