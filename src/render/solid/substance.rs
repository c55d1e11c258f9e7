//! The look of metal, cloth, stone, glass and the rest.
//!
//! Nothing is traced. The hall is alike in all directions, so what a surface mirrors is a formula in the
//! reflected ray; patterns are formulas in the part's own axes, and fade as they near a pixel's size.

use glam::Vec3;

use model::Substance;

use super::daylight;
use super::material::LitMaterial;
use super::part::Solid;
use super::plasma::{self, vein};
use super::rays::{Vector, along, dot};
use super::waves::{hump, wave, zigzag};
use crate::simd::*;

/// The width in pixels below which a part's reflections blur, so that they do not sparkle.
const SHARP_FROM: f32 = 170.0;
/// The distance between the stars of a lattice.
const LATTICE_PITCH: f32 = 0.056;
/// With fewer pixels than these to a unit, patterns are finer than a block of rows, and than a pixel.
const SMOOTH_BELOW: f32 = 450.0;
const PLAIN_BELOW: f32 = 70.0;
const DIAMOND_HEIGHT: f32 = 0.085;
const CLEAVAGE: [Vec3; 2] = [Vec3::new(17.0, 22.0, 9.0), Vec3::new(-21.0, -14.0, 11.0)];
/// How far a reflection turns for a unit across a flat face, since what it mirrors is near.
const PARALLAX: f32 = 2.2;

/// Eight places on a part, and how they are seen.
#[derive(Clone, Copy)]
pub struct Patch<S: Isa> {
    /// From the part's origin.
    pub point: Vector<S>,
    /// Both of unit length.
    pub normal: Vector<S>,
    pub ray: Vector<S>,
    /// Pixels for a unit.
    pub scale: f32,
    /// From 0 to 1 and round again.
    pub phase: f32,
}

/// Whether a part's shade changes slowly enough down a column to be sampled in every eighth row.
#[inline(always)]
pub fn is_smooth(solid: &Solid, scale: f32) -> bool {
    match solid.material.substance {
        Substance::Cloth | Substance::Mist => true,
        Substance::Enamel | Substance::Glass | Substance::Stone | Substance::Metal | Substance::Gem => {
            scale < SMOOTH_BELOW
        }
        Substance::Daylight | Substance::Flame => scale < SMOOTH_BELOW,
        Substance::Lattice | Substance::Foliage => scale < PLAIN_BELOW,
        // Its highlights are a good share of its width.
        Substance::Plain => solid.girth * scale > 56.0,
        Substance::Motley | Substance::Embers | Substance::Plasma | Substance::Halo => false,
    }
}

