//! Parsers for the values that commands share. Clap adds the flag and the value to each message.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::DVec2;

use crate::lattice::Cell;
use crate::maze::Maze;
use crate::render::{Camera, FOV_RANGE, MAX_DEPTH, MAX_IMAGE_SIDE};

/// An image's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    pub heading: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("must be {kind} from {range}")]
    OutOfRange { kind: &'static str, range: String },
    #[error("expected WIDTHxHEIGHT, such as 1920x1080")]
    NotASize,
    #[error("each side must be a whole number from 1 to {MAX_IMAGE_SIDE}")]
    SideOutOfRange,
    #[error("expected three finite numbers as X,Y,HEADING, such as 0.5,0.3,30")]
    NotAPose,
    #[error(
        "the pose {},{},{} is outside the maze, whose start is at {:.3},{:.3},{}",
        pose.position.x, pose.position.y, pose.heading, start.position.x, start.position.y, start.heading
    )]
    OutsideMaze { pose: Pose, start: Pose },
}

/// The camera at a pose, or else at the maze's start. A pose outside the maze is refused.
pub fn camera_at(pose: Option<Pose>, maze: &Maze) -> Result<Camera, ValueError> {
    let Some(Pose { position, heading }) = pose else { return Ok(Camera::at_start(maze)) };
    if maze.contains(Cell::containing(position)) {
        return Ok(Camera::new(position, heading));
    }
    let start = Pose { position: maze.start.centre(), heading: maze.heading };
    Err(ValueError::OutsideMaze { pose: Pose { position, heading }, start })
}

pub fn size(text: &str) -> Result<Size, ValueError> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ValueError::NotASize)?;
    let side = |text| whole(text, 1..=MAX_IMAGE_SIDE).map_err(|_| ValueError::SideOutOfRange);
    Ok(Size { width: side(width)?, height: side(height)? })
}

/// The flag also needs `allow_hyphen_values`, as x may be negative.
pub fn pose(text: &str) -> Result<Pose, ValueError> {
    let numbers: Option<Vec<f64>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|number: &f64| number.is_finite()))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => Ok(Pose { position: DVec2::new(x, y), heading }),
        _ => Err(ValueError::NotAPose),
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

pub fn fraction(text: &str) -> Result<f64, ValueError> {
    number(text, 0.0..=1.0)
}

pub fn whole<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, ValueError> {
    within(text, range, "a whole number")
}

pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, ValueError> {
    within(text, range, "a number")
}

fn within<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
    kind: &'static str,
) -> Result<T, ValueError> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| ValueError::OutOfRange {
        kind,
        range: format!("{} to {}", range.start(), range.end()),
    })
}
