//! Input as people give it: typing into fields, double clicks, chords, the keypad and wide windows.

use glam::Vec2;

use app::{Input, Request};
use maze::{MazeOptions, generate};
use settings::{Action, Key, Settings, WindowState};
use storage::{MemoryStore, SETTINGS, settings_file};

use crate::menus::{open, open_settings};
use crate::session::Session;

/// On the custom maze's screen.
const SEED_FIELD: Vec2 = Vec2::new(600.0, 315.0);
const START_BUTTON: Vec2 = Vec2::new(350.0, 425.0);

fn at_seed_field() -> Session {
    let mut session = open(|session| session.screen() == "custom");
    session.click(SEED_FIELD.x, SEED_FIELD.y);
    session
}

fn chord(session: &mut Session, modifier: &str, keys: &str) {
    session.hold(modifier, true);
    session.press(keys);
    session.hold(modifier, false);
}

fn assert_starts_with_seed(mut session: Session, seed: u64) {
    session.click(START_BUTTON.x, START_BUTTON.y);
    session.wait(0.1);
    assert_eq!(*session.game().maze(), generate(&MazeOptions::sized(22, 13, seed)).unwrap());
}

#[test]
fn a_number_field_takes_what_was_typed_when_it_is_confirmed() {
    for (keys, seed) in [
        ("Digit4 Digit2 Enter", 42),
        ("Digit4 Digit2", 42),
        ("Digit4 Digit2 Home Digit1 ArrowRight Delete Tab", 14),
        ("Digit4 Digit2 Enter Digit7 Escape", 42),
        ("Digit4 Digit2 Enter Enter Enter ArrowLeft", 41),
    ] {
        let mut session = at_seed_field();
        session.press(keys);
        assert_starts_with_seed(session, seed);
    }
}

#[test]
fn a_field_copies_and_pastes_and_holds_on_to_what_is_no_number() {
    let mut session = at_seed_field();
    session.send(Input::Paste("seed?".into()));
    let plain = session.frame();
    session.click(START_BUTTON.x, START_BUTTON.y);
    assert!(session.screen() == "custom" && session.frame() != plain);
    // The keys are where a US keyboard has them, on a Cyrillic layout too.
    session.send(Input::KeyLabel(Key::KeyV, 'м'));
    chord(&mut session, "ControlLeft", "KeyA KeyX KeyV");
    assert!(matches!(&session.requests[..], [Request::Copy(text), Request::Paste] if text == "seed?"));
    session.send(Input::Paste("12,345\n".into()));
    assert_starts_with_seed(session, 12_345);
}

#[test]
fn the_second_half_of_a_double_click_does_not_reach_the_next_screen() {
    let mut session = Session::exploring();
    session.press("Escape");
    let settings_button = (480.0, 293.0);
    for _ in 0..2 {
        session.tap(settings_button.0, settings_button.1);
        session.wait(0.15);
    }
    assert_eq!((session.screen(), session.settings()), ("settings", &Settings::default()));
    // Later, and then as fast as the user likes, the same place steps what lies there.
    session.wait(0.3);
    let steps = [(); 2].map(|()| {
        session.tap(settings_button.0, settings_button.1);
        session.settings().clone()
    });
    assert!(steps[0] != Settings::default() && steps[0] != steps[1]);
}

#[test]
fn a_pointer_that_the_platform_does_not_hold_reaches_the_buttons() {
    for refuses_capture in [false, true] {
        let mut session = Session::at_title();
        session.refuses_capture = refuses_capture;
        session.press("Enter");
        session.wait(0.1);
        session.click(922.0, 42.0);
        assert_eq!(session.screen(), if refuses_capture { "pause" } else { "play" });
    }
}

#[test]
fn alt_enter_and_the_menu_toggle_full_screen_and_the_window_is_remembered() {
    let mut session = Session::at_title();
    chord(&mut session, "AltLeft", "Enter");
    assert!(session.screen() == "title" && matches!(session.requests[..], [Request::ToggleFullscreen]));

    let mut session = open_settings();
    session.press(&("ArrowDown ".repeat(8) + "Enter"));
    assert!(matches!(session.requests[..], [Request::ToggleFullscreen]));
    let window = WindowState { size: Some([900, 500]), maximised: false, fullscreen: true };
    session.app.remember_window(window);
    session.serve();
    assert_eq!(session.relaunch().settings().window, window);
}

