//! The lanterns, the bulbs and the wires of one cell, as solid parts.

use glam::{DVec2, Vec3};

use maze::lattice::Cell;
use model::{Material, Part};
use theme::{LANTERN_TALLNESS, Lanterns, Pendant};

const WIRE: Material = Material::matte(Vec3::splat(0.05));
const WIRE_RADIUS: f32 = 0.001;
/// The straight pieces of one garland's wire.
const WIRE_PIECES: u8 = 4;
/// A lantern's mean glow, as a share of the theme's brightness: its ribs and its rim are darker.
const MEAN_GLOW: f32 = 0.7;

/// Each part with the name of its kind. They are placed about the cell's centre.
pub(crate) fn parts(lanterns: &Lanterns, cell: Cell, colour: usize) -> Vec<(&'static str, Part)> {
    let corners = cell.corners().map(|corner| corner - cell.centre());
    let place = |pendant: &Pendant| {
        let weighted =
            corners.iter().zip(pendant.weights).map(|(&corner, weight)| corner * f64::from(weight));
        weighted.sum::<DVec2>().as_vec2().extend(pendant.height)
    };
    let paper = Material::glowing(lanterns.colours[colour].0, lanterns.brightness.0 * MEAN_GLOW);
    let glass = Material::glowing(lanterns.bulb.0, lanterns.bulb_brightness.0);
    let mut parts = Vec::new();
    for lantern in lanterns.lanterns() {
        let at = place(&lantern);
        let shape = Vec3::new(1.0, 1.0, LANTERN_TALLNESS);
        parts.push(("lantern", Part::ball(at, lantern.radius, paper).squashed(shape)));
        parts.push(("wire", Part::rod(at, at.with_z(lantern.hung_from), WIRE_RADIUS, WIRE)));
    }
    parts.extend(lanterns.bulbs().map(|bulb| ("bulb", Part::ball(place(&bulb), bulb.radius, glass))));
    for (garland, corner) in lanterns.garlands.iter().zip(corners) {
        let point = |step: u8| {
            let along = f32::from(step) / f32::from(WIRE_PIECES);
            (corner.as_vec2() * along).extend(garland.height_at(along))
        };
        parts.extend(
            (0..WIRE_PIECES).map(|step| ("wire", Part::rod(point(step), point(step + 1), WIRE_RADIUS, WIRE))),
        );
    }
    parts
}
