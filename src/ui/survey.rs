//! A record of where one pass put things, so that a test can hold every screen to the rules of layout.

use crate::canvas::Rect;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "internals"), allow(dead_code, reason = "only tests read it"))]
pub struct Survey {
    /// The window, in points.
    pub bounds: Rect,
    /// Each control, and the part of it that a scrolling list lets show.
    pub controls: Vec<[Rect; 2]>,
    /// Panels, and the backings of what is only read.
    pub plates: Vec<Rect>,
    /// What had to be cut short.
    pub cut_texts: Vec<String>,
}
