//! Finds a course's par while it is played, so that a win's medals can be stored with its time.

use base::work::Job;
use game::Game;
use game::progress::{Course, Par};

pub enum ParSearch {
    Searching(Job<Par>),
    Found(Par),
}

impl ParSearch {
    pub fn of(course: Course, game: &Game) -> ParSearch {
        if !course.has_record() {
            return ParSearch::Found(Par::default());
        }
        let maze = game.initial_maze().clone();
        ParSearch::Searching(Job::new(async move |pace| Par::of_course(course, &maze, pace).await))
    }

    /// Does one slice.
    pub fn advance(&mut self) {
        if let ParSearch::Searching(job) = self
            && let Some(par) = job.advance()
        {
            *self = ParSearch::Found(par);
        }
    }

    /// Anything is left to do only for a run that was carried on a moment before its end.
    pub fn finish(&mut self) -> Par {
        loop {
            match *self {
                ParSearch::Searching(_) => self.advance(),
                ParSearch::Found(par) => return par,
            }
        }
    }
}
