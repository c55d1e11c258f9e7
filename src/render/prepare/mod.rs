//! What is worked out once a frame, before any column: objects and light by cell, and each layer's rows.

mod attenuation;
mod cells;
mod far_lights;
mod items;
mod lights;
mod plane_rows;
mod surroundings;
mod thinning;

pub use attenuation::Attenuation;
pub use cells::{CellIndex, ContentsId, MARK_RADIUS};
pub use far_lights::{
    FILTER_RADIUS, FarFamily, FarLights, SPOT_OVER_DISC, share_within, slab, water_reflectance,
};
pub use items::CellItem;
pub use lights::CellLight;
pub use plane_rows::{MOST_TAPS, PlaneRows};
pub use surroundings::{Surroundings, entry};

use maze::Maze;

use crate::bake::BakedTheme;
use crate::view::View;

/// Arches are thick to this depth, and farther where a pixel is smaller than at 1920 columns and 90°.
const THICK_WITHIN: f32 = 9.0;
const USUAL_FOCAL: f32 = 960.0;
/// Beyond this depth, nothing shows of still water but the lights in it.
const WATER_SHOWS_WITHIN: f32 = 5.5;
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
    /// The first row on which the floor may show.
    pub floor_from: i32,
    pub far_lights: FarLights,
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

    /// The depth within which the lanterns and the bulbs are objects.
    pub fn pendants_within(&self) -> f32 {
        if self.far_lights.is_shown { self.far_lights.objects_within } else { NOWHERE }
    }

    /// Makes it show the theme's lanterns, if it has any. Their light carries farther than anything else's.
    pub fn show_pendants(&mut self, attenuation: Attenuation, baked: &BakedTheme, maze: &Maze) {
        if let Some(pendants) = &baked.pendants {
            self.far_lights.plan(
                &self.view,
                attenuation,
                pendants,
                baked.theme.floor.polish.0,
                maze.has_panels(),
            );
        }
    }

    pub fn set_up(&mut self, view: View, attenuation: Attenuation, baked: &BakedTheme) {
        self.view = view;
        self.attenuation = attenuation;
        self.far_lights.is_shown = false;
        let polish = baked.theme.floor.polish.0;
        self.floor_from = 0;
        let mut on_planes = attenuation;
        if baked.pendants.is_some() {
            on_planes = attenuation.ending_at(WATER_SHOWS_WITHIN);
            self.floor_from = (view.horizon + view.eye * view.focal / WATER_SHOWS_WITHIN) as i32;
        }
        plane_rows::plan(&view, &on_planes, &baked.planes, polish, &mut self.plane_rows);
    }
}
