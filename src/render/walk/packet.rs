//! The state of eight neighbouring columns during a walk.

use super::event::RayEvent;
use crate::simd::*;
use crate::view::View;

/// Room for the events of a packet in a lit frame.
pub const USUAL_EVENTS: usize = 4096;

/// Eight columns: how far each has come, and what they have seen.
pub struct Packet {
    pub events: Vec<RayEvent>,
    pub first_column: usize,
    /// See [`View::ray_x`].
    pub ray_x: PerColumn,
    /// Of the angle between the ray and straight ahead.
    pub cosine: PerColumn,
    /// The columns that have met a half-silvered pane.
    pub split: Lanes,
    /// The columns whose sight lines have ended.
    pub(super) closed: Lanes,
    /// The columns for which the last arch has been noted whole.
    pub(super) past_arch: Lanes,
    /// How far each column has come.
    pub(super) depth: PerColumn,
    /// The row above which everything is already hidden.
    pub(super) window: PerColumn,
    /// The share of the column's width that no pillar has covered.
    pub(super) clear: PerColumn,
    /// The highest row that a [`RayEvent::Floor`] has reached.
    pub(super) floor: [i32; LANES],
}

impl Packet {
    pub(super) fn with_capacity(events: usize) -> Packet {
        let zeros = [0.0; LANES];
        Packet {
            events: Vec::with_capacity(events),
            first_column: 0,
            ray_x: zeros,
            cosine: zeros,
            split: Lanes::NONE,
            closed: Lanes::NONE,
            past_arch: Lanes::NONE,
            depth: zeros,
            window: zeros,
            clear: zeros,
            floor: [0; LANES],
        }
    }

    #[inline(always)]
    pub(super) fn reset<S: Isa>(&mut self, simd: S, view: &View, first_column: usize) {
        let ray_x = view.packet_ray_x(simd, first_column);
        self.ray_x = ray_x.to_array();
        self.cosine = (splat(simd, 1.0) / ray_x.mul_add(ray_x, 1.0).sqrt()).to_array();
        self.first_column = first_column;
        self.split = Lanes::NONE;
        self.closed = Lanes::NONE;
        self.past_arch = Lanes::NONE;
        self.depth = [0.0; LANES];
        self.window = [-1.0; LANES];
        self.clear = [1.0; LANES];
        self.floor = [(view.blocks() * LANES) as i32; LANES];
        self.events.clear();
        // Unlit passes have no light cut-off, and would leave the list as large as it ever was.
        self.events.shrink_to(USUAL_EVENTS);
    }
}
