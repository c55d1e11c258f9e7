//! Floors and walls, scanned row by row over only the cells in view.

use std::ops::Range;

use glam::{DVec2, Vec2, dvec2, vec2};

use canvas::{Colour, Rect};
use maze::lattice::{Cell, ROW_HEIGHT, Side};
use maze::{Maze, Wall};

use super::Map;
use super::pieces::is_special;
use super::view::extent;

/// With fewer pixels than this to a side, walls cannot be told apart and cells are sampled.
const LEAST_SIDE: f32 = 3.5;
/// From this many points to a side, openings and pillars are drawn too.
const DETAILED_SIDE: f32 = 22.0;
/// Pixels to a side of the squares that stand for cells from afar.
const SAMPLE_SIZE: usize = 3;

/// The part of the lattice in view.
struct Grid {
    cols: Range<i32>,
    rows: Range<i32>,
    /// The south-west corner of the box round the first cell, in points.
    origin: Vec2,
    /// Half a side, and a row's height.
    pitch: Vec2,
}

impl Grid {
    /// The south-west corner of the box round a cell.
    fn corner(&self, col: i32, row: i32) -> Vec2 {
        self.origin + vec2((col - self.cols.start) as f32, (self.rows.start - row) as f32) * self.pitch
    }

    /// The top and the bottom of a cell's western side.
    fn west_side(&self, cell: Cell) -> [Vec2; 2] {
        let shift = i32::from(cell.points_north());
        [self.corner(cell.col + shift, cell.row + 1), self.corner(cell.col + 1 - shift, cell.row)]
    }
}

impl Map<'_, '_> {
    /// Draws every floor in the palette's colour, and the walls.
    pub fn plain_cells(&mut self, maze: &Maze) {
        let floor = self.palette.floor;
        self.cells(maze, |_| Some(floor));
    }

    /// Draws the cells to which `floor` gives a colour, and their walls. The others stay hidden.
    pub fn cells(&mut self, maze: &Maze, floor: impl Fn(Cell) -> Option<Colour> + Sync) {
        if self.painter.is_blind() {
            return;
        }
        let floor = |cell: Cell| if maze.contains(cell) { floor(cell) } else { None };
        if self.side() * self.painter.scale() < LEAST_SIDE {
            return self.sample(maze, floor);
        }
        let grid = self.grid(maze);
        // Row by row from the north, so that each wall is drawn after both its floors.
        for row in grid.rows.clone().rev() {
            let cells = grid.cols.clone().map(|col| Cell::new(col, row));
            // Neighbours of one colour are filled together.
            let mut floors = cells.clone().map(|cell| (cell, floor(cell))).peekable();
            while let Some((west, colour)) = floors.next() {
                let mut east = Cell::new(west.col + 1, row);
                while floors.next_if(|next| next.1 == colour).is_some() {
                    east.col += 1;
                }
                if let Some(colour) = colour {
                    let [left, right] = if self.is_mirrored { [east, west] } else { [west, east] };
                    self.painter.trapezoid(grid.west_side(left), grid.west_side(right), colour);
                }
            }
            for cell in cells {
                self.walls(maze, &grid, cell, |cell| floor(cell).is_some());
            }
        }
        for cell in grid.rows.clone().flat_map(|row| grid.cols.clone().map(move |col| Cell::new(col, row))) {
            self.panes(maze, cell, |cell| floor(cell).is_some());
        }
        if self.side() >= DETAILED_SIDE {
            self.pillars(&grid, |cell| floor(cell).is_some());
        }
    }

    /// Shades the box round the whole maze, which shows where the explored part lies in it.
    pub fn extent(&mut self, maze: &Maze, colour: Colour) {
        let [low, high] = [DVec2::ZERO, extent(maze)].map(|corner| self.at(corner));
        self.painter.rect(
            Rect::new(low.x.min(high.x), high.y, (high.x - low.x).abs(), low.y - high.y).intersect(self.rect),
            colour,
        );
    }

    /// Fills one cell, over its walls.
    pub fn fill(&mut self, cell: Cell, colour: Colour) {
        self.painter.polygon(cell.corners().map(|corner| self.at(corner)), colour);
    }

