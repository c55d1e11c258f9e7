//! What the workshop says about the maze: the status line, the live counts and the legend.

use std::fmt::{self, Display};

use glam::{Vec2, vec2};

use canvas::{Colour, Icon, Rect};
use maze::lattice::Cell;
use maze::{Algorithm, CarvingStep};
use ui::Ui;
use ui::map::{Map, MapView};

use super::carving::{Carving, CellShade};
use super::drawing::draw_piece;
use super::panel::in_words_of;
use super::piece::Piece;
use super::show::{Act, Solved};
use super::solving::Knowledge;
use super::{Workshop, tints};
use crate::{Context, Device};

const LINE: f32 = 22.0;
/// The height of the counts and the legend.
const TABLES: f32 = 13.0 * LINE + 34.0;

/// How an entry of the legend is drawn.
#[derive(Clone, Copy)]
enum Swatch {
    Floor(Colour),
    Line(f32, Colour),
    Dashes(Colour),
    Piece(Piece),
    Viewpoint,
}

impl Workshop {
    /// What is happening, in a sentence.
    pub(super) fn status(&self, device: Device) -> impl Display + '_ {
        fmt::from_fn(move |f| match (self.options.check(), self.show.act()) {
            (Err(error), _) => write!(f, "{error}"),
            (_, Act::Carving(carving)) => describe_carving(f, carving, self.options.algorithm),
            (_, Act::Solving(solved)) => {
                let advice = match self.board.is_close_enough_to_edit(self.show.maze()) {
                    _ if self.tool_help().is_some() => "",
                    true => "Click a side to change it, or drag a piece.",
                    false => "Zoom in to edit the walls.",
                };
                describe_solving(f, solved, in_words_of(device, advice))
            }
        })
    }

    pub(super) fn status_line(&self, ui: &mut Ui, mut rect: Rect, device: Device) {
        let palette = ui.palette;
        let edited = if self.show.is_edited() { "  ·  not saved" } else { "" };
        let paused = if self.show.paused && !self.show.is_finished() { "  ·  paused" } else { "" };
        let mut heading = rect.cut_top(22.0);
        let state = format_args!("{edited}{paused}");
        let accented = palette.note().coloured(palette.accent);
        let kept = ui.text_width(accented, state).min(heading.w / 2.0);
        let width = ui.text_in(Rect { w: heading.w - kept, ..heading }, palette.body().bold(), &self.name);
        heading.cut_left(width);
        ui.text_in(heading, accented, state);
        let mut style = palette.note();
        if self.options.check().is_err() || self.show.solved().is_some_and(Solved::is_flawed) {
            ui.icon(Icon::Warning, rect.cut_left(22.0).cut_top(20.0).at(0.35, 0.5), 16.0, palette.bad);
            style.colour = palette.bad;
        }
        ui.paragraph_in(rect, style, self.status(device));
    }

    pub(super) fn readout_height(width: f32) -> f32 {
        width * 0.6 + TABLES
    }

    pub(super) fn readout(&mut self, ui: &mut Ui, mut room: Rect, cx: &mut Context) {
        let picture = room.row((room.h - TABLES).clamp(room.w * 0.5, room.w), 12.0);
        self.preview.show(ui, picture, &mut self.viewpoint, &self.show, &mut cx.graphics, &cx.settings);
        let palette = ui.palette;
        let census = self.show.census();
        let solving = self.show.solved().map(|solved| &solved.solving);
        let counts = [
            ("Cells carved", Some(census.cells)),
            ("Cells explored", solving.map(|solving| solving.explored_count())),
            ("Path length", solving.and_then(|solving| solving.path().len().checked_sub(1))),
            ("Dead ends", Some(census.dead_ends)),
            ("Loops", Some(census.loops)),
        ];
        ui.text_in(room.cut_top(LINE), palette.caption(), "COUNTS");
        for (label, count) in counts {
            let row = room.cut_top(LINE);
            ui.text_in(row, palette.note(), label);
            let figure = fmt::from_fn(|f| match count {
                Some(count) => Grouped(count).fmt(f),
                None => f.write_str("–"),
            });
            ui.text_in(row, palette.note().bold().right().coloured(palette.text), figure);
        }
        room.cut_top(8.0);
        ui.text_in(room.cut_top(LINE), palette.caption(), "LEGEND");
        self.legend(ui, room);
    }

    fn legend(&self, ui: &mut Ui, mut room: Rect) {
        let palette = ui.palette;
        let carved = |look| Swatch::Floor(tints::carving(&palette)(look));
        let searching = self.show.solved().is_some_and(|solved| solved.solving.is_searching());
        let searched = |knowledge| Swatch::Floor(tints::solving(&palette, searching)(knowledge));
        let is_wilson = self.options.algorithm == Algorithm::Wilson;
        let carving = [
            (Swatch::Line(2.0, palette.mirror), "Wall"),
            (carved(CellShade::Solid { afterglow: 0.0 }), "Uncarved"),
            (Swatch::Line(3.0, palette.sight), if is_wilson { "Walk" } else { "Stack" }),
            (carved(CellShade::Carved { afterglow: 0.0 }), "Carved"),
            (Swatch::Dashes(palette.good), "Opened"),
            (carved(CellShade::Carved { afterglow: 1.0 }), if is_wilson { "Joining" } else { "Just left" }),
            (carved(CellShade::Solid { afterglow: 1.0 }), "Erased"),
        ];
        let solving = [
            (Swatch::Line(2.0, palette.mirror), "Mirror"),
            (Swatch::Piece(Piece::Start), "Start"),
            (Swatch::Line(4.0, palette.matte), "Matte"),
            (Swatch::Piece(Piece::Gate), "Gate"),
            (searched(Knowledge::Explored { depth: 0.3 }), "Explored"),
            (Swatch::Piece(Piece::Key(0)), "Key"),
            (searched(Knowledge::Frontier), "Frontier"),
            (Swatch::Piece(Piece::Orb), "Orb"),
            (Swatch::Line(3.0, palette.route), "Path"),
            (Swatch::Viewpoint, "Viewpoint"),
        ];
        let entries =
            if self.show.solved().is_some() { &solving[..] } else { &carving[..6 + usize::from(is_wilson)] };
        for pair in entries.chunks(2) {
            for (&(swatch, meaning), mut rect) in pair.iter().zip(room.cut_top(LINE + 2.0).columns::<2>(0.0))
            {
                draw_swatch(ui, swatch, rect.cut_left(26.0).at(0.35, 0.5));
                ui.text_in(rect, palette.note(), meaning);
            }
        }
    }
}

