//! The House from outside. Each window leads into its room, and a card tells of the one in focus.

use super::banner::Whereabouts;
use super::facade::Facade;
use super::present_room;
use super::standing::{ROOM_COUNT, Standing};
use crate::app::screens::Play;
use crate::app::screens::play::Awards;
use crate::app::{Context, Course, Date, Medal, Screen, World};
use crate::canvas::{Icon, Rect};
use crate::game::TICKS_PER_SECOND;
use crate::game::house::{CHAPTERS, ROOMS, ROOMS_PER_CHAPTER, solve};
use crate::ui::{Clock, GAP, ROW, Ui};

const CARD_WIDTH: f32 = 372.0;
const CARD_HEIGHT: f32 = 326.0;
const MARGIN: f32 = 12.0;

#[derive(Default)]
pub struct Overview {
    chosen: Option<Chosen>,
}

struct Chosen {
    number: u32,
    name: String,
    about: String,
    par_ticks: u32,
}

impl Chosen {
    fn room(number: u32) -> Chosen {
        let maze = ROOMS[number as usize - 1].maze();
        let par_ticks = solve(&maze).map_or(0, |solution| solution.par_seconds * TICKS_PER_SECOND);
        Chosen { number, name: maze.decor.name, about: maze.decor.about, par_ticks }
    }
}

pub fn facade_within(room: Rect) -> Facade {
    Facade::within(room, CHAPTERS.len() as u32, ROOMS_PER_CHAPTER as u32)
}

impl Overview {
    /// Returns the room that was entered.
    fn windows(&mut self, ui: &mut Ui, facade: Facade, cx: &Context) -> Option<Course> {
        // The focus starts on the first that is laid out.
        let first = if let Some(Course::Room { number }) = present_room(&cx.saves) { number } else { 1 };
        let mut entered = None;
        for number in (first..=ROOM_COUNT).chain(1..first) {
            let standing = cx.saves.progress.standing(number);
            let (focused, activated) =
                if standing == Standing::Locked { (false, false) } else { ui.hotspot(facade.bay(number)) };
            if focused && self.chosen.as_ref().is_none_or(|chosen| chosen.number != number) {
                self.chosen = Some(Chosen::room(number));
            }
            facade.draw_window(ui, number, standing, 1.0, focused);
            entered = entered.or(activated.then_some(Course::Room { number }));
        }
        entered
    }

    /// Returns the course whose button was pressed.
    fn card(&self, ui: &mut Ui, rect: Rect, cx: &Context) -> Option<Course> {
        let (palette, progress, today) = (ui.palette, &cx.saves.progress, cx.host.today());
        let mut inside = ui.panel(rect).inset(-4.0);
        let mut buttons = inside.cut_bottom(2.0 * ROW + GAP);
        inside.cut_bottom(GAP);
        if let Some(Chosen { number, name, about, par_ticks }) = &self.chosen {
            let (course, caption) = (Course::Room { number: *number }, inside.cut_top(18.0));
            ui.text_in(caption, palette.caption().coloured(palette.accent), Whereabouts(course));
            ui.text_in(inside.row(36.0, 2.0), palette.heading(), name);
            Awards::held(progress.medals_on(course), *par_ticks).show(ui, inside.cut_bottom(Awards::HEIGHT));
            if let Some(&best) = progress.best.get(&course) {
                ui.text_in(
                    inside.cut_bottom(28.0),
                    palette.note().bold(),
                    format_args!("Best {}", Clock::exact(best)),
                );
            }
            ui.paragraph(inside, palette.note().coloured(palette.text), about);
        }
        let (daily, number) = (Course::DailyPuzzle { seed: today }, progress.endless.saturating_add(1));
        let (row, date, tick) = (buttons.row(ROW, GAP), Date(today), progress.medals.contains_key(&daily));
        let label = if tick { "Daily, solved" } else { "Daily puzzle" };
        let wants_daily = match progress.streak(today) {
            0 => ui.button_with_note(row, label, date),
            streak => ui.button_with_note(row, label, format_args!("{date} · streak {streak}")),
        };
        let wants_endless = ui.button_with_note(buttons, "Endless run", format_args!("Room {number}"));
        wants_daily.then_some(daily).or(wants_endless.then_some(Course::Endless { number }))
    }
}

impl Screen for Overview {
    fn name(&self) -> &'static str {
        "house"
    }

    fn world(&self) -> World {
        World::Blank
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (mut room, palette) = (ui.bounds().inset(MARGIN), ui.palette);
        let (mut bar, card) = if room.w > room.h {
            let mut column =
                room.cut_right(CARD_WIDTH.min(room.w * 0.55)).centred(CARD_WIDTH, CARD_HEIGHT + ROW + GAP);
            (column.row(ROW, GAP), column)
        } else {
            (room.row(ROW, 0.0), room.cut_bottom(CARD_HEIGHT))
        };
        let facade = facade_within(room);
        facade.draw_night(ui);
        facade.draw_masonry(
            ui,
            f32::from(matches!(cx.saves.progress.standing(ROOM_COUNT), Standing::Cleared(_))),
        );
        let entered = self.windows(ui, facade, cx).or(self.card(ui, card, cx));

        let (back, (rooms, medals)) = (bar.cut_right(ROW), cx.saves.progress.house_totals());
        bar.cut_right(GAP);
        ui.plate(bar, 10.0);
        let most = ROOM_COUNT * Medal::ALL.len() as u32;
        ui.text_in(
            bar,
            palette.note().bold().centred().coloured(palette.text),
            format_args!("{rooms} of {ROOM_COUNT} rooms · {medals} of {most} medals"),
        );
        if ui.icon_button(back, Icon::Close, false) {
            cx.screens.pop();
        }
        if let Some(course) = entered {
            cx.screens.open(Play::in_house(course, &cx.saves));
        }
    }
}
