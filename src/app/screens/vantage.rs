//! Chooses the first view of a maze that is explored: down an avenue, with no pillar at the shoulder, and
//! with something to look at in the middle distance.
//!
//! A seed's maze must stay as it is, start included. So the player takes a step and turns before the first
//! frame, by commands that are part of the run like any others.

use glam::DVec2;

use figures::props;
use game::{Command, Game, Pose, TICK_SECONDS, WALK_SPEED, turn_between};
use maze::lattice::{Cell, ROW_HEIGHT, Side, direction};
use maze::random::Random;
use maze::{Maze, SightLine, Wall};

/// How far the step goes towards an opening, and towards a wall.
const TO_AN_OPENING: f64 = 0.26;
const TO_A_WALL: f64 = 0.11;
/// Ticks of walking, and then of standing until the body has stopped.
const WALKING_TICKS: u32 = 15;
const SETTLING_TICKS: u32 = 35;
/// Avenues run along the lattice's lines. One looks best at these angles from the middle of the view.
const AVENUES_APART: f64 = 60.0;
const OFF_THE_AVENUE: [f64; 5] = [-18.0, -9.0, 0.0, 9.0, 18.0];
/// What lies within this many degrees of the heading is in view, and is looked for every so many degrees.
const HALF_VIEW: i32 = 48;
const RAYS_APART: usize = 4;
/// A thing nearer than the first is in the way, and is worth most from there to the second.
const TOO_NEAR: f64 = 1.25;
const IN_SIGHT: f64 = 4.0;
/// A ray that passes this near to a thing has seen it.
const THING_RADIUS: f64 = 0.14;
/// What each view is worth by chance, at most, so that mazes which begin alike open differently.
const LUCK: f64 = 1.5;
const IN_THE_WAY: f64 = 0.5;
const AT_THE_SHOULDER: f64 = 6.0;
const PILLAR_TOO_NEAR: f64 = 0.85;

/// Takes the player of a new game to the best view near the start.
pub fn step_to_best_view(game: &mut Game, seed: u64) {
    let start = game.pose();
    let best = best_view(game.maze(), seed);
    let mut turn = turn_between(start.heading, best.heading);
    game.tick(Command::default().turning(&mut turn));

    let push = (best.position - start.position) / (f64::from(WALKING_TICKS) * TICK_SECONDS * WALK_SPEED);
    let ahead = direction(best.heading);
    let step = Command::moving(push.dot(ahead), -push.dot(ahead.perp()), false);
    for tick in 0..WALKING_TICKS + SETTLING_TICKS {
        game.tick(if tick < WALKING_TICKS { step } else { Command::default() });
    }
}

fn best_view(maze: &Maze, seed: u64) -> Pose {
    let centre = maze.start.centre();
    let furniture = props::unplayed(maze).chain(props::landmarks(maze, centre, false));
    let things: Vec<DVec2> = furniture.map(|prop| prop.position).collect();
    let places = Side::ALL.map(|side| {
        let step = if maze.wall(maze.start, side) == Wall::Open { TO_AN_OPENING } else { TO_A_WALL };
        centre - maze.start.inward_normal(side) * step
    });
    let headings =
        (0..6).flat_map(|avenue| OFF_THE_AVENUE.map(|off| f64::from(avenue) * AVENUES_APART + off));
    let poses = headings.flat_map(|heading| places.map(|position| Pose { position, heading }));
    let mut random = Random::new(seed, "first view");
    let scored = poses.map(|pose| (worth(maze, pose, &things) - crowding(pose) + LUCK * random.unit(), pose));
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(Pose { position: centre, heading: maze.heading }, |best| best.1)
}

/// One for each thing that shows in the middle distance, less what is in the way.
fn worth(maze: &Maze, pose: Pose, things: &[DVec2]) -> f64 {
    let things: Vec<DVec2> = things.iter().copied().chain([pose.position]).collect();
    let mut seen = vec![false; things.len()];
    let mut blocked = 0.0;
    for angle in (-HALF_VIEW..=HALF_VIEW).step_by(RAYS_APART) {
        match first_thing(maze, pose.position, direction(pose.heading + f64::from(angle)), &things) {
            Some((_, distance)) if distance < TOO_NEAR => blocked += IN_THE_WAY,
            Some((thing, _)) => seen[thing] = true,
            None => {}
        }
    }
    seen.iter().filter(|&&seen| seen).count() as f64 - blocked
}

/// The first thing in sight along a ray, through any mirrors, and how far off it is.
fn first_thing(maze: &Maze, eye: DVec2, ray: DVec2, things: &[DVec2]) -> Option<(usize, f64)> {
    let mut length = 0.0;
    for segment in SightLine::new(maze, eye, ray) {
        let run = segment.to - segment.from;
        for (index, &thing) in things.iter().enumerate() {
            let along = (thing - segment.from).dot(run.normalize_or_zero()).clamp(0.0, run.length());
            let is_hit = thing.distance(segment.from + run.normalize_or_zero() * along) < THING_RADIUS;
            // The eye is inside the player, who shows only in mirrors.
            if is_hit && length + along > THING_RADIUS {
                return Some((index, length + along));
            }
        }
        length += run.length();
        if length > IN_SIGHT {
            break;
        }
    }
    None
}

/// How much near pillars fill the view. They stand at every corner of the lattice, whatever the maze.
fn crowding(pose: Pose) -> f64 {
    let ahead = direction(pose.heading);
    let near = Cell::containing(pose.position).corners()[0];
    let pillars = (-2..=2).flat_map(|east| {
        (-2..=2).map(move |up| {
            near + DVec2::new(f64::from(east) + 0.5 * f64::from(up), f64::from(up) * ROW_HEIGHT)
        })
    });
    let in_view = pillars
        .map(|pillar| pillar - pose.position)
        .filter(|to| to.normalize_or_zero().dot(ahead) > f64::from(HALF_VIEW + 8).to_radians().cos());
    in_view.map(|to| AT_THE_SHOULDER * (1.0 - to.dot(ahead) / PILLAR_TOO_NEAR).max(0.0)).sum()
}
