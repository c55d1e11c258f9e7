//! The House's pieces on the map. Each kind of pane has a line of its own, and each tint its signs.

use glam::{DVec2, Vec2};

use canvas::{Colour, Rect};
use maze::lattice::{Cell, Side};
use maze::{Candle, Crystal, CrystalKind, Lamp, Leg, Maze, Panel, Presence, Tint, Wall};
use render::Pane;

use super::Map;
use crate::{draw_tint_signs, tint_colour};

const COPPER: Colour = Colour::hex(0xf08a4b);
const VIOLET: Colour = Colour::hex(0xb48cf5);
const JADE: Colour = Colour::hex(0x2fd6b4);
const RIM: Colour = Colour::hex(0x0b0d14);
const ARC_DOTS: u8 = 9;

/// Whether a side is drawn by [`Map::pane`], and not as a plain wall.
pub(crate) fn is_special(maze: &Maze, cell: Cell, side: Side) -> bool {
    let wall = maze.wall(cell, side);
    wall == Wall::Glass
        || maze.has_panels()
            && (maze.panel(cell, side) != Panel::Plain || maze.tint(cell, side) != Tint::WHITE)
}

impl Map<'_, '_> {
    /// Draws the special sides that a cell answers for: those of which it is the first cell shown.
    pub(super) fn panes(&mut self, maze: &Maze, cell: Cell, shown: impl Fn(Cell) -> bool) {
        for side in Side::ALL.into_iter().filter(|&side| is_special(maze, cell, side)) {
            let other = cell.neighbour(side);
            if shown(cell) && (cell < other || !shown(other)) {
                self.pane(maze, cell, side, cell);
            }
        }
    }

    /// Draws a cell's special side on one of its images, or on the cell itself.
    pub(super) fn pane(&mut self, maze: &Maze, cell: Cell, side: Side, image: Cell) {
        let palette = self.palette;
        let width = self.wall_width();
        let radius = self.marker_radius();
        let [from, to] = image.side_ends(side).map(|end| self.at(end));
        let middle = from.midpoint(to);
        let inward = (self.at(image.centre()) - from.midpoint(to)).normalize_or_zero();
        if let Some(door) = maze.door_on(cell, side) {
            let reach = if maze.is_door_open(door) { 0.15 } else { 0.5 };
            for (jamb, other) in [(from, to), (to, from)] {
                self.painter.line(jamb, jamb.lerp(other, reach), width * 2.4, palette.accent);
            }
            self.door_tag(Pane::of_door(maze, door), middle);
        }
        match Pane::on(maze, cell, side) {
            Some(Pane::Glass) => self.painter.dashed(from, to, width, self.side() / 12.0, palette.mirror),
            Some(Pane::OneWay { is_clear }) => {
                // The arrowheads point the way that sight passes.
                let ahead = inward * radius * if is_clear { -0.5 } else { 0.5 };
                let along = inward.perp() * radius * 0.4;
                self.painter.line(from, to, width, palette.mirror);
                for at in [0.3, 0.5, 0.7].map(|share| from.lerp(to, share)) {
                    self.painter.polygon([at + ahead * 1.4, at + along, at - along], palette.mirror);
                }
            }
            Some(Pane::Tinted(tint)) => {
                self.painter.line(from, to, width * 1.6, tint_colour(tint));
                draw_tint_signs(self.painter, tint, middle, (radius * 0.45).max(4.0));
            }
            Some(Pane::Hinged { pivot_is_first, tint }) => {
                let (pivot, tip) = if pivot_is_first { (from, to) } else { (to, from) };
                let sweeps_here =
                    maze.hinge_on(cell, side).is_some_and(|hinge| maze.hinges()[hinge].cell == cell);
                let turn = (tip - pivot).perp_dot(if sweeps_here { inward } else { -inward }).signum()
                    * 60f32.to_radians();
                for dot in 1..=ARC_DOTS {
                    let arm =
                        Vec2::from_angle(turn * f32::from(dot) / f32::from(ARC_DOTS)).rotate(tip - pivot);
                    self.painter.circle(pivot + arm * 0.8, width * 0.45, COPPER);
                }
                // A mirror in a frame, since a matte wall is a solid bar of nearly this colour.
                self.painter.line(from, to, width * 2.6, COPPER);
                self.painter.line(
                    from,
                    to,
                    width * 1.4,
                    if tint == Tint::WHITE { palette.mirror } else { tint_colour(tint) },
                );
                self.painter.ring(pivot, width * 2.2, width * 0.8, COPPER);
                draw_tint_signs(self.painter, tint, middle, (radius * 0.45).max(4.0));
            }
            Some(Pane::LookingGlass) => {
                self.painter.line(from, to, width, VIOLET);
                let [near, far] = [0.28, 0.72].map(|share| from.lerp(to, share));
                self.painter.line(near, far, width * 4.2, VIOLET);
                self.painter.line(near, far, width * 2.2, palette.backdrop);
            }
            Some(Pane::HalfSilvered) => self.half_silvered([from, to], inward),
            Some(Pane::Loose { is_half_silvered, tint }) => {
                self.painter.line(from, to, width * 2.6, JADE);
                self.painter.line(
                    from,
                    to,
                    width * 1.4,
                    if is_half_silvered { palette.backdrop } else { palette.mirror },
                );
                if is_half_silvered {
                    self.half_silvered([from, to], inward);
                }
                for handle in [0.14, 0.86].map(|share| from.lerp(to, share)) {
                    self.painter.ring(handle, width * 2.2, width * 0.8, JADE);
                }
                draw_tint_signs(self.painter, tint, middle, (radius * 0.45).max(4.0));
            }
            Some(Pane::Door { .. } | Pane::Preview { .. } | Pane::Framed | Pane::Gateway) | None => {}
        }
    }

