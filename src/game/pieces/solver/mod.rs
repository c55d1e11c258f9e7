//! The solver. It wins a maze, proves that no play can, or says that it has done neither.
//!
//! It tries its searches in turn, from the one that gives the best way to the one that finds the most.
//! All are `async`, so that a window can run them in slices.

mod board;
mod dead_end;
mod fair_shots;
mod fewest;
mod greedy;
mod light_bound;
mod looks;
mod solution;
mod trick_shots;

use base::work::{Pace, at_once};
use maze::lattice::Cell;
use maze::{Distances, MAX_PIECES, Maze, Mechanism, Tour, Wall};

use self::board::{Board, Failure, Way, obstacle_of};
use self::fewest::fewest_actions;
use self::greedy::{any_way, prove_impossible};
use self::solution::par_seconds;

pub use self::board::{Shots, State};
pub use self::dead_end::dead_end;
pub use self::greedy::{History, MOST_UNDOS};
pub use self::solution::{Doubt, Obstacle, Solution, Step, Unsolved};

/// What one search may take, in cells visited: a few seconds. Puzzles and recorded hints depend on it.
const BUDGET: usize = 30_000_000;
/// A player is waiting, and any step that leads to a win will do, so a hint is quicker to settle for one.
const HINT_BUDGET: usize = 4_000_000;

pub fn solve(maze: &Maze) -> Result<Solution, Unsolved> {
    at_once(async |pace| solve_paced(maze, Shots::Fair, pace).await)
}

/// [`solve`], in slices. With `Shots::Fair` it takes a trick shot only if it finds no way without.
pub async fn solve_paced(maze: &Maze, shots: Shots, pace: &Pace) -> Result<Solution, Unsolved> {
    let (mut board, start) = set_up(maze, pace).await;
    if !maze.has_pieces() {
        check_walls(&board, start).await?;
        let tour = Tour::of(maze, pace).await.expect("every key and the gate are within reach");
        return Ok(walk_along(maze, tour));
    }
    let (way, has_fewest_actions) = search(&mut board, start, &History::new(), shots, BUDGET).await?;
    Ok(solution(&mut board, way, has_fewest_actions).await)
}

/// The cells of a way to win, whether or not the maze has pieces.
pub async fn tour(maze: &Maze, pace: &Pace) -> Result<Tour, Unsolved> {
    let cells = solve_paced(maze, Shots::Fair, pace).await?.route;
    Ok(Tour { cells, is_shortest: !maze.has_pieces() && Tour::is_exact_for(maze) })
}

/// The search for the fewest actions alone, with no other to fall back on.
pub async fn solve_in_fewest(maze: &Maze, shots: Shots, pace: &Pace) -> Option<Solution> {
    let (mut board, start) = set_up(maze, pace).await;
    board.allow(BUDGET);
    let way = fewest_actions(&mut board, start, shots).await.ok()?;
    Some(solution(&mut board, way, true).await)
}

pub async fn is_won_by_walking(maze: &Maze, pace: &Pace) -> bool {
    let (mut board, start) = set_up(maze, pace).await;
    let mut setting = start.setting;
    loop {
        let flood = board.enter(State { setting, ..start }).await;
        let is_reached = |&cell: &Cell| board.mechanism().is_real(cell) && flood.reaches(cell);
        match board.unlockings(maze.keys.iter().any(is_reached).into(), &flood).first() {
            Some(&step) => setting = board.after(State { setting, ..start }, step).setting,
            None => return maze.gate.iter().any(is_reached) && maze.keys.iter().all(is_reached),
        }
    }
}

/// The first step of a way on from the middle of a run.
pub async fn next_step(
    mechanism: Mechanism,
    state: State,
    history: &History,
    pace: &Pace,
) -> Result<Step, Unsolved> {
    let mut board = Board::new(mechanism, pace).await;
    let (way, _) = search(&mut board, state, history, Shots::Fair, HINT_BUDGET).await?;
    Ok(way[0].1)
}

/// Whether the search for the fewest actions finds a way on from the middle of a run.
pub async fn has_fair_way(mechanism: Mechanism, state: State, pace: &Pace) -> bool {
    let mut board = Board::new(mechanism, pace).await;
    board.allow(BUDGET);
    fewest_actions(&mut board, state, Shots::Fair).await.is_ok()
}

async fn set_up<'a>(maze: &Maze, pace: &'a Pace) -> (Board<'a>, State) {
    let mechanism = Mechanism::new(maze.clone());
    let start = State { setting: mechanism.setting(), keys: 0, cell: maze.start };
    (Board::new(mechanism, pace).await, start)
}

