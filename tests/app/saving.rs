//! Saves and records, through kills, damage and stores that refuse.

use std::fs;

use app::Start;
use files::Home;
use game::format::MAX_TICKS;
use game::progress::Course;
use maze::random::Random;
use maze::{MazeOptions, generate};
use settings::Settings;
use storage::{MemoryStore, Storage, StorageRequest, Store, StoreError, formats};

use crate::session::Session;

const PROGRESS: &str = include_str!("../fixtures/progress-v1.json");
const SAVE: &str = include_str!("../fixtures/save-v1.json");

/// Stops changing after so many operations, as if the program had been killed there.
struct Doomed(MemoryStore, usize);

impl Doomed {
    fn living(&mut self) -> Result<&mut MemoryStore, StoreError> {
        self.1 = self.1.checked_sub(1).ok_or(StoreError::Full)?;
        Ok(&mut self.0)
    }
}

impl Store for Doomed {
    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.living()?.write(name, text)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.living()?.remove(name)
    }
}

#[test]
fn a_paused_run_continues_exactly_after_a_kill() {
    let mut session = Session::escaping();
    session.play_until(|game| game.moves() == 6);
    session.press("Escape");
    let mut later = session.relaunch();
    later.press("Enter");
    assert_eq!(later.game().state_hash(), session.game().state_hash());
    later.win();
}

#[test]
fn playing_a_cleared_level_again_leaves_the_campaign_where_it_was() {
    let mut session = Session::escaping();
    session.win();
    session.press("ArrowRight Enter");
    session.wait(1.0);
    session.press("Escape");
    for (keys, level, ticks) in [("Mazes > Escape", 2, 0), ("Continue", 1, 60)] {
        let mut later = session.relaunch();
        later.choose(keys);
        assert_eq!(*later.game().maze(), generate(&MazeOptions::level(level, 1)).unwrap());
        assert_eq!(later.game().ticks(), ticks);
    }
}

#[test]
fn a_kill_in_mid_play_loses_no_key_and_at_most_ten_seconds() {
    let mut session = Session::escaping();
    let continued = |session: &Session| {
        let mut later = session.relaunch();
        later.press("Enter");
        (later.game().ticks(), later.game().keys_held())
    };
    session.wait(19.9);
    assert_eq!(continued(&session), (600, 0));
    session.play_until(|game| game.keys_held() == 1);
    assert_eq!(continued(&session), (session.game().ticks(), 1));
}

#[test]
fn a_kill_after_any_write_leaves_the_key_or_the_win() {
    for operations in 1.. {
        let mut session = Session::open(Doomed(MemoryStore::default(), operations), Start::Campaign);
        session.win();
        let Doomed(store, left) = session.storage.store;
        let (_, loaded) = Storage::open(store.clone(), Settings::default());
        assert_eq!(loaded.problems, [""; 0]);
        assert!(loaded.progress.level == 2 || loaded.runs.len() == 1, "after {operations}");
        assert!(loaded.progress.best.is_empty() || store.0.contains_key("best/level-1.json"));
        if left > 0 {
            assert!(loaded.runs.is_empty() && loaded.progress.level == 2);
            break;
        }
    }
}

#[test]
fn the_medals_are_stored_with_the_time() {
    let room = Start::Room { maze: game::house::ROOMS[0].maze(), course: Course::Room { number: 1 } };
    for start in [Start::Campaign, room] {
        let mut session = Session::open(MemoryStore::default(), start);
        session.play_until(|_| false);
        let at_the_gate = session.relaunch().app.context().saves.progress.clone();
        assert_eq!((session.screen(), at_the_gate.best.len()), ("play", 1));
        assert_eq!(at_the_gate.medals.values().map(|medals| medals.count()).collect::<Vec<_>>(), [3]);
    }
}

#[test]
fn with_nowhere_to_write_it_plays_on_and_says_so_once() {
    let mut session = Session::open(Doomed(MemoryStore::default(), 0), Start::Campaign);
    session.wait(10.5);
    assert!(session.notices().contains("not being saved: the browser's storage is full"));
    session.wait(30.0);
    assert_eq!(session.notices(), "");
    session.win();
}

#[test]
fn an_unreadable_file_is_set_aside_and_the_last_good_copy_is_used() {
    let newer = PROGRESS.replace("\"version\": 1", "\"version\": 4");
    let damages: [&[u8]; 4] = [b"", &PROGRESS.as_bytes()[..60], b"\xc3\x28\xa0", newer.as_bytes()];
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("progress.json.spare"), PROGRESS).unwrap();
    for damage in damages {
        fs::write(path("progress.json"), damage).unwrap();
        let (_, loaded) = Storage::open(Home::under(folder.path()), Settings::default());
        assert_eq!(loaded.progress.level, 3);
        assert!(
            matches!(&loaded.problems[..], [problem] if problem.contains("set aside")),
            "{:?}",
            loaded.problems
        );
        assert_eq!(fs::read_to_string(path("progress.json")).unwrap(), PROGRESS);
    }
    for (count, damage) in (1..).zip(damages) {
        assert_eq!(fs::read(path(&format!("progress.json.unreadable-{count}"))).unwrap(), damage);
    }
}

