//! Where the workshop's parts go, on a monitor or on a phone held either way.

use crate::canvas::Rect;

pub const GUTTER: f32 = 10.0;
const BAR: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub panel: Rect,
    pub status: Rect,
    pub board: Rect,
    pub transport: Rect,
    /// The preview, counts and legend. Without room for them here, they become a page of the panel.
    pub readout: Option<Rect>,
}

impl Layout {
    pub fn of(bounds: Rect) -> Layout {
        let mut room = bounds.inset(GUTTER);
        let (panel, readout);
        if bounds.w < 560.0 || bounds.w < bounds.h {
            (panel, readout) = (room.cut_bottom((bounds.h * 0.4).min(380.0)), None);
            room.cut_bottom(GUTTER);
        } else {
            panel = room.cut_left((bounds.w * 0.24).clamp(272.0, 310.0));
            room.cut_left(GUTTER);
            readout = (bounds.w >= 940.0 && bounds.h >= 500.0).then(|| {
                let readout = room.cut_right((bounds.w * 0.23).min(330.0));
                room.cut_right(GUTTER);
                readout
            });
        }
        let (status, transport) = (room.cut_top(BAR + 4.0), room.cut_bottom(BAR));
        room.cut_bottom(GUTTER);
        room.cut_top(4.0);
        Layout { panel, status, board: room, transport, readout }
    }
}
