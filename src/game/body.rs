//! The player's body: a disc that speeds up, slows down and slides along walls and pillars.
//!
//! Its cell changes only through an opening, so no rounding error can put it through a wall.

use glam::DVec2;

use maze::lattice::{Cell, Side, direction, heading_of};
use maze::{Maze, Panel, Wall};

use crate::command::{Command, TICK_SECONDS};
use crate::hash::StateHash;

pub const BODY_RADIUS: f64 = 0.16;
pub const PILLAR_RADIUS: f64 = 0.08;
/// In sides a second.
pub const WALK_SPEED: f64 = 1.45;
pub const RUN_SPEED: f64 = 2.5;

/// The share of the gap to the wanted velocity that closes each tick.
const RESPONSE: f64 = 0.2;
/// Above what one tick of running can gain, so leaning on a wall is no bump.
const BUMP_SPEED: f64 = 0.7;
/// In a corner each pass quarters the overlap that is left.
const PUSH_PASSES: usize = 10;
const FULL_TURN: i32 = 36_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
}

/// The shorter turn from one heading to another, from -180 to 180 degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// A walk into a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bump {
    pub cell: Cell,
    pub side: Side,
    /// From 0 to 1 between the ends given by [`Cell::side_ends`].
    pub along: f32,
    /// From 0 to 1, a head-on run.
    pub strength: f32,
    pub mirror: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub cell: Cell,
    pub position: DVec2,
    pub velocity: DVec2,
    /// Hundredths of a degree, below a full turn.
    facing: i32,
}

impl Body {
    pub fn at_start(maze: &Maze) -> Body {
        let facing = (maze.heading % 360.0 * Command::TURN_STEPS_PER_DEGREE).round() as i32;
        Body {
            cell: maze.start,
            position: maze.start.centre(),
            velocity: DVec2::ZERO,
            facing: facing.rem_euclid(FULL_TURN),
        }
    }

    pub fn at_rest(self) -> Body {
        Body { velocity: DVec2::ZERO, ..self }
    }

    pub fn centred(self) -> Body {
        Body { position: self.cell.centre(), ..self }
    }

    pub fn heading(&self) -> f64 {
        f64::from(self.facing) / Command::TURN_STEPS_PER_DEGREE
    }

    pub fn turn(&mut self, steps: i16) {
        self.facing = (self.facing + i32::from(steps)).rem_euclid(FULL_TURN);
    }

    /// The velocity that a command asks for. A diagonal is no faster than a straight line.
    pub fn wanted_velocity(&self, command: Command) -> DVec2 {
        let ahead = direction(self.heading());
        let push = (ahead * f64::from(command.forward) - ahead.perp() * f64::from(command.strafe)) / 127.0;
        let speed = if command.run { RUN_SPEED } else { WALK_SPEED };
        push * (speed / push.length().max(1.0))
    }

    /// Moves for one tick, which is always less than the body's radius.
    pub fn advance(&mut self, maze: &Maze, wanted: DVec2) -> Option<Bump> {
        self.velocity += (wanted - self.velocity) * RESPONSE;
        if wanted == DVec2::ZERO && self.velocity.length() < 1e-3 {
            self.velocity = DVec2::ZERO;
            return None;
        }
        let before = self.position;
        self.position += self.velocity * TICK_SECONDS;
        self.follow_openings(maze);
        let bump = self.hardest_hit(maze);
        if self.push_clear(maze) {
            self.velocity = (self.position - before) / TICK_SECONDS;
            self.follow_openings(maze);
        }
        bump
    }

    /// Reflects a body that has crossed a looking-glass, as a sight line is. Says whether it had.
    pub fn pass_looking_glass(&mut self, maze: &Maze) -> bool {
        let Some(side) = Side::ALL.into_iter().find(|&side| {
            maze.panel(self.cell, side) == Panel::LookingGlass
                && self.cell.clearance(side, self.position) < 0.0
        }) else {
            return false;
        };
        let normal = self.cell.inward_normal(side);
        self.position -= 2.0 * self.cell.clearance(side, self.position) * normal;
        self.velocity = self.velocity.reflect(normal);
        let along = (heading_of(normal.perp()) * Command::TURN_STEPS_PER_DEGREE).round() as i32;
        self.facing = (2 * along - self.facing).rem_euclid(FULL_TURN);
        true
    }

    fn follow_openings(&mut self, maze: &Maze) {
        let crossed = Side::ALL.into_iter().find(|&side| {
            // The margin keeps a body on the very line from changing cell with every rounding.
            maze.wall(self.cell, side) == Wall::Open && self.cell.clearance(side, self.position) < -1e-9
        });
        if let Some(side) = crossed {
            self.cell = self.cell.neighbour(side);
        }
    }

    fn hardest_hit(&self, maze: &Maze) -> Option<Bump> {
        let speed_into = |side| -self.velocity.dot(self.cell.inward_normal(side));
        let side = Side::ALL
            .into_iter()
            .filter(|&side| self.overlap(maze, side) > 0.0 && speed_into(side) > BUMP_SPEED)
            .max_by(|&a, &b| speed_into(a).total_cmp(&speed_into(b)))?;
        let [from, to] = self.cell.side_ends(side);
        Some(Bump {
            cell: self.cell,
            side,
            along: (self.position - from).dot(to - from).clamp(0.0, 1.0) as f32,
            strength: (speed_into(side) / RUN_SPEED).min(1.0) as f32,
            mirror: maze.wall(self.cell, side) == Wall::Mirror,
        })
    }

    fn overlap(&self, maze: &Maze, side: Side) -> f64 {
        match maze.wall(self.cell, side) {
            Wall::Open => 0.0,
            Wall::Mirror if maze.panel(self.cell, side) == Panel::LookingGlass => 0.0,
            _ => BODY_RADIUS - self.cell.clearance(side, self.position),
        }
    }

    /// Only the body's own cell matters: its pillars hold it off every other cell's walls.
    fn push_clear(&mut self, maze: &Maze) -> bool {
        let start = self.position;
        let reach = BODY_RADIUS + PILLAR_RADIUS;
        for _ in 0..PUSH_PASSES {
            let before = self.position;
            for corner in self.cell.corners() {
                let away = self.position - corner;
                let distance = away.length();
                if distance < reach {
                    self.position = corner + away * (reach / distance);
                }
            }
            for side in Side::ALL {
                self.position += self.cell.inward_normal(side) * self.overlap(maze, side).max(0.0);
            }
            if self.position == before {
                break;
            }
        }
        self.position != start
    }

    pub fn add_to(&self, hash: &mut StateHash) {
        hash.add_cell(self.cell);
        hash.add(self.facing as u32);
        for value in [self.position.x, self.position.y, self.velocity.x, self.velocity.y] {
            hash.add(value.to_bits());
        }
    }
}
