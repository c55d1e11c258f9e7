//! One ray of the picture on a map: straight through the unfolded world, or folded in the real maze.

use glam::DVec2;

use canvas::{Colour, TextStyle};
use render::probe::Leg;

use super::{Map, bounce_colour};

/// A bounce's number is left out where it would lie within this many points of an earlier one.
const NUMBER_ROOM: f32 = 17.0;

impl Map<'_, '_> {
    pub fn unfolded_ray(&mut self, legs: &[Leg]) {
        self.lattice();
        for leg in legs {
            self.fill(leg.image, self.palette.floor.mix(bounce_colour(leg.bounces), 0.3));
        }
        for [leg, next] in legs.array_windows() {
            if let Some(side) = leg.image.side_towards(next.image).filter(|_| next.bounces > leg.bounces) {
                self.stroke_side(leg.image, side, self.path_width() * 0.7, self.palette.mirror);
            }
        }
        self.ray(legs, |leg| leg.unfolded);
    }

    /// Over the maze's cells.
    pub fn folded_ray(&mut self, legs: &[Leg]) {
        self.ray(legs, |leg| leg.folded);
    }

    fn ray(&mut self, legs: &[Leg], ends: fn(&Leg) -> [DVec2; 2]) {
        for leg in legs.iter().rev() {
            let [from, to] = ends(leg).map(|end| self.at(end));
            self.painter.line(from, to, 1.0 + 2.0 * leg.light, bounce_colour(leg.bounces));
        }
        let mut numbered = Vec::new();
        for [_, leg] in legs.array_windows().filter(|[before, leg]| leg.bounces > before.bounces) {
            let at = self.at(ends(leg)[0]);
            if numbered.iter().all(|&other| at.distance(other) > NUMBER_ROOM) {
                self.painter.circle(at, 8.0, bounce_colour(leg.bounces));
                self.painter.text(
                    at,
                    TextStyle::new(10.0, Colour::hex(0x10131d)).bold().centred(),
                    leg.bounces,
                );
                numbered.push(at);
            }
        }
        if let Some(last) = legs.last() {
            self.painter.ring(self.at(ends(last)[1]), 5.0, 2.0, self.palette.text);
        }
    }
}
