//! Paints the objects of the clipping demos: whole inside their spans, ghosts outside.

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::solids::Batch;
use super::{Column, Painter};
use crate::render::path::Path;
use crate::render::simd::*;
use crate::render::stage::StagedExhibit;

const GHOST_OPACITY: f32 = 0.07;
/// A hall with a brighter haze is dimmed to this, or a ghost would be lost against it.
const BACKDROP: f32 = 0.025;

impl Painter<'_> {
    /// Makes an exhibit's parts the column's candidates. Nothing in the hall hides them.
    #[inline(always)]
    pub fn select_exhibit<S: Simd>(
        &self,
        simd: S,
        exhibit: &StagedExhibit,
        path: &Path,
        column: &mut Column,
    ) {
        column.candidates.clear();
        self.stage.solids.select(
            simd,
            &self.layer.view,
            &exhibit.shape,
            exhibit.fan(path.lean),
            (-1.0, 0.0..f32::MAX),
            exhibit.surface,
            &mut column.candidates,
        );
    }

    #[inline(always)]
    pub fn paint_exhibits<S: Simd>(&self, simd: S, x: usize, path: &Path, column: &mut Column) {
        let (view, solids) = (&self.layer.view, &self.stage.solids);
        let dimming = at_most(BACKDROP / self.layer.air.haze.max_element(), 1.0);
        for block in &mut column.colours {
            channels!(c => load(simd, &block.0[c]) * dimming).store(block);
        }
        for exhibit in &self.stage.exhibits {
            self.select_exhibit(simd, exhibit, path, column);
            let opacity = if exhibit.span.contains(&x) { 1.0 } else { GHOST_OPACITY };
            let batch = Batch {
                solids,
                view,
                lighting: &self.look.lighting,
                light: Vec3A::ONE,
                shade: self.layer.air.shade(0, 0.0),
                depths: 0.0..f32::MAX,
                opacity,
                moves: true,
            };
            apart!(simd, batch.paint(simd, column));
        }
    }
}
