//! The performance: a maze is carved, then solved, at a chosen pace, and can then be edited.

use std::ops::RangeInclusive;

use base::work::Job;
use game::house::Unsolved;
use maze::lattice::Cell;
use maze::{CarvingStep, Census, Generator, Maze, Mechanism, Tour};

use super::carving::Carving;
use super::draft::Draft;
use super::piece::EditError;
use super::solving::{Solving, stranded};
use super::verdict::Verdict;

/// Beats a second, as powers of two. Most steps take a few beats.
pub const TEMPOS: RangeInclusive<f64> = 1.0..=22.0;
/// Keeps the window answering while a huge maze is rushed through.
const MOST_STEPS_A_FRAME: usize = 100_000;
/// How far one step by hand ages the afterglows, in seconds.
const STEP_AGE: f64 = 0.15;
/// The beats that each kind of step takes. Rare events get time to be seen.
const SEARCH_BEATS: f64 = 3.0;
const WALK_BEATS: f64 = 4.0;
const CARVE_BEATS: f64 = 5.0;
const TRACE_BEATS: f64 = 6.0;
const OPENING_BEATS: f64 = 36.0;
const FURNISH_BEATS: f64 = 60.0;

#[derive(Debug)]
pub enum Act {
    Carving(Box<Carving>),
    /// The draft can be edited at any point of this act.
    Solving(Box<Solved>),
}

/// What a survey brings up to date.
struct Findings {
    census: Census,
    stranded: Vec<Cell>,
    verdict: Option<Verdict>,
}

#[derive(Debug)]
pub struct Solved {
    pub draft: Draft,
    pub solving: Solving,
    pub census: Census,
    /// The keys and the gate that cannot be reached.
    pub stranded: Vec<Cell>,
    /// These two are for a maze with pieces, in which nothing counts as stranded.
    pub verdict: Option<Verdict>,
    pub mechanism: Option<Mechanism>,
    /// Brings the census, the stranded and the verdict up to date, which may take some frames.
    survey: Option<Job<Findings>>,
    /// Joins up the keys and the gate, once the search has found them.
    touring: Option<Job<Option<Tour>>>,
}

impl Solved {
    fn new(maze: Maze, census: Census) -> Solved {
        let solving = Solving::new(&maze);
        let mut solved = Solved {
            draft: Draft::new(maze),
            solving,
            census,
            stranded: Vec::new(),
            verdict: None,
            mechanism: None,
            survey: None,
            touring: None,
        };
        solved.survey_anew();
        solved
    }

    /// Whether that is proved.
    pub fn is_unwinnable(&self) -> bool {
        !self.stranded.is_empty() || self.verdict.as_ref().is_some_and(Verdict::is_impossible)
    }

    /// Whether the solver has neither won it nor proved it impossible.
    pub fn is_in_doubt(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| matches!(verdict.solution, Err(Unsolved::NotFound(_))))
    }

    /// Whether the status line has a warning to give.
    pub fn is_flawed(&self) -> bool {
        self.is_unwinnable() || self.verdict.as_ref().is_some_and(|verdict| verdict.dead_end.is_some())
    }

    fn survey_anew(&mut self) {
        let maze = self.draft.maze().clone();
        self.stranded.clear();
        self.touring = None;
        self.verdict = None;
        self.mechanism = maze.has_pieces().then(|| Mechanism::new(maze.clone()));
        self.survey = Some(Job::new(async move |pace| {
            let census = Census::take(&maze, pace).await;
            match maze.has_pieces() {
                true => {
                    Findings { census, stranded: Vec::new(), verdict: Some(Verdict::on(&maze, pace).await) }
                }
                false => Findings { census, stranded: stranded(&maze, pace).await, verdict: None },
            }
        }));
        self.survey_on();
    }

    fn survey_on(&mut self) {
        if let Some(found) = self.survey.as_mut().and_then(Job::advance) {
            self.census = found.census;
            self.stranded = found.stranded;
            self.verdict = found.verdict;
            self.survey = None;
        }
    }
}

/// A new show replaces the old one whole, so nothing of that can linger.
#[derive(Debug)]
pub struct Show {
    act: Act,
    /// The last step of the carving, while it is being taken.
    furnishing: Option<Job<Maze>>,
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

    /// A finished maze, solved as fast as can be.
    pub fn open(maze: Maze) -> Show {
        let mut show = Show::of(Act::Solving(Box::new(Solved::new(maze, Census::default()))));
        show.hurry_until(Show::is_finished);
        show
    }

