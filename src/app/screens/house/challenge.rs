//! A maze from a link, played against the clock. Its run is its own, and earns no record.

use std::cell::Cell;
use std::rc::Rc;

use game::progress::Course;
use game::{Event, Game, Rules, TICKS_PER_SECOND};
use maze::Maze;
use maze::format::link;
use settings::Action;
use ui::{Clock, Ui};

use super::HouseView;
use crate::screens::Play;
use crate::screens::play::{FirstPerson, PlayMode};
use crate::{Context, Request};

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
    play.with_mode(TestRun { house: HouseView::default(), best }).visiting()
}

struct TestRun {
    house: HouseView,
    best: Rc<Cell<Option<u32>>>,
}

impl PlayMode for TestRun {
    fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
        self.house.react(view, cx);
        if view.game.events().contains(&Event::Won) && !view.attempt.is_assisted {
            let best = view.game.ticks().min(self.best.get().unwrap_or(u32::MAX));
            self.best.set(Some(best));
            cx.notices.tell(format_args!("A link will carry {} as the time to beat", Clock::exact(best)));
        }
    }

    fn tallies(&mut self, view: &mut FirstPerson, ui: &mut Ui, cx: &Context) -> Option<Action> {
        self.house.tallies(view, ui, cx)
    }

    fn has_primer(&self, view: &FirstPerson) -> bool {
        self.house.has_primer(view)
    }

    fn hums(&self, game: &Game) -> bool {
        self.house.hums(game)
    }

    fn theme_turn(&self, view: &FirstPerson) -> Option<u64> {
        self.house.theme_turn(view)
    }

    fn restart(&self, view: &FirstPerson, cx: &mut Context) {
        cx.screens.replace(test_run(view.game.initial_maze().clone(), self.best.clone()));
    }
}
