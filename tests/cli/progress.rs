//! `progress`: a backup goes in, and comes out again.

use std::fs;

use serde_json::Value;

use storage::{formats, parse_backup};

use super::*;

const BACKUP: &str = include_str!("../fixtures/backup-v1.json");

#[test]
fn what_is_imported_is_exported_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.json"), format!("\u{feff}{BACKUP}\r\n")).unwrap();
    succeed(folder.path(), "progress import in.json");
    let exported = succeed(folder.path(), "progress export -").stdout;
    let [before, after] =
        [BACKUP.as_bytes(), &exported].map(|text| serde_json::from_slice::<Value>(text).unwrap());
    for field in [
        "/progress/level",
        "/progress/best_levels",
        "/best/0/course",
        "/best/0/run/commands",
        "/unfinished/0/run/commands",
    ] {
        assert!(before.pointer(field).is_some() && before.pointer(field) == after.pointer(field), "{field}");
    }
}

#[test]
fn another_file_is_neither_imported_nor_replaced() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "generate --seed 1 -o maze.json");
    refuse(folder.path(), "progress import maze.json", &["maze.json", "is not a backup"]);
    refuse(folder.path(), "progress export maze.json", &["maze.json", "no backup"]);
    refuse(folder.path(), "progress import none.json", &["cannot read", "none.json"]);
}

#[test]
fn an_export_never_costs_what_the_old_file_held() {
    let full = include_str!("../fixtures/backup-v2.json");
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("backup.json"), full).unwrap();
    succeed(folder.path(), "progress export backup.json");
    let after_slip = parse_backup(&fs::read_to_string(path("backup.json")).unwrap()).unwrap();
    let old = parse_backup(full).unwrap();
    assert_eq!(
        (&after_slip.progress, &after_slip.best, &after_slip.mazes),
        (&old.progress, &old.best, &old.mazes)
    );
    assert_eq!(after_slip.unfinished[0].recording, old.unfinished[0].recording);
    assert_eq!(after_slip.drafts[0].maze, old.drafts[0].maze);

    // This home has another maze of the same name, and a faster time with no run.
    fs::create_dir(path("mazes")).unwrap();
    succeed(folder.path(), "generate --seed 2 -o mazes/Mine.json");
    let mut progress = old.progress.clone();
    progress.best.values_mut().for_each(|ticks| *ticks = 1);
    fs::write(path("progress.json"), formats::progress_to_text(&progress)).unwrap();
    for _ in 0..2 {
        succeed(folder.path(), "progress export backup.json");
        let both = parse_backup(&fs::read_to_string(path("backup.json")).unwrap()).unwrap();
        assert_eq!((&both.progress, &both.best), (&old.progress, &old.best));
        let texts: Vec<_> = both.mazes.into_iter().map(|file| file.text).collect();
        assert_eq!(texts, [&fs::read_to_string(path("mazes/Mine.json")).unwrap(), &*old.mazes[0].text]);
    }
}

#[test]
fn mazes_arrive_in_their_folder_whatever_a_backup_calls_them() {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("../fixtures/backup-v2.json").replace("\"Mine\"", "\"../progress\"");
    fs::write(folder.path().join("in.json"), &text).unwrap();
    succeed(folder.path(), "progress import in.json");
    let arrived = fs::read_to_string(folder.path().join("mazes/progress.json")).unwrap();
    assert_eq!(arrived, parse_backup(&text).unwrap().mazes[0].text);
}
