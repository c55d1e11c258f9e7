//! Proves that a maze can be won, by Dijkstra's search over where the player stands, the setting
//! and the keys. Walking is no step of its own: one flood gives the way to everything within reach.
//!
//! The way that it finds has the fewest actions. Its walk is short, but may not be the shortest: each
//! setting is searched on from only the first place at which it is reached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use base::work::{Pace, at_once};
use maze::lattice::{Cell, Side};
use maze::{Distances, Flood, Maze, Mechanism, Panel, Setting, Tour};

use super::shots::{FAIR_MARGIN, Shot, shootable, shots};

/// A shot with one mirror fewer is worth walking this many cells for: a hint should be easy to follow.
const BOUNCE_COST: u32 = 6;
/// With more keys than this, they are taken nearest first and not in every order.
const MOST_KEYS_ORDERED: usize = 6;
/// In cells visited. It bounds the wait for a hint in a maze made to be hard.
const MOST_EFFORT: usize = 30_000_000;
const STATE_EFFORT: usize = 400;
const SHOTS_EFFORT: usize = 2000;

/// One thing to do, after walking to its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Take {
        cell: Cell,
    },
    Swing {
        from: Cell,
        hinge: usize,
    },
    /// From the middle of the cell.
    Shine {
        from: Cell,
        heading: f64,
        crystal: usize,
    },
    PassThrough {
        from: Cell,
        side: Side,
    },
    Leave {
        cell: Cell,
    },
}

impl Step {
    pub fn cell(self) -> Cell {
        match self {
            Step::Take { cell } | Step::Leave { cell } => cell,
            Step::Swing { from, .. } | Step::Shine { from, .. } | Step::PassThrough { from, .. } => from,
        }
    }

    /// Whether it takes more than walking.
    pub fn is_action(self) -> bool {
        !matches!(self, Step::Take { .. } | Step::Leave { .. })
    }
}

/// What the player is allowed, besides walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub lantern: bool,
    pub hinges: bool,
    pub looking_glass: bool,
    /// Shots through the narrowest gap, from anywhere in a cell. They show what short cuts a maze has.
    pub trick_shots: bool,
}

impl Abilities {
    pub const ALL: Abilities =
        Abilities { lantern: true, hinges: true, looking_glass: true, trick_shots: false };
    pub const WALKING: Abilities =
        Abilities { lantern: false, hinges: false, looking_glass: false, trick_shots: false };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub steps: Vec<Step>,
    /// Every cell entered, from the start to the gate.
    pub route: Vec<Cell>,
    /// The openings passed.
    pub moves: u32,
    /// A time that a player who knows the way can make without running.
    pub par_seconds: u32,
    /// How many settings the search had to try.
    pub settings_tried: usize,
}

impl Solution {
    /// The swings, shots and steps through the looking-glass.
    pub fn actions(&self) -> usize {
        self.steps.iter().filter(|step| step.is_action()).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("the maze has no gate, so it cannot be won")]
    NoGate,
    #[error("no use of its pieces leads to every key and the gate")]
    NoWay,
    #[error("it has too many settings to try")]
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub setting: Setting,
    /// A bit for each key that is held.
    pub keys: u64,
    pub cell: Cell,
}

pub fn solve(maze: &Maze) -> Result<Solution, Unsolved> {
    solve_with(maze, Abilities::ALL)
}

pub fn solve_with(maze: &Maze, abilities: Abilities) -> Result<Solution, Unsolved> {
    at_once(async |pace| solve_paced(maze, abilities, pace).await)
}

/// [`solve_with`], in slices.
pub async fn solve_paced(maze: &Maze, abilities: Abilities, pace: &Pace) -> Result<Solution, Unsolved> {
    let mechanism = Mechanism::new(maze.clone());
    let start = State { setting: mechanism.setting(), keys: 0, cell: maze.start };
    Search::new(mechanism, abilities).run(start, pace).await
}

/// The cells of a way to win, whether or not the maze has pieces.
pub async fn tour(maze: &Maze, pace: &Pace) -> Option<Tour> {
    if !maze.has_pieces() {
        return Tour::of(maze, pace).await;
    }
    Some(Tour { cells: solve_paced(maze, Abilities::ALL, pace).await.ok()?.route, is_shortest: false })
}

