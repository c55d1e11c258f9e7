//! Draws the profiler: recent frame times, by stage.

use glam::vec2;

use canvas::{Colour, Icon, Rect, TextStyle};
use settings::Action;
use ui::{Ui, axis_step};

use super::{Profiler, REMEMBERED_FRAMES};
use crate::{Context, Device};

const STAGES: [(&str, Colour); 5] = [
    ("walk", Colour::hex(0xe69f00)),
    ("shade", Colour::hex(0x56b4e9)),
    ("objects", Colour::hex(0x009e73)),
    ("interface", Colour::hex(0xcc79a7)),
    ("present", Colour::hex(0x999999)),
];
const SIXTIETH_MS: f32 = 1e3 / 60.0;
const LINE: f32 = 16.0;
const PADDING: f32 = 10.0;
const SPACE: f32 = 4.0;
const WIDTH: f32 = 306.0;
/// The graph with its legend. With less room than the least, it is left out.
const GRAPH_HEIGHT: f32 = 132.0;
const LEAST_GRAPH: f32 = 84.0;

impl Profiler {
    /// What it takes of `room`, from the top left corner.
    pub fn layout(room: Rect, cx: &Context) -> Rect {
        if !cx.graphics.profiler.is_shown {
            return Rect::default();
        }
        let head = cx.graphics.finger + 2.0 * PADDING;
        let graph = Some((room.h - head).min(GRAPH_HEIGHT)).filter(|&graph| graph >= LEAST_GRAPH);
        let width = WIDTH + 2.0 * (cx.graphics.finger - ui::ROW).max(0.0);
        Rect::new(room.x, room.y, width.min(room.w), (head + graph.unwrap_or(0.0)).min(room.h))
    }

    /// Returns where its buttons are, and the action of one clicked.
    pub fn show(ui: &mut Ui, place: Rect, cx: &Context) -> (Rect, Option<Action>) {
        if place.is_empty() {
            return (Rect::default(), None);
        }
        ui.plate(place, 10.0);
        let side = cx.graphics.finger;
        let mut room = place.inset(PADDING);
        let mut head = room.row(side, SPACE);
        let bar = head.cut_right(2.0 * side + SPACE);
        head.cut_right(PADDING);
        let profiler = &cx.graphics.profiler;
        let style = TextStyle::new(12.0, ui.palette.text);
        profiler.figures(ui, head.centred(head.w, 2.0 * LINE), style);
        if room.h >= LEAST_GRAPH - SPACE && ui.is_observed() {
            profiler.times(ui, room, style);
        }
        let mut clicked = None;
        let buttons = [(Action::Laboratory, Icon::Chart), (Action::Profiler, Icon::Close)];
        for ((action, icon), rect) in buttons.into_iter().zip(bar.columns::<2>(SPACE)) {
            let is_clicked = ui.pointer_only(|ui| match cx.controls.device {
                Device::Keyboard => ui.captioned_button(rect, icon, false, cx.key_for(action)),
                Device::Pad | Device::Touch => ui.icon_button(rect, icon, false),
            });
            clicked = clicked.or(is_clicked.then_some(action));
        }
        (bar, clicked)
    }

    fn figures(&self, ui: &mut Ui, mut room: Rect, style: TextStyle) {
        let milliseconds = self.mean_stages().iter().fold(0.0, |sum, seconds| sum + seconds * 1e3);
        let first = room.cut_top(LINE);
        ui.text_in(first, style.bold(), format_args!("{milliseconds:.1} ms"));
        ui.text_in(first, style.right(), format_args!("{:.0} fps", 1.0 / self.interval.max(1e-3)));
        ui.text_in(room, style, format_args!("{} cells", self.stats.cells_visited));
        ui.text_in(room, style.right(), format_args!("{} deep", self.stats.deepest_bounce));
    }

    fn times(&self, ui: &mut Ui, mut room: Rect, style: TextStyle) {
        let palette = ui.palette;
        let legend = room.cut_bottom(2.0 * LINE).columns::<5>(0.0);
        for (((name, colour), seconds), mut cell) in STAGES.into_iter().zip(self.mean_stages()).zip(legend) {
            let small = TextStyle { size: 11.0, ..style }.centred();
            ui.rect(cell.cut_top(3.0).inset_by(4.0, 0.0), colour);
            ui.text_in(cell.cut_top(LINE), small.coloured(palette.muted), name);
            ui.text_in(cell, small, format_args!("{:.2}", seconds * 1e3));
        }
        room.cut_bottom(6.0);
        self.graph(ui, room, TextStyle::new(10.0, palette.muted));
    }

    fn graph(&self, ui: &mut Ui, mut rect: Rect, style: TextStyle) {
        let palette = ui.palette;
        let slowest =
            self.recent().map(|frame| frame.stages.iter().sum::<f32>() * 1e3).fold(SIXTIETH_MS, f32::max);
        let step = axis_step(slowest.min(8.0 * SIXTIETH_MS).into(), 3) as f32;
        let lines = (slowest / step).ceil().min(3.0);
        rect.cut_top(5.0);
        let axis = rect.cut_left(38.0);
        let width = rect.w / REMEMBERED_FRAMES as f32;
        let scale = rect.h / (lines * step);
        ui.rect(rect, style.colour.alpha(0.1));
        for (age, frame) in self.recent().enumerate() {
            let mut bar = Rect { x: rect.right() - (age + 1) as f32 * width, w: width, ..rect };
            for (seconds, (_, colour)) in frame.stages.iter().zip(STAGES) {
                ui.rect(bar.cut_bottom((seconds * 1e3 * scale).min(bar.h)), colour);
            }
        }
        for milliseconds in (1..=lines as u32).map(|line| line as f32 * step) {
            let y = rect.bottom() - milliseconds * scale;
            ui.rect(Rect { y, h: 1.0, ..rect }, style.colour.alpha(0.3));
            ui.text(vec2(axis.right() - 4.0, y), style.right(), format_args!("{milliseconds} ms"));
        }
        let budget = rect.bottom() - SIXTIETH_MS * scale;
        let ink = style.coloured(palette.text).shadowed();
        ui.dashed(vec2(rect.x, budget), vec2(rect.right(), budget), 1.0, 3.0, palette.good);
        ui.text(vec2(rect.x + 3.0, budget.min(rect.bottom() - 14.0) + 8.0), ink, "60 fps");
        let mut labelled = f32::MAX;
        for (age, (frame, before)) in self.recent().zip(self.recent().skip(1)).enumerate() {
            let x = rect.right() - (age + 1) as f32 * width;
            if frame.depth != before.depth {
                ui.rect(Rect { x, w: 1.0, ..rect }, palette.text);
                if x < labelled {
                    let at = vec2(x - 3.0, rect.y + 7.0);
                    labelled =
                        x - 6.0 - ui.text(at, ink.bold().right(), format_args!("to depth {}", frame.depth));
                }
            }
        }
    }
}
