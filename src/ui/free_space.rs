//! Finds room for a card among the things that are already on the screen.

use glam::Vec2;

use canvas::Rect;

use crate::GAP;

/// The list has a fixed length so that a layout allocates nothing. A busy HUD leaves about a dozen.
const MOST_RECTS: usize = 32;
/// Nothing could be read in a smaller gap.
const LEAST_SIZE: Vec2 = Vec2::new(100.0, 20.0);
/// A card moves this many points farther from its anchor to be one point less tall.
const COST_OF_HEIGHT: f32 = 2.0;

/// The empty part of an area, as its maximal rectangles: those that cannot grow. They overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct FreeSpace {
    rects: [Rect; MOST_RECTS],
    count: usize,
}

impl FreeSpace {
    pub fn within(area: Rect) -> FreeSpace {
        let mut space = FreeSpace::default();
        space.add(area);
        space
    }

    /// Keeps a rectangle, and a gap round it, from being given out.
    pub fn reserve(&mut self, taken: Rect) {
        if taken.is_empty() {
            return;
        }
        let taken = taken.inset(-GAP);
        let before = std::mem::take(self);
        for &free in before.rects() {
            if !free.overlaps(taken) {
                self.add(free);
                continue;
            }
            self.add(Rect { h: taken.y - free.y, ..free });
            self.add(Rect { y: taken.bottom(), h: free.bottom() - taken.bottom(), ..free });
            self.add(Rect { w: taken.x - free.x, ..free });
            self.add(Rect { x: taken.right(), w: free.right() - taken.right(), ..free });
        }
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.rects().iter().any(|&free| encloses(free, rect))
    }

    /// The free place nearest to `anchor` for a card. `size_in` gives the card's size when it has a
    /// certain width to wrap in.
    pub fn find(&self, anchor: Vec2, mut size_in: impl FnMut(f32) -> Vec2) -> Option<Rect> {
        let place_in = |free: &Rect| {
            let size = size_in(free.w);
            let least = free.at(0.0, 0.0) + size / 2.0;
            let most = free.at(1.0, 1.0) - size / 2.0;
            let place = Rect::around(anchor.max(least).min(most), size.x, size.y);
            encloses(*free, place).then_some(place)
        };
        let cost = |place: &Rect| place.centre().distance(anchor) + COST_OF_HEIGHT * place.h;
        self.rects().iter().filter_map(place_in).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// Finds a place as [`FreeSpace::find`] does, and reserves it.
    pub fn claim(&mut self, anchor: Vec2, size_in: impl FnMut(f32) -> Vec2) -> Option<Rect> {
        self.find(anchor, size_in).inspect(|&place| self.reserve(place))
    }

    fn rects(&self) -> &[Rect] {
        &self.rects[..self.count]
    }

    fn add(&mut self, rect: Rect) {
        if rect.w < LEAST_SIZE.x || rect.h < LEAST_SIZE.y || self.is_free(rect) {
            return;
        }
        for index in (0..self.count).rev() {
            if encloses(rect, self.rects[index]) {
                self.count -= 1;
                self.rects[index] = self.rects[self.count];
            }
        }
        if self.count < MOST_RECTS {
            self.rects[self.count] = rect;
            self.count += 1;
        }
    }
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    // Edges that should meet differ by a rounding error.
    let outer = outer.inset(-0.01);
    outer.contains(inner.at(0.0, 0.0)) && outer.contains(inner.at(1.0, 1.0))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_card_goes_to_the_nearest_gap_that_holds_it() {
        let mut space = FreeSpace::within(Rect::new(0.0, 0.0, 400.0, 300.0));
        space.reserve(Rect::new(150.0, 120.0, 100.0, 100.0));
        let anchor = vec2(200.0, 200.0);
        let mut claim = |width, height| space.claim(anchor, |_| vec2(width, height));
        assert_eq!(claim(300.0, 60.0), Some(Rect::new(50.0, 228.0, 300.0, 60.0)));
        assert_eq!(claim(300.0, 60.0), Some(Rect::new(50.0, 52.0, 300.0, 60.0)));
        assert_eq!(claim(300.0, 60.0), None);
    }
}
