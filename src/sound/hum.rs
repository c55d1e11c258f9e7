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
    /// Left gain, right gain and brightness.
    now: [f32; 3],
    wanted: [f32; 3],
}

impl Drone {
    pub fn set(&mut self, hum: Option<Hum>) {
        self.wanted = hum.map_or([0.0; 3], |hum| {
            let gain = 0.012 + 0.09 / (1.0 + hum.steps as f32 * 0.3);
            let [left, right] = pan_gains(hum.pan * 0.9);
            [left * gain, right * gain, 0.5 + 0.5 * hum.ahead]
        });
    }

    pub fn is_audible(&self) -> bool {
        self.now[0] + self.now[1] + self.wanted[0] + self.wanted[1] > 1e-5
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]], rate: f32) {
        if !self.is_audible() {
            return;
        }
        for frame in frames {
            for (now, wanted) in self.now.iter_mut().zip(self.wanted) {
                *now += (wanted - *now) / (GLIDE_SECONDS * rate);
            }
            let weights = [0.6, 0.25, 0.35 * self.now[2], 0.18 * self.now[2]];
            let mut value = 0.0;
            for ((phase, pitch), weight) in self.phases.iter_mut().zip(PITCHES).zip(weights) {
                *phase = (*phase + pitch / rate).fract();
                value += (*phase * TAU).sin() * weight;
            }
            frame[0] += value * self.now[0];
            frame[1] += value * self.now[1];
        }
    }
}
