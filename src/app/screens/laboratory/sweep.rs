//! Times the view at one depth after another, and charts time, work and the share still cut short.

use glam::{Vec2, vec2};

use canvas::{Colour, Rect, TextStyle};
use render::{BAND_STEP, Clock, Frame, Renderer};
use ui::{Drag, GAP, Share, Ui, axis_step};

use super::page::{Page, sentence};
use super::remedy::Remedy;
use super::specimen::Specimen;
use crate::{Advice, Context, Device, Trial, pill};

const DEPTHS: [u32; 15] = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 256, 1024];
/// Frames timed at each depth.
const FRAMES: usize = 7;
/// A view that is being changed is left this many seconds before it is swept again.
const SETTLING: f64 = 0.3;
const RATES: [(f64, &str); 6] = [
    (30.0, "30 fps"),
    (60.0, "60 fps"),
    (90.0, "90 fps"),
    (120.0, "120 fps"),
    (144.0, "144 fps"),
    (240.0, "240 fps"),
];
/// The room left of the charts for their axes, and below them for the depths.
const AXIS_WIDTH: f32 = 40.0;
const AXIS_HEIGHT: f32 = 18.0;

#[derive(Clone, Copy, Debug)]
struct Point {
    trial: Trial,
    median_ms: f64,
    cells: u64,
}

pub struct Sweep {
    clock: Clock,
    /// Seconds that a frame of play needs beyond its world.
    overhead: f64,
    /// How many workers share a frame of play, or 1.
    bands: usize,
    band: Frame,
    fps: f64,
    points: Vec<Point>,
    /// Of the depth in hand.
    times: Vec<f64>,
    settling: f64,
    /// That of the specimen which the points are of.
    revision: u64,
}

struct Chart {
    name: &'static str,
    colour: Colour,
    value: fn(&Point) -> f64,
    reading: fn(f64) -> String,
}

const CHARTS: [Chart; 3] = [
    Chart {
        name: "Time, ms",
        colour: Colour::hex(0x56b4e9),
        value: |point| point.median_ms,
        reading: |ms| format!("{ms:.1} ms"),
    },
    Chart {
        name: "Cells visited",
        colour: Colour::hex(0xe69f00),
        value: |point| point.cells as f64,
        reading: |cells| cells.to_string(),
    },
    Chart {
        name: "Picture cut short, %",
        colour: Colour::hex(0xff5c8a),
        value: |point| point.trial.cut_short * 100.0,
        reading: |percent| Share(percent / 100.0).to_string(),
    },
];

impl Page for Sweep {
    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        if std::mem::replace(&mut self.revision, specimen.revision) != specimen.revision {
            self.restart();
        }
        let started = (self.clock)();
        let cells = self.render(specimen, renderer, frame);
        let Some(depth) = self.in_hand() else { return };
        // Workers draw their bands side by side, and move the cuts until all take equally long.
        let world = ((self.clock)() - started) / self.bands as f64;
        self.times.push((world + self.overhead) * 1e3);
        if self.times.len() == FRAMES {
            self.times.sort_by(f64::total_cmp);
            // The slowest is forgiven, for it may have met something else on the machine.
            let median_ms = self.times[FRAMES / 2];
            let slow_ms = self.times[FRAMES - 2];
            let trial = Trial { depth, slow_ms, cut_short: specimen.cut_short(renderer, depth, frame) };
            self.points.push(Point { trial, median_ms, cells });
            self.times.clear();
        }
    }

    /// Names the depth on show. It takes no drag.
    fn mark(&mut self, ui: &mut Ui, picture: Rect, _: Drag, specimen: &Specimen, _: &Context) -> bool {
        let depth = self.in_hand().unwrap_or(specimen.depth);
        pill(
            ui,
            picture.at(0.5, 0.0) + vec2(0.0, 26.0),
            picture,
            Colour::WHITE,
            format_args!("Depth {depth}"),
        );
        false
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, specimen: &mut Specimen, cx: &mut Context) {
        let advice = self.advice(specimen);
        let row = cx.graphics.finger;
        let [width, height] = specimen.size;
        let timing = format!("Timing this view at {width}x{height}, at each depth in turn…");
        sentence(ui, list, 3.0, &advice.map_or(timing, |advice| advice.to_string()));
        // The charts leave room for the controls if they can, and else fill the panel.
        let left = room - 3.0 * ui.palette.note().line_height() - 2.0 * GAP - AXIS_HEIGHT;
        let tall = (left - 5.0 * (row + GAP / 2.0)).max(left.min(240.0)).clamp(180.0, 420.0);
        let charts = list.row(tall + AXIS_HEIGHT, GAP);
        self.point_at_depth(ui, charts, specimen, cx.controls.device);
        self.charts(ui, charts, specimen, advice);

        let [choose, again] = list.row(row, GAP / 2.0).columns(GAP / 2.0);
        match advice.map(|advice| self.remedy(advice, specimen, cx)) {
            Some(Some(remedy)) => {
                if ui.button(choose, remedy) {
                    remedy.apply(specimen.polished, cx);
                    cx.screens.pop();
                }
            }
            Some(None) => ui.disabled_button(choose, "Too slow"),
            None => ui.disabled_button(choose, "Timing…"),
        }
        if ui.button(again, "Sweep again") {
            self.restart();
        }
        ui.choice(list.row(row, GAP / 2.0), "Aim for", &mut self.fps, &RATES);
    }

    fn update(&mut self, seconds: f64, _: Vec2, _: &Context) -> bool {
        self.settling -= seconds;
        false
    }

    fn is_at_work(&self) -> bool {
        !self.is_done()
    }

    fn status(&self, specimen: &Specimen) -> Option<String> {
        self.advice(specimen).map(|advice| advice.to_string())
    }
}

