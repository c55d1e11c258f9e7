//! Some way to win, by always making for the nearest gain: a key, a lit crystal, an unlocked door or the gate.
//!
//! A gain only ever opens ways, and undoing keeps it, so no order of gains is worse than another.
//! Where none is within reach the search undoes, back to the start if need be. So if it counts every
//! shot that could possibly hit and still gains nothing, no play wins.

use std::collections::{BTreeSet, VecDeque};

use maze::lattice::Cell;
use maze::{Flood, Setting};

use super::board::{Board, Failure, Shots, State, Way, obstacle_of};
use super::light_bound::may_light;
use super::solution::{Obstacle, Step};

/// The setting and the player's cell before each move that can be undone, oldest first.
pub type History = VecDeque<(Setting, Cell)>;

/// A player can take back this many steps.
pub const MOST_UNDOS: usize = 256;

pub async fn any_way(
    board: &mut Board<'_>,
    start: State,
    history: &History,
    shots: Shots,
) -> Result<Way, Failure> {
    Greedy::new(start, history, Some(shots)).run(board).await
}

/// What no play can reach, if the search can prove that of anything.
pub async fn prove_impossible(board: &mut Board<'_>, start: State, history: &History) -> Option<Obstacle> {
    // The search knows only fair looks, and taking a key spoils its image, so with ghosts it proves nothing.
    if board.maze().has_ghosts() {
        return None;
    }
    let mut search = Greedy::new(start, history, None);
    let is_proved = search.run(board).await == Err(Failure::Exhausted);
    is_proved.then(|| obstacle_of(board.goals(search.state.keys).first()))
}

struct Greedy {
    state: State,
    history: History,
    /// `None` for a proof, which takes a shot to hit unless it can rule that out, and undoes without limit.
    shots: Option<Shots>,
    /// States from which everything within a walk has been tried, since the last gain.
    tried: BTreeSet<State>,
}

/// A state that the breadth-first search has come to.
struct Node {
    state: State,
    /// The node before it, and the step from there.
    by: Option<(usize, Step)>,
}

impl Greedy {
    fn new(state: State, history: &History, shots: Option<Shots>) -> Greedy {
        Greedy { state, history: history.clone(), shots, tried: BTreeSet::new() }
    }

    async fn run(&mut self, board: &mut Board<'_>) -> Result<Way, Failure> {
        let mut way = Way::new();
        while !way.last().is_some_and(|(_, step)| step.wins()) {
            let Some(steps) = self.nearest_gain(board).await? else {
                way.push((self.state, Step::Undo { from: self.state.cell }));
                let (setting, cell) = self.history.pop_back().ok_or(Failure::Exhausted)?;
                self.state.setting = board.settle(self.state.setting.undoing_to(setting));
                self.state.cell = cell;
                continue;
            };
            self.tried.clear();
            for step in steps {
                way.push((self.state, step));
                self.take(step, board);
            }
        }
        Ok(way)
    }

    fn take(&mut self, step: Step, board: &mut Board) {
        if step.can_be_undone() {
            if self.shots.is_some() && self.history.len() == MOST_UNDOS {
                self.history.pop_front();
            }
            self.history.push_back((self.state.setting, step.cell()));
        }
        self.state = board.after(self.state, step);
    }

    async fn nearest_gain(&mut self, board: &mut Board<'_>) -> Result<Option<Vec<Step>>, Failure> {
        let mut nodes = vec![Node { state: self.state, by: None }];
        let mut queued = BTreeSet::from([self.state]);
        for index in 0.. {
            let Some(&Node { state, .. }) = nodes.get(index) else { break };
            if !self.tried.insert(state) {
                continue;
            }
            let flood = board.enter(state).await;
            if let Some(gain) = self.gain_within_reach(board, state, &flood).await {
                return Ok(Some(steps_to(&nodes, index, gain)));
            }
            board.check_budget()?;
            for step in board.moves(&flood) {
                self.tried.insert(State { cell: step.cell(), ..state });
                let next = board.after(state, step);
                if next.setting.lasting != state.setting.lasting {
                    return Ok(Some(steps_to(&nodes, index, step)));
                }
                if queued.insert(next) {
                    nodes.push(Node { state: next, by: Some((index, step)) });
                }
            }
        }
        Ok(None)
    }

    async fn gain_within_reach(&self, board: &mut Board<'_>, state: State, flood: &Flood) -> Option<Step> {
        let nearest =
            |steps: Vec<Step>| steps.into_iter().min_by_key(|step| flood.distances().get(step.cell()));
        let walks = [board.goals_within_reach(state.keys, flood), board.unlockings(state.keys, flood)];
        if let Some(walk) = nearest(walks.concat()) {
            return Some(walk);
        }
        if let Some(look) = nearest(board.looks(state.keys, flood).await) {
            return Some(look);
        }
        let maze = board.maze();
        let mut targets = board.targets();
        targets.retain(|&crystal| {
            maze.doors().iter().any(|door| door.crystals.contains(&maze.crystals[crystal].cell))
        });
        match self.shots {
            _ if targets.is_empty() => None,
            Some(shots) => nearest(board.shots(&targets, flood, shots).await),
            None => {
                let (crystal, effort) = may_light(board.mechanism(), flood, &targets, board.pace).await;
                board.charge(effort);
                crystal.map(|crystal| Step::Shine { from: state.cell, spot: None, heading: 0.0, crystal })
            }
        }
    }
}

fn steps_to(nodes: &[Node], node: usize, last: Step) -> Vec<Step> {
    let backwards = std::iter::successors(Some((node, last)), |&(node, _)| nodes[node].by);
    let mut steps: Vec<Step> = backwards.map(|(_, step)| step).collect();
    steps.reverse();
    steps
}
