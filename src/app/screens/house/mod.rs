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
use game::house::campaign::{FIRST_ROOM, LAST_ROOM};
use game::house::{ROOMS, daily_grade, puzzle_paced, room};
use game::progress::{Course, Medal, Progress, ROOM_COUNT, Standing};
use game::{Event, Rules, TICKS_PER_SECOND};
use maze::{Crystal, CrystalKind, Maze};
use settings::Action;
use storage::Saves;
use ui::{Clock, GAP, Ui};

use super::Play;
use super::play::{Actions, FirstPerson, OPENING_CARD_SECONDS, Outcome, TALLIES_WIDTH};
use crate::next_room::NextRoom;
use crate::{Context, Device};
use challenge::TestRun;
use cleared::Cleared;
use finale::Finale;

/// The endless run grows a grade harder after so many rooms.
const ROOMS_A_GRADE: u32 = 3;
/// After this long with nothing to show for it, the player is reminded of hints and of skipping.
const STUCK_TICKS: u32 = 100 * TICKS_PER_SECOND;
/// The beam is suggested wherever a crystal waits for it, between these seconds.
const SUGGESTING: Range<f64> = 3.0..16.0;
const FIGURE_WIDTH: f32 = 78.0;
const CHIP_WIDTH: f32 = 98.0;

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
        Course::DailyPuzzle { seed } => puzzle_paced(seed, daily_grade(seed), pace).await,
        Course::Puzzle { seed: Some(seed) } => puzzle_paced(seed, None, pace).await,
        _ => unreachable!("only a course of the House that names its maze is started afresh"),
    }
}

/// The room that the player is in the middle of: the latest that is begun and neither cleared nor skipped, or else the next.
pub fn present_room(saves: &Saves) -> Option<Course> {
    let is_pending = |course: &Course| match *course {
        Course::Room { number: number @ 1..=ROOM_COUNT } => {
            matches!(saves.progress.standing(number), Standing::Open | Standing::Locked)
        }
        _ => false,
    };
    let begun = saves.runs().iter().filter(|run| !run.is_from_link).map(|run| run.course).find(is_pending);
    begun.or(saves.progress.next_room().map(|number| Course::Room { number }))
}

