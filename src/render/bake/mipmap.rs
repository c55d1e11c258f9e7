//! Mipmaps of the floor and the ceiling, which repeat with the lattice.
//!
//! A pattern has all the lattice's symmetry, so it looks the same in every mirror, and a sixth of one
//! cell serves the whole unfolded plane. A point is named by its two lesser barycentric weights.

use glam::{IVec2, Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use base::work::Pace;

use super::texel::{self, PAINTED_TOGETHER, PAINTING_EFFORT};

/// Each level has this share of the last one's texels along a side.
const SHRINK: f32 = 5.0 / 7.0;
/// The radius of the cone that filters a level, in its own texels.
const FILTER_RADIUS: f32 = 1.26;

/// Texel `(least, middle)` is at `start + least * stride + middle`, for weights in units of the side.
#[derive(Clone, Copy, Debug)]
pub struct MipLevel {
    /// Half the texels along a side of a cell.
    pub half_side: i16,
    pub start: i32,
}

impl MipLevel {
    pub fn stride(&self) -> i32 {
        i32::from(self.half_side) + 1
    }

    fn side(&self) -> i32 {
        2 * i32::from(self.half_side)
    }

    /// The least weight is at most a third, and may be rounded up.
    fn texels(&self) -> usize {
        (self.stride() * (self.side() / 3 + 2)) as usize
    }

    /// The weights, least first, of a texel's centre anywhere in the lattice.
    fn fold(&self, point: IVec2) -> [i32; 3] {
        let side = self.side();
        let IVec2 { x: a, y: b } = point.rem_euclid(IVec2::splat(side));
        let [a, b, c] = if a + b <= side { [a, b, side - a - b] } else { [side - a, side - b, a + b - side] };
        let least = a.min(b).min(c);
        let most = a.max(b).max(c);
        [least, side - least - most, most]
    }

    fn point(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.stride(), index as i32 / self.stride())
    }
}

pub struct Mipmap {
    /// The light of the largest code.
    pub peak: Vec3A,
    /// Finest first.
    levels: Vec<MipLevel>,
}

impl Mipmap {
    /// Samples `at`, which takes barycentric weights and gives light and gloss.
    pub async fn new(
        side: usize,
        at: impl Fn([f32; 3]) -> (Vec3, f32) + Sync,
        texels: &mut Vec<u32>,
        pace: &Pace,
    ) -> Mipmap {
        let mut level = MipLevel { half_side: (side / 2) as i16, start: texels.len() as i32 };
        let mut image = sample(level, pace, |point| {
            let (colour, gloss) = at(level.fold(point).map(|weight| weight as f32 / level.side() as f32));
            colour.extend(gloss)
        })
        .await;
        let peak = texel::peak(image.iter().map(|texel| texel.truncate()));
        let mut levels = Vec::new();
        loop {
            levels.push(level);
            let encode =
                |(place, texel): (usize, &Vec4)| texel::encode(texel.truncate() / peak, texel.w, place);
            texels.extend(image.iter().enumerate().map(encode));
            if level.half_side == 1 {
                return Mipmap { peak: peak.into(), levels };
            }
            let half_side = ((f32::from(level.half_side) * SHRINK) as i16).max(1);
            let coarser = MipLevel { half_side, start: texels.len() as i32 };
            let ratio = f32::from(level.half_side) / f32::from(half_side);
            image = sample(coarser, pace, |point| {
                filter(level, &image, point.as_vec2() * ratio, FILTER_RADIUS * ratio)
            })
            .await;
            level = coarser;
        }
    }

    /// Where its texels begin.
    pub fn start(&self) -> usize {
        self.levels[0].start as usize
    }

    /// The finest level with no more texels along a side than wanted.
    pub fn level(&self, wanted: f32) -> MipLevel {
        let too_fine = self.levels.partition_point(|level| level.side() as f32 > wanted);
        self.levels[too_fine.min(self.levels.len() - 1)]
    }
}

async fn sample(level: MipLevel, pace: &Pace, at: impl Fn(IVec2) -> Vec4 + Sync) -> Vec<Vec4> {
    /// Fewer texels than this are not worth handing to another thread.
    const LEAST_SHARE: usize = 256;
    let mut image = Vec::with_capacity(level.texels());
    for first in (0..level.texels()).step_by(PAINTED_TOGETHER) {
        let end = level.texels().min(first + PAINTED_TOGETHER);
        let indices = (first..end).into_par_iter().with_min_len(LEAST_SHARE);
        image.par_extend(indices.map(|index| at(level.point(index))));
        pace.spend((end - first) * PAINTING_EFFORT).await;
    }
    image
}

/// The mean of a level under a cone.
fn filter(level: MipLevel, image: &[Vec4], centre: Vec2, radius: f32) -> Vec4 {
    // The lattice's axes are 60° apart, so a circle reaches farther along each than its radius.
    let reach = radius * 2.0 / 3f32.sqrt();
    let low = (centre - reach).ceil().as_ivec2();
    let high = (centre + reach).floor().as_ivec2();
    let mut sum = Vec4::ZERO;
    let mut total = 0.0;
    for point in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
        let offset = point.as_vec2() - centre;
        let weight = radius - (offset.length_squared() + offset.x * offset.y).sqrt();
        if weight > 0.0 {
            let [least, middle, _] = level.fold(point);
            sum += image[(least * level.stride() + middle) as usize] * weight;
            total += weight;
        }
    }
    sum / total
}
