//! The system's file picker, with a script in the place of zenity.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb"]
fn a_file_that_is_picked_in_the_gallery_opens() {
    let mut desktop = Desktop::start();
    let maze = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maze-v1.json");
    fs::write(desktop.path("zenity"), format!("#!/bin/sh\necho '{maze}'\n")).unwrap();
    fs::set_permissions(desktop.path("zenity"), Permissions::from_mode(0o755)).unwrap();
    let mut game = desktop.game_command("play --size 800x450 --presenter software");
    // With no bus there is no portal, which would show the real picker.
    let no_bus = format!("unix:path={}", desktop.path("no-bus").display());
    game.env("PATH", desktop.path("")).env("DBUS_SESSION_BUS_ADDRESS", no_bus);
    desktop.launch(game);
    desktop.press("Tab Tab Return");
    desktop.until_screen("mazes");
    desktop.press("Tab Tab Return");
    desktop.until_screen("gallery");
    desktop.press("shift+Tab shift+Tab Return");
    desktop.until_screen("play");
}
