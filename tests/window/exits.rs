//! The ways out that ask no question.

use std::fs;

use storage::formats;

use crate::desktop::Desktop;

#[test]
#[ignore = "needs an X server and its tools"]
fn a_signal_or_a_lost_server_saves_the_run() {
    let mut desktop = Desktop::start();
    let mut ticks = 0;
    for way_out in ["TERM", "INT", "HUP", "server"] {
        desktop.play("--level 1 --seed 1 --presenter software");
        desktop.xdotool("keydown Left sleep 0.3 keyup Left");
        if way_out == "server" {
            desktop.end_server()
        } else {
            desktop.signal_game(way_out)
        }
        assert_ne!(desktop.exit_code(), Some(0), "{way_out}");
        let run = formats::parse_run(&fs::read_to_string(desktop.path("save-level.json")).unwrap()).unwrap();
        assert!(std::mem::replace(&mut ticks, run.recording.commands.ticks()) < ticks, "{way_out}");
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_size_that_has_not_settled_is_saved_on_the_way_out() {
    let mut desktop = Desktop::start();
    desktop.play("--level 1 --seed 1 --presenter software");
    desktop.xdotool(&format!("windowsize --sync {} 640 400", desktop.window));
    desktop.until("the new size", || desktop.shot().width == 640);
    // The pause shows that the game has read the event before it.
    desktop.press("p");
    desktop.until_screen("pause");
    desktop.signal_game("TERM");
    desktop.exit_code();
    let settings = fs::read_to_string(desktop.path("settings.toml")).unwrap();
    assert!(settings.contains("window_size = \"640x400\""), "{settings}");
}
