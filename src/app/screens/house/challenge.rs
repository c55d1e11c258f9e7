//! A maze from a link, played against the clock. Its run is its own, and earns no record.

use std::cell::Cell;
use std::rc::Rc;

use game::progress::Course;
use game::{Event, Rules, TICKS_PER_SECOND};
use maze::Maze;
use maze::format::link;
use ui::{Clock, Notices};

use super::HouseView;
use crate::screens::Play;
use crate::screens::play::{FirstPerson, ModeView};
use crate::{Context, Request};

/// The warnings that go with sharing a maze that the solver has not won.
pub const CANNOT_BE_WON: &str = "Your friend will not be able to win this maze";
pub const NO_WAY_FOUND: &str = "The solver found no way to win this maze. Test it to be sure.";

/// Has the platform pass on a link to a maze, with a time to beat in ticks.
pub fn share(maze: &Maze, to_beat: Option<u32>, cx: &mut Context) {
    let hundredths = |ticks: u32| (f64::from(ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round() as u32;
    match link::write(maze, to_beat.map(hundredths)) {
        Ok(link) => cx.host.request(Request::Share(link)),
        Err(error) => cx.notices.warn(format_args!("Not shared: {error}")),
    }
}

/// The challenge, tried by its maker over the workshop. A win lowers `best`, which is in ticks.
pub fn test_run(maze: Maze, best: Rc<Cell<Option<u32>>>) -> Play {
    let play = Play::start(Course::Challenge { to_beat: best.get() }, maze, Rules::house());
    let house = HouseView { test_run: Some(TestRun { best }), ..HouseView::default() };
    play.with_mode(ModeView::House(house)).visiting()
}

pub struct TestRun {
    best: Rc<Cell<Option<u32>>>,
}

impl TestRun {
    pub fn note_win(&self, view: &FirstPerson, notices: &mut Notices) {
        if view.game.events().contains(&Event::Won) && !view.attempt.is_assisted {
            let best = view.game.ticks().min(self.best.get().unwrap_or(u32::MAX));
            self.best.set(Some(best));
            notices.tell(format_args!("A link will carry {} as the time to beat", Clock::exact(best)));
        }
    }

    pub fn restart(&self, view: &FirstPerson, cx: &mut Context) {
        cx.screens.replace(test_run(view.game.initial_maze().clone(), self.best.clone()));
    }
}
