//! Models made ready for drawing. Rays are carried into a model's own frame, so it is prepared once a
//! frame however many mirrors show it, and a mirrored frame mirrors it.

use std::ops::Range;

use model::{Part, Substance};

use super::canopy::Canopy;
use super::crowding::{Crowd, Exposure};
use super::glow::Glow;
use super::hull::{Bounds, Hull};
use super::material::{LitMaterial, Standing, albedo};
use super::occluder::{Occluder, Shelter};
use super::part::Solid;
use super::substance::CREASE_REACH;
use crate::lighting::Lighting;
use crate::simd::LANES;

/// The plasma's pattern comes round this often a second.
pub const PLASMA_RATE: f64 = 0.09;

/// A glowing part is noticed as much as one this many times as large.
const PROMINENCE_OF_LIGHT: f32 = 2.5;
/// Parts that glow this much are there to be read: a sign's strokes, a key's bow, a crystal's rays, fruit.
const SIGNAL_GLOW: f32 = 0.5;
/// The reach of a spare lane, which no ray is within.
const NO_REACH: f32 = -1e9;

/// So many of a model's most prominent parts may darken the rest, and the floor.
const OCCLUDING_PARTS: usize = 12;
/// A thinner part is too small for its creases to be missed.
const THINNEST_CREASED: f32 = 0.012;
/// How far over the floor a part darkens it.
pub const SHADOW_REACH: f32 = 0.14;

/// Eight parts as discs in plan at each end, with which most are ruled out at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct PartBounds {
    /// By end, then by part.
    pub x: [[f32; LANES]; 2],
    pub y: [[f32; LANES]; 2],
    pub z: [[f32; LANES]; 2],
    pub reach: [[f32; LANES]; 2],
    /// How far the larger ball stands above and below its centre.
    pub bulge: [f32; LANES],
    /// The side of a square that is as easily noticed. It never grows from one part to the next.
    pub prominence: [f32; LANES],
    pub bottom: [f32; LANES],
    pub top: [f32; LANES],
}

/// One model among [`Solids`].
#[derive(Clone, Debug, Default)]
pub struct PreparedModel {
    /// A range of [`Solids::hulls`].
    pub groups: Range<usize>,
    pub bounds: Bounds,
    /// How far it has faded out, from 0 to 1.
    pub faded: f32,
}

/// The parts of any number of models.
#[derive(Debug, Default)]
pub struct Solids {
    /// Eight for each of `hulls`.
    pub parts: Vec<Solid>,
    pub hulls: Vec<PartBounds>,
    /// From 0 to 1 and round again, for what flows over a surface.
    pub phase: f32,
    /// The parts of the model in hand, most prominent first.
    order: Vec<Ranked>,
    /// Of the same model, each with its part's place.
    occluders: Vec<(usize, Occluder)>,
    canopies: Vec<Canopy>,
    crowd: Crowd,
}

#[derive(Clone, Copy, Debug)]
struct Ranked {
    prominence: f32,
    /// Its place in the model.
    index: usize,
}

impl Solids {
    pub fn with_capacity(parts: usize) -> Solids {
        Solids {
            parts: Vec::with_capacity(parts),
            order: Vec::with_capacity(parts / LANES),
            hulls: Vec::with_capacity(parts / LANES),
            occluders: Vec::with_capacity(OCCLUDING_PARTS),
            canopies: Vec::with_capacity(OCCLUDING_PARTS),
            crowd: Crowd::with_capacity(parts / LANES),
            phase: 0.0,
        }
    }

    pub fn clear(&mut self, time: f64) {
        self.parts.clear();
        self.hulls.clear();
        self.phase = (time * PLASMA_RATE).rem_euclid(1.0) as f32;
    }

