//! Aims the lantern's beam. It runs along the sight line, and bends a little towards what it nearly meets.

use glam::DVec2;

use maze::lattice::{Cell, direction};
use maze::{Beam, CrystalKind, Leg, nearest_within};

use super::Game;
use crate::body::Pose;
use crate::event::{Event, Refusal};
use crate::lantern::{BeamTarget, Lantern, Rest, reach};

/// The degrees off the heading that are tried, in order: a thumb cannot aim better than this.
pub(super) const AIM_HELP: [f64; 9] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0];
/// How near the beam must pass to the middle of a key or the gate.
const GOAL_RADIUS: f64 = 0.2;
/// It must rest on one of those for this long to pin it, or on a crystal to be refused by it.
pub(super) const REST_TICKS: u32 = 18;

#[derive(Clone, Copy, Debug)]
struct Aim {
    towards: DVec2,
    target: BeamTarget,
    /// The leg on which the beam ends, and where.
    last_leg: usize,
    end: DVec2,
    cell: Cell,
}

impl Game {
    pub(super) fn tick_lantern(&mut self, is_on: bool) {
        let mut legs = std::mem::take(&mut self.lantern.legs);
        legs.clear();
        let aim = is_on.then(|| self.aim(self.pose(), &mut legs)).flatten();
        let rest = aim.map(|aim| Rest { target: aim.target, cell: aim.cell });
        let rest_ticks =
            if rest == self.lantern.rest { self.lantern.rest_ticks.saturating_add(1) } else { 1 };
        match rest {
            Some(Rest { target: BeamTarget::Goal, cell }) if rest_ticks >= REST_TICKS => {
                legs.iter().for_each(|leg| self.chart(leg.cell));
                self.pin(cell);
            }
            Some(Rest { target: BeamTarget::Refusing(crystal, why), .. }) if rest_ticks == REST_TICKS => {
                self.events.push(Event::CrystalRefused { crystal, why });
            }
            _ => {}
        }
        self.lantern = Lantern { legs, rest, rest_ticks };
    }

    fn lantern_beam(&self, towards: DVec2) -> Beam<'_> {
        Beam::lantern(self.maze(), self.body.position, towards, self.mirrored(), reach(self.maze()))
    }

    fn aim(&self, pose: Pose, legs: &mut Vec<Leg>) -> Option<Aim> {
        let aims = AIM_HELP.into_iter().rev().filter_map(|off| self.try_aim(direction(pose.heading + off)));
        let best = aims.max_by_key(|aim| aim.target.rank());
        legs.extend(self.lantern_beam(best.map_or(direction(pose.heading), |aim| aim.towards)));
        let aim = best?;
        legs.truncate(aim.last_leg + 1);
        legs[aim.last_leg].to = aim.end;
        if aim.target == BeamTarget::Goal {
            legs[aim.last_leg].crystal = None;
        }
        Some(aim)
    }

    /// A key does not shade a crystal behind it that the beam would light.
    fn try_aim(&self, towards: DVec2) -> Option<Aim> {
        let mut best: Option<Aim> = None;
        for (last_leg, leg) in self.lantern_beam(towards).enumerate() {
            let is_odd = self.mirrored() != (leg.bounces % 2 == 1);
            let goal = (self.holds_goal(leg.cell) && self.maze().presence(leg.cell).shows(is_odd))
                .then(|| nearest_within(leg.from, leg.to, leg.cell.centre(), GOAL_RADIUS))
                .flatten()
                .map(|share| (BeamTarget::Goal, leg.from.lerp(leg.to, share)));
            let crystal = leg.crystal.map(|crystal| (self.effect_on(crystal, &leg), leg.to));
            for (target, end) in goal.into_iter().chain(crystal) {
                if best.is_none_or(|best| target.rank() > best.target.rank()) {
                    best = Some(Aim { towards, target, last_leg, end, cell: leg.cell });
                }
            }
        }
        best
    }

    fn effect_on(&self, index: usize, leg: &Leg) -> BeamTarget {
        let crystal = self.maze().crystals[index];
        match crystal.kind {
            _ if self.is_lit(index) => BeamTarget::LitCrystal,
            _ if !crystal.takes(leg.colour) => BeamTarget::Refusing(index, Refusal::WrongColour),
            CrystalKind::Fleeting => BeamTarget::Refusing(index, Refusal::NeedsLamp),
            CrystalKind::Lasting => BeamTarget::Charging(index),
        }
    }

    /// Whether the beam, if it shone now, would find a key or the gate that is not yet on the map.
    pub fn could_pin(&self) -> bool {
        let heading = self.body.heading();
        let mut aims = AIM_HELP.into_iter().filter_map(|off| self.try_aim(direction(heading + off)));
        aims.any(|aim| {
            aim.target == BeamTarget::Goal && !self.is_pinned(aim.cell) && !self.is_explored(aim.cell)
        })
    }

    /// The cell of what the beam rests on, and how near that is to being pinned or lit, from 0 to 1.
    pub fn lantern_rest(&self) -> Option<(Cell, f32)> {
        let Rest { target, cell } = self.lantern.rest?;
        let share = match target {
            BeamTarget::LitCrystal => 1.0,
            BeamTarget::Refusing(..) => 0.0,
            BeamTarget::Goal => (self.lantern.rest_ticks as f32 / REST_TICKS as f32).min(1.0),
            BeamTarget::Charging(crystal) => self.crystal_charge(crystal),
        };
        Some((cell, share))
    }
}
