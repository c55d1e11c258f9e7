//! How a portal renderer works, in five pictures that can be moved. G and K open it at their demos.
//!
//! Each demo is shown first between lines that are set by hand, and then in a piece of maze, whose walls
//! set them. The last picture is the recursion. A run waits beneath, untouched.

mod by_hand;
mod in_place;
mod recursion;
mod walker;

use canvas::{Icon, Rect, TextStyle};
use render::{Frame, Renderer};
use settings::{Action, Key, Settings};
use ui::{Drag, GAP, Palette, Ui};

use super::dock::Dock;
use crate::{Context, DemoKind, Device, Graphics, Input, Screen, World};
use by_hand::ByHand;
use in_place::InPlace;
use recursion::CellByCell;

/// Each picture's title and text.
const PAGES: [(&str, &str); 5] = [
    (
        "Clip to a span",
        "Walls stand upright, so a portal is just a span of columns, and a thing is drawn only within it. \
         The rest is ghosted here. Away from the middle, a sphere's true image is an ellipse.",
    ),
    (
        "An opening makes the span",
        "Now the lines are the two edges of an opening. Each corner is projected to one column, and the \
         room beyond is drawn between them. Walk, and they move.",
    ),
    (
        "Clip a reflection",
        "The key and its reflection are one model, each clipped to its own span. The image turns the \
         other way.",
    ),
    (
        "A mirror is an opening too",
        "Its edges make a span, and beyond it lies a flipped copy of this room. No ray is bent: the \
         renderer looks straight on into the copy.",
    ),
    (
        "Recurse, cell by cell",
        "Each cell that is entered splits its span at the far corner, and hands the halves on. Spans never \
         overlap, so nothing hidden is ever visited.",
    ),
];
/// A wider picture would show too little height.
const WIDEST: f32 = 2.2;

/// One of the five pictures.
trait Lesson {
    fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame);

    /// Follows a drag on the picture, and draws over it.
    fn mark(&mut self, ui: &mut Ui, stage: Rect, drag: Drag);

    fn draw_plan(&self, ui: &mut Ui, rect: Rect);

    /// Its one switch, which Enter throws too.
    fn switch(&mut self) -> Option<(&'static str, &mut bool)>;

    fn controls(&mut self, _ui: &mut Ui, _list: &mut Rect, _row: f32) {}

    /// How to move it, on the device in hand.
    fn advice(&self, cx: &Context) -> String;

    fn update(&mut self, seconds: f64, cx: &Context);

    /// Selects the next line, or steps through the cells.
    fn step(&mut self, _by: i32) {}

    /// The spans that it shows, for tests to read.
    fn status(&self) -> String;
}

pub struct GuidedTour {
    page: usize,
    lesson: Box<dyn Lesson>,
    dock: Dock,
    /// Where the picture goes, in shares of the window.
    stage: Rect,
    picture: Frame,
    is_new: bool,
}

impl Default for GuidedTour {
    fn default() -> GuidedTour {
        GuidedTour::at_demo(DemoKind::Sphere)
    }
}

impl GuidedTour {
    pub fn at_demo(kind: DemoKind) -> GuidedTour {
        let page = if kind == DemoKind::Sphere { 0 } else { 2 };
        GuidedTour {
            page,
            lesson: lesson(page),
            dock: Dock::default(),
            stage: Rect::new(0.0, 0.0, 1.0, 1.0),
            picture: Frame::default(),
            is_new: true,
        }
    }

    fn turn_to(&mut self, page: usize) {
        if page < PAGES.len() && page != self.page {
            self.page = page;
            self.lesson = lesson(page);
        }
    }

    fn bar(&mut self, ui: &mut Ui, mut bar: Rect) {
        let back = bar.cut_left(bar.h);
        let on = bar.cut_right(bar.h);
        let page = self.page;
        for (rect, icon, to) in [(back, Icon::Left, page.wrapping_sub(1)), (on, Icon::Right, page + 1)] {
            if to >= PAGES.len() {
                ui.disabled_button(rect, "");
            } else if ui.icon_button(rect, icon, to > page) {
                self.turn_to(to);
                ui.reset_scroll();
            }
        }
        let style = ui.palette.body().bold().centred();
        ui.text_in(bar, style, format_args!("{} of {}", page + 1, PAGES.len()));
    }
}

