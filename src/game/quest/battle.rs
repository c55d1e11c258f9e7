//! Plays a fight. It moves in beats, with a pause after each to watch it.

use maze::Maze;
use maze::lattice::Cell;
use maze::random::Random;

use super::action::QuestAction;
use super::event::{QuestEvent, QuestRefusal};
use super::fight::{ACTIONS_PER_TURN, Fight, Flight, Turn};
use super::hero::{Hero, Spell};
use super::stats::{BURN_DAMAGE, Fighter, Status, weakened};
use crate::TICK_SECONDS;

/// In sides a second.
const BOLT_SPEED: f64 = 4.5;
/// Pauses, in ticks.
const BLOW_PAUSE: u32 = 28;
const STEP_PAUSE: u32 = 18;
/// A monster shoots only if its bolt needs no more bounces than this.
const MONSTER_BOUNCES: u32 = 2;
/// What the player regains at the start of each turn.
const MANA_PER_TURN: u32 = 1;

/// A fight together with all that it acts on.
pub struct Battle<'a> {
    pub fight: &'a mut Fight,
    pub hero: &'a mut Hero,
    pub maze: &'a Maze,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<QuestEvent>,
}

impl Battle<'_> {
    /// Plays one tick. The action counts only if the fight awaits it.
    pub fn tick(&mut self, action: Option<QuestAction>, heading: f64) {
        if let Some(flight) = &mut self.fight.flight {
            flight.travelled += BOLT_SPEED * TICK_SECONDS;
            if let Some(flight) = self.fight.flight.take_if(|flight| flight.travelled >= flight.bolt.length())
            {
                self.land(flight);
            }
        } else if self.fight.pause > 0 {
            self.fight.pause -= 1;
        } else if self.fight.awaits_hero() {
            if let Some(Err(refusal)) = action.map(|action| self.act(action, heading)) {
                self.events.push(QuestEvent::Refused(refusal));
            }
        } else if !self.fight.is_won() {
            self.monsters_beat();
        }
    }

    /// A refused action costs nothing.
    fn act(&mut self, action: QuestAction, heading: f64) -> Result<(), QuestRefusal> {
        let mut actions = self.fight.actions_left() - 1;
        match action {
            QuestAction::Attack => self.attack(heading)?,
            QuestAction::Cast(spell) => self.cast(spell, heading)?,
            QuestAction::Step(side) => {
                self.fight.hero_cell = self.fight.step_through(self.maze, side)?;
                self.fight.pause = STEP_PAUSE;
            }
            QuestAction::Drink(potion) => {
                self.events.push(QuestEvent::of_drinking(self.hero, potion)?);
                self.fight.pause = STEP_PAUSE;
            }
            QuestAction::EndTurn => {
                // Each action left unused is a point of mana.
                self.hero.mana.gain(self.fight.actions_left());
                actions = 0;
            }
        }
        self.fight.turn = Turn::Hero { actions };
        Ok(())
    }

    fn attack(&mut self, heading: f64) -> Result<(), QuestRefusal> {
        let slot = self.fight.melee_target(self.maze, heading).ok_or(QuestRefusal::OutOfReach)?;
        let monster = &self.fight.monsters[slot];
        let damage = monster.harm_from_blow(self.hero.melee_dice().roll(self.random));
        self.hero.totals.melee_attacks += 1;
        self.events.push(QuestEvent::Struck { slot, kind: monster.kind, damage });
        self.wound(slot, damage);
        Ok(())
    }

    fn cast(&mut self, spell: Spell, heading: f64) -> Result<(), QuestRefusal> {
        if !self.hero.can_cast(spell) {
            return Err(if self.hero.knows(spell) {
                QuestRefusal::NoMana(spell)
            } else {
                QuestRefusal::Unknown(spell)
            });
        }
        self.hero.mana.lose(spell.cost());
        self.hero.totals.spells += 1;
        let rolled = self.hero.spell_dice(spell).roll(self.random);
        self.shoot(Fighter::Hero, Some(spell), heading, rolled);
        Ok(())
    }

    fn shoot(&mut self, shooter: Fighter, spell: Option<Spell>, heading: f64, rolled: u32) {
        let from = match shooter {
            Fighter::Hero => self.fight.hero_cell,
            Fighter::Monster(slot) => self.fight.monsters[slot].cell,
        };
        let bolt = self.fight.battlefield(self.maze).trace(from, heading);
        self.fight.flight = Some(Flight { bolt, shooter, spell, travelled: 0.0, rolled });
        self.events.push(QuestEvent::Shot { shooter, bounces: bolt.bounces });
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
                if let Some(status) = status {
                    monster.afflict(status);
                }
                self.events.push(QuestEvent::Blasted {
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
                self.events.push(QuestEvent::Backfired { spell, damage });
            }
            (Some(Fighter::Hero), None, Fighter::Monster(slot)) => {
                self.hurt_hero(slot, weakened(rolled, bounces), Some(bounces));
            }
            _ => self.events.push(QuestEvent::Fizzled),
        }
    }

    fn wound(&mut self, slot: usize, damage: u32) {
        let monster = &mut self.fight.monsters[slot];
        monster.health.lose(damage);
        self.fight.pause = BLOW_PAUSE;
        if !monster.is_alive() {
            self.hero.totals.kills += 1;
            self.events.push(QuestEvent::Slain { slot, kind: monster.kind });
        }
    }
}

