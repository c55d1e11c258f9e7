//! One row of a figure's table, and the parts that it stands for.

use glam::{Quat, Vec3, Vec4};
use serde::Deserialize;

use base::value::read_variant;

use crate::field::{FieldError, OneOrTwo, TALLEST, point, vector, within};
use crate::rig::Motion;
use crate::table::PartTable;
use crate::{Form, MOST_SIDES, Part, Rig, Skin};

/// A cone or a prism that is shorter than this has no direction.
const SHORTEST: f32 = 1e-4;
/// For a row that does not say: the parts of a curve, and the sides of a prism.
const USUAL_STEPS: u8 = 3;
const USUAL_SIDES: u8 = 4;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    #[default]
    Capsule,
    Ball,
    Cone,
    Prism,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    #[serde(default, deserialize_with = "read_variant")]
    shape: Shape,
    sides: Option<u8>,
    at: [f32; 3],
    to: Option<[f32; 3]>,
    /// Bends it towards this point, in `steps` parts.
    via: Option<[f32; 3]>,
    steps: Option<u8>,
    size: OneOrTwo<f32>,
    squash: Option<[f32; 3]>,
    /// Degrees about x, then y, then z, round `at`.
    turn: Option<[f32; 3]>,
    #[serde(default)]
    cuts: Vec<[f32; 4]>,
    finish: String,
    /// Makes it hollow, with this finish inside, or with "none".
    lining: Option<String>,
    /// Moves `to`, or all of a ball.
    #[serde(default)]
    sway: [f32; 3],
    joint: Option<String>,
    /// Adds its mirror image, left for right.
    #[serde(default)]
    pair: bool,
    /// Repeats it round the figure's axis, or else round a line along x through `hub`.
    ring: Option<u8>,
    hub: Option<[f32; 3]>,
    /// Degrees from each copy to the next.
    every: Option<f32>,
}

impl Row {
    pub fn add_to(&self, rig: &mut Rig, table: &PartTable) -> Result<(), FieldError> {
        let copies = within("\"ring\"", self.ring.unwrap_or(1), 1..=24)?;
        let every = within("\"every\"", self.every.unwrap_or(360.0 / f32::from(copies)), -360.0..=360.0)?;
        let (pivot, axis) = match self.hub {
            Some(hub) => (point("hub", hub)?, Vec3::X),
            None => (Vec3::ZERO, Vec3::Z),
        };
        let pieces = self.pieces(table)?;
        for copy in 0..copies {
            let turn = Quat::from_axis_angle(axis, (every * f32::from(copy)).to_radians());
            for (part, motion) in &pieces {
                let part = part.turned(pivot, turn);
                let motion = motion.turned(pivot, turn);
                let image = self.pair.then(|| (part.mirrored(), motion.mirrored()));
                for (part, motion) in [(part, motion)].into_iter().chain(image) {
                    rig.rest.parts.push(part);
                    rig.motions.push(motion);
                }
            }
        }
        Ok(())
    }

    /// The parts of one copy: its steps, each with its lining.
    fn pieces(&self, table: &PartTable) -> Result<Vec<(Part, Motion)>, FieldError> {
        let from = point("at", self.at)?;
        let to = point("to", self.to.unwrap_or(self.at))?;
        if matches!(self.shape, Shape::Cone | Shape::Prism) && from.distance(to) < SHORTEST {
            return Err(FieldError::NoLength);
        }
        let via = self.via.map(|via| point("via", via)).transpose()?;
        let steps =
            within("\"steps\"", self.steps.unwrap_or(if via.is_some() { USUAL_STEPS } else { 1 }), 1..=12)?;
        let [first, last] = self.size.within("\"size\"", 0.001..=0.3)?;
        let squash = vector("squash", self.squash.unwrap_or([1.0; 3]), 0.01..=4.0)?;
        let turn = vector("turn", self.turn.unwrap_or_default(), -360.0..=360.0)?.map(f32::to_radians);
        let turn =
            Quat::from_rotation_z(turn.z) * Quat::from_rotation_y(turn.y) * Quat::from_rotation_x(turn.x);
        let sway = vector("sway", self.sway, -0.2..=0.2)?;
        let cuts = self.cuts()?;
        let joint = self.joint.as_deref().map(|name| table.joint(name)).transpose()?;
        let place = |share: f32| match via {
            Some(via) => from.lerp(via, share).lerp(via.lerp(to, share), share),
            None => from.lerp(to, share),
        };
        let mut pieces = Vec::new();
        for (form, finish) in self.skins()? {
            let material = table.material(finish)?;
            for step in 0..steps {
                let shares = [step, step + 1].map(|step| f32::from(step) / f32::from(steps));
                let radii = shares.map(|share| first * (1.0 - share) + last * share);
                let part = Part {
                    squash,
                    form,
                    cuts,
                    ..Part::taper(place(shares[0]), place(shares[1]), radii, material)
                };
                let sways = shares.map(|share| if self.to.is_some() { sway * share * share } else { sway });
                let motion = Motion { sways, joint, is_accent: finish == "accent" };
                pieces.push((part.turned(from, turn), motion));
            }
        }
        Ok(pieces)
    }

    /// Each form that it is drawn as, with the name of its finish: two if it is lined.
    fn skins(&self) -> Result<Vec<(Form, &str)>, FieldError> {
        let round: fn(Skin) -> Form = match (self.shape, &self.lining) {
            (Shape::Ball, _) => Form::Ball,
            (Shape::Cone, _) => Form::Cone,
            (_, Some(_)) => return Err(FieldError::OnlyFor("lining", "a ball or a cone")),
            (Shape::Capsule, None) => return Ok(vec![(Form::Capsule, &self.finish)]),
            (Shape::Prism, None) => {
                let sides = within("\"sides\"", self.sides.unwrap_or(USUAL_SIDES), 3..=MOST_SIDES)?;
                return Ok(vec![(Form::Prism(sides), &self.finish)]);
            }
        };
        Ok(match &self.lining {
            Some(lining) if lining == "none" => vec![(round(Skin::Outer), &self.finish)],
            Some(lining) => vec![(round(Skin::Outer), &self.finish), (round(Skin::Inner), lining)],
            None => vec![(round(Skin::Solid), &self.finish)],
        })
    }

    fn cuts(&self) -> Result<[Vec4; 2], FieldError> {
        let mut cuts = [Vec4::ZERO; 2];
        within("the number of \"cuts\"", self.cuts.len(), 0..=cuts.len())?;
        for (cut, &[x, y, z, distance]) in cuts.iter_mut().zip(&self.cuts) {
            if self.shape == Shape::Capsule {
                return Err(FieldError::OnlyFor("cuts", "a ball, a cone or a prism"));
            }
            let normal = vector("cuts", [x, y, z], -1.0..=1.0)?.normalize_or_zero();
            *cut = normal.extend(within("the distance of a cut", distance, -TALLEST..=TALLEST)?);
        }
        Ok(cuts)
    }
}
