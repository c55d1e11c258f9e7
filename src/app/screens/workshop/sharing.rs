//! Playing the maze as a friend would get it, and sending it to one.

use std::cell::Cell;
use std::rc::Rc;

use canvas::can_draw;
use maze::Maze;
use ui::Notices;

use super::Workshop;
use crate::Context;
use crate::screens::house::challenge;

/// The best time of the test runs on one state of the maze.
#[derive(Default)]
pub struct TestTime {
    maze: Option<Maze>,
    /// In ticks. The run's own screen fills it in.
    best: Rc<Cell<Option<u32>>>,
}

impl Workshop {
    /// The maze as it is sent, with its file's name if it has no title. A change to how it plays voids the time.
    fn as_sent(&mut self) -> Maze {
        let mut maze = self.show.maze().clone();
        let as_played = Some(without_words_or_theme(maze.clone()));
        if self.test_time.maze != as_played {
            self.test_time = TestTime { maze: as_played, best: Rc::default() };
        }
        if maze.decor.name.is_empty() {
            maze.decor.name.clone_from(&self.name);
        }
        maze
    }

    pub(super) fn test(&mut self, cx: &mut Context) {
        self.when_carved(cx, |workshop, cx| match workshop.as_sent() {
            maze if maze.gate.is_none() => cx.notices.tell("A timed run needs a gate"),
            maze => {
                if workshop.show.solved().is_some_and(|solved| solved.is_unwinnable()) {
                    cx.notices.warn("This maze cannot be won as it stands");
                }
                cx.screens.push(challenge::test_run(maze, workshop.test_time.best.clone()));
            }
        });
    }

    pub(super) fn share(&mut self, cx: &mut Context) {
        self.when_carved(cx, |workshop, cx| {
            let maze = workshop.as_sent();
            let is_proved_by_play = workshop.test_time.best.get().is_some();
            match workshop.show.solved() {
                Some(solved) if solved.is_unwinnable() => cx.notices.warn(challenge::CANNOT_BE_WON),
                Some(solved) if solved.is_in_doubt() && !is_proved_by_play => {
                    cx.notices.warn(challenge::NO_WAY_FOUND)
                }
                _ => {}
            }
            warn_of_boxes(&format!("{}{}", maze.decor.name, maze.decor.about), &mut cx.notices);
            challenge::share(&maze, workshop.test_time.best.get(), cx);
        });
    }
}

/// Tells the author of the first letter that no font here has.
pub fn warn_of_boxes(text: &str, notices: &mut Notices) {
    if let Some(code) = text.chars().find(|&letter| !can_draw(letter)).map(u32::from) {
        notices.warn(format_args!(
            "No font here has the letter U+{code:04X}. It is a box here, and may be for a friend."
        ));
    }
}

fn without_words_or_theme(mut maze: Maze) -> Maze {
    maze.decor.name.clear();
    maze.decor.about.clear();
    maze.decor.theme.clear();
    maze
}