/// A way to win, and whether it has the fewest actions.
async fn search(
    board: &mut Board<'_>,
    start: State,
    history: &History,
    preferred: Shots,
    budget_for_fewest: usize,
) -> Result<(Way, bool), Unsolved> {
    check_walls(board, start).await?;
    board.pace.report("Solving the maze", 0, 1);
    // However large the maze is, the greedy search may flood it once for each gain.
    let gains = board.maze().keys.len() + MAX_PIECES + 1;
    let budget_for_any = BUDGET + 2 * gains * board.maze().grid_len();
    let tries = if preferred == Shots::Fair { &[Shots::Fair, Shots::Trick][..] } else { &[Shots::Trick] };
    let mut failure = Failure::Exhausted;
    for &shots in tries {
        if failure == Failure::Exhausted {
            board.allow(budget_for_fewest);
            match fewest_actions(board, start, shots).await {
                Ok(way) => return Ok((way, true)),
                Err(why) => failure = why,
            }
        }
        board.allow(budget_for_any);
        if shots == preferred
            && let Some(obstacle) = prove_impossible(board, start, history).await
        {
            return Err(Unsolved::Impossible(obstacle));
        }
        board.allow(budget_for_any);
        match any_way(board, start, history, shots).await {
            Ok(way) => return Ok((way, false)),
            Err(Failure::OverBudget) if shots == Shots::Trick => {
                return Err(Unsolved::NotFound(Doubt::TooManySettings));
            }
            Err(_) => {}
        }
    }
    Err(Unsolved::NotFound(Doubt::Shot))
}

/// Refuses a maze in which a goal is walled off even with every hinge and every working door open,
/// and every loose pane down. A ghost passes walls, so with one nothing is refused.
async fn check_walls(board: &Board<'_>, start: State) -> Result<(), Unsolved> {
    let maze = board.maze();
    let gate = maze.gate.ok_or(Unsolved::Impossible(Obstacle::NoGate))?;
    if maze.has_ghosts() {
        return Ok(());
    }
    let mut opened = maze.clone();
    (0..maze.loose_panes().len()).for_each(|pane| opened.move_pane(pane, None));
    for (index, door) in maze.doors().iter().enumerate() {
        opened.set_door_open(index, door.has_keyhole || !door.crystals.is_empty());
    }
    for hinge in maze.hinges() {
        opened.set_wall(hinge.cell, hinge.sides[0], Wall::Open);
    }
    let walks = Distances::from_paced(&opened, start.cell, board.pace).await;
    let mut goals = board.goals(start.keys).into_iter().chain([Step::Leave { cell: gate }]);
    match goals.find(|goal| walks.get(goal.cell()).is_none()) {
        Some(goal) => Err(Unsolved::Impossible(obstacle_of(Some(&goal)))),
        None => Ok(()),
    }
}

fn walk_along(maze: &Maze, Tour { cells: route, .. }: Tour) -> Solution {
    let mut keys = maze.keys.clone();
    keys.sort_by_cached_key(|key| route.iter().position(|cell| cell == key));
    let takes = keys.into_iter().map(|cell| Step::Take { cell });
    let steps: Vec<Step> = takes.chain(maze.gate.map(|cell| Step::Leave { cell })).collect();
    let moves = route.len() as u32 - 1;
    Solution {
        par_seconds: par_seconds(&steps, moves),
        steps,
        route,
        moves,
        has_fewest_actions: true,
        settings_tried: 1,
    }
}

/// Fills in the walks of a way from the start.
async fn solution(board: &mut Board<'_>, way: Way, has_fewest_actions: bool) -> Solution {
    let mut route = vec![way[0].0.cell];
    let mut moves = 0;
    // The walk that has not been undone, and how long it was at each step that can be.
    let mut kept = route.clone();
    let mut marks = Vec::new();
    for &(state, step) in &way {
        if let Step::Undo { .. } = step {
            let mark = marks.pop().unwrap_or(1);
            route.extend(kept[mark - 1..].iter().rev().skip(1));
            kept.truncate(mark);
            continue;
        }
        let flood = board.enter(State { cell: step.cell(), ..state }).await;
        for cell in flood.distances().route(board.maze(), state.cell).skip(1) {
            route.push(cell);
            kept.push(cell);
            moves += 1;
        }
        marks.extend(step.can_be_undone().then_some(kept.len()));
    }
    let steps: Vec<Step> = way.into_iter().map(|(_, step)| step).collect();
    Solution {
        par_seconds: par_seconds(&steps, moves),
        steps,
        route,
        moves,
        has_fewest_actions,
        settings_tried: board.settings_tried(),
    }
}
