//! What an interface remembers between passes: the focus, the pointer and where the widgets were.

use glam::{Vec2, vec2};

use canvas::Rect;

use crate::editor::Edit;
use crate::field_draft::{FieldDraft, FieldKind};

/// How far a pointer may stray, in points, and still click.
const CLICK_SLOP: f32 = 8.0;

/// A step through a menu, from the keyboard or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    Accept,
}

/// One thing that the user did. Positions are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UiEvent {
    Nav(Nav),
    Move(Vec2),
    Press(Vec2),
    Release(Vec2),
    /// The pointer is gone, and whatever it held is let go without a click.
    Leave,
    /// Notches away from the user.
    Wheel(f32),
    Edit(Edit),
}

/// One screen's memory. A widget is known by its place in the order of calls.
#[derive(Clone, Debug)]
pub struct UiState {
    pub(super) focus: Option<usize>,
    pub(super) pointer: Option<Vec2>,
    pub(super) held: Option<Press>,
    pub(super) scroll: f32,
    /// The window of the list, if there was one with more than it could show.
    pub(super) list: Option<Rect>,
    /// The kind of the focused widget in the last pass, if it was a field.
    pub(super) field: Option<FieldKind>,
    pub(super) draft: Option<FieldDraft>,
    /// Carries text into a field for [`Edit::Paste`], and out of it after a copy.
    pub clipboard: String,
    /// Whether the event of this pass comes from a key that is held down and repeating.
    pub is_key_repeating: bool,
    pub(super) areas: Vec<WidgetArea>,
    /// While there is one, passes fill it in.
    pub survey: Option<Box<super::Survey>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub widget: Option<usize>,
    pub from: Vec2,
    /// Whether the pointer has gone too far for this to be a click.
    pub dragged: bool,
    pub scrolling: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WidgetArea {
    pub rect: Rect,
    pub visible: Rect,
    pub focusable: bool,
    /// Otherwise it is a free area, such as a map.
    pub is_control: bool,
}

impl Default for UiState {
    fn default() -> UiState {
        let areas = Vec::with_capacity(128);
        UiState {
            focus: None,
            pointer: None,
            held: None,
            scroll: 0.0,
            list: None,
            field: None,
            draft: None,
            clipboard: String::new(),
            is_key_repeating: false,
            areas,
            survey: None,
        }
    }
}

impl UiState {
    /// Where the focused widget lay in the last pass.
    pub fn focused(&self) -> Option<Rect> {
        Some(self.areas.get(self.focus?)?.rect)
    }

    pub fn focused_field(&self) -> Option<FieldKind> {
        self.field
    }

    /// Whether a field is open, and so owns the keyboard.
    pub fn is_editing(&self) -> bool {
        self.draft.is_some()
    }

    /// Drops what was typed into a number field. Returns whether there was any.
    pub fn cancel_number(&mut self) -> bool {
        self.field == Some(FieldKind::Number) && self.draft.take().is_some()
    }

    /// Where the widget under a point lay in the last pass.
    pub fn rect_at(&self, point: Vec2) -> Option<Rect> {
        Some(self.areas[self.widget_at(point)?].rect)
    }

    /// Whether a control lay under a point in the last pass.
    pub fn has_control_at(&self, point: Vec2) -> bool {
        self.widget_at(point).is_some_and(|at| self.areas[at].is_control)
    }

    /// Whether a press that began on a control is still under way.
    pub fn is_holding_control(&self) -> bool {
        self.held.and_then(|held| self.areas.get(held.widget?)).is_some_and(|area| area.is_control)
    }

    /// Whether two points lay on one free area in the last pass.
    pub fn share_an_area(&self, a: Vec2, b: Vec2) -> bool {
        self.widget_at(a).is_some_and(|at| !self.areas[at].is_control && self.widget_at(b) == Some(at))
    }

    /// Forgets the pointer, as when another screen takes over in mid-press.
    pub fn let_go(&mut self) {
        self.held = None;
        self.pointer = None;
    }

    pub(super) fn widget_at(&self, point: Vec2) -> Option<usize> {
        self.areas.iter().rposition(|area| area.visible.contains(point))
    }

    /// A drag that sets off up or down a list scrolls it, and lets go of the widget.
    pub(super) fn follow_drag(&mut self, to: Vec2, motion: Vec2) {
        let Some(held) = &mut self.held else { return };
        let offset = (to - held.from).abs();
        if !held.dragged && offset.length() > CLICK_SLOP {
            held.dragged = true;
            held.scrolling =
                offset.y > offset.x && self.list.is_some_and(|window| window.contains(held.from));
        }
        if held.scrolling {
            self.scroll -= motion.y;
        }
    }

    pub(super) fn set_focus(&mut self, focus: Option<usize>) {
        if self.focus != focus {
            self.field = None;
            self.draft = None;
        }
        self.focus = focus;
    }

    /// Keeps the focus on a widget that can take it, as near as may be to where it was.
    pub(super) fn settle_focus(&mut self) {
        let was = self.focus.unwrap_or(0);
        let nearest = self.focusable().find(|&at| at >= was).or(self.focusable().next_back());
        self.set_focus(nearest);
    }

    pub(super) fn move_focus(&mut self, nav: Nav) {
        let Some(from) = self.focus else { return };
        let first = self.focusable().next();
        let last = self.focusable().next_back();
        let to = match nav {
            Nav::Next => self.focusable().find(|&at| at > from).or(first),
            Nav::Previous => self.focusable().rfind(|&at| at < from).or(last),
            Nav::Down => self.nearest(from, Vec2::Y).or(first),
            Nav::Up => self.nearest(from, Vec2::NEG_Y).or(last),
            Nav::Right => self.nearest(from, Vec2::X),
            Nav::Left => self.nearest(from, Vec2::NEG_X),
            Nav::Accept => None,
        };
        self.set_focus(to.or(Some(from)));
    }

    fn focusable(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.areas.len()).filter(|&at| self.areas[at].focusable)
    }

    /// The closest widget that lies wholly in a direction; one in line beats one off to a side.
    fn nearest(&self, from: usize, direction: Vec2) -> Option<usize> {
        let origin = self.areas[from].rect;
        let cost = |at: usize| {
            let rect = self.areas[at].rect;
            let offset = rect.centre() - origin.centre();
            let gaps = offset.abs() - vec2(rect.w + origin.w, rect.h + origin.h) / 2.0;
            let ahead = gaps.dot(direction.abs());
            let sideways = gaps.dot(direction.perp().abs()).max(0.0);
            (offset.dot(direction) > 0.0 && ahead > -1.0).then_some((ahead + 3.0 * sideways).round() as i64)
        };
        self.focusable().filter_map(|at| Some((cost(at)?, at))).min().map(|(_, at)| at)
    }
}
