//! The parts of one cell are composited here, in floating point, before they are laid down together.

use crate::simd::*;

/// With more coverage than this, a pixel hides what is behind it.
const COVERED: f32 = 0.997;
/// Keeps the mean depth of an empty pixel finite.
const LEAST_COVERAGE: f32 = 1e-6;
/// The depth beyond which nothing shows, for a pixel that is wholly covered and for one that is not.
pub const HIDDEN: f32 = f32::MIN;
pub const OPEN: f32 = f32::MAX;

/// The parts so far on eight rows. Colour and depth are weighted by coverage.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Fragments {
    pub colour: [[f32; LANES]; 3],
    depth: [f32; LANES],
    pub coverage: [f32; LANES],
}

impl Fragments {
    /// As [`Fragments::add`], where there is nothing yet.
    #[inline(always)]
    pub fn start<S: Isa>(&mut self, colour: [Floats<S>; 3], alpha: Floats<S>, depth: Floats<S>) -> Floats<S> {
        self.colour = unrolled!(c in 0 1 2 => (colour[c] * alpha).to_array());
        self.depth = (depth * alpha).to_array();
        self.coverage = alpha.to_array();
        alpha.simd_gt(COVERED).select(depth * (1.0 / COVERED), splat(alpha.simd, OPEN))
    }

    /// Whether all the pixels that a part covers lie behind what is there.
    #[inline(always)]
    pub fn hide<S: Isa>(&self, inside: Floats<S>, depth: Floats<S>) -> bool {
        let simd = depth.simd;
        let is_covered = load(simd, &self.coverage).simd_gt(COVERED);
        let is_behind = (depth * COVERED).simd_gt(load(simd, &self.depth));
        ((is_covered & is_behind) | inside.simd_le(0.0)).all_true()
    }

    /// Puts a part over or under what is there. The choice is soft over about a pixel, which
    /// anti-aliases the line where two parts cut each other. Returns the depth beyond which all is hidden.
    #[inline(always)]
    pub fn add<S: Isa>(
        &mut self,
        colour: [Floats<S>; 3],
        alpha: Floats<S>,
        depth: Floats<S>,
        scale: f32,
    ) -> Floats<S> {
        let simd = alpha.simd;
        let coverage = load(simd, &self.coverage);
        let depths = load(simd, &self.depth);
        // How far the part is in front of the mean depth so far.
        let lead = (-depth).mul_add(coverage, depths) * coverage.at_least(LEAST_COVERAGE).inverse();
        let over = lead.mul_add(scale, 0.5).saturate() * alpha;
        let kept = splat(simd, 1.0) - over;
        let under = (-alpha).mul_add(coverage, alpha);
        let weight = over.mul_add(coverage, under);
        for (held, colour) in self.colour.iter_mut().zip(colour) {
            load(simd, held).mul_add(kept, colour * weight).store_array(held);
        }
        let coverage = coverage + under;
        let depths = depths.mul_add(kept, depth * weight);
        coverage.store_array(&mut self.coverage);
        depths.store_array(&mut self.depth);
        coverage.simd_gt(COVERED).select(depths * (1.0 / COVERED), splat(simd, OPEN))
    }
}
