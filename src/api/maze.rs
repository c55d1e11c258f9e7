//! A maze, its cells and its walls, and the ways through it on foot and by sight.

use std::fmt;

use glam::DVec2;

use maze::lattice::{self, Side};

use crate::api::{Camera, Error, ErrorKind, MazeOptions};

/// A triangle of the lattice. It spans x from `col / 2` to `col / 2 + 1`, and rows count northwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From 0 in the west.
    pub col: i32,
    /// From 0 in the south.
    pub row: i32,
}

impl Cell {
    /// The cell that a maze file writes as `[col, row]`.
    pub const fn new(col: i32, row: i32) -> Cell {
        Cell { col, row }
    }

    /// The cell that holds a point.
    pub fn containing(x: f64, y: f64) -> Cell {
        Cell::of(lattice::Cell::containing(DVec2::new(x, y)))
    }

    /// Its middle, as `[x, y]`.
    pub fn centre(self) -> [f64; 2] {
        self.inner().centre().into()
    }

    /// The three cells that share a side with it, whether or not a maze has them.
    pub fn neighbours(self) -> [Cell; 3] {
        Side::ALL.map(|side| Cell::of(self.inner().neighbour(side)))
    }

    fn of(cell: lattice::Cell) -> Cell {
        Cell::new(cell.col, cell.row)
    }

    fn inner(self) -> lattice::Cell {
        lattice::Cell::new(self.col, self.row)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.col, self.row)
    }
}

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wall {
    /// An archway that bodies and light pass.
    Open,
    /// It stops bodies and reflects light.
    Mirror,
    /// It stops both.
    Matte,
    /// It stops bodies and passes light. A one-way mirror is this from one cell, and a mirror from the other.
    Glass,
}

impl Wall {
    fn of(wall: maze::Wall) -> Wall {
        match wall {
            maze::Wall::Open => Wall::Open,
            maze::Wall::Mirror => Wall::Mirror,
            maze::Wall::Matte => Wall::Matte,
            maze::Wall::Glass => Wall::Glass,
        }
    }

    fn inner(self) -> maze::Wall {
        match self {
            Wall::Open => maze::Wall::Open,
            Wall::Mirror => maze::Wall::Mirror,
            Wall::Matte => maze::Wall::Matte,
            Wall::Glass => maze::Wall::Glass,
        }
    }
}

/// The part of a sight line that lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// Where it begins, as `[x, y]`.
    pub from: [f64; 2],
    /// Where it meets a side of the cell.
    pub to: [f64; 2],
    /// The cell that it crosses.
    pub cell: Cell,
    /// What stands at `to`.
    pub wall: Wall,
    /// The reflections before this segment.
    pub bounces: u32,
}

/// A maze of triangular cells, with its start, keys, gate and orb.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze(pub(super) maze::Maze);

impl Maze {
    /// Carves `cols` × `rows` cells by Wilson's algorithm, with ten extra openings.
    /// A seed gives the same maze on every platform and in every version.
    pub fn generate(cols: u32, rows: u32, seed: u64) -> Result<Maze, Error> {
        Maze::generate_with(&MazeOptions::new(cols, rows, seed))
    }

    /// Carves the maze that `mirror-maze generate` writes for the same options.
    pub fn generate_with(options: &MazeOptions) -> Result<Maze, Error> {
        maze::generate(&options.inner()).map(Maze).map_err(|cause| Error::new(ErrorKind::MazeOptions, cause))
    }

    /// Reads the text of a maze file.
    pub fn from_json(text: &str) -> Result<Maze, Error> {
        let parsed = maze::format::parse(super::without_bom(text));
        parsed.map(Maze).map_err(|cause| Error::new(ErrorKind::MazeFile, cause))
    }

    /// The text of its maze file.
    pub fn to_json(&self) -> String {
        maze::format::to_text(&self.0)
    }

    /// A camera where the player starts.
    pub fn start(&self) -> Camera {
        let start = self.0.start.centre();
        Camera::new(start.x, start.y, self.0.heading)
    }

    /// The cell in which the player starts.
    pub fn start_cell(&self) -> Cell {
        Cell::of(self.0.start)
    }

    /// The cells that hold a key.
    pub fn keys(&self) -> impl Iterator<Item = Cell> + '_ {
        self.0.keys.iter().copied().map(Cell::of)
    }

    /// The cell of the way out, if it has one.
    pub fn gate(&self) -> Option<Cell> {
        self.0.gate.map(Cell::of)
    }

    /// Its cells, row by row from the south-west.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.0.cells().map(Cell::of)
    }

    /// Whether the cell is one of its own.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(cell.inner())
    }

    /// What stands between one of its cells and a neighbour, which may lie beyond the rim.
    pub fn wall(&self, cell: Cell, neighbour: Cell) -> Result<Wall, Error> {
        Ok(Wall::of(self.0.wall(cell.inner(), self.side(cell, neighbour)?)))
    }

    /// Changes that wall, for both cells. An opening or glass in the rim is refused.
    pub fn set_wall(&mut self, cell: Cell, neighbour: Cell, wall: Wall) -> Result<(), Error> {
        if self.0.set_wall(cell.inner(), self.side(cell, neighbour)?, wall.inner()) {
            return Ok(());
        }
        let cause = format_args!("the opening would lead to {neighbour}, which is outside the maze");
        Err(Error::new(ErrorKind::OutsideMaze, cause))
    }

    /// The cells of a shortest walk, both ends included, if there is one.
    pub fn shortest_path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let path = maze::shortest_path(&self.0, from.inner(), to.inner())?;
        Some(path.into_iter().map(Cell::of).collect())
    }

    /// Follows the camera's heading from mirror to mirror, until a matte wall or its `depth` ends it.
    /// Pillars and figures do not stop it. It is empty for a camera outside the maze.
    pub fn sight_line(&self, camera: &Camera) -> impl Iterator<Item = Segment> + use<'_> {
        let Camera { x, y, heading, depth, .. } = *camera;
        let line = maze::SightLine::new(&self.0, DVec2::new(x, y), lattice::direction(heading));
        line.take_while(move |segment| segment.bounces <= depth).map(|segment| Segment {
            from: segment.from.into(),
            to: segment.to.into(),
            cell: Cell::of(segment.cell),
            wall: Wall::of(segment.wall),
            bounces: segment.bounces,
        })
    }

    fn side(&self, cell: Cell, neighbour: Cell) -> Result<Side, Error> {
        if !self.contains(cell) {
            return Err(Error::new(ErrorKind::OutsideMaze, format_args!("{cell} is outside the maze")));
        }
        cell.inner().side_towards(neighbour.inner()).ok_or_else(|| {
            let [a, b, c] = cell.neighbours();
            let cause = format_args!("{cell} touches {a}, {b} and {c}, but not {neighbour}");
            Error::new(ErrorKind::NotNeighbours, cause)
        })
    }
}