impl Sweep {
    pub fn new(clock: Option<Clock>, overhead: f64, workers: usize) -> Sweep {
        let clock = clock.unwrap_or(|| 0.0);
        Sweep {
            clock,
            overhead,
            bands: workers.max(1),
            band: Frame::default(),
            fps: 60.0,
            points: Vec::new(),
            times: Vec::new(),
            settling: 0.0,
            revision: 0,
        }
    }

    fn restart(&mut self) {
        self.points.clear();
        self.times.clear();
        self.settling = SETTLING;
    }

    fn is_done(&self) -> bool {
        self.points.len() == DEPTHS.len()
    }

    /// The depth that is being timed.
    fn in_hand(&self) -> Option<u32> {
        DEPTHS.get(self.points.len()).copied().filter(|_| self.settling <= 0.0)
    }

    fn advice(&self, specimen: &Specimen) -> Option<Advice> {
        // Depth 0 is no way to play: it has no mirrors, and sets no record.
        let trials: Vec<Trial> = self.trials().filter(|trial| trial.depth > 0).collect();
        self.is_done().then(|| Advice::new(&trials, self.fps, specimen.size))
    }

    fn trials(&self) -> impl Iterator<Item = Trial> {
        self.points.iter().map(|point| point.trial)
    }

    fn remedy(&self, advice: Advice, specimen: &Specimen, cx: &Context) -> Option<Remedy> {
        let view = cx.graphics.view;
        let depth = if specimen.polished { view.turbo_depth } else { view.normal_depth };
        let in_play = self.trials().find(|trial| trial.depth >= depth).or(self.trials().last())?;
        Remedy::of(advice, in_play, specimen.size, &cx.settings)
    }

    /// Draws the picture in as many bands as play does. Returns the number of cells visited.
    fn render(&mut self, specimen: &Specimen, renderer: &mut Renderer, frame: &mut Frame) -> u64 {
        let scene = specimen.scene(self.in_hand().unwrap_or(specimen.depth), frame);
        if self.bands == 1 {
            return renderer.render(&scene, frame).cells_visited;
        }
        let width = frame.width();
        let band_width = width.div_ceil(self.bands).next_multiple_of(BAND_STEP);
        let mut cells = 0;
        for first in (0..width).step_by(band_width) {
            self.band.resize(band_width.min(width - first), frame.height());
            cells += renderer.render_band(&scene, width, first, &mut self.band).cells_visited;
            frame.paste(&self.band, first);
        }
        cells
    }

    /// Shows the depth that is pointed at. A finger that only scrolls the panel points at nothing.
    fn point_at_depth(&self, ui: &mut Ui, charts: Rect, specimen: &mut Specimen, device: Device) {
        let drag = ui.drag_area(charts);
        let is_pointing = device != Device::Touch || drag.clicked || drag.dragged;
        if let Some(pointer) = drag.pointer.filter(|_| is_pointing && self.is_done()) {
            let plot = plot_of(charts);
            let last = DEPTHS.len() - 1;
            let index = ((pointer.x - plot.x) / plot.w * last as f32).round() as usize;
            specimen.depth = DEPTHS[index.min(last)];
        }
    }

