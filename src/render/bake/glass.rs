//! What stands in a side: a matte wall, dull glass, or the marks that give a mirror away.

use glam::{Vec2, Vec3};

use super::Lighting;
use super::shapes::*;
use crate::render::panel::{Extent, Sheet};
use crate::render::scene::CEILING_HEIGHT;
use crate::theme::Theme;

const WHOLE_SIDE: Extent = Extent { width: 0.5, bottom: 0.0, top: CEILING_HEIGHT, joined: true };

/// The light on a wall: from the arch above and the strip below, shadowed by the pillars.
fn wall_light(theme: &Theme, lighting: &Lighting, across: f32, height: f32) -> Vec3 {
    let under_arch = (theme.arch_outline().smooth_edge(across) - height).max(0.0);
    let strips = lighting.strip * (0.1 * pool(under_arch, 0.3) + 0.04 * pool(height, 0.15));
    (lighting.above * 0.35 + strips) * (1.0 - 0.6 * pool(0.48 - across, 0.06))
}

pub fn matte(theme: &Theme, lighting: &Lighting) -> Sheet {
    Sheet::from_fn(WHOLE_SIDE, [lighting.density() * 0.375, lighting.density() / 4.0], |across, height| {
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

pub fn dull(theme: &Theme, lighting: &Lighting) -> Sheet {
    Sheet::from_fn(WHOLE_SIDE, [64.0, 256.0], |across, height| {
        (theme.wall.dull_glass.0 * (wall_light(theme, lighting, across, height) + lighting.above * 0.4), 1.0)
    })
}

/// The ground edge of the glass, which catches the light along the floor and beside the pillars.
pub fn bevel(theme: &Theme, lighting: &Lighting) -> Sheet {
    let extent = Extent { width: 0.47, bottom: 0.0, top: theme.arch.spring.0, joined: false };
    Sheet::from_fn(extent, [lighting.density() / 2.0, lighting.density() / 4.0], |across, height| {
        let from_rim = (0.47 - across).min(height);
        let glint = pool(from_rim - 0.023, 0.0016) * (0.2 + 0.25 * clouds(Vec2::new(across, height) * 6.0));
        (lighting.above * Vec3::new(0.6, 0.8, 0.75), glint.max(0.07 * inside(from_rim - 0.024)))
    })
}

pub fn smudge(lighting: &Lighting) -> Sheet {
    let extent = Extent { width: 0.1, bottom: 0.72, top: 0.86, joined: false };
    Sheet::from_fn(extent, [256.0, 256.0], |across, height| {
        let point = Vec2::new(across / 0.1, (height - 0.79) / 0.07);
        let wiped =
            smooth_step(0.35, 0.8, clouds(Vec2::new(point.x * 2.0, (point.y + point.x * point.x) * 6.0)));
        (lighting.above * 0.6, 0.09 * wiped * smooth_step(1.0, 0.3, point.length()))
    })
}

/// A right hand, whose middle is at `across = HAND_OFFSET` and height 0.
pub fn handprint(lighting: &Lighting) -> Sheet {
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
    let extent = Extent { width: 2.0 * HAND_OFFSET, bottom: -0.07, top: 0.09, joined: false };
    Sheet::from_fn(extent, [lighting.density() * 0.75; 2], |across, height| {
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
