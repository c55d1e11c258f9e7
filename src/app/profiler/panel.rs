//! Draws the profiler: a graph of frame times by stage, the work done and the pixels by bounce.

use super::{BINS, Profiler, ProfilerView, REMEMBERED_FRAMES};
use crate::app::{Action, Context};
use crate::canvas::{Colour, Rect, TextStyle};
use crate::render::surface::bounce_colour;
use crate::ui::Ui;

const STAGES: [(&str, Colour); 5] = [
    ("walk", Colour::hex(0xe69f00)),
    ("shade", Colour::hex(0x56b4e9)),
    ("objects", Colour::hex(0x009e73)),
    ("interface", Colour::hex(0xcc79a7)),
    ("present", Colour::hex(0x999999)),
];
const BIN_NAMES: [&str; BINS] = ["0", "1", "2", "4", "8", "16", "32", "64", "128"];
const SIXTIETH: f32 = 1.0 / 60.0;
const LINE: f32 = 18.0;

impl Profiler {
    /// Draws from the top left corner of `room`.
    pub fn show(&self, ui: &mut Ui, room: Rect, cx: &Context) {
        if !self.is_shown || ui.is_blind() {
            return;
        }
        let plate = Rect { w: 280.0, h: 386.0, ..room };
        ui.plate(plate, 10.0);
        let mut room = plate.inset(12.0);
        let style = TextStyle::new(12.0, cx.settings.palette().text);
        let quiet = style.coloured(cx.settings.palette().muted);
        let means = self.mean_stages();
        let title = room.row(LINE, 4.0);
        ui.text_in(title, style.bold(), format_args!("{:.1} ms a frame", means.iter().sum::<f32>() * 1e3));
        ui.text_in(title, style.right(), format_args!("{:.0} fps", 1.0 / self.interval.max(1e-3)));
        self.graph(ui, room.row(64.0, 6.0), quiet);
        for ((name, colour), seconds) in STAGES.into_iter().zip(means) {
            let mut row = room.cut_top(LINE);
            ui.rect(row.cut_left(16.0).centred(9.0, 9.0), colour);
            ui.text_in(row, style, name);
            ui.text_in(row, style.right(), format_args!("{:.2} ms", seconds * 1e3));
        }
        room.cut_top(6.0);
        for (name, value) in [
            ("cells visited", self.stats.cells_visited),
            ("deepest bounce", self.stats.deepest_bounce.into()),
        ] {
            let row = room.cut_top(LINE);
            ui.text_in(row, style, name);
            ui.text_in(row, style.right(), value);
        }
        ui.text_in(room.row(LINE + 6.0, 0.0), quiet, "Pixels by bounces, from");
        self.bars(ui, room.row(72.0, 6.0), style);
        let view = ["the picture", "coloured by bounces", "coloured by portal span", "cell by cell"]
            [self.view as usize];
        ui.text_in(
            room.cut_top(LINE),
            style,
            format_args!("{}  View: {view}", cx.key_for(Action::ProfilerView)),
        );
        if self.view == ProfilerView::Steps {
            ui.text_in(
                room,
                quiet,
                format_args!(
                    "{} and {} step back and on",
                    cx.key_for(Action::Shallower),
                    cx.key_for(Action::Deeper)
                ),
            );
        }
    }

    /// Newest first.
    fn recent(&self) -> impl Iterator<Item = &[f32; 5]> {
        (0..self.recorded).rev().take(REMEMBERED_FRAMES).map(|frame| &self.frames[frame % REMEMBERED_FRAMES])
    }

    fn mean_stages(&self) -> [f32; 5] {
        let count = self.recorded.clamp(1, 30);
        std::array::from_fn(|stage| {
            self.recent().take(count).map(|frame| frame[stage]).sum::<f32>() / count as f32
        })
    }

    fn graph(&self, ui: &mut Ui, rect: Rect, style: TextStyle) {
        let slowest = self.recent().map(|frame| frame.iter().sum()).fold(1.3 * SIXTIETH, f32::max);
        let (width, scale) = (rect.w / REMEMBERED_FRAMES as f32, rect.h / slowest.min(8.0 * SIXTIETH));
        ui.rect(rect, style.colour.alpha(0.12));
        for (age, frame) in self.recent().enumerate() {
            let mut bar = Rect { x: rect.right() - (age + 1) as f32 * width, w: width, ..rect };
            for (seconds, (_, colour)) in frame.iter().zip(STAGES) {
                ui.rect(bar.cut_bottom((seconds * scale).min(bar.h)), colour);
            }
        }
        let budget = Rect { y: rect.bottom() - SIXTIETH * scale, h: 1.0, ..rect };
        ui.rect(budget, style.colour);
        ui.text_in(Rect { y: budget.y - 14.0, h: 14.0, ..budget }, style.shadowed(), "60 fps");
    }

    fn bars(&self, ui: &mut Ui, rect: Rect, style: TextStyle) {
        let tallest = self.histogram.into_iter().fold(1e-6, f32::max);
        let small = TextStyle { size: 10.0, ..style }.centred();
        for (bin, mut column) in rect.columns::<BINS>(2.0).into_iter().enumerate() {
            ui.text(column.cut_bottom(14.0).centre(), small, BIN_NAMES[bin]);
            let share = self.histogram[bin];
            let [red, green, blue] = bounce_colour((1 << bin) / 2);
            ui.rect(
                column.cut_bottom((share / tallest * (column.h - 14.0)).max(1.0)),
                Colour([red, green, blue, 255]),
            );
            ui.text(column.cut_bottom(14.0).centre(), small, format_args!("{:.0}%", share * 100.0));
        }
    }
}
