//! Quiet music that is made up as it plays: slow chords, and a tune that wanders over them by small steps.
//! As it swells, the tune fills in, a bass and a running figure join it, and all of it grows louder.

use maze::random::Random;
use theme::Pattern;

use crate::cue::note;
use crate::tone::Tone;

const BEATS_A_BAR: u32 = 8;
/// The tune keeps within these degrees of the scale.
const COMPASS: std::ops::RangeInclusive<i32> = 0..=9;
/// How far the swell can move in a beat.
const SWELL_STEP: f32 = 0.06;

/// What should be playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Music {
    pub style: Pattern,
    /// From 0, far from the gate, to 1, at it.
    pub swell: f32,
    /// From 0 to 1, on top of the mixer's.
    pub volume: f32,
}

/// A theme's manner. Every scale holds A, the pitch of the hum, and begins on C, D or A, among the cues.
struct Manner {
    beat_seconds: f32,
    /// In semitones from [`note`]'s zero.
    tonic: i32,
    scale: [i32; 7],
    /// The degree that each bar's chord stands on.
    chords: [i32; 4],
    /// Each partial of the tune's instrument: its ratio, its share and its decay in seconds.
    partials: [(f32, f32, f32); 3],
    /// How many beats later each note of the tune is echoed, if it is.
    echo: Option<f32>,
}

/// In the order of [`Pattern`]: a lute in the Hijaz mode, a night-time synthesiser, Lydian bells, and a zither
/// in the Dorian mode, slow and much echoed.
const MANNERS: [Manner; 4] = [
    Manner {
        beat_seconds: 0.46,
        tonic: -10,
        scale: [0, 1, 4, 5, 7, 8, 10],
        chords: [0, 0, 3, 6],
        partials: [(1.0, 1.0, 0.5), (2.0, 0.5, 0.22), (3.0, 0.3, 0.09)],
        echo: None,
    },
    Manner {
        beat_seconds: 0.34,
        tonic: -15,
        scale: [0, 2, 3, 5, 7, 8, 10],
        chords: [0, 5, 2, 6],
        partials: [(1.0, 0.8, 0.3), (1.006, 0.5, 0.3), (3.0, 0.22, 0.12)],
        echo: Some(1.5),
    },
    Manner {
        beat_seconds: 0.58,
        tonic: 0,
        scale: [0, 2, 4, 6, 7, 9, 11],
        chords: [0, 1, 5, 4],
        partials: [(1.0, 0.75, 1.0), (2.0, 0.1, 0.5), (4.07, 0.08, 0.16)],
        echo: Some(2.0),
    },
    Manner {
        beat_seconds: 0.66,
        tonic: -10,
        scale: [0, 2, 3, 5, 7, 9, 10],
        chords: [0, 3, 2, 6],
        partials: [(1.0, 0.85, 0.8), (2.0, 0.3, 0.3), (5.0, 0.1, 0.06)],
        echo: Some(0.75),
    },
];

impl Manner {
    fn pitch(&self, degree: i32) -> f32 {
        note(self.tonic + 12 * degree.div_euclid(7) + self.scale[degree.rem_euclid(7) as usize])
    }
}

#[derive(Debug)]
pub struct Composer {
    random: Random,
    beat: u32,
    swell: f32,
    degree: i32,
    /// The step that the tune takes on each beat of a bar, and how far it must have swollen to take it. It
    /// is kept for several bars, so that it is heard as a phrase.
    motif: [(i32, f32); BEATS_A_BAR as usize],
}

impl Default for Composer {
    fn default() -> Composer {
        Composer {
            random: Random::new(0, "music"),
            beat: 0,
            swell: 0.0,
            degree: 4,
            motif: Default::default(),
        }
    }
}

impl Composer {
    /// Hands over the tones of the next beat, and returns its length in seconds.
    pub fn beat(&mut self, music: Music, play: &mut dyn FnMut(Tone)) -> f32 {
        let manner = &MANNERS[music.style as usize];
        let bar = self.beat / BEATS_A_BAR;
        let within = self.beat % BEATS_A_BAR;
        self.beat = self.beat.wrapping_add(1);
        self.swell += (music.swell - self.swell).clamp(-SWELL_STEP, SWELL_STEP);
        let root = manner.chords[bar as usize % manner.chords.len()];
        let gain = 0.035 + 0.035 * self.swell;
        let bar_seconds = manner.beat_seconds * BEATS_A_BAR as f32;
        if within == 0 {
            if bar.is_multiple_of(4) {
                self.invent();
            }
            for (degree, pan) in [(-7, 0.0), (-3, -0.5), (2, 0.5)] {
                let pad = Tone::sine(manner.pitch(root + degree), 0.55 * gain, 0.3 * bar_seconds);
                play(pad.swelling(0.45 * bar_seconds).panned(pan));
            }
            // Each phrase starts from the note of the chord that is nearest to where the last one ended.
            let of_chord = COMPASS.filter(|degree| [0, 2, 4].contains(&(degree - root).rem_euclid(7)));
            self.degree = of_chord.min_by_key(|degree| degree.abs_diff(self.degree)).unwrap_or(root);
        }
        let (step, needs) = self.motif[within as usize];
        // Far from the gate, it rests in every fourth bar.
        if self.swell >= needs && (bar % 4 != 3 || self.swell > 0.4) {
            self.degree += if COMPASS.contains(&(self.degree + step)) { step } else { -step };
            let gain = gain * (0.75 + 0.4 * self.random.unit() as f32);
            let pan = self.degree as f32 / 12.0 - 0.4;
            for (ratio, share, decay) in manner.partials {
                play(Tone::sine(manner.pitch(self.degree) * ratio, gain * share, decay).panned(pan));
            }
            if let Some(beats) = manner.echo {
                let echo = Tone::sine(manner.pitch(self.degree), 0.3 * gain, manner.partials[0].2);
                play(echo.after(beats * manner.beat_seconds).panned(-pan));
            }
        }
        if self.swell > 0.35 && within.is_multiple_of(4) {
            play(Tone::sine(manner.pitch(root - 14), 1.4 * gain * self.swell, 0.6).swelling(0.02));
        }
        if self.swell > 0.55 {
            for half in 0..2 {
                let degree = root + [7, 9, 11, 14][(2 * within + half) as usize % 4];
                let ripple = Tone::sine(manner.pitch(degree), 0.8 * gain * (self.swell - 0.5), 0.16);
                play(ripple.after(0.5 * half as f32 * manner.beat_seconds).panned(half as f32 - 0.5));
            }
        }
        manner.beat_seconds
    }

    fn invent(&mut self) {
        const STEPS: [i32; 8] = [-2, -1, -1, -1, 1, 1, 2, 3];
        for (beat, entry) in self.motif.iter_mut().enumerate() {
            let step = STEPS[self.random.below(STEPS.len() as u32) as usize];
            let strength = if beat % 2 == 0 { 0.6 } else { 0.2 };
            *entry = if beat == 0 { (0, 0.0) } else { (step, self.random.unit() as f32 - strength) };
        }
    }
}
