//! The map in the middle: what it shows, and what a pointer or two fingers do to it.

use glam::{Vec2, vec2};

use canvas::{Icon, Rect};
use maze::lattice::{Cell, Side};
use maze::{Maze, keeping_right, waypoints};
use ui::map::{Map, MapView};
use ui::{Drag, Ui};

use super::carving::{Carving, CellShade, STILL_CARVING};
use super::piece::Piece;
use super::show::{Act, Solved};
use super::tool::Tool;
use super::{Workshop, tints};
use crate::{Context, Input, TouchPhase};

/// With fewer points than this to a side, a click could not tell one wall from the next.
const EDITABLE_SIDE: f64 = 12.0;
/// How near a side a click must be, in sides. A cell's centre is 0.29 from each.
const SIDE_REACH: f64 = 0.14;

#[derive(Clone, Debug, Default)]
pub struct Board {
    /// None while it shows the whole maze, whatever the window's size.
    view: Option<MapView>,
    rect: Rect,
    carried: Option<Piece>,
    fingers: [Option<(u64, Vec2)>; 2],
    /// Whether this gesture has had two fingers, after which it neither clicks nor drags.
    pinched: bool,
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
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
            && !self.rect.inset(20.0).contains(view.to_screen(self.rect, cell.centre()))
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

    fn target(&self, maze: &Maze, pointer: Vec2) -> Option<Target> {
        let view = self.view(maze);
        let reach = (view.zoom as f32 * 0.21).clamp(8.0, 18.0);
        let is_near = |cell: Cell| view.to_screen(self.rect, cell.centre()).distance(pointer) <= reach;
        if let Some((piece, cell)) = Piece::all(maze).find(|&(_, cell)| is_near(cell)) {
            return Some(Target::Piece(piece, cell));
        }
        let point = view.to_maze(self.rect, pointer);
        let cell = Cell::containing(point);
        // Just outside the maze, the rim is still within reach.
        let sides =
            Side::ALL.into_iter().filter(|&side| maze.contains(cell) || maze.contains(cell.neighbour(side)));
        let nearest = sides.min_by(|&a, &b| cell.clearance(a, point).total_cmp(&cell.clearance(b, point)))?;
        if self.is_close_enough_to_edit(maze) && cell.clearance(nearest, point) < SIDE_REACH {
            return Some(Target::Side(
                if maze.contains(cell) { cell } else { cell.neighbour(nearest) },
                nearest,
            ));
        }
        maze.contains(cell).then_some(Target::Floor(cell))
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
            self.wield(drag, drag.pointer.map(|at| view.to_maze(rect, at)), cx);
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
        if let (true, Some(Target::Piece(piece, _))) = (drag.pressed, target) {
            self.board.carried = Some(piece);
        }
        let mut view = self.board.view(maze);
        if self.board.carried.is_none() && view.steer(maze, rect, drag) {
            self.board.view = Some(view);
        }
        let dropped = self.board.carried.take_if(|_| !drag.held).zip(drag.pointer);
        match (target, dropped) {
            (Some(Target::Side(cell, side)), None) if drag.clicked => self.cycle_wall(cell, side, cx),
            (Some(Target::Piece(_, cell) | Target::Floor(cell)), _) if drag.clicked => self.eye.cell = cell,
            (_, Some((piece, at))) if drag.released => {
                let heading = maze.heading;
                self.place(piece, Cell::containing(view.to_maze(rect, at)), heading, cx);
            }
            _ if drag.clicked && self.show.solved().is_none() => cx.notices.tell(STILL_CARVING),
            _ => {}
        }
    }

    fn draw_board(&self, ui: &mut Ui, pointer: Option<Vec2>, cx: &Context) {
        let maze = self.show.maze();
        let rect = self.board.rect;
        let view = self.board.view(maze);
        let mut map = Map::new(ui, rect, view);
        let solved = match self.show.act() {
            Act::Carving(carving) => return draw_carving(&mut map, carving),
            Act::Solving(solved) => solved,
        };
        if matches!(self.tool(), Tool::AddCell | Tool::CutCell) {
            map.extent(maze, map.palette.backdrop.mix(map.palette.floor, 0.4));
        }
        draw_solving(&mut map, solved, self.show.present_maze());
        self.sightings.iter().for_each(|sightings| sightings.draw(&mut map));
        let accent = map.palette.accent;
        if self.show.is_finished() && self.tool() == Tool::Move {
            let pose = (self.eye.position(), self.eye.heading, cx.settings.fov);
            map.sight_lines(self.show.present_maze(), pose, self.sight_depth, |_| true);
            if self.page == super::panel::Page::Edit {
                let [from, to] = self.eye.cell.side_ends(self.eye.side_ahead()).map(|end| map.at(end));
                map.painter.dashed(from, to, 3.0, 3.5, accent);
            }
        }
        match (
            self.board.carried,
            pointer.filter(|_| self.tool() == Tool::Move).and_then(|at| self.board.target(maze, at)),
        ) {
            (None, Some(Target::Side(cell, side))) => map.stroke_side(cell, side, 7.0, accent.alpha(0.55)),
            (None, Some(Target::Floor(cell) | Target::Piece(_, cell))) => map.fill(cell, accent.alpha(0.2)),
            _ => {}
        }
        self.draw_tool(&mut map, pointer.map(|at| view.to_maze(rect, at)));
        draw_pieces(&mut map, solved);
        if self.eye.cell == maze.start {
            // The viewpoint hides the start's own mark.
            let at = map.at(maze.start.centre());
            let radius = map.marker_radius();
            map.painter.ring(at, radius * 1.45, 2.0, map.palette.text);
        }
        map.player(self.eye.position(), self.eye.heading);
        if let Some((piece, at)) = self.board.carried.zip(pointer) {
            let cell = Cell::containing(view.to_maze(rect, at));
            let fits = maze.contains(cell) && Piece::at(maze, cell).is_none_or(|other| other == piece);
            map.fill(cell, if fits { map.palette.good } else { map.palette.bad }.alpha(0.35));
            draw_piece(&mut map, piece, cell);
        }
    }
}

