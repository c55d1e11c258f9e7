//! A panel of controls that shares the window with a picture: at its right, or below it when upright.

use canvas::{Icon, Rect};
use ui::{GAP, Ui};

use crate::Context;

const MARGIN: f32 = 8.0;
const PADDING: f32 = 12.0;
const NARROWEST: f32 = 304.0;
const WIDEST: f32 = 400.0;
/// Of an upright window's height. The horizon stays in view above it.
const TALLEST: f32 = 0.46;

#[derive(Clone, Copy, Debug, Default)]
pub struct Dock {
    /// Only its bar shows.
    pub is_folded: bool,
    /// The height of its contents, as last laid out.
    contents: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Places {
    /// The part of the window that the panel leaves free.
    pub picture: Rect,
    pub panel: Rect,
    bar: Rect,
    body: Rect,
    /// The greatest height that the contents can have without scrolling.
    pub room: f32,
    pub is_upright: bool,
    /// The panel leaves too little of the picture, which then lies behind it.
    pub is_cramped: bool,
}

impl Dock {
    pub fn places(&self, bounds: Rect, cx: &Context) -> Places {
        let row = cx.graphics.finger;
        let is_upright = bounds.h > bounds.w;
        let mut picture = bounds;
        let mut room = bounds.inset(MARGIN);
        let bar_height = row + 2.0 * GAP;
        let wanted = bar_height + if self.is_folded { 0.0 } else { self.contents + PADDING };
        let panel = if is_upright {
            let height = if self.is_folded { bar_height } else { (bounds.h * TALLEST).max(bar_height) };
            picture.cut_bottom(height + 2.0 * MARGIN);
            room.cut_bottom(height)
        } else {
            let width = (bounds.w * 0.28).clamp(NARROWEST, WIDEST).max(5.0 * (row + GAP) + GAP).min(room.w);
            picture.cut_right(if self.is_folded { 0.0 } else { width + 2.0 * MARGIN });
            room.cut_right(width).cut_top(wanted.min(room.h))
        };
        let room = if is_upright { panel.h } else { bounds.h - 2.0 * MARGIN } - bar_height - PADDING;
        let is_cramped = picture.w < NARROWEST * 0.6;
        let picture = if is_cramped { bounds } else { picture };
        let mut body = panel;
        // Upright, the bar stays under the thumb as the panel folds.
        let bar = if is_upright { body.cut_bottom(bar_height) } else { body.cut_top(bar_height) };
        _ = if is_upright { body.cut_top(PADDING) } else { body.cut_bottom(PADDING) };
        Places {
            picture,
            panel,
            bar: bar.inset(GAP),
            body: body.inset_by(PADDING + 2.0, 0.0),
            room,
            is_upright,
            is_cramped,
        }
    }

    /// Draws the panel, with the buttons that fold it and close the screen. Returns the rest of its bar.
    pub fn frame(&mut self, ui: &mut Ui, places: Places, cx: &mut Context) -> Rect {
        ui.block(places.panel);
        ui.plate(places.panel, 14.0);
        let mut bar = places.bar;
        let [close, fold] = [(); 2].map(|()| {
            let button = bar.cut_right(bar.h);
            bar.cut_right(GAP / 2.0);
            button
        });
        let icon = if self.is_folded == places.is_upright { Icon::Up } else { Icon::Down };
        ui.pointer_only(|ui| {
            self.is_folded ^= ui.icon_button(fold, icon, false);
            if ui.icon_button(close, Icon::Close, false) {
                cx.screens.pop();
            }
        });
        bar
    }

    /// Lets `contents` cut its rows off the top of a list, which scrolls if it must.
    pub fn contents(&mut self, ui: &mut Ui, places: Places, contents: impl FnOnce(&mut Ui, &mut Rect)) {
        if !self.is_folded {
            ui.scrolling(places.body, self.contents, |ui, mut list| {
                let top = list.y;
                contents(ui, &mut list);
                self.contents = list.y - top;
            });
        }
    }
}
