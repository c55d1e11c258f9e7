//! The player as a fighter: health, mana, levels, and what can be carried.

use super::dice::Dice;
use super::stats::{Gauge, Status};

#[derive(Clone, Copy, Debug)]
pub struct Weapon {
    pub name: &'static str,
    pub dice: Dice,
}

/// From worst to best. A better one replaces the one in hand.
pub const WEAPONS: [Weapon; 6] = [
    Weapon { name: "Lantern Hook", dice: Dice::new(1, 4, 1) },
    Weapon { name: "Shard Dagger", dice: Dice::new(1, 6, 1) },
    Weapon { name: "Glass Sabre", dice: Dice::new(1, 8, 1) },
    Weapon { name: "Silver Rapier", dice: Dice::new(2, 6, 0) },
    Weapon { name: "Quicksilver Blade", dice: Dice::new(2, 6, 2) },
    Weapon { name: "Diamond Edge", dice: Dice::new(3, 6, 1) },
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
        match self {
            Spell::Spark => "Spark",
            Spell::Fire => "Fire",
            Spell::Frost => "Frost",
            Spell::Thunder => "Thunder",
        }
    }

    /// In mana.
    pub fn cost(self) -> u32 {
        match self {
            Spell::Spark => 2,
            Spell::Fire | Spell::Frost => 3,
            Spell::Thunder => 5,
        }
    }

    pub fn status(self) -> Option<Status> {
        match self {
            Spell::Spark => None,
            Spell::Fire => Some(Status::Burning),
            Spell::Frost => Some(Status::Frozen),
            Spell::Thunder => Some(Status::Stunned),
        }
    }

    fn dice(self) -> Dice {
        match self {
            Spell::Spark => Dice::new(2, 4, 0),
            Spell::Fire => Dice::new(1, 6, 1),
            Spell::Frost => Dice::new(1, 6, 0),
            Spell::Thunder => Dice::new(3, 4, 1),
        }
    }
}

/// A set of spells, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spellbook(u8);

impl Spellbook {
    pub fn of(spells: &[Spell]) -> Spellbook {
        spells.iter().fold(Spellbook(0), |book, &spell| book.with(spell))
    }

    pub fn with(self, spell: Spell) -> Spellbook {
        Spellbook(self.0 | 1 << spell as u8)
    }

    pub fn has(self, spell: Spell) -> bool {
        self.with(spell) == self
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
    pub spells: Spellbook,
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
            spells: Spellbook::of(&[Spell::Spark]),
            potions: [1, 1],
            totals: Totals::default(),
        }
    }
}

impl Hero {
    pub fn knows(&self, spell: Spell) -> bool {
        self.spells.has(spell)
    }

    pub fn can_cast(&self, spell: Spell) -> bool {
        self.knows(spell) && self.mana.now >= spell.cost()
    }

    pub fn melee_dice(&self) -> Dice {
        WEAPONS[self.weapon].dice.plus(self.level - 1)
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