    /// Strokes one side of a cell, as when the pointer is over it.
    pub fn stroke_side(&mut self, cell: Cell, side: Side, width: f32, colour: Colour) {
        let [from, to] = cell.side_ends(side).map(|end| self.at(end));
        self.painter.line(from, to, width, colour);
    }

    fn grid(&self, maze: &Maze) -> Grid {
        let clip = self.painter.clip().inset(-4.0);
        let low = self.view.to_maze(self.rect, clip.at(0.0, 1.0));
        let high = self.view.to_maze(self.rect, clip.at(1.0, 0.0));
        // One more column to the east and row to the south, whose sides are the maze's boundary.
        let cols = ((low.x * 2.0) as i32).max(2) - 2..((high.x * 2.0) as i32).min(maze.cols()) + 1;
        let rows =
            ((low.y / ROW_HEIGHT) as i32).max(0) - 1..((high.y / ROW_HEIGHT) as i32).min(maze.rows()) + 1;
        let origin = self.at(dvec2(f64::from(cols.start) / 2.0, f64::from(rows.start) * ROW_HEIGHT));
        Grid { cols, rows, origin, pitch: vec2(0.5 * self.handedness(), ROW_HEIGHT as f32) * self.side() }
    }

    /// Draws the sides that a cell answers for: its western one, and its northern one if it has one.
    fn walls(&mut self, maze: &Maze, grid: &Grid, cell: Cell, shown: impl Fn(Cell) -> bool) {
        let here = shown(cell);
        let pen = |map: &Self, other: Cell| {
            let owner = [(cell, other), (other, cell)][usize::from(!here)];
            let side = (here || shown(other)).then(|| owner.0.side_towards(owner.1))??;
            map.pen(if is_special(maze, owner.0, side) { Wall::Open } else { maze.wall(owner.0, side) })
        };
        if let Some((width, colour)) = pen(self, Cell::new(cell.col - 1, cell.row)) {
            self.painter.steep_bar(grid.west_side(cell), width / ROW_HEIGHT as f32, colour);
        }
        if !cell.points_north()
            && let Some((width, colour)) = pen(self, Cell::new(cell.col, cell.row + 1))
        {
            let ends = [cell.col, cell.col + 2].map(|col| grid.corner(col, cell.row + 1));
            self.painter.level_bar(ends, width, colour);
        }
    }

    /// A wall's width and colour. Matte walls differ in both.
    fn pen(&self, wall: Wall) -> Option<(f32, Colour)> {
        let width = self.wall_width();
        match wall {
            Wall::Mirror | Wall::Glass => Some((width, self.palette.mirror)),
            Wall::Matte => Some((width * 1.9, self.palette.matte)),
            Wall::Open => (self.side() >= DETAILED_SIDE).then_some((1.0, self.palette.opening)),
        }
    }

    pub(super) fn wall_width(&self) -> f32 {
        (self.side() * 0.16).min(1.0 + self.side() * 0.022).min(4.0)
    }

    fn pillars(&mut self, grid: &Grid, shown: impl Fn(Cell) -> bool) {
        let radius = self.wall_width() * 1.05;
        let colour = self.palette.mirror;
        for row in grid.rows.clone() {
            // A vertex at the west end of each north-pointing cell's base, with six cells round it.
            for col in (grid.cols.start..grid.cols.end + 2).filter(|&col| Cell::new(col, row).points_north())
            {
                if (0..6).any(|around| shown(Cell::new(col - around % 3, row - around / 3))) {
                    self.painter.circle(grid.corner(col, row), radius, colour);
                }
            }
        }
    }

    /// From afar: one cell for each small block of pixels, the brighter the more walls it has.
    fn sample(&mut self, maze: &Maze, floor: impl Fn(Cell) -> Option<Colour> + Sync) {
        let view = self.view;
        let rect = self.rect;
        let mirror = self.palette.mirror;
        let flip = vec2(self.handedness(), 1.0);
        self.painter.mosaic::<SAMPLE_SIZE>(|point| {
            let cell = Cell::containing(view.to_maze(rect, rect.centre() + (point - rect.centre()) * flip));
            let colour = floor(cell)?;
            let walls = Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) != Wall::Open).count();
            Some(colour.mix(mirror, 0.14 * walls as f32))
        });
    }
}
