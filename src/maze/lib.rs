//! The maze: which cells exist, what stands on each side, and where things start.

mod beam;
mod census;
mod designs;
mod distances;
mod fitting;
mod fittings;
mod flood;
pub mod format;
mod generator;
mod ghosts;
mod images;
pub mod lattice;
mod loose;
mod mechanism;
mod options;
mod outline;
mod paths;
mod pieces;
pub mod random;
mod sides;
mod sight;
mod tint;
mod tour;
mod walls;

pub use beam::{Beam, CRYSTAL_RADIUS, Leg, MAX_LEGS, PILLAR_SHAFT_RADIUS, Source, nearest_within};
pub use census::Census;
pub use designs::DESIGNS;
pub use distances::Distances;
pub use flood::Flood;
pub use generator::{CarvingStep, Generator, generate};
pub use ghosts::{GHOST_RADIUS, Glimpse, Overlap, Overlaps};
pub use images::{Branch, Image, visit_images};
pub use mechanism::{Mechanism, Setting};
pub use options::{Algorithm, MAX_CELLS, MAX_KEYS, MazeOptions, OptionsError};
pub use outline::Outline;
pub use paths::{keeping_right, shortest_path, waypoints};
pub use pieces::{
    Candle, Crystal, CrystalKind, Decor, Door, Hinge, Lamp, LoosePane, MAX_LOOSE_PANES, MAX_PIECES,
    MAX_SET_PIECES, Opening, Panel, Presence, SetPiece,
};
pub use sides::Sides;
pub use sight::{Segment, SightLine};
pub use tint::Tint;
pub use tour::Tour;
pub use walls::{Maze, Wall};
