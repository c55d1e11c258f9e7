//! The things that stand in a maze, and how each is posed into the renderer's parts and lights.

pub mod agreement;
mod candle;
mod crystal;
mod gate;
mod key;
mod lamp;
mod orb;
mod player;
pub mod props;
pub mod set_pieces;
mod signs;
mod sparks;
mod stroke;

use glam::{DVec2, Vec3};

use maze::{Crystal, Tint};
use model::{Material, Model, Part, Substance};

use render::{Exhibit, Light, Object, Objects, Seen, Surface};
use theme::{EYE_HEIGHT, Pattern, Theme};

pub use key::key_colour;
pub use orb::{FLOATING_HEIGHT, ORB_COLOUR, ORB_RADIUS};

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
/// How far a key bobs, and in radians a second how fast.
const KEY_BOB: f32 = 0.02;
const KEY_BOB_RATE: f64 = 2.0;
const KEY_LIGHT: f32 = 0.9;
/// The most of a part's colour that a flash replaces.
const FLASH_TINT: f32 = 0.7;
/// With the lamps out, the share of its light that anything but the lantern casts.
const DIMMING_IN_THE_DARK: f32 = 0.3;
const FAINTEST_LIGHT: f32 = 0.01;
const MIRROR_ONLY_HALO: Vec3 = Vec3::new(2.2, 0.7, 6.0);
const MIRROR_ONLY_HALO_WIDTH: f32 = 0.012;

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
    Candle(Tint),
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
    /// Gives it a halo in the violet of the looking-glass.
    pub is_mirror_only: bool,
    /// Under 1 while it fades in or out.
    pub opacity: f32,
}

/// What a figure has besides its parts.
struct Built {
    surface: Surface,
    light: Vec3,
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
        Prop { figure, position, heading, seen, is_mirror_only: false, opacity: 1.0 }
    }

    /// Adds its parts and its light to `objects`.
    pub fn pose(&self, moment: Moment, objects: &mut Objects) {
        let Prop { figure, position, heading, seen, is_mirror_only, opacity } = *self;
        let heading = heading + moment.time * figure.turn_rate();
        let first = objects.parts.len();
        let Built { surface, light } = figure.build(moment, &mut objects.parts);
        let parts = first..objects.parts.len();
        if !parts.is_empty() {
            objects.list.push(Object { parts, position, heading, surface, seen, opacity });
            if is_mirror_only {
                outline_last(objects, MIRROR_ONLY_HALO, MIRROR_ONLY_HALO_WIDTH);
            }
        }
        let strength = match (surface, moment.torch) {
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
    /// Degrees a second.
    fn turn_rate(self) -> f64 {
        match self {
            Figure::Key { .. } => KEY_TURN_RATE,
            Figure::Crystal { .. } => crystal::TURN_RATE,
            _ => 0.0,
        }
    }

    fn build(self, Moment { time, style, .. }: Moment, parts: &mut Vec<Part>) -> Built {
        use surfaces::*;
        let built = |surface: Surface, light: Vec3| Built { surface, light };
        match self {
            Figure::Orb => built(ORB, orb::build(time, 0.0, parts)),
            Figure::StirredOrb(stir) => built(ORB, orb::build(time, stir, parts)),
            Figure::Wisps(strength) => built(OTHER, orb::wisps(time, strength, parts)),
            Figure::SetPiece(choice) => {
                parts.extend(choice.parts(style));
                built(OTHER, Vec3::ZERO)
            }
            Figure::Key { shape } => {
                key::build(shape, FLOATING_HEIGHT + KEY_BOB * (time * KEY_BOB_RATE).sin() as f32, parts);
                built(KEY, key_colour(shape) * KEY_LIGHT)
            }
            Figure::Gate { open } => built(GATE, gate::build(style, open.clamp(0.0, 1.0), parts)),
            Figure::Player { stride, pace, flinch } => {
                player::build(time, stride, pace.clamp(0.0, 1.0), flinch, parts);
                built(PLAYER, player::lantern_light(time, pace))
            }
            Figure::Lamp(tint) => built(OTHER, lamp::build(tint, parts)),
            Figure::Candle(tint) => built(OTHER, candle::build(tint, time, parts)),
            Figure::Crystal { crystal, charge, doors } => {
                built(OTHER, crystal::build(crystal, charge, doors, parts))
            }
            Figure::Lantern => built(PLAYER, player::lantern_light(time, 0.0)),
            Figure::Sparks { age, height, colour } => {
                built(OTHER, sparks::build(age.clamp(0.0, 1.0), height, colour, parts))
            }
            Figure::Model { model, scale, lift, glow } => {
                let own = model.parts.iter().take(Model::MAX_PARTS);
                parts.extend(own.map(|part| adjusted(part, scale, lift, glow)));
                built(OTHER, model.light + glow)
            }
        }
    }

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

/// A part resized, raised and flushed with a glow.
fn adjusted(part: &Part, scale: f32, lift: f32, glow: Vec3) -> Part {
    let mut material = part.material;
    let flash = glow.max_element();
    if flash > 0.0 {
        material.colour = material.colour.lerp(glow / flash, flash.min(1.0) * FLASH_TINT);
        material.glow += flash;
    }
    Part { material, ..part.placed(scale, Vec3::Z * lift) }
}
