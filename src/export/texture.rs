//! Pictures of the hall's surfaces with no light on them, for another renderer to light.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use maze::lattice::ROW_HEIGHT;
use render::{Chart, Frame, INLAYS, Quality, Surfaces};
use theme::{CEILING_HEIGHT, Theme};

const TEXELS_A_UNIT: f32 = 768.0;
/// A wall reaches this far up into its arch, and the underside's picture this far past the springing.
pub(super) const MARGIN: f32 = 0.01;
/// Arches and pillars come in a tint for each class.
const TINTS: usize = 3;

/// The part of a chart that a picture shows. It holds a tile for each inlay or tint, side by side.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    low: Vec2,
    high: Vec2,
    tile: [usize; 2],
    tiles: usize,
}

impl Layout {
    /// The floor and the ceiling are shown over a whole cell, which has a side along the x axis.
    pub fn of(chart: Chart, theme: &Theme) -> Layout {
        let spring = theme.arch.spring.0;
        let crown = theme.arch.crown.0;
        let between = |low: Vec2, high: Vec2, tiles: usize| {
            let tile = ((high - low) * TEXELS_A_UNIT).to_array().map(|texels| texels as usize + 2);
            Layout { low, high, tile, tiles }
        };
        let whole_cell = Vec2::new(1.0, ROW_HEIGHT as f32);
        let quarter_turn = theme.shaft_radius() * FRAC_PI_2;
        match chart {
            Chart::Floor(_) => between(Vec2::ZERO, whole_cell, INLAYS),
            Chart::Ceiling => between(Vec2::ZERO, whole_cell, 1),
            Chart::Face => between(Vec2::Y * spring, Vec2::new(0.5, CEILING_HEIGHT), TINTS),
            Chart::Soffit => between(Vec2::ZERO, Vec2::new(crown - spring + MARGIN, MARGIN), TINTS),
            Chart::Shaft => between(Vec2::ZERO, Vec2::new(quarter_turn, theme.shaft_top()), TINTS),
            Chart::Wall => between(Vec2::X * -0.5, Vec2::new(0.5, crown + MARGIN), 1),
        }
    }

    /// A tile's edges lie on the middles of its outer texels, so no filter reaches the next.
    pub fn uv(&self, tile: usize, point: Vec2) -> Vec2 {
        let size = Vec2::from(self.tile.map(|texels| texels as f32));
        let share = ((point - self.low) / (self.high - self.low)).clamp(Vec2::ZERO, Vec2::ONE);
        ((share * (size - 1.0) + 0.5) / size + Vec2::X * tile as f32) / Vec2::new(self.tiles as f32, 1.0)
    }
}

pub struct Textures {
    pub albedo: Frame,
    /// As shares of `brightest`. None if the surface gives no light.
    pub emission: Option<Frame>,
    pub brightest: f32,
}

impl Textures {
    pub fn paint(chart: Chart, theme: &Theme) -> Textures {
        let layout = Layout::of(chart, theme);
        let surfaces = Surfaces::new(theme, false, Quality::Full);
        let width = layout.tile[0] * layout.tiles;
        let height = layout.tile[1];
        let texel = |index: usize| {
            let tile = index % width / layout.tile[0];
            let column = index % layout.tile[0];
            let row = height - 1 - index / width;
            let share =
                Vec2::new(column as f32 / (layout.tile[0] - 1) as f32, row as f32 / (height - 1) as f32);
            let point = layout.low + (layout.high - layout.low) * share;
            // The point's barycentric weights, for the floor and the ceiling.
            let third = point.y / ROW_HEIGHT as f32;
            let second = point.x - 0.5 * point.y / ROW_HEIGHT as f32;
            let on_plane = Chart::on_plane([1.0 - second - third, second, third].map(f32::abs));
            let (finish, tint) = match chart {
                Chart::Floor(_) => (surfaces.finish(Chart::Floor(tile), on_plane), Vec3::ONE),
                Chart::Ceiling => (surfaces.finish(chart, on_plane), Vec3::ONE),
                Chart::Face | Chart::Soffit => (surfaces.finish(chart, point), theme.arch.tints[tile].0),
                Chart::Shaft => (surfaces.finish(chart, point), theme.pillar.tints[tile].0),
                Chart::Wall => (surfaces.finish(chart, point), Vec3::ONE),
            };
            [finish.albedo * tint, finish.emission * tint / surfaces.lighting.exposure]
        };
        let texels: Vec<[Vec3; 2]> = (0..width * height).into_par_iter().map(texel).collect();
        let brightest = texels.iter().map(|[_, emission]| emission.max_element()).fold(0.0, f32::max);
        let picture = |layer: usize, white: f32| {
            let mut frame = Frame::new(width, height);
            for (pixel, texel) in frame.pixels_mut().iter_mut().zip(&texels) {
                let linear = color::OpaqueColor::<color::LinearSrgb>::new((texel[layer] / white).to_array());
                *pixel = u32::from_ne_bytes(linear.to_rgba8().to_u8_array());
            }
            frame
        };
        Textures {
            albedo: picture(0, 1.0),
            emission: (brightest > 0.0).then(|| picture(1, brightest)),
            brightest,
        }
    }
}
