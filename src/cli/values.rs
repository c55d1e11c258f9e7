//! The limits of the values that commands share. Clap adds the flag and the value to each message.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::DVec2;

use base::value::{self, ValueError};
use maze::Maze;
use maze::lattice::Cell;
use render::{Camera, FOV_RANGE, MAX_DEPTH, MAX_IMAGE_SIDE};

pub use base::value::{fraction, number, whole};

/// An image's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// A pose as typed, which may lie outside the maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseArg {
    pub position: DVec2,
    pub heading: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PoseError {
    #[error("expected three finite numbers as X,Y,HEADING, such as 0.5,0.3,30")]
    NotAPose,
    #[error(
        "the pose {},{},{} is outside the maze, whose start is at {:.3},{:.3},{}",
        pose.position.x, pose.position.y, pose.heading, start.position.x, start.position.y, start.heading
    )]
    OutsideMaze { pose: PoseArg, start: PoseArg },
}

/// The camera at a pose, or else at the maze's start. A pose outside the maze is refused.
pub fn camera_at(pose: Option<PoseArg>, maze: &Maze) -> Result<Camera, PoseError> {
    let Some(PoseArg { position, heading }) = pose else { return Ok(Camera::at_start(maze)) };
    if maze.contains(Cell::containing(position)) {
        return Ok(Camera::new(position, heading));
    }
    let start = PoseArg { position: maze.start.centre(), heading: maze.heading };
    Err(PoseError::OutsideMaze { pose: PoseArg { position, heading }, start })
}

pub fn size(text: &str) -> Result<Size, ValueError> {
    value::size(text, MAX_IMAGE_SIDE).map(|[width, height]| Size { width, height })
}

/// The flag also needs `allow_hyphen_values`, as x may be negative.
pub fn pose(text: &str) -> Result<PoseArg, PoseError> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| number(part, f64::MIN..=f64::MAX).ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => Ok(PoseArg { position: DVec2::new(x, y), heading }),
        _ => Err(PoseError::NotAPose),
    }
}

pub fn depth(text: &str) -> Result<u32, ValueError> {
    whole(text, 0..=MAX_DEPTH)
}

pub fn fov(text: &str) -> Result<f64, ValueError> {
    number(text, FOV_RANGE)
}

pub fn threads(text: &str) -> Result<usize, ValueError> {
    whole(text, 1..=1024)
}

/// One of some named things. The help and the completions list their names.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices = all.iter().map(move |&choice| (name(choice), choice));
    PossibleValuesParser::new(choices.clone().map(|(name, _)| name))
        .try_map(move |text| value::choice(&text, choices.clone()))
}
