//! Where everything goes that lies over the view in play. No two of these places overlap.

use glam::{Vec2, vec2};

use canvas::Rect;
use ui::GAP;

use crate::{Context, Device, Plate, Profiler};

pub const MARGIN: f32 = 14.0;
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
const MAP_WIDTHS: [f32; 2] = [230.0, 440.0];
/// A card of words is no use in less.
const LEAST_WORDS: f32 = 240.0;
const LEAST_MAP: f32 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSize {
    Hidden,
    Corner,
    Large,
}

/// A place that is not in use is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub tallies: Rect,
    pub pause: Rect,
    pub tools: [Rect; 4],
    pub beam_button: Rect,
    pub depth: Rect,
    /// Below the depth, for a mode's own buttons.
    pub side: Rect,
    pub map: Rect,
    pub profiler: Plate,
    /// Clear of all those. Notices go at its top, and other cards are cut from its foot.
    pub words: Rect,
    /// The height of `words` that cards must leave for a prompt.
    pub kept: f32,
}

impl Layout {
    /// `side_height` is that of the mode's own buttons. The profiler leaves `notices` of the height below it.
    pub fn of(bounds: Rect, map: MapSize, [side_height, notices]: [f32; 2], cx: &Context) -> Layout {
        let is_touch = cx.controls.device == Device::Touch;
        let button = cx.target(BUTTON);
        let side_height = if side_height > 0.0 { cx.target(side_height) } else { 0.0 };
        let mut layout = Layout::default();
        let mut room = bounds.inset(MARGIN);
        layout.tallies = room.row(cx.target(BAR), GAP);
        layout.pause = cut_beside(&mut layout.tallies, button);
        let tray = 4.0 * BUTTON + 3.0 * GAP;
        let mut beside_thumbs = None;
        let mut beside_tools = Rect::default();
        if !is_touch {
            if bounds.w < NARROW {
                beside_tools = room.row(BAR, GAP);
            }
            let row = if beside_tools.is_empty() { &mut layout.tallies } else { &mut beside_tools };
            layout.tools = cut_beside(row, tray).columns(GAP);
        } else if map != MapSize::Large {
            beside_thumbs = Some(layout.cut_thumbs(&mut room, cx.target(TOUCH_BUTTON), bounds.w > bounds.h));
        }
        if map == MapSize::Large {
            // The middle of the map is the player's.
            let on_map = room.inset(button + 2.0 * GAP);
            let words =
                if beside_tools.w >= LEAST_WORDS { Rect { h: BAR + GAP, ..beside_tools } } else { on_map };
            return Layout { map: room, words, ..layout };
        }
        layout.profiler =
            Profiler::plate(room, if notices > 0.0 { notices + side_height + GAP } else { 0.0 }, cx);
        let mut words = room;
        let mut left = room;
        let above = CHIP + GAP + side_height;
        if map == MapSize::Corner {
            let width = (room.w * 0.34).clamp(MAP_WIDTHS[0], MAP_WIDTHS[1]).min(room.w - SIDE - GAP);
            layout.map = cut_beside(&mut left, width).cut_top((width * 0.96).min(room.h));
        }
        layout.depth = left.row(CHIP, GAP);
        layout.side = left.cut_left(SIDE.max(2.0 * button + GAP)).cut_top(side_height);

        // Words go beside the map if they can, or else below it.
        if map == MapSize::Corner && room.w - layout.map.w - GAP >= LEAST_WORDS {
            cut_beside(&mut words, layout.map.w);
            words.cut_top(above + GAP);
        } else {
            words.cut_top(above.max(layout.map.h) + GAP);
        }
        // Where the thumbs leave room between them, words run down into it.
        if let Some(between) =
            beside_thumbs.map(|between| Rect { y: words.y, h: between.bottom() - words.y, ..between })
            && between.intersect(Rect { h: between.h, ..words }).w >= LEAST_WORDS
        {
            words = between.intersect(Rect { h: between.h, ..words });
        }
        layout.words = words;
        layout.make_way_for_profiler(room);
        layout
    }

    /// The rest moves beside or below the profiler, or else gives up its place.
    fn make_way_for_profiler(&mut self, room: Rect) {
        let profiler = self.profiler.rect;
        if profiler.is_empty() {
            return;
        }
        let clear = |place: Rect, least_width: f32| {
            let [mut beside, mut below] = [place; 2];
            beside.cut_left((profiler.right() + GAP - place.x).max(0.0));
            below.cut_top((profiler.bottom() + GAP - place.y).max(0.0));
            if beside.w >= least_width { beside } else { below }
        };
        if self.map.overlaps(profiler) {
            let map = clear(self.map, LEAST_MAP);
            self.map = if map.h >= LEAST_MAP { map } else { Rect::default() };
        }
        self.depth = Rect::default();
        self.words = clear(self.words, LEAST_WORDS);
        if !self.side.is_empty() {
            self.side.y = profiler.bottom() + GAP;
            if self.side.bottom() > room.bottom() {
                self.side = Rect::default();
            } else if self.side.overlaps(self.words) {
                self.words.cut_top(self.side.bottom() + GAP - self.words.y);
            }
        }
    }

    /// Takes the foot of the screen for the thumbs. Returns what is left of it between the two.
    fn cut_thumbs(&mut self, room: &mut Rect, button: f32, is_sideways: bool) -> Rect {
        let side = 2.0 * button + GAP;
        let mut foot = room.cut_bottom(side + THUMB_MARGIN + GAP).inset_by(THUMB_MARGIN, GAP);
        let mut tray = cut_beside(&mut foot, side);
        let corner = tray.at(0.5, 0.0);
        let [[a, b], [c, d]] = [tray.row(button, GAP), tray].map(|row| row.columns(GAP));
        self.tools = [a, b, c, d];
        let middle = match is_sideways {
            true => {
                cut_beside(&mut foot, BEAM_BUTTON + 2.0 * GAP).at(0.5, 1.0)
                    - Vec2::Y * (BEAM_BUTTON / 2.0 + GAP)
            }
            false => vec2(corner.x, room.cut_bottom(BEAM_BUTTON + 2.0 * GAP).centre().y),
        };
        self.beam_button = Rect::around(middle, BEAM_BUTTON, BEAM_BUTTON);
        // The movement pad rests at the left.
        foot.cut_left(side);
        foot
    }

    /// Takes a card of this size from the foot of [`Layout::words`], if there is room for it.
    pub fn card(&mut self, width: f32, height: f32) -> Option<Rect> {
        let card = (height + self.kept <= self.words.h).then(|| self.words.cut_bottom(height))?;
        self.words.cut_bottom(GAP);
        Some(card.centred(width, height))
    }
}

/// Takes a strip off the right, and a gap beside it.
fn cut_beside(rect: &mut Rect, width: f32) -> Rect {
    let strip = rect.cut_right(width);
    rect.cut_right(GAP);
    strip
}
