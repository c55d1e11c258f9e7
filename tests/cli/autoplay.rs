//! `autoplay` and `replay`.

use std::fs;

use serde_json::Value;

use crate::{refuse, succeed};

#[test]
fn a_replay_prints_what_its_autoplay_did() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, keys) in [("--level 5 --seed 7", 3), ("--mode quest --seed 2 --keys 1 --loot 0.9", 1)] {
        let played = succeed(folder.path(), &format!("autoplay {arguments} --record run.json --json")).stdout;
        assert_eq!(played, succeed(folder.path(), "replay run.json --json").stdout);
        let report: Value = serde_json::from_slice(&played).unwrap();
        assert_eq!(report["keys"], keys);
        assert!(report["won"] == true || report["died"] == true);
        assert!(report["ticks"].as_u64() > Some(300) && report["state_hash"].as_str().unwrap().len() == 16);
    }
    let many = succeed(folder.path(), "autoplay --level 2 --seed 0 --runs 20").stdout;
    assert_eq!(String::from_utf8_lossy(&many), "won 20 of 20 (100.0%), from seed 0\n");
}

#[test]
fn a_maze_that_cannot_be_won_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    for (extra, why) in
        [("", "no gate"), (r#", "gate": [2,0]"#, "gate at [2,0]"), (r#", "keys": [[2,0]]"#, "key at [2,0]")]
    {
        let maze =
            format!(r#"{{"format": "mirror-maze", "version": 1, "cols": 3, "rows": 1, "open": []{extra}}}"#);
        fs::write(folder.path().join("maze.json"), maze).unwrap();
        for mode in ["escape", "quest"] {
            let output = succeed(folder.path(), &format!("autoplay --mode {mode} --maze maze.json --json"));
            assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["won"], false);
            assert!(String::from_utf8_lossy(&output.stderr).contains(why));
        }
    }
}

#[test]
fn bad_options_and_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("cast.toml"), include_str!("../fixtures/cast-v1.toml").replace("1d4", "1d"))
        .unwrap();
    succeed(folder, "generate --seed 1 -o maze.json");
    refuse(
        folder,
        "autoplay --seed 1 --mode quest --cast cast.toml",
        &["cast.toml", "Rat King", "\"damage\""],
    );
    refuse(folder, "autoplay --seed 1 --mode quest --loot 60", &["60", "0 to 1"]);
    refuse(folder, "autoplay --seed 1 --loot 0.5", &["--mode quest"]);
    refuse(folder, "autoplay --seed 1 --bot attack-only", &["--bot", "--mode quest"]);
    refuse(folder, "autoplay --seed 1 --record nowhere/run.json", &["nowhere/run.json"]);
    refuse(folder, "replay maze.json --json", &["maze.json", "not a replay"]);
    refuse(folder, "replay missing.json --json", &["missing.json"]);
}
