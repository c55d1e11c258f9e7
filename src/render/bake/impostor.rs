//! Pictures that stand in for a base or a capital.
//!
//! A turned shape looks alike from every side, so only the distance matters: it sets how far the eye
//! looks down or up on it. There are enough pictures that going from one to the next hardly moves an edge.

use fearless_simd::Fallback;
use glam::{Vec2, Vec4};

use base::work::Pace;
use model::Part;
use theme::EYE_HEIGHT;

use super::art::{Artwork, Extent, Mapping};
use super::bitmap::Bitmap;
use super::ripmap::Ripmap;
use super::texel;
use crate::lighting::{Lighting, Quality};
use crate::simd::*;
use crate::solid::{Axes, Bounds, ColumnRays, Coverage, Fragments, ShadingAngles, Solid, Solids, Standing};

/// Nearer pillars have their mouldings drawn as solids.
const NEAREST: f32 = 1.8;
/// The most texels to a unit in a picture. A pillar that is drawn larger is drawn as solids too.
const FINEST: f32 = 512.0;
/// The focal length of the frame that the steps are sized for: 1920 columns at 90°.
const FOCAL: f32 = 960.0;
/// How far an edge may jump between two pictures, in pixels of that frame, at each quality.
const FULL_JUMP: f32 = 0.4;
const COMPACT_JUMP: f32 = 1.0;
/// With fewer pixels to a unit, a pillar is one picture.
const WHOLE_BELOW: f32 = 80.0;
/// The area that one set of pictures may have in all. Only a moulding as tall as a shaft meets it.
const MOST_AREA: f32 = 0.5;
/// The clear border of a picture, in which its edges soften.
const SIDE_MARGIN: f32 = 0.005;
const END_MARGIN: f32 = 0.01;

/// Pictures in equal steps of the inverse square of the distance, which makes the jumps equal.
pub struct Impostors {
    pub pictures: Vec<Ripmap>,
}

impl Impostors {
    /// Whether pictures will do for a pillar at a place in camera space.
    #[inline(always)]
    pub fn will_do(axis: Vec2, focal: f32) -> bool {
        axis.length_squared() > NEAREST * NEAREST && focal < FINEST * axis.y
    }

    /// Whether one picture will do for the whole of it.
    #[inline(always)]
    pub fn is_far(axis: Vec2, focal: f32) -> bool {
        focal < WHOLE_BELOW * axis.y && axis.y > 2.0 * NEAREST
    }

    #[inline(always)]
    pub fn seen_from(&self, axis: Vec2) -> &Ripmap {
        let step = self.pictures.len() as f32 * (NEAREST * NEAREST) / axis.length_squared();
        &self.pictures[(step as usize).min(self.pictures.len() - 1)]
    }
}

/// How one picture is taken.
struct Shot {
    extent: Extent,
    /// From the eye to the pillar's axis.
    distance: f32,
    /// Texels a unit.
    density: f32,
}

/// The pictures of some mouldings, farthest first.
pub async fn bitmaps(parts: &[Part], shaft_radius: f32, lighting: &Lighting, pace: &Pace) -> Vec<Bitmap> {
    let Bounds { radius, bottom, top } = Bounds::of(parts);
    let from_eye_level = (bottom - EYE_HEIGHT).abs().max((top - EYE_HEIGHT).abs());
    let count_for = |jump: f32| {
        let wanted = from_eye_level * radius * FOCAL / (2.0 * jump * NEAREST * NEAREST);
        wanted.min(MOST_AREA / (radius * (top - bottom))).ceil()
    };
    let count = match lighting.quality {
        Quality::Draft => 1.0,
        Quality::Compact => count_for(COMPACT_JUMP),
        Quality::Full => count_for(FULL_JUMP),
    };
    let finest = if lighting.quality == Quality::Draft { lighting.density() } else { FINEST };
    let mut bitmaps = Vec::new();
    for step in 0..count as usize {
        let distance = NEAREST * (count / (step as f32 + 0.5)).sqrt();
        // The front and the back stand above and below the middle in the picture.
        let margin = radius * from_eye_level / (distance - radius) + END_MARGIN;
        let extent = Extent {
            width: radius + SIDE_MARGIN,
            bottom: bottom - margin,
            top: top + margin,
            mapping: Mapping::Round,
        };
        // Twice what 1920 columns need, for larger frames.
        let density = (2.0 * FOCAL * ((step as f32 + 1.0) / count).sqrt() / NEAREST).min(finest);
        bitmaps.push(render(parts, shaft_radius, lighting, Shot { extent, distance, density }));
        pace.end_slice().await;
    }
    bitmaps
}