/// The monsters' turn: each in order suffers its statuses, closes in and attacks.
impl Battle<'_> {
    fn monsters_beat(&mut self) {
        let Turn::Monsters { place, actions } = self.fight.turn else {
            self.fight.order = self.fight.order();
            self.fight.turn = Turn::Monsters { place: 0, actions: None };
            return;
        };
        let Some(&slot) = self.fight.order.get(place) else {
            self.hero.mana.gain(MANA_PER_TURN);
            self.fight.turn = Turn::Hero { actions: ACTIONS_PER_TURN };
            return;
        };
        let alive = self.fight.monsters.get(slot).is_some_and(|monster| monster.is_alive());
        self.fight.turn = match actions {
            _ if !alive => Turn::Monsters { place: place + 1, actions: None },
            None => Turn::Monsters { place, actions: Some(self.begin(slot)) },
            Some(0) => {
                let monster = &mut self.fight.monsters[slot];
                monster.wary = monster.is(Status::Stunned);
                monster.statuses = monster.statuses.map(|turns| turns.saturating_sub(1));
                Turn::Monsters { place: place + 1, actions: None }
            }
            Some(actions) => {
                Turn::Monsters { place, actions: Some(if self.act_for(slot) { actions - 1 } else { 0 }) }
            }
        };
    }

    /// Returns the actions that the monster has this turn.
    fn begin(&mut self, slot: usize) -> u32 {
        let monster = self.fight.monsters[slot];
        let kind = monster.kind;
        if monster.is(Status::Burning) {
            self.events.push(QuestEvent::Burned { slot, kind, damage: BURN_DAMAGE });
            self.wound(slot, BURN_DAMAGE);
        }
        if monster.is(Status::Stunned) && self.fight.monsters[slot].is_alive() {
            self.events.push(QuestEvent::Reeled { slot, kind });
            self.fight.pause = BLOW_PAUSE;
            return 0;
        }
        monster.speed
    }

    /// Takes one action. Returns whether the monster may take another.
    fn act_for(&mut self, slot: usize) -> bool {
        let monster = self.fight.monsters[slot];
        let frozen = monster.is(Status::Frozen);
        let adjacent = self.fight.is_beside_hero(self.maze, monster.cell);
        let shots = (monster.traits.ranged && !adjacent)
            .then(|| self.fight.battlefield(self.maze).shots(monster.cell));
        let shot = shots
            .into_iter()
            .flatten()
            .find(|shot| shot.victim == Fighter::Hero && shot.bounces <= MONSTER_BOUNCES);
        if adjacent || shot.is_some() {
            let rolled = monster.damage.roll(self.random).div_ceil(if frozen { 2 } else { 1 });
            match shot {
                Some(shot) => self.shoot(Fighter::Monster(slot), None, shot.heading, rolled),
                None => self.hurt_hero(slot, rolled, None),
            }
            return false;
        }
        let Some(next) = self.next_step(monster.cell).filter(|_| !frozen) else { return false };
        self.fight.monsters[slot].cell = next;
        self.fight.pause = STEP_PAUSE;
        self.events.push(QuestEvent::Advanced { slot });
        true
    }

    /// It goes round its fellows if there is a way, and otherwise queues behind them.
    fn next_step(&self, from: Cell) -> Option<Cell> {
        let fight = &*self.fight;
        let step = |free: &dyn Fn(Cell) -> bool| {
            fight.arena.seen_from(self.maze, fight.hero_cell, free).towards_origin(self.maze, from)
        };
        let next = step(&|cell| cell == from || !fight.is_occupied(cell)).or_else(|| step(&|_| true));
        next.filter(|&cell| !fight.is_occupied(cell))
    }

    /// `bounces` is `None` for a blow.
    fn hurt_hero(&mut self, slot: usize, damage: u32, bounces: Option<u32>) {
        let monster = &mut self.fight.monsters[slot];
        let drained = if monster.traits.drains { monster.health.gain(damage / 2) } else { 0 };
        self.hero.health.lose(damage);
        self.fight.pause = BLOW_PAUSE + STEP_PAUSE;
        self.events.push(QuestEvent::Hurt { slot, kind: monster.kind, damage, bounces, drained });
    }
}
