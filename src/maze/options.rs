//! What a maze is made from. Equal options give equal mazes.

use crate::Outline;

/// The largest `cols` × `rows`.
pub const MAX_CELLS: u64 = 4_000_000;
pub const MAX_KEYS: u32 = 64;

/// Columns and rows of each level. Later levels stay at the last size.
const LEVEL_SIZES: [(u32, u32); 11] =
    [(9, 5), (11, 7), (13, 8), (15, 9), (17, 10), (19, 11), (21, 12), (23, 14), (27, 15), (29, 16), (31, 17)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Loop-erased random walks: every spanning tree is equally likely.
    #[default]
    Wilson,
    /// A depth-first search: long corridors and few junctions.
    Backtracker,
}

impl Algorithm {
    pub const ALL: [Algorithm; 2] = [Algorithm::Wilson, Algorithm::Backtracker];

    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Wilson => "wilson",
            Algorithm::Backtracker => "backtracker",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MazeOptions {
    pub seed: u64,
    pub cols: u32,
    pub rows: u32,
    pub algorithm: Algorithm,
    /// Walls opened after carving; each makes one loop. If there are fewer, all are opened.
    pub extra_openings: u32,
    /// A maze too small for this many keys gets fewer.
    pub keys: u32,
    /// The share of walls that reflect, from 0 to 1. The rest are matte.
    pub mirrors: f64,
    pub outline: Outline,
    /// From 0 to 1: how firmly the backtracker keeps its direction.
    pub straightness: f64,
}

impl Default for MazeOptions {
    fn default() -> MazeOptions {
        MazeOptions {
            seed: 0,
            cols: 22,
            rows: 13,
            algorithm: Algorithm::Wilson,
            extra_openings: 10,
            keys: 3,
            mirrors: 1.0,
            outline: Outline::Rectangle,
            straightness: 0.0,
        }
    }
}

impl MazeOptions {
    /// With about one loop to thirty cells, as in the default maze.
    pub fn sized(cols: u32, rows: u32, seed: u64) -> MazeOptions {
        MazeOptions { seed, cols, rows, extra_openings: cols * rows / 28, ..MazeOptions::default() }
    }

    /// A level of the escape game, counted from 1. One seed gives a different maze at each level.
    pub fn level(level: u32, seed: u64) -> MazeOptions {
        let cleared = level.saturating_sub(1);
        let (cols, rows) = LEVEL_SIZES[(cleared as usize).min(LEVEL_SIZES.len() - 1)];
        MazeOptions {
            seed: seed ^ u64::from(cleared).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            cols,
            rows,
            // The first level has only 14 inner walls; ten openings would leave an empty hall.
            extra_openings: (cols * rows / 20).min(10),
            keys: (1 + cleared / 2).min(5),
            ..MazeOptions::default()
        }
    }

    /// Checks every limit, without making the maze.
    pub fn check(&self) -> Result<(), OptionsError> {
        let MazeOptions { cols, rows, outline, .. } = *self;
        if cols < 2 || rows < 1 {
            return Err(OptionsError::TooSmall { cols, rows });
        }
        if u64::from(cols) * u64::from(rows) > MAX_CELLS {
            return Err(OptionsError::TooLarge { cols, rows });
        }
        if outline.fit(cols as i32, rows as i32).is_none() {
            return Err(OptionsError::OutlineDoesNotFit { outline, cols, rows });
        }
        if self.keys > MAX_KEYS {
            return Err(OptionsError::TooManyKeys(self.keys));
        }
        for (name, value) in [("mirrors", self.mirrors), ("straightness", self.straightness)] {
            if !(0.0..=1.0).contains(&value) {
                return Err(OptionsError::NotAFraction { name, value });
            }
        }
        Ok(())
    }
}

/// Why no maze can be made from some options.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OptionsError {
    #[error("{cols} cols by {rows} rows is too small: a maze needs at least 2 cols and 1 row")]
    TooSmall { cols: u32, rows: u32 },
    #[error("{cols} cols by {rows} rows is {} cells: the most is 4,000,000", u64::from(*cols) * u64::from(*rows))]
    TooLarge { cols: u32, rows: u32 },
    #[error("{cols} cols by {rows} rows is too small for a {}: use at least 4 by 2", outline.name())]
    OutlineDoesNotFit { outline: Outline, cols: u32, rows: u32 },
    #[error("{0} keys are too many: the most is {MAX_KEYS}")]
    TooManyKeys(u32),
    #[error("{name} is {value}: it must be a fraction from 0 to 1")]
    NotAFraction { name: &'static str, value: f64 },
}
