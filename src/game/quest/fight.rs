//! A fight's state, and the player's turn. It moves in beats, with a pause after each to watch it.

use super::arena::Arena;
use super::bolt::{Bolt, Range, weakened};
use super::hero::{Hero, Spell};
use super::monster::{Monster, Status};
use super::story::{Happening, Refusal};
use crate::game::command::{Action, TICK_SECONDS};
use crate::lattice::{Cell, Side, direction};
use crate::maze::random::Random;
use crate::maze::{Maze, Wall};

pub const MAX_MONSTERS: usize = 3;
pub const ACTIONS_PER_TURN: u32 = 2;
/// In sides a second.
const BOLT_SPEED: f64 = 4.5;
/// Pauses, in ticks.
const AMBUSH_PAUSE: u32 = 45;
pub(super) const BLOW_PAUSE: u32 = 28;
pub(super) const STEP_PAUSE: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fighter {
    Hero,
    /// A place in [`Fight::monsters`].
    Monster(usize),
}

/// A bolt in the air. It does its damage when it arrives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub bolt: Bolt,
    pub shooter: Fighter,
    /// `None` for a monster's bolt.
    pub spell: Option<Spell>,
    pub travelled: f64,
    pub(super) rolled: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Hero {
        actions: u32,
    },
    /// `place` counts through [`Fight::order`]; `actions` is `None` until that monster has begun.
    Monsters {
        place: usize,
        actions: Option<u32>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub arena: Arena,
    pub hero_cell: Cell,
    /// The dead keep their places.
    pub monsters: Vec<Monster>,
    pub turn: Turn,
    pub flight: Option<Flight>,
    pub(super) order: [usize; MAX_MONSTERS],
    pub(super) pause: u32,
}

impl Fight {
    pub fn new(arena: Arena, mut monsters: Vec<Monster>) -> Fight {
        monsters.truncate(MAX_MONSTERS);
        Fight {
            hero_cell: arena.cells()[0],
            arena,
            monsters,
            turn: Turn::Hero { actions: ACTIONS_PER_TURN },
            flight: None,
            order: [0, 1, 2],
            pause: AMBUSH_PAUSE,
        }
    }

    pub fn living(&self) -> impl Iterator<Item = (usize, &Monster)> {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive())
    }

    /// The places of the monsters in the order in which they would act: the fastest first.
    pub fn order(&self) -> [usize; MAX_MONSTERS] {
        if let Turn::Monsters { .. } = self.turn {
            return self.order;
        }
        let speed = |monster: &Monster| if monster.is(Status::Frozen) { 0 } else { monster.speed };
        let mut order = [0, 1, 2];
        order.sort_by_key(|&slot| std::cmp::Reverse(self.monsters.get(slot).map(speed)));
        order
    }

    pub fn actions_left(&self) -> u32 {
        if let Turn::Hero { actions } = self.turn { actions } else { 0 }
    }

    fn is_still(&self) -> bool {
        self.pause == 0 && self.flight.is_none()
    }

    pub fn is_won(&self) -> bool {
        self.is_still() && self.living().next().is_none()
    }

    /// Whether an action would be taken now.
    pub fn awaits_hero(&self) -> bool {
        self.is_still() && self.actions_left() > 0 && !self.is_won()
    }

    pub fn range<'a>(&'a self, maze: &'a Maze) -> Range<'a> {
        Range { maze, hero: self.hero_cell, monsters: &self.monsters }
    }

    pub fn is_occupied(&self, cell: Cell) -> bool {
        cell == self.hero_cell || self.living().any(|(_, monster)| monster.cell == cell)
    }

    pub fn is_beside_hero(&self, maze: &Maze, cell: Cell) -> bool {
        maze.exits(self.hero_cell).any(|next| next == cell)
    }

    /// The monster that an attack would hit: of those within reach, the one most nearly faced.
    pub fn melee_target(&self, maze: &Maze, heading: f64) -> Option<usize> {
        let facing =
            |monster: &Monster| (monster.cell.centre() - self.hero_cell.centre()).dot(direction(heading));
        let near = self.living().filter(|(_, monster)| self.is_beside_hero(maze, monster.cell));
        near.max_by(|a, b| facing(a.1).total_cmp(&facing(b.1))).map(|(slot, _)| slot)
    }

    /// Where a step through a side would lead.
    pub fn step_through(&self, maze: &Maze, side: Side) -> Result<Cell, Refusal> {
        let cell = self.hero_cell.neighbour(side);
        if maze.wall(self.hero_cell, side) != Wall::Open {
            Err(Refusal::Wall)
        } else if !self.arena.contains(cell) {
            Err(Refusal::NoEscape)
        } else if self.is_occupied(cell) {
            Err(Refusal::Occupied)
        } else {
            Ok(cell)
        }
    }
}

/// A fight together with all that it acts on.
pub struct Battle<'a> {
    pub fight: &'a mut Fight,
    pub hero: &'a mut Hero,
    pub maze: &'a Maze,
    pub random: &'a mut Random,
    pub news: &'a mut Vec<Happening>,
}

