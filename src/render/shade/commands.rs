//! The list of what to paint in a packet, made from its events before any pixel is touched.

use super::panel::PanelSpan;
use super::soffit::SoffitSpan;
use crate::district::INLAYS;
use crate::simd::Lanes;
use crate::walk::USUAL_EVENTS;

/// One thing to paint.
pub enum DrawCommand {
    Panel(PanelSpan),
    Soffit(SoffitSpan),
    /// The objects or the mouldings of the event at this index.
    Solids(usize),
    /// Likewise an event's pane, its filter, its cell's beams, or its cell's leaves.
    Pane(usize),
    Filter(usize),
    Beams(usize),
    Leaves(usize),
    Pendants(usize),
    /// The far lights above the horizon, in columns that a wall is about to end.
    Sky(Lanes),
}

/// The events that bear on the floor and the ceiling, by their indices.
#[derive(Default)]
pub struct OnPlanes {
    pub ceiling: Vec<usize>,
    /// Its runs, and the cells whose light falls on it.
    pub floor: Vec<usize>,
    /// The cells that may have marks or shadows on their floor.
    pub decals: Vec<usize>,
    /// Which inlays the floor shows.
    pub inlays: [bool; INLAYS],
    /// Whether any of them is seen in a coloured mirror.
    pub is_tinted: bool,
}

impl OnPlanes {
    pub fn clear(&mut self) {
        for list in [&mut self.ceiling, &mut self.floor, &mut self.decals] {
            list.clear();
            list.reserve(USUAL_EVENTS);
        }
        self.inlays = [false; INLAYS];
        self.is_tinted = false;
    }
}
