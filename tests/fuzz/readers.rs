//! Each reader, its samples, and what must hold of whatever it accepts.

use std::sync::Arc;

use app::{App, Input, Launch, Start};
use figures::props;
use game::house::ROOMS;
use game::progress::Course;
use game::quest::{Cast, QuestBot, QuestRules, Tactics};
use game::{Command, Game, Recording, Rules};
use maze::{MazeOptions, generate};
use render::{Camera, Frame, Renderer, Scene};
use settings::{Key, Settings};
use storage::{Dropped, LoadedState, SaveId, SavedRun, formats, parse_backup, settings_file};
use theme::Theme;

use crate::fuzz;

const MAZE: &str = include_str!("../fixtures/maze-v1.json");
const ESCAPE: &str = include_str!("../fixtures/replay-v1.json");
const QUEST: &str = include_str!("../fixtures/replay-quest-v1.json");
const CAST: &str = include_str!("../fixtures/cast-v1.toml");

/// A new renderer takes a while to make its textures, so only one case in this many is drawn.
const DRAWN: u64 = 400;

fn play(game: &mut Game, ticks: u32) {
    let mut bot = QuestBot::new(Tactics::Sensible);
    while let Some(command) = bot.command(game).filter(|_| game.ticks() < ticks) {
        game.tick(command);
    }
    assert!(game.pose().position.is_finite() && game.maze().contains(game.cell()));
}

/// Starts the app and presses some keys, with a little time after each.
fn launch(start: Start, loaded: LoadedState, keys: &str, draw: bool) {
    let mut app = App::new(Launch { start, loaded, ..Launch::default() });
    app.resize(160, 120, 1.0);
    for key in keys.split_whitespace().map(|code| Key::named(code).unwrap()) {
        app.input(Input::key(key, true));
        app.update(0.25);
        app.input(Input::key(key, false));
        if draw {
            app.draw();
        }
    }
}

/// The start of a recording, so that mutations are not all spent on its commands.
fn shortened(text: &str) -> Recording {
    let recording = game::format::parse(text).unwrap();
    let mut game = recording.start();
    recording.playback().take(40).for_each(|command| game.tick(command));
    game.recording()
}

fn saved(course: Course, recording: Recording) -> SavedRun {
    SavedRun {
        id: SaveId::default(),
        order: 1,
        has_used_map: false,
        is_assisted: false,
        is_from_link: false,
        course,
        recording,
    }
}

#[test]
fn mazes() {
    let samples = [
        MAZE,
        include_str!("../fixtures/maze-v2.json"),
        include_str!("../fixtures/maze-v3.json"),
        include_str!("../../assets/mazes/kaleidoscope.json"),
        include_str!("../../assets/mazes/hexagonal-hall.json"),
    ];
    let (mut renderer, mut frame) = (Renderer::new(Theme::default()), Frame::new(16, 9));
    fuzz("maze", &samples, |text, _| {
        let maze = maze::format::parse(text)?;
        assert_eq!(maze::format::parse(&maze::format::to_text(&maze)).as_ref(), Ok(&maze));
        let props = figures::Moment::default().pose(props::unplayed(&maze));
        renderer.render(&Scene { objects: &props, ..Scene::new(&maze, Camera::at_start(&maze)) }, &mut frame);
        play(&mut Game::new(maze, Rules::escape(3)), 300);
        Ok(())
    });
}

#[test]
fn settings_files() {
    let (usual, written) = (Settings::default(), settings_file::to_text(&Settings::default()));
    fuzz("settings", &[&written, include_str!("../fixtures/settings-v1.toml")], |text, count| {
        let (read, mistakes) = settings_file::parse(text, usual.clone());
        assert_eq!(
            settings_file::parse(&settings_file::to_text(&read), usual.clone()),
            (read.clone(), Vec::new())
        );
        if let Some(mistake) = mistakes.first() {
            assert!((1..=text.split('\n').count()).contains(&mistake.line));
            return Err(mistake.cause.clone().into());
        }
        let changed = Settings { fov: 77.0, bindings: usual.bindings.clone(), ..read.clone() };
        assert_eq!(
            settings_file::parse(&settings_file::update(text, &read, &changed), usual.clone()).0,
            changed
        );
        launch(
            Start::Campaign,
            LoadedState { settings: read, ..LoadedState::default() },
            "KeyW KeyM F1",
            count % DRAWN == 1,
        );
        Ok(())
    });
}

