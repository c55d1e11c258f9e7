//! Stretching a small picture over a large frame, where no GPU does it.

use rayon::prelude::*;

use render::Frame;

use crate::colour::lerp;

/// Columns stretched at a time: few enough that two rows of them stay on the stack.
const TILE: usize = 512;
const BAND: usize = 32;

/// Fills `target` with `source`, interpolated between pixel centres.
pub fn upscale(source: &Frame, target: &mut Frame) {
    let (width, height) = (target.width(), target.height());
    if source.pixels().is_empty() || target.pixels().is_empty() {
        return;
    }
    target.pixels_mut().par_chunks_mut(width * BAND).enumerate().for_each(|(band, pixels)| {
        for left in (0..width).step_by(TILE) {
            let count = TILE.min(width - left);
            let taps: [Tap; TILE] = std::array::from_fn(|x| Tap::new(left + x, source.width(), width));
            // Each source row is widened once and serves every target row that lies beside it.
            let mut widened = [[0; TILE]; 2];
            let mut held = [usize::MAX; 2];
            for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
                let down = Tap::new(band * BAND + y, source.height(), height);
                for wanted in down.pair {
                    if std::mem::replace(&mut held[wanted % 2], wanted) != wanted {
                        let line = &source.pixels()[wanted * source.width()..][..source.width()];
                        for (pixel, tap) in widened[wanted % 2].iter_mut().zip(&taps[..count]) {
                            *pixel = lerp(line[tap.pair[0]], line[tap.pair[1]], tap.weight);
                        }
                    }
                }
                let [above, below] = down.pair.map(|row| &widened[row % 2]);
                for ((pixel, &above), &below) in row[left..left + count].iter_mut().zip(above).zip(below) {
                    *pixel = lerp(above, below, down.weight);
                }
            }
        }
    });
}

/// The two source pixels on either side of a target pixel's centre.
struct Tap {
    pair: [usize; 2],
    weight: u32,
}

impl Tap {
    fn new(at: usize, source: usize, target: usize) -> Tap {
        let place = ((at as f32 + 0.5) * (source as f32 / target as f32) - 0.5).max(0.0);
        let first = (place as usize).min(source - 1);
        // An S-curve keeps each source pixel's own colour for longer, so an edge stays narrow and has no halo.
        let share = (place - first as f32).min(1.0);
        let weight = (share * share * (3.0 - 2.0 * share) * 256.0) as u32;
        Tap { pair: [first, (first + 1).min(source - 1)], weight }
    }
}
