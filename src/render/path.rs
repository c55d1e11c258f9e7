//! What one column sees, front to back: the walk writes it and the painters read it.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::solid::Fan;
use super::stage::Placement;
use crate::lattice::Cell;

/// The room that a column has for events.
pub const MOST_EVENTS: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// The props, marks and light of a cell, from depth `across` to `depth`.
    Contents,
    /// A pillar's base and capital, whose axis is abreast at `depth`.
    Trim,
    Shaft,
    /// The ceiling, up to `depth`.
    #[default]
    Ceiling,
    Arch,
    /// The face of a mirror.
    Glass,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Event {
    pub kind: Kind,
    /// The class of the side or corner.
    pub class: u8,
    pub bounces: u16,
    /// The cell's entry on the stage; for `Contents`, the index of its [`Sighting`].
    pub contents: u32,
    pub depth: f32,
    /// The distance from the middle of a side or from a pillar's axis.
    pub across: f32,
    /// The pixel's width in the same measure.
    pub footprint: f32,
    /// The top of the window through which it is seen.
    pub hidden_above: f32,
}

impl Event {
    /// The depths that belong to a `Contents` event, overlapping its neighbours' by a rounding error.
    #[inline(always)]
    pub fn cell_depths(&self) -> Range<f32> {
        self.across * (1.0 - 1e-5)..self.depth * (1.0 + 1e-5)
    }
}

/// Why a column sees no farther.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Open,
    Pillar,
    Matte,
    Limit,
    Dark,
}

/// One image of a cell that holds something.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// In camera space, by class.
    pub corners: [Vec2; 3],
    pub contents: u32,
}

impl Sighting {
    /// The rays of a column in the frame of something placed in this image, mirrored or not.
    #[inline(always)]
    pub fn fan(&self, placement: &Placement, lean: f32) -> Fan {
        let [a, b, c] = self.corners;
        let along = |weights: [f32; 3]| (b - a) * weights[1] + (c - a) * weights[2];
        let (origin, ahead, left) =
            (a + along(placement.origin), along(placement.ahead), along(placement.left));
        let ray = Vec2::new(lean, 1.0);
        Fan {
            origin: -Vec2::new(origin.dot(ahead), origin.dot(left)),
            direction: Vec2::new(ray.dot(ahead), ray.dot(left)),
        }
    }
}

#[derive(Debug)]
pub struct Path {
    pub lean: f32,
    /// Of the angle between the ray and straight ahead.
    pub cosine: f32,
    /// How far the walk has come.
    pub depth: f32,
    /// The row above which everything is hidden.
    pub window: f32,
    /// The share of the column's width that no pillar has covered.
    pub clear: f32,
    pub ending: Ending,
    /// The wall that ended it, if one did.
    pub last: Event,
    pub events: Vec<Event>,
    /// The depth of each reflection.
    pub mirrors: Vec<f32>,
    /// On request, the depth at which each portal ends, and what identifies it.
    pub spans: Vec<(f32, (IVec2, Cell))>,
}

impl Path {
    /// With a `room` of [`MOST_EVENTS`], no lit frame makes it allocate.
    pub fn with_room(room: usize) -> Path {
        Path {
            lean: 0.0,
            cosine: 1.0,
            depth: 0.0,
            window: 0.0,
            clear: 1.0,
            ending: Ending::Open,
            last: Event::default(),
            events: Vec::with_capacity(room),
            mirrors: Vec::with_capacity(room),
            spans: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, lean: f32) {
        self.lean = lean;
        self.cosine = 1.0 / (1.0 + lean * lean).sqrt();
        (self.depth, self.window, self.clear, self.ending) = (0.0, -1.0, 1.0, Ending::Open);
        self.events.clear();
        self.mirrors.clear();
        self.spans.clear();
        // Unlit passes have no light cut-off, and would leave every column as large as it ever was.
        self.events.shrink_to(MOST_EVENTS);
        self.spans.shrink_to(MOST_EVENTS / 8);
    }
}
