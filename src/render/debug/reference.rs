//! A plain ray tracer that really reflects each pixel's ray off wall segments, to check the renderer
//! against. It shares none of the walk's or the shading's code, and knows nothing of the unfolded lattice.
//! Of the furniture it knows arches, pillars' shafts and doors; of a pane its tint, but not its pattern or
//! what it does to the fog; and of objects their shapes but not their colours.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use base::work;
use theme::Theme;

use super::reference_rays::{Hit, trace};
use crate::bake::LitHall;
use crate::bake::art::{self, Chart, wall};
use crate::district::{Districts, Styles};
use crate::frame::Frame;
use crate::lighting::{Quality, WHITE};

use crate::post::tone;
use crate::prepare::Attenuation;
use crate::scene::{Scene, Surface};
use crate::surface;
use crate::walk::GLASS_RANGE;

/// Fills a frame as the surface pass would.
pub fn trace_frame(scene: &Scene, theme: &Theme, frame: &mut Frame) {
    let cusps = theme.arch_outline().cusps();
    each_pixel(scene, frame, |ray_at| {
        let hit = trace(scene, theme, &cusps, ray_at(0.5, 0.5).normalize(), false, |_| {});
        surface::encode(hit.surface, hit.bounces as u16)
    });
}

/// Fills a frame as the colour pass would, with no bloom and nothing polished: each of `samples` × `samples`
/// rays a pixel takes the theme's art at the very point that it meets, in floating point.
pub fn shade_frame(scene: &Scene, theme: &Theme, samples: u32, frame: &mut Frame) {
    let hall = work::at_once(async |pace| LitHall::new(theme, scene.torch, Quality::Full, pace).await);
    let lighting = &hall.surfaces.lighting;
    let cusps = theme.arch_outline().cusps();
    let attenuation = Attenuation::new(scene, lighting, theme, 0.0);
    let districts = Districts::of(scene.maze, theme);
    let styles = Styles::new(theme);
    let shaft = hall.shaft();
    let dull = hall.dull_glass();
    // What a mirror bears: each picture, where it starts, and the depth by which it has faded.
    let glass = [
        (art::glass::level_bevel(lighting), 0.0, GLASS_RANGE),
        (art::glass::upright_bevel(theme, lighting), art::glass::BEVEL_OFFSET, GLASS_RANGE),
        (art::glass::smudge(lighting), 0.0, art::glass::SMUDGE_RANGE),
    ];
    let light_by = |ray: DVec3, takes_reflection: bool| {
        // The ray was made one unit of depth long.
        let depth = |hit: &Hit| (hit.length / ray.length()) as f32;
        let attenuated = |light: Vec3, hit: &Hit| {
            let mirrors = (0..hit.bounces).fold(hit.tint, |left, _| attenuation.reflect(left));
            let throughput =
                mirrors * attenuation.fade(hit.bounces) * styles.of(districts.at(hit.cell)).light;
            let darkness = attenuation.darkness(attenuation.fade(hit.bounces));
            light * Vec3::from(throughput) * attenuation.clarity(depth(hit))
                + Vec3::from(attenuation.fog)
                    * (1.0 - attenuation.displaced(throughput, darkness, depth(hit)))
        };
        let mut gathered = Vec3::ZERO;
        let mut uncovered = 1.0;
        let hit = trace(scene, theme, &cusps, ray.normalize(), takes_reflection, |mirror| {
            for (art::Artwork { extent, at, .. }, offset, range) in &glass {
                let across = mirror.across as f32 - offset;
                let height = mirror.point.z as f32;
                if (0.0..extent.width).contains(&across) && (extent.bottom..extent.top).contains(&height) {
                    let (light, alpha) = at(across, height);
                    let share = uncovered * alpha * (2.0 - 2.0 * depth(&mirror) / range).clamp(0.0, 1.0);
                    gathered += attenuated(light, &mirror) * share;
                    uncovered -= share;
                }
            }
        });
        let inlay = styles.of(districts.at(hit.cell)).inlay;
        let light = light_leaving(&hit, &hall, inlay, &shaft, &dull);
        gathered + attenuated(light, &hit) * uncovered
    };
    let light_along = |ray: DVec3| match scene.maze.shows_ghosts() {
        true => light_by(ray, false).midpoint(light_by(ray, true)),
        false => light_by(ray, false),
    };
    each_pixel(scene, frame, |ray_at| {
        let offset = |index: u32| (f64::from(index) + 0.5) / f64::from(samples);
        let rays =
            (0..samples * samples).map(|index| ray_at(offset(index % samples), offset(index / samples)));
        let light = rays.map(light_along).sum::<Vec3>() * WHITE / (samples * samples) as f32;
        let [red, green, blue] = light.to_array().map(|light| (tone(light) * 255.0).round() as u8);
        u32::from_ne_bytes([red, green, blue, 255])
    });
}

/// The light of the hall's own surface where a ray ends.
fn light_leaving(
    hit: &Hit,
    hall: &LitHall,
    inlay: usize,
    shaft: &art::Artwork,
    dull_glass: &art::Artwork,
) -> Vec3 {
    let theme = hall.surfaces.theme;
    let across = hit.across as f32;
    let height = hit.point.z as f32;
    let upright = |art::Artwork { extent, at, .. }: &art::Artwork| {
        let (light, _) = at(across.min(extent.width), height.clamp(extent.bottom, extent.top));
        light
    };
    let level = |chart: Chart| {
        // Rounding may put the point just outside its cell.
        let weights = hit.cell.weights(hit.point.xy()).map(|weight| weight.max(0.0) as f32);
        let (light, _) = hall.plane(chart, weights);
        light
    };
    match hit.surface {
        Surface::FLOOR => level(Chart::Floor(inlay)),
        Surface::CEILING => level(Chart::Ceiling),
        Surface::ARCH if hit.is_soffit => {
            hall.light(Chart::Soffit, Vec2::X * (theme.arch.crown.0 - height)) * theme.arch.tints[hit.class].0
        }
        Surface::ARCH => hall.light(Chart::Face, Vec2::new(across, height)) * theme.arch.tints[hit.class].0,
        Surface::PILLAR => upright(shaft) * theme.pillar.tints[hit.class].0,
        Surface::MATTE | Surface::DOOR => {
            let shade = wall::IN_THE_MIDDLE - wall::DARKER_AT_THE_ENDS * across * across;
            hall.light(Chart::Wall, Vec2::new(across, height)) * shade
        }
        _ => upright(dull_glass),
    }
}

/// `pixel` is given the ray through any place within the pixel.
fn each_pixel(scene: &Scene, frame: &mut Frame, pixel: impl Fn(&dyn Fn(f64, f64) -> DVec3) -> u32 + Sync) {
    let width = frame.width();
    let height = frame.height();
    let camera = scene.camera;
    let focal = width as f64 / 2.0 / (camera.fov / 2.0).to_radians().tan();
    let horizon = height as f64 / 2.0 + focal * camera.pitch.to_radians().tan();
    let ahead = DVec2::from_angle((camera.heading % 360.0).to_radians());
    let rightward = if camera.mirrored { ahead.perp() } else { -ahead.perp() };
    frame.pixels_mut().par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (x, value) in row.iter_mut().enumerate() {
            *value = pixel(&|across, down| {
                let right = (x as f64 + across - width as f64 / 2.0) / focal;
                (ahead + rightward * right).extend((horizon - y as f64 - down) / focal)
            });
        }
    });
}
