//! Shafts that grow thin with distance. A sight line's length is inversely proportional to their width.

use theme::Theme;

use crate::bake::SLENDEREST;
use crate::scene::Scene;
use crate::simd::*;

/// Turbo thins the pillars between these distances from the eye.
const IN_TURBO: [f32; 2] = [0.7, 1.9];
/// They grow back between these, or every column would have to be followed for a hundred cells.
const GROWING_BACK: [f32; 2] = [12.0, 19.0];
/// The posts of a hall of lanterns thin to nothing between these. They are there only to be walked round.
const POSTS: [f32; 2] = [2.0, 6.5];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Thinning {
    from: f32,
    per_distance: f32,
    /// The share of its width that the farthest shaft loses.
    most: f32,
    grows_back: bool,
}

impl Thinning {
    pub fn new(scene: &Scene, theme: &Theme) -> Thinning {
        let between = |[from, to]: [f32; 2], most: f32| Thinning {
            from,
            per_distance: 1.0 / (to - from),
            most,
            grows_back: theme.has_arches(),
        };
        match theme.has_arches() {
            true => between(IN_TURBO, (1.0 - SLENDEREST) * scene.polish),
            false => between(POSTS, f32::from(scene.pass.is_lit())),
        }
    }

    /// The share of its width that a shaft keeps, at a place in camera space.
    #[inline(always)]
    pub fn share_kept(&self, axis: glam::Vec2) -> f32 {
        if self.most == 0.0 {
            return 1.0;
        }
        let distance = axis.length();
        let onward = at_most(at_least((distance - self.from) * self.per_distance, 0.0), 1.0);
        let [from, to] = GROWING_BACK;
        let left =
            if self.grows_back { at_most(at_least((to - distance) / (to - from), 0.0), 1.0) } else { 1.0 };
        1.0 - self.most * onward * (2.0 - onward) * left
    }
}
