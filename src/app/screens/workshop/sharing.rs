//! Playing the maze as a friend would get it, and sending it to one.

use std::cell::Cell;
use std::rc::Rc;

use maze::Maze;

use super::Workshop;
use crate::Context;
use crate::screens::house::challenge;

/// The best time of the test runs on one state of the maze.
#[derive(Default)]
pub struct Trial {
    maze: Option<Maze>,
    /// In ticks. The run's own screen fills it in.
    best: Rc<Cell<Option<u32>>>,
}

impl Workshop {
    /// The maze as it is sent, with its file's name if it has no title. A change to how it plays voids the time.
    fn as_sent(&mut self) -> Maze {
        let mut maze = self.show.maze().clone();
        let as_played = Some(without_words_or_theme(maze.clone()));
        if self.trial.maze != as_played {
            self.trial = Trial { maze: as_played, best: Rc::default() };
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
                cx.screens.push(challenge::test_run(maze, workshop.trial.best.clone()));
            }
        });
    }

    pub(super) fn share(&mut self, cx: &mut Context) {
        self.when_carved(cx, |workshop, cx| {
            if workshop.show.solved().is_some_and(|solved| solved.is_unwinnable()) {
                cx.notices.warn("Your friend will not be able to win this maze");
            }
            challenge::share(&workshop.as_sent(), workshop.trial.best.get(), cx);
        });
    }
}

fn without_words_or_theme(mut maze: Maze) -> Maze {
    maze.decor.name.clear();
    maze.decor.about.clear();
    maze.decor.theme.clear();
    maze
}
