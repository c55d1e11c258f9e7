//! Makes a maze one step at a time. The animation and the instant result drain the same stepper.

mod backtracker;
mod placement;
mod strip;
mod tree;
mod wilson;

use base::work::{Pace, at_once};

use self::backtracker::Backtracker;
use self::strip::StripCarver;
use self::tree::Tree;
use self::wilson::Wilson;
use crate::lattice::{Cell, Side};
use crate::random::Random;
use crate::{Algorithm, Maze, MazeOptions, OptionsError, Wall};

pub use self::tree::CarvingStep;

/// Steps taken between two reports of progress.
const STEPS_AT_ONCE: usize = 4096;

/// Makes a whole maze at once.
pub fn generate(options: &MazeOptions) -> Result<Maze, OptionsError> {
    Ok(Generator::new(options)?.finish())
}

#[derive(Clone, Debug)]
enum Stage {
    Wilson(Wilson),
    Strip(StripCarver),
    Backtracker(Backtracker),
    /// The walls still to be opened.
    Opening(Vec<(Cell, Side)>),
    Done,
}

/// An iterator over the steps that make a maze.
#[derive(Clone, Debug)]
pub struct Generator {
    options: MazeOptions,
    tree: Tree,
    cell_count: usize,
    stage: Stage,
    random: Random,
}

impl Generator {
    pub fn new(options: &MazeOptions) -> Result<Generator, OptionsError> {
        options.check()?;
        let MazeOptions { cols, rows, outline, .. } = *options;
        let shape = outline.fit(cols as i32, rows as i32);
        let shape = shape.ok_or(OptionsError::OutlineDoesNotFit { outline, cols, rows })?;
        let maze = Maze::closed(cols as i32, rows as i32, |cell| shape.contains(cell));
        let cell_count = maze.cells().count();
        let mut random = Random::new(options.seed, "carving");
        let stage = match options.algorithm {
            Algorithm::Wilson if strip::is_long_and_thin(shape.cols, shape.rows) => {
                Stage::Strip(StripCarver::new(&maze, &mut random))
            }
            Algorithm::Wilson => {
                // Any root gives the same distribution, and a central one gives the shortest walks.
                let middle = Cell::new(maze.cols() / 2, maze.rows() / 2);
                Stage::Wilson(Wilson::new(&maze, if maze.contains(middle) { middle } else { maze.start }))
            }
            Algorithm::Backtracker => {
                let root = maze.cells().nth(random.below(cell_count as u32) as usize);
                Stage::Backtracker(Backtracker::new(root.unwrap_or(maze.start), options.straightness))
            }
        };
        let tree = Tree::new(maze);
        Ok(Generator { options: *options, tree, cell_count, stage, random })
    }

    /// The maze so far. Its start, keys, gate and orb mean nothing until the last step.
    pub fn maze(&self) -> &Maze {
        &self.tree.maze
    }

    pub fn is_carved(&self, cell: Cell) -> bool {
        self.tree.is_carved(cell)
    }

    pub fn carved_count(&self) -> usize {
        self.tree.carved_count
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// Wilson's walk or the backtracker's stack, oldest cell first.
    pub fn trail(&self) -> &[Cell] {
        match &self.stage {
            Stage::Wilson(wilson) => wilson.walk(),
            Stage::Backtracker(backtracker) => backtracker.stack(),
            _ => &[],
        }
    }

    /// Takes all the remaining steps.
    pub fn finish(self) -> Maze {
        at_once(async |pace| self.finish_paced(pace).await)
    }

    /// [`Generator::finish`], in slices.
    pub async fn finish_paced(mut self, pace: &Pace) -> Maze {
        while let steps @ 1.. = self.carve_some() {
            pace.report("Carving", self.tree.carved_count, self.cell_count);
            pace.spend(steps).await;
        }
        if self.is_about_to_furnish() {
            self.furnish(pace).await;
        }
        self.tree.maze
    }

    fn is_about_to_furnish(&self) -> bool {
        matches!(&self.stage, Stage::Opening(walls) if walls.is_empty())
    }

    /// Takes some steps, but not the last, and counts them.
    fn carve_some(&mut self) -> usize {
        std::iter::from_fn(|| self.carve()).take(STEPS_AT_ONCE).count()
    }

    /// Takes a step, unless only the last is left, which in a large maze takes long.
    #[inline]
    pub fn carve(&mut self) -> Option<CarvingStep> {
        let tree = &mut self.tree;
        let random = &mut self.random;
        let carving = match &mut self.stage {
            Stage::Wilson(wilson) => wilson.step(tree, random),
            Stage::Strip(strip) => strip.step(tree),
            Stage::Backtracker(backtracker) => backtracker.step(tree, random),
            Stage::Opening(walls) => {
                let (cell, side) = walls.pop()?;
                tree.maze.set_wall(cell, side, Wall::Open);
                return Some(CarvingStep::Opened(cell, side));
            }
            Stage::Done => return None,
        };
        carving.or_else(|| {
            self.stage = Stage::Opening(self.choose_extra_openings());
            self.carve()
        })
    }

    async fn furnish(&mut self, pace: &Pace) {
        self.stage = Stage::Done;
        self.make_walls_matte();
        pace.spend(self.cell_count).await;
        placement::furnish(&mut self.tree.maze, &self.options, pace).await;
    }

    fn choose_extra_openings(&self) -> Vec<(Cell, Side)> {
        let maze = &self.tree.maze;
        let is_inner = |&(cell, side): &(Cell, Side)| maze.contains(cell.neighbour(side));
        let mut walls: Vec<_> = standing_walls(maze).filter(is_inner).collect();
        let mut random = Random::new(self.options.seed, "openings");
        let count = walls.len().min(self.options.extra_openings as usize);
        for chosen in 0..count {
            let other = chosen + random.below((walls.len() - chosen) as u32) as usize;
            walls.swap(chosen, other);
        }
        walls.truncate(count);
        walls.reverse();
        walls
    }

    /// Makes exactly the asked share of the walls matte, every choice of them equally likely.
    fn make_walls_matte(&mut self) {
        if self.options.mirrors >= 1.0 {
            return;
        }
        let before = self.tree.maze.clone();
        let mut random = Random::new(self.options.seed, "matte");
        let mut unseen = standing_walls(&before).count() as u32;
        let mut wanted = (f64::from(unseen) * (1.0 - self.options.mirrors)).round() as u32;
        for (cell, side) in standing_walls(&before) {
            if random.below(unseen) < wanted {
                self.tree.maze.set_wall(cell, side, Wall::Matte);
                wanted -= 1;
            }
            unseen -= 1;
        }
    }
}

impl Iterator for Generator {
    type Item = CarvingStep;

    fn next(&mut self) -> Option<CarvingStep> {
        self.carve().or_else(|| {
            self.is_about_to_furnish().then(|| {
                at_once(async |pace| self.furnish(pace).await);
                CarvingStep::Furnished
            })
        })
    }
}

fn standing_walls(maze: &Maze) -> impl Iterator<Item = (Cell, Side)> + '_ {
    maze.sides().filter(|&(cell, side)| maze.wall(cell, side) != Wall::Open)
}
