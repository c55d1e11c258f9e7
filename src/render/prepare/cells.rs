//! Sorts a scene's objects, marks, handprints and light into the real cells that hold them.

use std::num::NonZeroU32;
use std::ops::Range;

use glam::{DVec2, Vec2, Vec3A};

use maze::lattice::{self, Cell, Side};
use maze::{Maze, Wall};
use theme::downlight;

use super::items::{CellItem, Placement};
use super::lights::{self, CellLight};
use super::surroundings::Surroundings;
use crate::bake::BakedTheme;
use crate::district::Districts;
use crate::lighting::Lighting;
use crate::scene::{Beam, Beyond, Leaf, Light, Scene};
use crate::solid::{Axes, CREASES_FROM, Compass, PreparedModel, SHADOW_REACH, Shelter, Solids, Standing};

pub const MARK_RADIUS: f32 = 0.2;
/// A leaf is listed in the cells this near its middle, since its free end sweeps a little way into the next.
const LEAF_REACH: f32 = 0.4;
/// How much of a cell's light falls on the objects in it.
const LIGHT_ON_OBJECTS: f32 = 0.7;

/// Depth is measured straight ahead, so at the side of a wide view it is only this share of the distance.
const LEAST_DEPTH_SHARE: f32 = 0.6;

/// Room for a busy scene, so that play allocates nothing: parts, items, slots of the table, and cells.
const USUAL_COUNT: usize = 2048;
const USUAL_CELLS: usize = 1024;
const USUAL_SHADOWS: usize = 64;
/// The table has at least so many slots for each cell in it, so that a search ends soon.
const SLOTS_A_CELL: usize = 4;

/// The cells beyond the gate are listed this many rows from where they are, where no maze has any.
const ROWS_TO_BEYOND: i32 = i32::MIN / 2;

/// Names a cell that holds something, for one frame. It counts from 1, which keeps an `Option` of it small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContentsId(NonZeroU32);

impl ContentsId {
    fn new(index: usize) -> ContentsId {
        ContentsId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
pub struct Contents {
    cell: Cell,
    items: Range<usize>,
    pub light: Option<CellLight>,
    pub has_prints: bool,
    /// Whether any item is a beam or a leaf.
    pub has_overlays: bool,
}

impl Contents {
    #[inline(always)]
    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }
}

/// An exhibit, ready to draw.
pub struct PlacedExhibit {
    pub axes: Axes,
    pub model: PreparedModel,
}

struct Listing {
    cell: Cell,
    arrival: usize,
    item: CellItem,
}

pub struct CellIndex {
    pub solids: Solids,
    /// What casts each shadow.
    pub footprints: Vec<Shelter<3>>,
    /// Filled only for a hall of lanterns.
    pub surroundings: Surroundings,
    /// One for each of the scene's exhibits.
    pub exhibits: Vec<PlacedExhibit>,
    contents: Vec<Contents>,
    /// Sorted by cell, and within a cell by the order of arrival.
    items: Vec<Listing>,
    /// An open-addressed hash table.
    table: Vec<Option<ContentsId>>,
}

impl CellIndex {
    pub fn new() -> CellIndex {
        CellIndex {
            solids: Solids::with_capacity(USUAL_COUNT),
            footprints: Vec::with_capacity(USUAL_SHADOWS),
            surroundings: Surroundings::default(),
            exhibits: Vec::new(),
            contents: Vec::with_capacity(USUAL_CELLS),
            items: Vec::with_capacity(USUAL_COUNT),
            table: vec![None; USUAL_COUNT],
        }
    }

    #[inline(always)]
    pub fn find(&self, cell: Cell) -> Option<ContentsId> {
        self.table[self.slot(cell)]
    }

    #[inline(always)]
    pub fn find_beyond(&self, cell: Cell) -> Option<ContentsId> {
        self.find(Cell { row: cell.row + ROWS_TO_BEYOND, ..cell })
    }

    #[inline(always)]
    pub fn contents(&self, id: ContentsId) -> &Contents {
        &self.contents[id.index()]
    }

    #[inline(always)]
    pub fn items(&self, id: Option<ContentsId>) -> impl DoubleEndedIterator<Item = &CellItem> {
        self.items[id.map_or(0..0, |id| self.contents(id).items.clone())].iter().map(|listing| &listing.item)
    }

    #[inline(always)]
    pub fn light(&self, id: Option<ContentsId>) -> Option<&CellLight> {
        self.contents(id?).light.as_ref()
    }

