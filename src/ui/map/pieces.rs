//! The House's pieces on the map. Each kind of pane has a line of its own, and each tint its signs.

use glam::{DVec2, Vec2};

use super::Map;
use crate::canvas::{Colour, TextStyle};
use crate::lattice::{Cell, Side};
use crate::maze::{Crystal, CrystalKind, Lamp, Leg, Maze, Panel, Presence, Tint, Wall};
use crate::render::Pane;
use crate::ui::{draw_tint_signs, tint_colour};

const COPPER: Colour = Colour::hex(0xf08a4b);
const VIOLET: Colour = Colour::hex(0xb48cf5);
const ARC_DOTS: u8 = 9;

/// Whether a side is drawn by [`Map::pane`], and not as a plain wall.
pub(in crate::ui) fn is_special(maze: &Maze, cell: Cell, side: Side) -> bool {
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
        let (palette, width, radius) = (self.palette, self.wall_width(), self.marker_radius());
        let [from, to] = image.side_ends(side).map(|end| self.at(end));
        let (middle, inward) =
            (from.midpoint(to), (self.at(image.centre()) - from.midpoint(to)).normalize_or_zero());
        if let Some(door) = maze.door_on(cell, side) {
            let reach = if maze.is_door_open(door) { 0.15 } else { 0.5 };
            for (jamb, other) in [(from, to), (to, from)] {
                self.painter.line(jamb, jamb.lerp(other, reach), width * 2.4, palette.accent);
            }
            self.painter.circle(middle, radius * 0.75, palette.accent);
            self.painter.circle(middle, radius * 0.75 - 1.5, palette.backdrop);
            self.painter.text(
                middle,
                TextStyle::new(radius.round().max(8.0), palette.accent).bold().centred(),
                door + 1,
            );
        }
        match Pane::on(maze, cell, side) {
            Some(Pane::Glass) => self.painter.dashed(from, to, width, self.side() / 12.0, palette.mirror),
            Some(Pane::OneWay { is_clear }) => {
                // The arrowheads point the way that sight passes.
                let (ahead, along) =
                    (inward * radius * if is_clear { -0.5 } else { 0.5 }, inward.perp() * radius * 0.4);
                self.painter.line(from, to, width, palette.mirror);
                for at in [0.3, 0.5, 0.7].map(|share| from.lerp(to, share)) {
                    self.painter.polygon([at + ahead * 1.4, at + along, at - along], palette.mirror);
                }
            }
            Some(Pane::Tinted(tint)) => {
                self.painter.line(from, to, width * 1.6, tint_colour(tint));
                draw_tint_signs(self.painter, tint, middle, radius * 0.4);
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
                self.painter.line(from, to, width * 1.2, palette.mirror);
                self.painter.ring(pivot, width * 2.2, width * 0.8, COPPER);
                draw_tint_signs(self.painter, tint, middle, radius * 0.4);
            }
            Some(Pane::LookingGlass) => {
                self.painter.line(from, to, width, VIOLET);
                let [near, far] = [0.28, 0.72].map(|share| from.lerp(to, share));
                self.painter.line(near, far, width * 4.2, VIOLET);
                self.painter.line(near, far, width * 2.2, palette.backdrop);
            }
            Some(Pane::Door { .. }) | None => {}
        }
    }

    /// A wedge that opens the way that it shines.
    pub fn lamp(&mut self, lamp: Lamp) {
        let (at, radius, ahead) =
            (self.at(lamp.position()), self.marker_radius(), self.towards(lamp.heading.into()));
        for (size, colour) in
            [(radius * 0.8 + 2.0, self.palette.text), (radius * 0.8, tint_colour(lamp.colour))]
        {
            let corners = [(-1.0, 0.3), (0.6, 0.75), (0.6, -0.75), (-1.0, -0.3)];
            self.painter.polygon(
                corners.map(|(along, aside)| at + (ahead * along + ahead.perp() * aside) * size),
                colour,
            );
        }
        draw_tint_signs(self.painter, lamp.colour, at - Vec2::Y * radius * 1.4, radius * 0.3);
    }

    /// A diamond, or a sun if it needs a lamp. It is hollow until it is lit.
    pub fn crystal(&mut self, crystal: Crystal, is_lit: bool) {
        let (at, radius, colour) =
            (self.at(crystal.cell.centre()), self.marker_radius(), tint_colour(crystal.colour));
        if is_lit {
            self.painter.glow(at, radius * 2.4, colour.alpha(0.8));
        }
        let heart = if is_lit { colour } else { Colour::hex(0x0b0d14) };
        for (size, colour) in
            [(radius + 1.5, Colour::hex(0x0b0d14)), (radius, colour), (radius * 0.66, heart)]
        {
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
        draw_tint_signs(self.painter, crystal.colour, at - Vec2::Y * radius * 1.5, radius * 0.3);
    }

    pub fn beams(&mut self, legs: impl IntoIterator<Item = Leg>) {
        for Leg { from, to, colour, .. } in legs {
            self.beam(from, to, colour);
        }
    }

    pub fn beam(&mut self, from: DVec2, to: DVec2, tint: Tint) {
        let (from, to) = (self.at(from), self.at(to));
        let colour = if tint == Tint::WHITE { self.palette.sight } else { tint_colour(tint) };
        self.painter.line(from, to, 5.0, colour.alpha(0.25));
        self.painter.line(from, to, 2.0, colour);
    }

    /// A ring round what the beam has found.
    pub fn pin(&mut self, cell: Cell) {
        let (at, radius) = (self.at(cell.centre()), self.marker_radius());
        self.painter.glow(at, radius * 3.0, self.palette.sight.alpha(0.5));
        self.painter.ring(at, radius * 1.5, 1.5, self.palette.sight);
    }

    /// Draws what stands in a cell: faintly, in a broken ring, if it is only in the other house.
    pub fn in_house(&mut self, cell: Cell, presence: Presence, draw: impl FnOnce(&mut Self)) {
        let opacity = self.painter.opacity;
        if !presence.shows(self.is_mirrored) {
            let (at, radius) = (self.at(cell.centre()), self.marker_radius() * 1.3);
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

    /// The lamps and the crystals of the cells that are shown.
    pub fn fixtures(&mut self, maze: &Maze, shown: impl Fn(Cell) -> bool, is_lit: impl Fn(usize) -> bool) {
        for &lamp in maze.lamps.iter().filter(|lamp| shown(lamp.cell)) {
            self.in_house(lamp.cell, maze.presence(lamp.cell), |map| map.lamp(lamp));
        }
        for (index, &crystal) in maze.crystals.iter().enumerate().filter(|(_, crystal)| shown(crystal.cell)) {
            self.in_house(crystal.cell, maze.presence(crystal.cell), |map| {
                map.crystal(crystal, is_lit(index))
            });
        }
    }
}
