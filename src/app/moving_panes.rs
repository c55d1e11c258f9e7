//! Hinged mirrors as they swing, and doors as they rise and fall. For the rules both move at once.
//! A pane in the player's hands is shown where it would hang.

use glam::DVec2;

use game::{Game, Use};
use maze::{LoosePane, Maze, Opening, Wall};
use render::{Leaf, Pane};

/// An open door hangs at this height, so that its doorway can still be told.
const DOOR_RISE: f32 = 1.24;
/// A leaf exactly on a side would belong to neither cell.
const OFF_THE_SIDE: f64 = 0.004;
const SWINGING_SILVER: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct MovingPanes {
    stripped: Option<StrippedMaze>,
}

/// The maze with its moving panes taken out.
#[derive(Clone, Debug)]
struct StrippedMaze {
    maze: Maze,
    made_for: PaneStates,
    preview: Option<Opening>,
}

/// How each pane stands and whether it moves, in three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PaneStates {
    hinges: u64,
    doors: u64,
    held: Option<usize>,
}

impl MovingPanes {
    /// The maze to draw, after [`MovingPanes::arrange`].
    pub fn maze<'a>(&'a self, game: &'a Game) -> &'a Maze {
        self.stripped.as_ref().map_or(game.maze(), |stripped| &stripped.maze)
    }

    pub fn arrange(&mut self, game: &Game, leaves: &mut Vec<Leaf>) {
        let maze = game.maze();
        let swinging =
            || maze.hinges().iter().enumerate().filter(|&(index, _)| game.hinge_swing(index) < 1.0);
        let raised = || maze.doors().iter().enumerate().filter(|&(index, _)| game.door_openness(index) > 0.0);
        let falling = || raised().filter(|&(index, _)| !maze.is_door_open(index));
        for (index, hinge) in swinging() {
            let pivot = hinge.pivot();
            // Each side's free end is the corner opposite the other side.
            let [from, to] = hinge.sides.map(|side| hinge.cell.corners()[side.index()] - pivot);
            let turned = from.angle_to(to) * f64::from(eased(game.hinge_swing(index))).clamp(0.01, 0.99);
            let pane = Pane::Hinged { pivot_is_first: true, tint: hinge.tint };
            let tip = DVec2::from_angle(turned).rotate(from);
            leaves.push(Leaf { pane, ends: [pivot, pivot + tip], raised: 0.0, silvered: SWINGING_SILVER });
        }
        for (index, door) in raised() {
            let ends = door
                .cell
                .side_ends(door.side)
                .map(|end| end + door.cell.inward_normal(door.side) * OFF_THE_SIDE);
            let pane = Pane::of_door(maze, index);
            let raised = DOOR_RISE * eased(game.door_openness(index));
            leaves.push(Leaf { pane, ends, raised, silvered: 0.0 });
        }

        let held = maze.held_pane();
        if swinging().next().is_none() && falling().next().is_none() && held.is_none() {
            self.stripped = None;
            return;
        }
        // A copy allocates, so one is made only when something starts or stops.
        let hinges = maze.hinges().iter().enumerate().map(|(index, hinge)| {
            hinge.sides[0].index() as u64 + 4 * u64::from(game.hinge_swing(index) < 1.0)
        });
        let doors = (0..maze.doors().len()).map(|index| {
            u64::from(maze.is_door_open(index)) + 2 * u64::from(game.door_openness(index) > 0.0)
        });
        let pack = |all: u64, one: u64| all << 3 | one;
        let state = PaneStates { hinges: hinges.fold(0, pack), doors: doors.fold(0, pack), held };
        if self.stripped.as_ref().is_none_or(|stripped| stripped.made_for != state) {
            let mut stripped = maze.clone();
            falling().for_each(|(index, _)| stripped.set_door_open(index, true));
            for (_, hinge) in swinging() {
                stripped.set_wall(hinge.cell, hinge.sides[0], Wall::Open);
            }
            self.stripped = Some(StrippedMaze { maze: stripped, made_for: state, preview: None });
        }
        if let (Some(stripped), Some(pane)) = (&mut self.stripped, held) {
            let place = if let Some(Use::Hang { on, .. }) = game.usable() { Some(on) } else { None };
            stripped.show_held(place, maze.loose_panes()[pane]);
        }
    }
}

impl StrippedMaze {
    fn show_held(&mut self, place: Option<Opening>, pane: LoosePane) {
        if let Some(Opening { cell, side }) = std::mem::replace(&mut self.preview, place) {
            self.maze.set_wall(cell, side, Wall::Open);
        }
        if let Some(opening) = place {
            self.maze.preview_pane(opening, pane);
        }
    }
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
