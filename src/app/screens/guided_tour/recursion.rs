//! The portal recursion, one cell at a time, beside the unfolded world that it has entered so far.

use glam::dvec2;

use canvas::Rect;
use maze::lattice::Cell;
use maze::{Maze, Wall};
use render::probe::{Probe, Recursion};
use render::{Frame, Pass, Renderer, Scene};
use settings::Action;
use ui::map::{Map, MapView, bounce_colour};
use ui::{Drag, GAP, Ui};

use super::Lesson;
use super::walker::Walker;
use crate::{Context, Device, SPAN_COLOURS, mark_span};

/// The maze is tiny and the depth shallow, so that the whole recursion can be watched.
const OPENINGS: [[(i32, i32); 2]; 4] =
    [[(0, 0), (1, 0)], [(1, 0), (2, 0)], [(1, 0), (1, 1)], [(1, 1), (2, 1)]];
const DEPTH: u32 = 2;
const CELLS_PER_SECOND: f64 = 2.0;
/// The finished picture is shown for as long as this many cells take.
const REST: f64 = 8.0;

pub struct CellByCell {
    walker: Walker,
    cells: f64,
    is_running: bool,
    probe: Probe,
    /// The recursion so far, all of it, and the picture's width.
    so_far: Recursion,
    whole: Recursion,
    width: usize,
}

impl CellByCell {
    pub fn new() -> CellByCell {
        let mut maze = Maze::closed(3, 2, |_| true);
        for [from, to] in OPENINGS.map(|pair| pair.map(|(col, row)| Cell::new(col, row))) {
            maze.set_wall(from, from.side_towards(to).expect("they are neighbours"), Wall::Open);
        }
        let position = dvec2(0.42, 0.24);
        let heading = 38.0;
        let whole = Recursion { cells: u64::MAX, ..Recursion::default() };
        CellByCell {
            walker: Walker::new(maze, position, heading),
            cells: 1.0,
            is_running: true,
            probe: Probe::default(),
            so_far: Default::default(),
            whole,
            width: 1,
        }
    }

    fn entered(&self) -> u64 {
        (self.cells as u64).min(self.whole.cells)
    }

    fn span(&self) -> Option<[f32; 2]> {
        let (_, columns) = self.so_far.latest.as_ref()?;
        Some([columns.start, columns.end].map(|column| column as f32 / self.width as f32))
    }
}

impl Lesson for CellByCell {
    fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame) {
        let scene = Scene { depth: DEPTH, ..Scene::new(&self.walker.maze, self.walker.camera()) };
        self.width = frame.width();
        self.whole = self.probe.recursion(renderer, &scene, self.width, u64::MAX);
        let cells = self.entered();
        self.so_far = self.probe.recursion(renderer, &scene, self.width, cells);
        renderer.render(&Scene { pass: Pass::Steps(cells), ..scene }, frame);
    }

    fn mark(&mut self, ui: &mut Ui, stage: Rect, drag: Drag) {
        self.walker.follow(stage, drag);
        if let Some(span) = self.span() {
            mark_span(ui, stage, span, SPAN_COLOURS[0], &format!("cell {}", self.entered()), 0);
        }
    }

    fn draw_plan(&self, ui: &mut Ui, rect: Rect) {
        let corners = self.whole.visits.iter().flat_map(|visit| visit.image.corners());
        let mut map = Map::new(ui, rect, MapView::around(corners, rect));
        for visit in &self.so_far.visits {
            map.fill(visit.image, map.palette.floor.mix(bounce_colour(visit.bounces), 0.4));
        }
        if let Some((visit, _)) = self.so_far.latest {
            map.fill(visit.image, bounce_colour(visit.bounces));
        }
        map.lattice();
        self.walker.draw_span(&mut map, self.span().unwrap_or([0.0, 1.0]), SPAN_COLOURS[0]);
    }

    fn switch(&mut self) -> Option<(&'static str, &mut bool)> {
        Some(("Run by itself", &mut self.is_running))
    }

    fn controls(&mut self, ui: &mut Ui, list: &mut Rect, row: f32) {
        let mut cells = self.entered() as f64;
        let last = self.whole.cells.min(1 << 20) as f64;
        if ui.slider(list.row(row, GAP / 2.0), "Cells", &mut cells, 1.0..=last, 1.0, self.entered()) {
            self.cells = cells;
            self.is_running = false;
        }
    }

    fn advice(&self, cx: &Context) -> String {
        let back = cx.key_for(Action::Shallower);
        let on = cx.key_for(Action::Deeper);
        let steps = if cx.controls.device == Device::Touch {
            String::new()
        } else {
            format!(" {back} and {on} step.")
        };
        Walker::advice(cx) + &steps
    }

    fn update(&mut self, seconds: f64, cx: &Context) {
        self.walker.update(seconds, cx);
        if self.is_running {
            self.cells += seconds * CELLS_PER_SECOND;
            if self.cells > self.whole.cells as f64 + REST {
                self.cells = 1.0;
            }
        }
    }

    fn step(&mut self, by: i32) {
        self.cells = (self.entered() as f64 + f64::from(by)).max(1.0);
        self.is_running = false;
    }

    fn status(&self) -> String {
        format!("cell {}, {:.3?}", self.entered(), self.span().unwrap_or_default())
    }
}
