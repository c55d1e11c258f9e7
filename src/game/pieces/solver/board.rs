//! The maze as the searches see it: from a state, where a walk leads and what can be done there.
//! Walking is no step of its own, as one flood gives the way to everything within reach.

use std::collections::BTreeMap;

use base::work::Pace;
use maze::lattice::{Cell, Side};
use maze::{Door, Flood, Maze, Mechanism, Opening, Panel, Setting};

use super::fair_shots::{Shot, fair_shots, shootable};
use super::looks::{Look, fair_looks};
use super::solution::{Obstacle, Step};
use super::trick_shots::trick_shot;
use crate::pieces::{Onlooker, Touch};

/// A shot with one mirror fewer is worth walking this many cells for: a hint should be easy to follow.
const BOUNCE_COST: u32 = 6;
/// What a search is charged, in cells visited. Puzzles and recorded hints depend on where a search
/// gives up, so these must not change.
const STATE_EFFORT: usize = 400;
const FAIR_SHOTS_EFFORT: usize = 2000;
const CELLS_CLEARED_PER_EFFORT: usize = 16;
/// Looking for shots takes this many times longer than it is charged.
const FAIR_SHOTS_SLOWNESS: usize = 3;
/// Where a trick shot will do, a fair one is sought from only so many of the nearest cells.
const MOST_CELLS_BEFORE_A_TRICK: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub setting: Setting,
    /// A bit for each key that is held.
    pub keys: u64,
    pub cell: Cell,
}

/// Each step of a way, with the state before it.
pub type Way = Vec<(State, Step)>;

/// Why a search ended with no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It tried everything that it knows of.
    Exhausted,
    OverBudget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shots {
    /// From the middle of a cell, and with room for a shaky hand.
    Fair,
    /// From anywhere, at any distance, and through the narrowest gap.
    Trick,
}

pub struct Board<'a> {
    mechanism: Mechanism,
    pub pace: &'a Pace,
    effort: usize,
    budget: usize,
    /// For each crystal, whether the lantern could ever light it.
    is_shootable: Vec<bool>,
    /// Each setting with the lasting crystals that its lamps light.
    settled: BTreeMap<Setting, Setting>,
    fair_shots: BTreeMap<(Setting, Cell), Vec<Shot>>,
    /// By the setting, the first of the cells within reach, and the crystal.
    trick_shots: BTreeMap<(Setting, Option<Cell>, usize), Option<Step>>,
}

