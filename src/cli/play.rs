//! `play`: opens the window.

use std::time::{SystemTime, UNIX_EPOCH};

use app::{Destination, Device, Launch, MazeSource, Start};
use desktop::present::PresenterChoice;
use desktop::window::{self, WindowOptions};
use files::{Home, read_theme};
use game::progress::Course;
use game::{Mode, seed_of_day};
use settings::Settings;
use storage::Storage;

use crate::Outcome;
use crate::maze_args::{ChosenMaze, MazeArgs, random_seed};
use crate::output::say;
use crate::quest::QuestArgs;
use crate::values::{self, Size};

/// Open the game
#[derive(clap::Args, Default)]
#[command(after_help = "Example:\n  mirror-maze play --mode explore --seed 7 --depth 32 --theme neon")]
pub struct Arguments {
    /// Go straight into a mode [default: the title; with maze options, explore; with --level, escape; with --room or --puzzle, house]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = values::one_of(&Destination::ALL, Destination::name))]
    mode: Option<Destination>,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    quest: QuestArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

/// The options of every command that opens the window.
#[derive(clap::Args, Default)]
pub struct WindowArgs {
    /// The most reflections on a sight line, from 0 to 4096 [default: as in the settings]
    #[arg(long, value_name = "N", value_parser = values::depth)]
    depth: Option<u32>,
    /// The window's size in pixels [default: as it was left]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// Start in full screen
    #[arg(long)]
    fullscreen: bool,
    /// palace, neon, crystal, lanterns, or a theme file [default: as in the settings]
    #[arg(long, value_name = "NAME|FILE")]
    theme: Option<String>,
    /// How the picture reaches the window
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = "auto")]
    presenter: PresenterChoice,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { mode, window, quest, maze } = arguments;
    // Exploring always loads a maze here, so that a seed drawn for it is printed.
    let is_given = maze != MazeArgs::default() || mode == Some(Destination::Play(Mode::Explore));
    let mut start = Start::choose(mode, is_given.then(|| load(&maze)).transpose()?, random_seed())?;
    quest.apply(&mut start)?;
    window.open(start, maze.challenge()?.is_some())
}

fn load(wanted: &MazeArgs) -> Outcome<MazeSource> {
    if let Some(challenge) = wanted.challenge()? {
        return Ok(challenge.into());
    }
    if wanted.is_large() {
        let (options, seed) = wanted.plan()?;
        return Ok(MazeSource::Generated { options, seed, level: None, carved: None });
    }
    let ChosenMaze { maze, seed, options } = wanted.load()?;
    if wanted.room.is_some() || wanted.puzzle {
        let course = wanted.room.map_or(Course::Puzzle { seed }, |number| Course::Room { number });
        return Ok(MazeSource::Room { maze, course });
    }
    if let Some((options, seed)) = options.zip(seed) {
        return Ok(MazeSource::Generated { options, seed, level: wanted.level, carved: Some(maze) });
    }
    let name = wanted.maze.as_ref().and_then(|path| path.file_stem()).unwrap_or_default();
    Ok(MazeSource::File { name: name.to_string_lossy().into(), maze })
}

impl WindowArgs {
    /// Opens the window on a screen, and returns when it is closed.
    pub fn open(self, start: Start, is_link: bool) -> Outcome {
        let theme = self.theme.as_deref().map(read_theme).transpose()?;
        let (storage, loaded) = Storage::open(Home::find(), Settings::default());
        for problem in &loaded.problems {
            say(format_args!("warning: {problem}"));
        }
        static EPOCH: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        let launch = Launch {
            start,
            is_link,
            loaded,
            seed: random_seed(),
            today: Some(today),
            depth: self.depth,
            theme,
            device: Device::Keyboard,
            can_quit: true,
            offers_fullscreen: false,
            clock: Some(|| EPOCH.elapsed().as_secs_f64()),
            baking: Default::default(),
        };
        let size = self.size.map(|size| [size.width as u32, size.height as u32]);
        Ok(window::run(
            launch,
            storage,
            WindowOptions { size, presenter: self.presenter, fullscreen: self.fullscreen },
        )?)
    }
}

fn today() -> u64 {
    seed_of_day(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400)
}
