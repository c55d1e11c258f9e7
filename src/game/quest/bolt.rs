//! Bolts. One follows the sight line, so it hits the real thing behind whatever is aimed at.

use glam::DVec2;

use maze::lattice::{Cell, direction};
use maze::{Maze, PILLAR_SHAFT_RADIUS, Segment, SightLine, Wall};

use super::monster::Monster;
use super::stats::{Fighter, MAX_MONSTERS};

pub const MAX_BOUNCES: u32 = 5;
pub const MONSTER_RADIUS: f64 = 0.16;
pub const HERO_RADIUS: f64 = 0.12;
/// In cells crossed.
const RANGE: usize = 24;
/// The headings tried in a search for shots are this many degrees apart.
const SWEEP_STEP: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bolt {
    /// The start, each bounce, and the end.
    points: [DVec2; MAX_BOUNCES as usize + 2],
    pub bounces: u32,
    /// `None` if it dies on a pillar or a matte wall, or fades.
    pub victim: Option<Fighter>,
}

/// A heading at which a bolt hits, well clear of the nearest miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub victim: Fighter,
    pub heading: f64,
    pub bounces: u32,
}

/// Who stands where. Everyone is a disc in the middle of a cell.
#[derive(Clone, Copy)]
pub struct Battlefield<'a> {
    pub maze: &'a Maze,
    pub hero: Cell,
    pub monsters: &'a [Monster],
}

impl Battlefield<'_> {
    pub fn trace(&self, from: Cell, heading: f64) -> Bolt {
        let mut bolt = Bolt { points: [from.centre(); _], bounces: 0, victim: None };
        for (index, segment) in
            SightLine::new(self.maze, from.centre(), direction(heading)).take(RANGE).enumerate()
        {
            bolt.bounces = segment.bounces;
            let end = &mut bolt.points[segment.bounces as usize + 1];
            *end = segment.to;
            // The first segment leaves the shooter's own body.
            let body = self.standing_in(&segment).filter(|_| index > 0).and_then(|(fighter, radius)| {
                Some((entry(&segment, segment.cell.centre(), radius)?, Some(fighter)))
            });
            let pillars = segment
                .cell
                .corners()
                .map(|corner| Some((entry(&segment, corner, PILLAR_SHAFT_RADIUS)?, None)));
            if let Some((share, victim)) =
                pillars.into_iter().flatten().chain(body).min_by(|a, b| a.0.total_cmp(&b.0))
            {
                *end = segment.from.lerp(segment.to, share);
                bolt.victim = victim;
                break;
            }
            if segment.wall == Wall::Mirror && segment.bounces == MAX_BOUNCES {
                break;
            }
        }
        bolt
    }

    fn standing_in(&self, segment: &Segment) -> Option<(Fighter, f64)> {
        if segment.cell == self.hero {
            return Some((Fighter::Hero, HERO_RADIUS));
        }
        let is_there = |monster: &Monster| {
            monster.is_alive()
                && monster.cell == segment.cell
                && monster.traits.seen.shows_after(segment.bounces)
        };
        self.monsters.iter().position(is_there).map(|slot| (Fighter::Monster(slot), MONSTER_RADIUS))
    }

    /// For each monster and then the hero: the direct shot, and the one with the fewest bounces.
    pub fn shots(&self, from: Cell) -> impl Iterator<Item = Shot> + use<> {
        let mut best = [[None::<(Shot, u32)>; 2]; MAX_MONSTERS + 1];
        let mut streak = (None, 0, 0);
        // Going on past a full turn finds a target that lies across east whole.
        for step in 0..(420.0 / SWEEP_STEP) as u32 {
            let bolt = self.trace(from, f64::from(step) * SWEEP_STEP);
            let width = if (bolt.victim, bolt.bounces) == (streak.0, streak.1) { streak.2 + 1 } else { 0 };
            streak = (bolt.victim, bolt.bounces, width);
            let Some(victim) = bolt.victim else { continue };
            let row = if let Fighter::Monster(slot) = victim { slot } else { MAX_MONSTERS };
            let held = &mut best[row][usize::from(bolt.bounces > 0)];
            if held.is_none_or(|(shot, widest)| (bolt.bounces, widest) < (shot.bounces, width)) {
                let heading = f64::from(step - width / 2) * SWEEP_STEP % 360.0;
                *held = Some((Shot { victim, heading, bounces: bolt.bounces }, width));
            }
        }
        best.into_iter().flatten().flatten().map(|(shot, _)| shot)
    }
}

/// How far along a segment, from 0 to 1, it first enters a disc.
fn entry(segment: &Segment, centre: DVec2, radius: f64) -> Option<f64> {
    let along = segment.to - segment.from;
    let to_centre = centre - segment.from;
    let length_squared = along.length_squared();
    let ahead = along.dot(to_centre);
    let spread = ahead * ahead - length_squared * (to_centre.length_squared() - radius * radius);
    let share = (spread >= 0.0 && ahead > 0.0).then(|| (ahead - spread.sqrt()) / length_squared)?;
    (share <= 1.0).then_some(share.max(0.0))
}

impl Bolt {
    /// The start, each bounce, and the end.
    pub fn path(&self) -> &[DVec2] {
        &self.points[..self.bounces as usize + 2]
    }

    pub fn length(&self) -> f64 {
        self.path().windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    /// The point that far along the path, and the way that the bolt is going there.
    pub fn after(&self, mut distance: f64) -> (DVec2, DVec2) {
        let mut last = (self.points[0], DVec2::X);
        for leg in self.path().windows(2) {
            let way = (leg[1] - leg[0]).normalize_or_zero();
            let length = leg[0].distance(leg[1]);
            if distance <= length {
                return (leg[0] + way * distance, way);
            }
            distance -= length;
            last = (leg[1], way);
        }
        last
    }
}
