//! How a session begins.

use base::work::Job;
use game::progress::Course;
use game::{FIRST_HINTS, Recording, Rules};
use maze::format::link::{self, Challenge};
use maze::{Generator, Maze, MazeOptions, OptionsError, generate};
use storage::{LoadedState, SavedRun};
use theme::Theme;

use crate::screens::workshop::Workshop;
use crate::screens::{self, Play, Title};
use crate::{Context, Device};

/// A larger maze is carved once the window is open.
const MOST_CELLS_AT_ONCE: u64 = 20_000;

/// All that a platform knows and the app cannot find out.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub start: Start,
    pub loaded: LoadedState,
    /// Random: every new maze of the session follows from it.
    pub seed: u64,
    /// Gives [`game::seed_of_day`] for the present day.
    pub today: Option<fn() -> u64>,
    /// These two outrank the settings, for this session only.
    pub depth: Option<u32>,
    pub theme: Option<Theme>,
    /// Which controls to show until the user touches one.
    pub device: Device,
    pub can_quit: bool,
    /// Whether full screen needs a button: a window has its frame and its keys.
    pub offers_fullscreen: bool,
    /// Lets the profiler split a frame by stage.
    pub clock: Option<render::Clock>,
}

/// A mode that a command line or a link can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartMode {
    Explore,
    Escape,
    House,
    Quest,
    Workshop,
}

impl StartMode {
    pub const ALL: [StartMode; 5] =
        [StartMode::Explore, StartMode::Escape, StartMode::House, StartMode::Quest, StartMode::Workshop];

    pub fn name(self) -> &'static str {
        match self {
            StartMode::Explore => "explore",
            StartMode::Escape => "escape",
            StartMode::House => "house",
            StartMode::Quest => "quest",
            StartMode::Workshop => "workshop",
        }
    }
}

/// The first screen. The title lies beneath each of the others.
#[derive(Clone, Debug, Default)]
pub enum Start {
    #[default]
    Title,
    /// `options` are what the maze was made from, and shape the next one.
    Explore {
        maze: Maze,
        options: Option<MazeOptions>,
    },
    /// The run under way, or else the next level.
    Campaign,
    Escape {
        maze: Maze,
        course: Course,
    },
    /// The room under way, or else the next.
    NextRoom,
    Room {
        maze: Maze,
        course: Course,
    },
    CarryOn(SavedRun),
    Watch(Recording),
    /// A mode that has first screens of its own. With no maze, it asks for one.
    Mode {
        maze: Option<Maze>,
        rules: Rules,
    },
    /// A large maze, to be carved in view and then played under these rules.
    Large {
        options: MazeOptions,
        rules: Rules,
    },
    /// The workshop, carving this maze or else a new one.
    Carve(Option<MazeOptions>),
    /// The workshop, on a maze that exists.
    Edit {
        name: String,
        maze: Maze,
    },
}

/// The maze that a command line or a link describes.
pub enum MazeSource {
    Generated {
        options: MazeOptions,
        /// As it was given: a level's options hold one derived from it.
        seed: u64,
        level: Option<u32>,
        /// The maze, if the caller has made it already.
        carved: Option<Maze>,
    },
    File {
        name: String,
        maze: Maze,
    },
    /// A room of the House, a generated one or one from a link, and which.
    Room {
        maze: Maze,
        course: Course,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error("this maze has no gate to escape by; try --mode explore")]
    NoGate,
}

impl From<Challenge> for MazeSource {
    /// A maze with no gate can only be explored.
    fn from(challenge: Challenge) -> MazeSource {
        match challenge.maze.gate {
            Some(_) => MazeSource::Room { course: Course::of_challenge(&challenge), maze: challenge.maze },
            None => MazeSource::File { name: challenge.maze.decor.name.clone(), maze: challenge.maze },
        }
    }
}

impl MazeSource {
    pub fn is_large(options: &MazeOptions) -> bool {
        u64::from(options.cols) * u64::from(options.rows) > MOST_CELLS_AT_ONCE
    }

