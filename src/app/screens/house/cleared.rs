//! What follows a puzzle that leads to no other room: its medals, and its plan with all the light in it, which the player never saw.

use base::work::Job;
use canvas::Rect;
use game::Game;
use game::progress::{Course, Par};
use maze::waypoints;
use storage::Attempt;
use ui::map::{Map, MapView};
use ui::{Clock, GAP, Ui};

use super::{Overview, challenge, go_to};
use crate::run_name::RunName;
use crate::screens::Play;
use crate::screens::play::{Awards, Outcome};
use crate::{Context, Input, Navigator, Screen};

pub struct Cleared {
    attempt: Attempt,
    game: Game,
    best_before: Option<u32>,
    awards: Awards,
}

impl Cleared {
    pub fn open(
        attempt: Attempt,
        game: Game,
        Outcome { best_before, medals_before, .. }: Outcome,
        screens: &mut Navigator,
    ) {
        let maze = game.initial_maze().clone();
        let solving = Job::new(async move |pace| Par::of_room(&maze, pace).await);
        screens.run(solving, move |par, cx| {
            let awards = Awards::of(attempt, &game, par, medals_before);
            cx.screens.push(Cleared { attempt, game, best_before, awards });
        });
    }

    fn figures(&self, ui: &mut Ui, rect: Rect, cx: &Context) {
        let game = &self.game;
        let palette = ui.palette;
        ui.rounded(rect, 12.0, palette.control);
        let [time, moves, last] = rect.columns(0.0);
        ui.figure(time, "TIME", Clock::exact(game.ticks()));
        match game.maze().has_pieces() {
            true => ui.figure(moves, "ACTIONS", game.actions()),
            false => ui.figure(moves, "MOVES", game.moves()),
        }
        match (self.attempt.course, self.best_before) {
            (Course::DailyPuzzle { .. }, _) => {
                ui.figure(last, "DAYS IN A ROW", cx.saves.progress.streak(cx.host.today()))
            }
            (Course::Challenge { to_beat: Some(ticks) }, _)
                if game.ticks() < ticks && !self.attempt.is_assisted =>
            {
                ui.outline(last, 12.0, 2.0, palette.accent);
                ui.figure(last, "BEATEN", Clock::exact(ticks));
            }
            (Course::Challenge { to_beat: Some(ticks) }, _) => {
                ui.figure(last, "TO BEAT", Clock::exact(ticks))
            }
            (_, Some(best)) if self.attempt.sets_record(game) && game.ticks() < best => {
                ui.outline(last, 12.0, 2.0, palette.accent);
                ui.figure(last, "NEW BEST", Clock::exact(game.ticks()));
            }
            (_, Some(best)) => ui.figure(last, "BEST", Clock::exact(best)),
            (_, None) => ui.figure(last, "BUMPS", game.bumps()),
        }
    }

    fn plan(&self, ui: &mut Ui, mut rect: Rect) {
        let game = &self.game;
        let maze = self.game.maze();
        let palette = ui.palette;
        ui.rounded(rect, 12.0, palette.backdrop);
        if let Some(praise) = self.awards.praise {
            ui.text(
                rect.cut_top(26.0).at(0.5, 0.75),
                palette.body().bold().centred().coloured(palette.accent),
                praise,
            );
        }
        let rect = rect.inset(6.0);
        let mut map = Map::new(ui, rect, MapView::fit(maze, rect));
        map.is_mirrored = game.mirrored();
        map.plain_cells(maze);
        // An undo moves the player without a walk.
        for walk in game.trail().chunk_by(|from, &to| from.side_towards(to).is_some()) {
            map.path(waypoints(walk), map.path_width() * 0.8, palette.route.mix(palette.floor, 0.25));
        }
        map.beams(game.beams().copied());
        map.fixtures(maze, |_| true, |crystal| game.is_lit(crystal));
        map.start(maze.start);
        for (index, &cell) in maze.keys.iter().enumerate() {
            map.key(cell, index);
        }
        if let Some(gate) = maze.gate {
            map.gate(gate, true);
        }
    }

    fn buttons(&self, ui: &mut Ui, rect: Rect, cx: &mut Context) {
        let course = self.attempt.course;
        let next = match course {
            Course::Endless { number } => Some(Course::Endless { number: number.saturating_add(1) }),
            _ => None,
        };
        let [first, second, third] = rect.columns(GAP);
        let goes_on = ui.button(first, if next.is_some() { "Next room" } else { "Done" });
        let tries_again = ui.button(second, "Try again");
        if goes_on {
            match next {
                Some(next) => go_to(next, cx),
                None => cx.screens.home(),
            }
        }
        if tries_again {
            leave_for(Play::start(course, self.game.initial_maze().clone(), self.game.rules().clone()), cx);
        }
        if matches!(course, Course::Challenge { .. } | Course::Puzzle { .. } | Course::DailyPuzzle { .. }) {
            if ui.button(third, "Share") {
                let time = (!self.attempt.is_assisted).then_some(self.game.ticks());
                challenge::share(self.game.initial_maze(), time, cx);
            }
        } else if ui.button(third, "The House") {
            leave_for(Overview::default(), cx);
        }
    }
}

fn leave_for(screen: impl Screen + 'static, cx: &mut Context) {
    cx.screens.home();
    cx.screens.push(screen);
}

impl Screen for Cleared {
    fn name(&self) -> &'static str {
        "room cleared"
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let is_low = ui.bounds().h < 480.0 && ui.bounds().w > 640.0;
        let width = if is_low { 760.0 } else { 520.0 };
        let name = RunName {
            course: self.attempt.course,
            maze: self.game.maze(),
            is_from_link: self.attempt.is_from_link,
        };
        let mut inside = ui.dialog(format_args!("{name} cleared"), width, 500.0);
        let buttons = inside.cut_bottom(cx.row());
        inside.cut_bottom(12.0);
        // A low screen has the plan beside the figures, and any other below them.
        let beside = is_low.then(|| inside.cut_right(inside.w - 360.0).inset_by(GAP, 0.0));
        self.figures(ui, inside.row(58.0, GAP), cx);
        self.awards.show(ui, inside.row(Awards::HEIGHT, GAP));
        self.plan(ui, beside.unwrap_or(inside));
        self.buttons(ui, buttons, cx);
    }

    /// Keys still held from the run must not wander through the buttons.
    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        matches!(input, Input::Key { repeat: true, .. })
    }

    fn back(&mut self, cx: &mut Context) {
        leave_for(Overview::default(), cx);
    }
}
