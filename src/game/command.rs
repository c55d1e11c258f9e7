//! What the player asks for in one tick. It is all whole numbers, so it can be stored exactly.

use super::quest::{Potion, Spell};
use crate::lattice::Side;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// From -127, straight back, to 127, straight on.
    pub forward: i8,
    /// From -127, left, to 127, right.
    pub strafe: i8,
    /// Hundredths of a degree, counter-clockwise.
    pub turn: i16,
    pub run: bool,
    pub action: Action,
}

/// Something done once, on the tick of its command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    None,
    Hint,
    /// The rest belong to the quest. An attack and a bolt go the way that the player faces.
    Attack,
    EndTurn,
    Step(Side),
    Drink(Potion),
    Cast(Spell),
}

impl Action {
    /// A replay stores an action as its place in this list, so the list may only grow at its end.
    pub const ALL: [Action; 13] = [
        Action::None,
        Action::Hint,
        Action::Attack,
        Action::EndTurn,
        Action::Step(Side::ALL[0]),
        Action::Step(Side::ALL[1]),
        Action::Step(Side::ALL[2]),
        Action::Drink(Potion::Health),
        Action::Drink(Potion::Mana),
        Action::Cast(Spell::Spark),
        Action::Cast(Spell::Fire),
        Action::Cast(Spell::Frost),
        Action::Cast(Spell::Thunder),
    ];
}

impl Command {
    pub const TURN_STEPS_PER_DEGREE: f64 = 100.0;

    /// A command to move. Both axes run from -1 to 1.
    pub fn moving(forward: f64, strafe: f64, run: bool) -> Command {
        let axis = |value: f64| (value.clamp(-1.0, 1.0) * 127.0).round() as i8;
        Command { forward: axis(forward), strafe: axis(strafe), run, ..Command::default() }
    }

    pub fn acting(action: Action) -> Command {
        Command { action, ..Command::default() }
    }

    /// Takes as much of a turn as one command can hold, and leaves the rest in `degrees`.
    pub fn turning(self, degrees: &mut f64) -> Command {
        let turn = (*degrees * Command::TURN_STEPS_PER_DEGREE).round() as i16;
        let rest = *degrees - f64::from(turn) / Command::TURN_STEPS_PER_DEGREE;
        *degrees = if rest.is_finite() { rest } else { 0.0 };
        Command { turn, ..self }
    }
}
