//! The menus, by keyboard, pointer, finger and gamepad.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Vec2, vec2};

use app::{App, Destination, Input, Launch, MazeSource, Request, Start, TouchPhase};
use game::Mode;
use maze::{MazeOptions, generate};
use settings::{Action, Settings};
use storage::MemoryStore;

use crate::session::{Session, TO_ESCAPE, TODAY, key};

/// The buttons that lead to everything behind a new player's title, but for the way out.
pub const WAYS_FROM_THE_TITLE: [&str; 14] = [
    "Explore",
    "The House",
    "Mazes",
    "Mazes > Escape",
    "Mazes > Custom maze",
    "Mazes > Gallery",
    "Today",
    "Today > Daily puzzle",
    "Today > Daily maze",
    "More",
    "More > Quest",
    "More > Workshop",
    "More > Laboratory",
    "More > Settings",
];

/// Opens a screen from the title by keyboard. It tries each entry in turn, so that the menus' order is free.
pub fn open(wanted: impl Fn(&Session) -> bool) -> Session {
    let entry = |tabs| "Tab ".repeat(tabs) + "Enter ";
    let behind_pages = (2..5).flat_map(|page| (0..5).map(move |tabs| entry(page) + &entry(tabs)));
    let mut tries = (0..5).map(entry).chain(behind_pages).map(|keys| {
        let mut session = Session::at_title();
        session.press(&keys);
        session
    });
    tries.find(wanted).expect("an entry that leads there")
}

pub fn open_settings() -> Session {
    let mut session = Session::at_title();
    session.press("ArrowUp ArrowRight Enter ArrowDown ArrowDown ArrowDown Enter");
    assert_eq!(session.screen(), "settings");
    session
}

#[test]
fn escape_starts_the_first_level_at_once() {
    let session = Session::escaping();
    assert_eq!((session.screen(), session.game().mode().name()), ("play", "escape"));
    assert_eq!((session.game().key_count(), session.game().hints()), (1, Some(3)));
    assert!(session.app.captures_pointer());
}

#[test]
fn every_screen_is_reached_and_left_by_keyboard() {
    for name in ["custom", "gallery", "quest setup", "settings"] {
        let mut session = open(|session| session.screen() == name);
        session.press("F1");
        assert_eq!(session.screen(), "help");
        session.press("Escape");
        assert_eq!(session.screen(), name);
        session.press("Escape Escape");
        assert_eq!(session.screen(), "title");
    }
    open(|session| matches!(session.requests[..], [Request::Quit]));
}

#[test]
fn the_daily_maze_comes_from_the_date() {
    let expected = generate(&MazeOptions { seed: TODAY, ..MazeOptions::default() }).unwrap();
    open(|session| session.screen() == "play" && *session.game().maze() == expected);
}

#[test]
fn a_window_left_open_past_midnight_gives_the_new_days_maze() {
    static DATE: AtomicU64 = AtomicU64::new(TODAY);
    let mut session = Session::at_title();
    session.app = App::new(Launch { today: Some(|| DATE.load(Ordering::Relaxed)), ..Launch::default() });
    session.app.resize(960, 540, 1.0);
    session.wait(0.1);
    DATE.store(20_240_301, Ordering::Relaxed);
    session.choose("Today > Daily maze");
    let expected = generate(&MazeOptions { seed: 20_240_301, ..MazeOptions::default() }).unwrap();
    assert_eq!(*session.game().maze(), expected);
}

#[test]
fn a_link_to_a_seed_keeps_the_saved_theme() {
    let options = MazeOptions { seed: 7, ..MazeOptions::default() };
    for mode in [None, Some(Destination::Play(Mode::Escape))] {
        let source = MazeSource::Generated { options, seed: 7, level: None, carved: None };
        let store = MemoryStore([("settings.toml".into(), "theme = \"neon\"".into())].into());
        let session = Session::open(store, Start::choose(mode, Some(source), 1).unwrap());
        assert_eq!(session.app.context().graphics.renderer.theme().name, "neon");
    }
}

#[test]
fn a_custom_maze_takes_its_size_share_and_typed_seed() {
    let mut session = open(|session| session.screen() == "custom");
    session.press("ArrowLeft ArrowLeft ArrowLeft ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowDown");
    session.press("Digit4 Digit2 Digit7 Backspace Tab Tab Enter");
    let options = MazeOptions {
        seed: 42,
        cols: 17,
        rows: 10,
        mirrors: 0.9,
        extra_openings: 6,
        ..MazeOptions::default()
    };
    assert_eq!(*session.game().maze(), generate(&options).unwrap());
}