fn draw_carving(map: &mut Map, carving: &Carving) {
    let palette = map.palette;
    let tint = tints::carving(&palette);
    let bare = CellShade::Solid { afterglow: 0.0 };
    let shows_lattice = f64::from(map.side()) >= EDITABLE_SIDE;
    if !shows_lattice {
        map.extent(carving.maze(), tint(bare));
    }
    // The uncarved lattice is drawn faintly, so that the walls which matter stand out.
    map.palette.mirror = palette.backdrop.mix(palette.mirror, 0.1);
    map.cells(carving.maze(), |cell| {
        let look = (!carving.is_carved(cell)).then(|| carving.look(cell));
        look.filter(|&look| shows_lattice || look != bare).map(&tint)
    });
    map.palette = palette;
    map.cells(carving.maze(), |cell| carving.is_carved(cell).then(|| tint(carving.look(cell))));
    let width = map.path_width();
    for &(cell, side) in carving.opened.iter().rev().take(256) {
        let [from, to] = cell.side_ends(side).map(|end| map.at(end));
        map.painter.glow(from.midpoint(to), map.marker_radius() * 2.2, palette.good.alpha(0.6));
        map.painter.dashed(from, to, width, width * 1.6, palette.good);
    }
    map.path(waypoints(carving.trail()), width, palette.sight);
    if let Some(&head) = carving.trail().last().filter(|&&head| carving.look(head) == CellShade::OnTrail) {
        let at = map.at(head.centre());
        let radius = map.marker_radius();
        map.painter.glow(at, radius * 2.6, palette.sight.alpha(0.8));
        map.painter.circle(at, radius * 0.55, palette.text);
    }
}

fn draw_solving(map: &mut Map, solved: &Solved, maze: &Maze) {
    let palette = map.palette;
    let solving = &solved.solving;
    let tint = tints::solving(&palette, solving.is_searching());
    map.cells(maze, |cell| Some(tint(solving.knowledge(maze, cell))));
    map.path(keeping_right(solving.path(), &maze.keys), map.path_width(), palette.route);
}

fn draw_pieces(map: &mut Map, solved: &Solved) {
    if let Some(mechanism) = &solved.mechanism {
        map.beams(mechanism.legs().iter().copied());
        map.fixtures(mechanism.maze(), |_| true, |crystal| mechanism.is_lit(crystal));
    }
    for (piece, cell) in Piece::all(solved.draft.maze()) {
        if !matches!(piece, Piece::Lamp(_) | Piece::Crystal(_)) {
            map.in_house(cell, solved.draft.maze().presence(cell), |map| draw_piece(map, piece, cell));
        }
    }
    for cell in &solved.stranded {
        let at = map.at(cell.centre());
        let radius = map.marker_radius();
        let palette = map.palette;
        map.painter.ring(at, radius + 4.0, 2.0, palette.bad);
        let corner = at + vec2(1.0, -1.0) * (radius + 4.0);
        map.painter.circle(corner, 10.0, palette.bad);
        map.painter.icon(Icon::Warning, corner - vec2(0.0, 1.0), 13.0, palette.backdrop);
    }
}

pub(super) fn draw_piece(map: &mut Map, piece: Piece, cell: Cell) {
    match piece {
        Piece::Start => map.start(cell),
        Piece::Gate => map.gate(cell, false),
        Piece::Orb => map.orb(cell),
        Piece::Key(index) => map.key(cell, index),
        Piece::Lamp(_) | Piece::Crystal(_) => map.pin(cell),
        Piece::Scenery(_) => {
            let at = map.at(cell.centre());
            let radius = map.marker_radius() * 0.7;
            let colour = map.palette.muted;
            map.painter.ring(at, radius, 1.5, colour);
            map.painter.circle(at, radius * 0.4, colour);
        }
    }
}
