//! What the map in the middle shows: the carving or the solving, the pieces, and the pointer's mark.

use glam::{Vec2, vec2};

use canvas::Icon;
use maze::lattice::Cell;
use maze::{Maze, keeping_right, waypoints};
use ui::Ui;
use ui::map::Map;

use super::board::{EDITABLE_SIDE, UnderPointer};
use super::carving::{Carving, CellShade};
use super::piece::Piece;
use super::show::{Act, Solved};
use super::tool::Tool;
use super::{Workshop, tints};
use crate::Context;

/// Only so many of the latest extra openings are marked.
const MOST_OPENINGS_MARKED: usize = 256;

impl Workshop {
    pub(super) fn draw_board(&self, ui: &mut Ui, pointer: Option<Vec2>, cx: &Context) {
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
            let pose = (self.viewpoint.position(), self.viewpoint.heading, cx.settings.fov);
            map.sight_lines(self.show.present_maze(), pose, self.sight_depth, |_| true);
            if self.page == super::panel::Page::Edit {
                let [from, to] =
                    self.viewpoint.cell.side_ends(self.viewpoint.side_ahead()).map(|end| map.at(end));
                map.painter.dashed(from, to, 3.0, 3.5, accent);
            }
        }
        match (
            self.board.carried,
            pointer.filter(|_| self.tool() == Tool::Move).and_then(|at| self.board.target(maze, at)),
        ) {
            (None, Some(UnderPointer::Side(cell, side))) => {
                map.stroke_side(cell, side, 7.0, accent.alpha(0.55))
            }
            (None, Some(UnderPointer::Floor(cell) | UnderPointer::Piece(_, cell))) => {
                map.fill(cell, accent.alpha(0.2))
            }
            _ => {}
        }
        self.draw_tool(&mut map, pointer.map(|at| view.to_maze(rect, at)));
        draw_pieces(&mut map, solved);
        if self.viewpoint.cell == maze.start {
            // The viewpoint hides the start's own mark.
            let at = map.at(maze.start.centre());
            let radius = map.marker_radius();
            map.painter.ring(at, radius * 1.45, 2.0, map.palette.text);
        }
        map.player(self.viewpoint.position(), self.viewpoint.heading);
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
    for &(cell, side) in carving.opened.iter().rev().take(MOST_OPENINGS_MARKED) {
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
        if !matches!(piece, Piece::Lamp(_) | Piece::Candle(_) | Piece::Crystal(_)) {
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
        Piece::Lamp(_) | Piece::Candle(_) | Piece::Crystal(_) => map.pin(cell),
        Piece::Scenery(_) => {
            let at = map.at(cell.centre());
            let radius = map.marker_radius() * 0.7;
            let colour = map.palette.muted;
            map.painter.ring(at, radius, 1.5, colour);
            map.painter.circle(at, radius * 0.4, colour);
        }
    }
}
