//! The win screen: the figures, and the route taken beside the shortest one.

use glam::vec2;

use base::work::Job;
use canvas::{Colour, Rect};
use game::progress::{CAMPAIGN_SEED, Course, Par};
use game::{Game, hints_after_win};
use maze::lattice::Cell;
use maze::{Tour, keeping_right};
use storage::{Attempt, Reply, RequestId, StoreError};
use ui::map::{Map, MapView};
use ui::{Clock, GAP, Ui};

use super::BestRun;
use crate::screens::Play;
use crate::screens::play::{Awards, Outcome};
use crate::{Context, Input, Screen};

/// How long the routes take to draw themselves.
const TRACE_SECONDS: f64 = 1.6;

pub struct Win {
    course: Course,
    sets_record: bool,
    game: Game,
    best_before: Option<u32>,
    tour: Tour,
    awards: Awards,
    age: f64,
    best_run: BestRun,
}

impl Win {
    pub fn after(
        attempt: Attempt,
        game: Game,
        Outcome { best_before, medals_before, .. }: Outcome,
    ) -> Job<Win> {
        let course = attempt.course;
        let sets_record = attempt.sets_record(&game);
        Job::new(async move |pace| {
            let tour = Tour::of(game.maze(), pace).await.unwrap_or_default();
            let awards = Awards::of(attempt, &game, Par::of_tour(&tour), medals_before);
            Win {
                course,
                sets_record,
                tour,
                game,
                best_before,
                awards,
                age: 0.0,
                best_run: BestRun::default(),
            }
        })
    }

    fn figures(&self, ui: &mut Ui, rect: Rect) {
        let ticks = self.game.ticks();
        let palette = ui.palette;
        ui.rounded(rect, 12.0, palette.control);
        let [time, moves, bumps, best] = rect.columns(0.0);
        ui.figure(time, "TIME", Clock::exact(ticks));
        ui.figure(moves, "MOVES", self.game.moves());
        ui.figure(bumps, "BUMPS", self.game.bumps());
        let record = self.best_before.map_or(ticks, |best| best.min(ticks));
        match self.best_before {
            _ if self.course.has_record() && !self.sets_record => ui.figure(best, "NO RECORD", "–"),
            Some(before) if ticks < before => {
                ui.outline(best, 12.0, 2.0, palette.accent);
                ui.figure(best, "NEW BEST", Clock::exact(record));
            }
            _ if self.course.has_record() => ui.figure(best, "BEST", Clock::exact(record)),
            _ => ui.figure(best, "BEST", "–"),
        }
    }

    fn route(&self, ui: &mut Ui, mut rect: Rect, name: &str, cells: &[Cell], colour: Colour, share: f64) {
        if rect.h < 30.0 {
            return;
        }
        let maze = self.game.maze();
        let palette = ui.palette;
        ui.rounded(rect, 12.0, palette.backdrop);
        let caption = rect.cut_top(30.0);
        let moves = cells.len().saturating_sub(1);
        let style = palette.note().bold().centred().coloured(colour);
        ui.text(caption.centre() + vec2(0.0, 3.0), style, format_args!("{name}: {moves} moves"));
        let rect = rect.inset(6.0);
        let mut map = Map::new(ui, rect, MapView::fit(maze, rect));
        map.plain_cells(maze);
        let traced = (cells.len() as f64 * share).ceil() as usize;
        map.path(
            keeping_right(&cells[..traced.min(cells.len())], &maze.keys),
            map.path_width() * 0.9,
            colour,
        );
        map.start(maze.start);
        for (index, &cell) in maze.keys.iter().enumerate() {
            map.key(cell, index);
        }
        if let Some(gate) = maze.gate {
            map.gate(gate, true);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, [first, second, third, fourth]: [Rect; 4], cx: &mut Context) {
        let mut next = None;
        if let Course::Level { number, seed } = self.course
            && ui.button(first, "Next level")
        {
            let number = number.saturating_add(1);
            let is_frontier = seed == CAMPAIGN_SEED && number == cx.saves.progress.level;
            let hints = hints_after_win(self.game.hints().unwrap_or(0));
            next = Some(if is_frontier {
                Play::campaign(&cx.saves)
            } else {
                Play::level(number, seed, hints, &cx.saves)
            });
        }
        let is_level = matches!(self.course, Course::Level { .. });
        let (again, watch, leave) = if is_level { (second, third, fourth) } else { (first, second, third) };
        if ui.button(again, "Try again") {
            next = Some(Job::done(Play::start(
                self.course,
                self.game.initial_maze().clone(),
                self.game.rules().clone(),
            )));
        }
        if !self.course.has_record() {
            if ui.button(watch, "Watch") {
                cx.screens.push(Play::watch(&self.game.recording(), self.course));
            }
        } else if ui.button(watch, "Watch best") {
            self.best_run.ask(self.course, &mut cx.host);
        }
        if ui.button(leave, "Title") || next.is_some() {
            cx.screens.home();
        }
        if let Some(play) = next {
            cx.screens.open(play);
        }
    }
}

impl Screen for Win {
    fn name(&self) -> &'static str {
        "win"
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let upright = ui.bounds().w < 560.0_f32.min(ui.bounds().h);
        let mut inside = match self.course {
            Course::Level { number, .. } => ui.dialog(format_args!("Level {number} cleared"), 820.0, 560.0),
            _ => ui.dialog("You escaped", 820.0, 560.0),
        };
        let places = if upright {
            let mut block = inside.cut_bottom(2.0 * cx.row() + GAP);
            let [[a, b], [c, d]] = [block.row(cx.row(), GAP), block].map(|row| row.columns(GAP));
            [a, b, c, d]
        } else if matches!(self.course, Course::Level { .. }) {
            inside.cut_bottom(cx.row()).columns(GAP)
        } else {
            let [a, b, c] = inside.cut_bottom(cx.row()).columns(GAP);
            [a, b, c, c]
        };
        inside.cut_bottom(12.0);
        let [figures, awards] = match inside.h < 320.0 && inside.w > 680.0 {
            true => inside.row(58.0, GAP).columns(GAP),
            false => [inside.row(58.0, GAP), inside.row(Awards::HEIGHT, GAP)],
        };
        self.figures(ui, figures);
        self.awards.show(ui, awards);
        let [taken, shortest] =
            if upright { [inside.row((inside.h - GAP) / 2.0, GAP), inside] } else { inside.columns(GAP) };
        let share = if self.is_animated(cx) { self.age / TRACE_SECONDS } else { 1.0 };
        let palette = ui.palette;
        let name = if self.tour.is_shortest { "Shortest" } else { "Nearest key first" };
        self.route(
            ui,
            taken,
            self.awards.praise.unwrap_or("Your route"),
            self.game.trail(),
            palette.route,
            share,
        );
        self.route(ui, shortest, name, &self.tour.cells, palette.good, share);
        self.buttons(ui, places, cx);
    }

    fn update(&mut self, seconds: f64, _: &mut Context) {
        self.age += seconds;
    }

    fn is_animated(&self, cx: &Context) -> bool {
        self.age < TRACE_SECONDS && !cx.settings.reduced_motion
    }

    /// Keys still held from the run must not wander through the buttons.
    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        matches!(input, Input::Key { repeat: true, .. })
    }

    fn on_reply(&mut self, id: RequestId, reply: Result<&Reply, &StoreError>, cx: &mut Context) {
        self.best_run.watch_if_due(id, reply, &mut cx.screens);
    }

    fn back(&mut self, cx: &mut Context) {
        cx.screens.home();
    }
}
