//! A record of where one pass put things, so that a test can hold every screen to the rules of layout.

use canvas::Rect;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Pixels to a point.
    pub scale: f32,
    pub controls: Vec<Placed>,
    /// Lines and paragraphs.
    pub texts: Vec<(Placed, String)>,
    /// Panels, and the backings of what is only read.
    pub plates: Vec<Rect>,
    /// What had to be cut short.
    pub cut_texts: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub rect: Rect,
    /// Only what lies within this shows.
    pub clip: Rect,
    /// It is in a list, which can bring it into view.
    pub scrolls: bool,
}
