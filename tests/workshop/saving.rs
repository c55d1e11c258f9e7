//! Saving, opening and exporting, and the guard on unsaved edits.

use std::fs;

use app::{Input, Start};
use files::read_maze;
use maze::{DESIGNS, format};
use settings::Key;
use storage::{Dropped, RequestId, StoreError};

use super::{Bench, sample};

fn edited() -> Bench {
    let mut bench = Bench::with_sample();
    bench.press("KeyX");
    bench
}

/// Every way of losing the maze.
const EXITS: [fn(&mut Bench); 5] = [
    |bench| bench.press("Escape"),
    |bench| bench.press("KeyN"),
    |bench| bench.send(Input::Dropped(Dropped::Maze { name: "other.json".into(), maze: DESIGNS[0].maze() })),
    |bench| {
        bench.app.close();
        bench.serve();
    },
    |bench| {
        bench.press("KeyV");
        bench.app.close();
        bench.serve();
    },
];

#[test]
fn unsaved_edits_are_kept_until_the_user_lets_them_go() {
    for exit in EXITS {
        let mut bench = edited();
        let maze = bench.maze();
        exit(&mut bench);
        bench.press("Escape");
        assert!(!bench.has_quit && bench.maze() == maze);

        exit(&mut bench);
        bench.press("ArrowRight Enter");
        assert!(!bench.app.has_unsaved_work() && !bench.library().exists());
        assert!(bench.has_quit || bench.app.screen().name() == "title" || bench.maze() != maze);
    }
}

#[test]
fn saving_from_the_question_writes_the_file_and_then_carries_on() {
    let mut bench = edited();
    let maze = bench.maze();
    bench.app.close();
    bench.press("Enter");
    for name in ["a/../b", "迷宮", "con", "", ".hidden", &"long".repeat(11), "Ann's maze #1 é"] {
        assert!(!bench.has_quit && !bench.library().exists());
        bench.press("ControlLeft+KeyA Delete");
        for letter in name.chars() {
            bench.send(Input::Key { key: Key::KeyQ, down: true, repeat: false, text: Some(letter) });
        }
        // Ctrl+S, still held from asking to save, types nothing.
        bench.send(Input::key(Key::ControlLeft, true));
        bench.send(Input::Key { key: Key::KeyS, down: true, repeat: true, text: Some('s') });
        bench.send(Input::key(Key::ControlLeft, false));
        bench.press("Enter");
    }
    assert!(bench.has_quit);
    assert_eq!(read_maze(&bench.library().join("Ann's maze #1 é.json")).unwrap(), maze);
}

#[test]
fn a_failed_save_keeps_the_edits_and_the_window() {
    let mut bench = edited();
    fs::write(bench.library(), "a file where the folder should be").unwrap();
    bench.app.close();
    bench.press("Enter Enter");
    assert!(!bench.has_quit && bench.app.has_unsaved_work());
    assert!(bench.app.context().notices.texts().any(|text| text.contains("cannot write")));
}

#[test]
fn a_problem_with_something_else_does_not_cancel_what_waits_for_a_save() {
    let mut bench = edited();
    bench.app.close();
    bench.press("Enter");
    let (id, save) = bench.confirm_unanswered();
    bench.send(Input::Problem("The screenshot was not saved".into()));
    bench.send(Input::Reply(RequestId(id.0 - 1), Err(StoreError::Full)));
    assert!(!bench.has_quit);
    bench.send(bench.answer(id, save));
    assert!(bench.has_quit);
}

#[test]
fn what_waited_for_a_save_that_failed_does_not_follow_the_next() {
    let mut bench = edited();
    bench.app.close();
    bench.press("Enter");
    let (id, _) = bench.confirm_unanswered();
    bench.send(Input::Reply(id, Err(StoreError::Full)));
    bench.press("ControlLeft+KeyS Enter");
    assert!(!bench.has_quit && !bench.app.has_unsaved_work());
}

#[test]
fn another_maze_of_the_same_name_is_replaced_only_on_request() {
    for (answer, name) in [("Enter Enter", "Sample 2.json"), ("ArrowRight Enter", "Sample.json")] {
        let mut bench = Bench::with_sample();
        let taken = bench.library().join("Sample.json");
        fs::create_dir(bench.library()).unwrap();
        fs::write(&taken, "precious").unwrap();
        bench.press("ControlLeft+KeyS Enter");
        assert_eq!(fs::read_to_string(&taken).unwrap(), "precious");
        bench.press(answer);
        assert_eq!(read_maze(&bench.library().join(name)).unwrap(), sample());
        // From now on the maze has its own file, and a save asks nothing.
        bench.press("KeyX ControlLeft+KeyS");
        assert_eq!(read_maze(&bench.library().join(name)).unwrap(), bench.maze());
    }
}

#[test]
fn the_files_page_exports_maps_and_opens_mazes() {
    let mut bench = Bench::with_sample();
    bench.press("ControlLeft+KeyS Enter");
    bench.press("Tab Tab Tab Enter Tab Tab Tab Tab Tab Enter Enter Tab Enter");
    let mut names: Vec<_> =
        fs::read_dir(bench.library()).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["Sample (2).png", "Sample.json", "Sample.png", "Sample.svg"]);
    bench.press("Tab Tab Enter");
    assert_eq!(bench.maze(), DESIGNS[0].maze());
    bench.press("Tab Tab Tab Enter");
    (0..8 + DESIGNS.len()).for_each(|_| bench.press("Tab"));
    bench.press("Enter");
    assert_eq!(bench.maze(), sample());
}

#[test]
fn a_late_answer_does_not_lend_its_file_to_the_next_maze() {
    let mut bench = Bench::with_sample();
    bench.press("ControlLeft+KeyS");
    let (id, save) = bench.confirm_unanswered();
    bench.press("KeyN");
    bench.send(bench.answer(id, save));
    bench.press("ControlLeft+KeyS");
    assert_eq!(read_maze(&bench.library().join("Sample.json")).unwrap(), sample());
}

#[test]
fn the_title_offers_the_workshop_and_every_design() {
    let mut bench = Bench::new(Start::Title);
    bench.press("Tab Tab Enter Tab Tab Enter");
    for design in DESIGNS {
        bench.press("Tab Enter");
        assert_eq!(*bench.app.screen().game().unwrap().maze(), design.maze());
        bench.press("KeyV ShiftLeft+Tab ArrowRight");
    }
    bench.press("Escape Tab Tab Enter Tab Enter");
    assert_eq!(bench.app.screen().name(), "workshop");
}

#[test]
fn a_file_that_changed_since_it_was_opened_is_replaced_only_on_request() {
    let mut bench = Bench::with_sample();
    bench.press("ControlLeft+KeyS Enter KeyX");
    let path = bench.library().join("Sample.json");
    fs::write(&path, format::to_text(&DESIGNS[0].maze())).unwrap();
    bench.press("ControlLeft+KeyS");
    assert_eq!(read_maze(&path).unwrap(), DESIGNS[0].maze());
    bench.press("ArrowRight Enter");
    assert_eq!(read_maze(&path).unwrap(), bench.maze());
}

#[test]
fn saving_on_the_way_to_opening_the_same_file_keeps_the_edits() {
    let mut bench = Bench::with_sample();
    bench.press("ControlLeft+KeyS Enter KeyX");
    let edited = bench.maze();
    bench.press("Tab Tab Tab Enter");
    (0..8 + DESIGNS.len()).for_each(|_| bench.press("Tab"));
    bench.press("Enter Enter");
    assert_eq!(read_maze(&bench.library().join("Sample.json")).unwrap(), edited);
    assert_eq!(bench.maze(), edited);
}
