//! Looking up and down, which changes the picture and nothing else.

use glam::vec2;

use app::{Input, Start};
use storage::{MemoryStore, SETTINGS};

use crate::session::Session;

/// Walks for a moment, after moving the mouse up by some counts and pressing some keys.
fn walked(settings: &str, up: f32, keys: &str) -> Session {
    let mut session =
        Session::open(MemoryStore([(SETTINGS.into(), settings.into())].into()), Start::Campaign);
    session.app.resize(320, 180, 1.0);
    session.send(Input::Look(vec2(40.0, -up)));
    session.press(keys);
    session.hold("KeyW", true);
    session.wait(0.5);
    session
}

#[test]
fn looking_up_changes_the_picture_and_not_the_run() {
    let (mut level, mut up) = (walked("", 0.0, ""), walked("", 200.0, ""));
    assert_eq!(up.game().recording(), level.game().recording());
    assert!(up.frame() != level.frame());
    assert!(walked("invert_look = true", -200.0, "").frame() == up.frame());
    assert!(walked("vertical_look = false", 200.0, "").frame() == level.frame());
    assert!(walked("", 200.0, "End").frame() == level.frame());
}
