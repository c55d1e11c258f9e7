//! Draws the profiler: frame times by stage, the pixels by bounce, and what ended the sight lines.

use glam::vec2;

use canvas::{Colour, Icon, Rect, TextStyle};
use render::surface::bounce_colour;
use settings::Action;
use ui::{Share, Ui, axis_step};

use super::{BINS, Profiler, ProfilerView, REMEMBERED_FRAMES, endings_bar, endings_table};
use crate::{Context, Device};

const STAGES: [(&str, Colour); 5] = [
    ("walk", Colour::hex(0xe69f00)),
    ("shade", Colour::hex(0x56b4e9)),
    ("objects", Colour::hex(0x009e73)),
    ("interface", Colour::hex(0xcc79a7)),
    ("present", Colour::hex(0x999999)),
];
const BIN_NAMES: [&str; BINS] = ["0", "1", "2–3", "4–7", "8–15", "16–31", "32–63", "64+"];
const VIEW_NAMES: [&str; 4] = ["Picture", "Bounces", "Spans", "Cell by cell"];
const SIXTIETH_MS: f32 = 1e3 / 60.0;
const LINE: f32 = 16.0;
const PADDING: f32 = 10.0;
/// The room for one of the three sections, with the gap after it.
const SECTION_WIDTH: f32 = 296.0;
const SECTION_HEIGHT: f32 = 156.0;
const LEAST_SECTION: f32 = 122.0;
const SPACE: f32 = 4.0;

type Section = fn(&Profiler, &mut Ui, Rect, TextStyle);
const SECTIONS: [Section; 3] = [Profiler::times, Profiler::bounces, Profiler::endings];

/// The width of the buttons in one row, and in two.
fn bar_widths(button: f32) -> [f32; 2] {
    [4.0 * (button + SPACE) + 90.0, 4.0 * (button + SPACE) + PADDING]
}

/// The profiler's place on the screen, and what it has room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProfilerLayout {
    pub rect: Rect,
    form: Form,
}

#[derive(Clone, Copy, Debug, Default)]
enum Form {
    /// Columns and rows of sections, over the buttons.
    Grid { columns: usize, rows: usize },
    /// One section, beside two rows of buttons.
    Low,
    /// Only the frame's time, over the buttons.
    #[default]
    Line,
}

impl Profiler {
    /// What it takes of `room`, from the top left corner.
    pub fn layout(room: Rect, cx: &Context) -> ProfilerLayout {
        if !cx.graphics.profiler.is_shown {
            return ProfilerLayout::default();
        }
        let button = cx.graphics.finger;
        let [one_row, two_rows] = bar_widths(button);
        let width = SECTION_WIDTH.max(one_row);
        let frame = button + 2.0 * PADDING;
        let (form, [w, h]) = if room.h >= frame + LEAST_SECTION {
            let rows = (((room.h - frame) / SECTION_HEIGHT) as usize).clamp(1, SECTIONS.len());
            let columns = ((room.w * 0.62 / width) as usize).clamp(1, SECTIONS.len() / rows);
            (
                Form::Grid { columns, rows },
                [columns as f32 * width + PADDING, rows as f32 * SECTION_HEIGHT + frame],
            )
        } else if room.w >= SECTION_WIDTH + two_rows && room.h >= LEAST_SECTION.max(button + frame) {
            (Form::Low, [SECTION_WIDTH + two_rows, SECTION_HEIGHT.max(button + frame)])
        } else {
            (Form::Line, [width + PADDING, LINE + SPACE + frame])
        };
        ProfilerLayout { rect: Rect::new(room.x, room.y, w.min(room.w), h.min(room.h)), form }
    }

    /// Returns where its buttons are, and the action of one clicked.
    pub fn show(ui: &mut Ui, layout: ProfilerLayout, cx: &mut Context) -> (Rect, Option<Action>) {
        if layout.rect.is_empty() {
            return (Rect::default(), None);
        }
        ui.plate(layout.rect, 10.0);
        let button = cx.graphics.finger;
        let profiler = &cx.graphics.profiler;
        let mut room = layout.rect.inset(PADDING);
        let style = TextStyle::new(12.0, ui.palette.text);
        let (bar, [columns, rows]) = match layout.form {
            Form::Grid { columns, rows } => (room.cut_bottom(button), [columns, rows]),
            Form::Low => {
                room = layout.rect.inset_by(PADDING, SPACE);
                let bar = room.cut_right(bar_widths(button)[1] - PADDING - SPACE);
                room.h += PADDING;
                room.w -= SPACE;
                (bar.centred(bar.w, 2.0 * button + SPACE), [1, 1])
            }
            Form::Line => {
                profiler.frame_time(ui, room.cut_top(LINE), style);
                (room.cut_bottom(button), [0, 0])
            }
        };
        for slot in 0..if ui.is_observed() { rows * columns } else { 0 } {
            let size = vec2((room.w + PADDING) / columns as f32, room.h / rows as f32);
            let corner = room.at(0.0, 0.0) + vec2((slot / rows) as f32, (slot % rows) as f32) * size;
            let rect = Rect::new(corner.x, corner.y, size.x - PADDING, size.y - PADDING);
            let clip = ui.narrow_clip(rect.inset(-2.0));
            SECTIONS[(profiler.section + slot) % SECTIONS.len()](profiler, ui, rect, style);
            ui.set_clip(clip);
        }
        let is_paged = (1..SECTIONS.len()).contains(&(rows * columns));
        let (action, turns_page) = ui.pointer_only(|ui| Profiler::buttons(ui, bar, is_paged, cx));
        let section = &mut cx.graphics.profiler.section;
        *section = if is_paged { *section + usize::from(turns_page) } else { 0 };
        (bar, action)
    }

