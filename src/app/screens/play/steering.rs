//! Gathers keys, mouse, sticks and fingers into one command a tick, and into the view's pitch.
//!
//! The pitch is in no command, so it changes nothing in a run or its recording.

use glam::Vec2;

use game::Command;
use render::MAX_PITCH;
use settings::{Action, Settings};

use super::touch::Fingers;
use crate::{Controls, TouchPhase};

/// Degrees a second.
const KEY_TURN: f64 = 130.0;
const KEY_TILT: f64 = 60.0;
const STICK_TURN: f64 = 190.0;
const STICK_TILT: f64 = 90.0;
const LEVELLING: f64 = 150.0;
/// A turning key starts at this share of its speed, and takes this long to reach all of it, so
/// that a tap aims finely.
const KEY_TURN_START: f64 = 0.4;
const KEY_TURN_RAMP: f64 = 0.18;
const DEGREES_PER_COUNT: f64 = 0.09;
const DEGREES_PER_POINT: f64 = 0.32;

#[derive(Clone, Debug, Default)]
pub struct Steering {
    /// Degrees that the view has turned and the game has yet to.
    pub pending_turn: f64,
    pub fingers: Fingers,
    /// In the mirrored house the player's left is the maze's right.
    pub(super) is_mirrored: bool,
    /// Whether the captured mouse's button is down.
    pub(super) is_clicking: bool,
    pitch: f64,
    is_levelling: bool,
    turning_for: f64,
    action: game::Action,
}

impl Steering {
    /// Degrees that the view looks up.
    pub fn pitch(&self, settings: &Settings) -> f64 {
        if settings.vertical_look { self.pitch } else { 0.0 }
    }

    /// Brings the view back to the level, unless the player tilts it on the way.
    pub fn level(&mut self) {
        self.is_levelling = true;
    }

    pub fn look(&mut self, counts: Vec2, settings: &Settings) {
        let degrees = counts.as_dvec2() * DEGREES_PER_COUNT;
        self.aim(degrees.x, -degrees.y, settings);
        self.pending_turn %= 360.0;
    }

    /// Returns whether the finger is steering, rather than on a button.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2, settings: &Settings) -> bool {
        let Some(dragged) = self.fingers.follow(id, phase, at) else { return false };
        let degrees = dragged.as_dvec2() * DEGREES_PER_POINT;
        self.aim(degrees.x, -degrees.y, settings);
        true
    }

    /// Turns by keys and stick, once a frame, so that it is smooth at any frame rate.
    pub fn turn(&mut self, seconds: f64, controls: &Controls, settings: &Settings) {
        let axis = |actions| controls.axis(actions, &settings.bindings);
        let keys = axis([Action::TurnLeft, Action::TurnRight]);
        self.turning_for = if keys == 0.0 { 0.0 } else { self.turning_for + seconds };
        let ramp = (KEY_TURN_START + (1.0 - KEY_TURN_START) * self.turning_for / KEY_TURN_RAMP).min(1.0);
        self.pending_turn += self.handedness() * keys * ramp * KEY_TURN * seconds;
        self.tilt(axis([Action::LookUp, Action::LookDown]) * KEY_TILT * seconds, settings);
        // Squaring gives fine aim near the middle.
        let stick = (controls.sticks[1] * controls.sticks[1].abs()).as_dvec2() * seconds;
        self.aim(stick.x * STICK_TURN, stick.y * STICK_TILT, settings);
        if self.is_levelling {
            let most = if settings.reduced_motion { MAX_PITCH } else { LEVELLING * seconds };
            self.pitch -= self.pitch.clamp(-most, most);
        }
    }

    /// Follows a mouse, a stick or a finger by some degrees, before the user's settings.
    fn aim(&mut self, right: f64, up: f64, settings: &Settings) {
        self.pending_turn -= self.handedness() * right * settings.sensitivity;
        self.tilt(if settings.invert_look { -up } else { up } * settings.sensitivity, settings);
    }

    pub fn handedness(&self) -> f64 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    fn tilt(&mut self, up: f64, settings: &Settings) {
        self.pitch = (self.pitch(settings) + up).clamp(-MAX_PITCH, MAX_PITCH);
        self.is_levelling &= up == 0.0;
    }

    /// Does something on the next tick.
    pub fn act(&mut self, action: game::Action) {
        self.action = action;
    }

    pub fn command(&mut self, controls: &mut Controls, Settings { bindings, .. }: &Settings) -> Command {
        let analogue = (controls.sticks[0] + self.fingers.push()).as_dvec2();
        let forward = controls.axis([Action::Forward, Action::Back], bindings) + analogue.y;
        let strafe = controls.axis([Action::StepRight, Action::StepLeft], bindings) + analogue.x;
        let run = controls.is_held(Action::Run, bindings) || self.fingers.is_running();
        let beam = controls.is_held(Action::Beam, bindings) || self.is_clicking || self.fingers.is_shining();
        controls.keyboard.forget_taps();
        let command =
            Command::moving(forward, strafe * self.handedness(), run).turning(&mut self.pending_turn);
        Command { action: std::mem::take(&mut self.action), beam, ..command }
    }

    pub fn let_go(&mut self) {
        self.fingers.lift();
        self.is_clicking = false;
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use settings::Key;

    use super::*;
    use crate::{Device, Input};

    fn holding(input: Input, seconds: f64, settings: &Settings) -> Steering {
        let mut steering = Steering::default();
        let mut controls = Controls::new(Device::Keyboard);
        controls.observe(input, &Default::default());
        steering.turn(seconds, &controls, settings);
        steering
    }

    /// The pitch after pushing the mouse, a finger, the stick and the key upwards.
    fn pitches(settings: &Settings) -> [f64; 4] {
        let mut mouse = Steering::default();
        let mut finger = Steering::default();
        mouse.look(vec2(0.0, -100.0), settings);
        for (phase, y) in [(TouchPhase::Start, 200.0), (TouchPhase::Move, 190.0), (TouchPhase::Move, 140.0)] {
            finger.touch(1, phase, vec2(500.0, y), settings);
        }
        let stick = holding(Input::Sticks { left: Vec2::ZERO, right: Vec2::Y }, 0.2, settings);
        let key = holding(Input::key(Key::PageUp, true), 0.25, settings);
        [mouse, finger, stick, key].map(|steering| {
            assert_eq!(steering.pending_turn, 0.0);
            (steering.pitch(settings) * 1e6).round() / 1e6
        })
    }

    #[test]
    fn every_device_looks_up_and_all_but_the_keys_can_be_inverted() {
        let usual = Settings::default();
        assert_eq!(pitches(&usual), [9.0, 16.0, 18.0, 15.0]);
        assert_eq!(pitches(&Settings { invert_look: true, ..usual.clone() }), [-9.0, -16.0, -18.0, 15.0]);
        assert_eq!(pitches(&Settings { vertical_look: false, ..usual }), [0.0; 4]);
    }

    #[test]
    fn the_pitch_stops_at_its_limit_and_comes_straight_back() {
        let mut steering = Steering::default();
        let settings = Settings::default();
        steering.look(vec2(0.0, 1e6), &settings);
        assert_eq!(steering.pitch(&settings), -30.0);
        steering.look(vec2(0.0, -100.0), &settings);
        assert_eq!(steering.pitch(&settings), -21.0);
        steering.level();
        steering.turn(0.25, &Controls::new(Device::Keyboard), &settings);
        assert_eq!(steering.pitch(&settings), 0.0);
    }
}
