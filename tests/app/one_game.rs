//! The way through the game: the title, Continue, the names of runs, links, and the list of keys.

use app::{App, Input, Launch, Request, Start};
use game::house::room;
use game::progress::Course;
use maze::format::link;
use maze::{MazeOptions, Wall, generate};
use settings::Settings;
use storage::{MemoryStore, Storage};

use crate::house::{clear, in_room};
use crate::session::{Session, TODAY};

fn shows(session: &mut Session, words: &str) -> bool {
    session.texts().iter().any(|text| text.starts_with(words))
}

fn leave(session: &mut Session) -> Session {
    session.wait(0.5);
    session.press("Escape");
    session.relaunch()
}

fn following(store: MemoryStore, start: Start) -> Session {
    let (storage, loaded) = Storage::open(store, Settings::default());
    let mut app =
        App::new(Launch { start, loaded, is_link: true, today: Some(|| TODAY), ..Launch::default() });
    app.resize(960, 540, 1.0);
    Session { app, storage, requests: Vec::new(), refuses_capture: false }
}

#[test]
fn the_title_has_six_entries_and_one_continue_however_much_is_unfinished() {
    let mut session = leave(&mut in_room(2));
    for labels in ["Mazes > Escape", "Today > Daily maze", "Today > Daily puzzle"] {
        session.choose(labels);
        session = leave(&mut session);
    }
    assert_eq!(session.app.context().saves.runs().len(), 4);
    assert_eq!(session.app.survey().controls.len(), 6);
    assert_eq!(session.texts().iter().filter(|text| *text == "Continue").count(), 1);
    assert!(shows(&mut session, "Daily puzzle 2024-02-29"));
}

#[test]
fn one_press_explores_on_every_device() {
    for accept in ["Enter", "PadSouth", "PadStart"] {
        let mut session = Session::at_title();
        session.press(accept);
        assert_eq!(session.game().mode().name(), "explore");
    }
}

#[test]
fn a_link_s_run_has_a_name_and_never_takes_over_continue() {
    let own = leave(&mut in_room(2));
    let maze = generate(&MazeOptions::level(2, 7)).unwrap();
    let level = Start::Escape { maze, course: Course::Level { number: 2, seed: 7 } };
    let mut session = leave(&mut following(own.storage.store.clone(), level));
    let mut titled = room(3).unwrap().maze();
    titled.decor.name = "Ada's Trap".to_owned();
    session.send(Input::Paste(link::write(&titled, None).unwrap()));
    let mut session = leave(&mut session);
    assert!(shows(&mut session, "First Light"));
    session.choose("More > Unfinished");
    assert!(shows(&mut session, "Ada's Trap") && shows(&mut session, "A friend's level 2"));
    session.choose("A friend's level 2 · 0:00");
    assert!(shows(&mut leave(&mut session), "Level 2 of seed 7"));
}

#[test]
fn a_link_to_a_locked_room_unlocks_nothing_and_shows_no_ending() {
    let start = Start::Room { maze: room(36).unwrap().maze(), course: Course::Room { number: 36 } };
    let mut session = following(MemoryStore::default(), start);
    clear(&mut session);
    assert!(shows(&mut session, "The Way Out cleared"));
    assert_eq!(session.relaunch().app.context().saves.progress, Default::default());
}

#[test]
fn the_list_of_keys_is_that_of_what_is_being_done() {
    let lists = |mut session: Session| {
        session.press("F1");
        ["Swing, lift", "New maze", "Quest: attack", "Save", "Next page"]
            .map(|words| shows(&mut session, words))
    };
    let opened = |labels: &str| {
        let mut session = Session::at_title();
        session.choose(labels);
        session
    };
    assert_eq!(lists(in_room(9)), [true, false, false, false, false]);
    assert_eq!(lists(Session::exploring()), [false, true, false, false, false]);
    assert_eq!(lists(Session::escaping()), [false; 5]);
    assert_eq!(lists(opened("More > Workshop")), [false, true, false, true, false]);
    assert_eq!(lists(opened("More > Laboratory")), [false, false, false, false, true]);
}

#[test]
fn the_gallery_names_what_it_deletes_and_asks_before_sharing_what_cannot_be_won() {
    let mut maze = room(2).unwrap().maze();
    let gate = maze.gate.unwrap();
    maze::lattice::Side::ALL.into_iter().for_each(|side| _ = maze.set_wall(gate, side, Wall::Matte));
    let store = MemoryStore([("mazes/Walled.json".into(), maze::format::to_text(&maze))].into());
    let mut session = Session::open(store, Start::Title);
    session.choose("Mazes > Gallery");
    session.press("ArrowLeft");
    session.choose("Delete");
    assert!(session.texts().concat().contains("“Walled”"));
    session.choose("Keep it > Map as SVG > Share");
    assert!(
        matches!(session.requests[..], [Request::Library(..)]) && shows(&mut session, "Your friend will not")
    );
    session.choose("Share");
    assert!(matches!(session.requests.last(), Some(Request::Share(_))));
}
