//! Where everything goes that lies over the view in play.
//!
//! A control's place follows from the window and the device alone, so that none moves under a finger.
//! Words then take what room is left, and that never includes the middle of the view.

use glam::{Vec2, vec2};

use canvas::Rect;
use ui::{FreeSpace, GAP, Notices, Ui};

use crate::{Context, Device, Profiler};

/// All in points.
pub const MARGIN: f32 = 14.0;
pub const TALLIES_WIDTH: f32 = 372.0;
const BAR: f32 = 56.0;
const BUTTON: f32 = 48.0;
const TOUCH_BUTTON: f32 = 60.0;
const BEAM_BUTTON: f32 = 84.0;
const CHIP: f32 = 30.0;
/// The thumbs' controls keep this much farther from the edges.
const THUMB_MARGIN: f32 = 8.0;
/// Narrower than this, the tallies and the tools cannot share a row.
const NARROW: f32 = 690.0;
/// The room kept at the left for the depth and a mode's own buttons.
const SIDE: f32 = 132.0;
const NARROWEST_MAP: f32 = 160.0;
const WIDEST_MAP: f32 = 330.0;
const LEAST_MAP: f32 = 110.0;
/// The side of the square that is kept clear round the aiming point.
const MIDDLE: f32 = 76.0;
/// A card of words is no use in less.
const NARROWEST_CARD: f32 = 220.0;
/// A prompt names a key, except under a finger.
const PROMPT_WIDTH: f32 = 230.0;
const TOUCH_PROMPT_WIDTH: f32 = 120.0;
const PROMPT_HEIGHT: f32 = 46.0;
/// How far down the window a prompt lies, if there is room for it there.
const PROMPT_LEVEL: f32 = 0.76;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSize {
    Hidden,
    Corner,
    Large,
}

/// A place that is not in use is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct HudLayout {
    pub tallies: Rect,
    pub pause: Rect,
    pub tools: [Rect; 4],
    pub beam_button: Rect,
    /// For Swing, Lift or Hang, or the prompt to shine the beam. Words may use it while neither shows.
    pub prompt: Rect,
    pub depth: Rect,
    /// Below the depth, for a mode's own buttons.
    pub side: Rect,
    pub map: Rect,
    pub profiler: Rect,
    /// What is left for words.
    pub free: FreeSpace,
    bounds: Rect,
}

impl HudLayout {
    /// `side_height` is that of the mode's own buttons.
    pub fn of(bounds: Rect, map: MapSize, side_height: f32, cx: &Context) -> HudLayout {
        let mut room = bounds.inset(MARGIN);
        let mut layout = HudLayout { bounds, free: FreeSpace::within(room), ..HudLayout::default() };
        layout.cut_bar(&mut room, cx);
        if map == MapSize::Large {
            layout.map = room;
            layout.free.reserve(room);
            return layout;
        }
        if cx.controls.device == Device::Touch {
            layout.cut_thumbs(&mut room, cx.target(TOUCH_BUTTON));
        }
        layout.free.reserve(middle_of(bounds));
        let corner_map = corner_map(room, middle_of(bounds));
        let mut left = room;
        if map == MapSize::Corner {
            layout.map = corner_map;
            cut_beside(&mut left, corner_map.w);
        }
        layout.depth = left.row(CHIP, GAP);
        if side_height > 0.0 {
            let width = SIDE.max(2.0 * cx.target(BUTTON) + GAP);
            layout.side = Rect::new(left.x, left.y, width, cx.target(side_height).min(left.h));
        }
        layout.profiler = Profiler::layout(room, cx);
        layout.make_way_for_profiler(room);
        layout.free.reserve(layout.profiler);
        layout.free.reserve(layout.side);
        layout.prompt = layout.place_prompt(corner_map, cx);
        layout.free.reserve(layout.map);
        layout
    }

    /// Takes the top of the screen for the tallies, the pause button and, unless thumbs have them, the tools.
    fn cut_bar(&mut self, room: &mut Rect, cx: &Context) {
        self.tallies = room.row(cx.target(BAR), GAP);
        self.pause = cut_beside(&mut self.tallies, cx.target(BUTTON));
        if cx.controls.device != Device::Touch {
            let width = 4.0 * BUTTON + 3.0 * GAP;
            let tray = match self.bounds.w < NARROW {
                true => room.row(BAR, GAP).cut_right(width),
                false => cut_beside(&mut self.tallies, width),
            };
            self.tools = tray.columns(GAP);
            self.free.reserve(tray);
        }
        self.free.reserve(Rect { w: self.tallies.w.min(TALLIES_WIDTH), ..self.tallies });
        self.free.reserve(self.pause);
    }

