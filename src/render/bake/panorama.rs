//! Traces the [`Environment`]: what the middle of one cell between three mirrors sees in each direction.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use base::work::Pace;
use maze::lattice::ROW_HEIGHT;

use super::art::Chart;
use super::art::shapes::INRADIUS;
use super::illumination::{MirroredCell, Site};
use super::lit::LitHall;
use super::pendants::Pendants;
use super::texel;
use crate::lighting::{Quality, mirror_colour};
use crate::scene::DEFAULT_REFLECTANCE;
use crate::solid::{Environment, EnvironmentLevel};

/// About the height of the orb, the keys and a figure's chest.
const VIEWPOINT: Vec3 = Vec3::new(0.5, INRADIUS, 0.8);
const MOST_BOUNCES: usize = 32;
/// A ray leaves a mirror from this far off it, or rounding would let it meet the mirror again.
const CLEARANCE: f32 = 1e-4;
/// The coarsest level has this many columns.
const FEWEST_COLUMNS: usize = 3;
/// The share of the light that the water under lanterns returns.
const WATER: f32 = 0.4;
const ROWS_A_SLICE: usize = 16;

/// A picture in linear light, row after row from the floor up.
pub struct Panorama {
    columns: usize,
    rows: usize,
    lights: Vec<Vec3>,
}

struct Camera<'a> {
    hall: &'a LitHall<'a>,
    cell: MirroredCell,
    pendants: Option<&'a Pendants>,
}

impl Panorama {
    pub async fn trace(hall: &LitHall<'_>, pendants: Option<&Pendants>, pace: &Pace) -> Panorama {
        let lighting = &hall.surfaces.lighting;
        let (columns, rows, offsets): (usize, usize, &[f32]) = match lighting.quality {
            Quality::Full if lighting.has_lamps_on() => (96, 256, &[0.25, 0.75]),
            Quality::Compact if lighting.has_lamps_on() => (96, 256, &[0.5]),
            _ => (24, 64, &[0.5]),
        };
        let camera = Camera { hall, cell: MirroredCell::new(hall.surfaces.theme), pendants };
        let mut lights = vec![Vec3::ZERO; columns * rows];
        for (slice, lights) in lights.chunks_mut(ROWS_A_SLICE * columns).enumerate() {
            lights.par_iter_mut().enumerate().for_each(|(index, light)| {
                let corner =
                    Vec2::new((index % columns) as f32, (slice * ROWS_A_SLICE + index / columns) as f32);
                for offset in offsets.iter().flat_map(|&x| offsets.iter().map(move |&y| Vec2::new(x, y))) {
                    let place = (corner + offset) / Vec2::new(columns as f32, rows as f32);
                    *light += camera.light_from(Environment::direction(place.x, place.y));
                }
                *light /= offsets.len().pow(2) as f32;
            });
            pace.end_slice().await;
        }
        Panorama { columns, rows, lights }
    }

    /// The light that a white surface would send back if it faced straight up (1) or down (-1).
    pub fn irradiance(&self, upward: f32) -> Vec3 {
        let weighted = self.lights.chunks(self.columns).enumerate().map(|(row, lights)| {
            let rise = (2 * row + 1) as f32 / self.rows as f32 - 1.0;
            lights.iter().sum::<Vec3>() * (rise * upward).max(0.0)
        });
        // The cosine's mean over the whole sphere is a quarter.
        weighted.sum::<Vec3>() * 4.0 / self.lights.len() as f32
    }

    pub fn into_environment(mut self) -> Environment {
        let peak = texel::peak(self.lights.iter().copied());
        let mut environment = Environment { levels: Vec::new(), texels: Vec::new(), peak: peak.into() };
        while self.columns >= FEWEST_COLUMNS {
            let start = environment.texels.len();
            environment.levels.push(EnvironmentLevel { start, columns: self.columns, rows: self.rows });
            environment.texels.extend(self.lights.iter().map(|&light| texel::encode(light / peak, 0.0, 0)));
            self = self.halved();
        }
        environment
    }

    /// A filter wider than two texels, so that no squares show when a coarse level is magnified.
    fn halved(&self) -> Panorama {
        const WEIGHTS: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
        let columns = self.columns / 2;
        let rows = self.rows / 2;
        let taps = |middle: usize, count: usize| {
            (0..WEIGHTS.len())
                .map(move |tap| ((2 * middle + tap).saturating_sub(1).min(count - 1), WEIGHTS[tap]))
        };
        let filtered = |index: usize| {
            let mut sum = Vec3::ZERO;
            for (row, row_weight) in taps(index / columns, self.rows) {
                for (column, weight) in taps(index % columns, self.columns) {
                    sum += self.lights[row * self.columns + column] * row_weight * weight;
                }
            }
            sum
        };
        Panorama { columns, rows, lights: (0..columns * rows).map(filtered).collect() }
    }
}

impl Camera<'_> {
    fn light_from(&self, mut direction: Vec3) -> Vec3 {
        let haze = self.hall.surfaces.lighting.haze;
        // In a maze, about half of the sides on the way are open.
        let mirror = mirror_colour(DEFAULT_REFLECTANCE.sqrt());
        let mut throughput = Vec3::ONE;
        let mut origin = VIEWPOINT;
        for bounce in 0..MOST_BOUNCES {
            let site = self.cell.meet(origin, direction);
            let light =
                self.pendant_between(origin, site.position, bounce).or_else(|| self.light_of(&site, bounce));
            if let Some(light) = light {
                return haze + (light - haze) * throughput;
            }
            throughput *= if site.chart == Chart::Wall { mirror } else { Vec3::splat(WATER) };
            direction = direction.reflect(site.normal);
            origin = site.position + site.normal * CLEARANCE;
        }
        haze
    }

    /// `None` for a mirror, or for water. The map has no place for each side's own tint, so they take turns.
    fn light_of(&self, site: &Site, bounce: usize) -> Option<Vec3> {
        let theme = self.hall.surfaces.theme;
        let light = || self.hall.light(site.chart, site.point);
        match site.chart {
            Chart::Wall => None,
            Chart::Floor(_) if self.pendants.is_some() => None,
            Chart::Ceiling | Chart::Face | Chart::Soffit if self.pendants.is_some() => Some(Vec3::ZERO),
            Chart::Face | Chart::Soffit => Some(light() * theme.arch.tints[bounce % 3].0),
            Chart::Shaft => Some(light() * theme.pillar.tints[bounce % 3].0),
            Chart::Floor(_) | Chart::Ceiling => Some(light()),
        }
    }

    /// The lanterns take the theme's colours in turn, as they would from cell to cell.
    fn pendant_between(&self, from: Vec3, to: Vec3, bounce: usize) -> Option<Vec3> {
        let Pendants { lanterns, bulbs, from_afar, bulb, .. } = self.pendants?;
        let families = [(lanterns, from_afar[bounce % from_afar.len()]), (bulbs, *bulb)];
        let is_met = |pendant: &theme::Pendant| {
            let [_, second, third] = pendant.weights;
            let centre = Vec3::new(second + third / 2.0, third * ROW_HEIGHT as f32, pendant.height);
            let along = ((centre - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            from.lerp(to, along).distance(centre) < pendant.radius
        };
        let (_, light) = families.into_iter().find(|(family, _)| family.pendants.iter().any(is_met))?;
        Some(light.into())
    }
}
