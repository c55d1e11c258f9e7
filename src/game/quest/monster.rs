//! One monster in a fight: its rolled stats, its statuses, and how much of a blow gets through.

use serde::Deserialize;

use super::cast::Kind;
use super::dice::Dice;
use super::hero::Gauge;
use crate::lattice::Cell;
use crate::maze::random::Random;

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

    fn turns(self) -> u8 {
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
pub struct Monster {
    /// A place in the cast.
    pub kind: usize,
    pub cell: Cell,
    pub health: Gauge,
    pub damage: Dice,
    /// Its actions in a turn. A step takes one; an attack takes all that are left.
    pub speed: u32,
    pub experience: u32,
    pub traits: Traits,
    /// The turns left of each of [`Status::ALL`].
    pub statuses: [u8; 3],
    /// It lost its last turn, and so cannot be stunned.
    pub wary: bool,
}

impl Monster {
    /// Rolls one that is met at `rank`. Each rank above its kind's own makes it tougher.
    pub fn roll(place: usize, kind: &Kind, rank: u32, cell: Cell, random: &mut Random) -> Monster {
        let above = rank.saturating_sub(kind.rank);
        Monster {
            kind: place,
            cell,
            health: Gauge::full(kind.health.roll(random) * (6 + above) / 6),
            damage: kind.damage.plus(above * 2 / 3),
            speed: kind.speed[0] + random.below(kind.speed[1] - kind.speed[0] + 1),
            experience: kind.experience + above,
            traits: kind.traits,
            statuses: [0; 3],
            wary: false,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health.now > 0
    }

    pub fn is(&self, status: Status) -> bool {
        self.statuses[status as usize] > 0
    }

    pub fn resists(&self, status: Status) -> bool {
        self.traits.immune == Some(status) || status == Status::Stunned && self.wary
    }

    /// Fire thaws and frost puts out a fire.
    pub fn afflict(&mut self, status: Status) {
        match status {
            Status::Burning => self.statuses[Status::Frozen as usize] = 0,
            Status::Frozen => self.statuses[Status::Burning as usize] = 0,
            Status::Stunned => {}
        }
        self.statuses[status as usize] = status.turns();
    }

    /// What gets through of a weapon's blow. A swing at what cannot be seen does half.
    pub fn harm_from_blow(&self, rolled: u32) -> u32 {
        let landed = if self.traits.seen.shows_after(0) { rolled } else { rolled / 2 };
        landed.saturating_sub(self.traits.armour).max(1)
    }

    pub fn harm_from_bolt(&self, rolled: u32, bounces: u32) -> u32 {
        match bounces {
            0 => rolled.saturating_sub(self.traits.armour).max(1),
            _ => super::bolt::weakened(rolled, bounces),
        }
    }
}
