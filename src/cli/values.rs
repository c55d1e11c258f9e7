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

/// The camera at a pose, or else at the maze's start. A pose outside the maze is refused.
pub fn camera_at(pose: Option<Pose>, maze: &Maze) -> Result<Camera, String> {
    let Some(Pose { position, heading }) = pose else { return Ok(Camera::at_start(maze)) };
    if maze.contains(Cell::containing(position)) {
        return Ok(Camera::new(position, heading));
    }
    let start = maze.start.centre();
    Err(format!(
        "the pose {},{},{heading} is outside the maze, whose start is at {:.3},{:.3},{}",
        position.x, position.y, start.x, start.y, maze.heading
    ))
}

pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 1920x1080")?;
    let side = |text| whole(text, 1..=MAX_IMAGE_SIDE).map_err(|cause| format!("each side {cause}"));
    Ok(Size { width: side(width)?, height: side(height)? })
}

/// The flag also needs `allow_hyphen_values`, as x may be negative.
pub fn pose(text: &str) -> Result<Pose, String> {
    let numbers: Option<Vec<f64>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|number: &f64| number.is_finite()))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => Ok(Pose { position: DVec2::new(x, y), heading }),
        _ => Err("expected three finite numbers as X,Y,HEADING, such as 0.5,0.3,30".into()),
    }
}

pub fn depth(text: &str) -> Result<u32, String> {
    whole(text, 0..=MAX_DEPTH)
}

pub fn fov(text: &str) -> Result<f64, String> {
    number(text, FOV_RANGE)
}

pub fn threads(text: &str) -> Result<usize, String> {
    whole(text, 1..=1024)
}

pub fn fraction(text: &str) -> Result<f64, String> {
    number(text, 0.0..=1.0)
}

pub fn whole<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    within(text, range, "a whole number")
}

pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    within(text, range, "a number")
}

fn within<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
    kind: &str,
) -> Result<T, String> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("must be {kind} from {} to {}", range.start(), range.end()))
}
