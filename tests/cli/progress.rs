//! `progress`: a backup goes in, and comes out again.

use std::fs;

use serde_json::Value;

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
