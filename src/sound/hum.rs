//! The drone that comes from the way to the nearest key: louder when near, duller from behind.

use std::f32::consts::TAU;

use game::Hum;

use crate::tone::pan_gains;

/// Hertz. The close pair beats slowly; the upper two are lost behind the head.
const PITCHES: [f32; 4] = [220.0, 221.3, 440.0, 660.7];
const GLIDE_SECONDS: f32 = 0.12;

#[derive(Clone, Debug, Default)]
pub struct Drone {
    phases: [f32; 4],
    now: Levels,
    wanted: Levels,
}

#[derive(Clone, Copy, Debug, Default)]
struct Levels {
    left: f32,
    right: f32,
    /// The share of the upper pitches that is heard.
    brightness: f32,
}

impl Levels {
    /// Closes the gap to other levels by one part in `samples`.
    fn glide_to(&mut self, wanted: Levels, samples: f32) {
        self.left += (wanted.left - self.left) / samples;
        self.right += (wanted.right - self.right) / samples;
        self.brightness += (wanted.brightness - self.brightness) / samples;
    }
}

impl Drone {
    pub fn set(&mut self, hum: Option<Hum>) {
        self.wanted = hum.map_or(Levels::default(), |hum| {
            let gain = 0.012 + 0.09 / (1.0 + hum.steps as f32 * 0.3);
            let [left, right] = pan_gains(hum.pan * 0.9);
            Levels { left: left * gain, right: right * gain, brightness: 0.5 + 0.5 * hum.ahead }
        });
    }

    pub fn is_audible(&self) -> bool {
        self.now.left + self.now.right + self.wanted.left + self.wanted.right > 1e-5
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]], rate: f32) {
        if !self.is_audible() {
            return;
        }
        for frame in frames {
            self.now.glide_to(self.wanted, GLIDE_SECONDS * rate);
            let weights = [0.6, 0.25, 0.35 * self.now.brightness, 0.18 * self.now.brightness];
            let mut value = 0.0;
            for ((phase, pitch), weight) in self.phases.iter_mut().zip(PITCHES).zip(weights) {
                *phase = (*phase + pitch / rate).fract();
                value += (*phase * TAU).sin() * weight;
            }
            frame[0] += value * self.now.left;
            frame[1] += value * self.now.right;
        }
    }
}
