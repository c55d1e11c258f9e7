//! The ALSA back end. ALSA reads its set-up from the environment, so each test runs in a child.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use desktop::speaker::{Speaker, status};
use game::Hum;
use sound::Cue;

use crate::{amplitude, wait_until};

const CAPTURE: &str = "MIRROR_MAZE_TEST_CAPTURE";

/// Runs `body` in a child whose whole ALSA set-up is `config`. Nothing may reach stderr.
fn with_alsa(test: &str, config: &str, body: fn(&Path)) {
    if let Some(capture) = env::var_os(CAPTURE) {
        return body(&PathBuf::from(capture));
    }
    let folder = tempfile::tempdir().unwrap();
    let (setup, capture) = (folder.path().join("alsa.conf"), folder.path().join("capture.raw"));
    fs::write(&setup, config.replace("CAPTURE", capture.to_str().unwrap())).unwrap();
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", test, "--include-ignored"])
        .env("ALSA_CONFIG_PATH", &setup)
        .env(CAPTURE, &capture)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && report.contains("1 passed"), "{report}");
    assert_eq!(String::from_utf8_lossy(&child.stderr), "");
}

#[test]
#[ignore = "needs libasound2"]
fn the_hum_reaches_the_device_on_the_right_side() {
    let config = r#"pcm.default { type file; slave.pcm { type null }; file "CAPTURE"; format raw }"#;
    with_alsa("speaker::the_hum_reaches_the_device_on_the_right_side", config, |capture| {
        assert!(status().unwrap().contains("48000 Hz"));
        let mut speaker = Speaker::open();
        speaker.set_hum(Some(Hum { pan: 1.0, ahead: 0.0, steps: 1 }));
        let (mut frames, second) = (Vec::new(), 48_000);
        wait_until("a second of sound is captured", || {
            let bytes = fs::read(capture).unwrap_or_default();
            let sample = |pair: &[u8]| f32::from(i16::from_ne_bytes([pair[0], pair[1]])) / 32767.0;
            frames = bytes.chunks_exact(4).map(|frame| [sample(frame), sample(&frame[2..])]).collect();
            frames.retain(|frame| frame != &[0.0; 2]);
            frames.len() > second
        });
        let [left, right] = [0, 1].map(|channel| amplitude(&frames[second / 2..second], channel, 220.0));
        assert!(right > 0.02 && right > 5.0 * left, "left {left}, right {right}");
    });
}

#[test]
fn no_device_is_explained_and_harmless() {
    with_alsa("speaker::no_device_is_explained_and_harmless", "# no devices\n", |_| {
        assert!(status().unwrap_err().to_string().contains("install"));
        let mut speaker = Speaker::open();
        (0..10_000).for_each(|_| speaker.play(Cue::Click));
    });
}

#[test]
#[ignore = "needs libasound2"]
fn sound_starts_by_itself_once_there_is_a_device() {
    with_alsa("speaker::sound_starts_by_itself_once_there_is_a_device", "# no devices\n", |capture| {
        let mut speaker = Speaker::open();
        speaker.set_hum(Some(Hum { pan: 0.0, ahead: 1.0, steps: 1 }));
        assert!(status().is_err());
        // Time for the first attempt to fail, and for ALSA to see a later date on its set-up.
        std::thread::sleep(std::time::Duration::from_millis(1100));
        let config =
            format!("pcm.default {{ type file; slave.pcm {{ type null }}; file {capture:?}; format raw }}");
        fs::write(env::var_os("ALSA_CONFIG_PATH").unwrap(), config).unwrap();
        wait_until("the hum is heard", || {
            fs::read(capture).is_ok_and(|bytes| bytes.iter().any(|&byte| byte != 0))
        });
    });
}
