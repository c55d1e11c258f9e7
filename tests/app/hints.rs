//! Hints are sought between frames, in play and in a replay.

use app::Start;
use game::progress::Course;
use game::{Action, TICK_SECONDS};
use maze::Wall;
use maze::lattice::Side;
use storage::MemoryStore;

use crate::session::Session;

const MANY_SETTINGS: &str = include_str!("../fixtures/hint-freeze.json");

fn playing(file: &str) -> Session {
    let maze = maze::format::parse(file).unwrap();
    Session::open(MemoryStore::default(), Start::Room { maze, course: Course::Puzzle { seed: None } })
}

#[test]
fn play_goes_on_while_a_hard_hint_is_sought() {
    let mut session = playing(MANY_SETTINGS);
    session.press("KeyH");
    session.wait(0.4);
    assert!(session.notices().contains("Looking for a way") && session.game().ticks() > 20);
    session.wait(3.0);
    assert!(session.game().advice().is_some() && session.game().hint_glow() > 0.0);
    assert!(session.game().recording().playback().all(|command| command.action != Action::HINT));
}

#[test]
fn a_hint_in_a_dead_end_says_to_undo_and_then_leads_on() {
    let mut session = playing(include_str!("../fixtures/dead-end.json"));
    for key in ["KeyR", "KeyH"] {
        session.press(key);
        session.wait(0.1);
    }
    assert!(session.notices().contains("Undo your last move"), "{}", session.notices());
    for key in ["KeyZ", "KeyH"] {
        session.press(key);
        session.wait(0.1);
    }
    assert!(session.game().hint_glow() > 0.0 && session.game().advice().is_some());
}

#[test]
fn a_replay_waits_between_frames_for_a_recorded_hint_and_ends_as_it_did() {
    let header = r#""format": "mirror-maze-replay", "version": 2, "mode": "escape", "hints": 3"#;
    // With nothing within a walk, it takes the solver to say whether the hint is shown.
    let mut maze = maze::format::parse(MANY_SETTINGS).unwrap();
    maze.keys.clear();
    for side in Side::ALL {
        maze.set_wall(maze.gate.unwrap(), side, Wall::Matte);
    }
    let maze = maze::format::to_text(&maze);
    let text = format!(r#"{{{header}, "maze": {maze}, "commands": [[1,0,0,0,0,1], [9,0,0,0,0,0]]}}"#);
    let recording = game::format::parse(&text).unwrap();
    let mut session = Session::open(MemoryStore::default(), Start::Watch(recording.clone()));
    let mut frames = 0;
    while session.game().ticks() < 10 {
        session.wait(TICK_SECONDS);
        frames += 1;
    }
    assert!(frames > 100, "{frames}");
    assert_eq!(session.game().state_hash(), recording.restore().state_hash());
}
