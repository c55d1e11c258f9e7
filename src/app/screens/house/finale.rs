//! The ending: the House lights up room by room, and its lantern sweeps the sky.

use glam::Vec2;

use canvas::{Colour, Rect};
use game::house::campaign::rooms_in_order;
use game::progress::{Medal, ROOM_COUNT};
use sound::Cue;
use ui::{GAP, Ui};

use super::overview::{Overview, facade_within};
use crate::{Context, Screen, World};

const SECONDS_A_ROOM: f64 = 0.11;
const ALL_LIT: f64 = (ROOM_COUNT + 2) as f64 * SECONDS_A_ROOM;
/// The rays come to rest after this long, so that the screen can idle.
const SECONDS: f64 = ALL_LIT + 6.0;
const RAY_COLOURS: [u32; 7] = [0xff5148, 0xffa040, 0xffe060, 0xfff6dc, 0x50e090, 0x50b0ff, 0xc080ff];
/// Without its button.
const CARD_HEIGHT: f32 = 224.0;

#[derive(Default)]
pub struct Finale {
    age: f64,
}

impl Finale {
    /// A fan that opens from the lantern, as white light does from a prism.
    fn rays(ui: &mut Ui, lantern: Vec2, opened: f32) {
        let reach = ui.bounds().w + ui.bounds().h;
        for (ray, colour) in (-3i8..).zip(RAY_COLOURS) {
            let angle = -90.0 + 24.0 * f32::from(ray) * (1.0 - (1.0 - opened).powi(3));
            for spread in [2.0, 4.5, 8.0] {
                let [left, right] = [-spread, spread]
                    .map(|off| lantern + Vec2::from_angle((angle + off).to_radians()) * reach);
                ui.polygon([lantern, left, right], Colour::hex(colour).alpha(0.11 * (opened * 6.0).min(1.0)));
            }
        }
    }

    fn words(ui: &mut Ui, card: Rect, cx: &mut Context) {
        let palette = ui.palette;
        let (rooms, medals) = cx.saves.progress.house_totals();
        let mut inside = ui.panel(card);
        let button = inside.cut_bottom(cx.row());
        ui.text_in(inside.row(34.0, GAP), palette.heading(), "The House is lit");
        let story = "You came in with one small lantern, and every mirror made it more. Now it can be seen for miles.";
        let height = ui.paragraph_in(Rect { h: inside.h * 0.6, ..inside }, palette.body(), story);
        inside.cut_top(height + GAP);
        let most = ROOM_COUNT * Medal::A_COURSE as u32;
        let tally = format_args!(
            "{rooms} of {ROOM_COUNT} rooms, {medals} of {most} medals. There is a new puzzle every day."
        );
        ui.paragraph_in(inside, palette.note(), tally);
        if ui.button(button, "Back to the House") {
            cx.screens.replace(Overview::default());
        }
    }
}

impl Screen for Finale {
    fn name(&self) -> &'static str {
        "house ending"
    }

    fn world(&self) -> World {
        World::Blank
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let age = if cx.settings.reduced_motion { SECONDS } else { self.age };
        let mut room = ui.bounds().inset(12.0);
        let height = CARD_HEIGHT + cx.row();
        let card = if room.w > room.h {
            room.cut_right(360.0_f32.min(room.w * 0.55))
        } else {
            room.cut_bottom(height)
        };
        room.cut_top(room.h * 0.12);
        let facade = facade_within(room, 0.0);
        facade.draw_night(ui);
        let lantern = facade.lantern();
        let opened = ((age - ALL_LIT) / (SECONDS - ALL_LIT)).clamp(0.0, 1.0) as f32;
        Finale::rays(ui, lantern, opened);
        facade.draw_masonry(ui, (opened * 8.0).min(1.0));
        for (place, number) in (1..=ROOM_COUNT).zip(rooms_in_order()) {
            let glow = ((age / SECONDS_A_ROOM - f64::from(place)) / 2.0).clamp(0.0, 1.0) as f32;
            facade.draw_window(ui, number, cx.saves.progress.standing(number), glow, false);
        }
        Finale::words(ui, card.centred(card.w, height), cx);
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        if (self.age..self.age + seconds).contains(&ALL_LIT) {
            cx.audio.play(Cue::LevelUp);
        }
        self.age += seconds;
    }

    fn is_animated(&self, cx: &Context) -> bool {
        self.age < SECONDS && !cx.settings.reduced_motion
    }

    fn back(&mut self, cx: &mut Context) {
        cx.screens.replace(Overview::default());
    }
}
