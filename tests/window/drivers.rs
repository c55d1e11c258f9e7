//! The game starts whatever the graphics driver does.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use super::desktop::Desktop;

/// Builds a driver among the fixtures, and returns the manifest by which Vulkan's loader finds it.
fn build_driver(desktop: &Desktop, source: &str, fault: &str) -> PathBuf {
    let [library, manifest] = ["so", "json"].map(|ending| desktop.path(&format!("{fault}.{ending}")));
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=cdylib",
        "--cfg",
        fault,
        &format!("tests/fixtures/{source}.rs"),
    ]);
    assert!(rustc.arg("-o").arg(&library).status().unwrap().success());
    let driver = json!({"library_path": library, "api_version": "1.3.0"});
    fs::write(&manifest, json!({"file_format_version": "1.0.0", "ICD": driver}).to_string()).unwrap();
    manifest
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_driver_that_crashes_or_hangs_is_reported_and_the_game_plays_without_it() {
    let mut desktop = Desktop::start();
    for (fault, finding) in
        [("crashes", "crashed when it was tried (signal: 11"), ("hangs", "did not answer")]
    {
        let manifest = build_driver(&desktop, "broken_driver", fault);
        let [mut doctor, play, mut forced] =
            ["doctor", "play --size 800x450 --mode escape", "play --presenter gpu"].map(|arguments| {
                let mut command = desktop.game_command(arguments);
                command.env("VK_ICD_FILENAMES", &manifest).env_remove("VK_DRIVER_FILES");
                command
            });
        let report = String::from_utf8(doctor.output().unwrap().stdout).unwrap();
        assert!(report.contains(finding) && report.contains("software (softbuffer)"), "{report}");
        if fault == "crashes" {
            let refusal = forced.output().unwrap();
            assert!(
                refusal.status.code() == Some(1)
                    && String::from_utf8_lossy(&refusal.stderr).contains(finding)
            );
        }
        desktop.launch(play);
        desktop.press("Escape");
        desktop.until_screen("pause");
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn drivers_print_nothing_where_there_is_no_runtime_folder() {
    let mut desktop = Desktop::start();
    for presenter in ["auto", "gpu"] {
        let mut command = desktop.game_command(&format!("play --size 800x450 --presenter {presenter}"));
        command.env_remove("XDG_RUNTIME_DIR").stderr(File::create(desktop.path("stderr")).unwrap());
        desktop.launch(command);
        assert_eq!(fs::read_to_string(desktop.path("stderr")).unwrap(), "", "{presenter}");
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn the_game_plays_on_when_the_gpu_is_lost() {
    let mut desktop = Desktop::start();
    let mut play = desktop.game_command("play --size 800x450");
    play.env("VK_ICD_FILENAMES", build_driver(&desktop, "lost_device", "lost")).env_remove("VK_DRIVER_FILES");
    play.stderr(File::create(desktop.path("stderr")).unwrap());
    desktop.spawn(play);
    let mut first = None;
    desktop.until("the window", || {
        first = desktop.find_window();
        first.is_some()
    });
    desktop.until("the loss", || fs::read_to_string(desktop.path("stderr")).unwrap().contains("is lost"));
    desktop.until("a new window", || desktop.find_window().is_some_and(|window| Some(window) != first));
    desktop.attach();
    let last = desktop.shot();
    desktop.press("Return");
    desktop.until_screen("play");
    desktop.until("a new picture", || desktop.shot().distance(&last) > 5.0);
}
