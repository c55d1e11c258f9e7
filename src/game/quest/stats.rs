//! The terms in which every fighter is described: gauges, statuses and traits.

use serde::Deserialize;

pub const MAX_MONSTERS: usize = 3;
pub const MAX_RANK: u32 = 12;
/// What burning does at the start of each of the monster's turns.
pub const BURN_DAMAGE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Burning,
    /// It cannot walk, acts last, and does half its damage.
    Frozen,
    /// It loses a turn, and cannot be stunned out of the one after.
    Stunned,
}

impl Status {
    pub const ALL: [Status; 3] = [Status::Burning, Status::Frozen, Status::Stunned];

    pub fn name(self) -> &'static str {
        ["burning", "frozen", "stunned"][self as usize]
    }

    pub fn turns(self) -> u8 {
        [3, 2, 1][self as usize]
    }
}

/// On which sight lines a monster shows. A bolt hits only what can be seen along its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    #[default]
    Always,
    InMirrors,
    Directly,
}

impl Visibility {
    pub fn shows_after(self, bounces: u32) -> bool {
        self != if bounces == 0 { Visibility::InMirrors } else { Visibility::Directly }
    }
}

/// What all monsters of a kind share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// Taken off every blow and direct bolt. It faces the player, so a bounced bolt gets round it.
    pub armour: u32,
    pub seen: Visibility,
    /// It shoots bolts of its own, off the mirrors too.
    pub ranged: bool,
    /// It heals by half the damage that it does.
    pub drains: bool,
    pub immune: Option<Status>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fighter {
    Hero,
    /// A place in the fight's list of monsters.
    Monster(usize),
}

/// Health or mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub now: u32,
    pub most: u32,
}

impl Gauge {
    pub fn full(most: u32) -> Gauge {
        Gauge { now: most, most }
    }

    pub fn missing(self) -> u32 {
        self.most - self.now
    }

    pub fn share(self) -> f32 {
        self.now as f32 / self.most as f32
    }

    /// Returns how much of it there was room for.
    pub fn gain(&mut self, amount: u32) -> u32 {
        let gained = amount.min(self.missing());
        self.now += gained;
        gained
    }

    pub fn lose(&mut self, amount: u32) {
        self.now = self.now.saturating_sub(amount);
    }

    pub fn grow(&mut self, amount: u32) {
        self.now += amount;
        self.most += amount;
    }
}

/// Damage after some bounces: each leaves four fifths. It is rounded to the nearest, but not to 0.
pub fn weakened(damage: u32, bounces: u32) -> u32 {
    let whole = 5u32.pow(bounces);
    ((damage * 4u32.pow(bounces) + whole / 2) / whole).max(1)
}
