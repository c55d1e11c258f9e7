//! What a substance is given to shade, and what it gives back.

use crate::simd::*;
use crate::solid::part::Solid;
use crate::solid::rays::{Vector, along, dot};

/// Eight places on a part, and how they are seen.
#[derive(Clone, Copy)]
pub struct Patch<S: Isa> {
    /// From the part's origin.
    pub point: Vector<S>,
    /// Both of unit length.
    pub normal: Vector<S>,
    pub ray: Vector<S>,
    /// That of the whole part, and the pixels for a unit there.
    pub depth: f32,
    pub scale: f32,
    /// From 0 to 1 and round again, for what flows.
    pub phase: f32,
}

#[derive(Clone, Copy)]
pub struct Shaded<S: Isa> {
    pub colour: Vector<S>,
    pub opacity: Floats<S>,
}

/// A patch in the terms that patterns are written in.
pub struct PatternSpace<S: Isa> {
    /// The point in the part's own axes: two across it, and one along.
    pub local: Vector<S>,
    /// The cosine between the normal and the way to the eye.
    pub facing: Floats<S>,
    /// Pixels for a unit, and across the whole part.
    pub scale: f32,
    pub width: f32,
}

impl<S: Isa> PatternSpace<S> {
    #[inline(always)]
    pub fn new(solid: &Solid, patch: &Patch<S>) -> Self {
        let local = match solid.material.has_pattern() {
            true => unrolled!(i in 0 1 2 => along(patch.point, solid.grain[i])),
            false => patch.point,
        };
        // Both vectors are normalised only to twelve bits, so their product may pass 1.
        let facing = dot(patch.normal, patch.ray).abs().at_most(1.0);
        PatternSpace { local, facing, scale: patch.scale, width: solid.girth * patch.scale }
    }

    /// How much of a pattern to show: all of it with `full_at` pixels to a unit, and less as it shrinks.
    #[inline(always)]
    pub fn detail(&self, full_at: f32) -> f32 {
        at_most(self.scale / full_at, 1.0)
    }

    /// The local point, for a pattern with so many features to a unit.
    #[inline(always)]
    pub fn at_frequency(&self, frequency: f32) -> Vector<S> {
        unrolled!(i in 0 1 2 => self.local[i] * frequency)
    }
}

/// Stands in for the angle round the third axis: it goes from -2 to 2 in a whole turn.
#[inline(always)]
pub fn bearing<S: Isa>([x, y, _]: Vector<S>) -> Floats<S> {
    /// Keeps a point on the axis from dividing by zero.
    const OFF_THE_AXIS: f32 = 1e-9;
    let from_ahead = (-x).mul_add((x.abs() + y.abs() + OFF_THE_AXIS).inverse(), 1.0);
    y.simd_lt(0.0).select(-from_ahead, from_ahead)
}
