//! Global illumination. One cell of three mirrors is the whole hall, so its light is traced once.
//!
//! Paths start at the lights and leave their flux wherever they land, which finds a thin bright strip as
//! surely as a broad one. Irradiance is kept over π, so a surface's light is its albedo times that.

mod cell;
mod lightmap;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use base::work::Pace;
use theme::{CEILING_HEIGHT, downlight};

use super::art::shapes::PlanePoint;
use super::art::{Chart, Finish, Surfaces};
use crate::lighting::{Quality, mirror_colour};
use crate::noise;
use crate::scene::DEFAULT_REFLECTANCE;

use cell::{MirroredCell, Site};
use lightmap::Lightmap;

/// A batch is a few milliseconds' work. The dark hall has only even light, and needs fewer.
const PHOTONS_A_BATCH: u32 = 4096;
const LIT_BATCHES: u32 = 32;
const DARK_BATCHES: u32 = 12;
const DRAFT_BATCHES: u32 = 3;
/// A path starts this far off its surface.
const CLEARANCE: f32 = 2e-4;
/// A path that is still going after so many surfaces and mirrors is nearly level, and has little left.
const LONGEST_PATH: u32 = 96;

pub struct Illumination {
    /// Flux and area, blurred.
    patches: Vec<Vec4>,
    pool: Vec3,
    /// The mean light that leaves each of [`Lightmap::CHARTS`].
    means: [Vec3; 6],
}

/// Where paths start, and the sum of the power of all sources up to this one.
struct Source {
    /// None for the fill, which shines from the air.
    site: Option<Site>,
    flux: Vec3A,
    running_power: f32,
}

/// What the paths need to know of the cell.
struct Tracer {
    cell: MirroredCell,
    sources: Vec<Source>,
    albedos: Vec<Vec3A>,
    mirror: Vec3A,
    photons: u32,
}

impl Illumination {
    pub async fn trace(surfaces: &Surfaces<'_>, pace: &Pace) -> Illumination {
        let lighting = &surfaces.lighting;
        let batches = match lighting.quality {
            Quality::Draft => DRAFT_BATCHES,
            Quality::Compact | Quality::Full if lighting.has_lamps_on() => LIT_BATCHES,
            Quality::Compact | Quality::Full => DARK_BATCHES,
        };
        let mut tracer = Tracer {
            cell: MirroredCell::new(surfaces.theme),
            sources: Vec::new(),
            albedos: Vec::new(),
            mirror: mirror_colour(DEFAULT_REFLECTANCE).into(),
            photons: batches * PHOTONS_A_BATCH,
        };
        let mut lit = Illumination {
            patches: vec![Vec4::ZERO; Lightmap::PATCHES],
            pool: lighting.pool,
            means: [Vec3::ZERO; 6],
        };
        let mut albedos = vec![Vec4::ZERO; Lightmap::PATCHES];
        let mut survey = Vec::new();
        for chart in Lightmap::CHARTS {
            pace.end_slice().await;
            let finished = |(site, area): (Site, f32)| (site, area, tracer.finish(surfaces, &site));
            let sites: Vec<(Site, f32, Finish)> =
                tracer.cell.sites(chart).into_par_iter().map(finished).collect();
            for &(site, area, finish) in &sites {
                let patch = Lightmap::of(chart).patch(site.point);
                lit.patches[patch].w += area;
                albedos[patch] += finish.albedo.extend(1.0) * area;
                // The downlight's pool is known exactly, so paths start where it bounces.
                if chart != Chart::Wall {
                    tracer.add_source(
                        Some(site),
                        (finish.emission + finish.albedo * lit.direct(chart, site.point)) * area,
                    );
                }
            }
            survey.push(sites);
        }
        let solid = survey.iter().flatten().filter(|(site, ..)| site.chart != Chart::Wall);
        tracer.add_source(None, lighting.fill * solid.map(|(_, area, _)| area).sum::<f32>());
        tracer.albedos =
            albedos.iter().map(|sum| Vec3A::from_vec4(*sum) / sum.w.max(f32::MIN_POSITIVE)).collect();

        // Batches are added in order, so the number of threads changes nothing.
        let batches: Vec<u32> = (0..if tracer.sources.is_empty() { 0 } else { batches }).collect();
        for together in batches.chunks(rayon::current_num_threads()) {
            pace.end_slice().await;
            let landed: Vec<Vec<Vec3A>> = together.par_iter().map(|&batch| tracer.run_batch(batch)).collect();
            for batch in landed {
                lit.patches.iter_mut().zip(batch).for_each(|(patch, flux)| *patch += flux.extend(0.0));
            }
        }
        for (index, (chart, sites)) in Lightmap::CHARTS.into_iter().zip(survey).enumerate() {
            Lightmap::of(chart).blur(&mut lit.patches);
            let light = |(site, area, finish): &(Site, f32, Finish)| {
                lit.light(chart, site.point, finish).extend(1.0) * area
            };
            let total: Vec4 = sites.iter().map(light).sum();
            lit.means[index] = total.truncate() / total.w.max(f32::MIN_POSITIVE);
        }
        lit
    }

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

impl Tracer {
    /// A site's finish, with the mean of the tints that its three copies in a cell have.
    fn finish(&self, surfaces: &Surfaces, site: &Site) -> Finish {
        let theme = surfaces.theme;
        let lighting = &surfaces.lighting;
        let finish = match self.cell.pillar(site.point.y).1.filter(|_| site.chart == Chart::Shaft) {
            Some(part) => Finish::matte(part.material.colour.min(Vec3::splat(Finish::WHITEST)))
                .glowing(part.material.colour * part.material.glow * lighting.exposure * lighting.power),
            None => surfaces.finish(site.chart, site.point),
        };
        let tints = match site.chart {
            Chart::Face | Chart::Soffit => theme.arch.tints,
            Chart::Shaft => theme.pillar.tints,
            _ => return finish,
        };
        let tint = tints.iter().map(|tint| tint.0).sum::<Vec3>() / 3.0;
        Finish { albedo: finish.albedo * tint, ..finish.powered_by(tint) }
    }