impl<'a> Board<'a> {
    pub async fn new(mechanism: Mechanism, pace: &'a Pace) -> Board<'a> {
        Board {
            is_shootable: shootable(mechanism.maze(), pace).await,
            mechanism,
            pace,
            effort: 0,
            budget: 0,
            settled: BTreeMap::new(),
            fair_shots: BTreeMap::new(),
            trick_shots: BTreeMap::new(),
        }
    }

    /// As it stands in the state that was last entered.
    pub fn mechanism(&self) -> &Mechanism {
        &self.mechanism
    }

    pub fn maze(&self) -> &Maze {
        self.mechanism.maze()
    }

    pub fn settings_tried(&self) -> usize {
        self.settled.len().max(1)
    }

    /// Begins a search that may visit so many cells.
    pub fn allow(&mut self, budget: usize) {
        self.effort = 0;
        self.budget = budget;
    }

    pub fn charge(&mut self, effort: usize) {
        self.effort = self.effort.saturating_add(effort);
    }

    pub fn check_budget(&self) -> Result<(), Failure> {
        if self.effort > self.budget { Err(Failure::OverBudget) } else { Ok(()) }
    }

    /// Sets the pieces as a state has them, and floods what a walk can reach.
    pub async fn enter(&mut self, state: State) -> Flood {
        self.mechanism.set(state.setting);
        let setting_up = STATE_EFFORT + self.maze().grid_len() / CELLS_CLEARED_PER_EFFORT;
        self.pace.spend(setting_up).await;
        let flood = Flood::whole(self.maze(), state.cell, self.pace).await;
        self.charge(setting_up + flood.explored().len());
        flood
    }

    /// The state that a step other than an undo leads to.
    pub fn after(&mut self, state: State, step: Step) -> State {
        let cell = step.cell();
        let setting = match step {
            Step::Take { cell: taken } | Step::Look { touch: Touch::Fetch { key: taken }, .. } => {
                let key = self.maze().keys.iter().position(|&key| key == taken);
                return State { keys: state.keys | key.map_or(0, |key| 1 << key), cell, ..state };
            }
            Step::Swing { hinge, .. } => state.setting.swinging(hinge),
            Step::Shine { crystal, .. } | Step::Look { touch: Touch::Kindle { crystal }, .. } => {
                state.setting.lighting(crystal)
            }
            Step::Unlock { door, .. } | Step::Look { touch: Touch::Unlock { door }, .. } => {
                state.setting.unlocking(door)
            }
            Step::Lift { pane, .. } => state.setting.moving_pane(pane, None),
            Step::Hang { from, side, pane } => {
                state.setting.moving_pane(pane, Some(Opening::new(from, side)))
            }
            Step::PassThrough { .. } => state.setting.stepping_through(),
            Step::Undo { .. } | Step::Leave { .. } | Step::Look { touch: Touch::Leave, .. } => state.setting,
        };
        State { setting: self.settle(setting), cell, ..state }
    }

    /// A setting with the lasting crystals that its lamps light.
    pub fn settle(&mut self, setting: Setting) -> Setting {
        *self.settled.entry(setting).or_insert_with(|| {
            self.mechanism.set(setting);
            self.mechanism.setting()
        })
    }

    /// The keys that are not held, or else the gate.
    pub fn goals(&self, keys: u64) -> Vec<Step> {
        let left = self.maze().keys.iter().enumerate().filter(|(key, _)| keys >> key & 1 == 0);
        let takes: Vec<Step> = left.map(|(_, &cell)| Step::Take { cell }).collect();
        if takes.is_empty() {
            self.maze().gate.map(|cell| Step::Leave { cell }).into_iter().collect()
        } else {
            takes
        }
    }

    pub fn goals_within_reach(&self, keys: u64, flood: &Flood) -> Vec<Step> {
        let mut goals = self.goals(keys);
        goals.retain(|goal| self.mechanism.is_real(goal.cell()) && flood.reaches(goal.cell()));
        goals
    }

    /// The doors to which a key that is held can be brought.
    pub fn unlockings(&self, keys: u64, flood: &Flood) -> Vec<Step> {
        let locked =
            (0..self.maze().doors().len()).filter(|&door| keys != 0 && self.mechanism.awaits_key(door));
        let steps = locked.filter_map(|door| {
            let Door { cell, side, .. } = self.maze().doors()[door];
            let from = [cell, cell.neighbour(side)].into_iter().find(|&from| flood.reaches(from))?;
            Some(Step::Unlock { from, door })
        });
        steps.collect()
    }

    /// The moves within reach that can be undone.
    pub fn moves(&self, flood: &Flood) -> Vec<Step> {
        let maze = self.maze();
        let mut steps = Vec::new();
        let held = maze.held_pane();
        for hinge in (0..maze.hinges().len()).filter(|_| held.is_none()) {
            let stands = self.mechanism.stands(hinge).filter(|&cell| flood.reaches(cell));
            steps.extend(stands.map(|from| Step::Swing { from, hinge }));
        }
        for &from in flood.explored() {
            steps.extend(Side::ALL.into_iter().filter_map(|side| match (maze.panel(from, side), held) {
                (Panel::LookingGlass, _) => Some(Step::PassThrough { from, side }),
                (Panel::Loose, None) => {
                    Some(Step::Lift { from, side, pane: maze.loose_pane_on(from, side)? })
                }
                (_, Some(pane)) if maze.is_free_opening(from, side) => Some(Step::Hang { from, side, pane }),
                _ => None,
            }));
        }
        steps
    }

    /// A look for each touch that is in view from within reach, with the least walking and the fewest mirrors.
    pub async fn looks(&mut self, keys: u64, flood: &Flood) -> Vec<Step> {
        let mut best: BTreeMap<Touch, (u32, Step)> = BTreeMap::new();
        for &from in flood.explored() {
            if !self.maze().shows_ghosts() || self.check_budget().is_err() {
                break;
            }
            // Whatever stood in the cell would be in the player's face.
            if self.maze().crystal_in(from).is_some() || self.maze().flames_in(from).next().is_some() {
                continue;
            }
            let walk = flood.distances().get(from).unwrap_or(0);
            let (looks, effort) = fair_looks(Onlooker { mechanism: &self.mechanism, cell: from, keys });
            for Look { touch, heading, bounces } in looks {
                let cost = walk + bounces * BOUNCE_COST;
                if best.get(&touch).is_none_or(|&(known, _)| cost < known) {
                    best.insert(touch, (cost, Step::Look { from, heading, touch }));
                }
            }
            self.charge(effort);
            self.pace.spend(effort).await;
        }
        best.into_values().map(|(_, step)| step).collect()
    }

    /// The crystals that are dark, and that the lantern could light.
    pub fn targets(&self) -> Vec<usize> {
        let is_target = |&crystal: &usize| self.is_shootable[crystal] && !self.mechanism.is_lit(crystal);
        (0..self.is_shootable.len()).filter(is_target).collect()
    }

    /// A shot for each target that has one. Of fair ones, it has the least walking and the fewest mirrors.
    pub async fn shots(&mut self, targets: &[usize], flood: &Flood, shots: Shots) -> Vec<Step> {
        let most_cells = if shots == Shots::Fair { usize::MAX } else { MOST_CELLS_BEFORE_A_TRICK };
        let mut found = self.plainest_shots(targets, flood, most_cells).await;
        for (&crystal, step) in targets.iter().zip(&mut found) {
            if step.is_none() && shots == Shots::Trick {
                *step = self.trick_shot(crystal, flood).await;
            }
        }
        found.into_iter().flatten().collect()
    }

    async fn plainest_shots(
        &mut self,
        targets: &[usize],
        flood: &Flood,
        most_cells: usize,
    ) -> Vec<Option<Step>> {
        let mut steps = vec![None; targets.len()];
        let mut costs = vec![u32::MAX; targets.len()];
        for &from in flood.explored().iter().take(most_cells) {
            let walk = flood.distances().get(from).unwrap_or(0);
            if costs.iter().all(|&cost| cost <= walk) || self.check_budget().is_err() {
                break;
            }
            // A crystal would be in the way of a player who stood in it.
            if self.maze().crystal_in(from).is_some() {
                continue;
            }
            let place = (self.mechanism.setting(), from);
            if !self.fair_shots.contains_key(&place) {
                self.charge(FAIR_SHOTS_EFFORT);
                self.pace.spend(FAIR_SHOTS_EFFORT * FAIR_SHOTS_SLOWNESS).await;
            }
            let shots = self.fair_shots.entry(place).or_insert_with(|| fair_shots(&self.mechanism, from));
            for &Shot { crystal, heading, bounces, .. } in &*shots {
                let cost = walk + bounces * BOUNCE_COST;
                if let Some(at) = targets.iter().position(|&it| it == crystal).filter(|&at| cost < costs[at])
                {
                    costs[at] = cost;
                    steps[at] = Some(Step::Shine { from, spot: None, heading, crystal });
                }
            }
            self.pace.spend(1).await;
        }
        steps
    }

    async fn trick_shot(&mut self, crystal: usize, flood: &Flood) -> Option<Step> {
        let place = (self.mechanism.setting(), flood.explored().iter().min().copied(), crystal);
        if let Some(&known) = self.trick_shots.get(&place) {
            return known;
        }
        let (step, effort) = trick_shot(&self.mechanism, flood, crystal, self.pace).await;
        self.charge(effort);
        self.trick_shots.insert(place, step);
        step
    }
}

/// What stands in the way of a player who never gets to this goal.
pub fn obstacle_of(goal: Option<&Step>) -> Obstacle {
    match goal {
        Some(&Step::Take { cell }) => Obstacle::Key(cell),
        Some(gate) => Obstacle::Gate(gate.cell()),
        None => Obstacle::NoGate,
    }
}
