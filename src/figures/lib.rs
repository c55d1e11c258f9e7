//! The things that stand in a maze, and how each is posed into the renderer's parts and lights.

mod crystal;
mod gate;
mod key;
mod lamp;
mod orb;
mod player;
pub mod props;
pub mod set_pieces;
mod signs;

use glam::{DVec2, Vec3};

use maze::{Crystal, Tint};
use model::{Material, Model, Part, Substance};
use render::noise::hash;
use render::{Exhibit, Light, Object, Objects, Seen};
use theme::{EYE_HEIGHT, Pattern, Theme};

pub use key::key_colour;
pub use orb::ORB_COLOUR;

/// The numbers of the figures in the surface pass.
pub mod surfaces {
    use render::Surface;

    pub const ORB: Surface = Surface(6);
    pub const KEY: Surface = Surface(7);
    pub const GATE: Surface = Surface(8);
    pub const PLAYER: Surface = Surface(9);
    pub const OTHER: Surface = Surface(10);
}

/// Degrees a second.
pub const KEY_TURN_RATE: f64 = 70.0;
pub const ORB_RADIUS: f32 = 0.115;
/// Where the orb and the keys hover.
pub const FLOATING_HEIGHT: f32 = 0.8;
const SPARKS: u32 = 28;
/// With the lamps out, the share of its light that anything but the lantern casts.
const DIMMING_IN_THE_DARK: f32 = 0.3;
const FAINTEST_LIGHT: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    Orb,
    /// The orb as it leaps out of the player's way: 0 at rest, 1 overhead.
    StirredOrb(f32),
    /// The sparks of the orb that circle whoever has touched it. They dwindle from 1 to 0.
    Wisps(f32),
    SetPiece(set_pieces::Choice),
    /// One of five shapes, 0 to 4. It spins by itself with time.
    Key {
        shape: u8,
    },
    /// `open` runs from 0, shut under a red sign, to 1, open under a green one.
    Gate {
        open: f32,
    },
    /// `stride` is the distance walked; `pace` runs from 0, standing, to 1, walking; `flinch` is 1 at a bump.
    Player {
        stride: f32,
        pace: f32,
        flinch: f32,
    },
    Lamp(Tint),
    /// `charge` runs from 0, dark, to 1, lit. `doors` has a bit for each door that it opens.
    Crystal {
        crystal: Crystal,
        charge: f32,
        doors: u16,
    },
    /// The player's light alone, for when the body is switched off.
    Lantern,
    /// A burst of sparks and light at a height. `age` runs from 0 to 1, when it is gone.
    Sparks {
        age: f32,
        height: f32,
        colour: Vec3,
    },
    /// A figure described by data, with `glow` added to all of it and `lift` to its height.
    Model {
        model: &'a Model,
        scale: f32,
        lift: f32,
        glow: Vec3,
    },
}

/// A figure standing in the real maze.
#[derive(Clone, Copy, Debug)]
pub struct Prop<'a> {
    pub figure: Figure<'a>,
    pub position: DVec2,
    /// The way it faces, in degrees.
    pub heading: f64,
    pub seen: Seen,
}

/// When, and in what light, props are posed. It should match the scene's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Seconds, for everything that spins, floats or flickers.
    pub time: f64,
    pub torch: bool,
    /// Chooses the gate and the set pieces.
    pub style: Pattern,
}

impl Moment {
    pub fn new(theme: &Theme, time: f64, torch: bool) -> Moment {
        Moment { time, torch, style: theme.arch.pattern }
    }

    /// Poses props into a new list of objects.
    pub fn pose<'a>(self, props: impl IntoIterator<Item = Prop<'a>>) -> Objects {
        let mut objects = Objects::new();
        for prop in props {
            prop.pose(self, &mut objects);
        }
        objects
    }
}