#[test]
fn settings_change_by_keys_and_survive_a_restart() {
    let mut session = open_settings();
    session.press("ArrowDown ArrowRight ArrowRight ArrowDown ArrowRight ArrowDown ArrowLeft Escape");
    let expected = Settings { theme: Some("neon"), fov: 95.0, depth: 11, ..Settings::default() };
    assert_eq!(*session.settings(), expected);
    assert_eq!(session.app.context().graphics.renderer.theme().name, "neon");
    assert_eq!(*session.relaunch().settings(), expected);
}

#[test]
fn a_slider_follows_the_pointer_and_stops_at_its_ends() {
    let mut session = open_settings();
    session.send(Input::PointerMove(vec2(600.0, 200.0)));
    session.send(Input::PointerButton { down: true });
    session.send(Input::PointerMove(vec2(950.0, 210.0)));
    assert_eq!(session.settings().fov, 150.0);
    session.send(Input::PointerMove(vec2(0.0, 400.0)));
    session.send(Input::PointerButton { down: false });
    session.send(Input::PointerMove(vec2(600.0, 200.0)));
    assert_eq!(session.settings().fov, 20.0);
}

#[test]
fn a_finger_that_scrolls_a_list_presses_nothing() {
    let mut session = open_settings();
    session.tap(550.0, 105.0);
    session.touch(1, TouchPhase::Start, 560.0, 400.0);
    session.touch(1, TouchPhase::Move, 560.0, 112.0);
    session.touch(1, TouchPhase::End, 560.0, 112.0);
    session.press("KeyZ");
    session.wait(0.5);
    assert_eq!(*session.settings(), Settings::default());
    // Six rows have gone by, so the seventh is now at the top.
    // The key has made the rows lower again, and a finger brings back their height.
    session.touch(1, TouchPhase::Cancel, 0.0, 0.0);
    session.tap(500.0, 170.0);
    session.press("KeyZ");
    assert_eq!(session.settings().bindings.keys(Action::ALL[6])[0], Some(key("KeyZ")));
}

#[test]
fn a_key_is_rebound_its_conflict_is_shown_and_reset_undoes_it() {
    let mut session = open_settings();
    session.press("Tab Tab Enter Tab Tab Enter KeyM");
    assert_eq!(session.settings().bindings.conflict(Action::Forward, key("KeyM")), Some(Action::Map));
    assert!(session.notices().contains("M is also the key for Map"));
    session.press("Enter Escape");
    assert_eq!(session.screen(), "settings", "Escape only cancels the prompt");
    session.press("Enter KeyI Escape");

    let mut session = session.relaunch();
    session.press(TO_ESCAPE);
    let start = session.game().pose().position;
    for (code, moves) in [("KeyW", false), ("KeyI", true)] {
        session.hold(code, true);
        session.wait(0.3);
        assert_eq!(session.game().pose().position != start, moves, "{code}");
    }
    session.press("Escape ArrowDown ArrowDown ArrowRight Enter Tab Tab Enter");
    session.click(340.0, 485.0);
    assert_eq!(*session.settings(), Settings::default());
}

#[test]
fn the_list_of_keys_scrolls_by_keyboard_in_a_small_window() {
    let mut session = Session::exploring();
    session.app.resize(400, 400, 1.0);
    session.press("F1");
    let frames = ["", "ArrowDown", "ArrowUp"].map(|keys| {
        session.press(keys);
        session.frame()
    });
    assert!(frames[0] != frames[1] && frames[0] == frames[2]);
}

#[test]
fn a_stick_steps_once_for_each_push() {
    let mut session = Session::exploring();
    session.press("PadStart");
    for y in [-0.7, -1.0, -0.9, 0.0, -1.0, 0.0] {
        session.send(Input::Sticks { left: vec2(0.0, y), right: Vec2::ZERO });
    }
    session.press("PadRight PadSouth");
    assert_eq!(session.screen(), "settings");
    session.press("PadEast PadEast");
    assert_eq!(session.screen(), "play");
}

#[test]
fn the_focus_can_be_seen_in_both_interfaces() {
    let mut session = open_settings();
    let mut frames = vec![session.frame()];
    for keys in ["Tab", "Enter ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter", "Tab"] {
        session.press(keys);
        frames.push(session.frame());
    }
    assert!(session.settings().light_interface);
    assert!(frames[0] != frames[1] && frames[2] != frames[3]);
    assert!(frames[0].rgb(480, 30)[0] < 60 && frames[2].rgb(480, 30)[0] > 200);
}
