//! The House from outside. Each window leads into its room, and a card tells of the one in focus.

use base::work::Job;
use canvas::{Icon, Rect};
use game::house::ROOMS;
use game::house::campaign::{CHAPTERS, FIRST_ROOM, LAST_ROOM, ROOMS_PER_CHAPTER, place_of, rooms_in_order};
use game::progress::{Course, Medal, Par, ROOM_COUNT, Standing};
use ui::{Clock, GAP, Ui};

use super::banner::Whereabouts;
use super::facade::Facade;
use super::present_room;
use crate::screens::Play;
use crate::screens::play::Awards;
use crate::{Context, Screen, World};

const NARROWEST_CARD: f32 = 290.0;
const WIDEST_CARD: f32 = 372.0;
/// Without its button.
const CARD_HEIGHT: f32 = 204.0;
const MARGIN: f32 = 12.0;

#[derive(Default)]
pub struct Overview {
    chosen: Option<Chosen>,
}

struct Chosen {
    number: u32,
    name: String,
    about: String,
    /// The default until the solver has found it, which may take a few frames.
    par: Par,
    solving: Option<Job<Par>>,
}

impl Chosen {
    fn room(number: u32) -> Chosen {
        let maze = ROOMS[number as usize - 1].maze();
        let name = maze.decor.name.clone();
        let about = maze.decor.about.clone();
        let solving = Job::new(async move |pace| Par::of_room(&maze, pace).await);
        let mut chosen = Chosen { number, name, about, par: Par::default(), solving: Some(solving) };
        chosen.solve_on();
        chosen
    }

    fn solve_on(&mut self) {
        if let Some(par) = self.solving.as_mut().and_then(Job::advance) {
            self.par = par;
            self.solving = None;
        }
    }
}

pub fn facade_within(room: Rect, least_bay: f32) -> Facade {
    Facade::within(room, CHAPTERS.len() as u32, ROOMS_PER_CHAPTER as u32, least_bay)
}

/// The House has the room that its windows need, and the card makes do with the rest.
struct OverviewLayout {
    bar: Rect,
    house: Rect,
    card: Rect,
}

impl OverviewLayout {
    /// Where even that is too little, the card lies below `room`, and the page scrolls.
    fn of(mut room: Rect, row: f32, least_bay: f32) -> OverviewLayout {
        let height = CARD_HEIGHT + row + GAP;
        let card_width = (room.w - ROOMS_PER_CHAPTER as f32 * least_bay - 2.0 * GAP).min(room.w * 0.55);
        if room.w > room.h && card_width >= NARROWEST_CARD {
            let mut card =
                room.cut_right(card_width.min(WIDEST_CARD)).centred(card_width, height + row + GAP);
            return OverviewLayout { bar: card.row(row, GAP), house: room, card };
        }
        let bar = room.row(row, 0.0);
        let walls = CHAPTERS.len() as f32 * least_bay.max(40.0) + GAP;
        let house = room.row((room.h - height - GAP).max(walls), GAP);
        OverviewLayout { bar, house, card: Rect { h: height, ..room } }
    }
}

impl Overview {
    /// Returns the room that was entered.
    fn windows(&mut self, ui: &mut Ui, facade: Facade, cx: &Context) -> Option<Course> {
        // The focus starts on the first that is laid out.
        let first =
            if let Some(Course::Room { number }) = present_room(&cx.saves) { number } else { FIRST_ROOM };
        let mut entered = None;
        for number in rooms_in_order().cycle().skip(place_of(first)).take(ROOMS.len()) {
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

    /// Returns the endless run's next room, if its button was pressed.
    fn card(&self, ui: &mut Ui, rect: Rect, cx: &Context) -> Option<Course> {
        let palette = ui.palette;
        let progress = &cx.saves.progress;
        let mut inside = ui.panel(rect).inset(-4.0);
        let button = inside.cut_bottom(cx.row());
        inside.cut_bottom(GAP);
        if let Some(Chosen { number, name, about, par, .. }) = &self.chosen {
            let course = Course::Room { number: *number };
            let caption = inside.cut_top(18.0);
            ui.text_in(caption, palette.caption().coloured(palette.accent), Whereabouts(course));
            let mut title = inside.row(36.0, 2.0);
            if let Some(&best) = progress.best.get(&course) {
                let style = palette.note().bold().right();
                let best = Clock::exact(best);
                let width = ui.text_in(title, style, format_args!("Best {best}"));
                title.cut_right(width + GAP);
            }
            ui.text_in(title, palette.heading(), name);
            Awards::held(course, progress.medals_on(course), *par)
                .show(ui, inside.cut_bottom(Awards::HEIGHT));
            inside.cut_bottom(GAP / 2.0);
            ui.paragraph_in(inside, palette.note().coloured(palette.text), about);
        }
        let number = progress.endless.saturating_add(1);
        ui.button_with_note(button, "Endless run", format_args!("Room {number}"))
            .then_some(Course::Endless { number })
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        OverviewLayout { mut bar, house, card }: OverviewLayout,
        cx: &mut Context,
    ) {
        let facade = facade_within(house, cx.target(0.0));
        let palette = ui.palette;
        facade.draw_night(ui);
        facade.draw_masonry(ui, f32::from(cx.saves.progress.has_cleared(LAST_ROOM)));
        let entered = self.windows(ui, facade, cx).or(self.card(ui, card, cx));

        let back = bar.cut_right(bar.h);
        let (rooms, medals) = cx.saves.progress.house_totals();
        bar.cut_right(GAP);
        ui.plate(bar, 10.0);
        let most = ROOM_COUNT * Medal::A_COURSE as u32;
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

impl Screen for Overview {
    fn name(&self) -> &'static str {
        "house"
    }

    fn world(&self) -> World {
        World::Blank
    }

    fn update(&mut self, _: f64, _: &mut Context) {
        self.chosen.iter_mut().for_each(Chosen::solve_on);
    }

    fn is_animated(&self, _: &Context) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| chosen.solving.is_some())
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bounds = ui.bounds();
        let row = cx.row();
        let least_bay = cx.target(0.0);
        let layout = |top: f32| OverviewLayout::of(Rect { y: top, ..bounds }.inset(MARGIN), row, least_bay);
        let height = layout(0.0).card.bottom() + MARGIN;
        ui.scrolling(bounds, height, |ui, page| self.page(ui, layout(page.y), cx));
    }
}
