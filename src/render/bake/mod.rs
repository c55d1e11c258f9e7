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
use super::tiling::Tiling;
use crate::theme::Theme;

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
        trim.iter_mut().flatten().for_each(|part| part.material.glow *= lighting.power);
        let mut trim_solids = Solids::default();
        let trim_shape = trim_solids.add(&trim.concat());
        let groups = trim.iter().filter(|parts| !parts.is_empty());
        // The floor needs the most memory while it bakes, so it goes before the atlas exists.
        let (floor, ceiling) = (floor::bake(theme, &lighting), ceiling::bake(theme, &lighting));
        let sheets = [
            arch::sheet(theme, &lighting),
            pillar::shaft(theme, &lighting),
            glass::matte(theme, &lighting),
            glass::dull(theme, &lighting),
            glass::bevel(theme, &lighting),
            glass::smudge(&lighting),
            glass::handprint(&lighting),
        ];
        let trim_sheets: Vec<Sheet> =
            groups.map(|parts| pillar::distant_trim(parts, theme.shaft_radius(), &lighting)).collect();
        let arch_total: Vec4 = sheets[0].texels.iter().step_by(7).sum();
        let tint = theme.arch.tints.iter().map(|tint| tint.0).sum::<Vec3>() / 3.0;
        let mut atlas = Atlas::with_room(sheets.iter().chain(&trim_sheets).map(Sheet::panel_texels).sum());
        let mut panel = |sheet: Sheet| Panel::new(&sheet, &mut atlas);
        let [arch, shaft, matte, dull_glass, bevel, smudge, handprint] = sheets.map(&mut panel);
        Look {
            distant: lighting.haze.lerp(arch_total.truncate() / arch_total.w * tint, 0.2),
            envelope: ArchEnvelope::new(&theme.arch_outline()),
            trim_panels: trim_sheets.into_iter().map(panel).collect(),
            lighting,
            atlas,
            floor,
            ceiling,
            arch,
            shaft,
            trim_solids,
            trim_shape,
            matte,
            dull_glass,
            bevel,
            smudge,
            handprint,
        }
    }
}
