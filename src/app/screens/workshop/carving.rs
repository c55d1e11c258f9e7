//! A generator being watched: its steps, and the traces they leave for the eye.

use base::work::Job;
use maze::lattice::{Cell, Side};
use maze::{CarvingStep, Census, Generator, Maze};

pub const STILL_CARVING: &str = "Editing begins when the carving ends. F skips to the end.";

/// Seconds for which a carved or erased cell stays lit.
const AFTERGLOW: f64 = 0.6;

/// How a cell looks while the maze is carved. An afterglow runs from 1 down to 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellShade {
    /// Not yet carved; it glows if a loop through it was just erased.
    Solid {
        afterglow: f32,
    },
    /// On Wilson's walk or the backtracker's stack.
    OnTrail,
    Carved {
        afterglow: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Carving {
    generator: Generator,
    /// The generator's trail as it was a step ago, which tells what an erasure took.
    trail: Vec<Cell>,
    on_trail: Vec<bool>,
    /// When each cell last changed, by `clock`.
    changed: Vec<f32>,
    clock: f64,
    census: Census,
    /// The extra openings so far.
    pub opened: Vec<(Cell, Side)>,
    pub last_step: Option<CarvingStep>,
}

impl Carving {
    pub fn new(generator: Generator) -> Carving {
        let cells = generator.maze().grid_len();
        Carving {
            generator,
            trail: Vec::new(),
            on_trail: vec![false; cells],
            changed: vec![f32::MIN; cells],
            clock: 0.0,
            census: Census::default(),
            opened: Vec::new(),
            last_step: None,
        }
    }

    pub fn maze(&self) -> &Maze {
        self.generator.maze()
    }

    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The counts of the part carved so far.
    pub fn census(&self) -> Census {
        self.census
    }

    pub fn cell_count(&self) -> usize {
        self.generator.cell_count()
    }

    pub fn is_carved(&self, cell: Cell) -> bool {
        self.generator.is_carved(cell)
    }

    /// Lets the afterglows fade.
    pub fn age(&mut self, seconds: f64) {
        self.clock += seconds;
    }

    pub fn look(&self, cell: Cell) -> CellShade {
        let Some(index) = self.maze().index(cell) else { return CellShade::Solid { afterglow: 0.0 } };
        let afterglow = (1.0 - (self.clock as f32 - self.changed[index]) / AFTERGLOW as f32).max(0.0);
        match self.generator.is_carved(cell) {
            _ if self.on_trail[index] => CellShade::OnTrail,
            true => CellShade::Carved { afterglow },
            false => CellShade::Solid { afterglow },
        }
    }

    /// What is left once [`Carving::step`] has no more to do.
    pub fn furnishing(&self) -> Job<Maze> {
        let generator = self.generator.clone();
        Job::new(async move |pace| generator.finish_paced(pace).await)
    }

    pub fn step(&mut self) -> Option<CarvingStep> {
        let step = self.generator.carve()?;
        self.follow_trail();
        match step {
            CarvingStep::Carved(cell) => {
                self.census.cells += 1;
                self.touch(cell, self.trail.last() == Some(&cell));
                let parent = self.maze().exits(cell).next();
                if let Some(parent) = parent {
                    self.count_opening([cell, parent]);
                }
            }
            CarvingStep::Opened(cell, side) => {
                self.census.loops += 1;
                self.count_opening([cell, cell.neighbour(side)]);
                self.opened.push((cell, side));
            }
            _ => {}
        }
        self.last_step = Some(step);
        Some(step)
    }

    /// A step adds one cell to the generator's trail or takes some off its end.
    fn follow_trail(&mut self) {
        while self.trail.len() > self.generator.trail().len()
            && let Some(cell) = self.trail.pop()
        {
            self.touch(cell, false);
        }
        if let Some(&cell) = self.generator.trail().get(self.trail.len()) {
            self.trail.push(cell);
            self.touch(cell, true);
        }
    }

    fn touch(&mut self, cell: Cell, on_trail: bool) {
        if let Some(index) = self.maze().index(cell) {
            self.on_trail[index] = on_trail;
            self.changed[index] = self.clock as f32;
        }
    }

    fn count_opening(&mut self, cells: [Cell; 2]) {
        for cell in cells {
            match self.maze().exits(cell).count() {
                1 => self.census.dead_ends += 1,
                2 => self.census.dead_ends -= 1,
                _ => {}
            }
        }
    }
}
