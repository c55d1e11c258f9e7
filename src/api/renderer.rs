//! The renderer, which draws what a camera sees into a buffer.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::DVec2;

use figures::{Moment, props};
use render::{FOV_RANGE, Frame, MAX_DEPTH, MAX_IMAGE_SIDE, MAX_PITCH, Scene};
use theme::{THEME_NAMES, Theme};

use crate::api::{Camera, Cell, Error, ErrorKind, Maze};

/// Seconds. Beyond this, rounding would make motion jerky.
const MAX_TIME: f64 = 1e9;

impl Camera {
    fn checked(&self, maze: &Maze) -> Result<render::Camera, Error> {
        let Camera { x, y, heading, pitch, fov, depth } = *self;
        let position = DVec2::new(x, y);
        if !(position.is_finite() && heading.is_finite() && maze.contains(Cell::containing(x, y))) {
            let cause = format_args!("the pose {x},{y},{heading} is not in the maze");
            return Err(Error::new(ErrorKind::OutsideMaze, cause));
        }
        within("field of view", fov, FOV_RANGE)?;
        within("pitch", pitch, -MAX_PITCH..=MAX_PITCH)?;
        if depth > MAX_DEPTH {
            let cause = format_args!("the depth is {depth}; the most is {MAX_DEPTH}");
            return Err(Error::new(ErrorKind::OutOfRange, cause));
        }
        Ok(render::Camera { pitch, fov, ..render::Camera::new(position, heading) })
    }
}

/// How a frame is drawn. Start from the default, and set the fields that should differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Seconds, for all that spins, floats or flickers. The default is 0.
    pub time: f64,
    /// The share of light that a mirror returns, from 0 to 1. The default is 0.95.
    pub reflectance: f64,
    /// Whether the mirrors show a player standing at the camera. They do by default.
    pub body: bool,
    /// What the pixels stand for. The default is the picture.
    pub pass: Pass,
}

impl Default for RenderOptions {
    fn default() -> RenderOptions {
        let reflectance = render::DEFAULT_REFLECTANCE.into();
        RenderOptions { time: 0.0, reflectance, body: true, pass: Pass::Colour }
    }
}

/// What the pixels of a frame stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// The picture.
    Colour,
    /// Green × 256 + blue counts the reflections on the way. Red is what the line ends on: 0 the depth
    /// limit, 1 floor, 2 ceiling, 3 matte wall, 4 pillar, 5 arch, 6 orb, 7 key, 8 gate, 9 player, 10 other.
    Surface,
    /// A colour for each count of reflections.
    Bounces,
    /// A colour for each portal span.
    Spans,
}

/// The work that a frame took.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Triangles entered, counted once for each span through which they are seen.
    pub cells_visited: u64,
    /// The most reflections on any sight line.
    pub deepest_bounce: u32,
}

/// Draws mazes on the threads of the current rayon pool. Keep one: its first frame bakes textures.
pub struct Renderer {
    renderer: render::Renderer,
    frame: Frame,
}

impl Renderer {
    /// A renderer in one of the themes `"palace"`, `"neon"`, `"crystal"` and `"lanterns"`.
    pub fn new(theme: &str) -> Result<Renderer, Error> {
        Theme::built_in(theme).map(Renderer::with_theme).ok_or_else(|| {
            let cause = format!("there is no theme {theme:?}; the themes are {}", THEME_NAMES.join(", "));
            Error::new(ErrorKind::UnknownTheme, cause)
        })
    }

    /// A renderer in the theme that the text of a theme file describes.
    pub fn from_theme_toml(text: &str) -> Result<Renderer, Error> {
        let parsed = Theme::parse(super::without_bom(text));
        parsed.map(Renderer::with_theme).map_err(|cause| Error::new(ErrorKind::ThemeFile, cause))
    }

    fn with_theme(theme: Theme) -> Renderer {
        Renderer { renderer: render::Renderer::new(theme), frame: Frame::default() }
    }

    /// Fills `rgba` with a picture of `width` × `height`: sRGB, four bytes a pixel, rows from the top.
    pub fn render(
        &mut self,
        maze: &Maze,
        camera: &Camera,
        width: usize,
        height: usize,
        rgba: &mut [u8],
    ) -> Result<(), Error> {
        self.render_with(maze, camera, &RenderOptions::default(), width, height, rgba).map(drop)
    }

    /// As [`Renderer::render`], with options. Returns the work that the frame took.
    pub fn render_with(
        &mut self,
        maze: &Maze,
        camera: &Camera,
        options: &RenderOptions,
        width: usize,
        height: usize,
        rgba: &mut [u8],
    ) -> Result<Stats, Error> {
        let RenderOptions { time, reflectance, body, pass } = *options;
        check_size(width, height, rgba.len())?;
        let depth = camera.depth;
        let camera = camera.checked(maze)?;
        within("time", time, -MAX_TIME..=MAX_TIME)?;
        within("reflectance", reflectance, 0.0..=1.0)?;
        let pass = match pass {
            Pass::Colour => render::Pass::Colour,
            Pass::Surface => render::Pass::Surface,
            Pass::Bounces => render::Pass::Bounces,
            Pass::Spans => render::Pass::Spans,
        };
        let torch = maze.0.decor.dark;
        let objects =
            &props::still_life(&maze.0, camera, body, Moment::new(self.renderer.theme(), time, torch));
        let marks = &props::hinge_arcs(&maze.0).collect::<Vec<_>>();
        let reflectance = reflectance as f32;
        let scene =
            Scene { depth, time, reflectance, pass, torch, objects, marks, ..Scene::new(&maze.0, camera) };
        self.frame.resize(width, height);
        let stats = self.renderer.render(&scene, &mut self.frame);
        rgba.copy_from_slice(self.frame.bytes());
        Ok(Stats { cells_visited: stats.cells_visited, deepest_bounce: stats.deepest_bounce })
    }
}

fn check_size(width: usize, height: usize, bytes: usize) -> Result<(), Error> {
    let cause = if ![width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        format!("the size is {width}x{height}; each side must be from 1 to {MAX_IMAGE_SIDE}")
    } else if bytes != width * height * 4 {
        format!("the buffer has {bytes} bytes, and {width}x{height} needs {}", width * height * 4)
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::ImageSize, cause))
}

fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = format!("the {name} is {value}; it must be from {} to {}", range.start(), range.end());
    Err(Error::new(ErrorKind::OutOfRange, cause))
}