/// A far pillar, with its base and capital over its shaft, which has a share of its full width.
pub fn whole_pillar(parts: &[Part], widest: f32, lighting: &Lighting, shaft: &Artwork, share: f32) -> Bitmap {
    let radius = shaft.extent.width * share;
    let top = parts.iter().map(|part| Bounds::of(&[*part]).top).fold(shaft.extent.top, f32::max);
    let extent = Extent {
        width: widest + SIDE_MARGIN,
        bottom: -END_MARGIN,
        top: top + END_MARGIN,
        mapping: Mapping::Round,
    };
    // From twice the distance at which it comes into use, and four times as fine as it is ever drawn.
    let shot = Shot { extent, distance: 2.0 * FOCAL / WHOLE_BELOW, density: 4.0 * WHOLE_BELOW };
    let mut bitmap = render(parts, radius, lighting, shot);
    let [width, height] = bitmap.texel_size();
    let rows = bitmap.rows;
    for (index, texel) in bitmap.texels.iter_mut().enumerate() {
        let across = (index / rows) as f32 * width;
        let level = extent.top - ((index % rows) as f32 + 0.5) * height;
        if (0.0..shaft.extent.top).contains(&level) {
            let covered = ((radius - across) / width).clamp(0.0, 1.0) * (1.0 - texel.w);
            let (light, _) = (shaft.at)((across + width / 2.0).min(radius) / share, level);
            *texel += light.extend(1.0) * covered;
        }
    }
    bitmap
}

fn render(parts: &[Part], shaft_radius: f32, lighting: &Lighting, shot: Shot) -> Bitmap {
    let Shot { extent, distance, density } = shot;
    let mut solids = Solids::default();
    solids.add(parts, lighting, Standing::default());
    let mut bitmap = Bitmap::new(extent, [density; 2]);
    let [width, height] = bitmap.texel_size();
    for (column, texels) in bitmap.texels.chunks_mut(bitmap.rows).enumerate() {
        let across = (column as f32 + 0.5) * width;
        // The shaft hides whatever of the mouldings lies behind its front.
        let half_chord_squared = shaft_radius.powi(2) - across.powi(2);
        let far = if half_chord_squared > 0.0 { distance - half_chord_squared.sqrt() } else { f32::MAX };
        let slope = |row: usize| (extent.top - (row as f32 + 0.5) * height - EYE_HEIGHT) / distance;
        render_column(&solids.parts[..parts.len()], Vec2::new(across, distance), far, density, slope, texels);
        texels.iter_mut().filter(|texel| texel.w < texel::CLEAR).for_each(|texel| *texel = Vec4::ZERO);
    }
    bitmap
}

/// One column of a picture of some parts, whose axis stands at `axis` as the eye looks straight ahead.
/// Each texel gets colour times opacity, and opacity. Nothing shows beyond `far`.
fn render_column(
    solids: &[Solid],
    axis: Vec2,
    far: f32,
    scale: f32,
    slope_of_row: impl Fn(usize) -> f32,
    texels: &mut [Vec4],
) {
    let simd = Fallback::new();
    let straight_ahead = splat(simd, 0.0);
    let axes = Axes::unturned(axis);
    let mut fragments = vec![Fragments::default(); texels.len().div_ceil(LANES)];
    for solid in solids {
        let rays = ColumnRays::new(solid.from, &axes, straight_ahead, splat(simd, axis.y), EYE_HEIGHT);
        let coverage = Coverage::new(solid, scale * axis.y, EYE_HEIGHT, scale);
        for (block, fragments) in fragments.iter_mut().enumerate() {
            let slope = Floats::from_fn(simd, |row| slope_of_row(block * LANES + row));
            let hit = solid.meet(&rays, 0, slope);
            let alpha = coverage.inside(&hit, slope).saturate() * coverage.fullest;
            let alpha = alpha.only(hit.depth.simd_lt(far));
            if alpha.simd_gt(0.0).any_true() {
                let colour = solid.material.shade(ShadingAngles::new(hit.normal, rays.unit_rays(0, slope)));
                fragments.add(colour, alpha, hit.depth, scale);
            }
        }
    }
    for (row, texel) in texels.iter_mut().enumerate() {
        let Fragments { colour, coverage, .. } = &fragments[row / LANES];
        let row = row % LANES;
        *texel = Vec4::new(colour[0][row], colour[1][row], colour[2][row], coverage[row]);
    }
}