    fn add_source(&mut self, site: Option<Site>, flux: Vec3) {
        let before = self.sources.last().map_or(0.0, |source| source.running_power);
        if before + flux.element_sum() > before {
            self.sources.push(Source { site, flux: flux.into(), running_power: before + flux.element_sum() });
        }
    }

    /// The flux that one batch of paths leaves on each patch.
    fn run_batch(&self, batch: u32) -> Vec<Vec3A> {
        let mut landed = vec![Vec3A::ZERO; Lightmap::PATCHES];
        let power = self.sources[self.sources.len() - 1].running_power;
        for photon in batch * PHOTONS_A_BATCH..(batch + 1) * PHOTONS_A_BATCH {
            let wanted = (photon as f32 + 0.5) / self.photons as f32 * power;
            let source = &self.sources[self
                .sources
                .partition_point(|source| source.running_power < wanted)
                .min(self.sources.len() - 1)];
            let flux = source.flux * (power / self.photons as f32 / source.flux.element_sum());
            self.follow(photon, source.site, flux, &mut landed);
        }
        landed
    }

    fn follow(&self, photon: u32, start: Option<Site>, mut flux: Vec3A, landed: &mut [Vec3A]) {
        let mut draws = photon << 10;
        let mut chance = || {
            draws += 1;
            noise::hash(draws)
        };
        // The first direction matters most, so it comes from a sequence that leaves no gaps.
        let even =
            [0xc13f_a9a9_u32, 0x91e1_0da5].map(|step| photon.wrapping_mul(step) as f32 / u32::MAX as f32);
        let (mut position, mut direction) = match start {
            Some(site) => (site.position + site.normal * CLEARANCE, scatter(site.normal, even)),
            None => {
                let offset = Vec2::from_angle(chance() * TAU) * 0.25 * chance().sqrt();
                let centre = Vec2::new(0.5, super::art::shapes::INRADIUS);
                ((centre + offset).extend(chance() * CEILING_HEIGHT), on_sphere(even))
            }
        };
        for _ in 0..LONGEST_PATH {
            let site = self.cell.meet(position, direction);
            let patch = Lightmap::of(site.chart).patch(site.point);
            landed[patch] += flux;
            position = site.position + site.normal * CLEARANCE;
            if site.chart == Chart::Wall {
                flux *= self.mirror;
                direction = direction.reflect(site.normal);
                continue;
            }
            // Russian roulette: few paths go on from a dark surface, each with the light of many.
            let survival = self.albedos[patch].max_element();
            if chance() >= survival {
                return;
            }
            flux = flux * self.albedos[patch] / survival;
            direction = scatter(site.normal, [chance(), chance()]);
        }
    }
}

fn on_sphere([up, round]: [f32; 2]) -> Vec3 {
    let height = 2.0 * up - 1.0;
    (Vec2::from_angle(round * TAU) * (1.0 - height * height).sqrt()).extend(height)
}

/// A direction from a matte surface, as likely as its cosine.
fn scatter(normal: Vec3, chances: [f32; 2]) -> Vec3 {
    (normal + on_sphere(chances)).normalize_or(normal)
}
