//! The special sides as the renderer sees them: which pattern each bears, and what it does to light.

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use maze::lattice::{Cell, Side};
use maze::{Maze, Panel, Tint, Wall};

/// What a tinted mirror returns of the channels that it lacks. With none, nothing could be made out in it.
const STRAY_LIGHT: f32 = 0.13;
/// The mirrored house has this cast, and so has the looking-glass that leads there.
pub(super) const MIRRORED_CAST: Vec3A = Vec3A::new(0.62, 0.62, 1.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Glass,
    OneWay {
        is_clear: bool,
    },
    Tinted(Tint),
    /// It turns on the first of [`Side::ends`], or else on the second.
    Hinged {
        pivot_is_first: bool,
        tint: Tint,
    },
    LookingGlass,
    /// They count from 1.
    Door {
        number: u8,
    },
}

impl Pane {
    /// What stands on a side, as seen from a cell, unless it is plain.
    #[inline(never)]
    pub fn on(maze: &Maze, cell: Cell, side: Side) -> Option<Pane> {
        let tint = maze.tint(cell, side);
        Some(match (maze.panel(cell, side), maze.wall(cell, side)) {
            (_, Wall::Open) => return None,
            (Panel::Plain, Wall::Glass) => Pane::Glass,
            (Panel::Plain, _) if tint == Tint::WHITE => return None,
            (Panel::Plain, _) => Pane::Tinted(tint),
            (Panel::OneWay, wall) => Pane::OneWay { is_clear: wall == Wall::Glass },
            (Panel::LookingGlass, _) => Pane::LookingGlass,
            (Panel::Hinged, _) => {
                let pivot = maze.hinges()[maze.hinge_on(cell, side)?].far_side().index();
                Pane::Hinged { pivot_is_first: side.ends()[0] == pivot, tint }
            }
            (Panel::Door, _) => Pane::Door { number: maze.door_on(cell, side)? as u8 + 1 },
        })
    }

    pub(super) fn is_opaque(self) -> bool {
        matches!(self, Pane::Door { .. })
    }

    /// The channels that it reflects.
    pub(super) fn tint(self) -> Tint {
        match self {
            Pane::Tinted(tint) | Pane::Hinged { tint, .. } => tint,
            Pane::Glass | Pane::OneWay { .. } | Pane::LookingGlass | Pane::Door { .. } => Tint::WHITE,
        }
    }

    /// The share of each channel that it reflects, beside a plain mirror.
    pub(super) fn filter(self) -> Vec3A {
        if self == Pane::LookingGlass { MIRRORED_CAST } else { tint_filter(self.tint()) }
    }
}

/// The share of each channel that a tint lets through.
#[inline(always)]
pub(super) fn tint_filter(tint: Tint) -> Vec3A {
    const STRAY: f32 = STRAY_LIGHT;
    const FILTERS: [Vec3A; 8] = [
        Vec3A::ZERO,
        Vec3A::new(1.0, STRAY, STRAY),
        Vec3A::new(STRAY, 1.0, STRAY),
        Vec3A::new(1.0, 1.0, STRAY),
        Vec3A::new(STRAY, STRAY, 1.0),
        Vec3A::new(1.0, STRAY, 1.0),
        Vec3A::new(STRAY, 1.0, 1.0),
        Vec3A::ONE,
    ];
    FILTERS[tint.index() % FILTERS.len()]
}

/// The linear colour in which a tint glows.
pub fn tint_light(tint: Tint) -> Vec3 {
    /// By [`Tint::index`].
    const LIGHTS: [[f32; 3]; 8] = [
        [0.0, 0.0, 0.0],
        [1.0, 0.025, 0.02],
        [0.03, 1.0, 0.07],
        [1.0, 0.72, 0.01],
        [0.03, 0.13, 1.0],
        [1.0, 0.03, 0.75],
        [0.02, 0.8, 1.0],
        [1.0, 0.95, 0.85],
    ];
    LIGHTS[tint.index()].into()
}