    /// A thin line, with two linked rings across it.
    fn half_silvered(&mut self, [from, to]: [Vec2; 2], inward: Vec2) {
        let radius = self.marker_radius() * 0.45;
        self.painter.line(from, to, self.wall_width() * 0.7, self.palette.mirror);
        for side in [-0.55, 0.55] {
            self.painter.ring(from.midpoint(to) + inward * radius * side, radius, 1.4, self.palette.text);
        }
    }

    /// A door's number in strokes, or else its keyhole.
    fn door_tag(&mut self, door: Pane, at: Vec2) {
        let Pane::Door { number, .. } = door else { return };
        let door = usize::from(number.unwrap_or(1) - 1);
        let palette = self.palette;
        let height = (self.marker_radius() * 1.4).max(13.0);
        let pitch = height * 0.28;
        let tag = Rect::around(at, height * 0.8 + door as f32 * pitch, height);
        self.painter.rounded(tag.inset(-1.0), 4.0, palette.backdrop);
        self.painter.rounded(tag, 3.0, palette.accent);
        if number.is_none() {
            self.painter.circle(at - Vec2::Y * height * 0.13, height * 0.2, palette.on_accent);
        }
        for stroke in 0..=door {
            let middle = at + Vec2::X * (stroke as f32 - door as f32 / 2.0) * pitch;
            self.painter.rect(Rect::around(middle, pitch * 0.55, height * 0.62), palette.on_accent);
        }
    }

    /// A bulb, with an arrowhead the way that it shines.
    pub fn lamp(&mut self, lamp: Lamp) {
        let at = self.at(lamp.position());
        let radius = self.marker_radius();
        let ahead = self.towards(lamp.heading.into());
        for (size, colour) in [(radius * 0.6 + 1.5, RIM), (radius * 0.6, tint_colour(lamp.colour))] {
            let corners = [(0.5, 0.85), (2.0, 0.0), (0.5, -0.85)];
            self.painter.polygon(
                corners.map(|(along, sideways)| at + (ahead * along + ahead.perp() * sideways) * size),
                colour,
            );
            self.painter.circle(at, size, colour);
        }
        draw_tint_signs(self.painter, lamp.colour, at - Vec2::Y * radius * 1.4, (radius * 0.35).max(3.0));
    }

    /// A drop of flame.
    pub fn candle(&mut self, candle: Candle) {
        let at = self.at(candle.cell.centre());
        let radius = self.marker_radius();
        let flame = if candle.colour == Tint::WHITE {
            COPPER.mix(Colour::WHITE, 0.4)
        } else {
            tint_colour(candle.colour)
        };
        self.painter.glow(at, radius * 2.0, flame.alpha(0.5));
        for (size, colour) in [(radius * 0.55 + 1.5, RIM), (radius * 0.55, flame)] {
            let corners = [(-0.87, -0.5), (0.0, -2.0), (0.87, -0.5)];
            self.painter.polygon(corners.map(|corner| at + Vec2::from(corner) * size), colour);
            self.painter.circle(at, size, colour);
        }
        draw_tint_signs(self.painter, candle.colour, at + Vec2::Y * radius * 1.2, (radius * 0.35).max(3.0));
    }

