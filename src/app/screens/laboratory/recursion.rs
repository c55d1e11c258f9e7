//! The portal recursion in the specimen, one cell at a time, beside the unfolded world that it has entered so far.

use glam::{DVec2, Vec2};

use canvas::Rect;
use render::probe::{Probe, Recursion};
use render::{Frame, Pass, Renderer, Scene};
use ui::map::{Map, MapView, bounce_colour};
use ui::{Drag, GAP, Ui};

use super::page::{Page, plan};
use super::specimen::Specimen;
use crate::{Context, SPAN_COLOURS, mark_span};

/// It is shallow, so that the whole recursion can be watched.
const DEPTH: u32 = 2;
/// It starts at this pace, and speeds up by this share of the cells so far, as most are far away and tiny.
const CELLS_PER_SECOND: f64 = 2.0;
const SPEEDING: f64 = 0.2;
/// The finished picture is shown until so many times its cells have been counted.
const REST: f64 = 1.8;

#[derive(Default)]
pub struct CellByCell {
    /// After the eye's own.
    cells: f64,
    is_by_hand: bool,
    probe: Probe,
    /// The recursion so far, all of it, and the picture's width.
    so_far: Recursion,
    whole: Recursion,
    width: usize,
}

impl CellByCell {
    fn entered(&self) -> u64 {
        (1 + self.cells as u64).min(self.whole.cells.max(1))
    }

    fn span(&self) -> Option<[f32; 2]> {
        let (_, columns) = self.so_far.latest.as_ref()?;
        Some([columns.start, columns.end].map(|column| column as f32 / self.width as f32))
    }

    fn draw_plan(&self, ui: &mut Ui, rect: Rect, eye: DVec2, heading: f64) {
        let corners = self.whole.visits.iter().flat_map(|visit| visit.image.corners());
        let mut map = Map::new(ui, rect, MapView::around(corners, rect));
        for visit in &self.so_far.visits {
            map.fill(visit.image, map.palette.floor.mix(bounce_colour(visit.bounces), 0.4));
        }
        if let Some((visit, _)) = self.so_far.latest {
            map.fill(visit.image, bounce_colour(visit.bounces));
        }
        map.lattice();
        map.player(eye, heading);
    }
}

impl Page for CellByCell {
    fn draw(&mut self, specimen: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        let scene = specimen.scene(DEPTH, frame);
        self.width = frame.width();
        self.whole = self.probe.recursion(renderer, &scene, self.width, u64::MAX);
        let cells = self.entered();
        self.so_far = self.probe.recursion(renderer, &scene, self.width, cells);
        renderer.render(&Scene { pass: Pass::Steps(cells), ..scene }, frame);
    }

    fn mark(&mut self, ui: &mut Ui, picture: Rect, _: Drag, _: &Specimen, _: &Context) -> bool {
        if let Some(span) = self.span() {
            let whole_width = Rect { w: ui.bounds().w, ..picture };
            mark_span(ui, whole_width, span, SPAN_COLOURS[0], &format!("cell {}", self.entered()), 0);
        }
        false
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, specimen: &mut Specimen, cx: &mut Context) {
        let row = cx.graphics.finger;
        let mut cells = self.entered() as f64;
        let last = self.whole.cells.max(2) as f64;
        if ui.slider(list.row(row, GAP / 2.0), "Cells", &mut cells, 1.0..=last, 1.0, self.entered()) {
            self.cells = cells - 1.0;
            self.is_by_hand = true;
        }
        let mut is_running = !self.is_by_hand;
        ui.toggle(list.row(row, GAP), "Run by itself", &mut is_running);
        self.is_by_hand = !is_running;
        let camera = specimen.camera;
        plan(ui, list, room, |ui, rect| self.draw_plan(ui, rect, camera.position, camera.heading));
    }

    fn update(&mut self, seconds: f64, _: Vec2, _: &Context) -> bool {
        if !self.is_by_hand {
            self.cells += seconds * CELLS_PER_SECOND.max(SPEEDING * self.cells);
            self.cells %= REST * self.whole.cells.max(1) as f64;
        }
        !self.is_by_hand
    }

    fn step(&mut self, by: i32, _: &mut Specimen) {
        self.cells = (self.entered() as f64 - 1.0 + f64::from(by)).max(0.0);
        self.is_by_hand = true;
    }

    fn status(&self, _: &Specimen) -> Option<String> {
        Some(format!("cell {}, {:.3?}", self.entered(), self.span().unwrap_or_default()))
    }
}
