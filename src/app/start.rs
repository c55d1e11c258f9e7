//! The first screen of a session, as flags and links ask for it.

use base::work::Job;
use game::progress::{Course, Standing};
use game::quest::QuestRules;
use game::{FIRST_HINTS, Mode, Recording, Rules};
use maze::format::link;
use maze::{Generator, Maze, MazeOptions, generate};
use storage::SavedRun;

use crate::screens::workshop::Workshop;
use crate::screens::{self, Play, Title};
use crate::{Context, MazeSource, StartError};

/// What `--mode`, or `mode` in a link, can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Play(Mode),
    Workshop,
}

impl Destination {
    /// Every mode, then the workshop.
    pub const ALL: [Destination; Mode::ALL.len() + 1] = {
        let mut all = [Destination::Workshop; _];
        let mut index = 0;
        while index < Mode::ALL.len() {
            all[index] = Destination::Play(Mode::ALL[index]);
            index += 1;
        }
        all
    };

    pub fn name(self) -> &'static str {
        match self {
            Destination::Play(mode) => mode.name(),
            Destination::Workshop => "workshop",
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
    /// A quest's introduction or, with no maze, the screen that sets one up.
    Quest {
        maze: Option<Maze>,
        rules: QuestRules,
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

impl Start {
    /// What a mode and a maze, either of which may be left out, ask for. Flags and links both come here.
    pub fn choose(
        destination: Option<Destination>,
        source: Option<MazeSource>,
        fresh_seed: u64,
    ) -> Result<Start, StartError> {
        match (destination, source) {
            (None, None) => Ok(Start::Title),
            (None, Some(source)) => Start::playing(source.implied_mode(), source),
            (Some(Destination::Play(mode)), Some(source)) => Start::playing(mode, source),
            (Some(Destination::Play(mode)), None) => Start::with_no_maze(mode, fresh_seed),
            (Some(Destination::Workshop), source) => Start::in_workshop(source, fresh_seed),
        }
    }

    fn with_no_maze(mode: Mode, fresh_seed: u64) -> Result<Start, StartError> {
        Ok(match mode {
            Mode::Explore => {
                let options = MazeOptions { seed: fresh_seed, ..MazeOptions::default() };
                Start::Explore { maze: generate(&options)?, options: Some(options) }
            }
            Mode::Escape => Start::Campaign,
            Mode::House => Start::NextRoom,
            Mode::Quest => Start::Quest { maze: None, rules: QuestRules::new(fresh_seed) },
        })
    }

    fn playing(mode: Mode, source: MazeSource) -> Result<Start, StartError> {
        let (options, seed, level) = match source {
            MazeSource::Generated { options, seed, level, .. } => (Some(options), Some(seed), level),
            MazeSource::File { .. } | MazeSource::Room { .. } => (None, None, None),
        };
        let dice_seed = seed.unwrap_or(0);
        if let MazeSource::Generated { options, carved: None, .. } = source
            && MazeSource::is_large(&options)
        {
            options.check()?;
            return Ok(Start::Large { options, rules: Rules::usual(mode, dice_seed) });
        }
        Ok(match (mode, source) {
            (Mode::Explore, source) => Start::Explore { maze: source.into_maze()?, options },
            (Mode::Escape, source) => {
                let level = level.zip(seed).map(|(number, seed)| Course::Level { number, seed });
                let course = level.unwrap_or(Course::Custom { seed });
                Start::Escape { maze: source.into_escapable_maze()?, course }
            }
            (Mode::House, MazeSource::Room { maze, course }) => Start::Room { maze, course },
            (Mode::House, source) => {
                Start::Room { maze: source.into_escapable_maze()?, course: Course::Puzzle { seed: None } }
            }
            (Mode::Quest, source) => {
                Start::Quest { maze: Some(source.into_escapable_maze()?), rules: QuestRules::new(dice_seed) }
            }
        })
    }

    fn in_workshop(source: Option<MazeSource>, fresh_seed: u64) -> Result<Start, StartError> {
        Ok(match source {
            Some(MazeSource::File { name, maze }) => Start::Edit { name, maze },
            Some(MazeSource::Room { maze, course }) => Start::Edit { name: course.to_string(), maze },
            Some(MazeSource::Generated { options, .. }) => {
                options.check()?;
                Start::Carve(Some(options))
            }
            None => Start::Carve(Some(MazeOptions { seed: fresh_seed, ..MazeOptions::default() })),
        })
    }

    pub(super) fn open(self, is_link: bool, cx: &mut Context) {
        let title = Title::new(cx.host.fresh_seed());
        cx.screens.push(title);
        if let (false, Some(draft)) = (matches!(self, Start::Title), cx.saves.drafts().first()) {
            cx.notices
                .tell(format_args!("Your edits to “{}” are kept: see More, then Unfinished", draft.name));
        }
        if is_link { self.follow(cx) } else { self.enter(cx) }
    }

    /// What a link opens is somebody else's, and leaves the player's own place in the game as it is.
    fn follow(self, cx: &mut Context) {
        let progress = &cx.saves.progress;
        let start = match self {
            Start::Room { maze, course: Course::Room { number } }
                if progress.standing(number) == Standing::Locked =>
            {
                Start::Room { maze, course: Course::Puzzle { seed: None } }
            }
            start => start,
        };
        let is_own_level =
            matches!(start, Start::Escape { course, .. } if course == Course::level(progress.level));
        cx.host.is_following_link = !is_own_level && !matches!(start, Start::Campaign | Start::NextRoom);
        start.enter(cx);
    }

    /// Opens a link that was pasted, over whatever is open.
    pub(super) fn open_link(text: &str, cx: &mut Context) {
        match link::read(text).map(|challenge| Start::choose(None, Some(challenge.into()), 0)) {
            Ok(Ok(start)) => start.follow(cx),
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
            Start::Quest { maze, rules } => return screens::quest::introduce(maze, rules, &mut cx.screens),
            Start::Campaign => Play::campaign(&cx.saves),
            Start::Escape { course, .. } if course == Course::level(cx.saves.progress.level) => {
                Play::campaign(&cx.saves)
            }
            Start::Escape { maze, course } => {
                Job::done(Play::start(course, maze, Rules::escape(FIRST_HINTS)))
            }
            Start::NextRoom => match screens::house::present_room(&cx.saves) {
                Some(course) => Play::in_house(course, &cx.saves),
                None => return screens::house::enter(cx),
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
            let start = match rules.mode() {
                Mode::Explore => Start::Explore { maze, options: Some(options) },
                Mode::Escape => Start::Escape { maze, course: Course::Custom { seed: Some(options.seed) } },
                Mode::House => Start::Room { maze, course: Course::Puzzle { seed: None } },
                Mode::Quest => {
                    let rules = rules.quest_rules().expect("a quest has its rules").clone();
                    Start::Quest { maze: Some(maze), rules }
                }
            };
            start.enter(cx);
        });
    }

    /// Repeating a command, or reloading a link, carries on with the run that it began.
    fn or_saved(self, runs: &[SavedRun]) -> Start {
        let is_same = |run: &&SavedRun| match &self {
            Start::Escape { maze, course } | Start::Room { maze, course } => {
                run.course == *course && run.recording.maze.plays_like(maze)
            }
            Start::Quest { maze: Some(maze), rules } => {
                run.recording.rules.quest_rules() == Some(rules) && *run.recording.maze == *maze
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
        assert!(matches!(
            Start::choose(Some(Destination::Play(Mode::Escape)), file(), 1),
            Err(StartError::NoGate)
        ));
        assert!(matches!(Start::choose(None, file(), 1), Ok(Start::Explore { options: None, .. })));
    }
}
