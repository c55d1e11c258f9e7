//! Global illumination. One cell of three mirrors is the whole hall, so its light is traced once.
//!
//! Paths start at the lights and leave their flux wherever they land, which finds a thin bright strip as
//! surely as a broad one. Irradiance is kept over π, so a surface's light is its albedo times that.

mod cell;
mod lightmap;
mod sites;
mod tracer;

use glam::{Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use base::work::Pace;
use theme::downlight;

use super::art::shapes::PlanePoint;
use super::art::{Chart, Finish, Surfaces};
use crate::lighting::Quality;
use lightmap::Lightmap;
use sites::Element;
use tracer::Tracer;

pub use cell::{MirroredCell, Site};

/// Batches of paths. The dark hall has only even light, and needs fewer.
const LIT_BATCHES: u32 = 32;
const DARK_BATCHES: u32 = 12;
const DRAFT_BATCHES: u32 = 3;

/// A small piece of a surface, and what it is made of.
struct Surveyed {
    site: Site,
    area: f32,
    finish: Finish,
}

pub struct Illumination {
    /// Flux and area, blurred.
    patches: Vec<Vec4>,
    /// The light on the floor under a downlight.
    pool: Vec3,
    /// The mean light that leaves each of [`Lightmap::CHARTS`].
    means: [Vec3; 6],
}

impl Illumination {
    pub async fn trace(surfaces: &Surfaces<'_>, pace: &Pace) -> Illumination {
        let lighting = &surfaces.lighting;
        let batches = match lighting.quality {
            Quality::Draft => DRAFT_BATCHES,
            Quality::Compact | Quality::Full if lighting.has_lamps_on() => LIT_BATCHES,
            Quality::Compact | Quality::Full => DARK_BATCHES,
        };
        let mut tracer = Tracer::new(surfaces.theme, batches);
        let mut lit = Illumination {
            patches: vec![Vec4::ZERO; Lightmap::PATCHES],
            pool: lighting.pool,
            means: [Vec3::ZERO; 6],
        };
        let survey = lit.survey(surfaces, &mut tracer, pace).await;
        if tracer.has_light() {
            lit.gather_flux(&tracer, batches, pace).await;
        }
        for (index, (chart, pieces)) in Lightmap::CHARTS.into_iter().zip(survey).enumerate() {
            Lightmap::of(chart).blur(&mut lit.patches);
            let weighted =
                |piece: &Surveyed| lit.light(chart, piece.site.point, &piece.finish).extend(1.0) * piece.area;
            let total: Vec4 = pieces.iter().map(weighted).sum();
            lit.means[index] = total.truncate() / total.w.max(f32::MIN_POSITIVE);
        }
        lit
    }

    /// Goes over each chart, to find each patch's area, and for the tracer its albedo and the sources of light.
    async fn survey(
        &mut self,
        surfaces: &Surfaces<'_>,
        tracer: &mut Tracer,
        pace: &Pace,
    ) -> Vec<Vec<Surveyed>> {
        let mut albedos = vec![Vec4::ZERO; Lightmap::PATCHES];
        let mut solid_area = 0.0;
        let mut survey = Vec::new();
        for chart in Lightmap::CHARTS {
            pace.end_slice().await;
            let surveyed =
                |Element { site, area }| Surveyed { site, area, finish: tracer.finish(surfaces, &site) };
            let pieces: Vec<Surveyed> =
                sites::spread_over(&tracer.cell, chart).into_par_iter().map(surveyed).collect();
            for &Surveyed { site, area, finish } in &pieces {
                let patch = Lightmap::of(chart).patch(site.point);
                self.patches[patch].w += area;
                albedos[patch] += finish.albedo.extend(1.0) * area;
                // The traced cell's walls are mirrors, which give no light.
                if chart != Chart::Wall {
                    // The downlight's pool is known exactly, so paths start where it bounces.
                    let leaving = finish.emission + finish.albedo * self.direct(chart, site.point);
                    tracer.add_source(Some(site), leaving * area);
                    solid_area += area;
                }
            }
            survey.push(pieces);
        }
        tracer.add_source(None, surfaces.lighting.fill * solid_area);
        tracer.albedos =
            albedos.iter().map(|sum| Vec3A::from_vec4(*sum) / sum.w.max(f32::MIN_POSITIVE)).collect();
        survey
    }

    /// Batches are added in order, so the number of threads changes nothing.
    async fn gather_flux(&mut self, tracer: &Tracer, batches: u32, pace: &Pace) {
        let batches: Vec<u32> = (0..batches).collect();
        for together in batches.chunks(rayon::current_num_threads()) {
            pace.end_slice().await;
            let landed: Vec<Vec<Vec3A>> = together.par_iter().map(|&batch| tracer.run_batch(batch)).collect();
            for batch in landed {
                self.patches.iter_mut().zip(batch).for_each(|(patch, flux)| *patch += flux.extend(0.0));
            }
        }
    }

    /// The light that comes straight from the downlight.
    fn direct(&self, chart: Chart, point: Vec2) -> Vec3 {
        match chart {
            Chart::Floor(_) => self.pool * downlight::share_seen(PlanePoint::new(point).from_centre.length()),
            _ => Vec3::ZERO,
        }
    }

    /// The light that a white surface would send back from a point.
    pub fn irradiance(&self, chart: Chart, point: Vec2) -> Vec3 {
        Vec3::from(Lightmap::of(chart).irradiance(&self.patches, point)) + self.direct(chart, point)
    }

    /// The light that leaves a point.
    pub fn light(&self, chart: Chart, point: Vec2, finish: &Finish) -> Vec3 {
        finish.emission + finish.albedo * self.irradiance(chart, point)
    }

    /// The mean light of a whole surface, tints included.
    pub fn mean(&self, chart: Chart) -> Vec3 {
        Lightmap::CHARTS
            .iter()
            .position(|&known| known == chart)
            .map_or(Vec3::ZERO, |index| self.means[index])
    }
}