    fn charts(&self, ui: &mut Ui, mut rect: Rect, specimen: &Specimen, advice: Option<Advice>) {
        let palette = ui.palette;
        let small = TextStyle::new(10.0, ui.palette.muted);
        let plot = plot_of(rect);
        let pitch = plot.w / (DEPTHS.len() - 1) as f32;
        let x = |index: usize| plot.x + index as f32 * pitch;
        let place = |depth: u32| DEPTHS.iter().rposition(|&swept| swept <= depth);
        let shown = place(self.in_hand().unwrap_or(specimen.depth));
        let holding = advice.and_then(|advice| place(advice.deepest?.depth));
        let labels = rect.cut_bottom(AXIS_HEIGHT);
        ui.text_in(labels, small, "depth");
        for index in (0..DEPTHS.len()).step_by(2) {
            ui.text(vec2(x(index), labels.centre().y), small.centred(), DEPTHS[index]);
        }

        let height = rect.h / CHARTS.len() as f32;
        for (index, Chart { name, colour, value, reading }) in CHARTS.into_iter().enumerate() {
            let mut band = rect.cut_top(height);
            let title = band.row(20.0, 5.0);
            ui.text_in(title, TextStyle::new(12.0, palette.text).bold(), name);
            if let Some(point) = shown.and_then(|shown| self.points.get(shown)) {
                let text = format_args!("{} at depth {}", reading(value(point)), point.trial.depth);
                ui.text_in(title, TextStyle::new(12.0, palette.text).right(), text);
            }
            let area = Rect::new(plot.x, band.y, plot.w, band.h - 4.0);
            let budget = (index == 0).then_some(1e3 / self.fps);
            let highest = self.points.iter().map(value).fold(budget.unwrap_or(1.0), f64::max);
            let step = axis_step(highest, 2 + u32::from(area.h > 60.0) * 2);
            let lines = (highest / step).ceil();
            let y = |value: f64| area.bottom() - (value / (lines * step)) as f32 * area.h;
            if let Some(holding) = holding {
                ui.rect(Rect { w: x(holding) - area.x, ..area }, palette.good.alpha(0.1));
                ui.rect(Rect { x: x(holding) - 1.0, w: 2.0, ..area }, palette.good);
            }
            for tick in (0..=lines as u32).map(|line| f64::from(line) * step) {
                ui.rect(Rect { y: y(tick), h: 1.0, ..area }, palette.edge);
                ui.text(vec2(area.x - 7.0, y(tick)), small.right(), tick);
            }
            if let Some(budget) = budget {
                ui.dashed(vec2(area.x, y(budget)), vec2(area.right(), y(budget)), 1.0, 3.0, palette.good);
            }
            if let Some(shown) = shown {
                ui.rect(Rect { x: x(shown), w: 1.0, ..area }, palette.text.alpha(0.7));
            }
            let spots =
                || self.points.iter().enumerate().map(|(index, point)| vec2(x(index), y(value(point))));
            spots().zip(spots().skip(1)).for_each(|(from, to)| ui.line(from, to, 2.0, colour));
            for (index, spot) in spots().enumerate() {
                ui.circle(spot, if shown == Some(index) { 4.5 } else { 2.5 }, colour);
            }
            if let Some(budget) = budget {
                let label = format!("{} fps", self.fps);
                let style = small.coloured(palette.good).bold();
                let at = vec2(area.x + 4.0, y(budget) + if y(budget) < area.centre().y { 9.0 } else { -9.0 });
                // The curve may run behind it.
                let backing = Rect::new(at.x - 3.0, at.y - 7.0, ui.text_width(style, &label) + 6.0, 14.0);
                ui.rounded(backing, 4.0, palette.backdrop.alpha(0.8));
                ui.text(at, style, label);
            }
        }
    }
}

/// The part of the charts that lies within their axes.
fn plot_of(charts: Rect) -> Rect {
    Rect::new(charts.x + AXIS_WIDTH, charts.y, charts.w - AXIS_WIDTH - 12.0, charts.h - AXIS_HEIGHT)
}