    /// Adds a model. Its most prominent parts come first, so that a small image can stop early.
    pub fn add(&mut self, parts: &[Part], lighting: &Lighting, standing: Standing) -> PreparedModel {
        let first = self.hulls.len();
        self.rank(parts);
        self.crowd.fill(parts);
        self.find_shadow_casters(parts, &standing);
        let glow = Glow::brightest(parts, lighting.exposure).filter(|_| standing.is_near);
        let mut bounds = Bounds::EMPTY;
        for group in self.order.chunks(LANES) {
            let mut hulls = PartBounds { reach: [[NO_REACH; LANES]; 2], ..PartBounds::default() };
            for (lane, &Ranked { prominence, index }) in group.iter().enumerate() {
                let part = &parts[index];
                let hull = Hull::of(part);
                bounds.take_in(&hull);
                hulls.prominence[lane] = prominence;
                hulls.bulge[lane] = hull.bulge;
                hulls.bottom[lane] = hull.bottom;
                hulls.top[lane] = hull.top;
                for (end, centre) in hull.ends.into_iter().enumerate() {
                    [hulls.x[end][lane], hulls.y[end][lane], hulls.z[end][lane]] = centre.to_array();
                    hulls.reach[end][lane] = hull.reach[end];
                }
                let is_plain = part.material.substance == Substance::Plain;
                let exposure = if is_plain { Exposure::FULL } else { self.crowd.exposure(index) };
                let material =
                    LitMaterial::new(&part.material, lighting, &standing, hull.middle_height(), exposure);
                let mut solid = Solid::new(part, material, standing.compass);
                if standing.is_near && !is_plain && solid.girth > THINNEST_CREASED {
                    solid.shelter = self.shelter_of(index, part, &solid);
                    solid.canopy = Canopy::over(&self.canopies, &hull, solid.from);
                    solid.glow = glow.and_then(|glow| glow.on(part, albedo(&part.material), solid.from));
                }
                self.parts.push(solid);
            }
            self.hulls.push(hulls);
            let last = self.parts[self.parts.len() - 1];
            self.parts.resize(self.hulls.len() * LANES, last);
        }
        PreparedModel { groups: first..self.hulls.len(), bounds, faded: 0.0 }
    }

    fn find_shadow_casters(&mut self, parts: &[Part], standing: &Standing) {
        self.occluders.clear();
        self.canopies.clear();
        for &Ranked { index, .. } in self.order.iter().take(OCCLUDING_PARTS) {
            self.occluders.extend(Occluder::of(&parts[index]).map(|occluder| (index, occluder)));
            if standing.is_near && standing.under_downlight > 0.0 {
                self.canopies.extend(Canopy::of(&parts[index], standing.downlight_at));
            }
        }
    }

    /// The largest parts that come close to one, and do not simply lie under it.
    fn shelter_of(&self, index: usize, part: &Part, solid: &Solid) -> Shelter<2> {
        let others = self.occluders.iter().filter(|&&(other, _)| other != index);
        let best = Shelter::best(others.map(|(_, occluder)| {
            let (width, gap) = occluder.width_and_gap(occluder.nearest_on(part.from, part.to));
            let from_surface = (gap - solid.girth / 2.0).max(0.0);
            (width * (2.0 * CREASE_REACH - from_surface), *occluder)
        }));
        best.seen_from(solid.from)
    }

    /// The parts of the model that was added last which darken the floor most.
    pub fn footprint(&self) -> Shelter<3> {
        Shelter::best(self.occluders.iter().map(|&(_, occluder)| {
            let (width, gap) = occluder.width_and_gap(occluder.foot());
            (width * (SHADOW_REACH - gap.max(0.0)), occluder)
        }))
    }

    fn rank(&mut self, parts: &[Part]) {
        self.order.clear();
        // A run of them comes and goes as one, or from afar it would lose its outline.
        for run in parts.chunk_by(|a, b| a.material == b.material && a.material.glow >= SIGNAL_GLOW) {
            let boost = if run[0].material.glow > 1.0 { PROMINENCE_OF_LIGHT } else { 1.0 };
            let prominence = run.iter().map(Part::area).sum::<f32>().sqrt() * boost;
            let first = self.order.len();
            self.order.extend((first..first + run.len()).map(|index| Ranked { prominence, index }));
        }
        self.order.sort_unstable_by(|a, b| b.prominence.total_cmp(&a.prominence).then(a.index.cmp(&b.index)));
    }
}
