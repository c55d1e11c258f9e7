//! The game under Wayland. `.ci/wayland` installs what these need, and runs them.
//!
//! wtype numbers its keys as they first appear, so most lie in no real place. These tests use the
//! keys that the game knows by meaning, and the compositor's own commands.
#![cfg(target_os = "linux")]

mod sway;

use std::collections::HashSet;
use std::fs;

use sway::{Sway, until};

fn until_it_moves(sway: &Sway) {
    // Resizes that cross the game's answers can walk a floating window off the screen.
    let centred_shot = || {
        sway.tell("move position center");
        sway.shot()
    };
    for _ in 0..3 {
        let before = centred_shot();
        until("another frame", || {
            let shot = centred_shot();
            shot != before && shot.chunks(3).collect::<HashSet<_>>().len() > 200
        });
    }
}

#[test]
#[ignore = "needs sway and its tools"]
fn both_presenters_go_on_drawing_after_resizing_and_hiding() {
    let mut sway = Sway::start();
    for presenter in ["software", "gpu"] {
        sway.play(&format!("play --size 640x360 --presenter {presenter}"));
        until_it_moves(&sway);
        for size in ["200 100", "900 120", "150 500", "700 400"].repeat(4) {
            sway.tell(&format!("resize set {size}"));
        }
        until_it_moves(&sway);
        sway.tell("workspace 2");
        sway.tell("workspace 1");
        until_it_moves(&sway);
        assert_eq!(sway.close(), Some(0));
    }
}

#[test]
#[ignore = "needs sway and its tools"]
fn escape_pauses_wherever_it_lies_and_so_does_losing_the_focus() {
    let mut sway = Sway::start();
    sway.play("play --size 640x360 --mode escape");
    sway.until_screen("play");
    sway.tell("workspace 2");
    sway.until_screen("pause");
    sway.tell("workspace 1");
    // Each run of wtype takes the focus for a moment, and so starts from a pause. Control gets the
    // first key's number, which is Escape's own.
    for (keys, screen) in [("-k Escape", "play"), ("-k Escape -k Escape", "pause")] {
        sway.keys(&format!("-k Control_L {keys}"));
        sway.until_screen(screen);
    }
}

#[test]
#[ignore = "needs sway and its tools"]
fn the_window_opens_as_it_was_left() {
    let mut sway = Sway::start();
    let settings = sway.path("settings.toml");
    let is_kept = |line: &str| fs::read_to_string(&settings).is_ok_and(|text| text.contains(line));
    sway.play("play");
    let usual = sway.size();
    assert!(usual[0] < 960 && usual[1] < 540, "{usual:?} should fit the screen");
    sway.tell("resize set 500 300");
    until("the size to be kept", || is_kept("window_size = \"") && !is_kept("window_size = \"auto\""));
    let resized = sway.size();
    assert_eq!(sway.close(), Some(0));

    sway.play("play");
    until("the same size", || sway.size() == resized);
    sway.tell("fullscreen enable");
    until("full screen to be kept", || is_kept("fullscreen = true"));
    sway.play("play");
    until("full screen", || sway.size() == [960, 540]);
}