/// The light that leaves a patch, and its opacity. `inside` is in pixels from the outline.
#[inline(always)]
pub fn shade<S: Isa>(solid: &Solid, patch: Patch<S>, inside: Floats<S>) -> (Vector<S>, Floats<S>) {
    let Patch { point, normal, ray, scale, phase } = patch;
    let simd = inside.simd;
    let material = &solid.material;
    let one = splat(simd, 1.0);
    let facing = dot(normal, ray).abs().at_most(1.0);
    let sideways = normal[0].mul_sub(ray[1], normal[1] * ray[0]);
    let local =
        if material.has_pattern() { unrolled!(i in 0 1 2 => along(point, solid.grain[i])) } else { point };
    let mut look = Look { tint: one, sideways, mirrored: one, glow: facing.mul_add(0.6, 0.4), opacity: one };
    match material.substance {
        Substance::Halo => return (material.emit(one), one),
        Substance::Daylight => return (daylight::shade(material, ray, scale), one),
        // The tone curve would turn half of so bright a pixel into all of one.
        Substance::Plasma => {
            return (material.emit(plasma::glow(normal, ray, phase, solid.girth * scale)), inside.saturate());
        }
        Substance::Flame => {
            let rising = local[2] * 14.0;
            let tongues =
                wave(local[1].mul_add(21.0, local[0].mul_add(17.0, wave(rising) * 0.5))) * wave(rising * 0.5);
            let heat = tongues.mul_add(-0.45 * at_most(scale / 200.0, 1.0), facing * facing).at_least(0.0);
            let heart = heat * heat * heat * heat * 0.6;
            let light = material.emit(heat.mul_add(0.4, 0.15));
            return (
                unrolled!(c in 0 1 2 => heart.mul_add(material.level[c], light[c])),
                (heat * 2.2).at_most(1.0),
            );
        }
        Substance::Stone | Substance::Cloth if scale < PLAIN_BELOW => look.tint *= 0.93,
        Substance::Plain | Substance::Enamel | Substance::Metal => {}
        Substance::Lattice => look.opacity = lattice(local, scale),
        Substance::Cloth => look.drape(local, facing, solid.girth * scale),
        Substance::Motley => {
            look.drape(local, facing, 0.3 * solid.girth * scale);
            let diamonds = zigzag(bearing(local) * 1.5) - zigzag(local[2] * DIAMOND_HEIGHT.recip());
            let bright = diamonds.mul_add(0.25 * solid.girth.min(DIAMOND_HEIGHT) * scale, 0.5).saturate();
            look.tint *= bright.mul_add(0.96, 0.04);
            look.mirrored *= look.tint;
        }
        Substance::Stone => {
            let broad = vein(unrolled!(i in 0 1 2 => local[i] * 6.0), 0.3, 9.0);
            let fine = vein(
                unrolled!(i in 0 1 2 => broad.mul_add(0.12, local[i] * 11.0)),
                0.7,
                at_most(0.6 * scale, 400.0),
            );
            look.tint =
                (fine * broad).mul_add(-0.55 * at_most(scale / 300.0, 1.0), broad.mul_add(-0.22, 1.08));
            look.glow *= look.tint;
        }
        Substance::Gem => {
            // Two families of planes cut the inside into cells, which the ray enters as the face bends it.
            let inner = unrolled!(i in 0 1 2 => (ray[i] - normal[i]).mul_add(0.03, local[i]));
            let [first, second] = unrolled!(i in 0 1 => along(inner, CLEAVAGE[i]));
            let cell = zigzag(first.floor().mul_add(0.371, second.floor().mul_add(0.618, normal[2])));
            let depth = (first - first.floor()).mul_add(0.6, 0.6) * (cell * cell).mul_add(1.7, 0.12);
            look.glow = splat(simd, 0.6).lerp(depth, at_most(scale / 120.0, 1.0)) * facing.mul_add(0.8, 0.2);
        }
        Substance::Foliage => {
            let [x, y, z] =
                unrolled!(i in 0 1 2 => wave(local[i].mul_add(23.0, wave(local[(i + 1) % 3] * 17.0) * 0.45)));
            let leaf = (x - y).abs().mul_add(0.8, z * 0.45);
            let detail = at_most(scale / 140.0, 1.0);
            look.tint = (leaf * leaf - 0.3).mul_add(2.8 * detail, 1.0);
            look.opacity = (leaf - 0.9).mul_add(0.75 * detail, facing).mul_add(12.0, 0.5).saturate();
            look.glow = look.tint;
        }
        Substance::Embers => {
            let cracks = vein(unrolled!(i in 0 1 2 => local[i] * 19.0), phase, at_most(0.12 * scale, 110.0));
            look.tint = splat(simd, 0.035);
            look.glow = cracks * cracks * facing.mul_add(0.7, 0.3);
        }
        Substance::Glass => {
            let edge = one - facing;
            look.opacity = (edge * edge).mul_add(0.6, 0.4);
            look.glow = edge.mul_add(0.9, 0.4);
        }
        Substance::Mist => {
            let drift = wave(local[2].mul_add(2.2, 6.0 * phase));
            let wisps = wave(bearing(local).mul_add(2.5, drift * 0.5));
            let body = (facing * 3.5).at_most(1.0) * facing.mul_add(-0.55, 1.0);
            look.opacity = body * wisps.mul_add(0.4, 0.7);
            look.glow = facing.mul_add(-0.8, 1.3);
        }
    }
    let is_glossy = matches!(material.substance, Substance::Metal | Substance::Lattice | Substance::Glass);
    let is_dull = matches!(
        material.substance,
        Substance::Cloth | Substance::Motley | Substance::Mist | Substance::Foliage
    );
    if is_glossy || !is_dull && scale > SMOOTH_BELOW / 2.0 {
        look.mirrored = hall(&patch, facing, at_most(solid.girth * scale / SHARP_FROM, 1.0));
    }
    if material.substance == Substance::Glass {
        look.opacity = look.mirrored.mul_add(0.12, look.opacity).at_most(1.0);
    }
    (look.lit(material, normal[2], facing), look.opacity)
}

/// What a substance does to the light that all of them share.
struct Look<S: Isa> {
    /// Multiplies the diffuse light.
    tint: Floats<S>,
    /// How far the normal leans to one side of the ray.
    sideways: Floats<S>,
    mirrored: Floats<S>,
    glow: Floats<S>,
    opacity: Floats<S>,
}