    fn of(act: Act) -> Show {
        Show { act, furnishing: None, paused: false, rushing: false, credit: 0.0, revision: 0 }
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

    /// With its doors as its lamps hold them.
    pub fn present_maze(&self) -> &Maze {
        self.solved().and_then(|solved| solved.mechanism.as_ref()).map_or(self.maze(), Mechanism::maze)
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
        self.solved().is_some_and(|solved| solved.solving.is_finished() && solved.survey.is_none())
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
        if let Act::Solving(solved) = &mut self.act {
            solved.survey_on();
        }
        self.credit += seconds * tempo.exp2();
        for _ in 0..MOST_STEPS_A_FRAME {
            if self.is_finished() || self.credit < 0.0 && !self.rushing {
                break;
            }
            let Some(beats) = self.step() else { break };
            self.credit -= beats;
        }
        self.credit = if self.rushing { 0.0 } else { self.credit.min(0.0) };
    }

    /// Pauses, and takes one step.
    pub fn step_by_hand(&mut self) {
        self.paused = true;
        self.rushing = false;
        self.age(STEP_AGE);
        self.step();
    }

    /// Runs to the end as fast as frames allow.
    pub fn rush(&mut self) {
        self.paused = false;
        self.rushing = true;
    }

    /// Ends the carving at once if it can, and says so. Otherwise it rushes.
    pub fn finish_carving(&mut self) -> bool {
        self.hurry_until(|show| show.solved().is_some())
    }

    /// Takes a frame's steps now, and rushes on if they are not enough.
    fn hurry_until(&mut self, is_done: fn(&Show) -> bool) -> bool {
        for _ in 0..MOST_STEPS_A_FRAME {
            if is_done(self) || self.step().is_none() {
                break;
            }
        }
        if !is_done(self) {
            self.rush();
        }
        is_done(self)
    }

    /// Runs the solver from its first step, on the same walls.
    pub fn solve_again(&mut self) {
        if !self.finish_carving() {
            return;
        }
        if let Act::Solving(solved) = &mut self.act {
            solved.solving = Solving::new(solved.draft.maze());
        }
        self.paused = false;
        self.rushing = false;
        self.credit = 0.0;
    }

    /// Edits a copy of the maze, and takes that if it differs. Says whether it did; see [`Draft::replace`].
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Maze) -> Result<(), EditError>,
        goes_on: bool,
    ) -> Option<Result<bool, EditError>> {
        let mut maze = self.solved()?.draft.maze().clone();
        let differs = change(&mut maze).map(|()| maze != *self.maze());
        if differs == Ok(true) {
            self.edit(|draft| draft.replace(maze, goes_on));
        }
        Some(differs)
    }

    /// Changes the maze, and brings the solution and the counts up to date: at once, unless it is large.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> Option<T> {
        let Act::Solving(solved) = &mut self.act else { return None };
        self.revision += 1;
        let outcome = change(&mut solved.draft);
        solved.solving = Solving::new(solved.draft.maze());
        solved.survey_anew();
        self.hurry_until(Show::is_finished);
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

    /// Returns the beats that the step takes. None means that it was
    /// a slice of longer work, and enough for one frame.
    fn step(&mut self) -> Option<f64> {
        Some(match &mut self.act {
            Act::Carving(carving) => {
                let beats = match carving.step() {
                    Some(CarvingStep::Walked(_) | CarvingStep::Erased { .. }) => WALK_BEATS,
                    Some(CarvingStep::Retreated(_)) => SEARCH_BEATS,
                    Some(CarvingStep::Carved(_)) => CARVE_BEATS,
                    Some(CarvingStep::Opened(..)) => OPENING_BEATS,
                    Some(CarvingStep::Furnished) | None => {
                        let maze = self.furnishing.get_or_insert_with(|| carving.furnishing()).advance()?;
                        self.act = Act::Solving(Box::new(Solved::new(maze, carving.census())));
                        self.furnishing = None;
                        FURNISH_BEATS
                    }
                };
                self.revision += 1;
                beats
            }
            Act::Solving(solved) if solved.solving.is_finished() => {
                solved.survey_on();
                return None;
            }
            Act::Solving(solved) if solved.solving.awaits_path() && solved.mechanism.is_some() => {
                solved.survey_on();
                let solution = solved.verdict.as_ref()?.solution.as_ref();
                solved.solving.begin_tracing(solution.map(|it| it.route.clone()).unwrap_or_default());
                TRACE_BEATS
            }
            Act::Solving(solved) if solved.solving.awaits_path() => {
                let touring = solved.touring.get_or_insert_with(|| {
                    let maze = solved.draft.maze().clone();
                    Job::new(async move |pace| Tour::of(&maze, pace).await)
                });
                solved.solving.begin_tracing(touring.advance()?.unwrap_or_default().cells);
                solved.touring = None;
                TRACE_BEATS
            }
            Act::Solving(solved) => {
                solved.solving.step(solved.draft.maze());
                if solved.solving.is_searching() { SEARCH_BEATS } else { TRACE_BEATS }
            }
        })
    }
}
