//! The player as a fighter: health, mana, levels, and what can be carried.

use super::dice::Dice;
use super::stats::{Gauge, Status};

/// From worst to best. A better one replaces the one in hand.
pub const WEAPONS: [(&str, Dice); 6] = [
    ("Lantern Hook", Dice::new(1, 4, 1)),
    ("Shard Dagger", Dice::new(1, 6, 1)),
    ("Glass Sabre", Dice::new(1, 8, 1)),
    ("Silver Rapier", Dice::new(2, 6, 0)),
    ("Quicksilver Blade", Dice::new(2, 6, 2)),
    ("Diamond Edge", Dice::new(3, 6, 1)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spell {
    Spark,
    Fire,
    Frost,
    Thunder,
}

impl Spell {
    pub const ALL: [Spell; 4] = [Spell::Spark, Spell::Fire, Spell::Frost, Spell::Thunder];

    pub fn name(self) -> &'static str {
        ["Spark", "Fire", "Frost", "Thunder"][self as usize]
    }

    pub fn cost(self) -> u32 {
        [2, 3, 3, 5][self as usize]
    }

    pub fn status(self) -> Option<Status> {
        [None, Some(Status::Burning), Some(Status::Frozen), Some(Status::Stunned)][self as usize]
    }

    fn dice(self) -> Dice {
        [Dice::new(2, 4, 0), Dice::new(1, 6, 1), Dice::new(1, 6, 0), Dice::new(3, 4, 1)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Potion {
    Health,
    Mana,
}

impl Potion {
    pub const ALL: [Potion; 2] = [Potion::Health, Potion::Mana];

    pub fn name(self) -> &'static str {
        ["health", "mana"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub melee_attacks: u32,
    pub spells: u32,
    pub potions: u32,
    pub kills: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    pub health: Gauge,
    pub mana: Gauge,
    pub level: u32,
    /// Gained since the last level.
    pub experience: u32,
    /// A place in [`WEAPONS`].
    pub weapon: usize,
    /// In the order of [`Spell::ALL`].
    pub spells: [bool; 4],
    /// In the order of [`Potion::ALL`].
    pub potions: [u32; 2],
    pub totals: Totals,
}

impl Default for Hero {
    fn default() -> Hero {
        Hero {
            health: Gauge::full(30),
            mana: Gauge::full(8),
            level: 1,
            experience: 0,
            weapon: 0,
            spells: [true, false, false, false],
            potions: [1, 1],
            totals: Totals::default(),
        }
    }
}

impl Hero {
    pub fn knows(&self, spell: Spell) -> bool {
        self.spells[spell as usize]
    }

    pub fn can_cast(&self, spell: Spell) -> bool {
        self.knows(spell) && self.mana.now >= spell.cost()
    }

    pub fn melee_dice(&self) -> Dice {
        WEAPONS[self.weapon].1.plus(self.level - 1)
    }

    pub fn spell_dice(&self, spell: Spell) -> Dice {
        spell.dice().plus(self.level)
    }

    /// What a potion gives back if there is room: half the health, or three quarters of the mana.
    pub fn potency(&self, potion: Potion) -> u32 {
        match potion {
            Potion::Health => self.health.most / 2,
            Potion::Mana => self.mana.most * 3 / 4,
        }
    }

    pub fn can_drink(&self, potion: Potion) -> bool {
        self.potions[potion as usize] > 0 && [self.health, self.mana][potion as usize].missing() > 0
    }

    /// Returns what it gave back, or `None` if there is no such potion or no need of it.
    pub fn drink(&mut self, potion: Potion) -> Option<u32> {
        if !self.can_drink(potion) {
            return None;
        }
        self.potions[potion as usize] -= 1;
        self.totals.potions += 1;
        let potency = self.potency(potion);
        Some([&mut self.health, &mut self.mana][potion as usize].gain(potency))
    }

    pub fn experience_needed(&self) -> u32 {
        4 + 12 * self.level
    }

    /// Rises one level if it has been earned.
    pub fn level_up(&mut self) -> bool {
        let Some(left) = self.experience.checked_sub(self.experience_needed()) else { return false };
        self.experience = left;
        self.level += 1;
        self.health.grow(5);
        self.mana.grow(2);
        self.health.gain(self.health.most / 4);
        self.mana.gain(self.mana.most);
        true
    }
}
