//! Where the workshop's parts go, on a monitor or on a phone held either way.

use canvas::Rect;

/// Between two controls.
pub const GAP: f32 = 5.0;
const GUTTER: f32 = 10.0;
const BAR: f32 = 40.0;
/// A narrower status line runs to two lines.
const WIDE_STATUS: f32 = 520.0;
/// A smaller window has no column for the readout.
const READOUT_LEAST_WIDTH: f32 = 940.0;
const READOUT_LEAST_HEIGHT: f32 = 500.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub panel: Rect,
    /// The way out. Without a place here, it is beside the panel's tabs.
    pub back: Option<Rect>,
    pub status: Rect,
    pub zoom: Option<Rect>,
    pub board: Rect,
    pub transport: Rect,
    /// The preview, counts and legend. Without room for them here, they become a page of the panel.
    pub readout: Option<Rect>,
}

impl Layout {
    /// No control is to be smaller than `finger`.
    pub fn of(bounds: Rect, finger: f32) -> Layout {
        let mut room = bounds.inset(GUTTER);
        let button = BAR.max(finger);
        let panel;
        let readout;
        if bounds.w < bounds.h {
            panel = room.cut_bottom((bounds.h * 0.42).min(380.0));
            readout = None;
            room.cut_bottom(GUTTER);
        } else {
            let tabs = 5.0 * (finger + GAP) + 20.0;
            panel = room.cut_left((bounds.w * 0.24).max(tabs).clamp(272.0, 310.0).min(room.w * 0.5));
            room.cut_left(GUTTER);
            readout = (bounds.w >= READOUT_LEAST_WIDTH && bounds.h >= READOUT_LEAST_HEIGHT).then(|| {
                let readout = room.cut_right((bounds.w * 0.23).min(330.0));
                room.cut_right(GUTTER);
                readout
            });
        }
        let mut status = room.row(if room.w < WIDE_STATUS { 56.0 } else { BAR + 4.0 }.max(button), 4.0);
        let back =
            readout.is_none().then(|| status.cut_left(button + GUTTER).cut_left(button).cut_top(button));
        let zoom = (status.w > WIDE_STATUS).then(|| {
            let side = finger.max(34.0);
            status.cut_right(3.0 * (side + GAP)).cut_top(side)
        });
        let transport = room.cut_bottom(button);
        room.cut_bottom(GUTTER);
        Layout { panel, back, status, zoom, board: room, transport, readout }
    }
}
