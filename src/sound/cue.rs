//! Every sound in the game, each written as a few tones.

use game::Event;

use crate::tone::Tone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Step {
        left: bool,
        running: bool,
    },
    /// `strength` runs from 0 to 1.
    Bump {
        strength: f32,
        glass: bool,
    },
    Pickup,
    /// The orb is touched.
    Orb,
    GateLocked,
    GateOpened,
    Hint,
    Refused,
    Won,
    /// A menu's tick.
    Click,
    Pinned,
    /// Each crystal of a room has a note of its own.
    Crystal {
        number: u8,
        is_lit: bool,
    },
    Door {
        opens: bool,
    },
    Hinge,
    /// A loose pane comes off its hooks, or goes on them.
    Pane {
        is_lifted: bool,
    },
    /// Two things meet in a half-silvered pane.
    Touch,
    ThroughTheGlass,
    Undo,
    /// The depth rolls outward, or back.
    Turbo {
        is_on: bool,
    },
    Ambush,
    Swing,
    Strike,
    Hurt,
    /// A bolt that rings each mirror on its way.
    Bolt {
        bounces: u8,
    },
    Slain,
    Drink,
    Loot,
    LevelUp,
    Lost,
}

impl Cue {
    pub fn of(event: &Event) -> Cue {
        match *event {
            Event::Step { left, running } => Cue::Step { left, running },
            Event::Bump(bump) => Cue::Bump { strength: bump.strength, glass: bump.mirror },
            Event::Pickup { .. } => Cue::Pickup,
            Event::GateLocked { .. } => Cue::GateLocked,
            Event::GateOpened => Cue::GateOpened,
            Event::HintShown => Cue::Hint,
            Event::HintRefused => Cue::Refused,
            Event::Won => Cue::Won,
            Event::Pinned { .. } => Cue::Pinned,
            Event::SteppedThrough => Cue::ThroughTheGlass,
            Event::CrystalLit { crystal } => Cue::Crystal { number: crystal as u8, is_lit: true },
            Event::CrystalDimmed { crystal } => Cue::Crystal { number: crystal as u8, is_lit: false },
            Event::Undone => Cue::Undo,
            Event::CrystalRefused { .. } => Cue::Refused,
            Event::DoorOpened { .. } => Cue::Door { opens: true },
            Event::DoorShut { .. } => Cue::Door { opens: false },
            Event::Swung { .. } => Cue::Hinge,
            Event::Lifted { .. } => Cue::Pane { is_lifted: true },
            Event::Hung { .. } => Cue::Pane { is_lifted: false },
            Event::Touched(_) => Cue::Touch,
        }
    }

