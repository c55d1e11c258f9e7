//! Turns a theme into textures with their light already in them.
//!
//! The unfolded hall is the same everywhere, so its light is traced once here and costs nothing in a frame.

mod arch_profile;
pub mod art;
mod atlas;
mod bitmap;
mod cache;
mod huge_pages;
mod illumination;
mod impostor;
mod lit;
mod mipmap;
mod occluders;
mod panorama;
mod pendants;
mod planes;
mod ripmap;
mod soffit;
mod texel;

use glam::Vec3;

use base::work::Pace;
use theme::Theme;

use crate::district::Styles;
use crate::lighting::{Lighting, Quality};
use crate::solid::{Environment, PreparedModel, Solids, Standing};
use art::{Chart, glass};
use bitmap::Bitmap;
use panorama::Panorama;

pub use atlas::Atlas;
pub use cache::{BakeCache, BakePolicy, StandIn};
pub use impostor::Impostors;
pub use lit::LitHall;
pub use occluders::{Occluders, SLENDEREST};
pub use pendants::{Family, PendantGroup, Pendants};
pub use planes::Planes;
pub use ripmap::Ripmap;
pub use soffit::SoffitStrips;

/// How much of the arches' colour the far hall has in a blurred layer; the rest is haze.
const ARCHES_FROM_AFAR: f32 = 0.2;

/// A pillar's base and capital, as solids.
pub struct Mouldings {
    pub solids: Solids,
    pub model: PreparedModel,
}

/// A theme, ready to draw.
pub struct BakedTheme {
    pub theme: Theme,
    pub torch: bool,
    pub lighting: Lighting,
    /// The hall's mean colour from afar.
    pub distant: Vec3,
    pub environment: Environment,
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
    pub mouldings: Mouldings,
    pub impostors: Vec<Impostors>,
    pub far_pillar: Ripmap,
    /// The same, with its shaft as thin as turbo makes it.
    pub slender_pillar: Ripmap,
    /// Those of a hall of lanterns.
    pub pendants: Option<Pendants>,
}

impl BakedTheme {
    async fn bake(theme: Theme, torch: bool, quality: Quality, pace: &Pace) -> BakedTheme {
        let hall = LitHall::new(&theme, torch, quality, pace).await;
        let mut lighting = hall.surfaces.lighting;
        let pendants = theme.lanterns.as_ref().map(|lanterns| Pendants::new(lanterns, &lighting));
        let panorama = Panorama::trace(&hall, pendants.as_ref(), pace).await;
        // Lanterns are no part of the traced light, so among them the theme's own figures stand.
        if theme.has_arches() {
            lighting.ambient = hall.ambient(&panorama);
        }
        let planes = Planes::bake(&hall, pace).await;
        let mut bitmaps = Vec::new();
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
            bitmaps.push(Bitmap::paint(artwork, pace).await);
        }

        let mut trim = theme.trim();
        trim.iter_mut().flatten().for_each(|part| part.material.glow *= lighting.power);
        let mut solids = Solids::default();
        let all_trim = trim.concat();
        let model = solids.add(&all_trim, &lighting, Standing::default());
        for share in [1.0, SLENDEREST] {
            bitmaps.push(impostor::whole_pillar(
                &all_trim,
                theme.pillar_radius(),
                &lighting,
                &hall.shaft(),
                share,
            ));
        }
        let mut picture_counts = Vec::new();
        for parts in trim.iter().filter(|parts| !parts.is_empty()) {
            let pictures = impostor::bitmaps(parts, theme.shaft_radius(), &lighting, pace).await;
            picture_counts.push(pictures.len());
            bitmaps.extend(pictures);
        }

        let (ripmaps, atlas) = ripmap::filter_all(bitmaps, pace).await;
        let mut ripmaps = ripmaps.into_iter();
        let mut next = || ripmaps.next().expect("a ripmap for each bitmap, in order");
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
            slender_pillar: next(),
            pendants,
            environment: panorama.into_environment(),
            impostors: picture_counts
                .into_iter()
                .map(|count| Impostors { pictures: (0..count).map(|_| next()).collect() })
                .collect(),
            distant: lighting.haze.lerp(hall.illumination.mean(Chart::Face), ARCHES_FROM_AFAR),
            soffit: SoffitStrips::new(&hall),
            streak: hall.streak(),
            districts: Styles::new(&theme),
            occluders: Occluders::new(&theme),
            mouldings: Mouldings { solids, model },
            theme,
            torch,
            lighting,
            planes,
            atlas,
        }
    }
}