/// The first step of the best way on from the middle of a run.
pub(super) fn next_step(mechanism: &Mechanism, state: State) -> Option<Step> {
    let solution =
        at_once(async |pace| Search::new(mechanism.clone(), Abilities::ALL).run(state, pace).await);
    solution.ok()?.steps.first().copied()
}

/// Actions, and then cells walked.
type Cost = (u32, u32);

struct Search {
    mechanism: Mechanism,
    abilities: Abilities,
    /// The lowest cost found for each state, with the state and the step before it.
    best: BTreeMap<State, (Cost, Option<(State, Step)>)>,
    /// States that a mere walk leads to from one that has been searched.
    covered: BTreeSet<State>,
    /// Each setting with the lasting crystals that its lamps light.
    settled: BTreeMap<Setting, Setting>,
    shots: BTreeMap<(Setting, Cell), Vec<Shot>>,
    /// For each crystal, whether the lantern could ever light it.
    is_shootable: Vec<bool>,
    effort: usize,
}

impl Search {
    fn new(mechanism: Mechanism, abilities: Abilities) -> Search {
        Search {
            is_shootable: shootable(mechanism.maze()),
            mechanism,
            abilities,
            best: BTreeMap::new(),
            covered: BTreeSet::new(),
            settled: BTreeMap::new(),
            shots: BTreeMap::new(),
            effort: 0,
        }
    }

    async fn run(mut self, start: State, pace: &Pace) -> Result<Solution, Unsolved> {
        self.mechanism.maze().gate.ok_or(Unsolved::NoGate)?;
        self.best.insert(start, ((0, 0), None));
        // The flag marks a state that has gone on to the gate.
        let mut queue = BinaryHeap::from([Reverse(((0, 0), false, start))]);
        while let Some(Reverse((cost, has_left, state))) = queue.pop() {
            if has_left {
                return Ok(self.solution(state));
            }
            if cost > self.best[&state].0 || self.covered.contains(&state) {
                continue;
            }
            let effort_before = self.effort;
            for (step, walk) in self.steps_from(state, pace).await {
                let cost = (cost.0 + u32::from(step.is_action()), cost.1 + walk);
                self.covered.extend(step.is_action().then_some(State { cell: step.cell(), ..state }));
                if let Step::Leave { .. } = step {
                    queue.push(Reverse((cost, true, state)));
                    continue;
                }
                let next = self.after(state, step);
                if self.best.get(&next).is_none_or(|&(known, _)| cost < known) {
                    self.best.insert(next, (cost, Some((state, step))));
                    queue.push(Reverse((cost, false, next)));
                }
            }
            pace.spend(self.effort - effort_before).await;
            if self.effort > MOST_EFFORT {
                return Err(Unsolved::TooLarge);
            }
        }
        Err(Unsolved::NoWay)
    }

    fn after(&mut self, state: State, step: Step) -> State {
        let State { setting, keys, .. } = state;
        let setting = match step {
            Step::Take { cell } => {
                let key = self.mechanism.maze().keys.iter().position(|&key| key == cell);
                return State { setting, keys: keys | key.map_or(0, |key| 1 << key), cell };
            }
            Step::Swing { hinge, .. } => setting.swinging(hinge),
            Step::Shine { crystal, .. } => setting.lighting(crystal),
            Step::PassThrough { .. } => setting.stepping_through(),
            Step::Leave { .. } => setting,
        };
        let setting = *self.settled.entry(setting).or_insert_with(|| {
            self.mechanism.set(setting);
            self.mechanism.setting()
        });
        State { setting, keys, cell: step.cell() }
    }

    /// Each step that can be taken, with the walk to it.
    async fn steps_from(&mut self, state: State, pace: &Pace) -> Vec<(Step, u32)> {
        self.mechanism.set(state.setting);
        let mut flood = Flood::new(self.mechanism.maze(), state.cell);
        while flood.step(self.mechanism.maze()).is_some() {}
        self.effort += STATE_EFFORT + flood.explored().len() + self.mechanism.maze().grid_len() / 16;
        let mut steps = self.goals(state, flood.distances());
        let mechanism = &self.mechanism;
        let maze = self.mechanism.maze();
        for hinge in (0..maze.hinges().len()).filter(|_| self.abilities.hinges) {
            steps.extend(mechanism.stands(hinge).map(|from| Step::Swing { from, hinge }));
        }
        if self.abilities.looking_glass && maze.has_panels() {
            for &from in flood.explored() {
                let sides =
                    Side::ALL.into_iter().filter(|&side| maze.panel(from, side) == Panel::LookingGlass);
                steps.extend(sides.map(|side| Step::PassThrough { from, side }));
            }
        }
        if self.abilities.lantern {
            steps.extend(self.plainest_shots(&flood, pace).await);
        }
        steps.into_iter().filter_map(|step| Some((step, flood.distances().get(step.cell())?))).collect()
    }

