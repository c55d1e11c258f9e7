//! The scene under study, held still, and what has been counted in it.

use std::collections::BTreeMap;

use glam::DVec2;

use figures::surfaces;
use maze::Maze;
use render::probe::{Ending, LineEnd, PixelRay, Probe};
use render::{Camera, Frame, Handprint, MAX_PITCH, Mark, Objects, Pass, Renderer, Scene, surface};
use settings::fit_to_frame;

/// Sight lines and pixels are counted in a picture no wider than this.
const COUNTED_WIDTH: usize = 640;

pub struct Specimen {
    pub maze: Maze,
    pub camera: Camera,
    pub depth: u32,
    pub reflectance: f64,
    pub polished: bool,
    objects: Objects,
    marks: Vec<Mark>,
    handprints: Vec<Handprint>,
    time: f64,
    torch: bool,
    marks_mirrors: bool,
    /// The frame's size, and with it what the counts below are of.
    pub size: [usize; 2],
    studied: Option<Conditions>,
    pub revision: u64,
    /// From left to right, with no depth limit.
    pub lines: Vec<LineEnd>,
    /// By depth.
    cut_short: BTreeMap<u32, f64>,
    probe: Probe,
    sample: Frame,
}

/// What the user can change, and so make the counts stale.
#[derive(Clone, Copy, PartialEq)]
struct Conditions {
    camera: Camera,
    reflectance: f64,
    polished: bool,
}

impl Specimen {
    pub fn new(scene: &Scene) -> Specimen {
        Specimen {
            maze: scene.maze.clone(),
            camera: scene.camera,
            depth: scene.depth,
            reflectance: (f64::from(scene.reflectance) * 1e3).round() / 1e3,
            polished: scene.polish > 0.0,
            objects: scene.objects.clone(),
            marks: scene.marks.to_vec(),
            handprints: scene.handprints.to_vec(),
            time: scene.time,
            torch: scene.torch,
            marks_mirrors: scene.marks_mirrors,
            size: [1, 1],
            studied: None,
            revision: 0,
            lines: Vec::new(),
            cut_short: BTreeMap::new(),
            probe: Probe::default(),
            sample: Frame::default(),
        }
    }

    /// Turns the view, and the body with it, by some degrees to the left and up.
    pub fn look(&mut self, by: DVec2) {
        let turn = if self.camera.mirrored { -by.x } else { by.x };
        self.camera.heading += turn;
        self.camera.pitch = (self.camera.pitch + by.y).clamp(-MAX_PITCH, MAX_PITCH);
        let bodies = self.objects.list.iter_mut().filter(|object| object.surface == surfaces::PLAYER);
        bodies.for_each(|body| body.heading += turn);
    }

    pub fn scene(&self, depth: u32, frame: &Frame) -> Scene<'_> {
        let scene = Scene {
            depth,
            reflectance: self.reflectance as f32,
            polish: f32::from(self.polished),
            time: self.time,
            torch: self.torch,
            marks_mirrors: self.marks_mirrors,
            objects: &self.objects,
            marks: &self.marks,
            handprints: &self.handprints,
            ..Scene::new(&self.maze, self.camera)
        };
        fit_to_frame(scene, frame)
    }

    /// Brings the counts up to date. Counts a revision if the view has changed since they were taken.
    pub fn study(&mut self, renderer: &mut Renderer, frame: &Frame) {
        let size = [frame.width(), frame.height()];
        let studied =
            Some(Conditions { camera: self.camera, reflectance: self.reflectance, polished: self.polished });
        if self.size == size && self.studied == studied {
            return;
        }
        let mut probe = std::mem::take(&mut self.probe);
        let columns = size[0].min(COUNTED_WIDTH);
        self.lines = probe.line_ends(renderer, &self.scene(0, frame), columns);
        self.sample.resize(columns, (columns * size[1]).div_ceil(size[0]));
        self.cut_short.clear();
        self.probe = probe;
        self.size = size;
        self.revision += u64::from(self.studied.is_some());
        self.studied = studied;
    }

    /// The share of the picture that a depth cuts short.
    pub fn cut_short(&mut self, renderer: &mut Renderer, depth: u32, frame: &Frame) -> f64 {
        if let Some(&share) = self.cut_short.get(&depth) {
            return share;
        }
        let share = surface::cut_short(self.surfaces(renderer, depth, frame));
        self.cut_short.insert(depth, share);
        share
    }

    /// A small surface pass, to count pixels in.
    pub fn surfaces(&mut self, renderer: &mut Renderer, depth: u32, frame: &Frame) -> &Frame {
        let mut sample = std::mem::take(&mut self.sample);
        renderer.render(&Scene { pass: Pass::Surface, ..self.scene(depth, frame) }, &mut sample);
        self.sample = sample;
        &self.sample
    }

    pub fn ray(&self, renderer: &mut Renderer, pixel: [usize; 2], frame: &Frame) -> PixelRay {
        Probe::default().pixel_ray(renderer, &self.scene(self.depth, frame), self.size, pixel)
    }

    /// Says how deep a depth really goes here, and why no deeper.
    pub fn reach(&self, depth: u32) -> String {
        let deepest = self.lines.iter().max_by_key(|line| line.bounces);
        let Some(&LineEnd { bounces, ending }) = deepest else { return String::new() };
        let cause = match ending {
            _ if bounces > depth => {
                return format!("Depth {depth} is reached. With no limit, this view goes {bounces} deep.");
            }
            Ending::Pillar => "a pillar ends the last sight line",
            Ending::Wall => "a matte wall ends the last sight line",
            Ending::Darkness => "the light runs out",
            Ending::Limit => "no depth is greater",
        };
        format!("Depth {depth} goes {bounces} deep here: then {cause}.")
    }
}
