//! The settings file, as people edit it.

use app::Start;
use files::Home;
use maze::random::Random;
use settings::{Action, RenderScale, Settings};
use storage::settings_file::{parse, to_text, update};
use storage::{MemoryStore, SETTINGS, Storage};

use crate::saving::mutate;
use crate::session::{Session, key};

const FIXTURE: &str = include_str!("../fixtures/settings-v1.toml");

fn as_in_the_fixture() -> Settings {
    let mut settings = Settings {
        sensitivity: 1.5,
        fov: 100.0,
        depth: 20,
        turbo_depth: 512,
        reflectance: 0.9,
        render_scale: RenderScale::Fixed(0.75),
        theme: Some("crystal"),
        light_interface: true,
        show_body: false,
        volume: 0.25,
        reduced_motion: true,
        ..Settings::default()
    };
    settings.bindings.set_keys(Action::Forward, [Some(key("KeyI")), Some(key("Numpad8"))]);
    settings.bindings.set_keys(Action::Hint, [Some(key("KeyJ")), None]);
    settings.bindings.set_keys(Action::Torch, [None, None]);
    settings
}

#[test]
fn the_file_reads_and_writes_every_setting() {
    assert_eq!(parse(FIXTURE, Settings::default()), (as_in_the_fixture(), vec![]));
    assert_eq!(parse(&to_text(&as_in_the_fixture()), Settings::default()), (as_in_the_fixture(), vec![]));
    assert_eq!(parse(&to_text(&Settings::default()), as_in_the_fixture()), (Settings::default(), vec![]));
}

#[test]
fn a_file_from_notepad_reads_as_the_clean_one_does() {
    let text = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    let folder = tempfile::tempdir().unwrap();
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        std::fs::write(folder.path().join(SETTINGS), bytes).unwrap();
        let (_, loaded) = Storage::open(Home::under(folder.path()), Settings::default());
        assert_eq!((loaded.settings, loaded.problems), (as_in_the_fixture(), vec![]));
    }
}

#[test]
fn a_mistake_is_named_by_line_and_the_other_lines_count() {
    for (lines, line, words) in [
        ("fov = 500", 3, "fov must be degrees from 20 to 150, not 500"),
        ("fov = nan", 3, "not nan"),
        ("depth = 1.5", 3, "whole number"),
        ("theme = \"gothic\"", 3, "\"gothic\""),
        ("fvo = 90", 3, "no setting called \"fvo\""),
        ("volume = 0.3", 3, "duplicate"),
        ("fov 90", 3, "="),
        ("version = 2", 3, "reads version 1, not 2"),
        ("[keys]\nmap = [\"Banana\"]", 4, "no key called \"Banana\""),
        ("[keys]\nfov = 80", 4, "belongs above [keys]"),
    ] {
        let (settings, mistakes) = parse(&format!("# Mine\nvolume = 0.1\n{lines}\n"), Settings::default());
        assert_eq!(settings, Settings { volume: 0.1, ..Settings::default() }, "{lines}");
        assert!(
            matches!(&mistakes[..], [one] if one.line == line && one.cause.contains(words)),
            "{mistakes:?}"
        );
    }
}

#[test]
fn a_faulty_file_is_reported_and_never_overwritten() {
    let store = MemoryStore([(SETTINGS.into(), "depth = 30\nfov = wide\n".into())].into());
    let mut session = Session::open(store.clone(), Start::Campaign);
    assert!(session.notices().contains("settings.toml: line 2"));
    session.press("KeyB");
    assert!(session.notices().contains("not saved until this is fixed"));
    assert_eq!((session.settings().depth, &session.storage.store), (30, &store));
}

#[test]
fn a_change_in_the_game_keeps_comments_and_edits_made_meanwhile() {
    let mut session = Session::exploring();
    session.storage.store.0.insert(SETTINGS.into(), "fov = 70 # narrow\nshow_body = true  # vain\n".into());
    session.press("KeyB");
    assert_eq!(session.storage.store.0[SETTINGS], "fov = 70 # narrow\nshow_body = false  # vain\n");
}

#[test]
fn any_sound_file_takes_any_change_and_no_mutation_panics() {
    let mut random = Random::new(2, "mutations");
    let odd = ["", "fov = 30", "[keys]", "keys = { map = \"X\" }", "keys.map = \"X\""].map(str::to_owned);
    let mut sound = 0;
    for text in odd.into_iter().chain((0..3000).map(|_| mutate(FIXTURE, &mut random))) {
        let (old, mistakes) = parse(&text, Settings::default());
        if mistakes.is_empty() {
            sound += 1;
            for new in [Settings::default(), as_in_the_fixture()] {
                assert_eq!(parse(&update(&text, &old, &new), Settings::default()), (new, vec![]), "{text}");
            }
        }
    }
    assert!(sound > 20);
}

#[test]
fn the_default_keys_do_not_clash() {
    let bindings = Settings::default().bindings;
    for action in Action::ALL {
        assert!(bindings.keys(action)[0].is_some());
        for key in bindings.triggers(action) {
            assert!([bindings.action(key), bindings.other_action(key)].contains(&Some(action)), "{action:?}");
            assert_eq!(bindings.conflict(action, key), None);
        }
    }
}

#[test]
fn an_older_file_keeps_the_key_and_the_button_that_the_beam_would_take() {
    let text = "[keys]\ntorch = [\"KeyF\"]\nattack = [\"KeyY\"]\n[buttons]\nmap = \"South\"\n";
    let (Settings { bindings, .. }, mistakes) = parse(text, Settings::default());
    assert_eq!(
        (bindings.action(key("KeyF")), bindings.action(key("PadSouth"))),
        (Some(Action::Torch), Some(Action::Map))
    );
    assert!(mistakes.is_empty() && bindings.action(key("KeyR")) == Some(Action::Use));
}
