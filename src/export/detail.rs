//! How finely curves are cut into triangles.

#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub(super) arch_segments: usize,
    /// Faces round a downlight, a multiple of 6; round a pillar, a multiple of 4; and round a part of a prop.
    pub(super) downlight_sides: usize,
    pub(super) pillar_sides: usize,
    pub(super) prop_sides: usize,
}

impl Detail {
    pub const FINE: Detail =
        Detail { arch_segments: 72, downlight_sides: 12, pillar_sides: 20, prop_sides: 24 };
    pub const COARSE: Detail =
        Detail { arch_segments: 12, downlight_sides: 6, pillar_sides: 8, prop_sides: 8 };
}