    /// The keys still to take, or else the gate.
    fn goals(&self, state: State, walks: &Distances) -> Vec<Step> {
        let maze = self.mechanism.maze();
        let is_there = |&cell: &Cell| self.mechanism.is_real(cell) && walks.get(cell).is_some();
        if state.keys.count_ones() as usize == maze.keys.len() {
            return maze.gate.filter(is_there).map(|cell| Step::Leave { cell }).into_iter().collect();
        }
        let left = maze.keys.iter().enumerate().filter(|(key, _)| state.keys >> key & 1 == 0);
        let mut cells: Vec<Cell> = left.map(|(_, &cell)| cell).filter(is_there).collect();
        if maze.keys.len() > MOST_KEYS_ORDERED {
            cells.sort_by_key(|&cell| walks.get(cell));
            cells.truncate(1);
        }
        cells.into_iter().map(|cell| Step::Take { cell }).collect()
    }

    /// For each crystal, the shot that has the least walking and the fewest mirrors.
    async fn plainest_shots(&mut self, flood: &Flood, pace: &Pace) -> impl Iterator<Item = Step> + use<> {
        let mechanism = &self.mechanism;
        let is_wanted = |crystal: usize| self.is_shootable[crystal] && !mechanism.is_lit(crystal);
        let no_shot_yet = |crystal| (if is_wanted(crystal) { u32::MAX } else { 0 }, None);
        let mut best: Vec<_> = (0..self.is_shootable.len()).map(no_shot_yet).collect();
        // A crystal would be in the way of a player who stood in it.
        for &from in flood.explored().iter().filter(|&&cell| mechanism.maze().crystal_in(cell).is_none()) {
            let walk = flood.distances().get(from).unwrap_or(0);
            if best.iter().all(|&(cost, _)| cost <= walk) || self.effort > MOST_EFFORT {
                break;
            }
            let found = self.shots.entry((mechanism.setting(), from)).or_insert_with(|| {
                self.effort += SHOTS_EFFORT;
                match self.abilities.trick_shots {
                    true => trick_shots(mechanism, from),
                    false => shots(mechanism, from.centre(), FAIR_MARGIN),
                }
            });
            for &Shot { crystal, heading, bounces, .. } in &*found {
                let cost = walk + bounces * BOUNCE_COST;
                if cost < best[crystal].0 {
                    best[crystal] = (cost, Some(Step::Shine { from, heading, crystal }));
                }
            }
            pace.spend(SHOTS_EFFORT).await;
        }
        best.into_iter().filter_map(|(_, step)| step)
    }

    fn solution(mut self, last: State) -> Solution {
        let gate = self.mechanism.maze().gate.map(|cell| (last, Step::Leave { cell }));
        let mut taken: Vec<_> = std::iter::successors(gate, |(state, _)| self.best[state].1).collect();
        taken.reverse();
        let mut route = vec![taken[0].0.cell];
        for &(state, step) in &taken {
            self.mechanism.set(state.setting);
            let maze = self.mechanism.maze();
            route.extend(Distances::from(maze, step.cell()).route(maze, state.cell).skip(1));
        }
        let steps: Vec<Step> = taken.into_iter().map(|(_, step)| step).collect();
        let moves = route.len() as u32 - 1;
        let actions = steps.iter().filter(|step| step.is_action()).count() as u32;
        let par_seconds = (4 + moves * 2 / 3 + actions * 3).next_multiple_of(5);
        Solution { steps, route, moves, par_seconds, settings_tried: self.settled.len().max(1) }
    }
}

fn trick_shots(mechanism: &Mechanism, cell: Cell) -> Vec<Shot> {
    let centre = cell.centre();
    let by_pillars = cell.corners().map(|corner| centre.lerp(corner, 0.45));
    let by_sides = cell.corners().map(|corner| centre.lerp(corner, -0.22));
    let eyes = by_pillars.into_iter().chain(by_sides).chain([centre]);
    eyes.flat_map(|eye| shots(mechanism, eye, 0.0)).collect()
}
