//! Gathers keys, mouse, sticks and fingers into one command a tick.

use glam::Vec2;

use super::touch::Fingers;
use crate::app::{Action, Context, TouchPhase};
use crate::game::{self, Command};

/// Degrees a second.
const KEY_TURN: f64 = 130.0;
const STICK_TURN: f64 = 190.0;
/// A turning key takes this long to reach full speed, so that a tap aims finely.
const KEY_TURN_RAMP: f64 = 0.18;
const DEGREES_PER_COUNT: f64 = 0.09;
const DEGREES_PER_POINT: f64 = 0.32;

#[derive(Clone, Debug, Default)]
pub struct Steering {
    /// Degrees that the view has turned and the game has yet to.
    pub pending_turn: f64,
    pub fingers: Fingers,
    turning_for: f64,
    action: game::Action,
}

impl Steering {
    pub fn look(&mut self, counts: Vec2, cx: &Context) {
        self.pending_turn -= f64::from(counts.x) * DEGREES_PER_COUNT * cx.settings.sensitivity;
        self.pending_turn %= 360.0;
    }

    /// Returns whether the finger is steering, rather than on a button.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2, cx: &Context) -> bool {
        let Some(dragged) = self.fingers.follow(id, phase, at) else { return false };
        self.pending_turn -= f64::from(dragged) * DEGREES_PER_POINT * cx.settings.sensitivity;
        true
    }

    /// Turns by keys and stick, once a frame, so that it is smooth at any frame rate.
    pub fn turn(&mut self, seconds: f64, cx: &Context) {
        let keys = axis(cx, Action::TurnLeft, Action::TurnRight);
        self.turning_for = if keys == 0.0 { 0.0 } else { self.turning_for + seconds };
        let ramp = (0.4 + 0.6 * self.turning_for / KEY_TURN_RAMP).min(1.0);
        let stick = f64::from(cx.sticks[1].x * cx.sticks[1].x.abs()) * cx.settings.sensitivity;
        self.pending_turn += (keys * ramp * KEY_TURN - stick * STICK_TURN) * seconds;
    }

    /// Does something on the next tick.
    pub fn act(&mut self, action: game::Action) {
        self.action = action;
    }

    pub fn command(&mut self, cx: &mut Context) -> Command {
        let analogue = (cx.sticks[0] + self.fingers.push()).as_dvec2();
        let forward = axis(cx, Action::Forward, Action::Back) + analogue.y;
        let strafe = axis(cx, Action::StepRight, Action::StepLeft) + analogue.x;
        let run = cx.is_held(Action::Run) || self.fingers.is_running();
        cx.keyboard.forget_taps();
        let command = Command::moving(forward, strafe, run).turning(&mut self.pending_turn);
        Command { action: std::mem::take(&mut self.action), ..command }
    }

    pub fn let_go(&mut self) {
        self.fingers.lift();
    }
}

fn axis(cx: &Context, plus: Action, minus: Action) -> f64 {
    f64::from(cx.is_held(plus)) - f64::from(cx.is_held(minus))
}
