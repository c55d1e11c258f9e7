//! The House of Mirrors: its rooms, the endless run and the daily puzzle, and the screens around them.

mod banner;
pub mod challenge;
mod cleared;
mod facade;
mod finale;
mod overview;

pub use overview::Overview;

use std::ops::Range;

use base::work::{Job, Pace};
use canvas::Rect;
use game::house::{ROOMS, puzzle_paced};
use game::progress::{Course, ROOM_COUNT, Standing};
use game::{Event, Rules, TICKS_PER_SECOND};
use maze::{Crystal, CrystalKind, Maze};
use settings::Action;
use storage::Saves;
use ui::{Clock, GAP, Ui};

use super::Play;
use super::play::{FirstPerson, OPENING_CARD_SECONDS, Outcome};
use crate::{Context, Device, Navigator};
use challenge::TestRun;
use cleared::Cleared;

/// The endless run grows a grade harder after so many rooms.
const ROOMS_A_GRADE: u32 = 3;
/// After this long with nothing to show for it, the player is reminded of hints and of skipping.
const STUCK_TICKS: u32 = 100 * TICKS_PER_SECOND;
/// The beam is suggested in the first so many rooms and wherever a crystal waits for it, between these seconds.
const TEACHING_ROOMS: u32 = 6;
const SUGGESTING: Range<f64> = 3.0..16.0;
const FIGURE_WIDTH: f32 = 78.0;
const MIRRORED_WIDTH: f32 = 108.0;

impl Play {
    /// The run under way on one of the House's courses, or a fresh one.
    pub fn in_house(course: Course, saves: &Saves) -> Job<Play> {
        match saves.run_on(course) {
            Some(run) => Play::carry_on(run),
            None => {
                Job::new(async move |pace| Play::start(course, maze_of(course, pace).await, Rules::house()))
            }
        }
    }
}

async fn maze_of(course: Course, pace: &Pace) -> Maze {
    match course {
        Course::Room { number } => ROOMS[number as usize - 1].maze(),
        Course::Endless { number } => {
            puzzle_paced(number.into(), Some(number.div_ceil(ROOMS_A_GRADE)), pace).await
        }
        Course::DailyPuzzle { seed } | Course::Puzzle { seed: Some(seed) } => {
            puzzle_paced(seed, None, pace).await
        }
        _ => unreachable!("only a course of the House that names its maze is started afresh"),
    }
}

/// The room that Play leads to: the latest that is begun and neither cleared nor skipped, or else the next.
pub fn present_room(saves: &Saves) -> Option<Course> {
    let is_pending = |course: &Course| match *course {
        Course::Room { number: number @ 1..=ROOM_COUNT } => {
            matches!(saves.progress.standing(number), Standing::Open | Standing::Locked)
        }
        _ => false,
    };
    let begun = saves.runs().iter().map(|run| run.course).find(is_pending);
    begun.or(saves.progress.next_room().map(|number| Course::Room { number }))
}

/// Opens that room, or with none left the House itself.
pub fn play(cx: &mut Context) {
    match present_room(&cx.saves) {
        Some(course) => cx.screens.open(Play::in_house(course, &cx.saves)),
        None => cx.screens.push(Overview::default()),
    }
}

/// Leaves whatever is open for a course.
fn go_to(course: Course, cx: &mut Context) {
    cx.screens.home();
    cx.screens.open(Play::in_house(course, &cx.saves));
}

#[derive(Default)]
pub struct HouseView {
    /// Present when the maker of the maze is trying it, over the workshop.
    pub test_run: Option<TestRun>,
    has_shone: bool,
    /// Ticks since the player last got somewhere, or asked for a hint.
    fruitless: u32,
}

impl HouseView {
    fn suggests_beam(&self, view: &FirstPerson) -> bool {
        let game = &view.game;
        let maze = view.game.maze();
        let is_waiting =
            |(index, crystal): (usize, &Crystal)| crystal.kind == CrystalKind::Lasting && !game.is_lit(index);
        let is_early = matches!(view.attempt.course, Course::Room { number: 2..=TEACHING_ROOMS });
        let is_hinted = game.advice().is_some();
        !self.has_shone
            && !is_hinted
            && SUGGESTING.contains(&view.age())
            && (is_early || maze.crystals.iter().enumerate().any(is_waiting))
    }

