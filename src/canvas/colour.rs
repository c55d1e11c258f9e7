//! Interface colours, and how they blend onto pixels.

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Colour = Colour::hex(0x000000);
    pub const WHITE: Colour = Colour::hex(0xffffff);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// The same colour with its opacity multiplied by `share`.
    #[inline]
    pub const fn alpha(self, share: f32) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (a as f32 * share.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// The colour `share` of the way to `other`.
    #[inline]
    pub fn mix(self, other: Colour, share: f32) -> Colour {
        let share = share.clamp(0.0, 1.0);
        Colour(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    pub fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    #[inline]
    pub(super) fn ink(self) -> Ink {
        let [r, g, b, a] = self.0;
        Ink { pixel: u32::from_ne_bytes([r, g, b, 255]), weight: weight_of(a) }
    }
}

/// A colour made ready for blending. It treats the target as premultiplied, so it serves an
/// opaque frame and a transparent overlay alike.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub pixel: u32,
    /// From 0 to [`Ink::OPAQUE`].
    pub weight: u32,
}

impl Ink {
    pub const OPAQUE: u32 = 256;

    /// `coverage` runs from 0 to [`Ink::OPAQUE`].
    #[inline]
    pub fn cover(self, target: &mut u32, coverage: u32) {
        *target = lerp(*target, self.pixel, (self.weight * coverage) >> 8);
    }
}

/// Stretches 0..=255 to 0..=256, so that a shift can stand in for a division.
#[inline]
pub(super) fn weight_of(byte: u8) -> u32 {
    u32::from(byte) + u32::from(byte >> 7)
}

/// Blends all four channels, two at a time. `weight` runs from 0, `from`, to 256, `to`.
#[inline]
pub(super) fn lerp(from: u32, to: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let blend = |from: u32, to: u32| (from & EVEN) * (256 - weight) + (to & EVEN) * weight + 0x0080_0080;
    (blend(from, to) >> 8) & EVEN | blend(from >> 8, to >> 8) & !EVEN
}
