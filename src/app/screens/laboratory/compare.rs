//! Two depths in one picture, either side of a wipe, and what ends the sight lines of each.

use glam::{Vec2, vec2};

use canvas::{Colour, Icon, Rect, TextStyle};
use render::probe::ending_shares;
use render::{BAND_STEP, DEFAULT_DEPTH, Frame, Renderer, TURBO_DEPTH};
use ui::{Drag, GAP, Palette, Share, Ui};

use super::endings::{ending_colour, endings_bar, endings_table};
use super::page::{POINTER_SPEED, Page, depth_slider, sentence, small_print};
use super::specimen::Specimen;
use crate::{Context, pill};

/// The height of the strip that shows each column's bounces.
const SKYLINE: f32 = 56.0;

pub struct Compare {
    /// Left and right.
    depths: [u32; 2],
    cut_short: [f64; 2],
    /// As a share of the window's width, once the layout has placed it.
    wipe: Option<f32>,
    is_held: bool,
    band: Frame,
}

impl Compare {
    pub fn new(depth: u32) -> Compare {
        let shallow = if depth < TURBO_DEPTH { depth } else { DEFAULT_DEPTH };
        Compare {
            depths: [shallow, TURBO_DEPTH],
            cut_short: [0.0; 2],
            wipe: None,
            is_held: false,
            band: Frame::default(),
        }
    }

    /// A bar under each column, as high as its sight line bounces and in the colour of its ending.
    fn skyline(&self, ui: &mut Ui, rect: Rect, wipe: f32, specimen: &Specimen) {
        let deepest = specimen.lines.iter().map(|line| line.bounces).max().unwrap_or(0);
        let width = rect.w / specimen.lines.len() as f32;
        ui.gradient_down(rect, Colour::BLACK.alpha(0.0), Colour::BLACK.alpha(0.7));
        for (index, line) in specimen.lines.iter().enumerate() {
            let x = rect.x + index as f32 * width;
            let line = line.at_depth(self.depths[usize::from(x >= wipe)]);
            let height = 3.0 + (rect.h - 3.0) * line.bounces as f32 / deepest.max(1) as f32;
            ui.rect(Rect::new(x, rect.bottom() - height, width, height), ending_colour(line.ending));
        }
    }
}

impl Page for Compare {
    fn update(&mut self, seconds: f64, push: Vec2, _: &Context) -> bool {
        self.wipe = self.wipe.map(|wipe| (wipe + push.x * POINTER_SPEED * seconds as f32).clamp(0.0, 1.0));
        false
    }

    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        self.cut_short = self.depths.map(|depth| specimen.cut_short(renderer, depth, frame));
        let width = frame.width();
        let split = (self.wipe.unwrap_or(0.5) * width as f32).round() as usize;
        // The left band goes last, over the few columns by which the right one starts early.
        for (depth, columns) in
            [(self.depths[1], split / BAND_STEP * BAND_STEP..width), (self.depths[0], 0..split)]
        {
            self.band.resize(columns.len(), frame.height());
            renderer.render_band(&specimen.scene(depth, frame), width, columns.start, &mut self.band);
            frame.paste(&self.band, columns.start);
        }
    }

    /// Draws the wipe and lets it be dragged. Returns whether it is.
    fn mark(&mut self, ui: &mut Ui, picture: Rect, drag: Drag, specimen: &Specimen, cx: &Context) -> bool {
        let bounds = ui.bounds();
        let mut x = self.wipe.map_or(picture.centre().x, |wipe| wipe * bounds.w);
        if let Some(pointer) = drag.pointer {
            self.is_held =
                if drag.pressed { (pointer.x - x).abs() < cx.graphics.finger } else { self.is_held };
            x = if self.is_held && drag.held { pointer.x } else { x };
        }
        // It stays where it can be taken hold of again.
        x = x.min(picture.right()).max(picture.x);
        self.wipe = Some(x / bounds.w);

        self.skyline(
            ui,
            Rect { w: bounds.w, ..picture }.cut_bottom(SKYLINE.min(picture.h / 5.0)),
            x,
            specimen,
        );
        ui.rect(Rect::new(x - 1.0, 0.0, 2.0, bounds.h), Colour::WHITE);
        let handle = vec2(x, picture.at(0.0, 0.68).y);
        ui.circle(handle, 22.0, Palette::DARK.panel);
        ui.ring(handle, 22.0, 2.0, Colour::WHITE);
        for (side, icon, depth) in [(-1.0, Icon::Left, self.depths[0]), (1.0, Icon::Right, self.depths[1])] {
            ui.icon(icon, handle + vec2(side * 8.0, 0.0), 16.0, Colour::WHITE);
            let at = vec2(x + side * 60.0, picture.y + 26.0);
            pill(ui, at, bounds.inset(-200.0), Colour::WHITE, format_args!("Depth {depth}"));
        }
        self.is_held
    }

    fn status(&self, specimen: &Specimen) -> Option<String> {
        Some(specimen.reach(self.depths[0].max(self.depths[1])))
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, _: f32, specimen: &mut Specimen, cx: &mut Context) {
        let row = cx.graphics.finger;
        for (label, depth) in ["Left depth", "Right depth"].into_iter().zip(&mut self.depths) {
            depth_slider(ui, list.row(row, GAP / 2.0), label, depth);
        }
        list.cut_top(GAP);
        sentence(ui, list, 2.0, &self.status(specimen).unwrap_or_default());
        let style = TextStyle::new(13.0, ui.palette.text);
        let shares = self.depths.map(|depth| ending_shares(&specimen.lines, depth));
        let line = |ui: &mut Ui, mut row: Rect, name: &str, cells: [String; 2]| {
            for cell in cells.iter().rev() {
                ui.text_in(row.cut_right(style.size * 4.2), style.bold().right(), cell);
            }
            ui.text_in(row, style.bold(), name);
        };
        line(ui, list.cut_top(22.0), "Sight lines ended by", ["left".into(), "right".into()]);
        endings_table(ui, list.row(80.0, 4.0), style, &shares);
        for (rect, shares) in list.row(8.0, GAP).columns::<2>(GAP).into_iter().zip(shares) {
            endings_bar(ui, rect, shares);
        }
        line(
            ui,
            list.row(22.0, 2.0),
            "Picture cut short",
            self.cut_short.map(|share| Share(share).to_string()),
        );
        let note = "Under the picture, each bar shows how often its column bounces, and what ends it.";
        small_print(ui, list, note);
    }
}
