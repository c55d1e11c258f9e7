//! The maze options that every command with a maze accepts.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use files::read_maze;
use game::house::{GRADES, ROOMS, puzzle, puzzle_of_grade};
use maze::format::link::{self, Challenge};
use maze::{Algorithm, Generator, MAX_CELLS, MAX_KEYS, Maze, MazeOptions, Outline};

use crate::output::{ProgressBar, say};
use crate::{Outcome, values};

const SEED_LIMIT: u64 = 1_000_000_000;
const STEPS_BETWEEN_REPORTS: usize = 1 << 16;
/// The flags that shape a carved maze, and so go with no other source of one.
const SHAPING: [&str; 8] =
    ["cols", "rows", "algorithm", "extra_openings", "keys", "mirrors", "outline", "straightness"];

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Maze options")]
pub struct MazeArgs {
    /// Read the maze from a file, or from a link in quotes
    #[arg(long, value_name = "FILE|LINK", conflicts_with_all = SHAPING, conflicts_with_all = ["seed", "level"])]
    pub maze: Option<PathBuf>,
    /// The same seed gives the same maze everywhere [default: random, and reported]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 0..=u64::MAX))]
    pub seed: Option<u64>,
    /// A level of the escape game, which sets the size and the keys
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=u32::MAX), conflicts_with_all = SHAPING)]
    pub level: Option<u32>,
    /// A room of the House of Mirrors, from 1 to 36
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=ROOMS.len() as u32), conflicts_with_all = SHAPING, conflicts_with_all = ["maze", "seed", "level", "puzzle"])]
    pub room: Option<u32>,
    /// A new room, made from the seed and proved by the solver
    #[arg(long, conflicts_with_all = SHAPING, conflicts_with_all = ["maze", "level"])]
    pub puzzle: bool,
    /// How hard the puzzle is, from 1 to 8 [default: from 2 to 4, by the seed]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=GRADES), requires = "puzzle")]
    pub grade: Option<u32>,
    /// Cells in a row; two make one unit of width [default: 22]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 2..=MAX_CELLS as u32))]
    cols: Option<u32>,
    /// Rows of cells [default: 13]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MAX_CELLS as u32))]
    rows: Option<u32>,
    /// How the maze is carved [default: wilson]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::one_of(&Algorithm::ALL, Algorithm::name))]
    algorithm: Option<Algorithm>,
    /// How firmly the backtracker keeps its direction, from 0 to 1 [default: 0]
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction)]
    straightness: Option<f64>,
    /// Walls opened after carving, each of which makes a loop [default: 10]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 0..=u64::MAX))]
    extra_openings: Option<u64>,
    /// Keys to find [default: 3, or as many as fit]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 0..=MAX_KEYS))]
    keys: Option<u32>,
    /// The share of walls that are mirrors, from 0 to 1; the rest are matte [default: 1]
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction)]
    mirrors: Option<f64>,
    /// The maze's shape [default: rectangle]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::one_of(&Outline::ALL, Outline::name))]
    outline: Option<Outline>,
}

/// A maze, and where it came from.
pub struct ChosenMaze {
    pub maze: Maze,
    /// The seed as typed or drawn, which `MazeOptions::level` takes. A file has none.
    pub seed: Option<u64>,
    /// What the maze was made from. A file has none.
    pub options: Option<MazeOptions>,
}

impl MazeArgs {
    /// Reads or makes the maze. A seed that had to be drawn is reported on stderr.
    pub fn load(&self) -> Outcome<ChosenMaze> {
        if let Some(Challenge { maze, .. }) = self.challenge()? {
            return Ok(ChosenMaze { maze, seed: None, options: None });
        }
        if let Some(path) = &self.maze {
            return Ok(ChosenMaze { maze: read_maze(path)?, seed: None, options: None });
        }
        if let Some(number) = self.room {
            return Ok(ChosenMaze { maze: ROOMS[number as usize - 1].maze(), seed: None, options: None });
        }
        let (options, seed) = self.plan()?;
        if self.puzzle {
            let maze = self.grade.map_or_else(|| puzzle(seed), |grade| puzzle_of_grade(seed, grade));
            return Ok(ChosenMaze { maze, seed: Some(seed), options: None });
        }
        let maze = carve(Generator::new(&options)?);
        if let Some(asked) = self.keys.filter(|&asked| asked as usize > maze.keys.len()) {
            let room = maze.keys.len();
            return Err(format!(
                "--keys {asked} is too many: this maze has room for {room} far from the start"
            )
            .into());
        }
        Ok(ChosenMaze { maze, seed: Some(seed), options: Some(options) })
    }

    /// What `--maze` holds, if it is a link and not the name of a file.
    pub fn challenge(&self) -> Outcome<Option<Challenge>> {
        let text = self.maze.as_deref().filter(|path| !path.exists()).and_then(|path| path.to_str());
        let challenge = text.filter(|text| link::is_link(text)).map(link::read).transpose();
        Ok(challenge.map_err(|error| format!("the link does not work: {error}"))?)
    }

    /// Whether it is a maze that takes long to carve.
    pub fn is_large(&self) -> bool {
        self.maze.is_none() && app::MazeSource::is_large(&self.options(0))
    }

    /// The checked options and the seed, which is printed if it had to be drawn.
    pub fn plan(&self) -> Outcome<(MazeOptions, u64)> {
        let seed = self.seed.unwrap_or_else(random_seed);
        let options = self.options(seed);
        if self.straightness.is_some() && options.algorithm != Algorithm::Backtracker {
            return Err("--straightness needs --algorithm backtracker".into());
        }
        options.check()?;
        if self.seed.is_none() {
            say(format_args!("seed {seed}"));
        }
        Ok((options, seed))
    }

    fn options(&self, seed: u64) -> MazeOptions {
        if let Some(level) = self.level {
            return MazeOptions::level(level, seed);
        }
        let usual = MazeOptions::default();
        MazeOptions {
            seed,
            cols: self.cols.unwrap_or(usual.cols),
            rows: self.rows.unwrap_or(usual.rows),
            algorithm: self.algorithm.unwrap_or(usual.algorithm),
            extra_openings: self
                .extra_openings
                .map_or(usual.extra_openings, |count| count.try_into().unwrap_or(u32::MAX)),
            keys: self.keys.unwrap_or(usual.keys),
            mirrors: self.mirrors.unwrap_or(usual.mirrors),
            outline: self.outline.unwrap_or(usual.outline),
            straightness: self.straightness.unwrap_or(usual.straightness),
        }
    }
}

/// A fresh seed, short enough to read out to a friend.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) % SEED_LIMIT
}

fn carve(mut generator: Generator) -> Maze {
    let mut progress = ProgressBar::new("carving");
    while generator.nth(STEPS_BETWEEN_REPORTS).is_some() {
        progress.set(generator.carved_count(), generator.cell_count());
    }
    generator.finish()
}
