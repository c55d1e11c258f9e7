//! Turbo rolls out and back, and exploring opens on a view worth having.

use std::collections::BTreeSet;

use app::{Destination, MazeSource, Start};
use game::Mode;
use maze::lattice::{Cell, direction};
use maze::{MazeOptions, generate};
use render::{Camera, Scene};
use settings::Settings;
use storage::MemoryStore;

use crate::session::Session;

/// The depth, the polish and the depth that is being faded from, at each twentieth of a second after Space.
fn after_space(session: &mut Session, settings: &Settings) -> Vec<(u32, f32, Option<u32>)> {
    session.press("Space");
    let maze = session.game().maze().clone();
    let moment = |_| {
        session.wait(0.05);
        let graphics = &session.app.context().graphics;
        let Scene { depth, polish, fading_beyond, .. } =
            graphics.scene(&maze, Camera::at_start(&maze), settings);
        (depth, polish, fading_beyond)
    };
    (0..14).map(moment).collect()
}

#[test]
fn the_depth_rolls_outward_over_half_a_second_and_rolls_back() {
    let mut session = Session::exploring();
    let out = after_space(&mut session, &Settings::default());
    assert!(out.is_sorted_by(|a, b| a.0 <= b.0 && a.1 <= b.1), "{out:?}");
    assert!(out[0].0 < 14 && (16..64).contains(&out[5].0) && out[12] == (1024, 1.0, None), "{out:?}");
    let back = after_space(&mut session, &Settings::default());
    assert!(
        back.is_sorted_by(|a, b| a.0 >= b.0) && back[4].0 > 16 && back[12] == (12, 0.0, None),
        "{back:?}"
    );
}

#[test]
fn with_reduced_motion_it_fades_in() {
    let out =
        after_space(&mut Session::exploring(), &Settings { reduced_motion: true, ..Settings::default() });
    assert!(out[..9].iter().all(|&(depth, polish, from)| depth == 1024 && polish < 1.0 && from == Some(12)));
    assert_eq!(out[12], (1024, 1.0, None));
}

/// The hall of lanterns changes most. Its light rises without ever falling, and falls without ever rising.
#[test]
fn turbo_flashes_nothing_however_it_is_pressed() {
    let mut session = Session::exploring();
    session.app.resize(192, 108, 1.0);
    while session.app.context().graphics.renderer.theme().name != "lanterns" {
        session.press("KeyL");
    }
    session.wait(12.0);
    let mut watch = |presses_apart: usize| -> Vec<f64> {
        let brightness = |frame: usize| {
            if frame.is_multiple_of(presses_apart) {
                session.press("Space");
            }
            session.wait(1.0 / 30.0);
            let frame = session.frame();
            let band = (40..80).flat_map(|y| (0..192).map(move |x| (x, y)));
            band.map(|(x, y)| f64::from(frame.rgb(x, y)[1])).sum::<f64>() / (40.0 * 192.0)
        };
        (0..30).map(brightness).collect()
    };
    let [on, off] = [watch(30), watch(30)];
    assert!(on[29] > on[0] + 20.0 && on.is_sorted_by(|a, b| *b > a - 1.0), "{on:?}");
    assert!(off[29] < off[0] - 20.0 && off.is_sorted_by(|a, b| *b < a + 1.0), "{off:?}");
    // More than three flashes a second need presses less than five frames apart. A flash is a tenth of white.
    for presses_apart in [1, 2, 4] {
        let levels = watch(presses_apart);
        let swings = levels.windows(presses_apart + 1).map(|run| (run[0] - run[presses_apart]).abs());
        assert!(swings.fold(0.0, f64::max) < 25.5, "{presses_apart}: {levels:?}");
    }
}

#[test]
fn first_views_differ_and_have_no_pillar_at_the_shoulder() {
    let mut compositions = BTreeSet::new();
    for seed in 0..24 {
        let options = MazeOptions { seed, ..MazeOptions::default() };
        let source = MazeSource::Generated { options, seed, level: None, carved: None };
        let start = Start::choose(Some(Destination::Play(Mode::Explore)), Some(source), seed).unwrap();
        let mut session = Session::open(MemoryStore::default(), start);
        session.wait(0.1);
        let game = session.game();
        assert!(*game.maze() == generate(&options).unwrap());
        let pose = game.pose();
        assert!(Cell::containing(pose.position) == game.maze().start && game.bumps() == 0);
        for corner in game.maze().start.corners() {
            let to = corner - pose.position;
            let is_in_view = to.normalize().dot(direction(pose.heading)) > 50f64.to_radians().cos();
            assert!(!is_in_view || to.length() > 0.6, "seed {seed}");
        }
        compositions.insert((pose.heading - game.maze().heading).rem_euclid(360.0).round() as i32);
    }
    assert!(compositions.len() >= 12, "{compositions:?}");
}
