//! What a maze is generated from.

/// The generator's options. Equal options give the same maze on every platform and in every version.
///
/// Start from [`MazeOptions::new`], and set the fields that should differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MazeOptions {
    /// Triangles to a row, from 2. A maze has at most 4,000,000 cells.
    pub cols: u32,
    /// Rows, from 1.
    pub rows: u32,
    /// Chooses the walls, and the places of the start, keys, gate and orb.
    pub seed: u64,
    /// How the corridors are carved.
    pub algorithm: Algorithm,
    /// The shape of the whole maze.
    pub outline: Outline,
    /// Walls opened after carving; each makes one loop.
    pub extra_openings: u32,
    /// Up to 64. A maze too small for them gets fewer.
    pub keys: u32,
    /// The share of walls that reflect, from 0 to 1. The rest are matte.
    pub mirrors: f64,
    /// From 0 to 1: how firmly the backtracker keeps its direction.
    pub straightness: f64,
}

/// A way to carve a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Loop-erased random walks: every spanning tree is equally likely.
    #[default]
    Wilson,
    /// A depth-first search: long corridors and few junctions.
    Backtracker,
}

/// The shape of a maze within its `cols` × `rows`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outline {
    /// Every cell.
    #[default]
    Rectangle,
    /// As tall as fits, and stretched to the full width.
    Hexagon,
    /// The largest equilateral triangle that fits, pointing north.
    Triangle,
}

impl MazeOptions {
    /// A rectangle of mirrors by Wilson's algorithm, with ten extra openings and three keys.
    pub fn new(cols: u32, rows: u32, seed: u64) -> MazeOptions {
        let maze::MazeOptions { extra_openings, keys, mirrors, straightness, .. } = Default::default();
        let (algorithm, outline) = Default::default();
        MazeOptions { cols, rows, seed, algorithm, outline, extra_openings, keys, mirrors, straightness }
    }

    pub(super) fn inner(&self) -> maze::MazeOptions {
        let MazeOptions { cols, rows, seed, extra_openings, keys, mirrors, straightness, .. } = *self;
        let algorithm = match self.algorithm {
            Algorithm::Wilson => maze::Algorithm::Wilson,
            Algorithm::Backtracker => maze::Algorithm::Backtracker,
        };
        let outline = match self.outline {
            Outline::Rectangle => maze::Outline::Rectangle,
            Outline::Hexagon => maze::Outline::Hexagon,
            Outline::Triangle => maze::Outline::Triangle,
        };
        maze::MazeOptions {
            cols,
            rows,
            seed,
            algorithm,
            outline,
            extra_openings,
            keys,
            mirrors,
            straightness,
        }
    }
}
