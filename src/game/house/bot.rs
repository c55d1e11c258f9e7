//! Plays a solution through the same commands and collisions as a person.

use std::collections::VecDeque;

use glam::DVec2;

use maze::lattice::{direction, heading_of};
use maze::{Distances, Opening};

use super::{Solution, Step};
use crate::{Action, Bot, Command, Event, Game, TICKS_PER_SECOND, Touch, Use, turn_between};

/// Shots are worked out for one spot, so the bot stands this near it.
const STANDS_WITHIN: f64 = 0.01;
/// It pushes with this share of full speed for each side that it stands from its spot.
const PUSH_PER_SIDE: f64 = 4.0;
/// Standing at its place for this long with a step not done, it gives up.
const PATIENCE: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Debug)]
pub struct HouseBot {
    legs: Bot,
    steps: VecDeque<Step>,
    /// To the cell of the first step, once it has set out for there.
    guide: Option<Distances>,
    waited: u32,
}

impl HouseBot {
    /// For a run that is at its start.
    pub fn new(solution: &Solution) -> HouseBot {
        HouseBot {
            legs: Bot::racing(),
            steps: solution.steps.iter().copied().collect(),
            guide: None,
            waited: 0,
        }
    }

    /// The next command, or `None` when the run is won or the bot is stuck.
    pub fn command(&mut self, game: &Game) -> Option<Command> {
        let mut events = game.events();
        while self.steps.pop_front_if(|step| is_done(*step, game, events)).is_some() {
            self.guide = None;
            self.waited = 0;
            events = &[];
        }
        let step = *self.steps.front().filter(|_| !game.has_won() && self.waited < PATIENCE)?;
        let needs_walk = game.cell() != step.cell() && !matches!(step, Step::Undo { .. });
        if needs_walk || !step.is_action() {
            let guide = self.guide.get_or_insert_with(|| Distances::from(game.maze(), step.cell()));
            self.waited += u32::from(game.cell() == step.cell());
            return self.legs.follow(game, guide.route(game.maze(), game.cell()));
        }
        self.waited += 1;
        Some(self.act(step, game))
    }

    fn act(&mut self, step: Step, game: &Game) -> Command {
        let pose = game.pose();
        let centre = step.spot();
        let middle = |[a, b]: [DVec2; 2]| a.midpoint(b);
        let heading = match step {
            Step::Shine { heading, .. } | Step::Look { heading, .. } => heading,
            Step::Swing { hinge, .. } => {
                let hinge = game.maze().hinges()[hinge];
                heading_of(middle(hinge.cell.side_ends(hinge.sides[0])) - centre)
            }
            Step::PassThrough { from, side }
            | Step::Lift { from, side, .. }
            | Step::Hang { from, side, .. } => heading_of(middle(from.side_ends(side)) - centre),
            Step::Undo { .. } => return Command::acting(Action::UNDO),
            Step::Take { .. } | Step::Unlock { .. } | Step::Leave { .. } => pose.heading,
        };
        let (turn, is_facing) = self.legs.turn_on_the_spot(turn_between(pose.heading, heading));
        let goal = match step {
            Step::PassThrough { from, side } if is_facing => from.neighbour(side).centre(),
            _ => centre,
        };
        let gap = goal - pose.position;
        let ahead = direction(pose.heading);
        let push = (gap * PUSH_PER_SIDE).clamp_length_max(1.0);
        let command =
            Command { turn: turn.turn, ..Command::moving(push.dot(ahead), -push.dot(ahead.perp()), false) };
        match step {
            Step::Shine { .. } => Command { beam: is_facing && gap.length() < STANDS_WITHIN, ..command },
            _ if is_facing && turn.turn == 0 && use_for(step).is_some_and(|it| game.usable() == Some(it)) => {
                Command { action: Action::USE, ..Command::default() }
            }
            _ => command,
        }
    }
}

fn use_for(step: Step) -> Option<Use> {
    match step {
        Step::Swing { hinge, .. } => Some(Use::Swing { hinge }),
        Step::Lift { pane, .. } => Some(Use::Lift { pane }),
        Step::Hang { from, side, pane } => Some(Use::Hang { pane, on: Opening::new(from, side) }),
        _ => None,
    }
}

fn is_done(step: Step, game: &Game, events: &[Event]) -> bool {
    match step {
        Step::Take { cell } | Step::Look { touch: Touch::Fetch { key: cell }, .. } => {
            game.keys_left().all(|(_, key)| key != cell)
        }
        Step::Shine { crystal, .. } => game.is_lit(crystal),
        Step::Look { touch: Touch::Kindle { crystal }, .. } => game.is_lit_for_good(crystal),
        Step::Unlock { door, .. } | Step::Look { touch: Touch::Unlock { door }, .. } => {
            game.maze().is_door_open(door)
        }
        Step::Lift { pane, .. } => events.contains(&Event::Lifted { pane }),
        Step::Hang { pane, .. } => events.contains(&Event::Hung { pane }),
        Step::Swing { hinge, .. } => events.contains(&Event::Swung { hinge }),
        Step::PassThrough { .. } => events.contains(&Event::SteppedThrough),
        Step::Undo { .. } => events.contains(&Event::Undone),
        Step::Leave { .. } | Step::Look { touch: Touch::Leave, .. } => game.has_won(),
    }
}
