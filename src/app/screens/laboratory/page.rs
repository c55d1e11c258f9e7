//! What the laboratory asks of a page, and the parts that its pages share.

use glam::Vec2;

use canvas::{Rect, TextStyle};
use render::{Frame, MAX_DEPTH, Renderer};
use settings::Settings;
use ui::{Drag, GAP, Ui};

use super::specimen::Specimen;
use crate::Context;

pub trait Page {
    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame);

    /// Draws over the picture, and follows a drag on it. A drag that it does not take turns the specimen's view.
    fn mark(
        &mut self,
        _ui: &mut Ui,
        _picture: Rect,
        _drag: Drag,
        _specimen: &Specimen,
        _cx: &Context,
    ) -> bool {
        false
    }

    /// Cuts its rows off the top of a list, of which `room` shows without scrolling.
    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, specimen: &mut Specimen, cx: &mut Context);

    /// `push` is that of the walking keys and the right stick. Returns whether the picture goes on changing.
    fn update(&mut self, _seconds: f64, _push: Vec2, _cx: &Context) -> bool {
        false
    }

    /// Whether it needs more frames to finish measuring.
    fn is_at_work(&self) -> bool {
        false
    }

    /// A demo has one switch, which Enter throws.
    fn throw_switch(&mut self) {}

    /// Follows the keys for fewer and more reflections.
    fn step(&mut self, by: i32, specimen: &mut Specimen) {
        specimen.depth = Settings::step_depth(specimen.depth, by);
    }

    /// What it has found, for tests to read.
    fn status(&self, specimen: &Specimen) -> Option<String>;
}

/// Shares of the window a second, at a full push.
pub const POINTER_SPEED: f32 = 0.25;

/// Sets a depth in the steps of the keys that change it.
pub fn depth_slider(ui: &mut Ui, rect: Rect, label: &str, depth: &mut u32) {
    let depths = || {
        std::iter::successors(Some(0), |&depth| (depth < MAX_DEPTH).then(|| Settings::step_depth(depth, 1)))
    };
    let mut place = depths().take_while(|step| step < depth).count() as f64;
    if ui.slider(rect, label, &mut place, 0.0..=(depths().count() - 1) as f64, 1.0, *depth) {
        *depth = depths().nth(place as usize).unwrap_or(MAX_DEPTH);
    }
}

/// Draws a paragraph that has room for at least so many lines, so that what follows keeps its place.
pub fn sentence(ui: &mut Ui, list: &mut Rect, lines: f32, text: &str) {
    let style = ui.palette.note().coloured(ui.palette.text);
    let height = ui.paragraph(*list, style, text);
    list.row(height.max(lines * style.line_height()), GAP);
}

pub fn small_print(ui: &mut Ui, list: &mut Rect, text: &str) {
    let height = ui.paragraph(*list, TextStyle::new(13.0, ui.palette.muted), text);
    list.row(height, GAP);
}

/// Makes room for a plan, and has it drawn if anyone is looking.
pub fn plan(ui: &mut Ui, list: &mut Rect, room: f32, draw: impl FnOnce(&mut Ui, Rect)) {
    const LEAST: f32 = 170.0;
    const ABOVE: f32 = 300.0;
    let rect = list.row((room - ABOVE).min(list.w).max(LEAST), GAP);
    let backdrop = ui.palette.backdrop;
    ui.rounded(rect, 6.0, backdrop);
    if !ui.is_blind() {
        draw(ui, rect.inset(2.0));
    }
}