    /// Takes the foot of the screen for the thumbs.
    fn cut_thumbs(&mut self, room: &mut Rect, button: f32) {
        let side = 2.0 * button + GAP;
        let mut foot = room.cut_bottom(side + THUMB_MARGIN + GAP).inset_by(THUMB_MARGIN, GAP);
        let tray = cut_beside(&mut foot, side);
        let mut lower = tray;
        let upper = lower.row(button, GAP);
        let [[a, b], [c, d]] = [upper, lower].map(|row| row.columns(GAP));
        self.tools = [a, b, c, d];
        let beam_room = BEAM_BUTTON + 2.0 * GAP;
        let beam = match self.bounds.w > self.bounds.h {
            true => cut_beside(&mut foot, beam_room).at(0.5, 1.0) - Vec2::Y * beam_room / 2.0,
            false => vec2(tray.centre().x, room.cut_bottom(beam_room).centre().y),
        };
        self.beam_button = Rect::around(beam, BEAM_BUTTON, BEAM_BUTTON);
        let resting_pad = foot.cut_left(side);
        for taken in [tray, self.beam_button, resting_pad] {
            self.free.reserve(taken);
        }
    }

    /// The rest moves beside or below the profiler, or else gives up its place.
    fn make_way_for_profiler(&mut self, room: Rect) {
        let profiler = self.profiler;
        if profiler.is_empty() {
            return;
        }
        if self.map.overlaps(profiler) {
            let mut beside = self.map;
            beside.cut_left(profiler.right() + GAP - beside.x);
            let mut below = self.map;
            below.cut_top(profiler.bottom() + GAP - below.y);
            let is_readable = |map: &Rect| map.w >= LEAST_MAP && map.h >= LEAST_MAP;
            self.map = [beside, below].into_iter().find(is_readable).unwrap_or_default();
        }
        self.depth = Rect::default();
        self.side.y = profiler.bottom() + GAP;
        if self.side.bottom() > room.bottom() {
            self.side = Rect::default();
        }
    }

    /// It keeps clear of the corner map even while that is closed, for a pin opens the map unasked.
    fn place_prompt(&self, corner_map: Rect, cx: &Context) -> Rect {
        let width = if cx.controls.device == Device::Touch { TOUCH_PROMPT_WIDTH } else { PROMPT_WIDTH };
        let size = vec2(width, cx.target(PROMPT_HEIGHT));
        let anchor = self.bounds.at(0.5, PROMPT_LEVEL);
        let mut free = self.free;
        free.reserve(corner_map);
        free.reserve(Rect { w: SIDE, ..self.depth });
        free.find(anchor, |_| size).unwrap_or(Rect::around(anchor, size.x, size.y))
    }

    /// Puts the notices below the top bar. Where nothing is free, they take the place of the tallies.
    pub fn place_notices(&mut self, ui: &mut Ui, notices: &Notices) {
        if notices.texts().next().is_none() {
            return;
        }
        let anchor = vec2(self.bounds.centre().x, self.tallies.bottom() + BAR + GAP);
        let place = self.claim(anchor, |room| notices.size(ui, room));
        ui.notice_area = place.unwrap_or_else(|| {
            let area = Rect { h: notices.size(ui, self.tallies.w).y, ..self.tallies };
            self.tallies = Rect::default();
            self.free.reserve(area);
            area
        });
    }

    /// Finds room for a card, over the floor or else under the ceiling. `size_in` gives its size when it has a certain
    /// width to wrap in.
    pub fn card(&mut self, mut size_in: impl FnMut(f32) -> Vec2) -> Option<Rect> {
        let floor = self.bounds.at(0.5, 1.0);
        let lowest = self.free.find(floor, |room| size_in(room.max(NARROWEST_CARD)))?;
        // What a puzzle is made of stands in the middle third of the picture.
        let is_in_the_way = lowest.y < self.bounds.at(0.5, 2.0 / 3.0).y;
        self.claim(if is_in_the_way { self.bounds.at(0.5, 0.0) } else { floor }, size_in)
    }

    fn claim(&mut self, anchor: Vec2, mut size_in: impl FnMut(f32) -> Vec2) -> Option<Rect> {
        self.free.claim(anchor, |room| size_in(room.max(NARROWEST_CARD)))
    }
}

/// What must stay clear for the player to aim.
pub fn middle_of(bounds: Rect) -> Rect {
    Rect::around(bounds.centre(), MIDDLE, MIDDLE)
}

/// The top right of `room`. What the player walks towards is at the horizon, so it ends above that if it can,
/// and it never reaches the middle.
fn corner_map(mut room: Rect, middle: Rect) -> Rect {
    let width = (room.w * 0.23).clamp(NARROWEST_MAP, WIDEST_MAP).min(room.w - SIDE - GAP);
    let above_horizon = middle.centre().y - GAP - room.y;
    let height = (width * 0.9).min(above_horizon.max(LEAST_MAP)).min(room.h);
    let map = room.cut_right(width).cut_top(height);
    if !map.overlaps(middle) {
        return map;
    }
    let narrower = Rect { x: middle.right(), w: map.right() - middle.right(), ..map };
    let shorter = Rect { h: middle.y - map.y, ..map };
    if narrower.w * narrower.h > shorter.w * shorter.h { narrower } else { shorter }
}

/// Takes a strip off the right, and a gap beside it.
fn cut_beside(rect: &mut Rect, width: f32) -> Rect {
    let strip = rect.cut_right(width);
    rect.cut_right(GAP);
    strip
}
