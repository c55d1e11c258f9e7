//! Where the maze lies on the page.

use glam::{DVec2, Vec2, dvec2, vec2};

use maze::Maze;
use maze::lattice::Cell;

/// A4, in points.
pub const PAGE: Vec2 = vec2(595.0, 842.0);
pub const MARGIN: f32 = 36.0;
const HEADER: f32 = 52.0;
const FOOTER: f32 = 38.0;
/// A maze that is this many times as wide as it is tall turns the page on its side.
const LANDSCAPE_BEYOND: f32 = 1.3;
/// Of a cell, in points.
const LONGEST_SIDE: f32 = 220.0;

/// Where the maze lies on its page, which is no taller than it needs to be.
pub struct PageLayout {
    pub size: Vec2,
    /// Points to a cell's side.
    pub side: f32,
    /// The maze's north-west corner, on the page and in the maze.
    corner_on_page: Vec2,
    corner_in_maze: DVec2,
}

impl PageLayout {
    /// `legend_height` is that of the legend of pieces, on a page of some width.
    pub fn of(maze: &Maze, legend_height: impl Fn(f32) -> f32) -> PageLayout {
        let mut low = DVec2::MAX;
        let mut high = DVec2::MIN;
        for row in 0..maze.rows() {
            let mut cells =
                (0..maze.cols()).map(|col| Cell::new(col, row)).filter(|&cell| maze.contains(cell));
            for corner in [cells.next(), cells.next_back()].into_iter().flatten().flat_map(Cell::corners) {
                low = low.min(corner);
                high = high.max(corner);
            }
        }
        let extent = (high - low).as_vec2();
        let page = if extent.x > LANDSCAPE_BEYOND * extent.y { vec2(PAGE.y, PAGE.x) } else { PAGE };
        let frame = vec2(2.0 * MARGIN, 2.0 * MARGIN + HEADER + FOOTER + legend_height(page.x));
        let side = ((page - frame) / extent).min_element().min(LONGEST_SIDE);
        let on_page = vec2((page.x - extent.x * side) / 2.0, MARGIN + HEADER);
        PageLayout {
            size: vec2(page.x, frame.y + extent.y * side),
            side,
            corner_on_page: on_page,
            corner_in_maze: dvec2(low.x, high.y),
        }
    }

    pub fn at(&self, point: DVec2) -> Vec2 {
        self.corner_on_page
            + ((point - self.corner_in_maze) * dvec2(1.0, -1.0) * f64::from(self.side)).as_vec2()
    }
}
