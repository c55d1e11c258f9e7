//! Several blocks that go through the same arithmetic side by side.
//!
//! Colour is worked out in long chains of products, each of which waits for the last. A processor looks
//! only a short way ahead for other work, so the chains are interleaved for it.

use super::*;

#[derive(Clone, Copy)]
pub struct Abreast<S: Isa, const N: usize>(pub [Pixels<S>; N]);

/// An [`Abreast`] from an expression in each block's index.
macro_rules! abreast {
    ($simd:expr, $index:ident => $value:expr) => {{
        let mut blocks = Abreast::all(Pixels::splat($simd, [0; 4]));
        for ($index, block) in blocks.0.iter_mut().enumerate() {
            *block = $value;
        }
        blocks
    }};
}
pub(crate) use abreast;

impl<S: Isa, const N: usize> Abreast<S, N> {
    #[inline(always)]
    pub fn all(block: Pixels<S>) -> Self {
        Abreast([block; N])
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        abreast!(self.0[0].0.simd, i => self.0[i].squared())
    }

    #[inline(always)]
    pub fn average(self, other: Self) -> Self {
        abreast!(self.0[0].0.simd, i => self.0[i].average(other.0[i]))
    }
}
