//! Progress exported from one store and imported into another, and what a browser's Back may close.

use app::{Input, Request, Start};
use game::progress::Course;
use storage::{LibraryRequest, MemoryStore, parse_backup, parse_dropped};

use crate::session::Session;

/// From a run's pause menu.
fn export(session: &mut Session) -> String {
    session.press("KeyP ArrowDown ArrowDown Enter Tab Tab Tab Enter Tab Enter");
    let kept = session.requests.drain(..).find_map(|request| match request {
        Request::Library(_, LibraryRequest::KeepBackup(text)) => Some(text),
        _ => None,
    });
    kept.expect("the backup is handed to the platform")
}

fn import(session: &mut Session, text: &str) {
    session.send(Input::Dropped(parse_dropped("backup.json", text).unwrap()));
}

#[test]
fn a_backup_carries_records_best_runs_and_unfinished_runs_and_adds_nothing_twice() {
    let mut first = Session::open(MemoryStore::default(), Start::Campaign);
    first.win();
    let mut first = Session::open(first.storage.store, Start::Campaign);
    first.wait(1.0);
    let text = export(&mut first);

    let mut second = Session::at_title();
    for notice in ["Level: 2, new records: 1, unfinished runs: 1", "here already"] {
        import(&mut second, &text);
        assert!(second.notices().contains(notice), "{}", second.notices());
    }
    let best = "best/level-1.json";
    assert_eq!(second.storage.store.0[best], first.storage.store.0[best]);
    let second = second.relaunch();
    let [here, there] = [&first, &second].map(|session| &session.app.context().saves);
    assert_eq!((&there.progress, there.runs().len()), (&here.progress, 1));
    assert_eq!(there.run_on(Course::level(2)).unwrap().recording, here.runs()[0].recording);
}

#[test]
fn the_first_version_opens_and_a_damaged_or_newer_one_is_refused() {
    let text = include_str!("../fixtures/backup-v1.json");
    let backup = parse_backup(text).unwrap();
    assert!(backup.progress.level > 1 && backup.best.len() == 1 && backup.unfinished.len() == 1);
    let newer = text.replacen("\"version\":1", "\"version\":2", 1);
    for (text, cause) in [(&text[..text.len() / 2], "damaged"), (&newer, "reads version 1, not 2")] {
        let error = parse_dropped("backup.json", text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn back_closes_one_thing_at_a_time_and_never_holds_anyone_in_the_page() {
    let mut session = Session::exploring();
    session.press("KeyP ArrowDown ArrowDown Enter");
    for screen in ["settings", "pause"] {
        assert!(session.screen() == screen && session.app.can_go_back());
        session.app.go_back();
    }
    assert!(
        session.screen() == "play" && !session.app.can_go_back() && !Session::at_title().app.can_go_back()
    );
}
