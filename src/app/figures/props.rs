//! The props of a maze: its orb, its keys, its gate and whoever stands in it.

use super::{Figure, Moment, Prop};
#[cfg(feature = "game")]
use crate::game::Game;
use crate::lattice::{Cell, heading_of};
use crate::maze::Maze;
use crate::render::{Camera, Objects};

const KEY_SHAPES: usize = 5;

/// The orb, the keys and the gate, before anything is picked up.
pub fn unplayed(maze: &Maze) -> impl Iterator<Item = Prop<'static>> + '_ {
    let open = if maze.keys.is_empty() { 1.0 } else { 0.0 };
    furniture(maze, maze.keys.iter().copied().enumerate(), open)
}

/// The orb, the gate and the keys still to find.
#[cfg(feature = "game")]
pub fn of_game(game: &Game) -> impl Iterator<Item = Prop<'static>> + '_ {
    furniture(game.maze(), game.keys_left(), game.gate_openness())
}

/// The player standing still at the camera, or only the lantern's light.
pub fn bystander(camera: Camera, show_body: bool) -> Prop<'static> {
    let figure = if show_body { Figure::Player { stride: 0.0, pace: 0.0 } } else { Figure::Lantern };
    Prop::new(figure, camera.position, camera.heading)
}

/// An unplayed maze with the player at the camera.
pub fn still_life(maze: &Maze, camera: Camera, show_body: bool, moment: Moment) -> Objects {
    moment.pose(unplayed(maze).chain([bystander(camera, show_body)]))
}

/// [`still_life`] with the body, under the lamps, at time 0.
pub fn with_body(maze: &Maze, camera: Camera) -> Objects {
    still_life(maze, camera, true, Moment::default())
}

fn furniture(
    maze: &Maze,
    keys: impl Iterator<Item = (usize, Cell)>,
    open: f32,
) -> impl Iterator<Item = Prop<'static>> {
    let orb = maze.orb.map(|cell| Prop::new(Figure::Orb, cell.centre(), 0.0));
    // The gate faces a way in, so that its sign reads forwards to whoever arrives.
    let gate = maze.gate.map(|cell| {
        let facing = maze.exits(cell).next().map_or(90.0, |from| heading_of(from.centre() - cell.centre()));
        Prop::new(Figure::Gate { open }, cell.centre(), facing)
    });
    let key = |(index, cell): (usize, Cell)| {
        Prop::new(Figure::Key { shape: (index % KEY_SHAPES) as u8 }, cell.centre(), 0.0)
    };
    orb.into_iter().chain(gate).chain(keys.map(key))
}
