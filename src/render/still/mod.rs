//! Spares the work of a camera that stands still.
//!
//! The second frame with the same view is kept, with a note of where each object may show. Later frames
//! copy it, and draw again only where an object has moved by a quarter of a pixel.

mod damage;
mod motion;
mod refine;

use maze::Maze;
pub use motion::Motion;

use crate::doorway::Doorway;
use crate::frame::Frame;
use crate::scene::{Beam, Camera, Handprint, Leaf, Light, Mark, Redraw, Scene};
use crate::simd::{Block, LANES};
use crate::view::View;
pub use damage::Damage;
use refine::REFINING_FRAMES;
pub use refine::{accumulate, jittered};

/// A picture that is refined is at its best after so many frames with the same view.
pub const REFINED_AFTER: u32 = REFINING_FRAMES + 1;

/// Room for the lights, marks or beams of a busy scene, so that play allocates nothing.
const USUAL_RECORDS: usize = 512;

/// What a frame has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Draws everything, and keeps nothing.
    Moving,
    /// Draws everything, and keeps it.
    Settling,
    /// As `Resting`, and adds a jittered frame to the mean of so many, counting this one.
    Refining(u32),
    /// Draws what has moved.
    Resting,
}

impl Phase {
    pub fn draws_everything(self) -> bool {
        matches!(self, Phase::Moving | Phase::Settling)
    }
}

/// The small things that must stay the same for a picture to be kept.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    camera: Camera,
    size: [usize; 2],
    depth: u32,
    reflectance: f32,
    polish: f32,
    bare: bool,
    marks_mirrors: bool,
    doorway: Option<Doorway>,
    redraw: Redraw,
}

#[derive(Default)]
pub struct Still {
    setting: Option<Setting>,
    maze: Option<Maze>,
    lights: Vec<Light>,
    marks: Vec<Mark>,
    handprints: Vec<Handprint>,
    beams: Vec<Beam>,
    leaves: Vec<Leaf>,
    /// How many frames before this one had all those the same.
    frames: u32,
    pub motion: Motion,
    pub picture: Frame,
    /// For each packet of the picture, and of the floor's reflection.
    pub damage: Vec<Damage>,
    pub reflection_damage: Vec<Damage>,
    /// While refining, the mean light so far: packet after packet, tile after tile.
    pub history: Vec<Block>,
}

impl Still {
    /// Makes the next frame start afresh.
    pub fn forget(&mut self) {
        self.setting = None;
    }

    /// Takes just the memory for what frames up to a size will keep.
    pub fn reserve(&mut self, redraw: Redraw, [columns, rows]: [usize; 2]) {
        if redraw != Redraw::Everything {
            self.picture.reserve(columns, rows);
        }
        if redraw == Redraw::Refine {
            let blocks = history_length([columns, rows]);
            self.history.reserve_exact(blocks.saturating_sub(self.history.len()));
        }
    }

    /// Compares a scene with the last, and makes room for what its frame will keep.
    pub fn advance(&mut self, scene: &Scene, view: &View) -> Phase {
        if scene.redraw == Redraw::Everything || !scene.exhibits.is_empty() {
            self.forget();
            return Phase::Moving;
        }
        let Scene { camera, depth, reflectance, polish, bare, marks_mirrors, redraw, .. } = *scene;
        let doorway = scene.beyond.map(|beyond| beyond.doorway);
        let size = [view.columns, view.rows];
        let setting =
            Some(Setting { camera, size, depth, reflectance, polish, bare, marks_mirrors, doorway, redraw });
        let same_maze = self.maze.as_ref() == Some(scene.maze);
        if !same_maze {
            self.maze = Some(scene.maze.clone());
        }
        // Each of these also brings its own record up to date, so none may be skipped.
        let unchanged = same_maze
            & (std::mem::replace(&mut self.setting, setting) == setting)
            & remember(&mut self.lights, &scene.objects.lights)
            & remember(&mut self.marks, scene.marks)
            & remember(&mut self.handprints, scene.handprints)
            & remember(&mut self.beams, &scene.objects.beams)
            & remember(&mut self.leaves, &scene.objects.leaves)
            & self.motion.follow(scene.objects, scene.time, self.frames > 0);
        self.frames = if unchanged { self.frames.saturating_add(1) } else { 0 };

        // Room is made while moving too, so that stopping allocates nothing.
        let refines = scene.redraw == Redraw::Refine;
        self.picture.resize(view.columns, view.rows);
        self.damage.resize(view.packets(), Damage::default());
        self.reflection_damage.resize(view.packets() + 1, Damage::default());
        if refines {
            self.history.resize(history_length(size), Block::default());
        }
        match self.frames {
            0 => Phase::Moving,
            1 => Phase::Settling,
            frames if refines && frames <= REFINING_FRAMES => Phase::Refining(frames),
            _ => Phase::Resting,
        }
    }
}

/// The blocks in the whole tiles that cover a picture.
fn history_length([columns, rows]: [usize; 2]) -> usize {
    columns.next_multiple_of(LANES) * rows.div_ceil(LANES)
}

/// Replaces a record, and says whether it was the same already.
fn remember<T: Copy + PartialEq>(record: &mut Vec<T>, now: &[T]) -> bool {
    let was_same = record == now;
    record.clear();
    record.reserve(USUAL_RECORDS);
    record.extend_from_slice(now);
    was_same
}