    fn into_maze(self) -> Result<Maze, OptionsError> {
        match self {
            MazeSource::Generated { options, carved: None, .. } => generate(&options),
            MazeSource::Generated { carved: Some(maze), .. }
            | MazeSource::File { maze, .. }
            | MazeSource::Room { maze, .. } => Ok(maze),
        }
    }

    fn into_escapable_maze(self) -> Result<Maze, StartError> {
        Some(self.into_maze()?).filter(|maze| maze.gate.is_some()).ok_or(StartError::NoGate)
    }
}

impl Start {
    /// What a mode and a maze, either of which may be left out, ask for. Flags and links both come here.
    pub fn choose(
        mode: Option<StartMode>,
        source: Option<MazeSource>,
        fresh_seed: u64,
    ) -> Result<Start, StartError> {
        let fresh = MazeOptions { seed: fresh_seed, ..MazeOptions::default() };
        let (options, seed, level) = match source {
            Some(MazeSource::Generated { options, seed, level, .. }) => (Some(options), Some(seed), level),
            Some(MazeSource::File { .. } | MazeSource::Room { .. }) => (None, None, None),
            None => (Some(fresh), Some(fresh_seed), None),
        };
        let implied = match source {
            Some(MazeSource::Room { .. }) => StartMode::House,
            Some(MazeSource::File { ref maze, .. }) if maze.has_pieces() && maze.gate.is_some() => {
                StartMode::House
            }
            _ if level.is_some() => StartMode::Escape,
            _ => StartMode::Explore,
        };
        let Some(mode) = mode.or(source.is_some().then_some(implied)) else { return Ok(Start::Title) };
        if let Some(MazeSource::Generated { options, carved: None, .. }) = source
            && MazeSource::is_large(&options)
        {
            options.check()?;
            let rules = match mode {
                StartMode::Explore => Rules::explore(),
                StartMode::Escape => Rules::escape(FIRST_HINTS),
                StartMode::House => Rules::house(),
                StartMode::Quest => screens::quest::usual_rules(seed),
                StartMode::Workshop => return Ok(Start::Carve(Some(options))),
            };
            return Ok(Start::Large { options, rules });
        }
        Ok(match (mode, source) {
            (StartMode::Explore, None) => Start::Explore { maze: generate(&fresh)?, options },
            (StartMode::Explore, Some(source)) => Start::Explore { maze: source.into_maze()?, options },
            (StartMode::Escape, None) => Start::Campaign,
            (StartMode::Escape, Some(source)) => {
                let level = level.zip(seed).map(|(number, seed)| Course::Level { number, seed });
                Start::Escape {
                    maze: source.into_escapable_maze()?,
                    course: level.unwrap_or(Course::Custom { seed }),
                }
            }
            (StartMode::House, None) => Start::NextRoom,
            (StartMode::House, Some(MazeSource::Room { maze, course })) => Start::Room { maze, course },
            (StartMode::House, Some(source)) => {
                Start::Room { maze: source.into_escapable_maze()?, course: Course::Puzzle { seed: None } }
            }
            (StartMode::Quest, source) => Start::in_mode(source, screens::quest::usual_rules(seed))?,
            (StartMode::Workshop, Some(MazeSource::File { name, maze })) => Start::Edit { name, maze },
            (StartMode::Workshop, Some(MazeSource::Room { maze, course })) => {
                Start::Edit { name: course.to_string(), maze }
            }
            (StartMode::Workshop, _) => Start::Carve(options),
        })
    }

    fn in_mode(source: Option<MazeSource>, rules: Rules) -> Result<Start, StartError> {
        Ok(Start::Mode { maze: source.map(MazeSource::into_escapable_maze).transpose()?, rules })
    }

    pub(super) fn open(self, cx: &mut Context) {
        let title = Title::new(cx.host.fresh_seed());
        cx.screens.push(title);
        if let (false, Some(draft)) = (matches!(self, Start::Title), cx.saves.drafts().first()) {
            cx.notices.tell(format_args!("Your edits to “{}” are kept: see the title", draft.name));
        }
        self.enter(cx);
    }

