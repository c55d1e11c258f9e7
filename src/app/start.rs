//! How a session begins.

use super::screens::{Play, QuestIntroduction, QuestSetup, Title};
use super::workshop::Workshop;
use super::{Context, Course, Device, Memory, SavedRun};
use crate::game::quest::QuestRules;
use crate::game::{FIRST_HINTS, Recording, Rules};
use crate::maze::{Maze, MazeOptions};
use crate::theme::Theme;

/// All that a platform knows and the app cannot find out.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub start: Start,
    pub memory: Memory,
    /// Random: every new maze of the session follows from it.
    pub seed: u64,
    /// From [`crate::game::daily_seed`].
    pub today: u64,
    /// These two outrank the settings, for this session only.
    pub depth: Option<u32>,
    pub theme: Option<Theme>,
    /// Which controls to show until the user touches one.
    pub device: Device,
    pub can_quit: bool,
    /// Lets the profiler split a frame by stage.
    pub clock: Option<crate::render::Clock>,
}

/// A mode that a command line or a link can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartMode {
    Explore,
    Escape,
    Quest,
    Workshop,
}

impl StartMode {
    pub const ALL: [StartMode; 4] =
        [StartMode::Explore, StartMode::Escape, StartMode::Quest, StartMode::Workshop];

    pub fn name(self) -> &'static str {
        match self {
            StartMode::Explore => "explore",
            StartMode::Escape => "escape",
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
    CarryOn(SavedRun),
    Watch(Recording),
    /// With no maze, the player picks its size.
    Quest {
        maze: Option<Maze>,
        rules: QuestRules,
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
    pub(super) fn open(self, cx: &mut Context) {
        let title = Title::new(cx);
        cx.push(title);
        let play = match self.or_saved(&cx.runs) {
            Start::Title => return,
            Start::Carve(options) => return Workshop::carve(options, cx),
            Start::Edit { name, maze } => return Workshop::open(name, maze, cx),
            Start::Explore { maze, options } => Play::explore(maze, options),
            Start::Quest { maze: None, rules } => return cx.push(QuestSetup::new(rules)),
            Start::Quest { maze: Some(maze), rules } => return cx.push(QuestIntroduction { maze, rules }),
            Start::Campaign => Play::campaign(cx),
            Start::Escape { course, .. } if course == Course::level(cx.progress.level) => Play::campaign(cx),
            Start::Escape { maze, course } => Play::start(course, maze, Rules::escape(FIRST_HINTS)),
            Start::CarryOn(run) => Play::carry_on(&run),
            Start::Watch(recording) => Play::watch(&recording),
        };
        // Nobody has clicked anything yet, so it would be rude to take the pointer.
        cx.push(play.with_pointer_free());
    }

    /// Repeating a command, or reloading a link, carries on with the run that it began.
    fn or_saved(self, runs: &[SavedRun]) -> Start {
        let is_same = |run: &&SavedRun| match &self {
            Start::Escape { maze, course } => run.course == *course && *run.recording.maze == *maze,
            Start::Quest { maze: Some(maze), rules } => {
                run.recording.rules.quest.as_ref() == Some(rules) && *run.recording.maze == *maze
            }
            _ => false,
        };
        runs.iter().find(is_same).cloned().map_or(self, Start::CarryOn)
    }
}
