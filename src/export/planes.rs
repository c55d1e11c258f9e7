//! Keeps the flat faces of a figure's parts out of each other's planes, where an editor would show them flicker.

use std::collections::HashMap;

use glam::DVec3;

/// Planes nearer to each other than this count as one.
const APART: f64 = 1.15e-4;
/// The last try moves a part by under two thousandths.
const TRIES: u8 = 48;

/// Steps along each axis with no common multiple, which spread the tries evenly over a cube.
const TRY_STEPS: DVec3 = DVec3::new(0.819, 0.671, 0.55);
/// Normals are turned to face this way, along which no face of a figure is likely to lie.
const ODD_DIRECTION: DVec3 = DVec3::new(0.31, 0.17, 0.73);
/// They are rounded to so many steps. It is no round number, so that the usual ones do not fall between two.
const NORMAL_STEPS: f64 = 99.7;

/// For each rounded normal, how far along it the planes in use are.
pub struct PlanesInUse(HashMap<[i32; 3], Vec<f64>>);

impl PlanesInUse {
    pub fn of_floor() -> PlanesInUse {
        PlanesInUse(HashMap::from([(rounded(DVec3::Z), vec![0.0])]))
    }

    /// Takes a part's planes into use, and returns the least move that leaves it fewest in common with the rest.
    pub fn make_room(&mut self, faces: &[Vec<DVec3>]) -> DVec3 {
        let planes: Vec<(DVec3, DVec3)> =
            faces.iter().filter_map(|face| Some((normal(face)?, face[0]))).collect();
        let shared = |shift: &DVec3| {
            let is_used = |&&(normal, point): &&(DVec3, DVec3)| {
                let mut used = self.0.get(&rounded(normal)).into_iter().flatten();
                used.any(|used| (used - normal.dot(point + shift)).abs() < APART)
            };
            planes.iter().filter(is_used).count()
        };
        let turning = |tried: f64| (TRY_STEPS * tried).fract() * 2.0 - 1.0;
        let shifts = (0..TRIES).map(f64::from).map(|tried| turning(tried) * 2.0 * APART * tried.sqrt());
        let shift = shifts.min_by_key(shared).unwrap_or_default();
        for (normal, point) in planes {
            self.0.entry(rounded(normal)).or_default().push(normal.dot(point + shift));
        }
        shift
    }
}

/// The same for a face and its back.
fn normal(face: &[DVec3]) -> Option<DVec3> {
    let fan = face.array_windows().map(|[from, to]| (from - face[0]).cross(to - face[0]));
    let normal = fan.sum::<DVec3>().try_normalize()?;
    Some(normal * normal.dot(ODD_DIRECTION).signum())
}

fn rounded(normal: DVec3) -> [i32; 3] {
    (normal * NORMAL_STEPS).round().as_ivec3().to_array()
}