    /// Replaces everything by what a scene holds.
    pub fn fill(&mut self, scene: &Scene, baked: &BakedTheme) {
        let lighting = &baked.lighting;
        if baked.pendants.is_some() {
            let eye = Cell::containing(scene.camera.position);
            self.surroundings.fill(
                scene.maze,
                eye,
                Districts::of(scene.maze, &baked.theme),
                &baked.districts,
            );
        }
        self.solids.clear(scene.time);
        self.footprints.clear();
        self.contents.clear();
        self.items.clear();
        self.table.fill(None);
        self.exhibits.clear();
        for exhibit in scene.exhibits {
            let handedness = Vec2::new(if exhibit.mirrored { -1.0 } else { 1.0 }, 1.0);
            let ahead = lattice::direction(exhibit.heading).as_vec2();
            let [origin, ahead, left] =
                [exhibit.position.as_vec2(), ahead, ahead.perp()].map(|v| v * handedness);
            let model = self.solids.add(&exhibit.parts, lighting, Standing::default());
            self.exhibits.push(PlacedExhibit { axes: Axes { origin, ahead, left }, model });
        }
        if !scene.bare {
            if let Some(beyond) = scene.beyond {
                self.add_beyond(scene, beyond, lighting);
            }
            self.add_lights(scene, lighting);
            self.add_objects(scene, Some(scene.camera.position), lighting);
            self.add_marks(scene);
            self.add_overlays(scene);
            self.sort_items();
        }
    }

    /// It must come first, as it moves every cell that is listed so far.
    fn add_beyond(&mut self, scene: &Scene, Beyond { maze, objects, .. }: Beyond, lighting: &Lighting) {
        let room = Scene { maze, objects, ..*scene };
        self.add_lights(&room, lighting);
        self.add_objects(&room, None, lighting);
        self.add_overlays(&room);
        for listing in &mut self.items {
            listing.cell.row += ROWS_TO_BEYOND;
            if let CellItem::Object { index, .. } = &mut listing.item {
                *index = None;
            }
        }
        self.contents.iter_mut().for_each(|contents| contents.cell.row += ROWS_TO_BEYOND);
        self.table.fill(None);
        self.fill_table();
    }

    fn add_lights(&mut self, scene: &Scene, lighting: &Lighting) {
        for light in &scene.objects.lights {
            if scene.maze.contains(Cell::containing(light.position)) {
                let light = Light { colour: light.colour / lighting.level, ..*light };
                for (cell, light) in lights::spread(scene.maze, light, scene.reflectance) {
                    self.entry(cell).light.get_or_insert_default().add(&light);
                }
            }
        }
    }

    /// `eye` is the camera's place, if it is in this maze.
    fn add_objects(&mut self, scene: &Scene, eye: Option<DVec2>, lighting: &Lighting) {
        let maze = scene.maze;
        for (index, object) in scene.objects.list.iter().enumerate() {
            let home = Cell::containing(object.position);
            let surface = object.surface;
            let seen = object.seen;
            if !maze.contains(home) {
                continue;
            }
            let light = self.light(self.find(home)).map_or(Vec3A::ZERO, CellLight::middle);
            let parts = &scene.objects.parts[object.parts.clone()];
            let ahead = lattice::direction(object.heading).as_vec2();
            let nearest = eye.map_or(0.0, |eye| object.position.distance(eye) as f32 * LEAST_DEPTH_SHARE);
            let to_centre = (home.centre() - object.position).as_vec2();
            let standing = Standing {
                light: light * LIGHT_ON_OBJECTS + 1.0,
                under_downlight: downlight::share_seen(to_centre.length()),
                downlight_at: Vec2::new(ahead.dot(to_centre), ahead.perp_dot(to_centre)),
                compass: Compass::new(if home.points_north() { ahead } else { -ahead }),
                is_near: nearest < CREASES_FROM,
            };
            let model =
                PreparedModel { faded: 1.0 - object.opacity, ..self.solids.add(parts, lighting, standing) };
            self.place(maze, object.position, object.heading, model.bounds.radius, |placement| {
                CellItem::Object { placement, index: Some(index), model: model.clone(), surface, seen }
            });
            let footprint = self.solids.footprint();
            if !footprint.is_empty() {
                let radius = footprint.radius() + SHADOW_REACH;
                let index = self.footprints.len();
                self.footprints.push(footprint);
                self.place(maze, object.position, object.heading, radius, |placement| CellItem::Shadow {
                    placement,
                    radius,
                    footprint: index,
                    seen,
                });
            }
        }
    }

