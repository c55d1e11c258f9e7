//! Several blocks that go through the same arithmetic side by side.
//!
//! Colour is worked out in long chains of products, each of which waits for the last. A processor looks
//! only a short way ahead for other work, so the chains are interleaved for it.

use super::*;

#[derive(Clone, Copy)]
pub struct Interleaved<S: Isa, const N: usize>(pub [Pixels<S>; N]);

/// An [`Interleaved`] from an expression in each block's index.
macro_rules! interleaved {
    ($simd:expr, $index:ident => $value:expr) => {{
        let mut blocks = Interleaved::all(Pixels::splat($simd, [0; 4]));
        for ($index, block) in blocks.0.iter_mut().enumerate() {
            *block = $value;
        }
        blocks
    }};
}
pub(crate) use interleaved;

impl<S: Isa, const N: usize> Interleaved<S, N> {
    #[inline(always)]
    pub fn all(block: Pixels<S>) -> Self {
        Interleaved([block; N])
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        interleaved!(self.0[0].0.simd, i => self.0[i].squared())
    }

    #[inline(always)]
    pub fn average(self, other: Self) -> Self {
        interleaved!(self.0[0].0.simd, i => self.0[i].average(other.0[i]))
    }
}