#[test]
fn the_keypad_walks_unless_it_is_bound_and_command_leaves_no_key_stuck() {
    let mut bindings = Settings::default().bindings;
    assert_eq!(bindings.action(Key::Numpad8), Some(Action::Forward));
    bindings.set_keys(Action::Hint, [Some(Key::Numpad8), None]);
    assert_eq!(bindings.action(Key::Numpad8), Some(Action::Hint));

    let mut session = Session::exploring();
    session.hold("KeyW", true);
    session.hold("MetaLeft", true);
    session.hold("KeyS", true);
    session.hold("MetaLeft", false);
    let keyboard = &session.app.context().controls.keyboard;
    assert!(!keyboard.is_down(Key::KeyW) && !keyboard.is_down_or_tapped(Key::KeyS));
}

#[test]
fn a_gamepads_button_is_rebound_and_cleared_with_the_gamepad_alone() {
    let mut session = open_settings();
    session.press("PadRight PadRight PadSouth Tab Tab Tab Tab PadSouth PadWest PadEast");
    let bindings = session.relaunch().settings().bindings.clone();
    assert_eq!(bindings.button(Action::Forward), Some(Key::PadWest));
    assert_eq!(bindings.conflict(Action::Forward, Key::PadWest), Some(Action::Hint));

    let mut session = open_settings();
    session.press("PadRight PadRight PadSouth Tab Tab Tab Tab PadSouth PadWest PadSouth PadWest");
    assert_eq!(*session.settings(), Settings::default());
}

#[test]
fn a_wide_window_keeps_the_height_of_the_view() {
    let fov = |width, height| Settings::default().fov_in(width, height);
    assert_eq!([fov(1920.0, 1080.0), fov(1366.0, 768.0), fov(800.0, 600.0)], [90.0; 3]);
    // Twice as wide: twice the tangent of 45 degrees.
    assert!((fov(5120.0, 1440.0) - 126.87).abs() < 0.01);
    assert_eq!(fov(1200.0, 3.0), 150.0);
}

#[test]
fn the_centre_dot_is_optional() {
    let middles = ["", "centre_dot = on"].map(|text| {
        let mut session =
            Session::open(MemoryStore([(SETTINGS.into(), text.into())].into()), Default::default());
        session.press("Enter");
        session.wait(0.1);
        let frame = session.frame();
        frame.rgb(480, 270) == [255; 3] && frame.rgb(479, 269) == [255; 3]
    });
    assert_eq!(middles, [false, true]);
}

#[test]
fn settings_are_read_as_people_write_them() {
    let text = "sensitivity = 1,5\nvolume = 70% # loud\ntheme = Neon\ninterface = “light”\nshow_body = False\n\
                depth = 20.0\nwindow_size = 720p\n[buttons]\nmap = left bumper\ntorch = \"\"\n";
    let mut expected = Settings { sensitivity: 1.5, theme: Some("neon"), depth: 20, ..Settings::default() };
    (expected.light_interface, expected.show_body, expected.window.size) = (true, false, Some([1280, 720]));
    expected.bindings.set_button(Action::Map, Some(Key::PadLeftBumper));
    expected.bindings.set_button(Action::Torch, None);
    assert_eq!(
        settings_file::parse(text, Settings { volume: 0.0, ..Settings::default() }),
        (expected.clone(), vec![])
    );
    let quieter = Settings { volume: 0.5, ..expected.clone() };
    assert!(settings_file::update(text, &expected, &quieter).contains("volume = 0.5 # loud"));
}

#[test]
fn mouse_buttons_are_bound_like_keys_and_the_main_one_still_presses_widgets() {
    let mut session = Session::exploring();
    session.press("KeyP ArrowDown ArrowDown ArrowRight Enter");
    let click_words = |session: &mut Session, words: &str| {
        let survey = session.app.survey();
        let at =
            survey.texts.iter().find(|(_, text)| text == words).expect(words).0.rect.centre() * survey.scale;
        session.app.idle(1.0);
        session.click(at.x, at.y);
    };
    for words in ["Keys", "Up", "For the left button, click here", "Down"] {
        click_words(&mut session, words);
    }
    session.press("MouseRight");
    click_words(&mut session, "Done");
    let stored = &session.storage.store.0[SETTINGS];
    assert!(stored.contains(r#"forward = ["KeyW", "MouseLeft"]"#), "{stored}");
    assert!(stored.contains(r#"back = ["KeyS", "MouseRight"]"#), "{stored}");

    session.press("Escape");
    let start = session.game().pose();
    let ahead = |session: &Session| {
        (session.game().pose().position - start.position).dot(maze::lattice::direction(start.heading))
    };
    session.send(Input::PointerButton { down: true });
    session.wait(0.2);
    session.send(Input::PointerButton { down: false });
    session.wait(0.3);
    let walked = ahead(&session);
    session.hold("MouseRight", true);
    session.wait(0.2);
    assert!(walked > 0.1 && ahead(&session) < walked - 0.05, "{walked}");
}