#[test]
fn themes() {
    let samples = [
        include_str!("../../assets/themes/palace.toml"),
        include_str!("../../assets/themes/neon.toml"),
        include_str!("../../assets/themes/crystal.toml"),
    ];
    let maze = maze::format::parse(MAZE).unwrap();
    fuzz("theme", &samples, |text, count| {
        let theme = Theme::parse(text)?;
        assert!(theme.trim().iter().flatten().all(|part| part.from.is_finite() && part.to.is_finite()));
        if count % 50 == 1 {
            Renderer::new(theme).render(&Scene::new(&maze, Camera::at_start(&maze)), &mut Frame::new(64, 36));
        }
        Ok(())
    });
}

#[test]
fn progress_files() {
    fuzz(
        "progress",
        &[include_str!("../fixtures/progress-v1.json"), include_str!("../fixtures/progress-v2.json")],
        |text, count| {
            let progress = formats::parse_progress(text)?;
            assert_eq!(formats::parse_progress(&formats::progress_to_text(&progress)).unwrap(), progress);
            launch(
                Start::Title,
                LoadedState { progress, ..LoadedState::default() },
                "ArrowDown ArrowUp Enter KeyW",
                count % DRAWN == 1,
            );
            Ok(())
        },
    );
}

#[test]
fn saved_runs() {
    let samples =
        [(Course::level(1), ESCAPE), (Course::Daily { seed: 20_240_229 }, ESCAPE), (Course::Quest, QUEST)]
            .map(|(course, text)| formats::run_to_text(&saved(course, shortened(text))));
    fuzz("save", &samples.each_ref().map(String::as_str), |text, count| {
        let run = formats::parse_run(text)?;
        assert_eq!(formats::parse_run(&formats::run_to_text(&run)).unwrap(), run);
        if run.recording.commands.ticks() < 10_000 {
            let keys =
                if run.course == Course::level(1) { "Enter KeyW KeyM" } else { "ArrowDown Enter KeyW KeyM" };
            launch(
                Start::Title,
                LoadedState { runs: vec![run], ..LoadedState::default() },
                keys,
                count % DRAWN == 1,
            );
        }
        Ok(())
    });
}

#[test]
fn runs_saved_in_the_house() {
    let samples = [12, 24].map(|number| {
        let mut game = Game::new(ROOMS[number as usize - 1].maze(), Rules::house());
        (0..20).for_each(|_| game.tick(Command { beam: true, ..Command::default() }));
        formats::run_to_text(&saved(Course::Room { number }, game.recording()))
    });
    fuzz("house-save", &samples.each_ref().map(String::as_str), |text, count| {
        let run = formats::parse_run(text)?;
        assert_eq!(formats::parse_run(&formats::run_to_text(&run)).unwrap(), run);
        if run.recording.commands.ticks() < 10_000 {
            let loaded = LoadedState { runs: vec![run], ..LoadedState::default() };
            launch(Start::Title, loaded, "Enter KeyW KeyF KeyM", count % DRAWN == 1);
        }
        Ok(())
    });
}

#[test]
fn backups() {
    let samples = [include_str!("../fixtures/backup-v1.json"), include_str!("../fixtures/backup-v2.json")];
    fuzz("backup", &samples, |text, _| {
        let backup = parse_backup(text)?;
        if backup.best.values().all(|run| run.commands.ticks() < 10_000) {
            let mut app = App::new(Launch::default());
            let (mut storage, _) =
                storage::Storage::open(storage::MemoryStore::default(), Default::default());
            for backup in [backup, parse_backup(text)?] {
                app.input(Input::Dropped(Dropped::Backup(Box::new(backup))));
                app.update(0.25);
                while let Some(app::Request::Storage(request)) = app.next_request() {
                    storage.serve(request).into_iter().for_each(|response| app.input(response.into()));
                }
            }
            assert!(app.context().notices.texts().any(|notice| notice.contains("here already")));
        }
        Ok(())
    });
}