fn lesson(page: usize) -> Box<dyn Lesson> {
    match page {
        0 => Box::new(ByHand::new(DemoKind::Sphere)),
        1 => Box::new(InPlace::new(DemoKind::Sphere)),
        2 => Box::new(ByHand::new(DemoKind::Key)),
        3 => Box::new(InPlace::new(DemoKind::Key)),
        _ => Box::new(CellByCell::new()),
    }
}

impl Screen for GuidedTour {
    fn name(&self) -> &'static str {
        ["sphere-demo", "key-demo", "recursion-demo"][self.page / 2]
    }

    fn page(&self) -> usize {
        self.page
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        let width = frame.width();
        let stage = self.stage;
        let [left, right] =
            [stage.x, stage.right()].map(|share| ((share * width as f32).round() as usize).min(width));
        self.picture.resize(right - left, (stage.h * frame.height() as f32).round() as usize);
        frame.fill(Palette::new(settings.light_interface).backdrop.0);
        if !self.picture.pixels().is_empty() {
            self.lesson.draw(&mut graphics.renderer, &mut self.picture);
            frame.paste(&self.picture, left);
        }
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bounds = ui.bounds();
        let palette = ui.palette;
        // It is the picture that teaches, so a panel that would hide it starts folded.
        self.dock.is_folded |= std::mem::take(&mut self.is_new) && self.dock.places(bounds, cx).is_cramped;
        let places = self.dock.places(bounds, cx);
        let stage = places.picture.centred(places.picture.h * WIDEST, places.picture.h);
        self.stage = Rect::new(stage.x / bounds.w, 0.0, stage.w / bounds.w, stage.h / bounds.h);
        let drag = ui.drag_area(stage);
        let clip = ui.narrow_clip(stage);
        self.lesson.mark(ui, stage, drag);
        ui.set_clip(clip);

        let bar = self.dock.frame(ui, places, cx);
        self.bar(ui, bar);
        let (title, text) = PAGES[self.page];
        let lesson = &mut self.lesson;
        let row = cx.graphics.finger;
        self.dock.contents(ui, places, |ui, list| {
            ui.text_in(list.row(26.0, 2.0), TextStyle::new(19.0, palette.accent).bold(), title);
            let height = ui.paragraph(*list, palette.note().coloured(palette.text), text);
            list.row(height, GAP);
            let turning = match cx.controls.device {
                Device::Keyboard => " Space and Backspace turn the page.",
                Device::Pad => " The bumpers turn the page.",
                Device::Touch => "",
            };
            let advice = format_args!("{}{turning}", lesson.advice(cx));
            let height = ui.paragraph(*list, TextStyle::new(13.0, palette.muted), advice);
            list.row(height, GAP);
            lesson.controls(ui, list, row);
            if let Some((label, value)) = lesson.switch() {
                ui.toggle(list.row(row, GAP), label, value);
            }
            let plan = list.cut_top((bounds.h.min(bounds.w) - 420.0).min(list.w).max(170.0));
            ui.rounded(plan, 6.0, palette.backdrop);
            if !ui.is_blind() {
                lesson.draw_plan(ui, plan.inset(2.0));
            }
        });
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        self.lesson.update(seconds, cx);
        cx.controls.keyboard.forget_taps();
    }

    fn is_animated(&self, cx: &Context) -> bool {
        cx.controls.focused
    }

    fn is_navigable(&self) -> bool {
        false
    }

    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        let Input::Key { key, down: true, repeat: false, .. } = input else { return false };
        match key {
            Key::Tab | Key::PadWest => self.lesson.step(1),
            Key::Enter | Key::PadSouth => {
                self.lesson.switch().into_iter().for_each(|(_, value)| *value ^= true)
            }
            Key::Space | Key::PadRightBumper => self.turn_to(self.page + 1),
            Key::Backspace | Key::PadLeftBumper => self.turn_to(self.page.saturating_sub(1)),
            _ => return false,
        }
        true
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match (action, self.page / 2) {
            (Action::SphereDemo, 0) | (Action::KeyDemo, 1) => cx.screens.pop(),
            (Action::SphereDemo, _) => self.turn_to(0),
            (Action::KeyDemo, _) => self.turn_to(2),
            (Action::Shallower, _) => self.lesson.step(-1),
            (Action::Deeper, _) => self.lesson.step(1),
            (Action::NextTheme, _) => cx.next_theme(),
            _ => {}
        }
    }

    fn status_text(&self) -> Option<String> {
        Some(format!("{}: {}", PAGES[self.page].0, self.lesson.status()))
    }
}
