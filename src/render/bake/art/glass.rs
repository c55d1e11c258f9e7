//! The marks that give a mirror away. They scatter the general light, and shed none on the hall.

use glam::{Vec2, Vec3};

use theme::Theme;

use super::artwork::{Artwork, Extent, Mapping};
use super::shapes::*;
use crate::lighting::Lighting;

/// The glass ends this far from the middle of its side, in a ground edge of this width.
const RIM: f32 = 0.47;
const BEVEL: f32 = 0.024;
/// The upright bevel's picture starts this far from the middle of the side.
pub const BEVEL_OFFSET: f32 = 0.44;

/// The ground edge of the glass, which catches the light.
fn bevel(lighting: &Lighting, across: f32, height: f32, from_rim: f32) -> (Vec3, f32) {
    const GLASS_GREEN: Vec3 = Vec3::new(0.6, 0.8, 0.75);
    const OPACITY: f32 = 0.07;
    // A bright, uneven line runs where the bevel meets the flat.
    let unevenness = 0.2 + 0.25 * clouds(Vec2::new(across, height) * 6.0);
    let glint = falloff(from_rim - BEVEL + 0.001, 0.0016) * unevenness;
    (lighting.above * GLASS_GREEN, glint.max(OPACITY * inside(from_rim - BEVEL)))
}

/// Beside a pillar.
pub fn upright_bevel<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    let extent = Extent {
        width: RIM - BEVEL_OFFSET,
        bottom: BEVEL,
        top: theme.arch.spring.0,
        mapping: Mapping::Decal,
    };
    Artwork::new(extent, [lighting.density() / 2.0, 64.0], move |across, height| {
        bevel(lighting, BEVEL_OFFSET + across, height, RIM - BEVEL_OFFSET - across)
    })
}

/// Along the floor.
pub fn level_bevel(lighting: &Lighting) -> Artwork<'_> {
    let extent = Extent { width: RIM, bottom: 0.0, top: BEVEL + 0.006, mapping: Mapping::Decal };
    Artwork::new(extent, [64.0, lighting.density() / 2.0], move |across, height| {
        bevel(lighting, across, height, height.min(RIM - across))
    })
}

/// A mirror's smudge shows only from nearer than this.
pub const SMUDGE_RANGE: f32 = 1.1;
pub const SMUDGE_WIDTH: f32 = 0.1;

pub fn smudge(lighting: &Lighting) -> Artwork<'_> {
    let extent = Extent { width: SMUDGE_WIDTH, bottom: 0.72, top: 0.86, mapping: Mapping::Decal };
    Artwork::new(extent, [256.0, 256.0], move |across, height| {
        let point = Vec2::new(across / SMUDGE_WIDTH, (height - 0.79) / 0.07);
        let wiped =
            smooth_step(0.35, 0.8, clouds(Vec2::new(point.x * 2.0, (point.y + point.x * point.x) * 6.0)));
        (lighting.above * 0.6, 0.09 * wiped * smooth_step(1.0, 0.3, point.length()))
    })
}

pub const HAND_OFFSET: f32 = 0.09;

/// A right hand, whose middle is at `across = HAND_OFFSET` and height 0.
pub fn handprint(lighting: &Lighting) -> Artwork<'_> {
    /// The palm in three strokes, the thumb and the fingers: the two ends and the radius of each.
    const PADS: [([f32; 2], [f32; 2], f32); 8] = [
        ([-0.012, -0.04], [0.014, -0.038], 0.017),
        ([0.02, -0.03], [0.021, -0.004], 0.012),
        ([-0.018, 0.0], [0.014, 0.001], 0.011),
        ([-0.037, -0.024], [-0.06, -0.002], 0.008),
        ([-0.023, 0.022], [-0.033, 0.06], 0.007),
        ([-0.005, 0.025], [-0.007, 0.071], 0.007),
        ([0.012, 0.023], [0.018, 0.064], 0.0068),
        ([0.029, 0.016], [0.042, 0.044], 0.006),
    ];
    let extent = Extent { width: 2.0 * HAND_OFFSET, bottom: -0.07, top: 0.09, mapping: Mapping::Decal };
    Artwork::new(extent, [lighting.density() * 0.75; 2], move |across, height| {
        let point = Vec2::new(across - HAND_OFFSET, height);
        let outside = PADS
            .iter()
            .map(|&(from, to, radius)| segment(point, from.into(), to.into()) - radius)
            .fold(f32::MAX, f32::min);
        // Skin leaves its ridges, most where it pressed hardest, and nothing in its creases.
        let pressed = smooth_step(0.001, -0.008, outside + 0.006 * (clouds(point * 70.0) - 0.5));
        let ridges = (outside * 1500.0 + 9.0 * clouds(point * 45.0)).sin().mul_add(0.35, 0.65);
        let creases = smooth_step(0.0006, 0.0022, repeat(point.y + 9.0 * point.x * point.x - 0.016, 0.021));
        // The hand slid a little as it left.
        let slid =
            smooth_step(0.5, 0.8, clouds(point * Vec2::new(260.0, 14.0))) * falloff(outside.max(0.0), 0.008);
        (lighting.above * 0.45, 0.3 * pressed * ridges * creases + 0.05 * slid)
    })
}
