//! The kinds of monster: their stats, their ways and their figures. A cast is always valid.

use std::sync::{Arc, LazyLock};

use glam::Vec3;

use super::dice::Dice;
use super::monster::Traits;

const BUILT_IN: &str = include_str!("../../../assets/cast.toml");

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    kinds: Vec<Kind>,
    guardian: usize,
    /// A recording carries its cast, so that editing the file spoils no save.
    text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub name: String,
    /// Told when it is first met.
    pub lore: String,
    /// What it does to the player: "bites".
    pub verb: String,
    /// The least danger at which it turns up.
    pub rank: u32,
    pub health: Dice,
    pub damage: Dice,
    /// The least and the most.
    pub speed: [u32; 2],
    pub experience: u32,
    pub traits: Traits,
    pub guardian: bool,
    pub look: Look,
}

/// A figure that faces +x, with +y to its left and +z up from the floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub limbs: Vec<Limb>,
    /// The linear light that it casts around it.
    pub light: Vec3,
    /// How far it bobs up and down.
    pub hover: f32,
    /// Sways a second.
    pub tempo: f32,
}

/// A tapered capsule, which may be squashed along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    pub ends: [Vec3; 2],
    /// How far each end swings to and fro.
    pub sway: [Vec3; 2],
    pub radii: [f32; 2],
    pub squash: Vec3,
    /// Linear.
    pub colour: Vec3,
    pub shine: f32,
    pub glow: f32,
}

impl Cast {
    pub const MAX_FILE_BYTES: u64 = 1 << 20;
    pub const MAX_LIMBS: usize = 96;

    pub fn built_in() -> Arc<Cast> {
        static CAST: LazyLock<Arc<Cast>> =
            LazyLock::new(|| Arc::new(Cast::parse(BUILT_IN).expect("the tests read the built-in cast")));
        CAST.clone()
    }

    /// The error names the entry at fault and the cause.
    pub fn parse(text: &str) -> Result<Cast, String> {
        let text = text.trim_start_matches('\u{feff}');
        let kinds = super::cast_file::read_kinds(text)?;
        let mut guardians = kinds.iter().enumerate().filter(|(_, kind)| kind.guardian);
        let (guardian, first) = guardians.next().ok_or("no monster has `guardian = true`; one must")?;
        if let Some((place, second)) = guardians.next() {
            return Err(format!(
                "monster {} ({:?}): {:?} is the guardian already",
                place + 1,
                second.name,
                first.name
            ));
        }
        let cast = Cast { kinds, guardian, text: text.to_owned() };
        if cast.met_at(0).next().is_none() {
            return Err("no monster but the guardian has `rank = 0`; the first fight needs one".to_owned());
        }
        Ok(cast)
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The guardian's place in [`Cast::kinds`].
    pub fn guardian(&self) -> usize {
        self.guardian
    }

    /// The places of the kinds that can turn up in an ambush of this rank.
    pub fn met_at(&self, rank: u32) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&place| place != self.guardian && self.kinds[place].rank <= rank)
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
