//! Sorts a scene's props, marks, handprints and light into the real cells that hold them.
//!
//! Places are kept as barycentric weights, which are the same in every image of a cell, so each
//! mirror image comes out in the right place and the right way round for nothing.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3, Vec3A};

use super::bake::Lighting;
use super::scene::{Exhibit, Handprint, MarkShape, Scene, Seen, Surface};
use super::solid::{Fan, Shape, Solids};
use crate::lattice::{self, Cell, ROW_HEIGHT, Side};
use crate::maze::{Maze, Wall};

/// The entry of a cell that holds nothing.
pub const NOTHING: u32 = u32::MAX;
/// How far a prop's light carries.
const LIGHT_REACH: f64 = 1.3;
pub const MARK_RADIUS: f32 = 0.2;

/// A point and a heading within a cell.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub origin: [f32; 3],
    pub ahead: [f32; 3],
    pub left: [f32; 3],
}

#[derive(Clone, Debug)]
pub enum Item {
    Prop { placement: Placement, shape: Shape, surface: Surface, seen: Seen },
    Mark { placement: Placement, shape: MarkShape, colour: Vec3A },
    Shadow { placement: Placement, radius: f32, seen: Seen },
    Handprint(Handprint),
}

/// The light that props add to a cell, as a multiple of the hall's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellLight {
    pub corners: [Vec3A; 3],
    /// At the middle of each side.
    pub sides: [Vec3A; 3],
}

impl CellLight {
    /// At a distance from the middle of a side.
    #[inline(always)]
    pub fn on_side(&self, side: usize, across: f32) -> Vec3A {
        let end = self.corners[Side::ALL[side].ends()[usize::from(across > 0.0)]];
        self.sides[side].lerp(end, 4.0 * across * across)
    }

    #[inline(always)]
    pub fn middle(&self) -> Vec3A {
        (self.sides[0] + self.sides[1] + self.sides[2]) / 3.0
    }
}

#[derive(Clone, Debug)]
pub struct Contents {
    cell: Cell,
    items: Range<usize>,
    pub light: Option<CellLight>,
}

/// An exhibit, posed.
pub struct StagedExhibit {
    pub shape: Shape,
    pub surface: Surface,
    pub span: Range<usize>,
    position: Vec2,
    ahead: Vec2,
    /// -1 for a mirror image.
    handedness: f32,
}

impl StagedExhibit {
    pub fn is_mirrored(&self) -> bool {
        self.handedness < 0.0
    }

    #[inline(always)]
    pub fn fan(&self, lean: f32) -> Fan {
        let inward = |vector: Vec2| Vec2::new(vector.dot(self.ahead), self.ahead.perp_dot(vector));
        Fan { origin: inward(-self.position), direction: inward(Vec2::new(lean * self.handedness, 1.0)) }
    }
}

pub struct Stage {
    pub exhibits: Vec<StagedExhibit>,
    pub solids: Solids,
    contents: Vec<Contents>,
    /// Sorted by cell, and within a cell by the order of arrival.
    items: Vec<(Cell, usize, Item)>,
    /// An open-addressed table of indices into `contents`, at most a quarter full.
    table: Vec<u32>,
}

impl Stage {
    /// Has room for a busy scene, so that play allocates nothing.
    pub fn new() -> Stage {
        Stage {
            exhibits: Vec::new(),
            solids: Solids::with_capacity(2048),
            contents: Vec::with_capacity(1024),
            items: Vec::with_capacity(2048),
            table: vec![NOTHING; 4096],
        }
    }

    #[inline(always)]
    pub fn contents(&self, entry: u32) -> Option<&Contents> {
        self.contents.get(entry as usize)
    }

    #[inline(always)]
    pub fn items(&self, contents: &Contents) -> impl Iterator<Item = &Item> {
        self.items[contents.items.clone()].iter().map(|entry| &entry.2)
    }

    /// A cell's entry, or [`NOTHING`].
    #[inline(always)]
    pub fn find(&self, cell: Cell) -> u32 {
        self.table[self.slot(cell)]
    }

