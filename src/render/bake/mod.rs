//! Turns a theme into textures with their light already in them.
//!
//! The unfolded hall is the same everywhere, so lamps, strips, shadows and highlights are worked out
//! once here and cost nothing in a frame.

pub mod art;
mod atlas;
mod cache;
mod huge_pages;
mod impostor;
mod lighting;
mod mipmap;
mod ripmap;
mod sheet;
mod task;
mod texel;

use art::glass;
pub use atlas::Atlas;
pub use cache::BakeCache;
use glam::{Vec3, Vec3A, Vec4};
use huge_pages::HugeWords;
pub use impostor::Impostors;
pub use lighting::Lighting;
use mipmap::Mipmap;
pub use ripmap::Ripmap;
use sheet::Sheet;

use super::prepare::{Shape, Solids};
use super::walk::Occluders;
use crate::theme::Theme;

/// How much of the arches' colour the far hall has in a blurred layer; the rest is haze.
const ARCHES_FROM_AFAR: f32 = 0.2;

/// The floor and the ceiling, which share their texels so that one loop draws both.
pub struct Planes {
    pub texels: HugeWords,
    pub floor: Mipmap,
    pub ceiling: Mipmap,
}

/// A theme, ready to draw.
pub struct BakedTheme {
    pub theme: Theme,
    pub torch: bool,
    pub lighting: Lighting,
    /// The hall's mean colour from afar.
    pub distant: Vec3,
    pub occluders: Occluders,
    pub planes: Planes,
    /// The texels of every ripmap.
    pub atlas: Atlas,
    pub arch: Ripmap,
    pub shaft: Ripmap,
    pub matte: Ripmap,
    pub dull_glass: Ripmap,
    pub upright_bevel: Ripmap,
    pub level_bevel: Ripmap,
    pub smudge: Ripmap,
    pub handprint: Ripmap,
    /// The base and the capital: as solids for near pillars, and as pictures for the rest.
    pub mouldings: (Solids, Shape),
    pub impostors: Vec<Impostors>,
}

impl BakedTheme {
    async fn bake(theme: Theme, torch: bool) -> BakedTheme {
        let lighting = Lighting::new(&theme, torch);
        let planes = bake_planes(&theme, &lighting).await;
        let mut sheets = Vec::new();
        for artwork in [
            art::arch::face(&theme, &lighting),
            art::pillar::shaft(&theme, &lighting),
            glass::matte(&theme, &lighting),
            glass::dull(&theme, &lighting),
            glass::upright_bevel(&theme, &lighting),
            glass::level_bevel(&lighting),
            glass::smudge(&lighting),
            glass::handprint(&lighting),
        ] {
            sheets.push(Sheet::paint(artwork).await);
        }
        let arch_total: Vec4 = sheets[0].texels.iter().sum();
        let tint = theme.arch.tints.iter().map(|tint| tint.0).sum::<Vec3>() / 3.0;

        let mut trim = theme.trim();
        trim.iter_mut().flatten().for_each(|part| part.material.glow *= lighting.power);
        let mut solids = Solids::default();
        let shape = solids.add(&trim.concat(), &lighting, Vec3A::ONE);
        let mut picture_counts = Vec::new();
        for parts in trim.iter().filter(|parts| !parts.is_empty()) {
            let pictures = impostor::sheets(parts, theme.shaft_radius(), &lighting).await;
            picture_counts.push(pictures.len());
            sheets.extend(pictures);
        }

        let (ripmaps, atlas) = ripmap::filter_all(sheets).await;
        let mut ripmaps = ripmaps.into_iter();
        let mut next = || ripmaps.next().expect("a ripmap for each sheet, in order");
        BakedTheme {
            arch: next(),
            shaft: next(),
            matte: next(),
            dull_glass: next(),
            upright_bevel: next(),
            level_bevel: next(),
            smudge: next(),
            handprint: next(),
            impostors: picture_counts
                .into_iter()
                .map(|count| Impostors { pictures: (0..count).map(|_| next()).collect() })
                .collect(),
            distant: lighting.haze.lerp(arch_total.truncate() / arch_total.w * tint, ARCHES_FROM_AFAR),
            occluders: Occluders::new(&theme),
            mouldings: (solids, shape),
            theme,
            torch,
            lighting,
            planes,
            atlas,
        }
    }
}

async fn bake_planes(theme: &Theme, lighting: &Lighting) -> Planes {
    let (side, mut texels) = (lighting.density() as usize, Vec::new());
    let floor = Mipmap::new(side, |weights| art::floor::at(theme, lighting, weights), &mut texels).await;
    let ceiling =
        Mipmap::new(side * 3 / 4, |weights| art::ceiling::at(theme, lighting, weights), &mut texels).await;
    let mut on_huge_pages = HugeWords::zeroed(texels.len());
    on_huge_pages.copy_from_slice(&texels);
    Planes { texels: on_huge_pages, floor, ceiling }
}