impl<'a> Prop<'a> {
    /// A prop seen as its kind usually is: the player's body only in mirrors, the rest always.
    pub fn new(figure: Figure<'a>, position: DVec2, heading: f64) -> Prop<'a> {
        let seen = if matches!(figure, Figure::Player { .. }) { Seen::InMirrors } else { Seen::Always };
        Prop { figure, position, heading, seen }
    }

    /// Adds its parts and its light to `objects`.
    pub fn pose(&self, Moment { time, torch, style }: Moment, objects: &mut Objects) {
        let Prop { figure, position, mut heading, seen } = *self;
        let first = objects.parts.len();
        let parts = &mut objects.parts;
        let wave = |rate: f64| (time * rate).sin() as f32;
        // The flame gutters as it is carried, and burns steadily at rest.
        let flame = |pace: f32| player::FLAME * (0.55 + pace * (0.015 * wave(9.0) + 0.01 * wave(23.0)));
        let (surface, light, shadow) = match figure {
            Figure::Orb => (surfaces::ORB, orb::build(time, 0.0, parts), 0.0),
            Figure::StirredOrb(stir) => (surfaces::ORB, orb::build(time, stir, parts), 0.0),
            Figure::Wisps(strength) => (surfaces::OTHER, orb::wisps(time, strength, parts), 0.0),
            Figure::SetPiece(choice) => {
                parts.extend(choice.parts(style));
                (surfaces::OTHER, Vec3::ZERO, 0.0)
            }
            Figure::Key { shape } => {
                key::build(shape, FLOATING_HEIGHT + 0.02 * wave(2.0), parts);
                heading += time * KEY_TURN_RATE;
                (surfaces::KEY, key_colour(shape) * 0.9, 0.1)
            }
            Figure::Gate { open } => (surfaces::GATE, gate::build(style, open.clamp(0.0, 1.0), parts), 0.0),
            Figure::Player { stride, pace, flinch } => {
                player::build(stride, pace.clamp(0.0, 1.0), wave(1.7), flinch, parts);
                (surfaces::PLAYER, flame(pace), 0.16)
            }
            Figure::Lamp(tint) => (surfaces::OTHER, lamp::build(tint, parts), 0.14),
            Figure::Crystal { crystal, charge, doors } => {
                heading += time * crystal::TURN_RATE;
                (surfaces::OTHER, crystal::build(crystal, charge, doors, parts), 0.12)
            }
            Figure::Lantern => (surfaces::PLAYER, flame(0.0), 0.0),
            Figure::Sparks { age, height, colour } => {
                let age = age.clamp(0.0, 1.0);
                parts.extend((0..SPARKS).map(|index| spark(index, age, height, colour)));
                (surfaces::OTHER, colour * 5.0 * (1.0 - age).powi(2), 0.0)
            }
            Figure::Model { model, scale, lift, glow } => {
                let own = model.parts.iter().take(Model::MAX_PARTS);
                parts.extend(own.map(|part| adjusted(part, scale, lift, glow)));
                // What is made of light casts no shadow.
                let is_solid = model.parts.first().is_some_and(|part| part.material.glow < 1.0);
                (surfaces::OTHER, model.light + glow, if is_solid { 0.2 * scale } else { 0.0 })
            }
        };
        let parts = first..parts.len();
        if !parts.is_empty() {
            objects.list.push(Object { parts, position, heading, surface, seen, shadow });
        }
        let strength = match (surface, torch) {
            // Among the lamps, the lantern's light is too faint to be worth its cost.
            (surfaces::PLAYER, false) => return,
            (surfaces::PLAYER, true) | (_, false) => 1.0,
            (_, true) => DIMMING_IN_THE_DARK,
        };
        if light.max_element() > FAINTEST_LIGHT {
            objects.lights.push(Light { position, colour: light * strength });
        }
    }
}

/// Draws a line of light round the object that was posed last, by a swollen copy of it behind it.
pub fn outline_last(objects: &mut Objects, colour: Vec3, width: f32) {
    let Some(object) = objects.list.last_mut() else { return };
    let halo = Material::glowing(colour, 1.0).of(Substance::Halo);
    for index in object.parts.clone() {
        let part = objects.parts[index];
        if part.material.substance != Substance::Flame {
            objects.parts.push(Part { material: halo, ..part.swollen(width) });
        }
    }
    object.parts.end = objects.parts.len();
}

impl Figure<'_> {
    /// A floating figure held up before the camera at eye height, whole and unmirrored.
    pub fn exhibit(self, position: DVec2, heading: f64, scale: f32) -> Exhibit {
        let posed = Moment::default().pose([Prop::new(self, position, heading)]);
        let lift = EYE_HEIGHT - FLOATING_HEIGHT * scale;
        Exhibit {
            parts: posed.parts.iter().map(|part| adjusted(part, scale, lift, Vec3::ZERO)).collect(),
            surface: posed.list.first().map_or(surfaces::OTHER, |object| object.surface),
            position,
            heading,
            mirrored: false,
            span: 0..usize::MAX,
        }
    }
}

fn spark(index: u32, age: f32, height: f32, colour: Vec3) -> Part {
    let [x, y, z, speed] = [0, 1, 2, 3].map(|draw| hash(index * 4 + draw + 1));
    let direction = (Vec3::new(x, y, z) - Vec3::new(0.5, 0.5, 0.35)).normalize_or(Vec3::Z);
    let at = |age: f32| {
        Vec3::Z * (height - 0.25 * age * age)
            + direction * (0.15 + 0.25 * speed) * (1.0 - (1.0 - age).powi(3))
    };
    let radius = 0.001 + 0.0035 * (1.0 - age);
    Part::taper(
        at((age - 0.04).max(0.0)),
        at(age),
        [radius * 0.4, radius],
        Material::glowing(colour + 0.1, 9.0 * (1.0 - age)),
    )
}

/// A part resized, raised and flushed with a glow.
fn adjusted(part: &Part, scale: f32, lift: f32, glow: Vec3) -> Part {
    let mut material = part.material;
    let flash = glow.max_element();
    if flash > 0.0 {
        material.colour = material.colour.lerp(glow / flash, flash.min(1.0) * 0.7);
        material.glow += flash;
    }
    Part { material, ..part.placed(scale, Vec3::Z * lift) }
}

/// Rods through points in the figure's upright plane, given as `[left, up]` at a distance `ahead`.
fn stroke(
    points: impl IntoIterator<Item = [f32; 2]>,
    ahead: f32,
    radius: f32,
    material: Material,
    parts: &mut Vec<Part>,
) {
    let mut points = points.into_iter().map(|[left, up]| Vec3::new(ahead, left, up));
    let Some(mut from) = points.next() else { return };
    for to in points {
        parts.push(Part::rod(from, to, radius, material));
        from = to;
    }
}
