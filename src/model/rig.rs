//! A model that moves: its parts sway, and those on a joint turn and slide together.

use glam::{Quat, Vec3};

use crate::{Model, Part};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    pub rest: Model,
    /// One for each part.
    pub(super) motions: Vec<Motion>,
    /// How far it bobs up and down.
    pub hover: f32,
    /// Sways a second.
    pub tempo: f32,
}

/// A rig's pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    /// To and fro, from -1 to 1.
    pub sway: f32,
    /// How far through its one action it is: 1 with the blow struck or the gate open, below 0 while it winds up.
    pub act: f32,
    /// Takes the place of the colour of the finish called `accent`.
    pub accent: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Motion {
    /// How far each end swings.
    pub sways: [Vec3; 2],
    pub joint: Option<Joint>,
    pub is_accent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Joint {
    pub pivot: Vec3,
    pub axis: Vec3,
    /// In radians, at a full sway and a full act.
    pub sway: f32,
    pub act: f32,
    /// How far a full act moves it.
    pub slide: Vec3,
}

impl Motion {
    pub fn turned(self, pivot: Vec3, turn: Quat) -> Motion {
        let joint = self.joint.map(|joint| Joint {
            pivot: pivot + turn * (joint.pivot - pivot),
            axis: turn * joint.axis,
            slide: turn * joint.slide,
            ..joint
        });
        Motion { sways: self.sways.map(|sway| turn * sway), joint, ..self }
    }

    pub fn mirrored(self) -> Motion {
        let flip = Vec3::new(1.0, -1.0, 1.0);
        let joint = self.joint.map(|joint| Joint {
            pivot: joint.pivot * flip,
            axis: joint.axis * -flip,
            slide: joint.slide * flip,
            ..joint
        });
        Motion { sways: self.sways.map(|sway| sway * flip), joint, ..self }
    }
}

impl Rig {
    #[inline]
    pub fn parts(&self, Stance { sway, act, accent }: Stance) -> impl Iterator<Item = Part> + '_ {
        self.rest.parts.iter().zip(&self.motions).map(move |(part, motion)| {
            let [from, to] = motion.sways.map(|reach| reach * sway);
            let mut part = Part { from: part.from + from, to: part.to + to, ..*part };
            if motion.is_accent
                && let Some(accent) = accent
            {
                part.material.colour = accent;
            }
            motion.joint.map_or(part, |joint| {
                let turn = Quat::from_axis_angle(joint.axis, joint.sway * sway + joint.act * act);
                part.turned(joint.pivot, turn).placed(1.0, joint.slide * act)
            })
        })
    }

    /// Makes `model` this figure in a stance.
    pub fn pose(&self, stance: Stance, model: &mut Model) {
        model.light = self.rest.light;
        model.parts.clear();
        model.parts.extend(self.parts(stance));
    }
}
