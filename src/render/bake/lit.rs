//! The hall's surfaces with their light on them: the pictures that are filtered into textures.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use base::work::Pace;
use theme::{EYE_HEIGHT, Theme};

use super::art::{Artwork, Chart, Extent, Mapping, Surfaces, wall};
use super::illumination::Illumination;
use super::panorama::Panorama;
use crate::lighting::{Ambient, Quality};

/// What far sight lines end on, as shares of the haze's glow: they run level, so mostly on pillars.
const SEEN_FROM_AFAR: [(Chart, f32); 3] = [(Chart::Shaft, 0.25), (Chart::Floor(0), 0.15), (Chart::Face, 0.2)];
/// How much brighter metal is where it mirrors a lamp than where it only scatters.
const GLINT: f32 = 7.0;
/// The same for a shaft.
const STREAK: f32 = 5.0;
/// What any polished surface mirrors, whatever its colour.
const CLEAR_COAT: f32 = 0.04;
/// A wall's picture runs this far up behind its arch, and a shaft's into its capital, so that no crack shows.
const INTO_ARCH: f32 = 0.01;
const INTO_CAPITAL: f32 = 0.004;

pub struct LitHall<'a> {
    pub surfaces: Surfaces<'a>,
    pub illumination: Illumination,
}

impl<'a> LitHall<'a> {
    pub async fn new(theme: &'a Theme, torch: bool, quality: Quality, pace: &Pace) -> LitHall<'a> {
        let mut surfaces = Surfaces::new(theme, torch, quality);
        let illumination = Illumination::trace(&surfaces, pace).await;
        // The distance fades to the hall's own glow, so the depth limit is about as bright as what it hides.
        let glow: Vec3 = SEEN_FROM_AFAR.iter().map(|&(chart, share)| illumination.mean(chart) * share).sum();
        surfaces.lighting.haze += glow * theme.light.haze_glow.0;
        LitHall { surfaces, illumination }
    }

    pub fn light(&self, chart: Chart, point: Vec2) -> Vec3 {
        self.illumination.light(chart, point, &self.surfaces.finish(chart, point))
    }

    /// The light and the gloss of the floor or the ceiling, at some barycentric weights.
    pub fn plane(&self, chart: Chart, weights: [f32; 3]) -> (Vec3, f32) {
        let point = Chart::on_plane(weights);
        let finish = self.surfaces.finish(chart, point);
        let gloss = if chart == Chart::Ceiling { 0.0 } else { finish.gloss };
        (self.illumination.light(chart, point, &finish), gloss)
    }

    /// The light on a figure. That on its sides is what falls on a wall.
    pub fn ambient(&self, panorama: &Panorama) -> Ambient {
        let on_wall = |step| self.illumination.irradiance(Chart::Wall, Vec2::Y * Ambient::height_of(step));
        Ambient {
            above: panorama.irradiance(1.0),
            below: panorama.irradiance(-1.0),
            level: std::array::from_fn(on_wall),
            downlight: self.surfaces.lighting.pool,
        }
    }

    fn density(&self) -> f32 {
        self.surfaces.lighting.density()
    }

    pub fn face(&self) -> Artwork<'_> {
        let face = &self.surfaces.arch;
        Artwork::new(face.extent, [self.density(), self.density() * 0.75], move |across, height| {
            let point = Vec2::new(across, height);
            let alpha = face.coverage(point, self.density().recip());
            (if alpha > 0.0 { self.light(Chart::Face, point) } else { Vec3::ZERO }, alpha)
        })
    }

    /// What is polished of the face, as it looks where it mirrors a lamp.
    pub fn glint(&self) -> Artwork<'_> {
        const EDGE_WIDTH: f32 = 0.003;
        let face = &self.surfaces.arch;
        Artwork::new(face.extent, [self.density() * 0.4; 2], move |across, height| {
            let point = Vec2::new(across, height);
            let finish = self.surfaces.finish(Chart::Face, point);
            let mirrored =
                (finish.albedo + CLEAR_COAT) * self.illumination.irradiance(Chart::Face, point) * GLINT;
            (finish.emission + mirrored, finish.gloss.min(1.0) * face.coverage(point, EDGE_WIDTH))
        })
    }

    /// The mean look of a shaft. Its highlights move, so they are added as it is drawn.
    pub fn shaft(&self) -> Artwork<'_> {
        /// The shares that it mirrors and scatters: the least of each, and what the angle adds.
        const MIRRORED: f32 = 0.02;
        const MIRRORED_AT_RIM: f32 = 0.5;
        const SCATTERED: f32 = 0.35;
        const SCATTERED_FACING: f32 = 0.85;
        let theme = self.surfaces.theme;
        let radius = theme.shaft_radius();
        let extent = Extent {
            width: radius,
            bottom: 0.0,
            top: theme.shaft_top() + INTO_CAPITAL,
            mapping: Mapping::Round,
        };
        Artwork::new(extent, [self.density() * 2.0, self.density() * 0.75], move |across, height| {
            let angle = (across / radius).min(1.0).asin();
            let point = Vec2::new(angle * radius, height);
            let finish = self.surfaces.finish(Chart::Shaft, point);
            // Polish takes light from the colour and mirrors it, most of all at the rim.
            let fresnel = finish.gloss * (MIRRORED + MIRRORED_AT_RIM * (angle / FRAC_PI_2).powi(5));
            let scattered = finish.albedo * (SCATTERED + SCATTERED_FACING * angle.cos());
            (finish.emission + (scattered + fresnel) * self.illumination.irradiance(Chart::Shaft, point), 1.0)
        })
    }

    /// A streak is added by scaling the shaft's own colour, so the weaker channels are scaled more, towards white.
    pub fn streak(&self) -> Vec3 {
        const MOST_WHITENING: f32 = 1.6;
        /// Keeps a black channel from dividing by zero.
        const DARKEST: f32 = 0.01;
        let middle = Vec2::Y * EYE_HEIGHT;
        let albedo = self.surfaces.finish(Chart::Shaft, middle).albedo + DARKEST;
        (albedo.max_element() / albedo).min(Vec3::splat(MOST_WHITENING))
            * STREAK
            * self.surfaces.theme.pillar.polish.0
    }

    pub fn matte(&self) -> Artwork<'_> {
        let top = self.surfaces.theme.arch.crown.0 + INTO_ARCH;
        let extent = Extent { width: wall::PERIOD / 2.0, bottom: 0.0, top, mapping: Mapping::Tiled };
        Artwork::new(extent, [self.density() * 1.25, self.density() * 0.75], move |across, height| {
            (self.light(Chart::Wall, Vec2::new(across, height)), 1.0)
        })
    }

    /// The mirror past the depth limit. It is the same all across.
    pub fn dull_glass(&self) -> Artwork<'_> {
        const HAZE_SHARE: f32 = 0.5;
        let theme = self.surfaces.theme;
        let extent =
            Extent { width: 0.5, bottom: 0.0, top: theme.arch.crown.0 + INTO_ARCH, mapping: Mapping::Wall };
        Artwork::new(extent, [16.0, 256.0], move |_, height| {
            let scattered =
                theme.wall.dull_glass.0 * self.illumination.irradiance(Chart::Wall, Vec2::Y * height);
            (scattered + self.surfaces.lighting.haze * HAZE_SHARE, 1.0)
        })
    }
}