    /// A diamond, or a sun if it needs a lamp. It is hollow until it is lit.
    pub fn crystal(&mut self, crystal: Crystal, is_lit: bool) {
        let at = self.at(crystal.cell.centre());
        let radius = self.marker_radius();
        let colour = tint_colour(crystal.colour);
        if is_lit {
            self.painter.glow(at, radius * 2.4, colour.alpha(0.8));
        }
        let heart = if is_lit { colour } else { RIM };
        for (size, colour) in [(radius + 1.5, RIM), (radius, colour), (radius * 0.66, heart)] {
            if crystal.kind == CrystalKind::Lasting {
                self.painter.polygon(
                    [Vec2::X * 0.7, Vec2::Y, Vec2::X * -0.7, Vec2::NEG_Y].map(|corner| at + corner * size),
                    colour,
                );
            } else {
                self.painter.circle(at, size * 0.58, colour);
            }
        }
        for ray in (0..8u8).filter(|_| crystal.kind == CrystalKind::Fleeting) {
            let way = Vec2::from_angle(f32::from(ray) * 45f32.to_radians()) * radius;
            self.painter.line(at + way * 0.75, at + way * 1.05, 1.5, colour);
        }
        draw_tint_signs(self.painter, crystal.colour, at - Vec2::Y * radius * 1.5, (radius * 0.35).max(3.0));
    }

    pub fn beams(&mut self, legs: impl IntoIterator<Item = Leg>) {
        for Leg { from, to, colour, .. } in legs {
            self.beam(from, to, colour);
        }
    }

    pub fn beam(&mut self, from: DVec2, to: DVec2, tint: Tint) {
        let from = self.at(from);
        let to = self.at(to);
        let colour = if tint == Tint::WHITE { self.palette.text } else { tint_colour(tint) };
        self.painter.line(from, to, 4.0, colour.alpha(0.2));
        self.painter.line(from, to, 1.5, colour);
        // A chevron says which way the light goes, and sets a beam apart from any wall.
        if from.distance(to) > 10.0 {
            let ahead = (to - from).normalize() * 2.5;
            let tip = from.midpoint(to) + ahead;
            for sideways in [1.2, -1.2] {
                self.painter.line(tip, tip - ahead * 1.7 + ahead.perp() * sideways, 1.3, colour);
            }
        }
    }

    /// Where a hint says to stand.
    pub fn advised(&mut self, cell: Cell) {
        self.painter.ring(self.at(cell.centre()), self.marker_radius() * 1.3, 2.5, self.palette.good);
    }

    /// A ring round what the beam has found.
    pub fn pin(&mut self, cell: Cell) {
        let at = self.at(cell.centre());
        let radius = self.marker_radius();
        self.painter.glow(at, radius * 3.0, self.palette.sight.alpha(0.5));
        self.painter.ring(at, radius * 1.5, 1.5, self.palette.sight);
    }

    /// Draws what stands in a cell: faintly, in a broken ring, if it is only in the other house.
    pub fn in_house(&mut self, cell: Cell, presence: Presence, draw: impl FnOnce(&mut Self)) {
        let opacity = self.painter.opacity;
        if !presence.shows(self.is_mirrored) {
            let at = self.at(cell.centre());
            let radius = self.marker_radius() * 1.3;
            for dot in 0..12u8 {
                self.painter.circle(
                    at + Vec2::from_angle(f32::from(dot) * 30f32.to_radians()) * radius,
                    1.2,
                    VIOLET,
                );
            }
            self.painter.opacity *= 0.55;
        }
        draw(self);
        self.painter.opacity = opacity;
    }

    /// The lamps, candles and crystals of the cells that are shown, and over all else the numbers of their doors.
    pub fn fixtures(&mut self, maze: &Maze, shown: impl Fn(Cell) -> bool, is_lit: impl Fn(usize) -> bool) {
        for &lamp in maze.lamps.iter().filter(|lamp| shown(lamp.cell)) {
            self.in_house(lamp.cell, maze.presence(lamp.cell), |map| map.lamp(lamp));
        }
        for &candle in maze.candles.iter().filter(|candle| shown(candle.cell)) {
            self.in_house(candle.cell, maze.presence(candle.cell), |map| map.candle(candle));
        }
        for (index, &crystal) in maze.crystals.iter().enumerate().filter(|(_, crystal)| shown(crystal.cell)) {
            self.in_house(crystal.cell, maze.presence(crystal.cell), |map| {
                map.crystal(crystal, is_lit(index))
            });
            let doors =
                maze.doors().iter().enumerate().filter(|(_, door)| door.crystals.contains(&crystal.cell));
            for (place, (door, _)) in doors.enumerate() {
                let below = self.marker_radius() + 7.0 + 15.0 * place as f32;
                self.door_tag(Pane::of_door(maze, door), self.at(crystal.cell.centre()) + Vec2::Y * below);
            }
        }
        for (index, door) in maze.doors().iter().enumerate() {
            let beyond = door.cell.neighbour(door.side);
            if shown(door.cell) || shown(beyond) {
                self.door_tag(
                    Pane::of_door(maze, index),
                    self.at(door.cell.centre().midpoint(beyond.centre())),
                );
            }
        }
    }
}
