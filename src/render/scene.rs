//! What the renderer is asked to draw. A scene only borrows, so making one allocates nothing.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use glam::{DVec2, Vec3};

use super::model::Model;
use crate::lattice::{Cell, Side};
use crate::maze::Maze;

pub const EYE_HEIGHT: f32 = 0.95;
pub const CEILING_HEIGHT: f32 = 1.9;
/// No theme's pillar, base and capital included, is wider than this radius.
pub const PILLAR_REACH: f32 = 0.08;
pub const MAX_DEPTH: u32 = 4096;
pub const DEFAULT_DEPTH: u32 = 12;
pub const TURBO_DEPTH: u32 = 1024;
pub const MAX_IMAGE_SIDE: usize = 16_384;
pub const FOV_RANGE: RangeInclusive<f64> = 20.0..=150.0;
pub const DEFAULT_FOV: f64 = 90.0;
pub const DEFAULT_REFLECTANCE: f32 = 0.95;

/// A level pinhole camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: DVec2,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
    /// The horizontal field of view, in degrees.
    pub fov: f64,
    /// Added to the eye height, for head bob. Held within ±0.1.
    pub lift: f32,
}

impl Camera {
    pub fn new(position: DVec2, heading: f64) -> Camera {
        Camera { position, heading, fov: DEFAULT_FOV, lift: 0.0 }
    }

    pub fn at_start(maze: &Maze) -> Camera {
        Camera::new(maze.start.centre(), maze.heading)
    }
}

/// One frame's worth of world.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub camera: Camera,
    /// The most reflections on any sight line.
    pub depth: u32,
    /// The share of green light that a mirror returns; red and blue fare a little worse.
    pub reflectance: f32,
    /// Seconds, for everything that spins, floats or flickers.
    pub time: f64,
    /// Leaves out pillars, arches and all objects.
    pub bare: bool,
    /// Puts out the lamps, which leaves the lantern and whatever else glows.
    pub torch: bool,
    /// Lets frames from an unmoved camera add up to a finer picture.
    pub refine: bool,
    pub props: &'a [Prop],
    pub marks: &'a [Mark],
    pub handprints: &'a [Handprint],
    pub exhibits: &'a [Exhibit],
    pub pass: Pass,
}

impl<'a> Scene<'a> {
    /// The empty, lit maze at the normal depth.
    pub fn new(maze: &'a Maze, camera: Camera) -> Scene<'a> {
        Scene {
            maze,
            camera,
            depth: DEFAULT_DEPTH,
            reflectance: DEFAULT_REFLECTANCE,
            time: 0.0,
            bare: false,
            torch: false,
            refine: false,
            props: &[],
            marks: &[],
            handprints: &[],
            exhibits: &[],
            pass: Pass::Colour,
        }
    }
}

/// What the pixels of a frame stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Colour,
    /// Red is a [`Surface`]; green × 256 + blue counts the reflections on the way.
    Surface,
    /// A colour for each count of reflections.
    Bounces,
    /// A colour for each portal span.
    Spans,
    /// The colour frame, with the walk stopped after so many cells.
    Steps(u64),
}

impl Pass {
    pub fn is_lit(self) -> bool {
        matches!(self, Pass::Colour | Pass::Steps(_))
    }
}

/// What a pixel shows, as numbered in the surface pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Limit = 0,
    Floor = 1,
    Ceiling = 2,
    Matte = 3,
    Pillar = 4,
    Arch = 5,
    Orb = 6,
    Key = 7,
    Gate = 8,
    Player = 9,
    Other = 10,
}

/// An object standing in the real maze.
#[derive(Clone, Debug)]
pub struct Prop {
    pub figure: Figure,
    pub position: DVec2,
    /// The way it faces, in degrees.
    pub heading: f64,
    pub seen: Seen,
}

impl Prop {
    /// A prop seen as its kind usually is: the player's body only in mirrors, the rest always.
    pub fn new(figure: Figure, position: DVec2, heading: f64) -> Prop {
        let seen = if matches!(figure, Figure::Player { .. }) { Seen::InMirrors } else { Seen::Always };
        Prop { figure, position, heading, seen }
    }
}

/// On which sight lines a prop shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Always,
    InMirrors,
    Directly,
    /// It only casts its light, as the lantern does when the body is switched off.
    Never,
}

impl Seen {
    /// Whether it shows on a sight line that has bounced so often.
    pub fn after(self, bounces: u16) -> bool {
        self == Seen::Always || self == if bounces == 0 { Seen::Directly } else { Seen::InMirrors }
    }
}

#[derive(Clone, Debug)]
pub enum Figure {
    Orb,
    /// One of five shapes, 0 to 4. It spins by itself with the scene's time.
    Key {
        shape: u8,
    },
    /// `open` runs from 0, red and barred, to 1, green and clear.
    Gate {
        open: f32,
    },
    /// `stride` is the distance walked; `pace` runs from 0, standing, to 1, walking.
    Player {
        stride: f32,
        pace: f32,
    },
    /// A burst of sparks and light at a height. `age` runs from 0 to 1, when it is gone.
    Sparks {
        age: f32,
        height: f32,
        colour: Vec3,
    },
    /// A figure described by data, with `glow` added to all of it and `lift` to its height.
    Model {
        model: Arc<Model>,
        scale: f32,
        lift: f32,
        glow: Vec3,
    },
}

/// A glowing sign on the floor, about half a cell wide. Its reflections are drawn hollow and dim.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub shape: MarkShape,
    pub position: DVec2,
    pub heading: f64,
    /// Linear light; 1 is about as bright as white paper.
    pub colour: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkShape {
    Arrow,
    Ring,
    Dot,
}

/// A print left on a mirror, seen from `cell`.
#[derive(Clone, Copy, Debug)]
pub struct Handprint {
    pub cell: Cell,
    pub side: Side,
    /// From 0 to 1 between the ends given by [`Cell::side_ends`].
    pub along: f32,
    pub height: f32,
}

/// A figure held up at eye height in front of everything, and ghosted outside a span of columns.
#[derive(Clone, Debug)]
pub struct Exhibit {
    pub figure: Figure,
    /// To the right of the camera, and ahead of it.
    pub position: DVec2,
    /// Degrees counter-clockwise from the camera's right.
    pub heading: f64,
    pub scale: f32,
    /// Shows its image in a mirror that runs straight ahead from the camera.
    pub mirrored: bool,
    pub span: Range<usize>,
}