    /// Hands over the cue's tones. `variation`, from 0 to 1, detunes those that repeat often.
    pub(super) fn score(self, variation: f32, play: &mut dyn FnMut(Tone)) {
        let detune = 0.9 + 0.2 * variation;
        match self {
            Cue::Step { left, running } => {
                let pan = if left { -0.25 } else { 0.25 };
                let gain = if running { 1.3 } else { 1.0 };
                play(Tone::sine(130.0 * detune, 0.1 * gain, 0.03).gliding_to(60.0).panned(pan));
                play(Tone::noise(1100.0 * detune, 0.05 * gain, 0.014).panned(pan));
                play(Tone::noise(2300.0 * detune, 0.02 * gain, 0.018).after(0.055).panned(pan));
            }
            Cue::Bump { strength, glass } => {
                let gain = 0.5 + 0.5 * strength;
                play(Tone::sine(150.0 * detune, 0.6 * gain, 0.07).gliding_to(48.0));
                play(Tone::noise(420.0, 0.25 * gain, 0.025));
                if glass {
                    play(Tone::sine(612.0 * detune, 0.06 * gain, 0.16));
                    play(Tone::sine(1490.0 * detune, 0.03 * gain, 0.1));
                }
            }
            Cue::Turbo { is_on } => {
                let (from, to) = if is_on { (300.0, 3200.0) } else { (2400.0, 250.0) };
                play(Tone::noise(from, 0.07, 0.2).gliding_to(to).swelling(0.18));
                let bells = if is_on { [-5, 2, 7, 14, 19, 26] } else { [19, 14, 7, 2, -5, -10] };
                chimes(&bells, 0.085, if is_on { 0.06 } else { 0.04 }, 0.0, play);
            }
            Cue::Pickup => chimes(&[7, 11, 14, 19], 0.065, 0.2, 0.0, play),
            Cue::Orb => {
                play(Tone::sine(note(-12), 0.14, 0.5).gliding_to(note(0)).swelling(0.04));
                chimes(&[7, 12, 19, 24, 26, 31], 0.07, 0.06, 0.05, play);
            }
            Cue::GateLocked => {
                for delay in [0.0, 0.13, 0.22] {
                    play(Tone::noise(900.0, 0.2, 0.02).after(delay));
                    play(Tone::sine(173.0, 0.2, 0.09).after(delay));
                    play(Tone::sine(467.0, 0.1, 0.12).after(delay));
                }
            }
            Cue::GateOpened => {
                // It waits for the last key's chime.
                play(Tone::noise(90.0, 0.16, 0.4).gliding_to(260.0).swelling(0.35).after(0.35));
                for semitones in [-24, -17, -12, -8, -5] {
                    play(Tone::sine(note(semitones), 0.08, 0.6).swelling(0.3).after(0.6));
                }
            }
            Cue::Hint => chimes(&[12, 14, 16, 19, 21, 24], 0.045, 0.07, 0.0, play),
            Cue::Refused => {
                play(Tone::sine(233.0, 0.18, 0.05));
                play(Tone::sine(175.0, 0.18, 0.08).after(0.11));
            }
            Cue::Won => {
                chimes(&[0, 4, 7, 12], 0.12, 0.2, 0.0, play);
                chimes(&[-12, 7, 16, 19, 24], 0.02, 0.13, 0.56, play);
            }
            Cue::Click => play(Tone::sine(1320.0, 0.1, 0.012).gliding_to(880.0)),
            Cue::Pinned => chimes(&[19, 26], 0.05, 0.1, 0.0, play),
            Cue::Crystal { number, is_lit } => {
                let pitch = note([7, 9, 12, 14, 16, 19][usize::from(number) % 6]);
                if is_lit {
                    // A pair that beats slowly sings as a wet glass does.
                    for (ratio, gain, decay) in
                        [(1.0, 0.13, 0.55), (1.005, 0.08, 0.55), (2.0, 0.05, 0.3), (0.5, 0.06, 0.4)]
                    {
                        play(Tone::sine(pitch * ratio, gain, decay).swelling(0.03));
                    }
                } else {
                    play(Tone::sine(pitch, 0.1, 0.16).gliding_to(pitch * 0.7));
                }
            }
            Cue::Pane { is_lifted } => {
                let [first, second] = if is_lifted { [880.0, 1320.0] } else { [1320.0, 880.0] };
                play(Tone::noise(1800.0 * detune, 0.08, 0.02));
                play(Tone::sine(first, 0.1, 0.08));
                play(Tone::sine(second, 0.1, 0.14).after(0.09));
            }
            Cue::Touch => {
                // Two notes, one from each side, that glide into one.
                play(Tone::sine(587.0, 0.12, 0.35).gliding_to(784.0).panned(-0.6));
                play(Tone::sine(1047.0, 0.1, 0.35).gliding_to(784.0).panned(0.6));
            }
            Cue::Door { opens } => {
                let [from, to] = if opens { [110.0, 420.0] } else { [420.0, 110.0] };
                play(Tone::noise(from, 0.14, 0.2).gliding_to(to).swelling(0.15));
                play(Tone::sine(if opens { 147.0 } else { 98.0 }, 0.3, 0.09).gliding_to(55.0).after(0.42));
            }
            Cue::Hinge => {
                play(Tone::noise(300.0 * detune, 0.1, 0.1).gliding_to(900.0).swelling(0.12));
                play(Tone::sine(520.0 * detune, 0.025, 0.1).gliding_to(760.0).swelling(0.08));
                play(Tone::noise(1900.0, 0.16, 0.012).after(0.36));
                play(Tone::sine(190.0, 0.2, 0.04).after(0.36));
            }
            Cue::ThroughTheGlass => {
                play(Tone::noise(4000.0, 0.08, 0.25).gliding_to(300.0).swelling(0.08));
                // Two tones cross over, and change ears.
                for (from, to, pan) in [(-5, 19, -0.7), (19, -5, 0.7)] {
                    play(Tone::sine(note(from), 0.1, 0.3).gliding_to(note(to)).swelling(0.04).panned(pan));
                }
            }
            Cue::Undo => play(Tone::sine(note(7), 0.12, 0.03).gliding_to(note(-5)).swelling(0.09)),
            Cue::Ambush => {
                play(Tone::sine(110.0, 0.5, 0.22).gliding_to(45.0));
                for semitones in [-24, -18, -11] {
                    play(Tone::sine(note(semitones), 0.12, 0.45).swelling(0.15));
                }
            }
            Cue::Swing => play(Tone::noise(2600.0 * detune, 0.16, 0.07).gliding_to(500.0).swelling(0.05)),
            Cue::Strike => {
                play(Tone::noise(3200.0 * detune, 0.25, 0.03));
                play(Tone::sine(210.0 * detune, 0.4, 0.06).gliding_to(80.0));
                play(Tone::sine(1870.0 * detune, 0.07, 0.13));
            }
            Cue::Hurt => {
                play(Tone::noise(600.0 * detune, 0.3, 0.06).gliding_to(150.0));
                play(Tone::sine(120.0 * detune, 0.6, 0.11).gliding_to(40.0));
            }
            Cue::Bolt { bounces } => {
                play(Tone::sine(1500.0 * detune, 0.16, 0.12).gliding_to(260.0));
                play(Tone::noise(700.0, 0.12, 0.14).gliding_to(3800.0).swelling(0.03));
                for bounce in 0..i32::from(bounces.min(6)) {
                    let ring =
                        Tone::sine(note(19 + 2 * bounce), 0.12, 0.14).after(0.08 * (bounce + 1) as f32);
                    play(ring.panned(if bounce % 2 == 0 { -0.6 } else { 0.6 }));
                }
            }
            Cue::Slain => {
                play(Tone::noise(4200.0, 0.16, 0.16).gliding_to(1500.0));
                chimes(&[27, 22, 25, 18, 15], 0.04, 0.06, 0.0, play);
            }
            Cue::Drink => {
                for (gulp, pitch) in [260.0, 320.0, 400.0].into_iter().enumerate() {
                    play(Tone::sine(pitch, 0.25, 0.04).gliding_to(pitch * 2.2).after(0.1 * gulp as f32));
                }
            }
            Cue::Loot => chimes(&[14, 19], 0.08, 0.16, 0.0, play),
            Cue::LevelUp => chimes(&[0, 7, 12, 16, 19, 24], 0.075, 0.15, 0.0, play),
            Cue::Lost => chimes(&[-5, -9, -12, -13, -24], 0.32, 0.24, 0.0, play),
        }
    }
}

/// The pitch that many semitones above the C in the middle of the treble stave.
pub(super) fn note(semitones: i32) -> f32 {
    523.25 * (semitones as f32 / 12.0).exp2()
}

/// A run of small bells, from left to right.
fn chimes(semitones: &[i32], gap: f32, gain: f32, delay: f32, play: &mut dyn FnMut(Tone)) {
    for (index, &semitone) in semitones.iter().enumerate() {
        let pan = index as f32 / semitones.len() as f32 - 0.4;
        // The first two modes of a struck bar.
        for (ratio, share, decay) in [(1.0, 1.0, 0.3), (2.756, 0.25, 0.1)] {
            let bell = Tone::sine(note(semitone) * ratio, gain * share, decay);
            play(bell.after(delay + gap * index as f32).panned(pan));
        }
    }
}
