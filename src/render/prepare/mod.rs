//! What is worked out once a frame, before any column: objects and light by cell, and each layer's rows.

mod attenuation;
mod cells;
mod items;
mod lights;
mod plane_rows;

pub use attenuation::Attenuation;
pub use cells::{CellIndex, ContentsId, MARK_RADIUS};
pub use items::CellItem;
pub use lights::CellLight;
pub use plane_rows::{MOST_TAPS, PlaneRows};

use crate::bake::BakedTheme;
use crate::view::View;

/// Arches are thick to this depth, and farther where a pixel is smaller than at 1920 columns and 90°.
const THICK_WITHIN: f32 = 9.0;
const USUAL_FOCAL: f32 = 960.0;
/// A depth that no sight line reaches, and whose inverse is not a denormal number.
const EVERYWHERE: f32 = 1e9;
const NOWHERE: f32 = f32::MIN;

/// One rendering of the scene: the picture itself, or a coarse one for the bloom or the floor's reflection.
#[derive(Default)]
pub struct Layer {
    pub view: View,
    pub attenuation: Attenuation,
    /// One for each block of rows.
    pub plane_rows: Vec<PlaneRows>,
    /// A coarse layer leaves out the marks on mirrors, and draws all mouldings as impostors.
    pub is_coarse: bool,
}

impl Layer {
    pub fn coarse() -> Layer {
        Layer { is_coarse: true, ..Layer::default() }
    }

    /// The depth beyond which an arch's underside is too small to be worth drawing.
    pub fn thick_within(&self) -> f32 {
        if self.is_coarse {
            NOWHERE
        } else if self.view.is_antialiased {
            THICK_WITHIN * (self.view.focal / USUAL_FOCAL).max(1.0)
        } else {
            EVERYWHERE
        }
    }

    pub fn set_up(&mut self, view: View, attenuation: Attenuation, baked: &BakedTheme) {
        self.view = view;
        self.attenuation = attenuation;
        let polish = baked.theme.floor.polish.0;
        plane_rows::plan(&view, &attenuation, &baked.planes, polish, &mut self.plane_rows);
    }
}
