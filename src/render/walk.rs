//! The portal walk: from the eye's cell through every side in view, each clipped to its span of
//! columns. It decides what each column sees, front to back, and draws nothing.
//!
//! The walk is in the unfolded world, the plain lattice. Crossing an opening moves both the
//! virtual triangle and the real cell; crossing a mirror moves only the triangle. Corners are
//! integers, so nothing accumulates rounding at any depth.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

use super::arch::ArchEnvelope;
use super::path::{Ending, Event, Kind, MOST_EVENTS, Path, Sighting};
use super::scene::{CEILING_HEIGHT, Camera};
use super::simd::{at_least, at_most};
use super::stage::{NOTHING, Stage};
use super::view::View;
use crate::lattice::{self, Cell, ROW_HEIGHT, Side};
use crate::maze::{Maze, Wall};

/// The columns that a thread walks at a time.
pub const STRIP_WIDTH: usize = 64;
/// Mirrors farther than this show no bevel or smudge.
pub const GLASS_RANGE: f32 = 4.5;
/// A pillar's soft edge is held to this width, which keeps it within the triangles a ray crosses.
const WIDEST_EDGE: f32 = 0.25;
/// A column is closed once pillars leave less than this share of it open.
const CLOSED: f32 = 0.04;

/// The eye's place in the lattice.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub cell: Cell,
    /// Lattice coordinates, counted from the corner of class 0.
    pub origin: DVec2,
    /// One unit to the right and one ahead, in lattice coordinates.
    pub right: DVec2,
    pub ahead: DVec2,
    /// The two lattice axes in camera space.
    axes: [DVec2; 2],
    corners: [IVec2; 3],
}

impl Eye {
    pub fn new(camera: &Camera) -> Eye {
        let cell = Cell::containing(camera.position);
        let corners = cell.corners();
        let skew = |v: DVec2| DVec2::new(v.x - 0.5 * v.y / ROW_HEIGHT, v.y / ROW_HEIGHT);
        // An eye exactly on a side would see it edge on, so it stands a hair inside its cell.
        let position = (camera.position - corners[0]).lerp(cell.centre() - corners[0], 1e-7);
        let ahead = lattice::direction(camera.heading);
        let right = -ahead.perp();
        Eye {
            cell,
            origin: skew(position),
            right: skew(right),
            ahead: skew(ahead),
            axes: [DVec2::X, DVec2::new(0.5, ROW_HEIGHT)]
                .map(|axis| DVec2::new(axis.dot(right), axis.dot(ahead))),
            corners: corners.map(|corner| skew(corner - corners[0]).round().as_ivec2()),
        }
    }

    #[inline(always)]
    fn locate(&self, corner: IVec2) -> DVec2 {
        let from_eye = corner.as_dvec2() - self.origin;
        self.axes[0] * from_eye.x + self.axes[1] * from_eye.y
    }
}

#[derive(Clone, Copy)]
struct Corner {
    lattice: IVec2,
    at: Vec2,
    class: u8,
}

/// A span of columns about to leave a triangle between `left` and `right`.
#[derive(Clone, Copy)]
struct Portal {
    left: Corner,
    right: Corner,
    behind: Corner,
    cell: Cell,
    /// What the stage holds for the cell.
    contents: u32,
    bounces: u32,
    first: usize,
    end: usize,
}

/// The pillars and arches, as far as they hide things.
pub struct Frames<'a> {
    pub arch: &'a ArchEnvelope,
    pub shaft_radius: f32,
    pub trim_radius: f32,
}

