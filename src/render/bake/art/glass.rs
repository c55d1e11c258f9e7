//! What stands in a side: a matte wall, dull glass, or the marks that give a mirror away.

use glam::{Vec2, Vec3};

use super::shapes::*;
use super::{Artwork, Extent, Form, Lighting};
use crate::theme::{CEILING_HEIGHT, Theme};

const WHOLE_SIDE: Extent = Extent { width: 0.5, bottom: 0.0, top: CEILING_HEIGHT, form: Form::Wall };

/// The light on a wall: from the arch above and the strip below, shadowed by the pillars.
fn wall_light(theme: &Theme, lighting: &Lighting, across: f32, height: f32) -> Vec3 {
    let under_arch = (theme.arch_outline().smooth_edge(across) - height).max(0.0);
    let strips = lighting.strip * (0.1 * falloff(under_arch, 0.3) + 0.04 * falloff(height, 0.15));
    (lighting.above * 0.35 + strips) * (1.0 - 0.6 * falloff(0.48 - across, 0.06))
}

pub fn matte<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    Artwork::new(WHOLE_SIDE, [lighting.density() * 0.375, lighting.density() / 4.0], move |across, height| {
        let from_frame = (across - 0.33)
            .max(0.42 - height)
            .max(height + 0.12 - theme.arch_outline().smooth_edge(across * 1.25));
        let relief = |distance: f32, half_width: f32| {
            1.0 + line(distance, half_width) * (bead(distance / half_width) - 1.0)
        };
        let dado =
            (1.0 - 0.5 * inside(height - 0.3)) * relief(height - 0.3, 0.014) * relief(height - 0.03, 0.03);
        let plaster = 0.85 + 0.25 * clouds(Vec2::new(across, height) * 14.0);
        (
            theme.wall.matte.0
                * plaster
                * dado
                * relief(from_frame, 0.012)
                * wall_light(theme, lighting, across, height),
            1.0,
        )
    })
}

pub fn dull<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    Artwork::new(WHOLE_SIDE, [64.0, 256.0], move |across, height| {
        (theme.wall.dull_glass.0 * (wall_light(theme, lighting, across, height) + lighting.above * 0.4), 1.0)
    })
}

/// The glass ends this far from the middle of its side, in a ground edge of this width.
const RIM: f32 = 0.47;
const BEVEL: f32 = 0.024;
/// The upright bevel's picture starts this far from the middle of the side.
pub const BEVEL_OFFSET: f32 = 0.44;

/// The ground edge of the glass, which catches the light.
fn bevel(lighting: &Lighting, across: f32, height: f32, from_rim: f32) -> (Vec3, f32) {
    let glint =
        falloff(from_rim - BEVEL + 0.001, 0.0016) * (0.2 + 0.25 * clouds(Vec2::new(across, height) * 6.0));
    (lighting.above * Vec3::new(0.6, 0.8, 0.75), glint.max(0.07 * inside(from_rim - BEVEL)))
}

/// Beside a pillar.
pub fn upright_bevel<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    let extent =
        Extent { width: RIM - BEVEL_OFFSET, bottom: BEVEL, top: theme.arch.spring.0, form: Form::Decal };
    Artwork::new(extent, [lighting.density() / 2.0, 64.0], move |across, height| {
        bevel(lighting, BEVEL_OFFSET + across, height, RIM - BEVEL_OFFSET - across)
    })
}

/// Along the floor.
pub fn level_bevel(lighting: &Lighting) -> Artwork<'_> {
    let extent = Extent { width: RIM, bottom: 0.0, top: BEVEL + 0.006, form: Form::Decal };
    Artwork::new(extent, [64.0, lighting.density() / 2.0], move |across, height| {
        bevel(lighting, across, height, height.min(RIM - across))
    })
}

/// A mirror's smudge shows only from nearer than this.
pub const SMUDGE_RANGE: f32 = 1.1;
pub const SMUDGE_WIDTH: f32 = 0.1;

pub fn smudge(lighting: &Lighting) -> Artwork<'_> {
    let extent = Extent { width: SMUDGE_WIDTH, bottom: 0.72, top: 0.86, form: Form::Decal };
    Artwork::new(extent, [256.0, 256.0], move |across, height| {
        let point = Vec2::new(across / SMUDGE_WIDTH, (height - 0.79) / 0.07);
        let wiped =
            smooth_step(0.35, 0.8, clouds(Vec2::new(point.x * 2.0, (point.y + point.x * point.x) * 6.0)));
        (lighting.above * 0.6, 0.09 * wiped * smooth_step(1.0, 0.3, point.length()))
    })
}

/// A right hand, whose middle is at `across = HAND_OFFSET` and height 0.
pub fn handprint(lighting: &Lighting) -> Artwork<'_> {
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
    let extent = Extent { width: 2.0 * HAND_OFFSET, bottom: -0.07, top: 0.09, form: Form::Decal };
    Artwork::new(extent, [lighting.density() * 0.75; 2], move |across, height| {
        let point = Vec2::new(across - HAND_OFFSET, height);
        let outside = PADS
            .iter()
            .map(|&(from, to, radius)| segment(point, from.into(), to.into()) - radius)
            .fold(f32::MAX, f32::min);
        let grease = 0.45 + 0.55 * clouds(point * 170.0);
        (lighting.above * 0.8, 0.55 * grease * smooth_step(0.002, -0.003, outside))
    })
}

pub const HAND_OFFSET: f32 = 0.09;
