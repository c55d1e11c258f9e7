//! The look of a paper lantern: a flame seen through ribbed paper, between two hoops of brass.

use glam::Vec3A;

use crate::simd::*;

/// The flame's own colour, which shows where the paper is seen straight on and through the open bottom.
const FLAME: Vec3A = Vec3A::new(1.0, 0.56, 0.2);
const BRASS: Vec3A = Vec3A::new(0.09, 0.04, 0.012);
/// The paper's glow at the outline, and what is added where it faces the eye.
const AT_THE_RIM: f32 = 0.2;
const FACING: f32 = 1.15;
const THROUGH_THE_PAPER: f32 = 0.85;
const THROUGH_THE_OPENING: f32 = 3.0;
/// Hoops of bamboo from the equator to a pole, and the share of light that they and the seams stop.
const RIBS: f32 = 7.0;
const RIB_SHADE: f32 = 0.55;
const SEAM_SHADE: f32 = 0.35;
/// The share of the paper that ribs and seams cover, which is all that shows of them from afar.
const RIB_COVER: f32 = 0.2;
const SEAM_COVER: f32 = 0.14;
/// Ribs and seams show on a lantern from this radius in pixels, and fully from twice that.
pub const DETAIL_FROM: f32 = 13.0;
/// The heights, as shares of the way to a pole, at which the brass starts and the opening does.
const HOOP: f32 = 0.89;
const OPENING: f32 = 0.955;

/// Points of the paper, on a lantern scaled to the unit sphere.
#[derive(Clone, Copy)]
pub struct PaperPoints<S: Isa> {
    /// The cosine between the normal and the way to the eye.
    pub facing: Floats<S>,
    pub height: Floats<S>,
    /// The cosine of the longitude, from one of the lattice's lines.
    pub longitude: Floats<S>,
}

impl<S: Isa> PaperPoints<S> {
    /// The light that leaves paper of a colour, where the flame's is `flame`. `radius` is in pixels.
    #[inline(always)]
    pub fn light(&self, paper: Vec3A, flame: f32, radius: f32) -> [Floats<S>; 3] {
        let detail = at_most(at_least(radius / DETAIL_FROM - 1.0, 0.0), 1.0);
        let squared = self.facing * self.facing;
        let shade = self.shade_of_frame(detail);
        let tinted = squared.mul_add(FACING, AT_THE_RIM) * shade;
        let hot_spot = power_of_two(squared, 3) * shade * THROUGH_THE_PAPER;

        let in_hoop = (self.height.abs() - HOOP).mul_add(2.0 * radius, 0.5).saturate();
        let in_opening = (-self.height - OPENING).mul_add(3.0 * radius, 0.5).saturate();
        let on_paper = splat(in_hoop.simd, 1.0) - in_hoop;
        let of_flame = hot_spot.mul_add(on_paper, in_opening * THROUGH_THE_OPENING) * flame;
        let of_paper = tinted * on_paper;
        let brass = BRASS * paper.max_element();
        unrolled!(c in 0 1 2 => of_paper.mul_add(paper[c], of_flame.mul_add(FLAME[c], in_hoop * brass[c])))
    }

    /// The share of light that gets past the ribs and the seams.
    #[inline(always)]
    fn shade_of_frame(&self, detail: f32) -> Floats<S> {
        let simd = self.facing.simd;
        let mut ribs = splat(simd, RIB_COVER);
        let mut seams = splat(simd, SEAM_COVER);
        if detail > 0.0 {
            let course = self.height * RIBS;
            let from_middle = (course - course.floor()).mul_add(2.0, -1.0);
            ribs = ribs.lerp(power_of_two(from_middle, 2), detail);
            // Twelve seams, which look alike in every mirror image: the cosine of six times the longitude.
            let doubled = (self.longitude * self.longitude).mul_add(2.0, -1.0);
            let sixfold = doubled * (doubled * doubled).mul_add(4.0, -3.0);
            seams = seams.lerp(power_of_two(sixfold, 5) * self.facing, detail);
        }
        ribs.mul_add(-RIB_SHADE, 1.0) * seams.mul_add(-SEAM_SHADE, 1.0)
    }
}

/// A value squared so many times.
#[inline(always)]
fn power_of_two<S: Isa>(mut value: Floats<S>, times: u32) -> Floats<S> {
    for _ in 0..times {
        value = value * value;
    }
    value
}
