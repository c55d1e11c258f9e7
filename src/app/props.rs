//! The objects that stand in a maze, as the renderer takes them.

use crate::game::Game;
use crate::lattice::{Cell, heading_of};
use crate::maze::Maze;
use crate::render::{Camera, Figure, Prop};

const KEY_SHAPES: usize = 5;

/// The orb, the keys and the gate, before anything is picked up.
pub fn fresh(maze: &Maze) -> Vec<Prop> {
    unplayed(maze).collect()
}

/// As [`fresh`], with no allocation.
pub fn unplayed(maze: &Maze) -> impl Iterator<Item = Prop> + '_ {
    let open = if maze.keys.is_empty() { 1.0 } else { 0.0 };
    furniture(maze, maze.keys.iter().copied().enumerate(), open)
}

/// As [`fresh`], with the player's body standing at the camera.
pub fn with_body(maze: &Maze, camera: Camera) -> Vec<Prop> {
    let mut props = fresh(maze);
    props.push(Prop::new(Figure::Player { stride: 0.0, pace: 0.0 }, camera.position, camera.heading));
    props
}

/// The orb, the gate and the keys still to find.
pub fn of_game(game: &Game) -> impl Iterator<Item = Prop> + '_ {
    furniture(game.maze(), game.keys_left(), game.gate_openness())
}

fn furniture(
    maze: &Maze,
    keys: impl Iterator<Item = (usize, Cell)>,
    open: f32,
) -> impl Iterator<Item = Prop> {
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
