//! Landmarks that reflection completes: a sixth of a fountain in a mirrored corner, half a statue against
//! a mirror. They stop nobody, and are in no rule.
//!
//! The maze is cut into blocks, and each block's piece follows from that block alone, so finding those
//! near the eye costs the same in any maze.

use std::sync::LazyLock;

use glam::{DVec2, Vec3};

use maze::lattice::{Cell, Side, direction, heading_of};
use maze::{Maze, Panel, SetPiece, SightLine, Wall};
use model::{Part, Rig, Stance};
use render::noise::hash;
use theme::Pattern;

use crate::{Figure, Prop};

/// In the order of [`NAMES`].
static RIGS: LazyLock<[[Rig; PER_STYLE]; 4]> =
    LazyLock::new(|| assets::figures::SET_PIECES.map(|style| style.map(Rig::built_in)));

/// Four for each [`Pattern`] in turn: two that stand in corners, then two against mirrors.
pub const NAMES: [&str; 16] = SetPiece::NAMES;
const PER_STYLE: usize = 4;
/// Columns and rows of cells to a piece, about. Each costs time in every image of it.
const BLOCK: [i32; 2] = [10, 5];
/// Pieces are posed this many sides from the eye. Few sight lines stray farther in the real maze.
pub const SIGHT: f64 = 9.0;
/// They fade out over the last so many sides of that.
pub const FADING: f64 = 1.5;
/// A piece stands this far inside its cell, so that it belongs to no other.
const INSET: f64 = 1e-4;
/// For each style: glazes and jewels in the palace, gas tubes in the neon hall, minerals in the crystal one, and dyed paper among the lanterns.
const ACCENTS: [[[f32; 3]; COLOURS]; 4] = [
    [
        [0.5, 0.012, 0.02],
        [0.015, 0.07, 0.55],
        [0.9, 0.36, 0.03],
        [0.13, 0.02, 0.28],
        [0.02, 0.42, 0.42],
        [0.015, 0.24, 0.06],
    ],
    [
        [1.0, 0.06, 0.08],
        [0.04, 0.6, 1.0],
        [1.0, 0.5, 0.04],
        [0.45, 0.12, 1.0],
        [1.0, 0.12, 0.55],
        [0.08, 0.9, 0.25],
    ],
    [
        [0.75, 0.02, 0.05],
        [0.03, 0.25, 1.0],
        [1.0, 0.45, 0.05],
        [0.3, 0.06, 0.8],
        [0.9, 0.16, 0.08],
        [0.02, 0.5, 0.28],
    ],
    [
        [1.0, 0.09, 0.03],
        [1.0, 0.1, 0.25],
        [1.0, 0.36, 0.05],
        [0.05, 0.5, 0.6],
        [0.35, 0.1, 1.0],
        [0.9, 0.2, 0.5],
    ],
];
const COLOURS: usize = 6;

/// Which piece, and in which colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// A place in [`Pattern`], if the maze names the piece. Otherwise it follows the theme.
    style: Option<usize>,
    place: usize,
    accent: usize,
}

impl Choice {
    pub(super) fn parts(self, style: Pattern) -> impl Iterator<Item = Part> {
        let style = self.style.unwrap_or(style as usize);
        RIGS[style][self.place]
            .parts(Stance { accent: Some(Vec3::from(ACCENTS[style][self.accent])), ..Stance::default() })
    }
}

/// Where a piece can stand: in the corner opposite a side, or against the middle of the side.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Site {
    cell: Cell,
    side: Side,
    is_corner: bool,
}

impl Site {
    /// The best in a cell: its mirrored corner, or else a mirror.
    fn of(maze: &Maze, cell: Cell) -> Option<Site> {
        let is_occupied = [maze.gate, maze.orb].contains(&Some(cell)) || maze.keys.contains(&cell);
        // The win is watched from before the gate.
        let is_taken = is_occupied || maze.exits(cell).any(|next| Some(next) == maze.gate);
        if !maze.contains(cell) || is_taken || maze.exits(cell).next().is_none() {
            return None;
        }
        let is_mirror =
            |side: Side| maze.wall(cell, side) == Wall::Mirror && maze.panel(cell, side) == Panel::Plain;
        let mirrors = Side::ALL.into_iter().filter(|&side| is_mirror(side)).count();
        let is_corner = mirrors == 2;
        Side::ALL.into_iter().find(|&side| is_mirror(side) != is_corner).map(|side| Site {
            cell,
            side,
            is_corner,
        })
    }

    /// Its x axis points into the cell.
    fn prop(self, choice: Choice) -> Prop<'static> {
        let inward = self.cell.inward_normal(self.side);
        let [first, last] = self.cell.side_ends(self.side);
        let (foot, ahead) = match self.is_corner {
            true => (self.cell.corners()[self.side.index()], -inward),
            false => (first.midpoint(last), inward),
        };
        Prop::new(Figure::SetPiece(choice), foot + ahead * INSET, heading_of(ahead))
    }

    /// Successive numbers go through both pieces of the site's kind, and through every colour.
    fn numbered(self, number: usize) -> Prop<'static> {
        let place = number % 2 + if self.is_corner { 0 } else { 2 };
        self.prop(Choice { style: None, place, accent: number / 2 % COLOURS })
    }
}

