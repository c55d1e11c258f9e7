//! Turns a theme into textures with their light already in them.
//!
//! The unfolded hall is the same everywhere, so lamps, strips, shadows and highlights are worked
//! out once here and cost nothing in a frame.

mod arch;
mod ceiling;
mod floor;
mod glass;
mod pillar;
mod shapes;

use glam::{Vec3, Vec4};

pub use glass::HAND_OFFSET;

use super::arch::ArchEnvelope;
use super::atlas::Atlas;
use super::panel::{Panel, Sheet};
use super::solid::{Shape, Solids};
use super::theme::Theme;
use super::tiling::Tiling;

/// How much light is left with the lamps out.
const DARKNESS: f32 = 0.012;

/// The light that a hall is baked in.
#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    pub above: Vec3,
    pub below: Vec3,
    /// What the lamps and the strips give off.
    pub lamp: Vec3,
    pub strip: Vec3,
    /// 1 with the lamps on, 0 with them out.
    pub power: f32,
    /// The general light, against which a lantern or the orb is measured.
    pub level: f32,
    pub haze: Vec3,
}

impl Lighting {
    pub fn new(theme: &Theme, torch: bool) -> Lighting {
        let light = &theme.light;
        if torch {
            let dark = Vec3::splat(DARKNESS);
            return Lighting {
                above: dark,
                below: dark * 0.6,
                lamp: Vec3::ZERO,
                strip: Vec3::ZERO,
                power: 0.0,
                level: DARKNESS,
                haze: Vec3::new(0.0012, 0.0016, 0.0024),
            };
        }
        Lighting {
            above: light.above.0,
            below: light.below.0,
            lamp: light.lamp.0 * light.strength.0,
            strip: light.strip.0 * light.strength.0,
            power: 1.0,
            level: 1.0,
            haze: light.haze.0,
        }
    }

    /// Texels a unit. The dark hall is coarser, since it shows less.
    fn density(&self) -> f32 {
        if self.power > 0.0 { 1024.0 } else { 512.0 }
    }
}

/// A theme, ready to draw.
pub struct Look {
    pub lighting: Lighting,
    /// The hall's mean colour from afar.
    pub distant: Vec3,
    /// The texels of every panel.
    pub atlas: Atlas,
    pub floor: Tiling,
    pub ceiling: Tiling,
    pub arch: Panel,
    pub envelope: ArchEnvelope,
    pub shaft: Panel,
    /// The base and the capital: as solids for near pillars, and as pictures for far ones.
    pub trim_solids: Solids,
    pub trim_shape: Shape,
    pub trim_panels: Vec<Panel>,
    pub matte: Panel,
    pub dull_glass: Panel,
    pub bevel: Panel,
    pub smudge: Panel,
    pub handprint: Panel,
}

impl Look {
    pub fn new(theme: &Theme, torch: bool) -> Look {
        let lighting = Lighting::new(theme, torch);
        let mut trim = theme.trim();
        trim.iter_mut().flatten().for_each(|part| part.finish.glow *= lighting.power);
        let mut trim_solids = Solids::default();
        let trim_shape = trim_solids.add(&trim.concat());
        let groups = trim.iter().filter(|parts| !parts.is_empty());
        let arch = arch::sheet(theme, &lighting);
        let total: Vec4 = arch.texels.iter().step_by(7).sum();
        let tint = theme.arch.tints.iter().map(|tint| tint.0).sum::<Vec3>() / 3.0;
        let distant = lighting.haze.lerp(total.truncate() / total.w * tint, 0.2);
        let mut atlas = Vec::new();
        let mut panel = |sheet: Sheet| Panel::new(&sheet, &mut atlas);
        Look {
            floor: floor::bake(theme, &lighting),
            ceiling: ceiling::bake(theme, &lighting),
            distant,
            arch: panel(arch),
            envelope: ArchEnvelope::new(&theme.arch_outline()),
            shaft: panel(pillar::shaft(theme, &lighting)),
            trim_panels: groups
                .map(|parts| panel(pillar::distant_trim(parts, theme.shaft_radius(), &lighting)))
                .collect(),
            trim_solids,
            trim_shape,
            matte: panel(glass::matte(theme, &lighting)),
            dull_glass: panel(glass::dull(theme, &lighting)),
            bevel: panel(glass::bevel(theme, &lighting)),
            smudge: panel(glass::smudge(&lighting)),
            handprint: panel(glass::handprint(&lighting)),
            lighting,
            atlas: Atlas::new(&atlas),
        }
    }
}
