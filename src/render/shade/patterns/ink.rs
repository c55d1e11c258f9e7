//! Draws shapes, given by their signed distances, on eight rows of one column of a pane.

use glam::Vec3A;

use crate::simd::*;

/// What has been drawn so far, each shape over the last.
pub struct Ink<S: Isa> {
    /// Colour times opacity, and opacity.
    pub premultiplied: [Floats<S>; 4],
    /// The inverse of a pixel's size on the pane.
    sharpness: f32,
    /// What paint and glowing things are multiplied by.
    lit: Vec3A,
    glowing: Vec3A,
}

impl<S: Isa> Ink<S> {
    #[inline(always)]
    pub fn new(simd: S, sharpness: f32, lit: Vec3A, glowing: Vec3A) -> Ink<S> {
        Ink { premultiplied: [splat(simd, 0.0); 4], sharpness, lit, glowing }
    }

    /// The share of each pixel that lies where a distance is negative.
    #[inline(always)]
    pub fn inside(&self, distance: Floats<S>) -> Floats<S> {
        distance.mul_add(-self.sharpness, 0.5).saturate()
    }

    /// The share that lies within `half_width` of where a distance is zero. A far line fades, and never flickers.
    #[inline(always)]
    pub fn line(&self, distance: Floats<S>, half_width: f32) -> Floats<S> {
        self.inside(distance.abs() - half_width).at_most(2.0 * half_width * self.sharpness)
    }

    /// As [`Ink::line`] for stripes a `period` apart, which merge into their mean from afar.
    #[inline(always)]
    pub fn stripes(&self, distance: Floats<S>, half_width: Floats<S>, period: f32) -> Floats<S> {
        let sharp = self.inside(distance.abs() - half_width).at_most(half_width * (2.0 * self.sharpness));
        (half_width * (2.0 / period)).lerp(sharp, self.detail(period / 2.0))
    }

    /// From 1 to 0 as a feature of this size shrinks below two pixels.
    #[inline(always)]
    pub fn detail(&self, size: f32) -> f32 {
        at_most(size * self.sharpness * 0.5, 1.0)
    }

    /// A colour that the hall lights, over a share of each pixel.
    #[inline(always)]
    pub fn paint(&mut self, colour: Vec3A, cover: Floats<S>) {
        self.over(colour * self.lit, cover, cover);
    }

    /// The same, times a shade for each pixel.
    #[inline(always)]
    pub fn shade(&mut self, colour: Vec3A, shade: Floats<S>, cover: Floats<S>) {
        self.over(colour * self.lit, shade * cover, cover);
    }

    /// A light of its own.
    #[inline(always)]
    pub fn glow(&mut self, light: Vec3A, cover: Floats<S>) {
        self.over(light * self.glowing, cover, cover);
    }

    /// A rounded metal moulding along the line where a distance is zero.
    #[inline(always)]
    pub fn bead(&mut self, colour: Vec3A, distance: Floats<S>, half_width: f32) {
        /// The light on its crest, and how much darker its edges are.
        const CREST: f32 = 0.7;
        const DARKER_AT_EDGES: f32 = 0.62;
        /// The highlight's place and sharpness, in half widths, and its light.
        const GLINT_AT: f32 = -0.3;
        const GLINT_SHARPNESS: f32 = 2.2;
        const GLINT: f32 = 1.6;
        const MEAN_RELIEF: f32 = 0.7;
        let offset = (distance * half_width.recip()).at_least(-1.0).at_most(1.0);
        let glint = (offset - GLINT_AT).abs().mul_add(-GLINT_SHARPNESS, 1.0).at_least(0.0);
        let relief = (offset * offset).mul_add(-DARKER_AT_EDGES, (glint * glint).mul_add(GLINT, CREST));
        // Relief finer than a pixel gives way to its mean.
        let detail = self.detail(half_width);
        let shade = relief.mul_add(detail, MEAN_RELIEF * (1.0 - detail));
        self.shade(colour, shade, self.line(distance, half_width));
    }

    #[inline(always)]
    fn over(&mut self, light: Vec3A, amount: Floats<S>, cover: Floats<S>) {
        let kept = splat(cover.simd, 1.0) - cover;
        let [red, green, blue, alpha] = self.premultiplied;
        self.premultiplied = [
            red.mul_add(kept, amount * light.x),
            green.mul_add(kept, amount * light.y),
            blue.mul_add(kept, amount * light.z),
            alpha.mul_add(kept, cover),
        ];
    }
}

#[inline(always)]
pub fn length<S: Isa>(x: Floats<S>, y: Floats<S>) -> Floats<S> {
    x.mul_add(x, y * y).sqrt()
}

/// The signed distance from the nearest multiple of `period`.
#[inline(always)]
pub fn repeat<S: Isa>(value: Floats<S>, period: f32) -> Floats<S> {
    value.mul_add(period.recip(), 0.5).floor().mul_add(-period, value)
}
