//! Puts the start, orb, gate and keys into a carved maze, each in a cell of its own.

use base::work::Pace;

use crate::lattice::{Cell, direction, heading_of};
use crate::random::Random;
use crate::{Distances, Maze, MazeOptions, SightLine};

/// How many cells are tried as the start.
const START_CANDIDATES: usize = 24;
/// Degrees between the heading and the orb. Dead ahead, it would hide the corridor behind it.
const ORB_OFFSET: f64 = 12.0;
/// Keys fewer steps apart than this are crowded.
const KEY_GAP: u32 = 10;
/// Starts are tried this many times for keys that are not crowded, in a maze of up to so many cells.
const SPREADING_TRIES: usize = 8;
const MOST_CELLS_TO_RETRY: usize = 10_000;
/// More than any spaciousness, so that a start with room for the orb two cells ahead always wins.
const ORB_ROOM_BONUS: f64 = 100.0;
/// Spaciousness is measured along so many rays to either side, these degrees apart, over so many cells.
const RAYS_ASIDE: i32 = 4;
const RAY_SPACING: f64 = 10.0;
const RAY_CELLS: usize = 8;
const PLACING: &str = "Placing the keys";

pub(super) async fn furnish(maze: &mut Maze, options: &MazeOptions, pace: &Pace) {
    let mut random = Random::new(options.seed, "placement");
    // From some starts all the far cells lie in one corner. Another start then spreads the keys.
    for _ in 0..SPREADING_TRIES {
        furnish_once(maze, options, &mut random, pace).await;
        if maze.grid_len() > MOST_CELLS_TO_RETRY || !has_crowded_keys(maze) {
            break;
        }
    }
}

fn has_crowded_keys(maze: &Maze) -> bool {
    let mut to_keys = Distances::new(maze);
    maze.keys.iter().any(|&key| {
        let crowded = to_keys.get(key).is_some_and(|steps| steps < KEY_GAP);
        to_keys.flood(maze, [key]);
        crowded
    })
}

async fn furnish_once(maze: &mut Maze, options: &MazeOptions, random: &mut Random, pace: &Pace) {
    pace.report(PLACING, 0, 1);
    let view = best_view(maze, random);
    maze.start = view.start;
    maze.heading = view.heading;
    let from_start = Distances::from_paced(maze, maze.start, pace).await;
    maze.gate = choose_gate(maze, &from_start);
    maze.orb = view.ahead.into_iter().rev().find(|&cell| Some(cell) != maze.gate);
    maze.keys = choose_keys(maze, &from_start, options.keys as usize, pace).await;
}

#[derive(Clone, Copy)]
struct StartingView {
    start: Cell,
    heading: f64,
    /// The next cell and the one after it. The middle of each can be seen from the start.
    ahead: [Cell; 2],
}

fn best_view(maze: &Maze, random: &mut Random) -> StartingView {
    let cells: Vec<Cell> = maze.cells().collect();
    let mut best = StartingView { start: maze.start, heading: 0.0, ahead: [maze.start; 2] };
    let mut best_score = f64::MIN;
    for _ in 0..START_CANDIDATES {
        let start = cells[random.below(cells.len() as u32) as usize];
        for near in maze.exits(start) {
            for far in maze.exits(near) {
                let far = if far == start { near } else { far };
                let to_far = far.centre() - start.centre();
                // Turning towards the middle cell looks down the corridor instead of at its wall.
                let turn = to_far.perp_dot(near.centre() - start.centre());
                let offset = if far == near { 0.0 } else { ORB_OFFSET.copysign(turn) };
                let heading = (heading_of(to_far) + offset).round().rem_euclid(360.0).abs();
                let view = StartingView { start, heading, ahead: [near, far] };
                let score = spaciousness(maze, &view) + if far == near { 0.0 } else { ORB_ROOM_BONUS };
                if score > best_score {
                    best = view;
                    best_score = score;
                }
            }
        }
    }
    best
}

/// Higher when the walls are far off all across the picture.
fn spaciousness(maze: &Maze, view: &StartingView) -> f64 {
    let eye = view.start.centre();
    let reach = |angle: f64| {
        let line = SightLine::new(maze, eye, direction(view.heading + angle));
        let direct = line.take(RAY_CELLS).take_while(|segment| segment.bounces == 0).last();
        direct.map_or(0.0, |segment| segment.to.distance(eye).sqrt())
    };
    (-RAYS_ASIDE..=RAYS_ASIDE).map(|ray| reach(f64::from(ray) * RAY_SPACING)).sum()
}

/// A far dead end, or else the farthest cell. Neither lies on the shortest way to anywhere else.
fn choose_gate(maze: &Maze, from_start: &Distances) -> Option<Cell> {
    let far = (3 * from_start.greatest()).div_ceil(4);
    let rank = |&cell: &Cell| {
        let steps = from_start.get(cell).unwrap_or(0);
        (steps >= far && maze.exits(cell).count() == 1, steps)
    };
    maze.cells().filter(|&cell| cell != maze.start).max_by_key(rank)
}

/// Puts each key as far as can be from the start, the gate and the keys before it.
async fn choose_keys(maze: &Maze, from_start: &Distances, count: usize, pace: &Pace) -> Vec<Cell> {
    if count == 0 {
        return Vec::new();
    }
    let free_beyond = |least: u32| -> Vec<Cell> {
        let is_free = |cell| cell != maze.start && Some(cell) != maze.gate && Some(cell) != maze.orb;
        maze.cells().filter(|&cell| is_free(cell) && from_start.get(cell) >= Some(least)).collect()
    };
    let mut places = free_beyond(diameter_bound(maze, from_start, pace).await.div_ceil(3));
    if places.len() < count {
        places = free_beyond(from_start.greatest().div_ceil(3));
    }
    let mut to_ends = from_start.clone();
    to_ends.flood_paced(maze, maze.gate, pace).await;
    let mut to_keys = Distances::new(maze);
    let steps = |distances: &Distances, cell| distances.get(cell).unwrap_or(u32::MAX);
    let mut keys = Vec::new();
    for _ in 0..count.min(places.len()) {
        pace.report(PLACING, keys.len() + 1, count + 1);
        pace.spend(places.len()).await;
        // Room between the keys matters twice as much as room around the start and the gate.
        let room = |&cell: &Cell| steps(&to_keys, cell).min(steps(&to_ends, cell).saturating_mul(2));
        if let Some(key) = places.iter().copied().max_by_key(room) {
            to_keys.flood_paced(maze, Some(key), pace).await;
            keys.push(key);
        }
    }
    keys
}

/// No two cells are farther apart than twice the reach of any cell; a central one makes that tight.
async fn diameter_bound(maze: &Maze, from_start: &Distances, pace: &Pace) -> u32 {
    let farthest =
        |distances: &Distances| maze.cells().max_by_key(|&cell| distances.get(cell)).unwrap_or(maze.start);
    let from_end = Distances::from_paced(maze, farthest(from_start), pace).await;
    let across = from_end.path_to(maze, farthest(&from_end)).unwrap_or_default();
    let centre = across.get(across.len() / 2).copied().unwrap_or(maze.start);
    2 * Distances::from_paced(maze, centre, pace).await.greatest()
}