impl Frames<'_> {
    /// Notes the parts of a pillar that a column first meets within `depths`, which is one triangle.
    /// Returns the depth of the shaft if that closes the column.
    #[inline(always)]
    fn pass_pillar(&self, axis: Vec2, pillar: Event, depths: Range<f32>, path: &mut Path) -> Option<f32> {
        let (aside, cosine) = (pillar.across, path.cosine);
        let abreast = (axis.x * path.lean + axis.y) * cosine * cosine;
        let front = |radius: f32| abreast - at_least(radius * radius - aside * aside, 0.0).sqrt() * cosine;
        let (trim, shaft) = (front(self.trim_radius), front(self.shaft_radius));
        let starts_over_base = depths.start == 0.0 && trim < 0.0 && abreast > 0.0;
        if depths.contains(&trim) || starts_over_base {
            path.events.push(Event { kind: Kind::Trim, depth: abreast, ..pillar });
        }
        // The widest filter that a panel uses is a pixel and a half.
        let half = 0.75 * pillar.footprint + 1e-9;
        if aside >= self.shaft_radius + half || !depths.contains(&shaft) {
            return None;
        }
        path.events.push(Event { kind: Kind::Shaft, depth: shaft, ..pillar });
        let covered = at_most(self.shaft_radius - aside, half) + at_most(self.shaft_radius + aside, half);
        path.clear *= 1.0 - covered / (2.0 * half);
        (path.clear < CLOSED).then_some(shaft)
    }
}

/// Everything that the walk reads.
pub struct Walk<'a> {
    pub maze: &'a Maze,
    pub eye: &'a Eye,
    pub view: &'a View,
    pub stage: &'a Stage,
    pub frames: Option<Frames<'a>>,
    pub depth: u32,
    /// For each count of bounces, the depth past which no light arrives.
    pub light_range: &'a [f32],
    /// The walk stops short after this many cells.
    pub budget: u64,
    /// Records every crossing in [`Path::spans`].
    pub keeps_spans: bool,
}

/// What a walk found, and its working memory.
#[derive(Default)]
pub struct Trail {
    pub paths: Vec<Path>,
    pub sightings: Vec<Sighting>,
    pub cells_visited: u64,
    pub deepest_bounce: u32,
    stack: Vec<Portal>,
}

impl Trail {
    /// Keeps the memory for one strip, and gives back what any wider walk took.
    fn clear(&mut self, columns: usize) {
        self.paths.resize_with(STRIP_WIDTH, || Path::with_room(MOST_EVENTS));
        self.paths.resize_with(STRIP_WIDTH.max(columns), || Path::with_room(0));
        self.sightings.clear();
        self.sightings.reserve(STRIP_WIDTH * 128);
        self.stack.reserve(STRIP_WIDTH);
        (self.cells_visited, self.deepest_bounce) = (1, 0);
    }
}

