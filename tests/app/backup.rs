//! Progress exported from one store and imported into another, and what a browser's Back may close.

use app::Start;
use game::house::{HouseBot, ROOMS, puzzle, solve};
use game::progress::Course;
use game::{Game, Rules};
use maze::{DESIGNS, MazeOptions, format, generate};
use storage::{Backup, LibraryRequest, Store, parse_backup, parse_dropped};

use crate::session::{Session, TODAY};
use crate::shared_home::SharedHome;

const VERSION_1: &str = include_str!("../fixtures/backup-v1.json");
const VERSION_2: &str = include_str!("../fixtures/backup-v2.json");

fn open(home: &SharedHome, start: Start) -> Session<SharedHome> {
    Session::open(home.clone(), start)
}

/// Plays the campaign on, and pauses.
fn play_on(home: &SharedHome, seconds: f64) -> Session<SharedHome> {
    let mut session = open(home, Start::Campaign);
    session.wait(seconds);
    session.press("KeyP");
    session
}

fn continued_ticks(home: &SharedHome) -> u32 {
    open(home, Start::Campaign).game().ticks()
}

/// A home with a saved maze called "Mine", and later edits to it.
fn home_with_draft(design: usize) -> SharedHome {
    let home = SharedHome::default();
    let mut session = open(&home, Start::Edit { name: "Mine".into(), maze: DESIGNS[design].maze() });
    session.press("KeyX");
    session.save_maze();
    session.press("KeyX");
    home
}

fn names(home: &SharedHome) -> Vec<String> {
    let mut names: Vec<_> = home.mazes().into_iter().map(|(name, _)| name).collect();
    names.sort();
    names
}

