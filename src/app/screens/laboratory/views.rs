//! The specimen coloured by bounces or by spans, and the share of its pixels that has each count of bounces.

use canvas::{Colour, Rect, TextStyle};
use render::surface::bounce_colour;
use render::{Frame, Pass, Renderer, surface};
use ui::{GAP, Share, Ui};

use super::page::{Page, depth_slider};
use super::specimen::Specimen;
use crate::Context;

/// Bounces are counted in doubling bins.
const BIN_NAMES: [&str; 8] = ["0", "1", "2–3", "4–7", "8–15", "16–31", "32–63", "64+"];
const BINS: usize = BIN_NAMES.len();

pub struct View {
    pass: Pass,
    shares: [f64; BINS],
}

impl View {
    pub fn new(pass: Pass) -> View {
        View { pass, shares: [0.0; BINS] }
    }

    fn draw_histogram(&self, ui: &mut Ui, room: Rect) {
        const LABEL: f32 = 14.0;
        let small = TextStyle::new(10.0, ui.palette.text).centred();
        let tallest = self.shares.into_iter().fold(f64::MIN_POSITIVE, f64::max);
        for (bin, mut column) in room.columns::<BINS>(2.0).into_iter().enumerate() {
            ui.text(column.cut_bottom(LABEL).centre(), small.coloured(ui.palette.muted), BIN_NAMES[bin]);
            let share = self.shares[bin];
            let [red, green, blue] = bounce_colour((1 << bin) / 2);
            if share > 0.0 {
                // The root keeps a small share in sight.
                let height = (share / tallest).sqrt() as f32 * (column.h - LABEL);
                ui.rect(column.cut_bottom(height.max(1.0)), Colour([red, green, blue, 255]));
                ui.text(column.cut_bottom(LABEL).centre(), small, Share(share));
            }
        }
    }
}

impl Page for View {
    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        renderer.render(&render::Scene { pass: self.pass, ..specimen.scene(specimen.depth, frame) }, frame);
        self.shares = histogram(specimen.surfaces(renderer, specimen.depth, frame));
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, _: f32, specimen: &mut Specimen, cx: &mut Context) {
        ui.text_in(
            list.cut_top(22.0),
            TextStyle::new(12.0, ui.palette.text).bold(),
            "Share of the pixels, by bounces",
        );
        self.draw_histogram(ui, list.row(110.0, GAP));
        depth_slider(ui, list.row(cx.graphics.finger, GAP / 2.0), "Depth", &mut specimen.depth);
    }

    fn status(&self, _: &Specimen) -> Option<String> {
        Some(format!("{:.2?}", self.shares))
    }
}

fn histogram(surfaces: &Frame) -> [f64; BINS] {
    let mut counts = [0u32; BINS];
    for &pixel in surfaces.pixels() {
        let bits = u16::BITS - surface::decode(pixel).1.leading_zeros();
        counts[(bits as usize).min(BINS - 1)] += 1;
    }
    counts.map(|count| f64::from(count) / surfaces.pixels().len().max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use render::Surface;

    #[test]
    fn bounces_fall_into_doubling_bins() {
        let mut frame = Frame::new(8, 1);
        let pixels = [0, 1, 2, 3, 4, 7, 64, 4096].map(|bounces| surface::encode(Surface::FLOOR, bounces));
        frame.pixels_mut().copy_from_slice(&pixels);
        assert_eq!(histogram(&frame), [0.125, 0.125, 0.25, 0.25, 0.0, 0.0, 0.0, 0.25]);
    }
}