#[test]
fn drafts() {
    fuzz("draft", &[include_str!("../fixtures/draft-v1.json")], |text, count| {
        let draft = formats::parse_draft(text)?;
        assert_eq!(formats::parse_draft(&formats::draft_to_text(draft.clone())).unwrap(), draft);
        let loaded = LoadedState { drafts: vec![draft], ..LoadedState::default() };
        launch(Start::Title, loaded, "ArrowDown Enter KeyX", count % DRAWN == 1);
        Ok(())
    });
}

#[test]
fn replays() {
    let short = [ESCAPE, QUEST].map(|text| game::format::to_text(&shortened(text)));
    fuzz("replay", &[QUEST, &short[0], &short[1]], |text, _| {
        let recording = game::format::parse(text)?;
        assert_eq!(game::format::parse(&game::format::to_text(&recording)).unwrap(), recording);
        let mut game = recording.start();
        recording.playback().take(5000).for_each(|command| game.tick(command));
        let ticks = game.ticks();
        play(&mut game, ticks + 100);
        Ok(())
    });
}

#[test]
fn casts() {
    let maze = Arc::new(generate(&MazeOptions::level(1, 1)).unwrap());
    fuzz("cast", &[CAST, Cast::built_in().text()], |text, count| {
        let rules = QuestRules {
            encounter_chance: 0.6,
            loot_chance: 0.5,
            seed: count,
            cast: Arc::new(Cast::parse(text)?),
        };
        play(&mut Game::new(maze.clone(), Rules::quest(rules.clone())), 1500);
        if count % DRAWN == 1 {
            let rules = QuestRules { encounter_chance: 1.0, loot_chance: 0.0, ..rules };
            let start = Start::Quest { maze: Some((*maze).clone()), rules };
            launch(
                start,
                LoadedState::default(),
                "Enter KeyW KeyW KeyW KeyW KeyW KeyR KeyR Digit1 KeyX KeyX KeyF",
                true,
            );
        }
        Ok(())
    });
}

/// zlib's checksum refuses nearly every changed link, so what is mutated is the text inside it.
#[test]
fn links() {
    use base64::Engine;
    use base64::engine::general_purpose::URL_SAFE_NO_PAD;
    use maze::format::link;

    let unpack = |base64: &str| {
        let packed = URL_SAFE_NO_PAD.decode(base64.trim()).unwrap();
        String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).unwrap()
    };
    let samples =
        [include_str!("../fixtures/link-v1-underscore.txt"), include_str!("../fixtures/link-v1.txt")]
            .map(|link| unpack(link.trim_start_matches("#maze1=")));
    fuzz("link", &samples.each_ref().map(String::as_str), |text, _| {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1);
        let challenge = link::read(&format!("#maze1={}", URL_SAFE_NO_PAD.encode(packed)))?;
        assert_eq!(link::read(&link::write(&challenge.maze, challenge.hundredths)?).as_ref(), Ok(&challenge));
        play(&mut Game::new(challenge.maze, Rules::house()), 120);
        Ok(())
    });
}

/// Whatever happens to a message, the link in it gives its own maze or none.
#[test]
fn messages_that_hold_links() {
    use maze::format::link;

    let links = [include_str!("../fixtures/link-v1.txt"), include_str!("../fixtures/link-v2.txt")];
    let sent = link::read(links[0]).unwrap();
    let words = "> Try #maze 2, at 100% speed:\n".repeat(8);
    let samples = links.map(|link| format!("{words}> https://example.org/%23{}{words}", &link[1..]));
    fuzz("message", &samples.each_ref().map(String::as_str), |text, _| {
        assert_eq!(link::read(text)?, sent);
        Ok(())
    });
}