impl Walk<'_> {
    /// Walks a range of columns. Each column's path depends on that column alone.
    #[inline(always)]
    pub fn run(&self, columns: Range<i32>, trail: &mut Trail) {
        self.start(columns.clone(), trail);
        while let Some(mut portal) = trail.stack.pop() {
            // Follows one half of each split and stacks the other, so no depth can overflow.
            while self.leave(&mut portal, trail) {
                self.enter(&mut portal, columns.start, trail);
            }
        }
    }

    #[inline(always)]
    fn start(&self, columns: Range<i32>, trail: &mut Trail) {
        trail.clear(columns.len());
        let places = self.eye.corners.map(|corner| self.eye.locate(corner));
        let corner = |class: usize| Corner {
            lattice: self.eye.corners[class],
            at: places[class].as_vec2(),
            class: class as u8,
        };
        let clockwise = (places[1] - places[0]).perp_dot(places[2] - places[0]) < 0.0;
        let sides =
            Side::ALL.map(|side| if clockwise { side.ends() } else { [side.ends()[1], side.ends()[0]] });
        let contents = self.stage.find(self.eye.cell);
        for (index, column) in columns.enumerate() {
            let lean = self.view.lean(column);
            trail.paths[index].reset(lean as f32);
            let passes_left = places.map(|place| lean * place.y < place.x);
            let side =
                sides.iter().position(|&[left, right]| !passes_left[left] && passes_left[right]).unwrap_or(0);
            match trail.stack.last_mut() {
                Some(portal) if usize::from(portal.behind.class) == side => portal.end += 1,
                _ => trail.stack.push(Portal {
                    left: corner(sides[side][0]),
                    right: corner(sides[side][1]),
                    behind: corner(side),
                    cell: self.eye.cell,
                    contents,
                    bounces: 0,
                    first: index,
                    end: index + 1,
                }),
            }
        }
        trail.stack.reverse();
    }

    /// Carries a span across its triangle and through the side. False if nothing gets through.
    #[inline(always)]
    fn leave(&self, portal: &mut Portal, trail: &mut Trail) -> bool {
        let side = Side::ALL[usize::from(portal.behind.class)];
        let wall = self.maze.wall(portal.cell, side);
        let ending = match wall {
            Wall::Matte => Some(Ending::Matte),
            Wall::Mirror if portal.bounces >= self.depth => Some(Ending::Limit),
            _ if trail.cells_visited >= self.budget => Some(Ending::Limit),
            _ => None,
        };
        let sighting = trail.sightings.len() as u32;
        let mut sighted = None;
        if portal.contents != NOTHING {
            let mut corners = [Vec2::ZERO; 3];
            for corner in [portal.left, portal.right, portal.behind] {
                corners[usize::from(corner.class)] = corner.at;
            }
            trail.sightings.push(Sighting { corners, contents: portal.contents });
            sighted = Some(sighting);
        }
        let passage = Passage {
            portal,
            is_mirror: wall == Wall::Mirror,
            ending,
            sighting: sighted,
            light_range: self.light_range[portal.bounces as usize],
        };
        let (mut first, mut end) = (usize::MAX, 0);
        for (index, path) in (portal.first..).zip(&mut trail.paths[portal.first..portal.end]) {
            if path.ending == Ending::Open {
                self.cross(&passage, path);
                if path.ending == Ending::Open {
                    (first, end) = (first.min(index), index + 1);
                }
            }
        }
        if end == 0 {
            return false;
        }
        (portal.first, portal.end) = (first, end);
        if wall == Wall::Open {
            portal.cell = portal.cell.neighbour(side);
            portal.contents = self.stage.find(portal.cell);
        } else {
            portal.bounces += 1;
            trail.deepest_bounce = trail.deepest_bounce.max(portal.bounces);
        }
        true
    }

    /// Reveals the next triangle's far corner, whose column splits the span between its far sides.
    #[inline(always)]
    fn enter(&self, portal: &mut Portal, first_column: i32, trail: &mut Trail) {
        trail.cells_visited += 1;
        let lattice = portal.left.lattice + portal.right.lattice - portal.behind.lattice;
        let at = self.eye.locate(lattice);
        let far = Corner { lattice, at: at.as_vec2(), class: portal.behind.class };
        let split = if at.y > 1e-9 {
            let column = at.x / at.y * f64::from(self.view.focal) + self.view.centre
                - 0.5
                - f64::from(self.view.jitter);
            (column.ceil() as i64)
                .saturating_sub(i64::from(first_column))
                .clamp(portal.first as i64, portal.end as i64) as usize
        } else if self.view.lean(first_column + portal.first as i32) * at.y < at.x {
            // A corner beside or behind the eye has no column; the whole span passes on one side.
            portal.end
        } else {
            portal.first
        };
        if split > portal.first {
            if split < portal.end {
                trail.stack.push(Portal { left: far, behind: portal.left, first: split, ..*portal });
            }
            (portal.behind, portal.right, portal.end) = (portal.right, far, split);
        } else {
            (portal.behind, portal.left) = (portal.left, far);
        }
    }

    /// Notes what one column meets in a triangle and on the side by which it leaves.
    #[inline(always)]
    fn cross(&self, passage: &Passage, path: &mut Path) {
        let (view, portal) = (self.view, passage.portal);
        let (left, right) = (portal.left.at, portal.right.at);
        let (to_left, to_right) = (path.lean * left.y - left.x, right.x - path.lean * right.y);
        let inverse_width = 1.0 / at_least(to_left + to_right, 1e-9);
        let along = at_most(at_least(to_left * inverse_width, 0.0), 1.0);
        let entry = path.depth;
        let mut exit = at_least(left.y + along * (right.y - left.y), entry);
        let pixel = view.softness * view.pixel;
        let mut event = Event {
            kind: Kind::Ceiling,
            class: portal.behind.class,
            bounces: portal.bounces as u16,
            contents: portal.contents,
            depth: exit,
            across: 0.0,
            footprint: 0.0,
            hidden_above: path.window,
        };
        if let Some(sighting) = passage.sighting {
            path.events.push(Event { kind: Kind::Contents, contents: sighting, across: entry, ..event });
        }

        if let Some(frames) = &self.frames {
            // A ray that runs nearly along the side may meet the pillars at both its ends.
            let mut ends = [(to_left, &portal.left), (to_right, &portal.right)];
            if right.y < left.y {
                ends.swap(0, 1);
            }
            for (offset, corner) in ends {
                let aside = offset.abs() * path.cosine;
                let edge = at_most(corner.at.y.abs() * pixel * path.cosine, WIDEST_EDGE);
                if aside < frames.trim_radius + edge && path.ending == Ending::Open {
                    let pillar = Event { class: corner.class, across: aside, footprint: edge, ..event };
                    if let Some(depth) = frames.pass_pillar(corner.at, pillar, entry..exit, path) {
                        path.ending = Ending::Pillar;
                        // Floor and ceiling run on a little, under the shaft's soft ends.
                        exit = depth * (1.0 + 2.0 * pixel * depth);
                    }
                }
            }
        }
        // A lit column that has filled its list is long past anything that could be seen.
        let is_full = path.events.len() > MOST_EVENTS - 8 && passage.light_range.is_finite();
        if (exit > passage.light_range || is_full) && path.ending == Ending::Open {
            path.ending = Ending::Dark;
        }

        path.depth = exit;
        event.depth = exit;
        let scale = view.scale(exit);
        let ceiling = view.row(CEILING_HEIGHT, scale);
        if ceiling.floor() > path.window.floor() {
            path.events.push(event);
            path.window = ceiling;
            event.hidden_above = ceiling;
        }
        if self.keeps_spans {
            path.spans.push((
                exit,
                (portal.left.lattice + portal.right.lattice + portal.behind.lattice, portal.cell),
            ));
        }
        if path.ending != Ending::Open {
            return;
        }

        // From the middle of the side, positive towards the second of `Side::ends`.
        let ends_in_order = (portal.behind.class + 1) % 3 == portal.left.class;
        event.across = if ends_in_order { along - 0.5 } else { 0.5 - along };
        event.footprint = exit * pixel * inverse_width;
        if let Some(frames) = &self.frames {
            let [lowest, highest] = frames.arch.edge_between(event.across, event.footprint);
            if view.row(lowest, scale) > path.window {
                path.events.push(Event { kind: Kind::Arch, ..event });
                path.window = at_least(view.row(highest, scale), path.window);
            }
            if passage.is_mirror && (exit < GLASS_RANGE || passage.sighting.is_some()) {
                path.events.push(Event { kind: Kind::Glass, hidden_above: path.window, ..event });
            }
        }
        if let Some(ending) = passage.ending {
            path.ending = ending;
            path.last = event;
        } else if passage.is_mirror {
            path.mirrors.push(exit);
        }
    }
}

/// What the columns of a span share while they cross one triangle.
struct Passage<'a> {
    portal: &'a Portal,
    is_mirror: bool,
    ending: Option<Ending>,
    sighting: Option<u32>,
    light_range: f32,
}