impl<S: Isa> Look<S> {
    /// A key light from above and one side of the eye models the form, and a weak one from the other edges it.
    #[inline(always)]
    fn lit(&self, material: &LitMaterial, upward: Floats<S>, facing: Floats<S>) -> Vector<S> {
        let key = facing.mul_add(0.6, self.sideways.mul_add(0.52, upward * 0.6)).at_least(0.0);
        let rim = facing.mul_add(-0.7, self.sideways * -0.9).at_least(0.0);
        let diffuse = (key * key).mul_add(1.15, rim.mul_add(0.4, 0.13)) * self.tint;
        let edge = splat(facing.simd, 1.0) - facing;
        let fresnel = edge * edge * edge;
        unrolled!(c in 0 1 2 => {
            let lit = upward.mul_add(0.5 * material.upward[c], material.level[c]) * diffuse;
            let mirrored = fresnel.mul_add(material.grazing[c], material.specular[c]).mul_add(self.mirrored, lit);
            self.glow.mul_add(material.emission[c], mirrored)
        })
    }

    /// Folds that wander as they run along the part, lit on one side and dark in their troughs.
    #[inline(always)]
    fn drape(&mut self, local: Vector<S>, facing: Floats<S>, width: f32) {
        let around = bearing(local);
        let wander = wave(local[2].mul_add(1.3, around * 1.25)).mul_add(0.55, wave(around * 1.5) * 0.45);
        let turns = around.mul_add(3.5, wander);
        let depth = at_most(width / 90.0, 1.0);
        self.tint = (wave(turns) - 0.6).mul_add(0.75 * depth, 1.0);
        self.sideways = (wave(turns + 0.25) - 0.5).mul_add(facing * (0.7 * depth), self.sideways);
        self.mirrored = self.tint;
    }
}

/// Stands in for the angle round a part's axis: it goes from -2 to 2 in a whole turn.
#[inline(always)]
fn bearing<S: Isa>([x, y, _]: Vector<S>) -> Floats<S> {
    let from_ahead = (-x).mul_add((x.abs() + y.abs() + 1e-9).approximate_recip(), 1.0);
    y.simd_lt(0.0).select(-from_ahead, from_ahead)
}

/// How bright the hall is along the reflected ray: a dark floor, pillars, tiers of lit arches and a lamp.
#[inline(always)]
fn hall<S: Isa>(Patch { point, normal, ray, .. }: &Patch<S>, facing: Floats<S>, detail: f32) -> Floats<S> {
    let reflected = unrolled!(i in 0 1 2 => (facing + facing).mul_add(normal[i], ray[i]));
    let shift = [point[0], point[1], zigzag(point[2] * 2.5) * 0.1];
    let reflected = unrolled!(i in 0 1 2 => shift[i].mul_add(PARALLAX, reflected[i]));
    let bay = wave(bearing(reflected).mul_add(1.5, 0.2));
    let rise = reflected[2];
    let sharpness = 3.5 + 11.0 * detail;
    let from_arch = bay.mul_add(-0.3, rise - 0.2);
    let (near, far) = (hump(from_arch.mul_add(sharpness, -0.27 * sharpness)), hump(from_arch * sharpness));
    let arches = (near * near).mul_add(1.3, far * far) * (0.9 + 2.2 * detail);
    let lamp = (rise - 0.8).at_least(0.0) * 14.0;
    let open = rise.mul_add(2.2, 0.55).saturate().mul_add(0.75, 0.16) * (bay * bay).mul_add(1.3, 0.08);
    open + arches + lamp
}

/// The share of each pixel that is metal, between eight-pointed stars and the small crosses among them.
#[inline(always)]
fn lattice<S: Isa>(local: Vector<S>, scale: f32) -> Floats<S> {
    let [u, v] = unrolled!(i in 1 2 => zigzag(local[i].mul_add(LATTICE_PITCH.recip(), 0.5)));
    let star = u.at_least(v).at_most((u + v) * std::f32::consts::FRAC_1_SQRT_2);
    let pixels = 0.5 * LATTICE_PITCH * scale;
    let from_strap = (star - 0.69).abs();
    let sharp = (from_strap - 0.13).mul_add(-pixels, 0.5).saturate();
    splat(u.simd, 0.45).lerp(sharp, (0.5 * pixels - 0.5).clamp(0.0, 1.0))
}