/// The set pieces within about `sight` of a point. A maze that names any, or is a puzzle, has only those named.
pub fn near(maze: &Maze, eye: DVec2, sight: f64) -> impl Iterator<Item = Prop<'static>> + '_ {
    let is_puzzle = maze.has_panels() || !maze.crystals.is_empty();
    let is_automatic = maze.decor.set_pieces.is_empty() && !is_puzzle;
    let named = maze.decor.set_pieces.iter().filter_map(named);
    let automatic = is_automatic.then(|| automatic(maze, eye, sight));
    named.chain(automatic.into_iter().flatten()).filter(move |prop| prop.position.distance(eye) < sight)
}

/// It stands in the corner, or against the side, that its back is to.
fn named(piece: &SetPiece) -> Option<Prop<'static>> {
    let index = NAMES.iter().position(|&name| name == piece.name)?;
    let cell = piece.cell;
    let place = index % PER_STYLE;
    let is_corner = place < 2;
    let fit = |side: &Side| {
        cell.inward_normal(*side).dot(direction(piece.heading)) * if is_corner { -1.0 } else { 1.0 }
    };
    let side = Side::ALL.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
    let accent = pick(&[cell.col, cell.row], COLOURS);
    Some(Site { cell, side, is_corner }.prop(Choice { style: Some(index / PER_STYLE), place, accent }))
}

fn automatic(maze: &Maze, eye: DVec2, sight: f64) -> impl Iterator<Item = Prop<'static>> + '_ {
    let gate = maze.gate.unwrap_or_default();
    // A number that differs from maze to maze.
    let signature = maze.cols() + 5 * maze.rows() + gate.col + 12 * gate.row;
    // The maze is shared out evenly, so that no sliver at its edge gets a piece of its own.
    let even =
        |count: i32, size: i32| (count as u32).div_ceil(((count + size / 2) / size).max(1) as u32) as i32;
    let block = [even(maze.cols(), BLOCK[0]), even(maze.rows(), BLOCK[1])];
    let low = Cell::containing(eye - sight);
    let high = Cell::containing(eye + sight);
    let blocks = |low: i32, high: i32, count: i32, size: i32| {
        (low - 1).max(0) / size..=(high + 1).min(count - 1) / size
    };
    let columns = blocks(low.col, high.col, maze.cols(), block[0]);
    let welcome = in_first_view(maze);
    let places = blocks(low.row, high.row, maze.rows(), block[1])
        .flat_map(move |y| columns.clone().map(move |x| [x, y]));
    places.filter_map(move |[x, y]| {
        let is_here = |site: &Site| [site.cell.col / block[0], site.cell.row / block[1]] == [x, y];
        if let Some(site) = welcome.filter(is_here) {
            return Some(site.numbered(signature as usize));
        }
        // These steps keep a piece in one colour out of the blocks beside it.
        let number = signature + 1 + x * 3 + y * 7 + x / 4;
        Some(in_block(maze, [x, y], block, signature)?.numbered(number as usize))
    })
}

/// Every other block prefers a corner, which is the rarer site.
fn in_block(maze: &Maze, [x, y]: [i32; 2], block: [i32; 2], signature: i32) -> Option<Site> {
    let count = block[0] * block[1];
    let first = pick(&[x, y, signature], count as usize) as i32;
    let cells = (first..first + count)
        .map(|index| Cell::new(x * block[0] + index % block[0], y * block[1] + index / block[0] % block[1]));
    let mut sites = cells.filter(|&cell| cell != maze.start).filter_map(|cell| Site::of(maze, cell));
    let wants_corner = (x + y) % 2 == 0;
    sites.clone().find(|site| site.is_corner == wants_corner).or_else(|| sites.next())
}

/// The site that shows best from the start: a few cells off, and near the middle of the view.
fn in_first_view(maze: &Maze) -> Option<Site> {
    const BEST_DISTANCE: f64 = 1.7;
    /// The sight lines that are tried, in degrees from the heading, and the cells along each.
    const TURNS: [f64; 9] = [0.0, -8.0, 8.0, -16.0, 16.0, -24.0, 24.0, -32.0, 32.0];
    const CELLS: usize = 8;
    /// Being a side too near or too far is as bad as so many degrees, or as a miss by the inverse of this.
    const DEGREES_A_SIDE: f64 = 40.0;
    const MISS_COST: f64 = 5.0;
    let seen = TURNS.into_iter().flat_map(|turn| {
        let line = SightLine::new(maze, maze.start.centre(), direction(maze.heading + turn));
        line.take(CELLS).scan(0.0, move |length, segment| {
            *length += segment.from.distance(segment.to);
            let site = Site::of(maze, segment.cell).filter(|site| site.cell != maze.start);
            let miss = |site: &Site| site.numbered(0).position.distance(segment.to);
            let off_best = (*length - BEST_DISTANCE).abs() + turn.abs() / DEGREES_A_SIDE;
            Some(site.map(|site| (off_best + MISS_COST * miss(&site), site)))
        })
    });
    seen.flatten().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, site)| site)
}

/// One of `count` things, by some numbers.
fn pick(numbers: &[i32], count: usize) -> usize {
    let seed = numbers.iter().fold(1u32, |seed, &number| seed.wrapping_mul(1009).wrapping_add(number as u32));
    (hash(seed) * count as f32) as usize
}