#[test]
fn two_windows_keep_each_others_records() {
    let mut session = Session::escaping();
    session.storage.store.write("progress.json", PROGRESS).unwrap();
    session.win();
    let progress = session.relaunch().app.context().saves.progress.clone();
    assert_eq!((progress.level, progress.best[&Course::level(2)]), (3, 4100));
    assert_eq!(progress.best[&Course::level(1)], session.game().ticks());
}

#[test]
fn version_one_files_still_read() {
    let progress = formats::parse_progress(PROGRESS).unwrap();
    assert_eq!(
        (progress.level, progress.hints, progress.best[&Course::Daily { seed: 20_240_229 }]),
        (3, 4, 9000)
    );
    assert_eq!(formats::parse_progress(&formats::progress_to_text(&progress)).unwrap(), progress);
    let run = formats::parse_run(SAVE).unwrap();
    assert!(run.course == Course::level(1) && run.recording.restore().moves() > 0);
    assert_eq!(formats::parse_run(&formats::run_to_text(&run)).unwrap(), run);
}

/// A text with a few pieces cut, doubled or replaced.
pub fn mutate(text: &str, random: &mut Random) -> String {
    const PIECES: [&str; 14] =
        ["", "-", "0", "99999999999999999999", "1e999", "nan", "\"", "[", "]", "{", "\n", "=", ".", "é"];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let from = random.below(letters.len() as u32) as usize;
        let to = (from + random.below(8) as usize).min(letters.len());
        let doubled = letters[from..to].repeat(2);
        let piece =
            if random.chance(0.2) { doubled } else { random.pick(&PIECES).unwrap().chars().collect() };
        letters.splice(from..to, piece);
    }
    letters.into_iter().collect()
}

#[test]
fn mutated_saves_are_read_or_refused_and_never_panic() {
    let mut random = Random::new(1, "mutations");
    let (mut read, mut refused) = (0, 0);
    for _ in 0..1500 {
        let items = [("progress.json", PROGRESS), ("save-level.json", SAVE)];
        let store =
            MemoryStore(items.map(|(name, text)| (name.to_owned(), mutate(text, &mut random))).into());
        let (_, loaded) = Storage::open(store, Settings::default());
        refused += loaded.problems.len();
        read += loaded.runs.iter().filter(|run| run.recording.restore().pose().position.is_finite()).count();
    }
    assert!(read > 0 && refused > 1000, "{read} read and {refused} refused");
}

#[test]
fn the_spare_stands_in_for_a_missing_file() {
    let store = MemoryStore([("progress.json.spare".to_owned(), PROGRESS.to_owned())].into());
    assert_eq!(Storage::open(store, Settings::default()).1.progress.level, 3);
}

#[test]
fn the_next_level_after_a_repeated_one_is_the_run_under_way() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    session.win();
    session.press("Enter");
    session.wait(2.0);
    session.press("Escape");
    let maze = generate(&MazeOptions::level(1, 1)).unwrap();
    let mut later = Session::open(session.storage.store, Start::Escape { maze, course: Course::level(1) });
    later.win();
    later.press("Enter");
    assert_eq!(later.game().ticks(), 120);
}

#[test]
fn starting_on_the_same_maze_again_carries_on() {
    let course = Course::Custom { seed: Some(0) };
    let start = Start::Escape { maze: generate(&MazeOptions::default()).unwrap(), course };
    let mut session = Session::open(MemoryStore::default(), start.clone());
    session.wait(1.0);
    session.press("Escape");
    assert_eq!(Session::open(session.storage.store, start).game().ticks(), 60);
}

#[test]
fn settings_left_alone_keep_following_the_system() {
    let dark = Settings { light_interface: false, ..Settings::default() };
    let (mut storage, _) = Storage::open(MemoryStore::default(), dark.clone());
    storage.serve(StorageRequest::SaveSettings(Box::new(Settings { show_body: false, ..dark.clone() })));
    let (_, loaded) = Storage::open(storage.store, Settings { light_interface: true, ..dark });
    assert!(loaded.settings.light_interface && !loaded.settings.show_body);
}

#[test]
fn saves_and_drafts_read_as_they_are_written() {
    let (save, draft) = (include_str!("../fixtures/save-v2.json"), include_str!("../fixtures/draft-v1.json"));
    let run = formats::parse_run(save).unwrap();
    assert!(run.is_assisted && run.order == 7 && run.recording.check(&run.recording.restore()).is_ok());
    assert!(!run.is_from_link);
    let newest = include_str!("../fixtures/save-v3.json");
    let from_link = formats::parse_run(newest).unwrap();
    assert!(from_link.is_from_link && from_link.recording == run.recording);
    assert_eq!(formats::run_to_text(&from_link), newest);
    assert_eq!(formats::draft_to_text(formats::parse_draft(draft).unwrap()), draft);
}