#[test]
fn a_backup_carries_all_that_was_made_or_earned_and_adds_nothing_twice() {
    let first = home_with_draft(2);
    first.clone().write("mazes/Newer.json", r#"{"format": "mirror-maze", "version": 99}"#).unwrap();
    open(&first, Start::Campaign).win();
    play_on(&first, 1.0).press("ArrowDown ArrowDown ArrowRight Enter Tab Tab Tab Enter Tab Enter");
    let text = first.last_download();

    let second = SharedHome::default();
    let mut session = open(&second, Start::Title);
    for notice in ["Level: 2, new records: 1, unfinished runs: 1, mazes: 2, drafts: 1", "here already"] {
        session.import(&text);
        assert!(session.notices().contains(notice), "{}", session.notices());
    }
    assert_eq!(second.read("best/level-1.json"), first.read("best/level-1.json"));
    assert_eq!(second.mazes(), first.mazes());
    let [here, there] = [first.load(), second.load()];
    assert_eq!((&there.progress, there.runs.len(), there.drafts.len()), (&here.progress, 1, 1));
    assert_eq!(there.runs[0].recording, here.runs[0].recording);
    assert_eq!(there.drafts[0].maze, here.drafts[0].maze);
}

#[test]
fn an_export_holds_what_another_window_has_saved_since() {
    let home = SharedHome::default();
    let mut idle = open(&home, Start::Title);
    play_on(&home, 1.0);
    assert_eq!(parse_backup(&idle.export()).unwrap().unfinished[0].ticks(), 60);
}

#[test]
fn the_run_that_has_come_farther_stays_first() {
    let home = SharedHome::default();
    let early = play_on(&home, 1.0).export();
    let late = play_on(&home, 2.0).export();
    open(&home, Start::Title).import(&early);
    assert_eq!((continued_ticks(&home), home.load().runs.len()), (180, 1));

    // This one has gone another way, and is between the two.
    let other = SharedHome::default();
    let mut session = open(&other, Start::Campaign);
    session.hold("ArrowLeft", true);
    session.wait(2.0);
    session.press("KeyP");
    for (backup, ticks) in [(&early, 120), (&late, 180)] {
        session.import(backup);
        assert_eq!(session.app.context().saves.runs()[0].ticks(), ticks);
        assert_eq!(continued_ticks(&other), ticks);
    }
    assert_eq!(other.load().runs.len(), 3);
}

#[test]
fn a_run_that_was_won_since_does_not_come_back() {
    let home = SharedHome::default();
    let backup = play_on(&home, 1.0).export();
    open(&home, Start::Campaign).win();
    open(&home, Start::Title).import(&backup);
    assert_eq!(home.load().runs, []);
}

#[test]
fn a_record_is_imported_only_if_its_run_wins_its_course_in_that_time() {
    let real = parse_backup(VERSION_1).unwrap();
    let mut without_run = real.clone();
    without_run.best.clear();
    let mut too_fast = real.clone();
    too_fast.progress.best.insert(Course::level(1), 300);
    let mut on_another_level = real.clone();
    on_another_level.progress.best = [(Course::level(9), 363)].into();
    on_another_level.best = [(Course::level(9), real.best[&Course::level(1)].clone())].into();
    let forged = [without_run, too_fast, on_another_level].map(|backup| backup.to_text().unwrap());

    let home = SharedHome::default();
    let mut session = play_on(&home, 1.0);
    session.press("KeyP");
    session.win();
    let before = (home.load().progress.best, home.read("best/level-1.json"));
    for text in
        forged.iter().map(String::as_str).chain([include_str!("../fixtures/backup-false-record.json")])
    {
        let mut session = open(&home, Start::Title);
        session.import(text);
        assert!(session.notices().contains("is not imported"), "{}", session.notices());
        assert_eq!((home.load().progress.best, home.read("best/level-1.json")), before);
    }
    session.import(VERSION_1);
    assert_eq!(home.load().progress.best[&Course::level(1)], 363);
}

#[test]
fn the_records_of_rooms_and_daily_puzzles_are_proven_too() {
    let mut backup = Backup::default();
    let rooms = [12, 24].map(|number| (Course::Room { number }, ROOMS[number as usize - 1].maze()));
    for (course, maze) in rooms.into_iter().chain([(Course::DailyPuzzle { seed: TODAY }, puzzle(TODAY))]) {
        let mut bot = HouseBot::new(&solve(&maze).unwrap());
        let mut game = Game::new(maze, Rules::house());
        while let Some(command) = bot.command(&game) {
            game.tick(command);
        }
        let run = game.recording();
        backup.progress.best.insert(course, run.commands.ticks());
        backup.best.insert(course, run);
    }
    let home = SharedHome::default();
    open(&home, Start::Title).import(&backup.clone().to_text().unwrap());
    assert_eq!(home.load().progress.best, backup.progress.best);
}

#[test]
fn two_mazes_of_one_name_are_both_kept_and_each_draft_stays_with_its_own() {
    let backup = open(&home_with_draft(2), Start::Title).export();
    let home = home_with_draft(4);
    let own = home.mazes();
    for _ in 0..2 {
        open(&home, Start::Title).import(&backup);
        assert_eq!(names(&home), ["Mine", "Mine 2"]);
    }
    assert!(home.mazes().contains(&own[0]));
    let session = open(&home, Start::Title);
    let drafts = session.app.context().saves.drafts();
    assert_eq!(drafts.iter().map(|draft| &*draft.name).collect::<Vec<_>>(), ["Mine", "Mine 2"]);
}

#[test]
fn a_draft_follows_its_maze_through_a_renaming_in_any_window() {
    for is_seen in [true, false] {
        let home = home_with_draft(2);
        let edited = home.load().drafts[0].maze.clone();
        if is_seen {
            let rename = LibraryRequest::Rename { from: "Mine".into(), to: "Ours".into() };
            open(&home, Start::Title).ask_library(rename);
            assert_eq!(home.load().drafts[0].name, "Ours");
        } else {
            home.clone().rename("mazes/Mine.json", "mazes/Ours.json").unwrap();
        }
        let mut session = open(&home, Start::Title);
        session.press("Enter");
        session.save_maze();
        assert_eq!(home.mazes(), [("Ours".to_owned(), format::to_text(&edited))]);
    }
}

#[test]
fn the_draft_of_a_deleted_maze_leaves_its_copy_alone() {
    let home = home_with_draft(2);
    let original = home.mazes().remove(0).1;
    home.clone().write("mazes/Copy.json", &original).unwrap();
    let mut session = open(&home, Start::Title);
    session.ask_library(LibraryRequest::Delete("Mine".into()));
    session.press("Enter");
    session.save_maze();
    assert_eq!(names(&home), ["Copy", "Mine"]);
    assert_eq!(home.mazes()[0].1, original);
}

#[test]
fn every_version_opens_and_a_damaged_or_newer_one_is_refused() {
    let first = parse_backup(VERSION_1).unwrap();
    assert!(first.progress.level > 1 && first.best.len() == 1 && first.unfinished.len() == 1);
    let second = parse_backup(VERSION_2).unwrap();
    let maze =
        generate(&MazeOptions { cols: 9, rows: 5, seed: 1, extra_openings: 2, ..MazeOptions::default() })
            .unwrap();
    assert_eq!((&*second.mazes[0].name, format::parse(&second.mazes[0].text)), ("Mine", Ok(maze)));
    assert_eq!(second.drafts[0].name, "My maze");
    // The progress and the run within it have risen to their own newest versions.
    let mut risen: serde_json::Value = serde_json::from_str(VERSION_2).unwrap();
    risen["progress"]["version"] = 3.into();
    risen["progress"]["opened_rooms"] = serde_json::json!([]);
    risen["unfinished"][0]["version"] = 3.into();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&second.to_text().unwrap()).unwrap(), risen);
    let newer = VERSION_1.replacen("\"version\":1", "\"version\":3", 1);
    for (text, cause) in
        [(&VERSION_1[..VERSION_1.len() / 2], "damaged"), (&newer, "reads versions 1 to 2, not 3")]
    {
        let error = parse_dropped("backup.json", text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn back_closes_one_thing_at_a_time_and_never_holds_anyone_in_the_page() {
    let mut session = Session::exploring();
    session.press("KeyP ArrowDown ArrowDown ArrowRight Enter");
    for screen in ["settings", "pause"] {
        assert!(session.screen() == screen && session.app.can_go_back());
        session.app.go_back();
    }
    assert!(
        session.screen() == "play" && !session.app.can_go_back() && !Session::at_title().app.can_go_back()
    );
}
