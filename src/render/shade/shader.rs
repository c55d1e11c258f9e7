//! What shading is given.

use glam::Vec3A;

use super::reflection::FloorReflection;
use crate::bake::BakedTheme;
use crate::prepare::{CellIndex, Layer};
use crate::scene::Exhibit;
use crate::walk::{Eye, PillarHit};

/// How much of a cell's moving light falls on its pillars.
const LIGHT_ON_PILLARS: f32 = 1.5;

/// Everything that shading reads.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub baked: &'a BakedTheme,
    pub cells: &'a CellIndex,
    pub eye: &'a Eye,
    pub layer: &'a Layer,
    pub reflection: Option<&'a FloorReflection>,
    /// Whether there is lanterns' light to add to what the walk has found.
    pub shows_far_lights: bool,
    pub marks_mirrors: bool,
    pub exhibits: &'a [Exhibit],
}

impl Shader<'_> {
    /// A pillar's tint, times any moving light on it.
    #[inline(always)]
    pub(super) fn pillar_light(&self, hit: &PillarHit) -> Vec3A {
        let class = usize::from(hit.class);
        let moving = self.cells.light(hit.path.contents).map_or(Vec3A::ZERO, |light| light.corners[class]);
        Vec3A::from(self.baked.theme.pillar.tints[class].0) * (moving * LIGHT_ON_PILLARS + 1.0)
    }
}
