//! Makes new rooms: a row of chambers, with a door from each to the next. A seed gives the same room everywhere.

mod builder;
mod pane_locks;

use std::ops::RangeInclusive;

use base::work::{Pace, at_once};
use maze::random::Random;
use maze::{Decor, Maze};

use self::builder::{Lock, RoomBuilder};
use self::pane_locks::PaneRecipe;
use super::{Shots, is_won_by_walking, solve_in_fewest};

/// Grades run from 1, the easiest, to this. Those after the recipes below have a loose pane.
pub const GRADES: u32 = 8;
/// The seed picks one of the first so many themes.
const THEMES: u64 = 3;
/// The daily puzzles before this day have the grades of [`puzzle`].
const FIRST_DAY_OF_PANES: u64 = 20_270_102;

const PANE_PUZZLE_GOAL: &str = "Open each door with the loose pane. Hang it so that you see a flame on a crystal, a key \
                                on a keyhole, or your own ghost on a key or the gate.";

/// For a room of lamps and hinges.
struct Recipe {
    size: (i32, i32),
    locks: &'static [Lock],
    looking_glass: bool,
    /// What the best solution must take.
    actions: RangeInclusive<usize>,
}

const RECIPES: [Recipe; 5] = [
    Recipe { size: (11, 5), locks: &[Lock::Lamp(2)], looking_glass: false, actions: 2..=3 },
    Recipe { size: (17, 5), locks: &[Lock::Shot, Lock::Lamp(3)], looking_glass: false, actions: 4..=4 },
    Recipe { size: (17, 5), locks: &[Lock::Lamp(2), Lock::Lamp(3)], looking_glass: false, actions: 5..=6 },
    Recipe { size: (17, 5), locks: &[Lock::Lamp(3), Lock::Lamp(2)], looking_glass: true, actions: 7..=8 },
    Recipe {
        size: (25, 5),
        locks: &[Lock::Shot, Lock::Lamp(3), Lock::Lamp(3)],
        looking_glass: true,
        actions: 9..=16,
    },
];

/// A room of middling grade.
pub fn puzzle(seed: u64) -> Maze {
    at_once(async |pace| puzzle_paced(seed, None, pace).await)
}

/// A room that the solver has won, and that walking alone does not win.
pub fn puzzle_of_grade(seed: u64, grade: u32) -> Maze {
    at_once(async |pace| puzzle_paced(seed, Some(grade), pace).await)
}

/// The grade of a day's puzzle, for [`puzzle_paced`]. The day's seed reads as its date.
pub fn daily_grade(day: u64) -> Option<u32> {
    let first = RECIPES.len() as u32 + 1;
    (day >= FIRST_DAY_OF_PANES).then(|| first + Random::new(day, "daily grade").below(GRADES + 1 - first))
}

/// [`puzzle_of_grade`], or with no grade [`puzzle`], in slices.
pub async fn puzzle_paced(seed: u64, grade: Option<u32>, pace: &Pace) -> Maze {
    let grade = grade.unwrap_or_else(|| 2 + Random::new(seed, "grade").below(3)).clamp(1, GRADES);
    pace.report("Making the room", 0, 1);
    let mut maze = match RECIPES.get(grade as usize - 1) {
        Some(recipe) => with_hinges(recipe, seed, pace).await,
        None => with_loose_pane(grade - RECIPES.len() as u32, seed, pace).await,
    };
    maze.decor.name = format!("Puzzle {seed}");
    // The caption is part of the maze, which a seed must keep.
    maze.decor.about = match grade as usize <= RECIPES.len() {
        true => format!("Grade {grade} of {}", RECIPES.len()),
        false => PANE_PUZZLE_GOAL.to_owned(),
    };
    maze.decor.theme = Decor::THEMES[(seed % THEMES) as usize].to_owned();
    maze
}

async fn with_hinges(recipe: &Recipe, seed: u64, pace: &Pace) -> Maze {
    let mut random = Random::new(seed, "puzzle");
    loop {
        let builder = RoomBuilder::new(recipe.size, recipe.locks.len(), &mut random);
        if let Some(maze) = builder.furnish(recipe.locks, recipe.looking_glass, pace).await
            && takes(&maze, &recipe.actions, pace).await
        {
            return maze;
        }
    }
}

/// `level` counts the grades that have a loose pane, from 1.
async fn with_loose_pane(level: u32, seed: u64, pace: &Pace) -> Maze {
    let mut random = Random::new(seed, &format!("puzzle with a pane {level}"));
    // Drawn once, or the locks that are easiest to place would crowd out the rest.
    let recipe = PaneRecipe::draw(level, &mut random);
    loop {
        if let Some(maze) = recipe.build(&mut random, pace).await
            && takes(&maze, &recipe.actions(), pace).await
        {
            return maze;
        }
    }
}

async fn takes(maze: &Maze, actions: &RangeInclusive<usize>, pace: &Pace) -> bool {
    let solution = solve_in_fewest(maze, Shots::Fair, pace).await;
    solution.is_some_and(|solution| actions.contains(&solution.actions()))
        && !is_won_by_walking(maze, pace).await
}
