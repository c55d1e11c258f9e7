//! What the player asks for in one tick. It is all whole numbers, so it can be stored exactly.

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
    /// The lantern's beam is on.
    pub beam: bool,
    pub action: Action,
}

/// Something done once, on the tick of its command, by the number that a recording stores.
/// The numbers from 2 to 12 are the quest's, and do nothing in any other mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action(pub u8);

impl Action {
    pub const NONE: Action = Action(0);
    /// Shows a hint if there is somewhere to lead to. In a maze with pieces it may take a search to know.
    pub const HINT: Action = Action(1);
    pub const FIRST_OF_THE_QUEST: Action = Action(2);
    /// Swings the hinge or lifts the pane that the player faces, or hangs the pane in hand.
    pub const USE: Action = Action(13);
    /// Takes back the last swing, lift, hanging or step through the looking-glass.
    pub const UNDO: Action = Action(14);
    /// Shows a hint whose step has been found between ticks.
    pub const SHOW_HINT: Action = Action(15);
    /// A recording holds no action from this number on.
    pub const COUNT: u8 = 16;
}

impl Command {
    /// What `forward` or `strafe` is at full speed.
    pub const FULL_PUSH: f64 = 127.0;
    pub const TURN_STEPS_PER_DEGREE: f64 = 100.0;

    /// A command to move. Both axes run from -1 to 1.
    pub fn moving(forward: f64, strafe: f64, run: bool) -> Command {
        let axis = |value: f64| (value.clamp(-1.0, 1.0) * Command::FULL_PUSH).round() as i8;
        Command { forward: axis(forward), strafe: axis(strafe), run, ..Command::default() }
    }

    pub fn acting(action: impl Into<Action>) -> Command {
        Command { action: action.into(), ..Command::default() }
    }

    /// Takes as much of a turn as one command can hold, and leaves the rest in `degrees`.
    pub fn turning(self, degrees: &mut f64) -> Command {
        let turn = (*degrees * Command::TURN_STEPS_PER_DEGREE).round() as i16;
        let rest = *degrees - f64::from(turn) / Command::TURN_STEPS_PER_DEGREE;
        *degrees = if rest.is_finite() { rest } else { 0.0 };
        Command { turn, ..self }
    }
}
