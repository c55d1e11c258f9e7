//! The lanterns and the bulbs of a hall, laid out for drawing: by cell for the near ones, and by the
//! repeat of the whole pattern for the far.

use fearless_simd::Fallback;
use glam::{Vec2, Vec3A};

use theme::{Garland, LANTERN_TALLNESS, Lanterns, MAX_LANTERN_COLOURS, Pendant};

use super::art::paper::PaperPoints;
use crate::lighting::Lighting;
use crate::simd::*;

/// The six corners round one of class 0, in lattice coordinates. Their classes are 1 and 2 in turn.
const HEXAGON: [[f32; 2]; 6] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, -1.0]];
/// Samples across a lantern's radius when its mean light is found.
const SAMPLES: usize = 16;
/// The share of the light falling on it that paper scatters.
const PAPER_ALBEDO: f32 = 0.6;

/// Up to eight pendants, by two coordinates in plan. Spare lanes are not in `lanes`.
#[derive(Clone, Copy)]
pub struct PendantGroup {
    pub lanes: Lanes,
    pub plan: [PerColumn; 2],
    pub height: PerColumn,
    pub radius: PerColumn,
}

/// All the lanterns, or all the bulbs.
pub struct Family {
    pub pendants: Vec<Pendant>,
    /// Those of one cell, by their weights for the corners of class 1 and 2.
    pub in_cell: Vec<PendantGroup>,
    /// Those of the six cells round a corner of class 0, in lattice coordinates. Such hexagons tile the plane.
    pub in_hexagon: Vec<PendantGroup>,
    /// A pendant's height over its width.
    pub tallness: f32,
    pub largest_radius: f32,
}

pub struct Pendants {
    pub lanterns: Family,
    pub bulbs: Family,
    pub garlands: [Garland; 3],
    /// For each of the theme's colours, the light of the paper.
    pub paper: [Vec3A; MAX_LANTERN_COLOURS],
    /// The mean light of a lantern of each colour, and the mean of those.
    pub from_afar: [Vec3A; MAX_LANTERN_COLOURS],
    pub mean_lantern: Vec3A,
    pub flame: f32,
    pub bulb: Vec3A,
}

impl Pendants {
    pub fn new(lanterns: &Lanterns, lighting: &Lighting) -> Pendants {
        let lit = lighting.exposure * lighting.power;
        let flame = lanterns.brightness.0 * lit;
        let unlit = lighting.below * PAPER_ALBEDO * (1.0 - lighting.power);
        let count = lanterns.colours.len();
        let paper: [Vec3A; _] =
            std::array::from_fn(|index| (lanterns.colours[index % count].0 * (unlit + flame)).into());
        let from_afar = paper.map(|paper| mean_light(paper, flame));
        Pendants {
            lanterns: Family::new(lanterns.lanterns().collect(), LANTERN_TALLNESS),
            bulbs: Family::new(lanterns.bulbs().collect(), 1.0),
            garlands: lanterns.garlands,
            paper,
            from_afar,
            mean_lantern: from_afar[..count].iter().sum::<Vec3A>() / count as f32,
            flame,
            bulb: (lanterns.bulb.0 * lanterns.bulb_brightness.0 * lit).into(),
        }
    }
}

impl Family {
    fn new(pendants: Vec<Pendant>, tallness: f32) -> Family {
        let in_cell = pendants.iter().map(|pendant| (Vec2::from_slice(&pendant.weights[1..]), *pendant));
        let in_hexagon = (0..HEXAGON.len()).flat_map(|cell| {
            let mut corners = [cell, cell + 1].map(|corner| Vec2::from(HEXAGON[corner % HEXAGON.len()]));
            corners.rotate_left(cell % 2);
            in_cell
                .clone()
                .map(move |(weights, pendant)| (corners[0] * weights.x + corners[1] * weights.y, pendant))
        });
        Family {
            in_hexagon: groups(in_hexagon.collect()),
            in_cell: groups(in_cell.collect()),
            tallness,
            largest_radius: pendants.iter().map(|pendant| pendant.radius).fold(0.0, f32::max),
            pendants,
        }
    }
}

fn groups(placed: Vec<(Vec2, Pendant)>) -> Vec<PendantGroup> {
    let group = |chunk: &[(Vec2, Pendant)]| PendantGroup {
        lanes: Lanes::between(0, chunk.len(), 0),
        plan: [0, 1].map(|axis| std::array::from_fn(|lane| chunk[lane % chunk.len()].0[axis])),
        height: std::array::from_fn(|lane| chunk[lane % chunk.len()].1.height),
        radius: std::array::from_fn(|lane| chunk[lane % chunk.len()].1.radius),
    };
    placed.chunks(LANES).map(group).collect()
}

/// The mean light over the outline of a lantern that is seen from the side, too far off to show its ribs.
fn mean_light(paper: Vec3A, flame: f32) -> Vec3A {
    let simd = Fallback::new();
    let steps = || (0..2 * SAMPLES).map(|step| (step as f32 + 0.5) / SAMPLES as f32 - 1.0);
    let grid = steps().flat_map(|across| steps().map(move |up| Vec2::new(across, up)));
    let inside: Vec<Vec2> = grid.filter(|point| point.length_squared() < 1.0).collect();
    let light_at = |point: &Vec2| {
        let points = PaperPoints {
            facing: splat(simd, (1.0 - point.length_squared()).sqrt()),
            height: splat(simd, point.y),
            longitude: splat(simd, 0.0),
        };
        Vec3A::from(points.light(paper, flame, SAMPLES as f32 / 2.0).map(|channel| channel[0]))
    };
    inside.iter().map(light_at).sum::<Vec3A>() / inside.len() as f32
}