fn draw_swatch(ui: &mut Ui, swatch: Swatch, at: Vec2) {
    let left = at - vec2(8.0, 0.0);
    let right = at + vec2(8.0, 0.0);
    let edge = ui.palette.muted;
    let cell = Cell::default();
    let rect = Rect::around(at, 24.0, 24.0);
    let view = MapView { centre: cell.centre(), zoom: 36.0 };
    match swatch {
        Swatch::Floor(colour) => {
            let corners = [vec2(-1.0, 0.6), vec2(1.0, 0.6), vec2(0.0, -1.15)];
            ui.polygon(corners.map(|corner| at + vec2(0.0, 2.0) + corner * 10.0), edge.alpha(0.6));
            ui.polygon(corners.map(|corner| at + vec2(0.0, 2.0) + corner * 8.5), colour);
        }
        Swatch::Line(width, colour) => ui.line(left, right, width, colour),
        Swatch::Dashes(colour) => ui.dashed(left, right, 2.5, 4.0, colour),
        Swatch::Piece(piece) => draw_piece(&mut Map::new(ui, rect.inset(-12.0), view), piece, cell),
        Swatch::Viewpoint => Map::new(ui, rect.inset(-12.0), view).player(cell.centre(), 90.0),
    }
}

fn describe_carving(f: &mut fmt::Formatter, carving: &Carving, algorithm: Algorithm) -> fmt::Result {
    let length = Grouped(carving.trail().len());
    let left = Grouped(carving.cell_count() - carving.census().cells);
    match (carving.last_step, algorithm) {
        (Some(CarvingStep::Opened(..)), _) => {
            write!(f, "Extra opening {}: each one makes a loop", carving.opened.len())
        }
        (Some(CarvingStep::Retreated(_)), _) => write!(f, "Backing out of a dead end; {length} on the stack"),
        (_, Algorithm::Backtracker) => write!(f, "Carving onward; {length} on the stack"),
        (Some(CarvingStep::Erased { cells, .. }), _) => {
            write!(f, "Random walk of {length}: erased a loop of {}", cells + 1)
        }
        (Some(CarvingStep::Carved(_)), _) => write!(f, "The walk joins the maze; {left} cells to go"),
        _ => write!(f, "Random walk of {length}, looking for the maze"),
    }
}

fn describe_solving(f: &mut fmt::Formatter, solved: &Solved, advice: impl Display) -> fmt::Result {
    let maze = solved.draft.maze();
    let solving = &solved.solving;
    if maze.has_pieces() {
        return solved.verdict.as_ref().map_or(&"Solving…" as &dyn Display, |verdict| verdict).fmt(f);
    }
    let gate_is_cut_off = maze.gate.is_some_and(|gate| solved.stranded.contains(&gate));
    match (maze.keys.iter().filter(|key| solved.stranded.contains(key)).count(), gate_is_cut_off) {
        (0, true) => f.write_str("The gate can't be reached from the start"),
        (1, false) => f.write_str("A key can't be reached from the start"),
        (1, true) => f.write_str("The gate and a key can't be reached"),
        (keys @ 2.., false) => write!(f, "{keys} keys can't be reached from the start"),
        (keys @ 2.., true) => write!(f, "The gate and {keys} keys can't be reached"),
        _ if solving.is_searching() => {
            write!(f, "Searching breadth first; {} on the frontier", Grouped(solving.frontier_count()))
        }
        _ if !solving.is_finished() && maze.keys.is_empty() => f.write_str("Tracing the way to the gate"),
        _ if !solving.is_finished() => f.write_str("Tracing the way through every key to the gate"),
        _ if maze.gate.is_none() => write!(f, "No gate. {advice}"),
        _ => write!(f, "Solved. {advice}"),
    }
}

/// A count with commas between its thousands.
struct Grouped(usize);

impl Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            count @ ..1000 => write!(f, "{count}"),
            count => write!(f, "{},{:03}", Grouped(count / 1000), count % 1000),
        }
    }
}
