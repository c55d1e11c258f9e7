//! The special sides as the renderer sees them: which pattern each bears, and what it does to light.

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use maze::lattice::{Cell, Side};
use maze::{Door, Maze, Panel, Tint, Wall};

/// What a tinted mirror returns of the channels that it lacks. With none, nothing could be made out in it.
const STRAY_LIGHT: f32 = 0.13;
/// The mirrored house has this cast, and so has the looking-glass that leads there.
pub(super) const MIRRORED_CAST: Vec3A = Vec3A::new(0.45, 0.52, 1.0);
/// In a scene that marks its mirrors, each returns only this much of what it would.
pub(super) const MARKED_CAST: Vec3A = Vec3A::new(0.68, 0.82, 0.95);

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
    /// The numbers count from 1. One that only a key opens has none.
    Door {
        number: Option<u8>,
        has_keyhole: bool,
    },
    HalfSilvered,
    Loose {
        is_half_silvered: bool,
        tint: Tint,
    },
    /// A loose pane in the player's hands, shown where it would hang.
    Preview {
        is_half_silvered: bool,
        tint: Tint,
    },
    /// A plain mirror, in a scene that marks them.
    Framed,
    /// An opening that leads to the room beyond the gate.
    Gateway,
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
            (Panel::Door, _) => Pane::of_door(maze, maze.door_on(cell, side)?),
            (Panel::HalfSilvered, _) => Pane::HalfSilvered,
            (Panel::Loose, wall) => Pane::Loose { is_half_silvered: wall == Wall::Glass, tint },
            (Panel::Preview { is_half_silvered }, _) => Pane::Preview { is_half_silvered, tint },
        })
    }

    pub fn of_door(maze: &Maze, index: usize) -> Pane {
        let Door { has_keyhole, ref crystals, .. } = maze.doors()[index];
        Pane::Door { number: (!has_keyhole || !crystals.is_empty()).then_some(index as u8 + 1), has_keyhole }
    }

    /// Whether it both passes a sight line and reflects it.
    #[inline(always)]
    pub(super) fn splits(self) -> bool {
        matches!(self, Pane::HalfSilvered | Pane::Loose { is_half_silvered: true, .. } | Pane::Preview { .. })
    }

    /// Whether it is a held mirror. Where it is shown reflecting, it does all that it would if it were hung.
    #[inline(always)]
    pub(super) fn is_held_mirror(self) -> bool {
        matches!(self, Pane::Preview { is_half_silvered: false, .. })
    }

    pub(super) fn is_opaque(self) -> bool {
        matches!(self, Pane::Door { .. })
    }

    /// The channels that it reflects.
    pub(super) fn tint(self) -> Tint {
        match self {
            Pane::Tinted(tint)
            | Pane::Hinged { tint, .. }
            | Pane::Loose { tint, .. }
            | Pane::Preview { tint, .. } => tint,
            Pane::Glass
            | Pane::OneWay { .. }
            | Pane::LookingGlass
            | Pane::Door { .. }
            | Pane::HalfSilvered
            | Pane::Framed
            | Pane::Gateway => Tint::WHITE,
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
