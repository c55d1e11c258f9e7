//! The performance: a maze is carved, then solved, at a chosen pace, and can then be edited.

use std::ops::RangeInclusive;

use super::carving::Carving;
use super::draft::Draft;
use super::solving::{Solving, stranded};
use crate::lattice::Cell;
use crate::maze::{Census, Generator, Maze, Step};

/// Beats a second, as powers of two. Most steps take a few beats.
pub const TEMPOS: RangeInclusive<f64> = 1.0..=22.0;
/// Keeps the window answering while a huge maze is rushed through.
const MOST_STEPS_A_FRAME: usize = 100_000;
/// How far one step by hand ages the afterglows, in seconds.
const STEP_AGE: f64 = 0.15;

#[derive(Clone, Debug)]
pub enum Act {
    Carving(Box<Carving>),
    /// The draft can be edited at any point of this act.
    Solving(Box<Solved>),
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub draft: Draft,
    pub solving: Solving,
    pub census: Census,
    /// The keys and the gate that cannot be reached.
    pub stranded: Vec<Cell>,
}

impl Solved {
    fn new(maze: Maze) -> Solved {
        let (solving, census, stranded) = (Solving::new(&maze), Census::of(&maze), stranded(&maze));
        Solved { draft: Draft::new(maze), solving, census, stranded }
    }
}

/// A new show replaces the old one whole, so nothing of that can linger.
#[derive(Clone, Debug)]
pub struct Show {
    act: Act,
    pub paused: bool,
    rushing: bool,
    /// Beats that have passed and are not yet spent.
    credit: f64,
    revision: u64,
}

impl Show {
    pub fn carve(generator: Generator) -> Show {
        Show::of(Act::Carving(Box::new(Carving::new(generator))))
    }

    /// A finished maze, already solved.
    pub fn open(maze: Maze) -> Show {
        let mut solved = Solved::new(maze);
        solved.solving.finish(solved.draft.maze());
        Show::of(Act::Solving(Box::new(solved)))
    }

    fn of(act: Act) -> Show {
        Show { act, paused: false, rushing: false, credit: 0.0, revision: 0 }
    }

    /// The tempo at which a maze of this size takes about a quarter of a minute.
    pub fn tempo_for(cells: usize) -> f64 {
        (2.0 * (cells as f64 * 0.8).log2()).round().clamp(8.0, 2.0 * TEMPOS.end()) / 2.0
    }

    pub fn act(&self) -> &Act {
        &self.act
    }

    pub fn maze(&self) -> &Maze {
        match &self.act {
            Act::Carving(carving) => carving.maze(),
            Act::Solving(solved) => solved.draft.maze(),
        }
    }

    /// None until the carving is over.
    pub fn solved(&self) -> Option<&Solved> {
        match &self.act {
            Act::Carving(_) => None,
            Act::Solving(solved) => Some(solved),
        }
    }

    /// Changes whenever the maze may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn census(&self) -> Census {
        match &self.act {
            Act::Carving(carving) => carving.census(),
            Act::Solving(solved) => solved.census,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.solved().is_some_and(|solved| solved.solving.is_finished())
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_finished()
    }

    pub fn is_edited(&self) -> bool {
        self.solved().is_some_and(|solved| solved.draft.is_edited())
    }

    pub fn advance(&mut self, seconds: f64, tempo: f64) {
        if !self.is_running() {
            return;
        }
        self.age(seconds);
        self.credit += seconds * tempo.exp2();
        for _ in 0..MOST_STEPS_A_FRAME {
            if self.is_finished() || self.credit < 0.0 && !self.rushing {
                break;
            }
            self.credit -= self.step();
        }
        self.credit = if self.rushing { 0.0 } else { self.credit.min(0.0) };
    }

    /// Pauses, and takes one step.
    pub fn step_by_hand(&mut self) {
        (self.paused, self.rushing) = (true, false);
        self.age(STEP_AGE);
        self.step();
    }

    /// Runs to the end as fast as frames allow.
    pub fn rush(&mut self) {
        (self.paused, self.rushing) = (false, true);
    }

    /// Ends the carving at once, for whatever needs the whole maze now.
    pub fn finish_carving(&mut self) {
        while self.solved().is_none() {
            self.step();
        }
    }

    /// Runs the solver from its first step, on the same walls.
    pub fn solve_again(&mut self) {
        self.finish_carving();
        if let Act::Solving(solved) = &mut self.act {
            solved.solving = Solving::new(solved.draft.maze());
        }
        (self.paused, self.rushing, self.credit) = (false, false, 0.0);
    }

    /// Changes the maze, and brings the solution and the counts up to date at once.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> Option<T> {
        let Act::Solving(solved) = &mut self.act else { return None };
        self.revision += 1;
        let outcome = change(&mut solved.draft);
        let maze = solved.draft.maze();
        (solved.solving, solved.census, solved.stranded) =
            (Solving::new(maze), Census::of(maze), stranded(maze));
        solved.solving.finish(maze);
        Some(outcome)
    }

    pub fn mark_saved(&mut self, maze: Option<Maze>) {
        if let Act::Solving(solved) = &mut self.act {
            solved.draft.mark_saved(maze);
        }
    }

    fn age(&mut self, seconds: f64) {
        if let Act::Carving(carving) = &mut self.act {
            carving.age(seconds);
        }
    }

    /// Returns the beats that the step takes: rare events get time to be seen.
    fn step(&mut self) -> f64 {
        self.revision += u64::from(self.solved().is_none());
        match &mut self.act {
            Act::Carving(carving) => match carving.step() {
                Some(Step::Walked(_) | Step::Erased { .. }) => 4.0,
                Some(Step::Retreated(_)) => 3.0,
                Some(Step::Carved(_)) => 5.0,
                Some(Step::Opened(..)) => 36.0,
                Some(Step::Furnished) | None => {
                    self.act = Act::Solving(Box::new(Solved::new(carving.maze().clone())));
                    60.0
                }
            },
            Act::Solving(solved) => {
                solved.solving.step(solved.draft.maze());
                if solved.solving.is_searching() { 3.0 } else { 6.0 }
            }
        }
    }
}
