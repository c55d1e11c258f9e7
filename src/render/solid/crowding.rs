//! How much of the hall's light reaches each part of a model past the others.

use glam::Vec4;

use model::Part;

/// A part with more than so many times another's area is no part of its crowd, but one of its occluders.
const LARGEST_NEIGHBOUR: f32 = 3.0;

/// The parts in one vector.
const TOGETHER: usize = 4;
/// A disc that faces any way is seen at half its area, in the mean, and gives back a fifth of what it takes.
const MEAN_SEEN: f32 = 0.4;
/// What shows of a part beyond a narrower one above it is all lit, so a roof counts only if it is nearly as wide.
const ROOF_SHARPNESS: f32 = 4.0;
/// Keeps two parts in one place from dividing by zero.
const TINY: f32 = 1e-9;

/// Four parts, each as a disc that faces every way. A spare one has no area.
#[derive(Clone, Copy, Debug, Default)]
struct Discs {
    centre: [Vec4; 3],
    area: Vec4,
    /// Its width in plan, squared.
    breadth_squared: Vec4,
}

#[derive(Debug, Default)]
pub struct Crowd(Vec<Discs>);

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
        Crowd(Vec::with_capacity(parts.div_ceil(TOGETHER)))
    }

    pub fn fill(&mut self, parts: &[Part]) {
        self.0.clear();
        self.0.resize(parts.len().div_ceil(TOGETHER), Discs::default());
        for (index, part) in parts.iter().enumerate() {
            let discs = &mut self.0[index / TOGETHER];
            let lane = index % TOGETHER;
            let radius = part.radii[0].max(part.radii[1]);
            for (centres, centre) in discs.centre.iter_mut().zip(part.from.midpoint(part.to).to_array()) {
                centres[lane] = centre;
            }
            discs.area[lane] = if part.material.glow < 1.0 { part.area() } else { 0.0 };
            discs.breadth_squared[lane] = (radius * part.squash.x.max(part.squash.y)).powi(2);
        }
    }

    /// Many small parts, such as leaves, shade each other as a cloud would: by the solid angle that they fill.
    pub fn exposure(&self, index: usize) -> Exposure {
        let own = &self.0[index / TOGETHER];
        let lane = index % TOGETHER;
        let area = own.area[lane];
        let mut filled = Vec4::ZERO;
        let mut roof = Vec4::ZERO;
        for other in &self.0 {
            let [x, y, z] = [0, 1, 2].map(|axis| other.centre[axis] - own.centre[axis][lane]);
            let in_plan = x * x + y * y;
            let is_neighbour = other.area.cmplt(Vec4::splat(LARGEST_NEIGHBOUR * area));
            filled +=
                Vec4::select(is_neighbour, other.area / (in_plan + z * z + other.area + TINY), Vec4::ZERO);
            let is_above = z.cmpgt(Vec4::ZERO) & other.area.cmpgt(Vec4::ZERO);
            let cover = other.breadth_squared / (in_plan + own.breadth_squared[lane]);
            roof = roof.max(Vec4::select(is_above, cover, Vec4::ZERO));
        }
        // The sum took in the part itself.
        let solid_angle = (filled.element_sum() - area / (area + TINY)) * MEAN_SEEN;
        Exposure {
            ambient: (-solid_angle / (4.0 * std::f32::consts::PI)).exp(),
            overhead: ((1.0 - roof.max_element()) * ROOF_SHARPNESS).clamp(0.0, 1.0),
        }
    }
}
