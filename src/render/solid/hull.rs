//! A simple shape that holds a part snugly. Every ray within it is met with the part, so slack costs time.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use model::{Form, Part};

/// A part whose axis rises by more than this is not tilted, and one whose ends are this near in plan, squared,
/// stands upright.
const UNTILTED: f32 = 0.999_999;
const PLUMB: f32 = 1e-12;
/// A cut whose normal rises less than this is too steep to lower a part's top or raise its bottom.
const STEEPEST_CUT: f32 = 0.3;

/// The space between two upright spheroids, and between two heights.
pub struct Hull {
    pub ends: [Vec3; 2],
    /// Each spheroid's radius in plan, and the half height of the taller.
    pub reach: [f32; 2],
    pub bulge: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Hull {
    pub fn middle_height(&self) -> f32 {
        self.bottom.midpoint(self.top)
    }

    pub fn of(part: &Part) -> Hull {
        let is_ball = matches!(part.form, Form::Ball(_));
        let part = &if is_ball { Part { to: part.from, radii: [part.radii[0]; 2], ..*part } } else { *part };
        let Vec3 { x, y, z } = part.squash;
        let mut ends = [part.from, part.to];
        let is_level = part.form == Form::Capsule || (part.turn * Vec3::Z).z.abs() > UNTILTED;
        let is_upright = is_level && part.from.truncate().distance_squared(part.to.truncate()) < PLUMB;
        // A prism's radius is to its faces, and its corners stand farther out.
        let widening =
            if let Form::Prism(sides) = part.form { (PI / f32::from(sides)).cos().recip() } else { 1.0 };
        // The reach and the bulge, for a radius of 1.
        let size = match part.form {
            Form::Prism(4) if is_upright => Vec2::new(x.hypot(y), 0.0),
            Form::Cone(_) | Form::Prism(_) if is_upright => Vec2::new(x.max(y) * widening, 0.0),
            _ if is_level => Vec2::new(x.max(y), z) * widening,
            Form::Ball(_) => {
                // A tilted ball that is drawn out one way lies in a rod as thick as its second axis.
                let longest = part.squash.max_element();
                let middle = x.min(y).max(x.max(y).min(z));
                let half =
                    part.turn * Vec3::AXES[part.squash.max_position()] * (longest - middle) * part.radii[0];
                ends = [part.from - half, part.from + half];
                Vec2::splat(middle)
            }
            _ => Vec2::splat(part.squash.max_element() * widening),
        };
        let rise = match part.form {
            Form::Cone(_) | Form::Prism(_) if !is_upright => {
                let [first, second, _] = part.axes();
                first.z.hypot(second.z) * widening
            }
            _ => size.y,
        };
        let mut bottom = (ends[0].z - rise * part.radii[0]).min(ends[1].z - rise * part.radii[1]);
        let mut top = (ends[0].z + rise * part.radii[0]).max(ends[1].z + rise * part.radii[1]);
        let widest = part.radii[0].max(part.radii[1]);
        for cut in part.cuts.into_iter().filter(|cut| cut.z.abs() > STEEPEST_CUT) {
            let from_origin = size.x * widest + ends[0].truncate().distance(ends[1].truncate());
            let height = part.from.z + (cut.w + cut.truncate().truncate().length() * from_origin) / cut.z;
            if cut.z > 0.0 {
                top = top.min(height);
            } else {
                bottom = bottom.max(height);
            }
        }
        Hull { ends, reach: part.radii.map(|radius| size.x * radius), bulge: size.y * widest, bottom, top }
    }
}

/// An upright cylinder round a model's axis that holds all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub radius: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Bounds {
    pub(super) const EMPTY: Bounds = Bounds { radius: 0.0, bottom: f32::MAX, top: f32::MIN };

    pub fn of(parts: &[Part]) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        parts.iter().for_each(|part| bounds.take_in(&Hull::of(part)));
        bounds
    }

    pub(super) fn take_in(&mut self, hull: &Hull) {
        for (centre, reach) in hull.ends.into_iter().zip(hull.reach) {
            self.radius = self.radius.max(centre.truncate().length() + reach);
        }
        self.bottom = self.bottom.min(hull.bottom);
        self.top = self.top.max(hull.top);
    }
}
