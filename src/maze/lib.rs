//! The maze: which cells exist, what stands on each side, and where things start.

mod backtracker;
mod beam;
mod census;
mod designs;
mod distances;
mod fittings;
pub mod format;
mod generator;
mod images;
pub mod lattice;
mod mechanism;
mod options;
mod outline;
mod pieces;
mod placement;
pub mod random;
mod sight;
mod solver;
mod strip;
mod tint;
mod tour;
mod walls;
mod wilson;

pub use beam::{Beam, CRYSTAL_RADIUS, Leg, MAX_LEGS, PILLAR_SHAFT_RADIUS, Source, nearest_within};
pub use census::Census;
pub use designs::DESIGNS;
pub use distances::Distances;
pub use fittings::Sides;
pub use generator::{Generator, Step, generate};
pub use images::visit_images;
pub use mechanism::{Mechanism, Setting};
pub use options::{Algorithm, MAX_CELLS, MAX_KEYS, MazeOptions, OptionsError};
pub use outline::Outline;
pub use pieces::{
    Crystal, CrystalKind, Decor, Door, Hinge, Lamp, MAX_PIECES, MAX_SET_PIECES, Panel, Presence, SetPiece,
};
pub use sight::{Segment, SightLine};
pub use solver::{Solver, shortest_path, waypoints};
pub use tint::Tint;
pub use tour::{Tour, keeping_right};
pub use walls::{Maze, Wall};
