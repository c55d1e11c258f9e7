//! How much of the hall's light reaches each part of a model past the others.

use glam::Vec3A;

use model::Part;

/// A part with more than so many times another's area is no part of its crowd, but one of its occluders.
const LARGEST_NEIGHBOUR: f32 = 3.0;

/// A disc that faces any way is seen at this share of its area, in the mean.
const MEAN_SEEN: f32 = 0.5;
/// What shows of a part beyond a narrower one above it is all lit, so a roof counts only if it is nearly as wide.
const ROOF_SHARPNESS: f32 = 4.0;
/// Keeps two parts in one place from dividing by zero.
const TINY: f32 = 1e-9;

/// A part as a disc that faces every way.
#[derive(Clone, Copy, Debug)]
struct Disc {
    centre: Vec3A,
    area: f32,
    /// Its width in plan, squared.
    breadth_squared: f32,
}

#[derive(Debug, Default)]
pub struct Crowd(Vec<Disc>);

/// The shares of two kinds of light that fall on a part.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub ambient: f32,
    pub overhead: f32,
}

impl Exposure {
    pub const FULL: Exposure = Exposure { ambient: 1.0, overhead: 1.0 };
}

impl Crowd {
    pub fn with_capacity(parts: usize) -> Crowd {
        Crowd(Vec::with_capacity(parts))
    }

    pub fn fill(&mut self, parts: &[Part]) {
        self.0.clear();
        self.0.extend(parts.iter().map(|part| {
            let radius = part.radii[0].max(part.radii[1]);
            Disc {
                centre: part.from.midpoint(part.to).into(),
                area: if part.material.glow < 1.0 { part.area() } else { 0.0 },
                breadth_squared: (radius * part.squash.x.max(part.squash.y)).powi(2),
            }
        }));
    }

    /// Many small parts, such as leaves, shade each other as a cloud would: by the solid angle that they fill.
    pub fn exposure(&self, index: usize) -> Exposure {
        let own = self.0[index];
        let mut solid_angle = 0.0;
        let mut roof = 0.0f32;
        for other in self.0[..index].iter().chain(&self.0[index + 1..]) {
            let apart = other.centre - own.centre;
            let is_neighbour = other.area < LARGEST_NEIGHBOUR * own.area;
            solid_angle += f32::from(is_neighbour) * other.area * MEAN_SEEN
                / (apart.length_squared() + other.area + TINY);
            let in_plan = apart.truncate().length_squared();
            let is_above = apart.z > 0.0 && other.area > 0.0;
            roof = roof.max(f32::from(is_above) * other.breadth_squared / (in_plan + own.breadth_squared));
        }
        Exposure {
            ambient: (-solid_angle / (4.0 * std::f32::consts::PI)).exp(),
            overhead: ((1.0 - roof) * ROOF_SHARPNESS).clamp(0.0, 1.0),
        }
    }
}
