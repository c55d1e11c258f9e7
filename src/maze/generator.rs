//! Makes a maze one step at a time. The animation and the instant result drain the same stepper.

use base::work::{Pace, at_once};

use crate::backtracker::Backtracker;
use crate::lattice::{Cell, Side};
use crate::random::Random;
use crate::strip::{self, StripCarver};
use crate::wilson::Wilson;
use crate::{Algorithm, Maze, MazeOptions, OptionsError, Wall, placement};

/// Makes a whole maze at once.
pub fn generate(options: &MazeOptions) -> Result<Maze, OptionsError> {
    Ok(Generator::new(options)?.finish())
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Wilson's walk began at, or moved on to, a cell.
    Walked(Cell),
    /// The walk met itself at a cell, and the loop was erased.
    Erased { back_to: Cell, cells: u32 },
    /// A cell joined the maze.
    Carved(Cell),
    /// The backtracker left a cell that has no uncarved neighbour.
    Retreated(Cell),
    /// An extra opening was made.
    Opened(Cell, Side),
    /// The matte walls, start, keys, gate and orb were placed. This is the last step.
    Furnished,
}

/// The maze being carved, and which of its cells have joined the tree.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub maze: Maze,
    carved: Vec<bool>,
    carved_count: usize,
}

impl Site {
    #[inline]
    pub fn is_carved(&self, cell: Cell) -> bool {
        self.maze.index(cell).is_some_and(|index| self.carved[index])
    }

    /// Adds a cell to the tree, with an opening to the neighbour that it hangs from.
    pub fn carve(&mut self, cell: Cell, parent: Option<Cell>) -> Step {
        if let Some(index) = self.maze.index(cell) {
            self.carved[index] = true;
            self.carved_count += 1;
        }
        if let Some(side) = parent.and_then(|parent| cell.side_towards(parent)) {
            self.maze.set_wall(cell, side, Wall::Open);
        }
        Step::Carved(cell)
    }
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
    site: Site,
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
        let site = Site { carved: vec![false; maze.grid_len()], carved_count: 0, maze };
        Ok(Generator { options: *options, site, cell_count, stage, random })
    }

    /// The maze so far. Its start, keys, gate and orb mean nothing until the last step.
    pub fn maze(&self) -> &Maze {
        &self.site.maze
    }

    pub fn is_carved(&self, cell: Cell) -> bool {
        self.site.is_carved(cell)
    }

    pub fn carved_count(&self) -> usize {
        self.site.carved_count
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
            pace.report("Carving", self.site.carved_count, self.cell_count);
            pace.spend(steps).await;
        }
        if self.is_about_to_furnish() {
            self.furnish(pace).await;
        }
        self.site.maze
    }

    fn is_about_to_furnish(&self) -> bool {
        matches!(&self.stage, Stage::Opening(walls) if walls.is_empty())
    }

    /// Takes some steps, but not the last, and counts them.
    fn carve_some(&mut self) -> usize {
        std::iter::from_fn(|| self.carve()).take(4096).count()
    }

    /// Takes a step, unless only the last is left, which in a large maze takes long.
    #[inline]
    pub fn carve(&mut self) -> Option<Step> {
        let site = &mut self.site;
        let random = &mut self.random;
        let carving = match &mut self.stage {
            Stage::Wilson(wilson) => wilson.step(site, random),
            Stage::Strip(strip) => strip.step(site),
            Stage::Backtracker(backtracker) => backtracker.step(site, random),
            Stage::Opening(walls) => {
                let (cell, side) = walls.pop()?;
                site.maze.set_wall(cell, side, Wall::Open);
                return Some(Step::Opened(cell, side));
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
        self.dull_walls();
        pace.spend(self.cell_count).await;
        placement::furnish(&mut self.site.maze, &self.options, pace).await;
    }

    fn choose_extra_openings(&self) -> Vec<(Cell, Side)> {
        let maze = &self.site.maze;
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
    fn dull_walls(&mut self) {
        if self.options.mirrors >= 1.0 {
            return;
        }
        let before = self.site.maze.clone();
        let mut random = Random::new(self.options.seed, "matte");
        let mut unseen = standing_walls(&before).count() as u32;
        let mut wanted = (f64::from(unseen) * (1.0 - self.options.mirrors)).round() as u32;
        for (cell, side) in standing_walls(&before) {
            if random.below(unseen) < wanted {
                self.site.maze.set_wall(cell, side, Wall::Matte);
                wanted -= 1;
            }
            unseen -= 1;
        }
    }
}

impl Iterator for Generator {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.carve().or_else(|| {
            self.is_about_to_furnish().then(|| {
                at_once(async |pace| self.furnish(pace).await);
                Step::Furnished
            })
        })
    }
}

fn standing_walls(maze: &Maze) -> impl Iterator<Item = (Cell, Side)> + '_ {
    maze.sides().filter(|&(cell, side)| maze.wall(cell, side) != Wall::Open)
}
