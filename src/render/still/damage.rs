//! Where in one packet each object may show, and how far it had travelled when that was last drawn.

use std::ops::Range;

use super::motion::Motion;
use crate::prepare::{CellIndex, CellItem};
use crate::shade::Frustum;
use crate::simd::*;
use crate::view::{NEAREST, View};
use crate::walk::{Packet, RayEvent};

/// The travel, in pixels, at which an object is drawn again.
const NOTICEABLE: f32 = 0.25;
/// A packet that shows more objects than this is drawn again in every frame.
const MOST_OBJECTS: usize = 8;

/// All the images of one object.
#[derive(Clone, Debug, Default)]
struct ObjectRegion {
    object: usize,
    blocks: Range<usize>,
    /// Pixels for a unit, at the nearest.
    scale: f32,
    /// The object's travel when it was last drawn.
    drawn_at: f64,
}

/// Which blocks of one packet need drawing again.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    list: [ObjectRegion; MOST_OBJECTS],
    count: usize,
    /// The blocks of the objects that the list has no room for.
    overflow: Range<usize>,
    /// The blocks that this frame draws again.
    pub dirty: Range<usize>,
}

impl Damage {
    #[inline(always)]
    pub fn find<S: Isa>(
        simd: S,
        view: &View,
        packet: &Packet,
        reflected: Option<&Packet>,
        cells: &CellIndex,
        motion: &Motion,
    ) -> Damage {
        let mut damage = Damage::default();
        let blocks = 0..view.blocks();
        for event in packet.events.iter().chain(reflected.map_or(&[][..], |packet| &packet.events)) {
            let RayEvent::Cell(cell) = event else { continue };
            for item in cells.items(cell.path.contents) {
                if let CellItem::Object { placement, index: Some(index), seen, .. } = item
                    && seen.after(cell.path.bounces)
                {
                    let axes = placement.in_image(cell.corners);
                    let bounds = motion.tracks[*index].bounds;
                    let rows = Frustum::open(simd, view, packet, &blocks)
                        .in_cell(cell)
                        .rows_of_bounds(&axes, bounds);
                    let scale = view.focal / at_least(axes.origin.y - bounds.radius, NEAREST);
                    for lane in rows.lanes {
                        damage.add(ObjectRegion {
                            object: *index,
                            blocks: rows.of(lane),
                            scale,
                            drawn_at: 0.0,
                        });
                    }
                }
            }
        }
        damage
    }

    fn add(&mut self, new: ObjectRegion) {
        match self.list[..self.count].iter_mut().find(|region| region.object == new.object) {
            Some(region) => {
                region.blocks = hull(&region.blocks, &new.blocks);
                region.scale = region.scale.max(new.scale);
            }
            None if self.count == MOST_OBJECTS => self.overflow = hull(&self.overflow, &new.blocks),
            None => {
                self.list[self.count] = new;
                self.count += 1;
            }
        }
    }

    /// The blocks in which anything may move.
    pub fn object_blocks(&self) -> Range<usize> {
        self.list[..self.count].iter().fold(self.overflow.clone(), |all, region| hull(&all, &region.blocks))
    }

    /// Sets [`Damage::dirty`], which the caller must then draw.
    pub fn update(&mut self, motion: &Motion) {
        self.dirty = self.overflow.clone();
        for region in &mut self.list[..self.count] {
            let travel = motion.tracks[region.object].travel;
            if (travel - region.drawn_at) as f32 * region.scale >= NOTICEABLE {
                self.dirty = hull(&self.dirty, &region.blocks);
                region.drawn_at = travel;
            }
        }
    }

    pub fn mark_dirty(&mut self, blocks: &Range<usize>) {
        self.dirty = hull(&self.dirty, blocks);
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
