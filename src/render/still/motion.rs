//! How far each object has moved in its place: spinning, swaying, or changing colour.

use std::f32::consts::TAU;

use model::{Part, Substance};

use crate::scene::{Object, Objects};
use crate::solid::{Bounds, PLASMA_RATE};

/// How far an object may grow, and rise or sink, before the places where it may show are found anew.
const SLACK: Bounds = Bounds { radius: 0.015, bottom: 0.06, top: 0.06 };
/// A travel that shows at any distance.
const A_LONG_WAY: f32 = 1e3;

/// Room for a busy scene, so that play allocates nothing.
const USUAL_OBJECTS: usize = 256;
const USUAL_PARTS: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub struct Track {
    /// Holds the object for as long as the picture is kept.
    pub bounds: Bounds,
    /// No point of it has gone farther than this in all.
    pub travel: f64,
}

pub struct Motion {
    /// One for each object of the scene.
    pub tracks: Vec<Track>,
    list: Vec<Object>,
    parts: Vec<Part>,
    time: f64,
}

impl Default for Motion {
    fn default() -> Motion {
        let tracks = Vec::with_capacity(USUAL_OBJECTS);
        let list = Vec::with_capacity(USUAL_OBJECTS);
        let parts = Vec::with_capacity(USUAL_PARTS);
        Motion { tracks, list, parts, time: 0.0 }
    }
}

impl Motion {
    /// Adds up each object's travel since the last call. False if any has come, gone or left its place;
    /// and, if a picture `is_kept`, if any has outgrown its bounds.
    pub fn follow(&mut self, objects: &Objects, time: f64, is_kept: bool) -> bool {
        let stays =
            |(now, before): (&Object, &Object)| *now == Object { heading: now.heading, ..before.clone() };
        let mut in_place =
            objects.list.len() == self.list.len() && objects.list.iter().zip(&self.list).all(stays);
        if in_place && is_kept {
            let flow = ((time - self.time) * PLASMA_RATE).abs() as f32 * TAU;
            for ((now, before), track) in objects.list.iter().zip(&self.list).zip(&mut self.tracks) {
                let parts = &objects.parts[now.parts.clone()];
                let bounds = Bounds::of(parts);
                let room = track.bounds;
                in_place &=
                    bounds.radius <= room.radius && bounds.bottom >= room.bottom && bounds.top <= room.top;
                let changes = parts.iter().zip(&self.parts[now.parts.clone()]);
                let farthest = changes.map(|(now, before)| travel(now, before, flow)).fold(0.0, f32::max);
                let turn = (now.heading - before.heading).abs().to_radians();
                track.travel += f64::from(farthest) + turn * f64::from(bounds.radius);
            }
        } else {
            self.tracks.clear();
            self.tracks.extend(objects.list.iter().map(|object| {
                let Bounds { radius, bottom, top } = Bounds::of(&objects.parts[object.parts.clone()]);
                let bounds = Bounds {
                    radius: radius + SLACK.radius,
                    bottom: bottom - SLACK.bottom,
                    top: top + SLACK.top,
                };
                Track { bounds, travel: 0.0 }
            }));
        }
        self.list.clone_from(&objects.list);
        self.parts.clone_from(&objects.parts);
        self.time = time;
        in_place
    }
}

/// The farthest that any point of a part has gone. `flow` is the angle through which flowing patterns have turned.
fn travel(now: &Part, before: &Part, flow: f32) -> f32 {
    if now.material != before.material || now.squash != before.squash || now.form != before.form {
        return A_LONG_WAY;
    }
    let growth = (now.radii[0] - before.radii[0]).abs().max((now.radii[1] - before.radii[1]).abs());
    let flows = matches!(now.material.substance, Substance::Plasma | Substance::Embers | Substance::Mist);
    // Between unit quaternions, the distance is half the angle.
    let angle = if flows { flow } else { 0.0 } + 2.0 * (now.turn - before.turn).length();
    let turned = angle * now.radii[0].max(now.radii[1]);
    let moved = now.from.distance(before.from).max(now.to.distance(before.to));
    moved + growth * now.squash.max_element() + turned
}
