//! One monster in a fight: its rolled stats, its statuses, and how much of a blow gets through.

use maze::lattice::Cell;
use maze::random::Random;

use super::dice::Dice;
use super::species::Species;
use super::stats::{Gauge, Status, Traits, weakened};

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
    pub fn roll(place: usize, kind: &Species, rank: u32, cell: Cell, random: &mut Random) -> Monster {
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
            _ => weakened(rolled, bounces),
        }
    }
}
