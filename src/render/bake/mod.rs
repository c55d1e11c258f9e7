//! Turns a theme into textures with their light already in them.
//!
//! The unfolded hall is the same everywhere, so its light is traced once here and costs nothing in a frame.

pub mod art;
mod atlas;
mod cache;
mod huge_pages;
mod illumination;
mod impostor;
mod lighting;
mod lit;
mod mipmap;
mod ripmap;
mod sheet;
mod soffit;
pub(super) mod task;
mod texel;

use glam::{Vec3, Vec3A};

use theme::Theme;

use crate::district::Styles;
use crate::prepare::{Shape, Solids};
use crate::walk::Occluders;
use art::{Chart, INLAYS, glass};
pub use atlas::Atlas;
pub use cache::{BakeCache, StandIn};
use huge_pages::HugeWords;
pub use impostor::Impostors;
pub use lighting::{Lighting, Quality};
pub use lit::LitHall;
use mipmap::Mipmap;
pub use ripmap::Ripmap;
use sheet::Sheet;
pub use soffit::SoffitStrips;

/// How much of the arches' colour the far hall has in a blurred layer; the rest is haze.
const ARCHES_FROM_AFAR: f32 = 0.2;

/// The floor and the ceiling, which share their texels so that one loop draws both.
pub struct Planes {
    pub texels: HugeWords,
    /// One for each inlay, laid out alike.
    pub floors: [Mipmap; INLAYS],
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
    pub districts: Styles,
    pub planes: Planes,
    /// The texels of every ripmap.
    pub atlas: Atlas,
    pub arch: Ripmap,
    pub glint: Ripmap,
    pub soffit: SoffitStrips,
    pub shaft: Ripmap,
    /// What the brightest of a shaft's streaks adds, as a multiple of its mean light.
    pub streak: Vec3,
    pub matte: Ripmap,
    pub dull_glass: Ripmap,
    pub upright_bevel: Ripmap,
    pub level_bevel: Ripmap,
    pub smudge: Ripmap,
    pub handprint: Ripmap,
    /// The base and the capital: as solids for near pillars, and as pictures for the rest.
    pub mouldings: (Solids, Shape),
    pub impostors: Vec<Impostors>,
    pub far_pillar: Ripmap,
}

impl BakedTheme {
    async fn bake(theme: Theme, torch: bool, quality: Quality) -> BakedTheme {
        let hall = LitHall::new(&theme, torch, quality).await;
        let lighting = hall.surfaces.lighting;
        let planes = bake_planes(&hall).await;
        let mut sheets = Vec::new();
        for artwork in [
            hall.face(),
            hall.glint(),
            hall.shaft(),
            hall.matte(),
            hall.dull_glass(),
            glass::upright_bevel(&theme, &lighting),
            glass::level_bevel(&lighting),
            glass::smudge(&lighting),
            glass::handprint(&lighting),
        ] {
            sheets.push(Sheet::paint(artwork).await);
        }

        let mut trim = theme.trim();
        trim.iter_mut().flatten().for_each(|part| part.material.glow *= lighting.power);
        let mut solids = Solids::default();
        let shape = solids.add(&trim.concat(), &lighting, Vec3A::ONE);
        sheets.push(impostor::whole_pillar(&trim.concat(), theme.pillar_radius(), &lighting, &hall.shaft()));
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
            glint: next(),
            shaft: next(),
            matte: next(),
            dull_glass: next(),
            upright_bevel: next(),
            level_bevel: next(),
            smudge: next(),
            handprint: next(),
            far_pillar: next(),
            impostors: picture_counts
                .into_iter()
                .map(|count| Impostors { pictures: (0..count).map(|_| next()).collect() })
                .collect(),
            distant: lighting.haze.lerp(hall.illumination.mean(Chart::Face), ARCHES_FROM_AFAR),
            soffit: SoffitStrips::new(&hall),
            streak: hall.streak(),
            districts: Styles::new(&theme),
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

async fn bake_planes(hall: &LitHall<'_>) -> Planes {
    let side = hall.surfaces.lighting.density() as usize * 3 / 4;
    let mut texels = Vec::new();
    let mut floors = Vec::new();
    for inlay in 0..INLAYS {
        floors.push(Mipmap::new(side, |weights| hall.plane(Chart::Floor(inlay), weights), &mut texels).await);
    }
    let floors = floors.try_into().unwrap_or_else(|_| unreachable!("there is one for each inlay"));
    let ceiling = Mipmap::new(side, |weights| hall.plane(Chart::Ceiling, weights), &mut texels).await;
    let mut on_huge_pages = HugeWords::zeroed(texels.len());
    on_huge_pages.copy_from_slice(&texels);
    Planes { texels: on_huge_pages, floors, ceiling }
}
