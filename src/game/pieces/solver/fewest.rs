//! The way with the fewest actions, by Dijkstra's search over the setting, the keys and where the
//! player stands. It uses no undo.
//!
//! Its walk is short, but may not be the shortest: each setting is searched on from only the first
//! place at which it is reached. With fair shots it decides which puzzle a seed gives and whether a
//! recorded hint was shown, so what it finds and where it gives up must not change.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::board::{Board, Failure, Shots, State, Way};
use super::solution::Step;

/// With more keys than this, they are taken nearest first and not in every order.
const MOST_KEYS_ORDERED: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    actions: u32,
    moves: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    cost: Cost,
    /// It has gone on from its state to the gate.
    has_left: bool,
    state: State,
}

/// The cheapest way found to a state.
struct Arrival {
    cost: Cost,
    by: Option<(State, Step)>,
}

pub async fn fewest_actions(board: &mut Board<'_>, start: State, shots: Shots) -> Result<Way, Failure> {
    board.maze().gate.ok_or(Failure::Exhausted)?;
    // The first step found by which each state can win. Walking out comes before a ghost's leaving.
    let mut exits = BTreeMap::new();
    let mut best = BTreeMap::from([(start, Arrival { cost: Cost::default(), by: None })]);
    // States that a mere walk leads to from one that has been searched.
    let mut covered = BTreeSet::new();
    let mut queue =
        BinaryHeap::from([Reverse(Queued { cost: Cost::default(), has_left: false, state: start })]);
    while let Some(Reverse(Queued { cost, has_left, state })) = queue.pop() {
        if has_left {
            let last = (state, exits[&state]);
            let mut way: Way = std::iter::successors(Some(last), |(state, _)| best[state].by).collect();
            way.reverse();
            return Ok(way);
        }
        if cost > best[&state].cost || covered.contains(&state) {
            continue;
        }
        for (step, walk) in steps_from(board, state, shots).await {
            let cost = Cost { actions: cost.actions + u32::from(step.is_action()), moves: cost.moves + walk };
            covered.extend(step.is_action().then_some(State { cell: step.cell(), ..state }));
            if step.wins() {
                exits.entry(state).or_insert(step);
                queue.push(Reverse(Queued { cost, has_left: true, state }));
                continue;
            }
            let next = board.after(state, step);
            if best.get(&next).is_none_or(|known| cost < known.cost) {
                best.insert(next, Arrival { cost, by: Some((state, step)) });
                queue.push(Reverse(Queued { cost, has_left: false, state: next }));
            }
        }
        board.check_budget()?;
    }
    Err(Failure::Exhausted)
}

/// Each step that can be taken, with the walk to it.
async fn steps_from(board: &mut Board<'_>, state: State, shots: Shots) -> Vec<(Step, u32)> {
    let flood = board.enter(state).await;
    let walk_to = |step: &Step| flood.distances().get(step.cell());
    let mut steps = board.goals_within_reach(state.keys, &flood);
    if board.maze().keys.len() > MOST_KEYS_ORDERED {
        steps.sort_by_key(walk_to);
        steps.truncate(1);
    }
    steps.extend(board.unlockings(state.keys, &flood));
    steps.extend(board.moves(&flood));
    steps.extend(board.looks(state.keys, &flood).await);
    steps.extend(board.shots(&board.targets(), &flood, shots).await);
    steps.into_iter().filter_map(|step| Some((step, walk_to(&step)?))).collect()
}
