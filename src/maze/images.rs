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
    pub branch: Branch,
}

/// The way that a sight line took at the first half-silvered pane that it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// It has met none.
    Whole,
    Through,
    Reflected,
}

/// Visits each image with at most `max_bounces` reflections that seems to be within `range`.
pub fn visit_images(maze: &Maze, eye: DVec2, max_bounces: u32, range: f64, visit: impl FnMut(Image)) {
    let cell = Cell::containing(eye);
    if maze.contains(cell) {
        let mut unfolding = Unfolding { maze, eye, max_bounces, range, visit };
        unfolding.enter(Image { real: cell, apparent: cell, bounces: 0, branch: Branch::Whole }, None);
    }
}

/// The way into a cell, and the two directions between which it is seen.
#[derive(Clone, Copy)]
struct Wedge {
    entry: Side,
    right: DVec2,
    left: DVec2,
}

struct Unfolding<'a, F> {
    maze: &'a Maze,
    eye: DVec2,
    max_bounces: u32,
    range: f64,
    visit: F,
}

impl<F: FnMut(Image)> Unfolding<'_, F> {
    fn enter(&mut self, image: Image, wedge: Option<Wedge>) {
        if image.apparent.centre().distance_squared(self.eye) > self.range * self.range {
            return;
        }
        (self.visit)(image);
        let exits = Side::ALL.into_iter().filter(|&side| wedge.is_none_or(|wedge| wedge.entry != side));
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
            if let Some(outer) = wedge {
                right = if outer.right.perp_dot(right) > 0.0 { right } else { outer.right };
                left = if left.perp_dot(outer.left) > 0.0 { left } else { outer.left };
            }
            if right.perp_dot(left) <= 1e-9 {
                continue;
            }
            let wedge = Some(Wedge { entry: side, right, left });
            let mut beyond = Image { real, apparent: image.apparent.neighbour(side), bounces, ..image };
            if image.branch == Branch::Whole && self.maze.is_half_silvered(image.real, side) {
                if bounces < self.max_bounces {
                    self.enter(
                        Image { real: image.real, bounces: bounces + 1, branch: Branch::Reflected, ..beyond },
                        wedge,
                    );
                }
                beyond.branch = Branch::Through;
            }
            self.enter(beyond, wedge);
        }
    }
}
