//! Rectangles, and the cuts that lay out an interface.

use glam::{Vec2, vec2};

/// A rectangle with y running down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Rect {
        Rect { x, y, w: w.max(0.0), h: h.max(0.0) }
    }

    pub fn around(centre: Vec2, w: f32, h: f32) -> Rect {
        Rect::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at shares of the width and height: `at(0.0, 0.5)` is the middle of the left edge.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.w * across, self.y + self.h * down)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Shrunk on every side; grown by a negative margin.
    pub fn inset(self, margin: f32) -> Rect {
        self.inset_by(margin, margin)
    }

    pub fn inset_by(self, across: f32, down: f32) -> Rect {
        Rect::around(self.centre(), (self.w - 2.0 * across).max(0.0), (self.h - 2.0 * down).max(0.0))
    }

    /// A centred rectangle of this size, or as much of it as fits.
    pub fn centred(self, w: f32, h: f32) -> Rect {
        Rect::around(self.centre(), w.min(self.w), h.min(self.h))
    }

    pub fn intersect(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Rect::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub fn is_empty(self) -> bool {
        self.w <= 0.0 || self.h <= 0.0
    }

    pub fn overlaps(self, other: Rect) -> bool {
        !self.intersect(other).is_empty()
    }

    /// Takes a strip off the top and returns it. The other cuts do likewise.
    pub fn cut_top(&mut self, h: f32) -> Rect {
        let strip = Rect { h, ..*self };
        *self = Rect::new(self.x, self.y + h, self.w, self.h - h);
        strip
    }

    pub fn cut_bottom(&mut self, h: f32) -> Rect {
        let strip = Rect { y: self.bottom() - h, h, ..*self };
        self.h = (self.h - h).max(0.0);
        strip
    }

    pub fn cut_left(&mut self, w: f32) -> Rect {
        let strip = Rect { w, ..*self };
        *self = Rect::new(self.x + w, self.y, self.w - w, self.h);
        strip
    }

    pub fn cut_right(&mut self, w: f32) -> Rect {
        let strip = Rect { x: self.right() - w, w, ..*self };
        self.w = (self.w - w).max(0.0);
        strip
    }

    /// Takes a strip off the top, and a gap below it.
    pub fn row(&mut self, h: f32, gap: f32) -> Rect {
        let strip = self.cut_top(h);
        self.cut_top(gap);
        strip
    }

    /// Equal columns with a gap between them.
    pub fn columns<const N: usize>(self, gap: f32) -> [Rect; N] {
        let w = (self.w - gap * (N - 1) as f32) / N as f32;
        std::array::from_fn(|index| Rect::new(self.x + index as f32 * (w + gap), self.y, w, self.h))
    }
}
