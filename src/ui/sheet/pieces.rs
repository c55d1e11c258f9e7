//! The House's pieces on a sheet. Each has a line or a letter of its own, so that it reads in grey.

use std::collections::HashSet;
use std::mem::discriminant;

use glam::{Vec2, vec2};

use canvas::{Colour, TextStyle};
use maze::lattice::{Cell, Side};
use maze::{CrystalKind, Maze, Presence, Tint};
use render::Pane;

use super::page::{MARGIN, PageLayout};
use super::pen::{Pen, dashes};
use super::{Badge, FAINT, INK};
use crate::tint_colour;

const GLASS: Colour = Colour::hex(0x3f8fc4);
const COPPER: Colour = Colour::hex(0xd0661f);
const VIOLET: Colour = Colour::hex(0x7a4bd0);
const JADE: Colour = Colour::hex(0x13967c);
const GOLD: Colour = Colour::hex(0xf4c566);
const LEGEND_ROW: f32 = 22.0;
const LEGEND_COLUMN: f32 = 170.0;
const LAMP: Badge = Badge { letter: "L", meaning: "lamp", colour: Colour::WHITE, roundness: 0.3 };
const CANDLE: Badge = Badge { letter: "i", meaning: "candle", colour: Colour::WHITE, roundness: 0.3 };
const LASTING: Badge =
    Badge { letter: "C", meaning: "crystal, and its doors", colour: Colour::WHITE, roundness: 1.0 };
const FLEETING: Badge =
    Badge { letter: "F", meaning: "crystal that needs a lamp", colour: Colour::WHITE, roundness: 1.0 };

#[derive(Clone, Copy)]
enum Symbol {
    Pane(Pane, &'static str),
    Badge(Badge),
}

fn badge_of(kind: CrystalKind) -> Badge {
    if kind == CrystalKind::Lasting { LASTING } else { FLEETING }
}

fn panes(maze: &Maze) -> impl Iterator<Item = (Cell, Side, Pane)> + '_ {
    maze.sides().filter_map(|(cell, side)| Some((cell, side, Pane::on(maze, cell, side)?)))
}

/// The kinds that a maze has.
fn symbols(maze: &Maze) -> Vec<Symbol> {
    let has_keyhole = maze.doors().iter().any(|door| door.has_keyhole);
    let door_meaning = if has_keyhole { "door; K has a keyhole" } else { "door" };
    let mut symbols = vec![
        Symbol::Pane(Pane::Glass, "clear glass"),
        Symbol::Pane(Pane::OneWay { is_clear: true }, "one-way: sight goes as shown"),
        Symbol::Pane(Pane::Tinted(Tint::RED), "tinted mirror, by initial"),
        Symbol::Pane(Pane::Hinged { pivot_is_first: true, tint: Tint::WHITE }, "hinged mirror"),
        Symbol::Pane(Pane::LookingGlass, "looking-glass"),
        Symbol::Pane(Pane::HalfSilvered, "half-silvered pane"),
        Symbol::Pane(Pane::Loose { is_half_silvered: false, tint: Tint::WHITE }, "loose pane"),
        Symbol::Pane(Pane::Door { number: Some(1), has_keyhole: false }, door_meaning),
    ];
    let mut kinds: HashSet<_> = panes(maze).map(|(.., pane)| discriminant(&pane)).collect();
    kinds.extend(maze.has_ghosts().then_some(discriminant(&Pane::HalfSilvered)));
    symbols.retain(|symbol| matches!(symbol, Symbol::Pane(pane, _) if kinds.contains(&discriminant(pane))));
    let has_crystal = |kind| maze.crystals.iter().any(|crystal| crystal.kind == kind);
    let badges = [
        (LAMP, !maze.lamps.is_empty()),
        (CANDLE, !maze.candles.is_empty()),
        (LASTING, has_crystal(CrystalKind::Lasting)),
        (FLEETING, has_crystal(CrystalKind::Fleeting)),
    ];
    symbols.extend(badges.into_iter().filter(|badge| badge.1).map(|badge| Symbol::Badge(badge.0)));
    symbols
}

fn legend_columns(page_width: f32) -> usize {
    ((page_width - 2.0 * MARGIN) / LEGEND_COLUMN) as usize
}

pub fn legend_height(maze: &Maze, page_width: f32) -> f32 {
    symbols(maze).len().div_ceil(legend_columns(page_width)) as f32 * LEGEND_ROW
}

/// Its rows go below the one that starts at `above`.
pub fn draw_legend(pen: &mut impl Pen, maze: &Maze, above: Vec2, page_width: f32) {
    let columns = legend_columns(page_width);
    for (index, symbol) in symbols(maze).into_iter().enumerate() {
        let at =
            above + vec2((index % columns) as f32 * LEGEND_COLUMN, (1 + index / columns) as f32 * LEGEND_ROW);
        let meaning = match symbol {
            Symbol::Pane(pane, meaning) => {
                draw_pane(pen, pane, [at, at + Vec2::X * 24.0], Vec2::Y, 1.4, 7.0);
                meaning
            }
            Symbol::Badge(badge) => {
                badge.draw(pen, at + Vec2::X * 12.0, 7.0);
                badge.meaning
            }
        };
        pen.text(at + Vec2::X * 31.0, TextStyle::new(10.0, FAINT), meaning);
    }
}

