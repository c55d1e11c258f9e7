//! A maze from a link, played against the clock. Its run is its own, and earns no record.

use crate::app::screens::Play;
use crate::app::{Context, Course, Request};
use crate::game::{Rules, TICKS_PER_SECOND};
use crate::maze::Maze;
use crate::maze::format::link::{self, Challenge};

impl Course {
    pub fn of_challenge(challenge: &Challenge) -> Course {
        let ticks =
            |hundredths: u32| ((u64::from(hundredths) * u64::from(TICKS_PER_SECOND) + 50) / 100) as u32;
        Course::Challenge { to_beat: challenge.hundredths.map(ticks) }
    }
}

/// Has the platform pass on a link to a maze, with a time to beat in ticks.
pub fn share(maze: &Maze, to_beat: Option<u32>, cx: &mut Context) {
    let hundredths = |ticks: u32| (f64::from(ticks) * 100.0 / f64::from(TICKS_PER_SECOND)).round() as u32;
    match link::write(maze, to_beat.map(hundredths)) {
        Ok(link) => cx.host.request(Request::Share(link)),
        Err(error) => cx.notices.warn(format_args!("Not shared: {error}")),
    }
}

/// Opens a link that was pasted, over whatever is open.
pub fn open_link(text: &str, cx: &mut Context) {
    match link::read(text) {
        Ok(Challenge { maze, .. }) if maze.gate.is_none() => cx.screens.push(Play::visit(maze)),
        Ok(challenge) => {
            cx.screens.push(Play::start(Course::of_challenge(&challenge), challenge.maze, Rules::house()))
        }
        Err(error) => cx.notices.warn(format_args!("This link does not work: {error}")),
    }
}
