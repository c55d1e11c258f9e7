//! A fight's state: who stands where, and whose turn it is.

use maze::lattice::{Cell, Side, direction};
use maze::{Maze, Wall};

use super::arena::Arena;
use super::bolt::{Battlefield, Bolt};
use super::event::QuestRefusal;
use super::hero::Spell;
use super::monster::Monster;
use super::stats::{Fighter, MAX_MONSTERS, Status};

pub const ACTIONS_PER_TURN: u32 = 2;
/// In ticks.
const AMBUSH_PAUSE: u32 = 45;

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

    pub fn battlefield<'a>(&'a self, maze: &'a Maze) -> Battlefield<'a> {
        Battlefield { maze, hero: self.hero_cell, monsters: &self.monsters }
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
    pub fn step_through(&self, maze: &Maze, side: Side) -> Result<Cell, QuestRefusal> {
        let cell = self.hero_cell.neighbour(side);
        if maze.wall(self.hero_cell, side) != Wall::Open {
            Err(QuestRefusal::Wall)
        } else if !self.arena.contains(cell) {
            Err(QuestRefusal::NoEscape)
        } else if self.is_occupied(cell) {
            Err(QuestRefusal::Occupied)
        } else {
            Ok(cell)
        }
    }
}