    fn buttons(ui: &mut Ui, mut bar: Rect, is_paged: bool, cx: &Context) -> (Option<Action>, bool) {
        let view = cx.graphics.profiler.view;
        let side = cx.graphics.finger;
        let upper_row = (bar.h > 1.5 * side).then(|| bar.row(side, SPACE));
        let mut square = || {
            let rect = bar.cut_right(side);
            bar.cut_right(SPACE);
            rect
        };
        let buttons: &[(Action, Icon)] = if view == ProfilerView::Steps {
            &[(Action::Profiler, Icon::Close), (Action::Deeper, Icon::Plus), (Action::Shallower, Icon::Minus)]
        } else {
            &[(Action::Profiler, Icon::Close), (Action::Laboratory, Icon::Chart)]
        };
        let mut clicked = None;
        let has_keys = cx.controls.device == Device::Keyboard;
        for &(action, icon) in buttons {
            let is_clicked = match has_keys {
                true => ui.captioned_button(square(), icon, false, cx.key_for(action)),
                false => ui.icon_button(square(), icon, false),
            };
            clicked = clicked.or(is_clicked.then_some(action));
        }
        let turns_page = is_paged && ui.icon_button(square(), Icon::Right, false);
        let bar = upper_row.unwrap_or(bar);
        let name =
            if view == ProfilerView::Steps && bar.w < 120.0 { "Cells" } else { VIEW_NAMES[view as usize] };
        let is_clicked = match has_keys && bar.w > 140.0 {
            true => ui.button_with_note(bar, name, cx.key_for(Action::ProfilerView)),
            false => ui.button(bar, name),
        };
        (clicked.or(is_clicked.then_some(Action::ProfilerView)), turns_page)
    }

    fn frame_time(&self, ui: &mut Ui, line: Rect, style: TextStyle) {
        let milliseconds = self.mean_stages().iter().fold(0.0, |sum, seconds| sum + seconds * 1e3);
        ui.text_in(line, style.bold(), format_args!("{milliseconds:.1} ms a frame"));
        ui.text_in(line, style.right(), format_args!("{:.0} fps", 1.0 / self.interval.max(1e-3)));
    }

    fn times(&self, ui: &mut Ui, mut room: Rect, style: TextStyle) {
        let palette = ui.palette;
        let means = self.mean_stages();
        self.frame_time(ui, room.row(LINE, 4.0), style);
        let legend = room.cut_bottom(2.0 * LINE).columns::<5>(0.0);
        for (((name, colour), seconds), mut cell) in STAGES.into_iter().zip(means).zip(legend) {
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

    fn bounces(&self, ui: &mut Ui, mut room: Rect, style: TextStyle) {
        let palette = ui.palette;
        for (name, value) in [
            ("cells visited", self.stats.cells_visited),
            ("deepest bounce", self.stats.deepest_bounce.into()),
        ] {
            let row = room.cut_top(LINE);
            ui.text_in(row, style, name);
            ui.text_in(row, style.right(), value);
        }
        room.cut_top(6.0);
        ui.text_in(room.cut_top(LINE), style.bold(), "Share of the pixels, by bounces");
        let tallest = self.census.histogram.into_iter().fold(1e-6, f64::max);
        let small = TextStyle { size: 10.0, ..style }.centred();
        for (bin, mut column) in room.columns::<BINS>(2.0).into_iter().enumerate() {
            ui.text(column.cut_bottom(14.0).centre(), small.coloured(palette.muted), BIN_NAMES[bin]);
            let share = self.census.histogram[bin];
            let [red, green, blue] = bounce_colour((1 << bin) / 2);
            if share > 0.0 {
                // The root keeps a small share in sight.
                let height = (share / tallest).sqrt() as f32 * (column.h - 14.0);
                ui.rect(column.cut_bottom(height.max(1.0)), Colour([red, green, blue, 255]));
                ui.text(column.cut_bottom(14.0).centre(), small, Share(share));
            }
        }
    }

    fn endings(&self, ui: &mut Ui, mut room: Rect, style: TextStyle) {
        let is_stepping = self.view == ProfilerView::Steps;
        let title = if is_stepping { "Sight lines will be ended by" } else { "Sight lines are ended by" };
        ui.text_in(room.row(LINE, 4.0), style.bold(), title);
        endings_bar(ui, room.row(10.0, 6.0), self.census.endings);
        let last = room.cut_bottom(LINE + if room.h > 90.0 { 8.0 } else { 0.0 });
        endings_table(ui, room, style, &[self.census.endings]);
        ui.text_in(
            last,
            style.bold(),
            if is_stepping { "Picture still to draw" } else { "Picture cut short" },
        );
        ui.text_in(last, style.bold().right(), Share(self.census.cut_short));
    }
}
