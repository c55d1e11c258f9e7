//! A quest under way: it springs encounters, runs the fight, and hands out what is won.

use std::collections::VecDeque;
use std::sync::Arc;

use maze::lattice::Cell;
use maze::random::Random;
use maze::{Distances, Maze};

use super::action::QuestAction;
use super::arena::Arena;
use super::battle::Battle;
use super::cast::Cast;
use super::encounter::{self, Encounter, Loot};
use super::event::QuestEvent;
use super::fight::Fight;
use super::hero::{Hero, Spell};
use super::monster::Monster;
use super::rules::QuestRules;
use crate::command::Action;
use crate::hash::StateHash;

const LOG_LINES: usize = 12;
/// The guardian wakes when the open gate is this near.
const GUARDIAN_STEPS: u32 = 3;
const NEW_CELLS_PER_MANA: usize = 2;

/// What a quest sees of a tick, and what it may change.
pub(crate) struct Tick<'a> {
    pub maze: &'a Maze,
    /// Counted from 1.
    pub number: u32,
    pub action: Action,
    pub heading: f64,
    pub cell: Cell,
    /// How many cells the player has been in.
    pub explored: usize,
    pub keys_held: usize,
    /// `None` while the gate is locked.
    pub steps_to_gate: Option<u32>,
    pub hints: &'a mut u32,
}

#[derive(Clone, Copy, Debug)]
pub struct LogEntry {
    pub tick: u32,
    pub event: QuestEvent,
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
    events: Vec<QuestEvent>,
    log: VecDeque<LogEntry>,
}

impl Quest {
    pub(crate) fn new(maze: &Maze, rules: &QuestRules) -> Quest {
        let from_start = Distances::from(maze, maze.start);
        let scattering = &mut Random::new(rules.seed, "encounters");
        let mut log = VecDeque::with_capacity(LOG_LINES);
        log.push_back(LogEntry { tick: 0, event: QuestEvent::Began });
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
            events: Vec::with_capacity(16),
            log,
        }
    }

    /// New ground gives back mana, and a key health. Pacing to and fro gives nothing.
    fn refresh(&mut self, at: &Tick) {
        if at.explored > self.explored && at.explored.is_multiple_of(NEW_CELLS_PER_MANA) {
            self.hero.mana.gain(1);
        }
        if at.keys_held > self.keys_held && self.hero.health.missing() > 0 {
            self.events.push(QuestEvent::Healed { health: self.hero.health.gain(self.hero.health.most / 3) });
        }
        self.explored = at.explored;
        self.keys_held = at.keys_held;
    }

    fn spring(&mut self, maze: &Maze, at: &Tick, rank: u32) {
        let near_gate = at.steps_to_gate.is_some_and(|steps| steps <= GUARDIAN_STEPS);
        if let Some(post) = self.guardian_post.take_if(|_| near_gate) {
            let arena = Arena::around(maze, at.cell);
            let posts = [post, maze.gate.unwrap_or(post)];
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
        self.events.push(match kind == self.cast.guardian() {
            true => QuestEvent::GuardianWoke { kind },
            false => QuestEvent::Ambushed { count: monsters.len(), kind },
        });
        for &Monster { kind, .. } in &monsters {
            if !std::mem::replace(&mut self.met[kind], true) {
                self.events.push(QuestEvent::Introduced { kind });
            }
        }
        self.fight = Some(Fight::new(arena, monsters));
    }

    fn reward(&mut self, fight: &Fight, rank: u32) {
        let experience = fight.monsters.iter().map(|monster| monster.experience).sum();
        self.hero.experience += experience;
        self.events.push(QuestEvent::Victory { experience });
        while self.hero.level_up() {
            self.events.push(QuestEvent::LevelledUp { level: self.hero.level });
        }
        self.find_loot(rank);
    }

    fn find_loot(&mut self, rank: u32) {
        let loot = Loot::roll(&self.hero, rank, &mut self.random);
        loot.give(&mut self.hero);
        self.events.push(QuestEvent::Found(loot));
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

    /// What happened in the last tick.
    pub fn events(&self) -> &[QuestEvent] {
        &self.events
    }

    /// Where the guardian sleeps, until it wakes.
    pub fn guardian_post(&self) -> Option<Cell> {
        self.guardian_post
    }

    /// The encounter that a cell still holds.
    pub fn encounter(&self, maze: &Maze, cell: Cell) -> Option<Encounter> {
        self.encounters[maze.index(cell)?]
    }

    /// The last lines told, oldest first.
    pub fn log(&self) -> &VecDeque<LogEntry> {
        &self.log
    }

    /// Plays its part of a tick, after the player has moved and before the gate is tried.
    pub(crate) fn tick(&mut self, at: Tick) {
        let maze = at.maze;
        let action = QuestAction::of(at.action);
        self.refresh(&at);
        let rank = encounter::rank(self.from_start.get(at.cell).unwrap_or(0), at.keys_held, self.hero.level);
        if let Some(fight) = &mut self.fight {
            let hero = &mut self.hero;
            let random = &mut self.random;
            let events = &mut self.events;
            Battle { fight, hero, maze, random, events }.tick(action, at.heading);
            if self.is_lost() {
                self.events.push(QuestEvent::Died);
            } else if let Some(fight) = self.fight.take_if(|fight| fight.is_won()) {
                self.reward(&fight, rank);
            }
        } else {
            if let Some(QuestAction::Drink(potion)) = action {
                self.events.push(
                    QuestEvent::of_drinking(&mut self.hero, potion).unwrap_or_else(QuestEvent::Refused),
                );
            }
            self.spring(maze, &at, rank);
        }
        for &event in self.events.iter().filter(|event| event.is_told()) {
            if matches!(event, QuestEvent::Refused(_)) {
                self.log.pop_back_if(|last| matches!(last.event, QuestEvent::Refused(_)));
            }
            if self.log.len() == LOG_LINES {
                self.log.pop_front();
            }
            self.log.push_back(LogEntry { tick: at.number, event });
        }
        let threads = self.events.iter().filter(|&&event| event == QuestEvent::Found(Loot::Thread));
        *at.hints += threads.count() as u32;
    }

    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }

    /// The cell to whose middle the player glides, while a fight does not let them walk.
    pub(crate) fn holds_player_in(&self) -> Option<Cell> {
        self.fight.as_ref().map(|fight| fight.hero_cell)
    }

    pub fn bars_the_gate(&self) -> bool {
        self.guardian_post.is_some() || self.fight.is_some()
    }

    pub fn is_lost(&self) -> bool {
        self.hero.health.now == 0
    }

    /// Adds all of its state that could change the run's course.
    pub(crate) fn add_to(&self, hash: &mut StateHash) {
        let Hero { health, mana, level, experience, weapon, spells, potions, totals } = self.hero;
        let tallies = [totals.melee_attacks, totals.spells, totals.potions, totals.kills];
        let stats = [health.now, health.most, mana.now, mana.most, level, experience, weapon as u32];
        let known = Spell::ALL.map(|spell| u32::from(spells.has(spell)));
        for value in stats.into_iter().chain(tallies).chain(potions).chain(known) {
            hash.add(value);
        }
        hash.add(self.random.clone().next_u64());
        let Some(fight) = &self.fight else { return };
        hash.add_cell(fight.hero_cell);
        hash.add(fight.actions_left());
        for monster in &fight.monsters {
            hash.add_cell(monster.cell);
            hash.add(monster.health.now);
            for turns in monster.statuses {
                hash.add(turns);
            }
        }
    }
}
