//! The library's public face: make a maze, place a camera, render into a buffer.

use std::fmt;

use glam::DVec2;

use crate::app::props;
use crate::canvas::Frame;
use crate::lattice::Cell;
use crate::maze;
use crate::render::{self, FOV_RANGE, MAX_IMAGE_SIDE};

/// Why a request was refused. Its message names the value and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

fn refusal(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

/// A maze of triangular cells, with its start, keys, gate and orb.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze(maze::Maze);

impl Maze {
    /// Carves `cols` × `rows` cells by Wilson's algorithm, with ten extra openings.
    /// A seed gives the same maze on every platform and in every version.
    pub fn generate(cols: u32, rows: u32, seed: u64) -> Result<Maze, Error> {
        maze::generate(&maze::MazeOptions { cols, rows, seed, ..Default::default() })
            .map(Maze)
            .map_err(refusal)
    }

    /// Reads the text of a maze file.
    pub fn from_json(text: &str) -> Result<Maze, Error> {
        // `fs::read_to_string` leaves a byte-order mark in place.
        maze::format::parse(text.trim_start_matches('\u{feff}')).map(Maze).map_err(refusal)
    }

    /// The text of its maze file.
    pub fn to_json(&self) -> String {
        maze::format::to_text(&self.0)
    }

    /// A camera where the player starts.
    pub fn start(&self) -> Camera {
        let start = self.0.start.centre();
        Camera::new(start.x, start.y, self.0.heading)
    }
}

/// A level camera at eye height. A cell's side is 1 long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// How far east it stands.
    pub x: f64,
    /// How far north it stands.
    pub y: f64,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
    /// The horizontal field of view, from 20 to 150 degrees.
    pub fov: f64,
    /// The most reflections on a sight line, up to 4,096.
    pub depth: u32,
}

impl Camera {
    /// A camera with a field of view of 90° and a depth of 12.
    pub fn new(x: f64, y: f64, heading: f64) -> Camera {
        Camera { x, y, heading, fov: render::DEFAULT_FOV, depth: render::DEFAULT_DEPTH }
    }
}

/// Draws mazes on the threads of the current rayon pool. Keep one: its first frame bakes textures.
pub struct Renderer {
    renderer: render::Renderer,
    frame: Frame,
}

impl Renderer {
    /// A renderer in one of the themes `"palace"`, `"neon"` and `"crystal"`.
    pub fn new(theme: &str) -> Result<Renderer, Error> {
        let unknown = || {
            refusal(format_args!(
                "there is no theme {theme:?}; the themes are {}",
                crate::theme::THEME_NAMES.join(", ")
            ))
        };
        let theme = crate::theme::Theme::built_in(theme).ok_or_else(unknown)?;
        Ok(Renderer { renderer: render::Renderer::new(theme), frame: Frame::default() })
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
        let Camera { x, y, heading, fov, depth } = *camera;
        let position = DVec2::new(x, y);
        if ![width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
            return Err(refusal(format_args!(
                "the size is {width}x{height}; each side must be from 1 to {MAX_IMAGE_SIDE}"
            )));
        }
        if rgba.len() != width * height * 4 {
            return Err(refusal(format_args!(
                "the buffer has {} bytes, and {width}x{height} needs {}",
                rgba.len(),
                width * height * 4
            )));
        }
        if !(position.is_finite() && heading.is_finite() && maze.0.contains(Cell::containing(position))) {
            return Err(refusal(format_args!("the pose {x},{y},{heading} is not in the maze")));
        }
        if !FOV_RANGE.contains(&fov) {
            return Err(refusal(format_args!("the field of view is {fov}; it must be from 20 to 150")));
        }
        if depth > render::MAX_DEPTH {
            return Err(refusal(format_args!("the depth is {depth}; the most is {}", render::MAX_DEPTH)));
        }
        let camera = render::Camera { fov, ..render::Camera::new(position, heading) };
        let props = props::with_body(&maze.0, camera);
        self.frame.resize(width, height);
        self.renderer.render(
            &render::Scene { depth, objects: &props, ..render::Scene::new(&maze.0, camera) },
            &mut self.frame,
        );
        rgba.copy_from_slice(self.frame.bytes());
        Ok(())
    }
}
