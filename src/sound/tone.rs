//! The one instrument: a sine or a band of noise that glides in pitch, swells and dies away.

use std::f32::consts::{FRAC_PI_4, TAU};

/// The level, 80 dB down, at which a voice is dropped.
const INAUDIBLE: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    noisy: bool,
    /// Hertz, at the start and in the end.
    pitch: f32,
    final_pitch: f32,
    gain: f32,
    /// Seconds in which the level falls by a factor of e.
    decay: f32,
    attack: f32,
    delay: f32,
    pan: f32,
}

impl Tone {
    pub fn sine(pitch: f32, gain: f32, decay: f32) -> Tone {
        Tone { noisy: false, pitch, final_pitch: pitch, gain, decay, attack: 0.003, delay: 0.0, pan: 0.0 }
    }

    pub fn noise(pitch: f32, gain: f32, decay: f32) -> Tone {
        Tone { noisy: true, ..Tone::sine(pitch, gain, decay) }
    }

    pub fn gliding_to(self, pitch: f32) -> Tone {
        Tone { final_pitch: pitch, ..self }
    }

    pub fn swelling(self, attack: f32) -> Tone {
        Tone { attack, ..self }
    }

    pub fn after(self, seconds: f32) -> Tone {
        Tone { delay: self.delay + seconds, ..self }
    }

    pub fn panned(self, pan: f32) -> Tone {
        Tone { pan, ..self }
    }
}

/// The gains of the left and right channels that keep the power constant.
pub fn pan_gains(pan: f32) -> [f32; 2] {
    let (sin, cos) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
    [cos, sin]
}

/// A tone being played. Every rate is per sample.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    wait: u32,
    noise: Option<u32>,
    phase: f32,
    /// Turns a sample, now and in the end.
    step: f32,
    final_step: f32,
    level: f32,
    fall: f32,
    swell: f32,
    rise: f32,
    /// The two outputs of the noise's filter.
    low_pass: f32,
    band_pass: f32,
    gains: [f32; 2],
}

impl Voice {
    pub fn new(tone: Tone, rate: f32, seed: u32) -> Voice {
        // The band filter is stable only well below the sample rate.
        let highest = if tone.noisy { 0.14 } else { 0.45 };
        Voice {
            wait: (tone.delay * rate) as u32,
            noise: tone.noisy.then_some(seed | 1),
            phase: 0.0,
            step: (tone.pitch / rate).min(highest),
            final_step: (tone.final_pitch / rate).min(highest),
            level: tone.gain,
            fall: 1.0 / (tone.decay * rate),
            swell: 0.0,
            rise: 1.0 / (tone.attack * rate),
            low_pass: 0.0,
            band_pass: 0.0,
            gains: pan_gains(tone.pan),
        }
    }

    pub fn is_audible(&self) -> bool {
        self.level > INAUDIBLE
    }

    pub fn level(&self) -> f32 {
        self.level
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]]) {
        let waited = frames.len().min(self.wait as usize);
        self.wait -= waited as u32;
        for frame in &mut frames[waited..] {
            let value = self.oscillate() * self.level * self.swell;
            frame[0] += value * self.gains[0];
            frame[1] += value * self.gains[1];
            self.step += (self.final_step - self.step) * self.fall;
            if self.swell < 1.0 {
                self.swell = (self.swell + self.rise).min(1.0);
            } else {
                self.level -= self.level * self.fall;
            }
        }
    }

    fn oscillate(&mut self) -> f32 {
        let Some(state) = &mut self.noise else {
            self.phase = (self.phase + self.step).fract();
            return (self.phase * TAU).sin();
        };
        *state ^= *state << 13;
        *state ^= *state >> 17;
        *state ^= *state << 5;
        let white = *state as i32 as f32 / i32::MAX as f32;
        // A state-variable band-pass. A narrow band holds less power, which the division makes up.
        let tuning = self.step * TAU;
        self.low_pass += tuning * self.band_pass;
        self.band_pass += tuning * (white - self.low_pass - 0.8 * self.band_pass);
        self.band_pass / tuning.sqrt()
    }
}