    /// On the floor and on the mirrors.
    fn add_marks(&mut self, scene: &Scene) {
        let maze = scene.maze;
        for mark in scene.marks {
            let shape = mark.shape;
            let colour = mark.colour.into();
            self.place(maze, mark.position, mark.heading, MARK_RADIUS, |placement| CellItem::Mark {
                placement,
                shape,
                colour,
            });
        }
        for &print in scene.handprints {
            self.entry(print.cell).has_prints = true;
            self.list(print.cell, CellItem::Handprint(print));
        }
    }

    /// Beams and leaves.
    fn add_overlays(&mut self, scene: &Scene) {
        let maze = scene.maze;
        let first_overlay = self.items.len();
        for &Beam { cell, from, to, colour } in
            scene.objects.beams.iter().filter(|beam| beam.colour.max_element() > 0.0)
        {
            let placement = Placement::new(cell, from, to - from);
            self.list(cell, CellItem::Beam { placement, colour: colour.into() });
        }
        for &Leaf { pane, ends: [from, to], raised, silvered } in &scene.objects.leaves {
            self.place(maze, from.midpoint(to), lattice::heading_of(to - from), LEAF_REACH, |placement| {
                CellItem::Leaf { placement, pane, raised, silvered }
            });
        }
        for index in first_overlay..self.items.len() {
            self.entry(self.items[index].cell).has_overlays = true;
        }
    }

    /// Brings each cell's items together, and tells the cell where they are.
    fn sort_items(&mut self) {
        self.items.sort_unstable_by_key(|listing| (listing.cell, listing.arrival));
        for index in 0..self.items.len() {
            let items = &mut self.entry(self.items[index].cell).items;
            *items = if items.start == items.end { index } else { items.start }..index + 1;
        }
    }

    fn list(&mut self, cell: Cell, item: CellItem) {
        self.items.push(Listing { cell, arrival: self.items.len(), item });
    }

    /// Lists an item in its own cell, and in every cell that it reaches into through openings.
    fn place(
        &mut self,
        maze: &Maze,
        at: DVec2,
        heading: f64,
        radius: f32,
        item: impl Fn(Placement) -> CellItem,
    ) {
        let ahead = lattice::direction(heading);
        let first = self.items.len();
        let as_seen_in = |cell: Cell| item(Placement::new(cell, at, ahead));
        let home = Cell::containing(at);
        self.list(home, as_seen_in(home));
        let mut next = first;
        while let Some(&Listing { cell, .. }) = self.items.get(next) {
            for side in Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) == Wall::Open) {
                let [from, to] = cell.side_ends(side);
                let beyond = cell.neighbour(side);
                let nearest = from.lerp(to, (at - from).dot(to - from).clamp(0.0, 1.0));
                let is_listed = self.items[first..].iter().any(|listing| listing.cell == beyond);
                if nearest.distance(at) < f64::from(radius) && !is_listed {
                    self.list(beyond, as_seen_in(beyond));
                }
            }
            next += 1;
        }
    }

    /// Where a cell is in the table, or would go.
    #[inline(always)]
    fn slot(&self, cell: Cell) -> usize {
        let mask = self.table.len() - 1;
        let hash = (cell.col as u32)
            .wrapping_mul(0x9e37_79b9)
            .wrapping_add((cell.row as u32).wrapping_mul(0x85eb_ca6b));
        let mut slot = (hash >> 8) as usize & mask;
        while self.table[slot].is_some_and(|id| self.contents(id).cell != cell) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Enters every cell in an empty table.
    fn fill_table(&mut self) {
        for index in 0..self.contents.len() {
            let slot = self.slot(self.contents[index].cell);
            self.table[slot] = Some(ContentsId::new(index));
        }
    }

    fn entry(&mut self, cell: Cell) -> &mut Contents {
        if self.contents.len() * SLOTS_A_CELL >= self.table.len() {
            self.table = vec![None; self.table.len() * 2];
            self.fill_table();
        }
        let slot = self.slot(cell);
        let id = *self.table[slot].get_or_insert_with(|| {
            self.contents.push(Contents {
                cell,
                items: 0..0,
                light: None,
                has_prints: false,
                has_overlays: false,
            });
            ContentsId::new(self.contents.len() - 1)
        });
        &mut self.contents[id.index()]
    }
}
