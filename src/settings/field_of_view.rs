//! The field of view in a window of any shape.

use std::ops::RangeInclusive;

use render::{Frame, Scene};

/// In degrees.
pub const FOV_RANGE: RangeInclusive<f64> = 20.0..=150.0;
/// The field of view is the user's up to this shape of window. A wider one adds to it at the sides.
const WIDEST_USUAL: f64 = 16.0 / 9.0;
/// It lets 1366 by 768, and sizes that the render scale has rounded, count as 16:9.
const MARGIN: f64 = 1.01;

/// Widens the view of a scene that is to fill the window, if that is a wide one.
pub fn fit_to_frame<'a>(mut scene: Scene<'a>, frame: &Frame) -> Scene<'a> {
    scene.camera.fov = widen(scene.camera.fov, frame.width() as f64 / frame.height() as f64);
    scene
}

pub fn widen(fov: f64, aspect: f64) -> f64 {
    if aspect > WIDEST_USUAL * MARGIN {
        let half = ((fov / 2.0).to_radians().tan() * aspect / WIDEST_USUAL).atan();
        return (2.0 * half.to_degrees()).min(*FOV_RANGE.end());
    }
    fov
}