impl Battle<'_> {
    /// Plays one tick. The action counts only if the fight awaits it.
    pub fn tick(&mut self, action: Action, heading: f64) {
        if let Some(flight) = &mut self.fight.flight {
            flight.travelled += BOLT_SPEED * TICK_SECONDS;
            if let Some(flight) = self.fight.flight.take_if(|flight| flight.travelled >= flight.bolt.length())
            {
                self.land(flight);
            }
        } else if self.fight.pause > 0 {
            self.fight.pause -= 1;
        } else if self.fight.awaits_hero() {
            if let Err(refusal) = self.act(action, heading) {
                self.news.push(Happening::Refused(refusal));
            }
        } else if !self.fight.is_won() {
            self.monsters_beat();
        }
    }

    /// A refused action costs nothing.
    fn act(&mut self, action: Action, heading: f64) -> Result<(), Refusal> {
        let mut actions = self.fight.actions_left() - 1;
        match action {
            Action::None | Action::Hint => return Ok(()),
            Action::Attack => self.attack(heading)?,
            Action::Cast(spell) => self.cast(spell, heading)?,
            Action::Step(side) => {
                self.fight.hero_cell = self.fight.step_through(self.maze, side)?;
                self.fight.pause = STEP_PAUSE;
            }
            Action::Drink(potion) => {
                self.news.push(Happening::of_drinking(self.hero, potion)?);
                self.fight.pause = STEP_PAUSE;
            }
            Action::EndTurn => {
                // Each action left unused is a point of mana.
                self.hero.mana.gain(self.fight.actions_left());
                actions = 0;
            }
        }
        self.fight.turn = Turn::Hero { actions };
        Ok(())
    }

    fn attack(&mut self, heading: f64) -> Result<(), Refusal> {
        let slot = self.fight.melee_target(self.maze, heading).ok_or(Refusal::OutOfReach)?;
        let monster = &self.fight.monsters[slot];
        let damage = monster.harm_from_blow(self.hero.melee_dice().roll(self.random));
        self.hero.totals.melee_attacks += 1;
        self.news.push(Happening::Struck { slot, kind: monster.kind, damage });
        self.wound(slot, damage);
        Ok(())
    }

    fn cast(&mut self, spell: Spell, heading: f64) -> Result<(), Refusal> {
        if !self.hero.can_cast(spell) {
            return Err(if self.hero.knows(spell) {
                Refusal::NoMana(spell)
            } else {
                Refusal::Unknown(spell)
            });
        }
        self.hero.mana.lose(spell.cost());
        self.hero.totals.spells += 1;
        let rolled = self.hero.spell_dice(spell).roll(self.random);
        self.shoot(Fighter::Hero, Some(spell), heading, rolled);
        Ok(())
    }

    pub(super) fn shoot(&mut self, shooter: Fighter, spell: Option<Spell>, heading: f64, rolled: u32) {
        let from = match shooter {
            Fighter::Hero => self.fight.hero_cell,
            Fighter::Monster(slot) => self.fight.monsters[slot].cell,
        };
        let bolt = self.fight.range(self.maze).trace(from, heading);
        self.fight.flight = Some(Flight { bolt, shooter, spell, travelled: 0.0, rolled });
        self.news.push(Happening::Shot { shooter, bounces: bolt.bounces });
    }

    fn land(&mut self, Flight { bolt, shooter, spell, rolled, .. }: Flight) {
        let bounces = bolt.bounces;
        self.fight.pause = BLOW_PAUSE;
        match (bolt.victim, spell, shooter) {
            (Some(Fighter::Monster(slot)), Some(spell), _) => {
                let monster = &mut self.fight.monsters[slot];
                let damage = monster.harm_from_bolt(rolled, bounces);
                let status =
                    spell.status().filter(|&status| !monster.resists(status) && damage < monster.health.now);
                status.into_iter().for_each(|status| monster.afflict(status));
                self.news.push(Happening::Blasted {
                    slot,
                    kind: monster.kind,
                    spell,
                    damage,
                    bounces,
                    status,
                });
                self.wound(slot, damage);
            }
            (Some(Fighter::Hero), Some(spell), _) => {
                let damage = weakened(rolled, bounces);
                self.hero.health.lose(damage);
                self.news.push(Happening::Backfired { spell, damage });
            }
            (Some(Fighter::Hero), None, Fighter::Monster(slot)) => {
                self.hurt_hero(slot, weakened(rolled, bounces), Some(bounces));
            }
            _ => self.news.push(Happening::Fizzled),
        }
    }

    pub(super) fn wound(&mut self, slot: usize, damage: u32) {
        let monster = &mut self.fight.monsters[slot];
        monster.health.lose(damage);
        self.fight.pause = BLOW_PAUSE;
        if !monster.is_alive() {
            self.hero.totals.kills += 1;
            self.news.push(Happening::Slain { slot, kind: monster.kind });
        }
    }
}
