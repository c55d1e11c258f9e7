//! Every image of a cell that can be seen from a point, found by unfolding the maze around it.

use glam::DVec2;

use crate::lattice::{Cell, Side};
use crate::{Maze, Wall};

/// A cell as it appears, some of it at least, through openings, glass and mirrors. Pillars are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Image {
    pub real: Cell,
    /// Where on the lattice it seems to be.
    pub apparent: Cell,
    pub bounces: u32,
}

/// Visits each image with at most `max_bounces` reflections that seems to be within `range`.
pub fn visit_images(maze: &Maze, eye: DVec2, max_bounces: u32, range: f64, visit: impl FnMut(Image)) {
    let cell = Cell::containing(eye);
    if maze.contains(cell) {
        let mut unfolding = Unfolding { maze, eye, max_bounces, range, visit };
        unfolding.enter(Image { real: cell, apparent: cell, bounces: 0 }, None);
    }
}

/// The way into a cell, and the two directions between which it is seen, counter-clockwise.
type Portal = (Side, [DVec2; 2]);

struct Unfolding<'a, F> {
    maze: &'a Maze,
    eye: DVec2,
    max_bounces: u32,
    range: f64,
    visit: F,
}

impl<F: FnMut(Image)> Unfolding<'_, F> {
    fn enter(&mut self, image: Image, portal: Option<Portal>) {
        if image.apparent.centre().distance_squared(self.eye) > self.range * self.range {
            return;
        }
        (self.visit)(image);
        let exits = Side::ALL.into_iter().filter(|&side| portal.is_none_or(|(entry, _)| entry != side));
        for side in exits {
            let (real, bounces) = match self.maze.wall(image.real, side) {
                Wall::Open | Wall::Glass => (image.real.neighbour(side), image.bounces),
                Wall::Mirror if image.bounces < self.max_bounces => (image.real, image.bounces + 1),
                Wall::Mirror | Wall::Matte => continue,
            };
            if image.apparent.clearance(side, self.eye) <= 0.0 {
                continue;
            }
            let [a, b] = image.apparent.side_ends(side).map(|end| end - self.eye);
            let [mut right, mut left] = if a.perp_dot(b) > 0.0 { [a, b] } else { [b, a] };
            if let Some((_, [outer_right, outer_left])) = portal {
                right = if outer_right.perp_dot(right) > 0.0 { right } else { outer_right };
                left = if left.perp_dot(outer_left) > 0.0 { left } else { outer_left };
            }
            if right.perp_dot(left) > 1e-9 {
                let beyond = Image { real, apparent: image.apparent.neighbour(side), bounces };
                self.enter(beyond, Some((side, [right, left])));
            }
        }
    }
}
