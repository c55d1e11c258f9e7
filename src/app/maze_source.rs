//! Where the maze of a session's first run comes from.

use game::Mode;
use game::progress::Course;
use maze::format::link::Challenge;
use maze::{Maze, MazeOptions, OptionsError, generate};

/// A larger maze is carved once the window is open.
const MOST_CELLS_AT_ONCE: u64 = 20_000;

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

    /// The mode that suits it, where none is asked for.
    pub(super) fn implied_mode(&self) -> Mode {
        match self {
            MazeSource::Room { .. } => Mode::House,
            MazeSource::File { maze, .. } if maze.has_pieces() && maze.gate.is_some() => Mode::House,
            MazeSource::Generated { level: Some(_), .. } => Mode::Escape,
            MazeSource::File { .. } | MazeSource::Generated { level: None, .. } => Mode::Explore,
        }
    }

    pub(super) fn into_maze(self) -> Result<Maze, OptionsError> {
        match self {
            MazeSource::Generated { options, carved: None, .. } => generate(&options),
            MazeSource::Generated { carved: Some(maze), .. }
            | MazeSource::File { maze, .. }
            | MazeSource::Room { maze, .. } => Ok(maze),
        }
    }

    pub(super) fn into_escapable_maze(self) -> Result<Maze, StartError> {
        Some(self.into_maze()?).filter(|maze| maze.gate.is_some()).ok_or(StartError::NoGate)
    }
}