    /// Opens a link that was pasted, over whatever is open.
    pub(super) fn open_link(text: &str, cx: &mut Context) {
        match link::read(text).map(|challenge| Start::choose(None, Some(challenge.into()), 0)) {
            Ok(Ok(start)) => start.enter(cx),
            Ok(Err(error)) => cx.notices.warn(error),
            Err(error) => cx.notices.warn(format_args!("This link does not work: {error}")),
        }
    }

    fn enter(self, cx: &mut Context) {
        let play = match self.or_saved(cx.saves.runs()) {
            Start::Title => return,
            Start::Large { options, rules } => return Start::carve_large(options, rules, cx),
            Start::Carve(options) => return Workshop::carve(options, cx),
            Start::Edit { name, maze } => return Workshop::open(name, maze, cx),
            Start::Explore { maze, options } => Job::done(Play::explore(maze, options)),
            Start::Mode { maze, rules } => return screens::introduce(maze, rules, &mut cx.screens),
            Start::Campaign => Play::campaign(&cx.saves),
            Start::Escape { course, .. } if course == Course::level(cx.saves.progress.level) => {
                Play::campaign(&cx.saves)
            }
            Start::Escape { maze, course } => {
                Job::done(Play::start(course, maze, Rules::escape(FIRST_HINTS)))
            }
            Start::NextRoom => match screens::house::present_room(&cx.saves) {
                Some(course) => Play::in_house(course, &cx.saves),
                None => return screens::house::play(cx),
            },
            Start::Room { maze, course } => Job::done(Play::start(course, maze, Rules::house())),
            Start::CarryOn(run) => Play::carry_on(&run),
            Start::Watch(recording) => Job::done(Play::watch(&recording, screens::course_of(&recording))),
        };
        // Nobody has clicked anything yet, so it would be rude to take the pointer.
        cx.screens.open(play.map(Play::with_pointer_free));
    }

    fn carve_large(options: MazeOptions, rules: Rules, cx: &mut Context) {
        let generator = match Generator::new(&options) {
            Ok(generator) => generator,
            Err(error) => return cx.notices.warn(error),
        };
        cx.screens.run(Job::new(async move |pace| generator.finish_paced(pace).await), move |maze, cx| {
            let start = match rules.mode.name() {
                game::explore::NAME => Start::Explore { maze, options: Some(options) },
                game::escape::NAME => {
                    Start::Escape { maze, course: Course::Custom { seed: Some(options.seed) } }
                }
                game::house::NAME => Start::Room { maze, course: Course::Puzzle { seed: None } },
                _ => Start::Mode { maze: Some(maze), rules },
            };
            start.enter(cx);
        });
    }

    /// Repeating a command, or reloading a link, carries on with the run that it began.
    fn or_saved(self, runs: &[SavedRun]) -> Start {
        let is_same = |run: &&SavedRun| match &self {
            Start::Escape { maze, course } | Start::Room { maze, course } => {
                run.course == *course && *run.recording.maze == *maze
            }
            Start::Mode { maze: Some(maze), rules } => {
                run.recording.rules == *rules && *run.recording.maze == *maze
            }
            _ => false,
        };
        runs.iter().find(is_same).cloned().map_or(self, Start::CarryOn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generated(level: Option<u32>) -> Option<MazeSource> {
        Some(MazeSource::Generated { options: MazeOptions::level(2, 7), seed: 7, level, carved: None })
    }

    #[test]
    fn the_maze_implies_a_mode_that_is_left_out() {
        assert!(matches!(Start::choose(None, None, 1), Ok(Start::Title)));
        assert!(matches!(Start::choose(None, generated(None), 1), Ok(Start::Explore { .. })));
        let level = Start::choose(None, generated(Some(2)), 1);
        assert!(matches!(level, Ok(Start::Escape { course: Course::Level { number: 2, seed: 7 }, .. })));
    }

    #[test]
    fn a_maze_with_no_gate_can_be_explored_but_not_escaped() {
        let file = || Some(MazeSource::File { name: "Cell".into(), maze: Maze::closed(1, 1, |_| true) });
        assert!(matches!(Start::choose(Some(StartMode::Escape), file(), 1), Err(StartError::NoGate)));
        assert!(matches!(Start::choose(None, file(), 1), Ok(Start::Explore { options: None, .. })));
    }
}
