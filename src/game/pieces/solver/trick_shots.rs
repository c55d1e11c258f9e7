//! Finds a shot from anywhere that a body can stand, by following sight lines back from the crystal.
//! Neither the distance nor the number of cells within reach adds to the work.

use glam::DVec2;

use base::work::Pace;
use maze::lattice::{Side, direction, heading_of};
use maze::{
    CRYSTAL_RADIUS, Flood, MAX_LEGS, Maze, Mechanism, PILLAR_SHAFT_RADIUS, Panel, Segment, SightLine, Tint,
    Wall, nearest_within,
};

use super::fair_shots::{FAIR_MARGIN, hits};
use super::solution::Step;
use crate::body::{BODY_RADIUS, PILLAR_RADIUS};
use crate::lantern::reach;

const LINES: u32 = 2048;
/// Stepping by this spreads the lines evenly over the crystal's width, for every range of headings.
const GOLDEN_FRACTION: f64 = 0.618_033_988_749_895;
/// The degrees to either side within which a shot still hits. The most forgiving shot is chosen.
const MARGINS: [f64; 4] = [0.02, 0.1, 0.3, FAIR_MARGIN];
/// A shot must hit from this far to either side too, as nobody stands exactly.
const STANDING_SLACK: f64 = 0.003;
/// Where along its way through a cell a line is tried for a place to stand.
const SHARES: [f64; 5] = [0.5, 0.3, 0.7, 0.1, 0.9];
/// Following a line through one cell, and trying a shot, take as long as visiting this many.
const SEGMENT_EFFORT: usize = 8;
const SHOT_EFFORT: usize = 40;

/// A sight line that leads away from the crystal.
#[derive(Clone, Copy)]
struct Line {
    from: DVec2,
    towards: DVec2,
    /// All that follows is what lies between `from` and the crystal.
    colour: Tint,
    bounces: u32,
    cells: usize,
}

struct Search<'a> {
    mechanism: &'a Mechanism,
    flood: &'a Flood,
    crystal: usize,
    best: Option<Step>,
    /// How many of `MARGINS` the best shot has.
    margins_met: usize,
    effort: usize,
}

/// A shot from within reach, if one is found, and the effort that it took.
pub async fn trick_shot(
    mechanism: &Mechanism,
    flood: &Flood,
    crystal: usize,
    pace: &Pace,
) -> (Option<Step>, usize) {
    let centre = mechanism.maze().crystals[crystal].cell.centre();
    let mut search = Search { mechanism, flood, crystal, best: None, margins_met: 0, effort: 0 };
    let mut lines = Vec::new();
    for number in (0..LINES).map(f64::from) {
        let towards = direction(360.0 * (number + 0.5) / f64::from(LINES));
        let offset = (2.0 * (number * GOLDEN_FRACTION).fract() - 1.0) * CRYSTAL_RADIUS;
        lines.push(Line {
            from: centre + towards.perp() * offset,
            towards,
            colour: Tint::WHITE,
            bounces: 0,
            cells: 0,
        });
        while let Some(line) = lines.pop() {
            let before = search.effort;
            search.follow(line, &mut lines);
            pace.spend(search.effort - before).await;
        }
        if search.margins_met == MARGINS.len() {
            break;
        }
    }
    (search.best, search.effort)
}

impl Search<'_> {
    /// Tries a shot back along the line from each cell that it crosses. Where it forks, adds to `forks`.
    fn follow(&mut self, line: Line, forks: &mut Vec<Line>) {
        let maze = self.mechanism.maze();
        let crystal = maze.crystals[self.crystal];
        let mut colour = line.colour;
        for (cells, segment) in (line.cells + 1..=MAX_LEGS).zip(SightLine::new(maze, line.from, line.towards))
        {
            let Segment { from, to, cell, side, wall, .. } = segment;
            let bounces = line.bounces + segment.bounces;
            if bounces > reach(maze) {
                return;
            }
            self.effort += SEGMENT_EFFORT;
            let is_odd = self.mechanism.setting().mirrored != (bounces % 2 == 1);
            if self.flood.reaches(cell) && crystal.takes(colour) && maze.presence(crystal.cell).shows(is_odd)
            {
                self.try_from(&segment);
            }
            let is_hit = |corner| nearest_within(from, to, corner, PILLAR_SHAFT_RADIUS).is_some();
            if cell.corners().into_iter().any(is_hit) {
                return;
            }
            match (maze.panel(cell, side), wall) {
                // The beam would have had to come through the mirror's face.
                (Panel::OneWay, Wall::Glass) => return,
                // The beam may have been reflected here, or have come through from behind.
                (Panel::OneWay, _) => {
                    let towards = (to - from).normalize_or_zero();
                    forks.push(Line { from: to + towards * 1e-6, towards, colour, bounces, cells });
                }
                (_, Wall::Mirror) => colour = colour.filter(maze.tint(cell, side)),
                _ => {}
            }
        }
    }

    fn try_from(&mut self, segment: &Segment) {
        let Some(&next_margin) = MARGINS.get(self.margins_met) else { return };
        let Some(spot) = place_to_stand(self.mechanism.maze(), segment) else { return };
        self.effort += SHOT_EFFORT;
        let heading = heading_of(segment.from - segment.to);
        let aside = direction(heading).perp() * STANDING_SLACK;
        let hits = |spot, heading| hits(self.mechanism, self.crystal, spot, heading);
        let has_margin = |margin: f64| hits(spot, heading - margin) && hits(spot, heading + margin);
        if has_margin(next_margin)
            && [spot, spot + aside, spot - aside].into_iter().all(|spot| hits(spot, heading))
        {
            self.margins_met += MARGINS[self.margins_met..].iter().take_while(|&&it| has_margin(it)).count();
            self.best =
                Some(Step::Shine { from: segment.cell, spot: Some(spot), heading, crystal: self.crystal });
        }
    }
}

/// A point of a segment at which a body is clear of its cell's walls and pillars.
fn place_to_stand(maze: &Maze, &Segment { from, to, cell, .. }: &Segment) -> Option<DVec2> {
    let is_clear = |&spot: &DVec2| {
        let needed =
            |side| STANDING_SLACK + if maze.wall(cell, side) == Wall::Open { 0.0 } else { BODY_RADIUS };
        let from_pillars = BODY_RADIUS + PILLAR_RADIUS + STANDING_SLACK;
        Side::ALL.into_iter().all(|side| cell.clearance(side, spot) > needed(side))
            && cell.corners().into_iter().all(|corner| corner.distance(spot) > from_pillars)
    };
    SHARES.into_iter().map(|share| from.lerp(to, share)).find(is_clear)
}
