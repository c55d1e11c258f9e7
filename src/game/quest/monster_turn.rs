//! The monsters' turn: each in order suffers its statuses, closes in and attacks.

use super::fight::{ACTIONS_PER_TURN, BLOW_PAUSE, Battle, Fighter, STEP_PAUSE, Turn};
use super::monster::{BURN_DAMAGE, Status};
use super::story::Happening;
use crate::lattice::Cell;

/// A monster shoots only if its bolt needs no more bounces than this.
const MONSTER_BOUNCES: u32 = 2;
/// What the player regains at the start of each turn.
const MANA_PER_TURN: u32 = 1;

impl Battle<'_> {
    pub(super) fn monsters_beat(&mut self) {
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
            self.news.push(Happening::Burned { slot, kind, damage: BURN_DAMAGE });
            self.wound(slot, BURN_DAMAGE);
        }
        if monster.is(Status::Stunned) && self.fight.monsters[slot].is_alive() {
            self.news.push(Happening::Reeled { slot, kind });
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
        let shots =
            (monster.traits.ranged && !adjacent).then(|| self.fight.range(self.maze).shots(monster.cell));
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
        self.news.push(Happening::Advanced { slot });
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
    pub(super) fn hurt_hero(&mut self, slot: usize, damage: u32, bounces: Option<u32>) {
        let monster = &mut self.fight.monsters[slot];
        let drained = if monster.traits.drains { monster.health.gain(damage / 2) } else { 0 };
        self.hero.health.lose(damage);
        self.fight.pause = BLOW_PAUSE + STEP_PAUSE;
        self.news.push(Happening::Hurt { slot, kind: monster.kind, damage, bounces, drained });
    }
}
