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
