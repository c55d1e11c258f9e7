//! What cells hold, which monsters turn up, and what is found.

use maze::Maze;
use maze::lattice::Cell;
use maze::random::Random;

use super::arena::Arena;
use super::cast::Cast;
use super::hero::{Hero, Potion, Spell, WEAPONS};
use super::monster::Monster;
use super::stats::{Gauge, MAX_MONSTERS, MAX_RANK};

/// The danger rises by a rank for each so many steps from the start, and for each key held.
const STEPS_PER_RANK: u32 = 7;
/// The guardian is at full strength for a player of this level.
const SEASONED_LEVEL: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    Loot,
    Fight,
}

/// One entry for each of the maze's indices. The start, keys, orb and gate hold nothing.
pub fn scatter(maze: &Maze, chance: f64, loot_chance: f64, random: &mut Random) -> Vec<Option<Encounter>> {
    let mut roll = |cell| {
        let kind = if random.chance(loot_chance) { Encounter::Loot } else { Encounter::Fight };
        (random.chance(chance) && maze.contains(cell)).then_some(kind)
    };
    let mut encounters: Vec<_> = (0..maze.grid_len()).map(|index| roll(maze.cell_at(index))).collect();
    let taken = maze.keys.iter().copied().chain(maze.gate).chain(maze.orb).chain([maze.start]);
    taken.filter_map(|cell| maze.index(cell)).for_each(|index| encounters[index] = None);
    encounters
}

/// It never runs far ahead of the player's level.
pub fn rank(steps_from_start: u32, keys_held: usize, level: u32) -> u32 {
    (steps_from_start / STEPS_PER_RANK + keys_held as u32).min(2 * level).min(MAX_RANK)
}

/// Rolls an ambush. Where there is room, nobody starts next to the player.
pub fn muster(cast: &Cast, arena: &Arena, rank: u32, random: &mut Random) -> Vec<Monster> {
    let count = ((2 + rank + random.below(4)) / 3).clamp(1, MAX_MONSTERS as u32);
    let mut monsters = Vec::with_capacity(MAX_MONSTERS);
    for _ in 0..count {
        reinforce(&mut monsters, cast, arena, rank, random);
    }
    monsters
}

/// The guardian on the first of `posts` that is in the arena and free, with one companion. It is
/// toughened as if for twice the rank. A player who met too few monsters to be seasoned finds it
/// alone, and weaker.
pub fn muster_guard(
    cast: &Cast,
    arena: &Arena,
    posts: [Cell; 2],
    rank: u32,
    level: u32,
    random: &mut Random,
) -> Vec<Monster> {
    let free = &arena.cells()[1..];
    let post = posts.iter().find(|post| free.contains(post)).or(free.first());
    let kind = cast.guardian();
    let guardian = post.map(|&post| Monster::roll(kind, &cast.kinds()[kind], 2 * rank, post, random));
    let mut monsters = Vec::from_iter(guardian);
    if level >= SEASONED_LEVEL {
        reinforce(&mut monsters, cast, arena, rank.saturating_sub(2), random);
    } else if let Some(guardian) = monsters.first_mut() {
        guardian.health = Gauge::full((guardian.health.most * level).div_ceil(SEASONED_LEVEL));
    }
    monsters
}

fn reinforce(monsters: &mut Vec<Monster>, cast: &Cast, arena: &Arena, rank: u32, random: &mut Random) {
    let free_within = |steps: std::ops::RangeInclusive<u8>| -> Vec<Cell> {
        let fits = |cell: &Cell| arena.steps(*cell).is_some_and(|own| steps.contains(&own));
        let is_free = |cell: &Cell| monsters.iter().all(|monster| monster.cell != *cell);
        arena.cells().iter().copied().filter(fits).filter(is_free).collect()
    };
    let places =
        Some(free_within(2..=4)).filter(|places| !places.is_empty()).unwrap_or_else(|| free_within(1..=1));
    let met: Vec<usize> = cast.met_at(rank).collect();
    // A kind comes once while others are left, so that no two names on show are alike.
    let fresh: Vec<usize> =
        met.iter().copied().filter(|&kind| monsters.iter().all(|other| other.kind != kind)).collect();
    // Both are drawn even if one fails, or the dice of released quests would shift.
    let cell = random.pick(&places);
    let kind = random.pick(if fresh.is_empty() { &met } else { &fresh });
    if let Some((&cell, &kind)) = cell.zip(kind) {
        monsters.push(Monster::roll(kind, &cast.kinds()[kind], rank, cell, random));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loot {
    Potion(Potion),
    Spell(Spell),
    /// A place in [`WEAPONS`].
    Weapon(usize),
    /// These two add to the most health, and the most mana, that the player can have.
    Heartglass,
    Moonglass,
    /// One more hint.
    Thread,
}

impl Loot {
    pub const HEARTGLASS_HEALTH: u32 = 3;

    /// It is never a spell that is known or a weapon no better than the one in hand.
    pub fn roll(hero: &Hero, rank: u32, random: &mut Random) -> Loot {
        let unknown: Vec<Spell> = Spell::ALL.into_iter().filter(|&spell| !hero.knows(spell)).collect();
        let best_weapon = (1 + rank as usize / 2).min(WEAPONS.len() - 1);
        let loot = match random.below(100) {
            0..18 => Some(Loot::Potion(Potion::Health)),
            18..38 => Some(Loot::Potion(Potion::Mana)),
            38..66 => random.pick(&unknown).copied().map(Loot::Spell),
            _ => (hero.weapon < best_weapon).then_some(Loot::Weapon(hero.weapon + 1)),
        };
        loot.unwrap_or_else(|| [Loot::Heartglass, Loot::Moonglass, Loot::Thread][random.below(3) as usize])
    }

    pub fn give(self, hero: &mut Hero) {
        match self {
            Loot::Potion(potion) => hero.potions[potion as usize] += 1,
            Loot::Spell(spell) => hero.spells = hero.spells.with(spell),
            Loot::Weapon(weapon) => hero.weapon = weapon,
            Loot::Heartglass => hero.health.grow(Loot::HEARTGLASS_HEALTH),
            Loot::Moonglass => hero.mana.grow(1),
            // The game keeps the hints.
            Loot::Thread => {}
        }
    }
}
