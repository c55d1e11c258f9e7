//! One pass over an immediate-mode interface, carrying at most one event.
//!
//! A screen's interface code runs blind for each event and once more to draw. So no input is lost
//! or reordered however slow the frames, and menus work with no frame at all.

use std::ops::{Deref, DerefMut};

use glam::Vec2;

use canvas::{Painter, Rect};

use crate::focus::{Press, WidgetArea};
use crate::{FieldKind, Nav, Palette, Placed, Survey, UiEvent, UiState};

const SCROLL_STEP: f32 = 56.0;
/// That of a control's corners.
pub(super) const RADIUS: f32 = 10.0;

/// A painter with widgets.
pub struct Ui<'a> {
    pub(super) painter: Painter<'a>,
    pub palette: Palette,
    pub(super) state: &'a mut UiState,
    pub(super) event: Option<UiEvent>,
    /// Whether widgets take the keyboard's focus.
    navigable: bool,
    hot: Option<usize>,
    motion: Vec2,
    list: Option<ScrollingList>,
    is_in_list: bool,
    /// Where notices go, from the top down. A screen may move it out of the way of its own things.
    pub notice_area: Rect,
}

#[derive(Clone, Copy, Debug)]
struct ScrollingList {
    window: Rect,
    /// That of its contents.
    height: f32,
}

/// What the user is doing to one widget.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interaction {
    pub focused: bool,
    pub hovered: bool,
    pub held: bool,
    /// Clicked, or accepted while focused.
    pub activated: bool,
}

/// What the pointer did over a free area, such as a map, in this pass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// Where it is, if over the area or holding it.
    pub pointer: Option<Vec2>,
    pub pressed: bool,
    pub held: bool,
    /// Press, and moved too far for a click.
    pub dragged: bool,
    /// How far it moved while held.
    pub motion: Vec2,
    pub released: bool,
    /// Released close to where it was pressed.
    pub clicked: bool,
    pub wheel: f32,
}