pub fn draw(pen: &mut impl Pen, maze: &Maze, layout: &PageLayout, width: f32, radius: f32) {
    for hinge in maze.hinges() {
        let pivot = layout.at(hinge.pivot());
        let [from, to] = hinge.sides.map(|side| layout.at(hinge.cell.corners()[side.index()]) - pivot);
        let dot = |step: u8| [pivot + from.rotate_towards(to, f32::from(step) * 6f32.to_radians()) * 0.8; 2];
        pen.lines((0..=10).map(dot), width, COPPER);
    }
    for (cell, side, pane) in panes(maze) {
        let ends = cell.side_ends(side).map(|end| layout.at(end));
        draw_pane(
            pen,
            pane,
            ends,
            (layout.at(cell.centre()) - ends[0].midpoint(ends[1])).normalize(),
            width,
            radius,
        );
    }
    let note = TextStyle::new(radius * 0.7, INK).centred();
    for lamp in &maze.lamps {
        let at = layout.at(lamp.position());
        let ahead = lamp.direction().as_vec2() * vec2(radius, -radius);
        let barbs = [0.3, -0.3].map(|aside| [at + ahead * 2.2, at + ahead * 1.7 + ahead.perp() * aside]);
        pen.lines(barbs.into_iter().chain([[at, at + ahead * 2.2]]), width * 0.6, INK);
        Badge { colour: tint_colour(lamp.colour), ..LAMP }.draw(pen, at, radius * 0.8);
        if lamp.colour != Tint::WHITE {
            pen.text(at - Vec2::Y * radius * 1.3, note, lamp.colour.name());
        }
    }
    for candle in &maze.candles {
        let at = layout.at(candle.cell.centre());
        Badge { colour: tint_colour(candle.colour), ..CANDLE }.draw(pen, at, radius * 0.8);
        if candle.colour != Tint::WHITE {
            pen.text(at - Vec2::Y * radius * 1.3, note, candle.colour.name());
        }
    }
    for crystal in &maze.crystals {
        let at = layout.at(crystal.cell.centre());
        Badge { colour: tint_colour(crystal.colour), ..badge_of(crystal.kind) }.draw(pen, at, radius);
        let doors = (1..).zip(maze.doors()).filter(|(_, door)| door.crystals.contains(&crystal.cell));
        let colour = (crystal.colour != Tint::WHITE).then(|| crystal.colour.name().to_owned());
        let words: Vec<String> =
            colour.into_iter().chain(doors.map(|(number, _)| number.to_string())).collect();
        pen.text(at - Vec2::Y * radius * 1.5, note, &words.join(" "));
    }
    for cell in maze.cells() {
        let words = match maze.presence(cell) {
            Presence::Always => continue,
            Presence::MirrorOnly => "mirrored",
            Presence::Unreflected => "no image",
        };
        pen.text(layout.at(cell.centre()) + Vec2::Y * radius * 1.5, note, words);
    }
}

/// `inward` points to the cell from which the pane is seen.
fn draw_pane(pen: &mut impl Pen, pane: Pane, ends: [Vec2; 2], inward: Vec2, width: f32, radius: f32) {
    let [from, to] = ends;
    let middle = ends[0].midpoint(ends[1]);
    match pane {
        Pane::Glass => pen.lines(dashes(ends.into_iter(), width * 0.6), width * 0.8, GLASS),
        Pane::OneWay { is_clear } => {
            let ahead = inward * radius * if is_clear { -0.6 } else { 0.6 };
            let along = inward.perp() * radius * 0.5;
            let barbs = [0.3, 0.7]
                .map(|share| from.lerp(to, share))
                .map(|at| [along, -along].map(|aside| [at + ahead, at + aside]));
            pen.lines(barbs.into_iter().flatten().chain([ends]), width, INK);
        }
        Pane::Tinted(tint) => pen.lines([ends].into_iter(), width * 1.8, tint_colour(tint).mix(INK, 0.2)),
        Pane::Hinged { pivot_is_first, .. } => {
            pen.lines([ends].into_iter(), width * 1.8, COPPER);
            pen.lines([[if pivot_is_first { from } else { to }; 2]].into_iter(), width * 4.5, COPPER);
        }
        Pane::LookingGlass => pen.lines(
            [1.0, -1.0].map(|side| ends.map(|end| end + inward * width * side)).into_iter(),
            width,
            VIOLET,
        ),
        Pane::Door { .. } => pen.lines([ends].into_iter(), width * 2.4, INK),
        Pane::HalfSilvered => {
            let shifted = |side: f32| ends.map(|end| end + inward * width * side);
            pen.lines([shifted(0.7)].into_iter(), width * 0.6, INK);
            pen.lines(dashes(shifted(-0.7).into_iter(), width * 0.6), width * 0.8, GLASS);
        }
        Pane::Loose { is_half_silvered, .. } => {
            match is_half_silvered {
                true => draw_pane(pen, Pane::HalfSilvered, ends, inward, width, radius),
                false => pen.lines([ends].into_iter(), width * 1.8, JADE),
            }
            let handle =
                |share: f32| [1.0, -1.0].map(|side| from.lerp(to, share) + inward * radius * 0.5 * side);
            pen.lines([0.15, 0.85].map(handle).into_iter(), width * 1.2, JADE);
        }
        Pane::Preview { .. } | Pane::Framed | Pane::Gateway => {}
    }
    let (label, colour) = match pane {
        Pane::Door { number, has_keyhole } => {
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            (number + if has_keyhole { "K" } else { "" }, GOLD)
        }
        Pane::Tinted(tint) | Pane::Hinged { tint, .. } | Pane::Loose { tint, .. } if tint != Tint::WHITE => {
            (tint.name()[..1].to_owned(), tint_colour(tint))
        }
        _ => return,
    };
    Badge { letter: "", colour, ..LASTING }.draw(pen, middle, radius * 0.7);
    pen.text(middle, TextStyle::new(radius * 0.9, INK).bold().centred(), &label);
}
