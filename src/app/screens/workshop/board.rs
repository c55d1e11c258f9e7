//! What a pointer or two fingers do to the map in the middle.

use glam::Vec2;

use canvas::Rect;
use maze::Maze;
use maze::lattice::{Cell, Side};
use ui::map::MapView;
use ui::{Drag, Ui};

use super::Workshop;
use super::carving::STILL_CARVING;
use super::piece::Piece;
use super::tool::Tool;
use crate::{Context, Input, TouchPhase};

/// With fewer points than this to a side, a click could not tell one wall from the next.
pub const EDITABLE_SIDE: f64 = 12.0;
/// How near a side a click must be, in sides. A cell's centre is 0.29 from each.
const SIDE_REACH: f64 = 0.14;
/// How near a piece a click must be: in sides, but within so many points.
const PIECE_REACH: f32 = 0.21;
const LEAST_PIECE_REACH: f32 = 8.0;
const MOST_PIECE_REACH: f32 = 18.0;
/// A cell that is nearer the map's edge than so many points counts as out of view.
const REVEAL_MARGIN: f32 = 20.0;

#[derive(Clone, Debug, Default)]
pub struct Board {
    /// None while it shows the whole maze, whatever the window's size.
    view: Option<MapView>,
    pub rect: Rect,
    pub carried: Option<Piece>,
    fingers: [Option<(u64, Vec2)>; 2],
    /// Whether this gesture has had two fingers, after which it neither clicks nor drags.
    pinched: bool,
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnderPointer {
    Piece(Piece, Cell),
    Side(Cell, Side),
    Floor(Cell),
}

impl Board {
    pub fn view(&self, maze: &Maze) -> MapView {
        self.view.unwrap_or_else(|| MapView::fit(maze, self.rect))
    }

    pub fn is_close_enough_to_edit(&self, maze: &Maze) -> bool {
        self.view(maze).zoom >= EDITABLE_SIDE
    }

    pub fn fit(&mut self) {
        self.view = None;
    }

    pub fn zoom(&mut self, maze: &Maze, factor: f64) {
        let view = self.view(maze);
        self.view.insert(view).zoom_about(maze, self.rect, self.rect.centre(), factor);
    }

    /// Brings a cell into view, if it is not.
    pub fn reveal(&mut self, cell: Cell) {
        if let Some(view) = &mut self.view
            && !self.rect.inset(REVEAL_MARGIN).contains(view.to_screen(self.rect, cell.centre()))
        {
            view.centre = cell.centre();
        }
    }

    /// Zooms and pans by two fingers. Returns whether it used up the input.
    pub fn pinch(&mut self, maze: &Maze, input: &Input) -> bool {
        let &Input::Touch { id, phase, at } = input else {
            self.pinched &= !matches!(input, Input::PointerButton { .. });
            return false;
        };
        let before = self.fingers;
        let slot = before.iter().position(|finger| finger.is_some_and(|finger| finger.0 == id));
        match (phase, slot) {
            (TouchPhase::Start, _) if self.rect.contains(at) => {
                self.pinched = before != [None; 2];
                self.fingers[usize::from(before[0].is_some())] = Some((id, at));
            }
            (TouchPhase::Move, Some(slot)) => self.fingers[slot] = Some((id, at)),
            (TouchPhase::End | TouchPhase::Cancel, Some(slot)) => self.fingers[slot] = None,
            _ => return false,
        }
        if let ([Some((_, a)), Some((_, b))], [Some((_, c)), Some((_, d))]) = (before, self.fingers) {
            let mut view = self.view(maze);
            view.pan(maze, c.midpoint(d) - a.midpoint(b));
            view.zoom_about(
                maze,
                self.rect,
                c.midpoint(d),
                (c.distance(d).max(1.0) / a.distance(b).max(1.0)).into(),
            );
            self.view = Some(view);
        }
        self.pinched && matches!(phase, TouchPhase::Start | TouchPhase::Move)
    }

    pub fn target(&self, maze: &Maze, pointer: Vec2) -> Option<UnderPointer> {
        let view = self.view(maze);
        let reach = (view.zoom as f32 * PIECE_REACH).clamp(LEAST_PIECE_REACH, MOST_PIECE_REACH);
        let is_near = |cell: Cell| view.to_screen(self.rect, cell.centre()).distance(pointer) <= reach;
        if let Some((piece, cell)) = Piece::all(maze).find(|&(_, cell)| is_near(cell)) {
            return Some(UnderPointer::Piece(piece, cell));
        }
        let point = view.to_maze(self.rect, pointer);
        let cell = Cell::containing(point);
        // Just outside the maze, the rim is still within reach.
        let sides =
            Side::ALL.into_iter().filter(|&side| maze.contains(cell) || maze.contains(cell.neighbour(side)));
        let nearest = sides.min_by(|&a, &b| cell.clearance(a, point).total_cmp(&cell.clearance(b, point)))?;
        if self.is_close_enough_to_edit(maze) && cell.clearance(nearest, point) < SIDE_REACH {
            return Some(UnderPointer::Side(
                if maze.contains(cell) { cell } else { cell.neighbour(nearest) },
                nearest,
            ));
        }
        maze.contains(cell).then_some(UnderPointer::Floor(cell))
    }
}

impl Workshop {
    pub(super) fn board(&mut self, ui: &mut Ui, rect: Rect, cx: &mut Context) {
        self.board.rect = rect;
        let drag = if self.dialog.is_none() { ui.drag_area(rect) } else { Drag::default() };
        if self.board.pinched {
            self.board.carried = None;
            self.end_stroke(cx);
        } else if self.tool() != Tool::Move {
            let maze = self.show.maze();
            let mut view = self.board.view(self.show.maze());
            if view.steer(maze, rect, Drag { motion: Vec2::ZERO, held: false, ..drag }) {
                self.board.view = Some(view);
            }
            self.drag_tool(drag, drag.pointer.map(|at| view.to_maze(rect, at)), cx);
        } else {
            self.handle(drag, cx);
        }
        if !ui.is_blind() {
            self.draw_board(ui, drag.pointer, cx);
        }
    }

    fn handle(&mut self, drag: Drag, cx: &mut Context) {
        let maze = self.show.maze();
        let rect = self.board.rect;
        let target =
            drag.pointer.filter(|_| self.show.solved().is_some()).and_then(|at| self.board.target(maze, at));
        if let (true, Some(UnderPointer::Piece(piece, _))) = (drag.pressed, target) {
            self.board.carried = Some(piece);
        }
        let mut view = self.board.view(maze);
        if self.board.carried.is_none() && view.steer(maze, rect, drag) {
            self.board.view = Some(view);
        }
        let dropped = self.board.carried.take_if(|_| !drag.held).zip(drag.pointer);
        match (target, dropped) {
            (Some(UnderPointer::Side(cell, side)), None) if drag.clicked => self.cycle_wall(cell, side, cx),
            (Some(UnderPointer::Piece(_, cell) | UnderPointer::Floor(cell)), _) if drag.clicked => {
                self.viewpoint.cell = cell
            }
            (_, Some((piece, at))) if drag.released => {
                let heading = maze.heading;
                self.place(piece, Cell::containing(view.to_maze(rect, at)), heading, cx);
            }
            _ if drag.clicked && self.show.solved().is_none() => cx.notices.tell(STILL_CARVING),
            _ => {}
        }
    }
}