    #[inline(always)]
    fn slot(&self, cell: Cell) -> usize {
        let mask = self.table.len() - 1;
        let hash = (cell.col as u32)
            .wrapping_mul(0x9e37_79b9)
            .wrapping_add((cell.row as u32).wrapping_mul(0x85eb_ca6b));
        let mut slot = (hash >> 8) as usize & mask;
        while self.contents(self.table[slot]).is_some_and(|contents| contents.cell != cell) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn entry(&mut self, cell: Cell) -> &mut Contents {
        if self.contents.len() * 4 >= self.table.len() {
            self.table = vec![NOTHING; self.table.len() * 2];
            for index in 0..self.contents.len() {
                let slot = self.slot(self.contents[index].cell);
                self.table[slot] = index as u32;
            }
        }
        let slot = self.slot(cell);
        if self.table[slot] == NOTHING {
            self.table[slot] = self.contents.len() as u32;
            self.contents.push(Contents { cell, items: 0..0, light: None });
        }
        &mut self.contents[self.table[slot] as usize]
    }

    pub fn set(&mut self, scene: &Scene, lighting: &Lighting) {
        self.solids.clear();
        self.solids.phase = (scene.time * 0.09).rem_euclid(1.0) as f32;
        self.contents.clear();
        self.items.clear();
        self.table.fill(NOTHING);
        self.exhibits.clear();
        scene.exhibits.iter().for_each(|exhibit| self.hold_up(exhibit));
        if scene.bare {
            return;
        }
        let maze = scene.maze;
        let is_inside = |position: DVec2| maze.contains(Cell::containing(position));
        for light in scene.objects.lights.iter().filter(|light| is_inside(light.position)) {
            self.spread_light(maze, light.position, light.colour / lighting.level, scene.reflectance);
        }
        for prop in scene.objects.list.iter().filter(|prop| is_inside(prop.position)) {
            let seen = prop.seen;
            let shape = self.solids.add(&scene.objects.parts[prop.parts.clone()]);
            self.place(maze, prop.position, prop.heading, shape.radius, |placement| Item::Prop {
                placement,
                shape: shape.clone(),
                surface: prop.surface,
                seen,
            });
            if prop.shadow > 0.0 {
                self.place(maze, prop.position, 0.0, prop.shadow, |placement| Item::Shadow {
                    placement,
                    radius: prop.shadow,
                    seen,
                });
            }
        }
        for mark in scene.marks {
            self.place(maze, mark.position, mark.heading, MARK_RADIUS, |placement| Item::Mark {
                placement,
                shape: mark.shape,
                colour: mark.colour.into(),
            });
        }
        for &print in scene.handprints {
            self.items.push((print.cell, self.items.len(), Item::Handprint(print)));
        }

        self.items.sort_unstable_by_key(|&(cell, order, _)| (cell, order));
        for index in 0..self.items.len() {
            let items = &mut self.entry(self.items[index].0).items;
            *items = if items.start == items.end { index } else { items.start }..index + 1;
        }
    }

    fn hold_up(&mut self, exhibit: &Exhibit) {
        self.exhibits.push(StagedExhibit {
            shape: self.solids.add(&exhibit.parts),
            surface: exhibit.surface,
            span: exhibit.span.clone(),
            position: exhibit.position.as_vec2(),
            ahead: lattice::direction(exhibit.heading).as_vec2(),
            handedness: if exhibit.mirrored { -1.0 } else { 1.0 },
        });
    }

    /// Lists an item in its own cell, and in every cell that it reaches into through openings.
    fn place(
        &mut self,
        maze: &Maze,
        position: DVec2,
        heading: f64,
        radius: f32,
        item: impl Fn(Placement) -> Item,
    ) {
        let ahead = lattice::direction(heading);
        let first = self.items.len();
        let add = |items: &mut Vec<(Cell, usize, Item)>, cell: Cell| {
            let along = |direction: DVec2| {
                Side::ALL.map(|side| (cell.inward_normal(side).dot(direction) / ROW_HEIGHT) as f32)
            };
            let placement = Placement {
                origin: cell.weights(position).map(|weight| weight as f32),
                ahead: along(ahead),
                left: along(ahead.perp()),
            };
            items.push((cell, items.len(), item(placement)));
        };
        add(&mut self.items, Cell::containing(position));
        let mut next = first;
        while let Some(&(cell, ..)) = self.items.get(next) {
            for side in Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) == Wall::Open) {
                let ([from, to], beyond) = (cell.side_ends(side), cell.neighbour(side));
                let nearest = from.lerp(to, (position - from).dot(to - from).clamp(0.0, 1.0));
                if nearest.distance(position) < f64::from(radius)
                    && self.items[first..].iter().all(|entry| entry.0 != beyond)
                {
                    add(&mut self.items, beyond);
                }
            }
            next += 1;
        }
    }

    /// Lights the triangles around a source in its own unfolded world, so that its mirror images shine too.
    fn spread_light(&mut self, maze: &Maze, source: DVec2, light: Vec3, reflectance: f32) {
        let home = Cell::containing(source);
        for image in
            (-3..=3).flat_map(|col| (-2..=2).map(move |row| Cell::new(home.col + col, home.row + row)))
        {
            let corners = image.corners();
            let middles = Side::ALL.map(|side| corners[side.ends()[0]].midpoint(corners[side.ends()[1]]));
            let falloff = |point: DVec2| {
                let squared = point.distance_squared(source);
                ((1.0 - squared / (LIGHT_REACH * LIGHT_REACH)).max(0.0).powi(2) / (1.0 + 2.5 * squared))
                    as f32
            };
            let shares = [corners.map(falloff), middles.map(falloff)];
            if shares.as_flattened().iter().all(|&share| share < 0.004) {
                continue;
            }
            let Some((cell, bounces)) = fold(maze, source, image) else { continue };
            // Half for each bounce keeps a cell of three mirrors from burning out.
            let light = Vec3A::from(light) * (0.5 * reflectance).powi(bounces);
            let total = self.entry(cell).light.get_or_insert_default();
            for (sum, &share) in total.corners.iter_mut().chain(&mut total.sides).zip(shares.as_flattened()) {
                *sum += light * share;
            }
        }
    }
}

/// The real cell that is seen from `source` at the middle of `image`, and the bounces on the way.
fn fold(maze: &Maze, source: DVec2, image: Cell) -> Option<(Cell, i32)> {
    let target = image.centre();
    let mut triangle = Cell::containing(source);
    let (mut cell, mut bounces) = (triangle, 0);
    while triangle != image {
        let crossings = Side::ALL.into_iter().filter_map(|side| {
            let (start, end) = (triangle.clearance(side, source), triangle.clearance(side, target));
            (end < 0.0).then(|| (start / (start - end), side))
        });
        let (_, side) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        match maze.wall(cell, side) {
            Wall::Open => cell = cell.neighbour(side),
            Wall::Mirror => bounces += 1,
            Wall::Matte => return None,
        }
        triangle = triangle.neighbour(side);
    }
    Some((cell, bounces))
}
