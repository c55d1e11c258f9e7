//! What each monster would do if the player ended the turn now. It plays the real rules on a copy of the
//! fight, with dice of its own, so it cannot disagree with them and gives no roll away.

use maze::Maze;
use maze::random::Random;

use super::action::QuestAction;
use super::battle::Battle;
use super::event::QuestEvent;
use super::fight::{Fight, Turn};
use super::hero::Hero;
use super::monster::Monster;
use super::stats::{Fighter, MAX_MONSTERS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    pub steps: u32,
    /// What follows those.
    pub action: PlannedAction,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlannedAction {
    #[default]
    Nothing,
    Blow,
    Bolt,
    Reel,
    BurnOut,
}

/// It keeps its memory.
#[derive(Clone, Debug)]
pub struct Forecast {
    monsters: Vec<Monster>,
    events: Vec<QuestEvent>,
}

impl Default for Forecast {
    fn default() -> Forecast {
        Forecast { monsters: Vec::with_capacity(MAX_MONSTERS), events: Vec::with_capacity(64) }
    }
}

impl Forecast {
    /// One for each slot. The fight must await the player.
    pub fn intents(&mut self, maze: &Maze, fight: &Fight) -> [Intent; MAX_MONSTERS] {
        self.monsters.clone_from(&fight.monsters);
        self.events.clear();
        let mut copy =
            Fight { arena: fight.arena.clone(), monsters: std::mem::take(&mut self.monsters), ..*fight };
        let hero = &mut Hero::default();
        let random = &mut Random::new(0, "forecast");
        let mut battle = Battle { fight: &mut copy, hero, maze, random, events: &mut self.events };
        battle.tick(Some(QuestAction::EndTurn), 0.0);
        while !matches!(battle.fight.turn, Turn::Hero { actions: 1.. }) && !battle.fight.is_won() {
            battle.tick(None, 0.0);
        }
        self.monsters = copy.monsters;
        let mut intents = [Intent::default(); MAX_MONSTERS];
        for &event in &self.events {
            match event {
                QuestEvent::Advanced { slot } => intents[slot].steps += 1,
                QuestEvent::Hurt { slot, bounces: None, .. } => intents[slot].action = PlannedAction::Blow,
                QuestEvent::Shot { shooter: Fighter::Monster(slot), .. } => {
                    intents[slot].action = PlannedAction::Bolt
                }
                QuestEvent::Reeled { slot, .. } => intents[slot].action = PlannedAction::Reel,
                QuestEvent::Slain { slot, .. } => intents[slot].action = PlannedAction::BurnOut,
                _ => {}
            }
        }
        intents
    }
}
