//! A quest under way: it springs encounters, runs the fight, and hands out what is won.

use std::collections::VecDeque;
use std::sync::Arc;

use super::arena::Arena;
use super::cast::Cast;
use super::encounter::{self, Encounter, Loot};
use super::fight::{Battle, Fight};
use super::hero::Hero;
use super::monster::Monster;
use super::story::Happening;
use crate::game::command::Action;
use crate::game::hash::StateHash;
use crate::lattice::Cell;
use crate::maze::random::Random;
use crate::maze::{Distances, Maze};

const LOG_LINES: usize = 12;
/// The guardian wakes when the open gate is this near.
const GUARDIAN_STEPS: u32 = 3;
const NEW_CELLS_PER_MANA: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct QuestRules {
    pub seed: u64,
    /// The chance that a cell holds an encounter.
    pub encounter_chance: f64,
    /// The chance that an encounter is loot and not a fight.
    pub loot_chance: f64,
    pub cast: Arc<Cast>,
}

impl QuestRules {
    pub const ENCOUNTER_CHANCE: f64 = 0.25;
    pub const LOOT_CHANCE: f64 = 0.6;

    pub fn new(seed: u64) -> QuestRules {
        let (encounter_chance, loot_chance) = (QuestRules::ENCOUNTER_CHANCE, QuestRules::LOOT_CHANCE);
        QuestRules { seed, encounter_chance, loot_chance, cast: Cast::built_in() }
    }
}

/// What the quest needs to know of the walk.
#[derive(Clone, Copy)]
pub struct Whereabouts {
    pub cell: Cell,
    pub heading: f64,
    pub explored: usize,
    pub keys_held: usize,
    /// `None` while the gate is locked.
    pub steps_to_gate: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Quest {
    cast: Arc<Cast>,
    random: Random,
    hero: Hero,
    encounters: Vec<Option<Encounter>>,
    from_start: Distances,
    /// Where the guardian sleeps, until it wakes.
    guardian_post: Option<Cell>,
    fight: Option<Fight>,
    met: Vec<bool>,
    explored: usize,
    keys_held: usize,
    news: Vec<Happening>,
    log: VecDeque<(u32, Happening)>,
}

impl Quest {
    pub(in crate::game) fn new(maze: &Maze, rules: &QuestRules) -> Quest {
        let from_start = Distances::from(maze, maze.start);
        let scattering = &mut Random::new(rules.seed, "encounters");
        let mut log = VecDeque::with_capacity(LOG_LINES);
        log.push_back((0, Happening::Began));
        Quest {
            cast: rules.cast.clone(),
            random: Random::new(rules.seed, "quest"),
            hero: Hero::default(),
            encounters: encounter::scatter(maze, rules.encounter_chance, rules.loot_chance, scattering),
            guardian_post: maze.gate.map(|gate| from_start.towards_origin(maze, gate).unwrap_or(gate)),
            from_start,
            fight: None,
            met: vec![false; rules.cast.kinds().len()],
            explored: 1,
            keys_held: 0,
            news: Vec::with_capacity(16),
            log,
        }
    }

    /// Plays tick number `tick`, and returns what happened in it.
    pub(in crate::game) fn tick(
        &mut self,
        maze: &Maze,
        at: Whereabouts,
        action: Action,
        tick: u32,
    ) -> &[Happening] {
        self.news.clear();
        self.refresh(at);
        let rank = encounter::rank(self.from_start.get(at.cell).unwrap_or(0), at.keys_held, self.hero.level);
        if let Some(fight) = &mut self.fight {
            let (hero, random, news) = (&mut self.hero, &mut self.random, &mut self.news);
            Battle { fight, hero, maze, random, news }.tick(action, at.heading);
            if self.is_lost() {
                self.news.push(Happening::Died);
            } else if let Some(fight) = self.fight.take_if(|fight| fight.is_won()) {
                self.reward(&fight, rank);
            }
        } else {
            if let Action::Drink(potion) = action {
                self.news
                    .push(Happening::of_drinking(&mut self.hero, potion).unwrap_or_else(Happening::Refused));
            }
            self.spring(maze, at, rank);
        }
        for &happening in self.news.iter().filter(|happening| happening.is_told()) {
            if matches!(happening, Happening::Refused(_)) {
                self.log.pop_back_if(|(_, last)| matches!(last, Happening::Refused(_)));
            }
            if self.log.len() == LOG_LINES {
                self.log.pop_front();
            }
            self.log.push_back((tick, happening));
        }
        &self.news
    }