impl<'a> Ui<'a> {
    /// Runs `build` as one pass. Returns the event if nothing in the interface had a use for it.
    pub fn run(
        painter: Painter<'a>,
        palette: Palette,
        state: &'a mut UiState,
        navigable: bool,
        event: Option<UiEvent>,
        build: impl FnOnce(&mut Ui<'a>),
    ) -> Option<UiEvent> {
        let notice_area = painter.bounds().inset(12.0);
        let mut ui = Ui {
            painter,
            palette,
            state,
            event,
            navigable,
            hot: None,
            motion: Vec2::ZERO,
            list: None,
            is_in_list: false,
            notice_area,
        };
        ui.begin();
        build(&mut ui);
        ui.finish()
    }

    pub(super) fn note(&mut self, change: impl FnOnce(&mut Survey)) {
        if let Some(survey) = &mut self.state.survey {
            change(survey);
        }
    }

    pub(super) fn placed(&self, rect: Rect) -> Placed {
        Placed { rect, clip: self.clip(), scrolls: self.is_in_list }
    }

    /// Where the pointer is, if there is one.
    pub fn pointer(&self) -> Option<Vec2> {
        self.state.pointer
    }

    /// Sends the focus and the scroll back to the start, as when the page changes.
    pub fn reset_focus(&mut self) {
        // A press that is under way was on a widget of the old page.
        if self.state.focus.is_some() {
            self.state.held = None;
        }
        self.state.set_focus(None);
        self.reset_scroll();
    }

    pub fn reset_scroll(&mut self) {
        self.state.scroll = 0.0;
    }

    /// Lays out widgets that the focus passes over, for they have keys of their own.
    pub fn pointer_only<T>(&mut self, widgets: impl FnOnce(&mut Self) -> T) -> T {
        let navigable = std::mem::replace(&mut self.navigable, false);
        let result = widgets(self);
        self.navigable = navigable;
        result
    }

    /// Stops the pointer from reaching what was laid out before, as a panel does.
    pub fn block(&mut self, rect: Rect) {
        self.interact(rect, false);
    }

    /// An area that takes the pointer wherever no later widget lies over it.
    pub fn drag_area(&mut self, rect: Rect) -> Drag {
        let interaction = self.interact(rect, false);
        let released = interaction.held && matches!(self.event, Some(UiEvent::Release(_) | UiEvent::Leave));
        let mut drag = Drag {
            pointer: self.state.pointer.filter(|_| interaction.hovered || interaction.held),
            pressed: interaction.held && matches!(self.event, Some(UiEvent::Press(_))),
            held: interaction.held && !released,
            dragged: interaction.held && self.state.held.is_some_and(|held| held.dragged),
            motion: if interaction.held { self.motion } else { Vec2::ZERO },
            released,
            clicked: interaction.activated && self.state.held.is_some_and(|held| !held.dragged),
            wheel: 0.0,
        };
        if let (true, Some(UiEvent::Wheel(notches))) = (interaction.hovered, self.event) {
            drag.wheel = notches;
            self.event = None;
        }
        drag
    }

    /// A button that the caller draws, and that the focus passes over.
    pub fn click_area(&mut self, rect: Rect) -> Drag {
        self.note_control(rect);
        let drag = self.drag_area(rect);
        if let Some(area) = self.state.areas.last_mut() {
            area.is_control = true;
        }
        drag
    }

    fn note_control(&mut self, rect: Rect) {
        let placed = self.placed(rect);
        self.note(|survey| survey.controls.push(placed));
    }

    /// A window on contents of some height, moved by wheel, drag or focus. One to a screen.
    pub fn scrolling(&mut self, window: Rect, height: f32, contents: impl FnOnce(&mut Self, Rect)) {
        let hidden = (height - window.h).max(0.0);
        self.state.scroll = self.state.scroll.clamp(0.0, hidden);
        self.list = Some(ScrollingList { window, height });
        // The margin leaves room for a focus ring.
        let clip = self.narrow_clip(window.inset(-3.0));
        self.is_in_list = true;
        contents(self, Rect::new(window.x, window.y - self.state.scroll, window.w, height));
        self.is_in_list = false;
        self.set_clip(clip);
        if hidden > 0.5 {
            let length = window.h * window.h / height;
            let top = window.y + (window.h - length) * self.state.scroll / hidden;
            let colour = self.palette.muted.alpha(0.6);
            let left = (window.right() + 6.0).min(self.bounds().w - 7.0);
            self.rounded(Rect::new(left, top, 4.0, length), 2.0, colour);
        }
    }

    pub(super) fn interact(&mut self, rect: Rect, focusable: bool) -> Interaction {
        let index = Some(self.state.areas.len());
        let visible = rect.intersect(self.painter.clip());
        self.state.areas.push(WidgetArea {
            rect,
            visible,
            focusable: focusable && self.navigable,
            is_control: focusable,
        });
        if focusable {
            self.note_control(rect);
        }
        if focusable && self.navigable && self.state.focus.is_none() {
            self.state.set_focus(index);
        }
        let focused = focusable && self.navigable && self.state.focus == index;
        let held = self.state.held.is_some_and(|held| held.widget == index && !held.scrolling);
        let hovered = self.hot == index;
        let clicked = held && hovered && matches!(self.event, Some(UiEvent::Release(_)));
        Interaction {
            focused,
            hovered,
            held,
            activated: clicked || focused && self.take(UiEvent::Nav(Nav::Accept)),
        }
    }

    /// Uses up the pass's event if it is this one.
    pub(super) fn take(&mut self, event: UiEvent) -> bool {
        self.event.take_if(|pending| *pending == event).is_some()
    }

    fn begin(&mut self) {
        let state = &mut *self.state;
        let mut moved = false;
        if let Some(UiEvent::Move(to) | UiEvent::Press(to) | UiEvent::Release(to)) = self.event {
            if !matches!(self.event, Some(UiEvent::Press(_))) {
                self.motion = to - state.pointer.unwrap_or(to);
            }
            moved = state.pointer.replace(to) != Some(to);
        }
        self.hot = state.pointer.and_then(|pointer| state.widget_at(pointer));
        let pressed = matches!(self.event, Some(UiEvent::Press(_)));
        // An open field keeps the focus from a passing pointer, and a number field until it is confirmed.
        let takes_focus = match state.field.take().filter(|_| state.is_editing()) {
            None => pressed || moved && state.held.is_none(),
            Some(kind) => pressed && kind == FieldKind::Text,
        };
        if takes_focus && self.hot.is_some_and(|at| state.areas[at].focusable) {
            state.set_focus(self.hot);
        }
        if let Some(UiEvent::Press(from)) = self.event {
            state.held = Some(Press { widget: self.hot, from, dragged: false, scrolling: false });
        }
        if let Some(UiEvent::Move(to)) = self.event {
            state.follow_drag(to, self.motion);
        }
        state.areas.clear();
    }

    fn finish(mut self) -> Option<UiEvent> {
        if self.state.field.is_none() {
            self.state.draft = None;
        }
        self.show_complaint();
        if self.state.focus.is_some() {
            self.state.settle_focus();
        }
        self.state.list = self.list.filter(|list| list.height > list.window.h).map(|list| list.window);
        match self.event {
            Some(UiEvent::Nav(nav)) if nav != Nav::Accept && self.state.focus.is_some() => {
                let before = self.state.focus;
                self.state.move_focus(nav);
                self.reveal_focus();
                // A list that is only read has no widget for the focus to follow.
                if self.state.focus == before && matches!(nav, Nav::Up | Nav::Down) {
                    self.state.scroll += if nav == Nav::Up { -SCROLL_STEP } else { SCROLL_STEP };
                }
                return None;
            }
            Some(UiEvent::Wheel(notches)) if self.state.list.is_some() => {
                self.state.scroll -= notches * SCROLL_STEP;
                return None;
            }
            // The press has confirmed a number field, and only now may move the focus.
            Some(UiEvent::Press(_)) if self.state.field.is_some() => {
                let pressed =
                    self.hot.filter(|&at| self.state.areas.get(at).is_some_and(|area| area.focusable));
                self.state.set_focus(pressed.or(self.state.focus));
            }
            Some(UiEvent::Release(_)) => self.state.held = None,
            Some(UiEvent::Leave) => self.state.let_go(),
            _ => {}
        }
        self.event
    }

    /// Drawn last, under the open field, so that no later row covers it.
    fn show_complaint(&mut self) {
        let Some(draft) = self.state.draft.take() else { return };
        if !draft.complaint.is_empty() {
            let palette = self.palette;
            let field = draft.rect;
            let style = palette.note().coloured(palette.bad);
            let height = self.paragraph_height(field.w - 16.0, style, &draft.complaint) + 6.0;
            let plate = Rect { y: (field.bottom() + 2.0).min(self.bounds().h - height), h: height, ..field };
            self.outline(field, RADIUS, 2.0, palette.bad);
            self.rounded(plate, 6.0, palette.backdrop);
            self.paragraph(plate.inset_by(8.0, 3.0), style, &draft.complaint);
        }
        self.state.draft = Some(draft);
    }

    fn reveal_focus(&mut self) {
        let Some(ScrollingList { window, height }) = self.list else { return };
        let Some(rect) = self.state.focused() else { return };
        let contents = Rect::new(window.x, window.y - self.state.scroll, window.w, height);
        let area = self.state.focus.map(|at| self.state.areas[at]);
        let cut_off = area.is_some_and(|area| area.visible.h < rect.h - 0.5);
        if cut_off && contents.contains(rect.centre()) {
            self.state.scroll += rect.centre().y - window.centre().y;
        }
    }
}

impl<'a> Deref for Ui<'a> {
    type Target = Painter<'a>;

    fn deref(&self) -> &Painter<'a> {
        &self.painter
    }
}

impl DerefMut for Ui<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.painter
    }
}
