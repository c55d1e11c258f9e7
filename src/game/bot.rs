//! A player that walks the shortest way, through the same commands and collisions as a person.

use glam::DVec2;

use maze::lattice::{Cell, direction, heading_of};

use crate::body::turn_between;
use crate::command::{Command, TICK_SECONDS};
use crate::state::Game;

/// It turns as fast as it can when it faces this many degrees off.
const FULL_TURN_BEYOND: f64 = 45.0;
/// A bot this agile would reach any rate of turn in one tick.
const INSTANT_AGILITY: f64 = 800.0;

#[derive(Clone, Debug)]
pub struct Bot {
    /// The share of full speed.
    throttle: f64,
    run: bool,
    /// The fastest turn, in degrees a second.
    agility: f64,
    /// Degrees a tick. It changes gradually, so the view never jerks.
    turning: f64,
}

impl Bot {
    /// Plays to win.
    pub fn racing() -> Bot {
        Bot { throttle: 1.0, run: true, agility: 300.0, turning: 0.0 }
    }

    /// Ambles, for a view that is pleasant to watch.
    pub fn strolling() -> Bot {
        Bot { throttle: 0.36, run: false, agility: 50.0, ..Bot::racing() }
    }

    /// The next command, or `None` when the run is won, lost or cannot be won.
    pub fn command(&mut self, game: &Game) -> Option<Command> {
        if game.has_won() || game.is_over() {
            return None;
        }
        self.follow(game, game.route())
    }

    /// Stands and turns by as much of `degrees` as a tick allows. Also says whether that was all.
    pub fn turn_on_the_spot(&mut self, degrees: f64) -> (Command, bool) {
        self.turning = 0.0;
        let fastest = self.agility * TICK_SECONDS;
        (Command::default().turning(&mut degrees.clamp(-fastest, fastest)), degrees.abs() <= fastest)
    }

    /// Steers along a route that starts in the player's cell.
    pub(super) fn follow(&mut self, game: &Game, mut route: impl Iterator<Item = Cell>) -> Option<Command> {
        let here = route.next()?;
        let next = route.next();
        let after = route.next();
        let doorway = |from: Cell, to: Cell| (from.centre() + to.centre()) / 2.0;
        let (goal, gaze) = match next {
            None => (here.centre(), here.centre()),
            Some(next) => {
                let beyond = after.map_or(next.centre(), |after| doorway(next, after));
                // Aiming a little past the doorway carries the body across it.
                (doorway(here, next).lerp(next.centre(), 0.3), beyond)
            }
        };
        let pose = game.pose();
        let way = (goal - pose.position).normalize_or_zero();
        let command = self.stride(way, direction(pose.heading));
        Some(self.turn_towards(command, pose.heading, gaze - pose.position))
    }

    /// Moves along `way` whichever way it faces, but slowly while it faces elsewhere.
    fn stride(&self, way: DVec2, ahead: DVec2) -> Command {
        let speed = self.throttle * (0.55 + 0.45 * way.dot(ahead));
        Command::moving(way.dot(ahead) * speed, -way.dot(ahead.perp()) * speed, self.run)
    }

    fn turn_towards(&mut self, command: Command, heading: f64, towards: DVec2) -> Command {
        let off = turn_between(heading, heading_of(towards));
        let wanted = (off / FULL_TURN_BEYOND).clamp(-1.0, 1.0) * self.agility * TICK_SECONDS;
        self.turning += (wanted - self.turning) * (self.agility / INSTANT_AGILITY);
        command.turning(&mut { self.turning })
    }
}
