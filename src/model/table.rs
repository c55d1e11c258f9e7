//! Reads a figure from its table of parts, as the cast file and the files of `assets/figures` give it.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;
use toml::Value;

use base::value::read_variant;

pub use crate::field::{FieldError, OneOrTwo, shaped, within};
use crate::field::{TALLEST, colour, point, vector};
use crate::rig::Joint;
use crate::row::Row;
use crate::{Material, Model, Rig, Substance};

const USUAL_TEMPO: f32 = 0.5;
/// A figure as written. The parts are read one by one, so that an error can give its number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartTable {
    pub parts: Vec<Value>,
    pub finishes: BTreeMap<String, Finish>,
    #[serde(default)]
    pub joints: BTreeMap<String, JointTable>,
    pub light: Option<String>,
    #[serde(default)]
    pub hover: f32,
    pub tempo: Option<f32>,
}

/// A [`Material`] as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    #[serde(alias = "color")]
    colour: String,
    #[serde(default)]
    shine: f32,
    #[serde(default)]
    glow: f32,
    #[serde(default, deserialize_with = "read_variant")]
    substance: Substance,
}

/// A joint as written, with its angles in degrees.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JointTable {
    pivot: [f32; 3],
    axis: [f32; 3],
    sway: f32,
    act: f32,
    slide: [f32; 3],
}

impl PartTable {
    pub fn read(mut self) -> Result<Rig, FieldError> {
        let mut rig = Rig::default();
        for (number, row) in (1..).zip(std::mem::take(&mut self.parts)) {
            let added = shaped(row).and_then(|row: Row| row.add_to(&mut rig, &self));
            added.map_err(|error| error.at(format_args!("part {number}")))?;
            let count = rig.rest.parts.len();
            within("the number of parts, with every copy counted,", count, 1..=Model::MAX_PARTS)?;
        }
        within("the number of parts", rig.rest.parts.len(), 1..=Model::MAX_PARTS)?;
        let light = self.light.as_deref().map_or(Ok(Vec3::ZERO), colour);
        rig.rest.light = light.map_err(|error| error.at("\"light\""))?;
        rig.hover = within("\"hover\"", self.hover, 0.0..=0.2)?;
        rig.tempo = within("\"tempo\"", self.tempo.unwrap_or(USUAL_TEMPO), 0.0..=8.0)?;
        Ok(rig)
    }

    pub(super) fn material(&self, name: &str) -> Result<Material, FieldError> {
        let finish = self.finishes.get(name).ok_or_else(|| FieldError::Unknown(name.into(), "finishes"))?;
        finish.read().map_err(|error| error.at(format_args!("finish {name:?}")))
    }

    pub(super) fn joint(&self, name: &str) -> Result<Joint, FieldError> {
        let joint = self.joints.get(name).ok_or_else(|| FieldError::Unknown(name.into(), "joints"))?;
        joint.read().map_err(|error| error.at(format_args!("joint {name:?}")))
    }
}

impl Rig {
    /// Reads a file of `assets/figures`, all of which a test reads.
    pub fn built_in(text: &str) -> Rig {
        toml::from_str::<PartTable>(text)
            .expect("it is a figure's table")
            .read()
            .expect("its parts are sound")
    }
}

impl Finish {
    fn read(&self) -> Result<Material, FieldError> {
        let shine = within("\"shine\"", self.shine, 0.0..=1.0)?;
        let glow = within("\"glow\"", self.glow, 0.0..=16.0)?;
        Ok(Material::new(colour(&self.colour)?, shine, glow).of(self.substance))
    }
}

impl JointTable {
    fn read(&self) -> Result<Joint, FieldError> {
        Ok(Joint {
            pivot: point("pivot", self.pivot)?,
            axis: vector("axis", self.axis, -1.0..=1.0)?.normalize_or(Vec3::Y),
            sway: within("\"sway\"", self.sway, -180.0..=180.0)?.to_radians(),
            act: within("\"act\"", self.act, -180.0..=180.0)?.to_radians(),
            slide: vector("slide", self.slide, -TALLEST..=TALLEST)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::Stance;

    #[test]
    fn a_pair_sways_as_mirror_images_and_only_at_its_free_end() {
        let text = r##"parts = [{ at = [0, 0.1, 1], to = [0, 0.25, 1], size = 0.02, finish = "red", sway = [0, 0.125, 0], pair = true }]
            finishes.red = { colour = "#ff0000" }"##;
        let mut model = Model::default();
        Rig::built_in(text).pose(Stance { sway: 1.0, ..Stance::default() }, &mut model);
        let ends: Vec<_> = model.parts.iter().map(|part| [part.from.y, part.to.y]).collect();
        assert_eq!(ends, [[0.1, 0.375], [-0.1, -0.375]]);
        assert_eq!(model.parts[1].material.colour, vec3(1.0, 0.0, 0.0));
    }

    #[test]
    fn a_pair_of_doors_swings_outward_about_its_own_hinges() {
        let text = r##"parts = [{ shape = "cone", at = [0, 0.2, 1], to = [0, 0, 1], size = 0.02, finish = "accent", joint = "hinge", pair = true }]
            joints.hinge = { pivot = [0, 0.2, 0], axis = [0, 0, 1], act = 90, slide = [0, 0.1, 0] }
            finishes.accent = { colour = "red" }"##;
        let open = Stance { act: 1.0, accent: Some(Vec3::Y), ..Stance::default() };
        for (part, side) in Rig::built_in(text).parts(open).zip([1.0, -1.0]) {
            assert!(part.from.abs_diff_eq(vec3(0.0, 0.3 * side, 1.0), 1e-6), "{part:?}");
            assert!(part.to.abs_diff_eq(vec3(0.2, 0.3 * side, 1.0), 1e-6), "{part:?}");
            assert_eq!(part.material.colour, Vec3::Y);
        }
    }
}
