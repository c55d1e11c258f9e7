//! Exploring: the whole map, the seed on show, and a new maze at a key.

use base::work::Job;
use game::progress::Course;
use game::{Game, Rules};
use maze::{Generator, Maze, MazeOptions};
use storage::Attempt;
use ui::Ui;

use super::Play;
use super::play::{FirstPerson, ModeView};
use super::vantage::step_to_best_view;
use crate::{Context, Link};

const KEYS_WIDTH: f32 = 88.0;

#[derive(Default)]
pub struct ExploreView {
    /// What the maze was made from, if it was made here: the next one is made alike.
    options: Option<MazeOptions>,
}

impl Play {
    pub fn explore(maze: Maze, options: Option<MazeOptions>) -> Play {
        let course = Course::Explore { seed: options.map(|options| options.seed) };
        let mut game = Game::new(maze, Rules::explore());
        // A designed maze opens on the view that its maker chose.
        if let Some(options) = options {
            step_to_best_view(&mut game, options.seed);
        }
        Play::of(game, Attempt::new(course)).with_mode(ModeView::Explore(ExploreView { options }))
    }

    /// Explores a maze made like this, from a fresh seed.
    pub fn explore_anew(like: MazeOptions, cx: &mut Context) -> Job<Play> {
        let options = MazeOptions { seed: cx.host.fresh_seed(), ..like };
        cx.notices.tell(format_args!("New maze, seed {}", options.seed));
        let generator = Generator::new(&options).expect("these options have made a maze before");
        Job::new(async move |pace| Play::explore(generator.finish_paced(pace).await, Some(options)))
    }

    /// Explores a maze that belongs to the screen beneath.
    pub fn visit(maze: Maze) -> Play {
        Play::explore(maze, None).visiting()
    }
}

impl ExploreView {
    pub fn tallies(view: &FirstPerson, ui: &mut Ui) {
        let Course::Explore { seed } = view.attempt.course else {
            return view.run_tallies(ui);
        };
        if view.layout.tallies.is_empty() {
            return;
        }
        let palette = ui.palette;
        let has_keys = view.game.key_count() > 0;
        let seed_width = seed.map_or(0.0, |seed| ui.text_width(palette.body().bold(), seed) * 1.2 + 44.0);
        let mut plate =
            { view.layout.tallies }.cut_left(seed_width + if has_keys { KEYS_WIDTH } else { 0.0 });
        ui.plate(plate, 12.0);
        if let Some(seed) = seed {
            ui.figure(plate.cut_left(seed_width), "SEED", seed);
        }
        if has_keys {
            view.key_tally(ui, plate);
        }
    }

    pub fn link(&self) -> Option<Link> {
        self.options.map(Link::Explore)
    }

    pub fn new_maze(&self, view: &FirstPerson, cx: &mut Context) {
        let next = Play::explore_anew(self.options.unwrap_or_default(), cx);
        cx.screens.run(next, Play::handover(view));
    }
}