/// Takes a newcomer straight into the first room, and shows anyone else the whole House.
pub fn enter(cx: &mut Context) {
    let first = Course::Room { number: FIRST_ROOM };
    match present_room(&cx.saves) == Some(first) && cx.saves.progress.house_totals() == (0, 0) {
        true => cx.screens.open(Play::in_house(first, &cx.saves)),
        false => cx.screens.push(Overview::default()),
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
    /// The number of the room that the gate leads to.
    next_room: Option<u32>,
    has_shone: bool,
    /// Ticks since the player last got somewhere, or asked for a hint.
    fruitless: u32,
}

impl HouseView {
    pub fn look_ahead(&mut self, view: &mut FirstPerson, progress: &Progress) {
        if let (Course::Room { number }, None) = (view.attempt.course, self.next_room) {
            self.next_room = progress.room_after(number);
            view.scene.next_room = self.next_room.and_then(room).map(|next| NextRoom::new(next.maze()));
        }
    }

    /// A room leads straight on into the next, and the last one out of the House.
    pub fn show_ending(&self, view: &FirstPerson, outcome: Outcome, cx: &mut Context) {
        let course = view.attempt.course;
        if let Some(number) = self.next_room {
            let take_over = Play::walk_on(view);
            let result = result_in_words(view, outcome, &cx.saves.progress);
            cx.screens.run(Play::in_house(Course::Room { number }, &cx.saves), move |next, cx| {
                take_over(next, cx);
                cx.notices.tell(result);
            });
        } else if course == (Course::Room { number: LAST_ROOM }) {
            cx.screens.home();
            cx.screens.push(Finale::default());
        } else {
            Cleared::open(view.attempt, view.game.clone(), outcome, &mut cx.screens);
        }
    }

    fn suggests_beam(&self, view: &FirstPerson) -> bool {
        let game = &view.game;
        let maze = view.game.maze();
        let is_waiting =
            |(index, crystal): (usize, &Crystal)| crystal.kind == CrystalKind::Lasting && !game.is_lit(index);
        let is_hinted = game.advice().is_some();
        !self.has_shone
            && !is_hinted
            && SUGGESTING.contains(&view.age())
            && maze.crystals.iter().enumerate().any(is_waiting)
    }

    pub fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
        self.has_shone |= view.is_shining();
        if view.is_shining() && view.game.maze().held_pane().is_some() {
            cx.notices.tell("The beam passes a pane that you hold. Hang it first.");
        }
        let game = &view.game;
        if game.maze().gate == Some(game.cell()) && !game.maze().presence(game.cell()).shows(game.mirrored())
        {
            cx.notices.tell("The gate stands here only in the other house");
        }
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
            HouseView::tallies(view, ui);
        }
        if self.suggests_beam(view) {
            view.prompt_for_beam(ui, "Hold", cx);
        }
        if !view.map.is_large && view.game.hint_glow() == 0.0 {
            // The room's card waits for the one that teaches the controls.
            let delay = if has_opening_card(view) { OPENING_CARD_SECONDS } else { 0.0 };
            let age = view.game.seconds() - delay;
            banner::show(ui, view.attempt.course, view.game.maze(), age, &mut view.layout);
        }
    }

    /// A puzzle is not a race, so the clock shows only in a challenge.
    fn tallies(view: &FirstPerson, ui: &mut Ui) {
        let game = &view.game;
        let course = view.attempt.course;
        let has_keys = game.key_count() > 0;
        let has_clock = !course.is_puzzle();
        let figures = 1.0 + f32::from(has_keys) + f32::from(has_clock);

        let mut bar = view.layout.tallies;
        let mut plate = bar.cut_left(figures * FIGURE_WIDTH);
        ui.plate(plate, 12.0);
        let first = plate.cut_left(FIGURE_WIDTH);
        match course {
            _ if view.is_watching() => ui.figure(first, "RUN", "Replay"),
            Course::Challenge { to_beat: Some(ticks) } => ui.figure(first, "TO BEAT", Clock::exact(ticks)),
            _ if game.maze().has_pieces() => ui.figure(first, "ACTIONS", game.actions()),
            _ => ui.figure(first, "MOVES", game.moves()),
        }
        if has_keys {
            view.key_tally(ui, plate.cut_left(FIGURE_WIDTH));
        }
        if has_clock {
            ui.figure(plate, "TIME", Clock::whole(game.ticks()));
        }
        let chips = [
            (game.mirrored(), "HOUSE", "Mirrored"),
            (game.maze().held_pane().is_some(), "HOLDING", "A pane"),
        ];
        bar.w = bar.w.min(TALLIES_WIDTH - figures * FIGURE_WIDTH);
        for (_, caption, word) in chips.into_iter().filter(|&(is_shown, ..)| is_shown) {
            if bar.w >= CHIP_WIDTH + GAP {
                bar.cut_left(GAP);
                let chip = bar.cut_left(CHIP_WIDTH);
                ui.plate(chip, 12.0);
                ui.figure(chip, caption, word);
            }
        }
    }
}

/// Only the first room teaches the controls.
pub fn has_opening_card(view: &FirstPerson) -> bool {
    view.is_watching() || view.attempt.course == Course::Room { number: FIRST_ROOM }
}

/// The number of the room, if it is being played and another follows it.
pub fn skippable_room(view: &FirstPerson) -> Option<u32> {
    let Course::Room { number } = view.attempt.course else { return None };
    (number != LAST_ROOM && !view.is_watching()).then_some(number)
}

pub fn skip_room(number: u32, cx: &mut Context) {
    if !matches!(cx.saves.progress.standing(number), Standing::Cleared(_)) {
        cx.saves.progress.skipped_rooms.insert(number);
        cx.saves.save_progress();
    }
    // The run is kept, for the day that the player comes back to it.
    if let Some(number) = cx.saves.progress.room_after(number) {
        go_to(Course::Room { number }, cx);
    }
}

fn result_in_words(view: &FirstPerson, Outcome { par, .. }: Outcome, progress: &Progress) -> String {
    let course = view.attempt.course;
    let medals = format!("{} of {} medals", progress.medals_on(course).count(), Medal::A_COURSE);
    match (view.game.actions(), par.actions) {
        (taken, Some(fewest)) if fewest < taken => {
            format!("{course} cleared: {medals}. It can be done in {}.", Actions(fewest))
        }
        _ if view.game.has_had_hint() => format!("{course} cleared: {medals}. One is for no hint."),
        _ if view.game.bumps() > 0 => format!("{course} cleared: {medals}. One is for no bump."),
        _ => format!("{course} cleared: {medals}"),
    }
}
