//! Pictures that stand in for a base or a capital.
//!
//! A turned shape looks alike from every side, so only the distance matters: it sets how far the eye
//! looks down or up on it. There are enough pictures that going from one to the next moves no edge by
//! as much as half a pixel at 1920 columns, or in a browser by more than one.

use glam::{Vec2, Vec3A, Vec4};

use model::Part;
use theme::EYE_HEIGHT;

use super::art::{Artwork, Extent, Form};
use super::sheet::Sheet;
use super::task::pause;
use super::{Lighting, Quality, Ripmap};
use crate::prepare::{Bounds, Solids};
use crate::shade::photograph;

/// Nearer pillars, and those drawn larger than the pictures are, have their mouldings drawn as solids.
const NEAREST: f32 = 1.8;
const FINEST: f32 = 512.0;
/// Pixels for a unit at a distance of 1, in the frame that the steps are sized for.
const FOCAL: f32 = 960.0;
/// How far an edge may jump between two pictures, in pixels. A browser holds the pictures once for each worker.
const JUMP: f32 = if cfg!(target_arch = "wasm32") { 1.0 } else { 0.4 };
/// With fewer pixels to a unit, a pillar is one picture.
const WHOLE_BELOW: f32 = 80.0;
/// The area that one set of pictures may have in all. Only a moulding as tall as a shaft meets it.
const MOST_AREA: f32 = 0.5;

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

/// The pictures of some mouldings, farthest first.
pub async fn sheets(parts: &[Part], shaft_radius: f32, lighting: &Lighting) -> Vec<Sheet> {
    let Bounds { radius, bottom, top } = Bounds::of(parts);
    let from_eye_level = (bottom - EYE_HEIGHT).abs().max((top - EYE_HEIGHT).abs());
    let wanted = from_eye_level * radius * FOCAL / (2.0 * JUMP * NEAREST * NEAREST);
    let (count, finest) = match lighting.quality {
        Quality::Draft => (1.0, lighting.density()),
        Quality::Full => (wanted.min(MOST_AREA / (radius * (top - bottom))).ceil(), FINEST),
    };
    let mut sheets = Vec::new();
    for step in 0..count as usize {
        let distance = NEAREST * (count / (step as f32 + 0.5)).sqrt();
        // The front and the back stand above and below the middle in the picture.
        let margin = radius * from_eye_level / (distance - radius) + 0.01;
        let extent =
            Extent { width: radius + 0.005, bottom: bottom - margin, top: top + margin, form: Form::Round };
        // Twice what 1920 columns need, for larger frames.
        let density = (2.0 * FOCAL * ((step as f32 + 1.0) / count).sqrt() / NEAREST).min(finest);
        sheets.push(picture(parts, shaft_radius, lighting, extent, [distance, density]));
        pause().await;
    }
    sheets
}

/// A far pillar, with its base and capital over its shaft.
pub fn whole_pillar(parts: &[Part], widest: f32, lighting: &Lighting, shaft: &Artwork) -> Sheet {
    let Extent { width: radius, top, .. } = shaft.extent;
    let top = parts.iter().map(|part| Bounds::of(&[*part]).top).fold(top, f32::max);
    let extent = Extent { width: widest + 0.005, bottom: -0.01, top: top + 0.01, form: Form::Round };
    let mut sheet = picture(parts, radius, lighting, extent, [2.0 * FOCAL / WHOLE_BELOW, 4.0 * WHOLE_BELOW]);
    let [width, height] = sheet.texel_size();
    let rows = sheet.rows;
    for (index, texel) in sheet.texels.iter_mut().enumerate() {
        let aside = (index / rows) as f32 * width;
        let level = extent.top - ((index % rows) as f32 + 0.5) * height;
        if (0.0..shaft.extent.top).contains(&level) {
            let covered = ((radius - aside) / width).clamp(0.0, 1.0) * (1.0 - texel.w);
            *texel += (shaft.at)((aside + width / 2.0).min(radius), level).0.extend(1.0) * covered;
        }
    }
    sheet
}

fn picture(
    parts: &[Part],
    shaft_radius: f32,
    lighting: &Lighting,
    extent: Extent,
    [distance, density]: [f32; 2],
) -> Sheet {
    let mut solids = Solids::default();
    let mut sheet = Sheet::new(extent, [density; 2]);
    solids.add(parts, lighting, Vec3A::ONE);
    let [width, height] = sheet.texel_size();
    for (column, texels) in sheet.texels.chunks_mut(sheet.rows).enumerate() {
        let aside = (column as f32 + 0.5) * width;
        let shaft = shaft_radius.powi(2) - aside.powi(2);
        let far = if shaft > 0.0 { distance - shaft.sqrt() } else { f32::MAX };
        let slope = |row: usize| (extent.top - (row as f32 + 0.5) * height - EYE_HEIGHT) / distance;
        photograph(&solids.parts[..parts.len()], Vec2::new(aside, distance), far, density, slope, texels);
        texels.iter_mut().filter(|texel| texel.w < 0.5 / 255.0).for_each(|texel| *texel = Vec4::ZERO);
    }
    sheet
}
