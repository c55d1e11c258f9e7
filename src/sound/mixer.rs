//! Adds up the cues, the music, their echo and the hum. It allocates nothing once made, and never clips.

use game::Hum;

use crate::cue::Cue;
use crate::hum::Drone;
use crate::music::{Composer, Music};
use crate::reverb::Reverb;
use crate::tone::Voice;

const MAX_VOICES: usize = 96;
const MUSIC_FADE_SECONDS: f32 = 0.4;
const VOLUME_GLIDE_SECONDS: f32 = 0.02;

#[derive(Debug)]
pub struct Mixer {
    rate: f32,
    voices: Vec<Voice>,
    band: Band,
    reverb: Reverb,
    drone: Drone,
    gain: f32,
    wanted_gain: f32,
    /// Decoration's own random stream, so that no two footsteps are quite alike.
    seed: u32,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Mixer {
        let rate = sample_rate.max(4000) as f32;
        Mixer {
            rate,
            voices: Vec::with_capacity(MAX_VOICES),
            band: Band { voices: Vec::with_capacity(MAX_VOICES), ..Band::default() },
            reverb: Reverb::new(rate),
            drone: Drone::default(),
            gain: 0.0,
            wanted_gain: 1.0,
            seed: 1,
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let variation = self.next_seed() as f32 / u32::MAX as f32;
        cue.score(variation, &mut |tone| {
            let voice = Voice::new(tone, self.rate, self.next_seed());
            if self.voices.len() < MAX_VOICES {
                self.voices.push(voice);
            } else if let Some(faintest) =
                self.voices.iter_mut().min_by(|a, b| a.level().total_cmp(&b.level()))
            {
                *faintest = voice;
            }
        });
    }

    fn next_seed(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        self.seed
    }

    pub fn set_hum(&mut self, hum: Option<Hum>) {
        self.drone.set(hum);
    }

    pub fn set_music(&mut self, music: Option<Music>) {
        self.band.music = music.filter(|music| music.volume > 0.0);
    }

    /// From 0, silent, to 1. It is squared, which makes equal steps sound equal.
    pub fn set_volume(&mut self, volume: f32) {
        self.wanted_gain = if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
    }

    /// Overwrites `frames` with the next left and right samples, each from -1 to 1.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.band.play(frames, self.rate);
        for voice in &mut self.voices {
            voice.add_to(frames);
        }
        self.voices.retain(Voice::is_audible);
        self.reverb.echo(frames);
        // The hum stays dry: an echo would blur its direction.
        self.drone.add_to(frames, self.rate);
        let most = 1.0 / (VOLUME_GLIDE_SECONDS * self.rate);
        for frame in frames {
            self.gain += (self.wanted_gain - self.gain).clamp(-most, most);
            *frame = frame.map(|sample| self.gain * sample / (1.0 + sample * sample).sqrt());
        }
    }
}

/// The music's own voices, which no cue can take.
#[derive(Debug, Default)]
struct Band {
    music: Option<Music>,
    composer: Composer,
    voices: Vec<Voice>,
    /// Samples until the next beat.
    wait: usize,
    gain: f32,
}

impl Band {
    /// `frames` must be silent.
    fn play(&mut self, frames: &mut [[f32; 2]], rate: f32) {
        if self.music.is_none() && self.gain == 0.0 {
            return self.voices.clear();
        }
        while let Some(music) = self.music.filter(|_| self.wait < frames.len()) {
            let voices = &mut self.voices;
            let delay = self.wait as f32 / rate;
            let seconds = self.composer.beat(music, &mut |tone| {
                if voices.len() < MAX_VOICES {
                    voices.push(Voice::new(tone.after(delay), rate, 0));
                }
            });
            self.wait += (seconds * rate) as usize;
        }
        self.wait = self.wait.saturating_sub(frames.len());
        for voice in &mut self.voices {
            voice.add_to(frames);
        }
        self.voices.retain(Voice::is_audible);
        let wanted = self.music.map_or(0.0, |music| music.volume.min(1.0).powi(2));
        let most = 1.0 / (MUSIC_FADE_SECONDS * rate);
        for frame in frames {
            self.gain += (wanted - self.gain).clamp(-most, most);
            *frame = frame.map(|sample| sample * self.gain);
        }
    }
}
