//! Refines a still picture: frames with narrower filters, each shifted within the pixel, are averaged.

use crate::shade::Columns;
use crate::simd::*;
use crate::view::View;

/// The frames in the mean, counting the first, which is not shifted.
pub const REFINING_FRAMES: u32 = 12;
const FILTER_WIDTH: f32 = 0.6;
/// The width of the pixel over which the shifts are spread.
const SPREAD: f64 = 0.8;
/// Steps of the golden ratio spread any run of frames evenly.
const GOLDEN: f64 = 0.618_033_988_75;

pub fn jittered(view: View, frame: u32) -> View {
    let shift = ((f64::from(frame) * GOLDEN).fract() - 0.5) * SPREAD;
    View { centre: view.centre - shift, filter_width: FILTER_WIDTH, ..view }
}

/// Adds a painted packet to the mean of so many frames, and leaves the mean in its place.
#[inline(always)]
pub fn accumulate<S: Isa>(simd: S, columns: &mut Columns, history: &mut [Block], frames: u32) {
    let share = Pixels::splat(simd, [ONE / frames as i16; 4]);
    for (mean, block) in history.iter_mut().zip(columns.tiles().as_flattened_mut()) {
        if frames > 1 {
            Pixels::load(simd, &mean.0).lerp(Pixels::load(simd, &block.0), share).store(&mut block.0);
        }
        *mean = *block;
    }
}
