//! A fixed walk through a maze, so that timings can be repeated and compared.

use glam::DVec2;

use maze::lattice::{Cell, Side, heading_of};
use maze::{Maze, Wall};

use crate::scene::Camera;

/// The tour's length, in cells.
const LENGTH: usize = 48;
/// The camera looks from side to side, which covers the headings that walking straight would miss: by so
/// many degrees, and so many radians of a sine for each cell.
const GLANCE: f64 = 35.0;
const GLANCE_RATE: f64 = 1.7;
/// The cameras start this share of a step along, so that none stands exactly on a side or a centre.
const HEAD_START: f64 = 0.37;

/// Cameras evenly spaced along a walk from the start that keeps one hand on the wall.
pub fn tour(maze: &Maze, frames: usize) -> Vec<Camera> {
    let mut cell = maze.start;
    let mut came_from = maze.start.centre() - DVec2::X;
    let mut route: Vec<Cell> = vec![cell];
    for _ in 0..=LENGTH {
        let back = heading_of(came_from - cell.centre());
        // Less a degree, so that going back is the last choice and not the first.
        let turn = |next: &Cell| (heading_of(next.centre() - cell.centre()) - back - 1.0).rem_euclid(360.0);
        let exits = Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) == Wall::Open);
        let next = exits.map(|side| cell.neighbour(side)).min_by(|a, b| turn(a).total_cmp(&turn(b)));
        came_from = cell.centre();
        cell = next.unwrap_or(cell);
        route.push(cell);
    }
    let camera_at = |progress: f64| {
        let [from, to] = [0, 1].map(|step| route[progress as usize + step].centre());

        let heading = heading_of(to - from) + GLANCE * (progress * GLANCE_RATE).sin();
        Camera::new(from.lerp(to, progress.fract()), heading)
    };
    (0..frames).map(|frame| camera_at((frame as f64 + HEAD_START) / frames as f64 * LENGTH as f64)).collect()
}
