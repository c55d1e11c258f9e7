//! What the synthesiser puts in its buffers.

use game::Hum;
use sound::{Cue, Mixer, Music};
use theme::Pattern;

use crate::amplitude;

const CUES: [Cue; 27] = [
    Cue::Step { left: true, running: false },
    Cue::Bump { strength: 1.0, glass: true },
    Cue::Pickup,
    Cue::GateLocked,
    Cue::GateOpened,
    Cue::Hint,
    Cue::Refused,
    Cue::Won,
    Cue::Click,
    Cue::Ambush,
    Cue::Swing,
    Cue::Strike,
    Cue::Hurt,
    Cue::Bolt { bounces: 200 },
    Cue::Slain,
    Cue::Drink,
    Cue::Loot,
    Cue::Orb,
    Cue::Pinned,
    Cue::Crystal { number: 200, is_lit: true },
    Cue::Crystal { number: 0, is_lit: false },
    Cue::Door { opens: true },
    Cue::Hinge,
    Cue::ThroughTheGlass,
    Cue::Undo,
    Cue::LevelUp,
    Cue::Lost,
];

fn listen(mixer: &mut Mixer, frames: usize) -> Vec<[f32; 2]> {
    let mut heard = vec![[9.0; 2]; frames];
    heard.chunks_mut(333).for_each(|block| mixer.fill(block));
    heard
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_cue_is_heard_and_dies_away_at_any_rate() {
    for rate in [8000, 48_000] {
        for cue in CUES {
            let mut mixer = Mixer::new(rate);
            assert_eq!(peak(&listen(&mut mixer, 2000)), 0.0);
            mixer.play(cue);
            let loudest = peak(&listen(&mut mixer, 6 * rate as usize));
            assert!((0.03..0.8).contains(&loudest), "{cue:?} at {rate} Hz peaks at {loudest}");
            assert!(peak(&listen(&mut mixer, 1000)) < 1e-3, "{cue:?} rings on");
        }
    }
}

#[test]
fn a_pile_of_cues_never_clips() {
    let mut mixer = Mixer::new(48_000);
    CUES.iter().cycle().take(900).for_each(|&cue| mixer.play(cue));
    assert!((0.5..=1.0).contains(&peak(&listen(&mut mixer, 48_000))));
}

#[test]
fn the_pickup_starts_on_a_g() {
    let mut mixer = Mixer::new(48_000);
    mixer.play(Cue::Pickup);
    let heard = listen(&mut mixer, 9600);
    assert!(amplitude(&heard, 0, 783.99) > 8.0 * amplitude(&heard, 0, 739.99));
}

#[test]
fn the_hum_tells_side_distance_and_behind() {
    let hear = |pan, ahead, steps| {
        let mut mixer = Mixer::new(48_000);
        mixer.set_hum(Some(Hum { pan, ahead, steps }));
        listen(&mut mixer, 96_000).split_off(48_000)
    };
    let left = hear(-1.0, 0.0, 2);
    assert!(amplitude(&left, 0, 220.0) > 5.0 * amplitude(&left, 1, 220.0));
    assert!(peak(&hear(0.0, 1.0, 1)) > 2.0 * peak(&hear(0.0, 1.0, 30)));
    assert!(amplitude(&hear(0.0, 1.0, 2), 0, 440.0) > 10.0 * amplitude(&hear(0.0, -1.0, 2), 0, 440.0));
}

#[test]
fn no_volume_is_silence() {
    for volume in [0.0, -1.0, f32::NAN] {
        let mut mixer = Mixer::new(48_000);
        mixer.set_volume(volume);
        mixer.play(Cue::Won);
        assert_eq!(peak(&listen(&mut mixer, 4800)), 0.0);
    }
}

const MUSIC_RATE: usize = 8000;

fn hear_music(style: Pattern, swell: f32, volume: f32) -> (Mixer, Vec<[f32; 2]>) {
    let mut mixer = Mixer::new(MUSIC_RATE as u32);
    mixer.set_music(Some(Music { style, swell, volume }));
    let heard = listen(&mut mixer, 30 * MUSIC_RATE).split_off(10 * MUSIC_RATE);
    (mixer, heard)
}

fn loudness(frames: &[[f32; 2]]) -> f32 {
    (frames.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / frames.len() as f32).sqrt()
}

#[test]
fn the_music_is_quiet_swells_follows_its_own_volume_and_stops() {
    for style in [Pattern::Moorish, Pattern::Neon, Pattern::Crystal, Pattern::Lanterns] {
        let [far, half, none] = [1.0, 0.5, 0.0].map(|volume| hear_music(style, 0.0, volume).1);
        let (mut mixer, near) = hear_music(style, 1.0, 1.0);
        assert!((0.005..0.04).contains(&loudness(&far)) && peak(&near) < 0.4, "{style:?}");
        assert!(loudness(&near) > 2.0 * loudness(&far), "{style:?}");
        assert!((loudness(&half) / loudness(&far) - 0.25).abs() < 0.01 && peak(&none) == 0.0);
        mixer.set_music(None);
        assert!(peak(&listen(&mut mixer, 3 * MUSIC_RATE)[2 * MUSIC_RATE..]) < 1e-3);
    }
}

#[test]
fn each_themes_music_keeps_to_its_own_scale() {
    // Semitones above C: D Hijaz has E flat and no E, A minor has F and no F sharp, C Lydian the reverse,
    // and D Dorian has B and no B flat.
    for (style, has, lacks) in [
        (Pattern::Moorish, 3, 4),
        (Pattern::Neon, 5, 6),
        (Pattern::Crystal, 6, 5),
        (Pattern::Lanterns, 11, 10),
    ] {
        let heard = hear_music(style, 1.0, 1.0).1;
        let power = |semitone: i32| -> f64 {
            let in_octave = |(part, octave): (&[[f32; 2]], i32)| {
                let step = std::f64::consts::TAU * 523.25 * (f64::from(semitone + 12 * octave) / 12.0).exp2()
                    / MUSIC_RATE as f64;
                let turned = part
                    .iter()
                    .enumerate()
                    .map(|(at, frame)| glam::DVec2::from_angle(step * at as f64) * f64::from(frame[0]));
                turned.sum::<glam::DVec2>().length_squared()
            };
            heard
                .chunks(MUSIC_RATE)
                .flat_map(|part| (-1..=0).map(move |octave| (part, octave)))
                .map(in_octave)
                .sum()
        };
        assert!(power(has) > 10.0 * power(lacks), "{style:?}: {} and {}", power(has), power(lacks));
    }
}
