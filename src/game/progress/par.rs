//! The time, the moves and the actions that a player has to beat.

use base::work::Pace;
use maze::{Maze, Tour};

use super::course::Course;
use crate::TICKS_PER_SECOND;
use crate::house::{Shots, solve_paced};

/// Par in an escape allows a steady walk along the tour, and a moment to look round.
const SECONDS_A_MOVE: f64 = 0.45;
const SECONDS_SPARE: u32 = 3;

/// The default is a par that nobody makes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Par {
    pub ticks: u32,
    /// The fewest, if they are known.
    pub moves: Option<u32>,
    pub actions: Option<u32>,
}

impl Par {
    /// For a course that has records, and so medals.
    pub async fn of_course(course: Course, maze: &Maze, pace: &Pace) -> Par {
        if matches!(course, Course::Room { .. } | Course::DailyPuzzle { .. }) {
            Par::of_room(maze, pace).await
        } else {
            Par::of_tour(&Tour::of(maze, pace).await.unwrap_or_default())
        }
    }

    pub async fn of_room(maze: &Maze, pace: &Pace) -> Par {
        let Ok(solution) = solve_paced(maze, Shots::Fair, pace).await else { return Par::default() };
        Par {
            ticks: solution.par_seconds * TICKS_PER_SECOND,
            moves: Some(solution.moves),
            actions: Some(solution.actions() as u32),
        }
    }

    pub fn of_tour(tour: &Tour) -> Par {
        let moves = tour.cells.len().saturating_sub(1) as u32;
        let seconds = (f64::from(moves) * SECONDS_A_MOVE).ceil() as u32 + SECONDS_SPARE;
        Par { ticks: seconds * TICKS_PER_SECOND, moves: tour.is_shortest.then_some(moves), actions: None }
    }
}
