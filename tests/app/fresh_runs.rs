//! A run starts from its own state: nothing is left of the run before but the user's settings.

use app::{App, Input, Launch, Start, ViewOptions};
use game::house::ROOMS;
use game::progress::{Course, Medal};
use maze::{MazeOptions, generate};
use storage::Dropped;

use crate::house::{in_room, walk_through};
use crate::session::Session;

/// Torch, map, turbo, both depths, the theme, and the frame times.
const EVERY_SWITCH: &str = "KeyT KeyM BracketLeft Space BracketLeft KeyL F3";

#[derive(Debug, PartialEq)]
struct Surroundings {
    view: ViewOptions,
    theme: String,
    is_profiler_shown: bool,
}

fn surroundings(session: &Session) -> Surroundings {
    let graphics = &session.app.context().graphics;
    Surroundings {
        view: graphics.view,
        theme: graphics.renderer.theme().name.clone(),
        is_profiler_shown: graphics.profiler.is_shown,
    }
}

#[test]
fn every_way_to_the_next_run_leaves_the_last_ones_switches_behind() {
    type Way = (fn() -> Session, fn(&mut Session));
    let ways: [Way; 7] = [
        (|| in_room(1), |session| session.press("Escape ArrowDown ArrowDown Enter")),
        (
            || in_room(1),
            |session| {
                walk_through(session);
            },
        ),
        (Session::escaping, |session| {
            session.win();
            session.press("Enter");
        }),
        (Session::escaping, |session| session.press("Escape ArrowDown Enter Tab Enter")),
        (Session::escaping, |session| {
            session.press("Escape ArrowUp Enter");
            session.tap_on("Explore");
        }),
        (Session::exploring, |session| session.press("KeyN")),
        (Session::exploring, |session| {
            session.wait(6.0);
            session.send(Input::Dropped(Dropped::Replay(session.game().recording())))
        }),
    ];
    for (index, (begin, go_on)) in ways.into_iter().enumerate() {
        let [plain, after_switches] = ["", EVERY_SWITCH].map(|keys| {
            let mut session = begin();
            session.press(keys);
            go_on(&mut session);
            assert!(matches!(session.screen(), "play" | "watch"), "way {index}: {}", session.screen());
            session.wait(0.1);
            (surroundings(&session), session.texts())
        });
        assert_eq!(after_switches, plain, "way {index}");
    }
}

#[test]
fn a_map_left_open_and_a_depth_of_0_cost_the_next_run_nothing() {
    let mut session = Session::escaping();
    session.press(&format!("KeyM {}", "BracketLeft ".repeat(13)));
    assert_eq!(session.app.context().graphics.view.depth(), 0);
    session.win();
    session.press("Enter");
    session.win();
    let progress = &session.app.context().saves.progress;
    assert_eq!(Vec::from_iter(progress.best.keys()), [&Course::level(2)]);
    assert!(progress.medals_on(Course::level(2)).has(Medal::NoMap));
}

#[test]
fn a_run_that_was_covered_comes_back_as_it_was_left() {
    let mut session = Session::exploring();
    session.press("KeyT KeyM Space KeyL");
    let left = surroundings(&session);
    let maze = generate(&MazeOptions::default()).unwrap();
    session.send(Input::Dropped(Dropped::Maze { name: "Other".into(), maze }));
    assert_eq!(surroundings(&session), surroundings(&Session::exploring()));
    session.press("Escape ArrowUp Enter");
    assert_eq!(surroundings(&session), left);
}

#[test]
fn a_depth_set_during_a_run_is_a_setting_and_so_is_kept() {
    let mut session = Session::exploring();
    session.press("Escape");
    session.tap_on("Settings");
    session.wait(1.0);
    session.tap_on("Normal depth");
    let depth = session.settings().depth;
    session.press("Escape Escape KeyN");
    assert!(depth > 12 && session.app.context().graphics.view.depth() == depth);
}

#[test]
fn a_rooms_first_frame_is_in_its_own_theme_and_light() {
    // Room 7 has another theme than room 6, and room 13 is the first dark one.
    for number in [6, 12] {
        // With a clock, frames do not wait for their textures.
        let [hurried, patient] = [Some((|| 0.0) as fn() -> f64), None].map(|clock| {
            let start =
                Start::Room { maze: ROOMS[number as usize - 1].maze(), course: Course::Room { number } };
            let mut session = Session::at_title();
            session.app = App::new(Launch { start, clock, ..Launch::default() });
            session.app.resize(320, 180, 1.0);
            session.frame();
            session.press("Escape ArrowDown ArrowDown Enter");
            session.frame()
        });
        let gaps = hurried.bytes().iter().zip(patient.bytes()).map(|(a, b)| f64::from(a.abs_diff(*b)));
        let mean_gap = gaps.sum::<f64>() / patient.bytes().len() as f64;
        assert!(mean_gap < 5.0, "after room {number}: {mean_gap}");
    }
}