#[test]
fn progress_of_versions_two_and_three_reads_whole() {
    let text = include_str!("../fixtures/progress-v2.json");
    let progress = formats::parse_progress(text).unwrap();
    assert_eq!((progress.best[&Course::Room { number: 1 }], progress.endless), (612, 4));
    assert_eq!([1, 3].map(|number| progress.medals_on(Course::Room { number }).count()), [2, 0]);
    let newest = include_str!("../fixtures/progress-v3.json");
    assert_eq!(formats::progress_to_text(&progress), newest);
    assert_eq!(formats::parse_progress(newest).unwrap(), progress);
}

#[test]
fn a_version_one_save_is_continued_in_its_own_file() {
    let mut session =
        Session::open(MemoryStore([("save-level.json".into(), SAVE.into())].into()), Start::Campaign);
    let ticks = formats::parse_run(SAVE).unwrap().recording.commands.ticks();
    session.wait(1.0);
    session.press("Escape");
    assert_eq!(session.storage.store.names(), ["save-level.json", "save-level.json.spare"]);
    assert_eq!(session.relaunch().app.context().saves.runs()[0].recording.commands.ticks(), ticks + 60);
}

#[test]
fn a_changed_save_or_replay_is_reported() {
    let text = include_str!("../fixtures/save-v2.json");
    for (text, is_changed) in
        [(text.to_owned(), false), (text.replace("\"commands\":[", "\"commands\":[[1,0,0,1,0,0],"), true)]
    {
        let recording = formats::parse_run(&text).unwrap().recording;
        let session = Session::open(MemoryStore([("save-level.json".into(), text)].into()), Start::Campaign);
        assert_eq!(session.notices().contains("changed after"), is_changed);
        let seconds = f64::from(recording.commands.ticks()) / 60.0;
        let mut session = Session::open(MemoryStore::default(), Start::Watch(recording));
        session.wait(seconds + 0.1);
        assert_eq!(session.notices().contains("changed after"), is_changed);
    }
}

#[test]
fn a_run_past_the_readers_limit_keeps_its_last_save() {
    let mut run = formats::parse_run(SAVE).unwrap();
    run.recording.commands.push_repeated(Default::default(), MAX_TICKS - 30 - run.recording.commands.ticks());
    let store = MemoryStore([("save-level.json".into(), formats::run_to_text(&run))].into());
    let mut session = Session::open(store, Start::Campaign);
    while session.screen() == "working" {
        session.wait(1.0);
    }
    session.wait(1.0);
    assert!(session.notices().contains("100 hours"));
    session.press("Escape");
    let (_, loaded) = Storage::open(session.storage.store, Settings::default());
    assert_eq!((loaded.problems.len(), loaded.runs[0].recording.commands.ticks()), (0, MAX_TICKS));
}

#[test]
fn a_view_that_gives_the_mirrors_away_clears_the_level_but_sets_no_record() {
    for keys in ["BracketLeft ".repeat(16), "F4 F4 Escape".to_owned()] {
        let mut session = Session::open(MemoryStore::default(), Start::Campaign);
        session.press(&keys);
        session.wait(0.1);
        session.press("Escape");
        let mut later = Session::open(session.storage.store, Start::Campaign);
        later.win();
        let progress = later.relaunch().app.context().saves.progress.clone();
        assert_eq!((progress.level, progress.best.len()), (2, 0), "{keys}");
    }
}

#[test]
fn a_replay_is_shown_in_its_levels_theme_unless_one_is_saved() {
    let maze = generate(&MazeOptions::level(2, 1)).unwrap();
    let played = Session::open(MemoryStore::default(), Start::Escape { maze, course: Course::level(2) });
    for (settings, theme) in [("", "neon"), ("theme = \"crystal\"", "crystal")] {
        let store = MemoryStore([("settings.toml".into(), settings.into())].into());
        let watched = Session::open(store, Start::Watch(played.game().recording()));
        assert_eq!(watched.app.context().graphics.renderer.theme().name, theme);
    }
}

/// A browser's storage, which nobody can open in an editor.
struct Sealed(MemoryStore);

impl Store for Sealed {
    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn is_editable(&self) -> bool {
        false
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.0.write(name, text)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.0.remove(name)
    }
}

#[test]
fn a_bad_setting_that_nobody_can_edit_is_dropped_and_the_rest_kept() {
    let store = MemoryStore([("settings.toml".into(), "depth = 40\nfov = \"wide\"\n".into())].into());
    let (mut storage, loaded) = Storage::open(Sealed(store), Settings::default());
    assert_eq!((loaded.settings.depth, loaded.problems.len()), (40, 1));
    let wanted = Settings { show_body: false, ..loaded.settings };
    assert!(storage.serve(StorageRequest::SaveSettings(Box::new(wanted.clone()))).is_empty());
    let (_, loaded) = Storage::open(storage.store, Settings::default());
    assert_eq!((loaded.settings, loaded.problems.len()), (wanted, 0));
}
