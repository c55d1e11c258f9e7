//! What the renderer is asked to draw. A scene only borrows, so making one allocates nothing.

use std::ops::{Range, RangeInclusive};

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize};

use maze::Maze;
use maze::lattice::{Cell, Side};
use model::Part;

use crate::doorway::Doorway;
use crate::pane::Pane;
use crate::seen::Seen;

/// Depths count the reflections on a sight line.
pub const MAX_DEPTH: u32 = 4096;
pub const DEFAULT_DEPTH: u32 = 12;
pub const TURBO_DEPTH: u32 = 1024;
pub const MAX_IMAGE_SIDE: usize = 16_384;
pub const FOV_RANGE: RangeInclusive<f64> = 20.0..=150.0;
pub const DEFAULT_FOV: f64 = 90.0;
pub const DEFAULT_REFLECTANCE: f32 = 0.95;
/// How far the camera can look up or down, in degrees.
pub const MAX_PITCH: f64 = 30.0;
/// Beams run level, far enough below the eye to be seen from above.
pub const BEAM_HEIGHT: f32 = 0.76;

/// A pinhole camera whose picture plane is upright.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub position: DVec2,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
    /// Degrees above the level, within [`MAX_PITCH`]. It moves the horizon, so uprights stay upright.
    pub pitch: f64,
    /// The horizontal field of view, in degrees.
    pub fov: f64,
    /// Added to the eye height, for head bob. Held within ±0.1.
    pub lift: f32,
    /// Swaps left and right, as for someone who has stepped through a mirror.
    pub mirrored: bool,
}

impl Camera {
    pub fn new(position: DVec2, heading: f64) -> Camera {
        Camera { position, heading, pitch: 0.0, fov: DEFAULT_FOV, lift: 0.0, mirrored: false }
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
    /// How far turbo is on, from 0 to 1. It polishes the mirrors, clears the haze and thins the far pillars,
    /// so that sight lines run far deeper.
    pub polish: f32,
    /// If set, what this depth would not show comes in evenly with `polish`.
    pub fading_beyond: Option<u32>,
    /// Seconds, for everything that spins, floats or flickers.
    pub time: f64,
    /// Leaves out pillars, arches and all objects.
    pub bare: bool,
    /// Puts out the lamps, which leaves the lantern and whatever else glows.
    pub torch: bool,
    /// For a puzzle: gives each plain mirror a frame and a cast, and breaks the images of beams into dashes.
    pub marks_mirrors: bool,
    pub beyond: Option<Beyond<'a>>,
    pub redraw: Redraw,
    pub objects: &'a Objects,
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
            polish: 0.0,
            fading_beyond: None,
            time: 0.0,
            bare: false,
            torch: false,
            marks_mirrors: false,
            beyond: None,
            redraw: Redraw::Everything,
            objects: &NO_OBJECTS,
            marks: &[],
            handprints: &[],
            exhibits: &[],
            pass: Pass::Colour,
        }
    }
}

/// The room that is seen through the gate. Nothing in it moves.
#[derive(Clone, Copy, Debug)]
pub struct Beyond<'a> {
    pub doorway: Doorway,
    pub maze: &'a Maze,
    pub objects: &'a Objects,
}

/// How much is drawn again while the camera stands still.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Redraw {
    Everything,
    /// Only where an object has visibly moved.
    Changes,
    /// As `Changes`, after a few frames that add up to a finer picture.
    Refine,
}

/// What the pixels of a frame stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The surface pass, stopped likewise.
    SurfaceSteps(u64),
}

impl Pass {
    /// How many cells the walk may visit, if it is to stop short.
    pub fn budget(self) -> Option<u64> {
        match self {
            Pass::Steps(cells) | Pass::SurfaceSteps(cells) => Some(cells),
            Pass::Colour | Pass::Surface | Pass::Bounces | Pass::Spans => None,
        }
    }

    /// Whether it shows light, and not a name or a count for each pixel.
    pub fn is_lit(self) -> bool {
        matches!(self, Pass::Colour | Pass::Steps(_))
    }
}

/// What a pixel shows, as numbered in the surface pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surface(pub u8);

/// The hall's own surfaces. Higher numbers are free for objects.
impl Surface {
    pub const LIMIT: Surface = Surface(0);
    pub const FLOOR: Surface = Surface(1);
    pub const CEILING: Surface = Surface(2);
    pub const MATTE: Surface = Surface(3);
    pub const PILLAR: Surface = Surface(4);
    pub const ARCH: Surface = Surface(5);
    /// A shut door counts among the objects that have no number of their own.
    pub const DOOR: Surface = Surface(10);
}

static NO_OBJECTS: Objects = Objects::new();

/// Everything that stands or shines in the real maze, already posed. It keeps its memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Objects {
    pub parts: Vec<Part>,
    pub list: Vec<Object>,
    pub lights: Vec<Light>,
    pub beams: Vec<Beam>,
    pub leaves: Vec<Leaf>,
}

impl Objects {
    pub const fn new() -> Objects {
        Objects {
            parts: Vec::new(),
            list: Vec::new(),
            lights: Vec::new(),
            beams: Vec::new(),
            leaves: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.parts.clear();
        self.list.clear();
        self.lights.clear();
        self.beams.clear();
        self.leaves.clear();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// A range of [`Objects::parts`].
    pub parts: Range<usize>,
    pub position: DVec2,
    /// The way it faces, in degrees.
    pub heading: f64,
    pub surface: Surface,
    pub seen: Seen,
    /// Under 1 while it fades in or out.
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub position: DVec2,
    /// Linear, in units of the lit hall's light.
    pub colour: Vec3,
}

/// A glowing sign on the floor, about half a cell wide. Its reflections are drawn hollow and dim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub shape: MarkShape,
    pub position: DVec2,
    pub heading: f64,
    /// Linear light; 1 is about as bright as white paper.
    pub colour: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkShape {
    Arrow,
    Ring,
    Dot,
}

/// A print left on a mirror, seen from `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handprint {
    pub cell: Cell,
    pub side: Side,
    /// From 0 to 1 between the ends given by [`Cell::side_ends`].
    pub along: f32,
    pub height: f32,
}

/// The stretch of a beam of light that lies in one cell, at [`BEAM_HEIGHT`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beam {
    pub cell: Cell,
    pub from: DVec2,
    pub to: DVec2,
    /// Its largest channel is its strength, up to 1.
    pub colour: Vec3,
}

/// A side's pane that has left its frame: a mirror as it swings, or a door as it rises. It reflects nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaf {
    pub pane: Pane,
    /// One side apart. They stand for the first and the second of [`Side::ends`].
    pub ends: [DVec2; 2],
    /// How far above the floor its foot is.
    pub raised: f32,
    /// The opacity of the silver behind its pattern.
    pub silvered: f32,
}

/// A figure held up at eye height in front of everything, and ghosted outside a span of columns.
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Already scaled, and raised to eye height.
    pub parts: Vec<Part>,
    pub surface: Surface,
    /// To the right of the camera, and ahead of it.
    pub position: DVec2,
    /// Degrees counter-clockwise from the camera's right.
    pub heading: f64,
    /// Shows its image in a mirror that runs straight ahead from the camera.
    pub mirrored: bool,
    pub span: Range<usize>,
}