    pub fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
        self.has_shone |= view.is_shining();
        let is_fruitful = |event: &Event| {
            matches!(event, Event::Pickup { .. } | Event::CrystalLit { .. } | Event::HintShown)
        };
        self.fruitless = if view.game.events().iter().any(is_fruitful) { 0 } else { self.fruitless + 1 };
        if self.fruitless == STUCK_TICKS && !view.is_watching() {
            let skipping = if skippable_room(view).is_some() { " To skip the room, pause." } else { "" };
            let key = cx.key_for(Action::Hint);
            let hint: &dyn std::fmt::Display =
                if cx.controls.device == Device::Touch { &"Hint" } else { &key };
            cx.notices.tell(format_args!("{hint} shows the next step, and costs nothing.{skipping}"));
        }
        if let Some(test_run) = &self.test_run {
            test_run.note_win(view, &mut cx.notices);
        }
    }

    /// The tallies, the room's card and the prompt to use the beam.
    pub fn hud(&self, view: &mut FirstPerson, ui: &mut Ui, cx: &Context) {
        if !view.layout.tallies.is_empty() {
            HouseView::tallies(view, ui, cx);
        }
        if self.suggests_beam(view) {
            view.prompt_for_beam(ui, cx);
        }
        if !view.map.is_large && view.game.hint_glow() == 0.0 {
            // The room's card waits for the one that teaches the controls.
            let delay = if has_opening_card(view) { OPENING_CARD_SECONDS } else { 0.0 };
            let age = view.game.seconds() - delay;
            banner::show(ui, view.attempt.course, view.game.maze(), age, &mut view.layout);
        }
    }

    /// A puzzle is not a race, so the clock shows only where there is a time to beat.
    fn tallies(view: &FirstPerson, ui: &mut Ui, cx: &Context) {
        let game = &view.game;
        let course = view.attempt.course;
        let has_keys = game.key_count() > 0;
        let has_clock =
            matches!(course, Course::Challenge { .. }) || cx.saves.progress.medals.contains_key(&course);
        let figures = 1.0 + f32::from(has_keys) + f32::from(has_clock);

        let mut bar = view.layout.tallies;
        let mut plate = bar.cut_left(figures * FIGURE_WIDTH);
        ui.plate(plate, 12.0);
        let name = plate.cut_left(FIGURE_WIDTH);
        match course {
            _ if view.is_watching() => ui.figure(name, "RUN", "Replay"),
            Course::Room { number } => ui.figure(name, "ROOM", number),
            Course::Endless { number } => ui.figure(name, "ENDLESS", number),
            Course::DailyPuzzle { .. } => ui.figure(name, "PUZZLE", "Daily"),
            Course::Challenge { to_beat: Some(ticks) } => ui.figure(name, "TO BEAT", Clock::exact(ticks)),
            Course::Challenge { to_beat: None } => ui.figure(name, "RUN", "Timed"),
            _ => ui.figure(name, "PUZZLE", "Own"),
        }
        if has_keys {
            view.key_tally(ui, plate.cut_left(FIGURE_WIDTH));
        }
        if has_clock {
            ui.figure(plate, "TIME", Clock::whole(game.ticks()));
        }
        if game.mirrored() && bar.w > MIRRORED_WIDTH + GAP {
            let chip = Rect { x: bar.x + GAP, w: MIRRORED_WIDTH, ..bar };
            ui.plate(chip, 12.0);
            ui.figure(chip, "HOUSE", "Mirrored");
        }
    }
}

/// Only the first room teaches the controls.
pub fn has_opening_card(view: &FirstPerson) -> bool {
    view.is_watching() || view.attempt.course == Course::Room { number: 1 }
}

/// The number of the room, if it is being played and another follows it.
pub fn skippable_room(view: &FirstPerson) -> Option<u32> {
    let Course::Room { number } = view.attempt.course else { return None };
    (number < ROOM_COUNT && !view.is_watching()).then_some(number)
}

pub fn skip_room(number: u32, cx: &mut Context) {
    if !matches!(cx.saves.progress.standing(number), Standing::Cleared(_)) {
        cx.saves.progress.skipped_rooms.insert(number);
        cx.saves.save_progress();
    }
    // The run is kept, for the day that the player comes back to it.
    go_to(Course::Room { number: number + 1 }, cx);
}

pub fn show_ending(view: &FirstPerson, outcome: Outcome, screens: &mut Navigator) {
    Cleared::open(view.attempt, view.game.clone(), outcome, screens);
}