    /// New ground gives back mana, and a key health. Pacing to and fro gives nothing.
    fn refresh(&mut self, at: Whereabouts) {
        if at.explored > self.explored && at.explored.is_multiple_of(NEW_CELLS_PER_MANA) {
            self.hero.mana.gain(1);
        }
        if at.keys_held > self.keys_held && self.hero.health.missing() > 0 {
            self.news.push(Happening::Mended { health: self.hero.health.gain(self.hero.health.most / 3) });
        }
        (self.explored, self.keys_held) = (at.explored, at.keys_held);
    }

    fn spring(&mut self, maze: &Maze, at: Whereabouts, rank: u32) {
        let near_gate = at.steps_to_gate.is_some_and(|steps| steps <= GUARDIAN_STEPS);
        if let Some(post) = self.guardian_post.take_if(|_| near_gate) {
            let (arena, posts) = (Arena::around(maze, at.cell), [post, maze.gate.unwrap_or(post)]);
            let monsters =
                encounter::muster_guard(&self.cast, &arena, posts, rank, self.hero.level, &mut self.random);
            return self.begin_fight(arena, monsters);
        }
        match maze.index(at.cell).and_then(|index| self.encounters[index].take()) {
            Some(Encounter::Loot) => self.find_loot(rank),
            Some(Encounter::Fight) => {
                let arena = Arena::around(maze, at.cell);
                let monsters = encounter::muster(&self.cast, &arena, rank, &mut self.random);
                self.begin_fight(arena, monsters);
            }
            None => {}
        }
    }

    fn begin_fight(&mut self, arena: Arena, monsters: Vec<Monster>) {
        let Some(&Monster { kind, .. }) = monsters.first() else { return };
        self.news.push(match kind == self.cast.guardian() {
            true => Happening::GuardianWoke { kind },
            false => Happening::Ambushed { count: monsters.len(), kind },
        });
        for &Monster { kind, .. } in &monsters {
            if !std::mem::replace(&mut self.met[kind], true) {
                self.news.push(Happening::Introduced { kind });
            }
        }
        self.fight = Some(Fight::new(arena, monsters));
    }

    fn reward(&mut self, fight: &Fight, rank: u32) {
        let experience = fight.monsters.iter().map(|monster| monster.experience).sum();
        self.hero.experience += experience;
        self.news.push(Happening::Victory { experience });
        while self.hero.level_up() {
            self.news.push(Happening::LevelledUp { level: self.hero.level });
        }
        self.find_loot(rank);
    }

    fn find_loot(&mut self, rank: u32) {
        let loot = Loot::roll(&self.hero, rank, &mut self.random);
        loot.give(&mut self.hero);
        self.news.push(Happening::Found(loot));
    }

    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    pub fn is_lost(&self) -> bool {
        self.hero.health.now == 0
    }

    /// Where the guardian sleeps, until it wakes.
    pub fn guardian_post(&self) -> Option<Cell> {
        self.guardian_post
    }

    /// Whether the guardian or a fight keeps the player from leaving.
    pub fn bars_the_gate(&self) -> bool {
        self.guardian_post.is_some() || self.fight.is_some()
    }

    /// The encounter that a cell still holds.
    pub fn encounter(&self, maze: &Maze, cell: Cell) -> Option<Encounter> {
        self.encounters[maze.index(cell)?]
    }

    /// The last lines told, oldest first, each with its tick.
    pub fn log(&self) -> &VecDeque<(u32, Happening)> {
        &self.log
    }

    pub(in crate::game) fn add_to(&self, hash: &mut StateHash) {
        let Hero { health, mana, level, experience, weapon, spells, potions, totals } = self.hero;
        let tallies = [totals.melee_attacks, totals.spells, totals.potions, totals.kills];
        let stats = [health.now, health.most, mana.now, mana.most, level, experience, weapon as u32];
        stats
            .into_iter()
            .chain(tallies)
            .chain(potions)
            .chain(spells.map(u32::from))
            .for_each(|value| hash.add(value));
        hash.add(self.random.clone().next_u64());
        let Some(fight) = &self.fight else { return };
        hash.add_cell(fight.hero_cell);
        hash.add(fight.actions_left());
        for monster in &fight.monsters {
            hash.add_cell(monster.cell);
            hash.add(monster.health.now);
            monster.statuses.into_iter().for_each(|turns| hash.add(turns));
        }
    }
}
