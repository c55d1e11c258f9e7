//! Long work: it shows its progress, can be cancelled, and gives what the quick way gives.

use app::{Destination, MazeSource, Request, Start};
use game::Command;
use game::Mode;
use maze::{MazeOptions, generate};
use storage::{LibraryRequest, MemoryStore, formats};

use crate::session::Session;

fn large() -> MazeOptions {
    MazeOptions::sized(400, 250, 7)
}

fn open_large(mode: Destination) -> Session {
    let source = MazeSource::Generated { options: large(), seed: 7, level: None, carved: None };
    Session::open(MemoryStore::default(), Start::choose(Some(mode), Some(source), 1).unwrap())
}

/// Lets frames pass while a screen is on top, and returns each different status that it showed.
fn sit_through(session: &mut Session, screen: &str) -> Vec<String> {
    let mut shown = Vec::new();
    while session.screen() == screen {
        assert!(shown.len() < 10_000, "it never ends");
        shown.extend(session.app.screen().status_text());
        session.wait(1.0 / 60.0);
    }
    shown.dedup();
    shown
}

#[test]
fn a_large_maze_is_carved_in_view_and_is_the_seeds_own() {
    let mut session = open_large(Destination::Play(Mode::Explore));
    let shown = sit_through(&mut session, "working");
    for stage in ["Carving", "Placing the keys"] {
        assert!(shown.iter().filter(|status| status.starts_with(stage)).count() > 1, "{shown:?}");
    }
    let maze = generate(&large()).unwrap();
    assert_eq!(*session.game().maze(), maze);

    session.press("KeyN");
    assert_eq!(session.screen(), "working");
    session.press("Escape");
    assert_eq!(*session.game().maze(), maze);
    session.press("KeyN");
    sit_through(&mut session, "working");
    assert_ne!(*session.game().maze(), maze);
}

#[test]
fn cancelling_the_first_carving_leads_to_the_title() {
    for (mode, next) in
        [(Destination::Play(Mode::Escape), "play"), (Destination::Play(Mode::Quest), "quest introduction")]
    {
        let mut session = open_large(mode);
        session.press("Escape");
        assert_eq!(session.screen(), "title");
        let mut session = open_large(mode);
        sit_through(&mut session, "working");
        assert_eq!(session.screen(), next);
    }
}

#[test]
fn a_long_run_is_restored_in_view_and_cancelling_keeps_it() {
    let mut run = formats::parse_run(include_str!("../fixtures/save-v1.json")).unwrap();
    run.recording.commands.push_repeated(Command { turn: 7, ..Command::default() }, 200_000);
    let store = MemoryStore([("save-level.json".into(), formats::run_to_text(&run))].into());
    let mut session = Session::open(store.clone(), Start::Campaign);
    session.press("Escape");
    assert_eq!((session.screen(), &session.storage.store), ("title", &store));
    session.press("Enter");
    assert!(sit_through(&mut session, "working").len() > 3);
    assert_eq!(session.game().state_hash(), run.recording.restore().state_hash());
}

#[test]
fn the_workshop_finishes_a_large_maze_over_many_frames_before_walking_in() {
    let mut session = open_large(Destination::Workshop);
    session.press("KeyV Escape");
    session.wait(1.0);
    assert_eq!(session.screen(), "workshop");
    session.press("KeyV");
    assert!(sit_through(&mut session, "workshop").len() > 3);
    assert_eq!(*session.game().maze(), generate(&large()).unwrap());

    session.press("KeyV KeyX");
    assert!(session.app.screen().is_animated(session.app.context()));
    session.wait(1.0);
    assert!(!session.app.screen().is_animated(session.app.context()) && session.app.has_unsaved_work());
}

#[test]
fn a_large_map_is_drawn_in_view_and_cancelling_stores_nothing() {
    let start = Start::Edit { name: "Large".into(), maze: generate(&large()).unwrap() };
    let mut session = Session::open(MemoryStore::default(), start);
    let exports = |session: &Session| {
        let is_export =
            |request: &&Request| matches!(request, Request::Library(_, LibraryRequest::Export { .. }));
        session.requests.iter().filter(is_export).count()
    };
    session.press("Tab Tab Tab Enter Tab Tab Tab Tab Tab Tab Enter");
    assert_eq!(session.screen(), "working");
    session.press("Escape");
    session.wait(0.5);
    assert_eq!((session.screen(), exports(&session)), ("workshop", 0));
    session.press("Enter");
    let shown = sit_through(&mut session, "working");
    assert!(shown.iter().filter(|status| status.starts_with("Drawing the map")).count() > 1, "{shown:?}");
    assert_eq!(exports(&session), 1);
}
