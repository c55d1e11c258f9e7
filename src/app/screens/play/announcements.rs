//! Puts what happens in a run into words.

use game::progress::Course;
use game::{Event, Refusal, Touch};
use ui::{Notices, Strokes};

use super::{FirstPerson, hints};

impl FirstPerson {
    fn tell_of_waiting_door(&self, crystal: usize, notices: &mut Notices) {
        let game = &self.game;
        let maze = self.game.maze();
        for (number, door) in (0..)
            .map(Strokes)
            .zip(maze.doors())
            .filter(|(_, door)| door.crystals.contains(&maze.crystals[crystal].cell))
        {
            let lit = door
                .crystals
                .iter()
                .filter(|&&cell| maze.crystal_in(cell).is_some_and(|index| game.is_lit(index)))
                .count();
            if lit < door.crystals.len() {
                notices.tell(format_args!("Door {number}: {lit} of {} crystals", door.crystals.len()));
            }
        }
    }

    /// Puts an event into words.
    pub(super) fn announce(&self, event: &Event, notices: &mut Notices) {
        let game = &self.game;
        match *event {
            Event::Pickup { .. } => {
                notices.tell(format_args!("Key {} of {}", game.keys_held(), game.key_count()))
            }
            Event::GateLocked { missing: 1 } => notices.tell("The gate is locked: 1 key is missing"),
            Event::GateLocked { missing } => {
                notices.tell(format_args!("The gate is locked: {missing} keys are missing"))
            }
            // A door may still stand in the way.
            Event::GateOpened if !game.maze().doors().is_empty() => notices.tell("You have every key"),
            Event::GateOpened => notices.tell("You have every key. The gate is open!"),
            // A recording's hint is put into words once its step has been found again.
            Event::HintShown if self.hints.is_seeking() => {}
            Event::HintShown => notices.tell(hints::describe(game.advice())),
            Event::Touched(Touch::Leave) => notices.tell("Your ghost stands in the open gate. You are out!"),
            // The door may be far out of sight.
            Event::DoorOpened { door } if game.maze().doors()[door].crystals.is_empty() => {
                notices.tell("The key opens the door")
            }
            Event::DoorOpened { door } => notices.tell(format_args!("Door {} opens", Strokes(door))),
            Event::DoorShut { door } => notices.tell(format_args!("Door {} shuts", Strokes(door))),
            Event::CrystalLit { crystal } => self.tell_of_waiting_door(crystal, notices),
            Event::Pinned { cell } => {
                let thing = if game.maze().gate == Some(cell) { "gate" } else { "key" };
                notices.tell(format_args!("The map now shows where that {thing} really is"))
            }
            Event::CrystalRefused { why: Refusal::NeedsLamp, .. } => {
                notices.tell("This one needs a lamp's steady light")
            }
            Event::CrystalRefused { crystal, .. } => notices
                .tell(format_args!("It takes only {} light", game.maze().crystals[crystal].colour.name())),
            Event::HintRefused if game.hints() == Some(0) => notices.tell(match self.attempt.course {
                Course::Level { .. } => "No hints left. Each level cleared earns one.",
                _ => "No hints left",
            }),
            Event::HintRefused => notices.tell("There is nothing within reach to lead you to"),
            Event::Won if !game.is_over() => notices.tell("You found the way out. Wander on if you like."),
            Event::Won if game.maze().gate == Some(game.cell()) => notices.hush(),
            _ => {}
        }
    }
}
