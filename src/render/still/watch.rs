//! Where in one packet each object may show, and how far it had travelled when that was last drawn.

use std::ops::Range;

use super::motion::Motion;
use crate::prepare::{CellIndex, Item};
use crate::shade::Frustum;
use crate::simd::*;
use crate::view::{NEAREST, View};
use crate::walk::{Packet, RayEvent};

/// The travel, in pixels, at which an object is drawn again.
const NOTICEABLE: f32 = 0.25;
/// A packet that shows more objects than this is drawn again in every frame.
const MOST_WATCHES: usize = 8;

/// All the images of one object.
#[derive(Clone, Debug, Default)]
struct Watch {
    object: usize,
    blocks: Range<usize>,
    /// Pixels for a unit, at the nearest.
    scale: f32,
    drawn_at: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Watches {
    list: [Watch; MOST_WATCHES],
    count: usize,
    /// The blocks of the objects that the list has no room for.
    overflow: Range<usize>,
    /// The blocks that this frame draws again.
    pub due: Range<usize>,
}

impl Watches {
    #[inline(always)]
    pub fn find<S: Isa>(
        simd: S,
        view: &View,
        packet: &Packet,
        cells: &CellIndex,
        motion: &Motion,
    ) -> Watches {
        let mut watches = Watches::default();
        let blocks = 0..view.blocks();
        for event in &packet.events {
            let RayEvent::Cell(cell) = event else { continue };
            for item in cells.items(cell.path.contents) {
                if let Item::Object { placement, index, seen, .. } = item
                    && seen.after(cell.path.bounces)
                {
                    let axes = placement.in_image(cell.corners);
                    let bounds = motion.tracks[*index].bounds;
                    let rows = Frustum::open(simd, view, packet, &blocks)
                        .in_cell(cell)
                        .rows_of_bounds(&axes, bounds);
                    let scale = view.focal / at_least(axes.origin.y - bounds.radius, NEAREST);
                    for lane in rows.lanes {
                        watches.add(Watch { object: *index, blocks: rows.of(lane), scale, drawn_at: 0.0 });
                    }
                }
            }
        }
        watches
    }

    fn add(&mut self, new: Watch) {
        match self.list[..self.count].iter_mut().find(|watch| watch.object == new.object) {
            Some(watch) => {
                (watch.blocks, watch.scale) = (hull(&watch.blocks, &new.blocks), watch.scale.max(new.scale))
            }
            None if self.count == MOST_WATCHES => self.overflow = hull(&self.overflow, &new.blocks),
            None => {
                self.list[self.count] = new;
                self.count += 1;
            }
        }
    }

    /// The blocks in which anything may move.
    pub fn watched(&self) -> Range<usize> {
        self.list[..self.count].iter().fold(self.overflow.clone(), |all, watch| hull(&all, &watch.blocks))
    }

    /// Sets [`Watches::due`], which the caller must then draw.
    pub fn update(&mut self, motion: &Motion) {
        self.due = self.overflow.clone();
        for watch in &mut self.list[..self.count] {
            let travel = motion.tracks[watch.object].travel;
            if (travel - watch.drawn_at) as f32 * watch.scale >= NOTICEABLE {
                self.due = hull(&self.due, &watch.blocks);
                watch.drawn_at = travel;
            }
        }
    }

    pub fn add_due(&mut self, blocks: &Range<usize>) {
        self.due = hull(&self.due, blocks);
    }
}

/// The least range that holds two, either of which may be empty.
fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
