//! `play` and `doctor` where there is no display.

use super::{refuse, succeed};

#[test]
fn without_a_display_play_says_so_once() {
    if cfg!(target_os = "linux") {
        let folder = tempfile::tempdir().unwrap();
        for arguments in ["", "play --mode explore --seed 1"] {
            refuse(folder.path(), arguments, &["no display", "DISPLAY"]);
        }
    }
}

#[test]
fn bad_options_are_refused_before_any_window() {
    let folder = tempfile::tempdir().unwrap();
    refuse(folder.path(), "play --depth 4097", &["4097", "4096"]);
    refuse(folder.path(), "play --size 0x10", &["0x10"]);
    refuse(folder.path(), "play --mode fly", &["fly", "explore"]);
    refuse(folder.path(), "play --theme nowhere.toml", &["nowhere.toml"]);
    let gateless = r#"{"format": "mirror-maze", "version": 1, "cols": 1, "rows": 1, "open": []}"#;
    std::fs::write(folder.path().join("cell.json"), gateless).unwrap();
    refuse(folder.path(), "play --mode escape --maze cell.json", &["no gate"]);
}

#[test]
fn doctor_reports_every_part_and_a_mistake_in_the_settings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), "volume = 0.5\nfov = 500\n").unwrap();
    let report = String::from_utf8(succeed(folder.path(), "doctor").stdout).unwrap();
    for part in ["display", "adapter", "presenter", "SIMD", "sound", "gamepad", "line 2: fov must be"] {
        assert!(report.contains(part), "{part} is not in:\n{report}");
    }
}
