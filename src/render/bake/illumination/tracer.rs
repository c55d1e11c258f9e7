//! Follows paths of light from their sources round the mirrored cell.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use theme::{CEILING_HEIGHT, Theme};

use super::cell::{MirroredCell, Site};
use super::lightmap::Lightmap;
use crate::bake::art::shapes::INRADIUS;
use crate::bake::art::{Chart, Finish, Surfaces};
use crate::lighting::mirror_colour;
use crate::noise;
use crate::scene::DEFAULT_REFLECTANCE;

/// A batch is a few milliseconds' work.
const PHOTONS_A_BATCH: u32 = 4096;
/// A path starts this far off its surface, or rounding could put it behind.
const CLEARANCE: f32 = 2e-4;
/// A path that is still going after so many surfaces and mirrors is nearly level, and has little left.
const LONGEST_PATH: u32 = 96;
/// Each path has two to the power of this many random numbers of its own.
const DRAW_BITS: u32 = 10;
/// The steps of the R2 sequence, in 32-bit fixed point, which spreads points evenly over a square.
const R2_STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];
/// The fill shines from the air within this distance of the cell's axis.
const FILL_RADIUS: f32 = 0.25;

/// Where paths start, and the sum of the power of all sources up to this one.
struct Source {
    /// None for the fill, which shines from the air.
    site: Option<Site>,
    flux: Vec3A,
    running_power: f32,
}

/// What the paths need to know of the cell.
pub struct Tracer {
    pub cell: MirroredCell,
    sources: Vec<Source>,
    /// Of each patch of the lightmap.
    pub albedos: Vec<Vec3A>,
    mirror: Vec3A,
    photons: u32,
}

impl Tracer {
    /// For so many batches in all. It has no sources and no albedos yet.
    pub fn new(theme: &Theme, batches: u32) -> Tracer {
        Tracer {
            cell: MirroredCell::new(theme),
            sources: Vec::new(),
            albedos: Vec::new(),
            mirror: mirror_colour(DEFAULT_REFLECTANCE).into(),
            photons: batches * PHOTONS_A_BATCH,
        }
    }

    pub fn has_light(&self) -> bool {
        !self.sources.is_empty()
    }

    /// A site's finish, with the mean of the tints that its three copies in a cell have.
    pub fn finish(&self, surfaces: &Surfaces, site: &Site) -> Finish {
        let theme = surfaces.theme;
        let lighting = &surfaces.lighting;
        let finish = match self.cell.pillar(site.point.y).moulding.filter(|_| site.chart == Chart::Shaft) {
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

    /// A source too faint to change the running sum could never be picked, and is left out.
    pub fn add_source(&mut self, site: Option<Site>, flux: Vec3) {
        let before = self.sources.last().map_or(0.0, |source| source.running_power);
        if before + flux.element_sum() > before {
            self.sources.push(Source { site, flux: flux.into(), running_power: before + flux.element_sum() });
        }
    }

    /// The flux that one batch of paths leaves on each patch.
    pub fn run_batch(&self, batch: u32) -> Vec<Vec3A> {
        let mut landed = vec![Vec3A::ZERO; Lightmap::PATCHES];
        let power = self.sources[self.sources.len() - 1].running_power;
        for photon in batch * PHOTONS_A_BATCH..(batch + 1) * PHOTONS_A_BATCH {
            let wanted = (photon as f32 + 0.5) / self.photons as f32 * power;
            let index = self.sources.partition_point(|source| source.running_power < wanted);
            // Rounding may put the last photon past the sum.
            let source = &self.sources[index.min(self.sources.len() - 1)];
            let flux = source.flux * (power / self.photons as f32 / source.flux.element_sum());
            self.follow(photon, source.site, flux, &mut landed);
        }
        landed
    }

    fn follow(&self, photon: u32, start: Option<Site>, mut flux: Vec3A, landed: &mut [Vec3A]) {
        let mut draws = photon << DRAW_BITS;
        let mut chance = || {
            draws += 1;
            noise::hash(draws)
        };
        // The first direction matters most, so it comes from a sequence that leaves no gaps.
        let even = R2_STEPS.map(|step| photon.wrapping_mul(step) as f32 / u32::MAX as f32);
        let (mut position, mut direction) = match start {
            Some(site) => (site.position + site.normal * CLEARANCE, scatter(site.normal, even)),
            None => {
                let offset = Vec2::from_angle(chance() * TAU) * FILL_RADIUS * chance().sqrt();
                let centre = Vec2::new(0.5, INRADIUS);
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
