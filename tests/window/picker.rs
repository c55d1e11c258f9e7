//! The system's file picker, with a script in the place of zenity.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::desktop::Desktop;

/// Goes to the gallery, and asks for a file.
fn ask_for_a_file(desktop: &mut Desktop) {
    let mut game = desktop.game_command("play --size 800x450 --presenter software");
    // With no bus there is no portal, which would show the real picker.
    let no_bus = format!("unix:path={}", desktop.path("no-bus").display());
    game.env("PATH", desktop.path("")).env("DBUS_SESSION_BUS_ADDRESS", no_bus);
    game.stderr(File::create(desktop.path("stderr")).unwrap());
    desktop.launch(game);
    desktop.press("Tab Tab Return");
    desktop.until_screen("mazes");
    desktop.press("Tab Tab Return");
    desktop.until_screen("gallery");
    desktop.press("shift+Tab shift+Tab Return");
}

#[test]
#[ignore = "needs Xvfb"]
fn one_picker_shows_however_often_it_is_asked_for_and_its_file_opens() {
    let mut desktop = Desktop::start();
    let maze = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maze-v1.json");
    let calls = desktop.path("calls");
    let script = format!("#!/bin/sh\necho shown >>'{}'\n/bin/sleep 3\necho '{maze}'\n", calls.display());
    fs::write(desktop.path("zenity"), script).unwrap();
    fs::set_permissions(desktop.path("zenity"), Permissions::from_mode(0o755)).unwrap();
    ask_for_a_file(&mut desktop);
    desktop.press("Return Return");
    desktop.until_screen("play");
    assert_eq!(fs::read_to_string(calls).unwrap(), "shown\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_system_with_no_picker_is_told_what_to_install() {
    let mut desktop = Desktop::start();
    ask_for_a_file(&mut desktop);
    desktop
        .until("advice", || fs::read_to_string(desktop.path("stderr")).unwrap().contains("Install zenity"));
}
