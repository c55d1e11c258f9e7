//! No input makes the window flash more than three times in a second.

use app::Input;

use crate::menus::{open, open_settings};
use crate::session::{Session, key};

const FRAMES_A_SECOND: usize = 30;
/// A flash is two changes.
const MOST_CHANGES_A_SECOND: usize = 6;
/// The change of the mean brightness, out of 255, that counts.
const STARK: f64 = 6.0;

fn brightness(session: &mut Session) -> f64 {
    let frame = session.frame();
    let sum: f64 = frame.bytes().chunks(4).flat_map(|pixel| &pixel[..3]).map(|&code| f64::from(code)).sum();
    sum / (3 * frame.pixels().len()) as f64
}

/// Does something before every other frame. Returns the most changes of brightness in any second.
fn most_changes(session: &mut Session, mut act: impl FnMut(&mut Session)) -> usize {
    session.app.resize(160, 100, 1.0);
    let mut levels = vec![brightness(session)];
    for frame in 0..2 * FRAMES_A_SECOND {
        if frame % 2 == 0 {
            act(session);
        }
        session.wait(1.0 / FRAMES_A_SECOND as f64);
        levels.push(brightness(session));
    }
    let changes = |second: &[f64]| second.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > STARK).count();
    levels.windows(FRAMES_A_SECOND + 1).map(changes).max().unwrap()
}

fn on_the_interface_row() -> Session {
    let mut session = open_settings();
    session.press("Tab Enter");
    session.tap_on("Interface");
    session
}

#[test]
fn a_held_key_stops_at_the_end_of_a_choice() {
    let mut session = on_the_interface_row();
    let repeat = Input::Key { key: key("ArrowRight"), down: true, repeat: true, text: None };
    session.hold("ArrowRight", true);
    assert!(!session.settings().light_interface);
    assert_eq!(most_changes(&mut session, |session| session.send(repeat.clone())), 1);
    assert!(session.settings().light_interface);
}

#[test]
fn hammering_a_key_is_obeyed_but_does_not_strobe() {
    type Case = (fn() -> Session, &'static str);
    let cases: [Case; _] = [
        (on_the_interface_row, "ArrowRight"),
        (Session::exploring, "KeyT"),
        (Session::exploring, "Tab"),
        (Session::exploring, "Escape"),
        (Session::exploring, "F4"),
        (Session::exploring, "KeyG"),
        (Session::exploring, "KeyL"),
        (|| open(|session| session.screen() == "gallery"), "ArrowRight"),
    ];
    for (begin, code) in cases {
        let changes = most_changes(&mut begin(), |session| session.press(code));
        assert!((2..=MOST_CHANGES_A_SECOND).contains(&changes), "{code}: {changes}");
    }
}

#[test]
fn the_picture_catches_up_once_the_hammering_stops() {
    let mut session = on_the_interface_row();
    most_changes(&mut session, |session| session.press("ArrowRight"));
    for _ in 0..2 {
        session.press("ArrowRight");
        session.wait(0.3);
        assert_eq!(brightness(&mut session) > 128.0, session.settings().light_interface);
        assert!(!session.app.needs_frame());
    }
}
