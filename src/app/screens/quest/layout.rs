//! Where everything goes in a fight. The middle of the view is left to the monsters.

use canvas::Rect;
use ui::{FreeSpace, GAP};

use super::bar::{self, SPACE};
use super::controls::BAR;
use crate::screens::play::{HudLayout, MARGIN, TALLIES_WIDTH, middle_of};
use crate::{Context, Profiler};

const SHORTEST_CARD: f32 = 54.0;
const TALLEST_CARD: f32 = 64.0;
const CARD_WIDTH: f32 = 236.0;
const STATUS: f32 = 36.0;
const SHORTEST_LOG: f32 = 44.0;
const TALLEST_LOG: f32 = 110.0;

/// A place that there is no room for is empty.
#[derive(Clone, Copy, Debug)]
pub struct FightLayout {
    pub bar: Rect,
    pub status: Rect,
    pub map: Rect,
    /// All the monsters' cards: a column, or where that would be too tall a row.
    pub cards: Rect,
    pub log: Rect,
    /// What is left for notices.
    pub free: FreeSpace,
    pub profiler: Rect,
    monsters: usize,
    is_column: bool,
}

impl FightLayout {
    /// The tallies and the pause button stay where `walking` has them.
    pub fn of(bounds: Rect, walking: &HudLayout, monsters: usize, cx: &Context) -> FightLayout {
        let mut room = bounds.inset(MARGIN);
        let mut free = FreeSpace::within(room);
        room.cut_top(walking.tallies.bottom() + GAP - room.y);
        let button = cx.target(bar::HEIGHT);
        let is_narrow = room.w < (BAR.len() as f32 * (cx.target(0.0) + SPACE)).max(560.0);
        let bar = room.cut_bottom(if is_narrow { 2.0 * button + SPACE } else { button });
        let above_bar = Rect { h: room.h - SPACE, ..room };
        let mut status = room.cut_bottom(STATUS);
        let middle = middle_of(bounds);
        if middle.contains(status.centre()) {
            status.w = middle.x - status.x;
        }
        let side = (room.w * 0.22).clamp(150.0, 260.0).min(room.h).min((room.w - 214.0).max(110.0));
        let map = Rect::new(room.right() - side, room.y, side, side);

        let count = monsters as f32;
        let beside_map = room.w - side - GAP;
        let least = cx.target(SHORTEST_CARD);
        let most = cx.target(TALLEST_CARD);
        let is_column = count * (least + SPACE) <= room.h;
        let cards = match is_column {
            true => Rect::new(
                room.x,
                room.y,
                beside_map.min(CARD_WIDTH),
                (count * (most + SPACE)).min(room.h) - SPACE,
            ),
            false => Rect::new(room.x, room.y, beside_map.min(count * CARD_WIDTH), most),
        };

        // The log keeps to the left, or to the right under the map if the cards leave it no room there.
        let [under_cards, under_map] = [cards, map].map(|above| room.bottom() - above.bottom() - SPACE);
        let width = (bounds.w * 0.27).max(cards.w.min(190.0));
        let between = Rect::new(cards.right() + GAP, room.y, beside_map - cards.w - GAP, room.h);
        let log = match (is_narrow, under_cards >= SHORTEST_LOG) {
            (true, _) => room.cut_bottom(under_cards.min(under_map).clamp(0.0, SHORTEST_LOG)),
            (false, true) => { room }.cut_bottom(under_cards.min(TALLEST_LOG)).cut_left(width),
            (false, false) if under_map >= SHORTEST_LOG => { room }.cut_bottom(SHORTEST_LOG).cut_right(width),
            (false, false) => { between }.cut_bottom(SHORTEST_LOG),
        };
        let profiler_room = if between.w >= 320.0 { between } else { above_bar };
        let profiler = Profiler::layout(profiler_room, cx);
        let [status, map, cards, log] = [status, map, cards, log]
            .map(|place| if place.overlaps(profiler) { Rect::default() } else { place });
        let tallies = Rect { w: walking.tallies.w.min(TALLIES_WIDTH), ..walking.tallies };
        for taken in [tallies, walking.pause, bar, status, map, cards, log, profiler, middle] {
            free.reserve(taken);
        }
        FightLayout {
            bar: bar.centred(700.0, bar.h),
            status,
            map,
            cards,
            log,
            free,
            profiler,
            monsters,
            is_column,
        }
    }

    /// The card of the monster that is so many places down the order.
    pub fn card(&self, place: usize) -> Rect {
        let cards = self.cards;
        let count = self.monsters as f32;
        let place = place as f32;
        let pitch = (if self.is_column { cards.h } else { cards.w } + SPACE) / count;
        match self.is_column {
            true => Rect { y: cards.y + place * pitch, h: pitch - SPACE, ..cards },
            false => Rect { x: cards.x + place * pitch, w: pitch - SPACE, ..cards },
        }
    }
}
