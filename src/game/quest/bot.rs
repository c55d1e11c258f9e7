//! A player that walks as [`Bot`] does, and fights by some [`Tactics`].

use super::action::QuestAction;
use super::fight::Fight;
use super::hero::Hero;
use super::tactics::Tactics;
use crate::{Bot, Command, Game, turn_between};

#[derive(Clone, Debug)]
pub struct QuestBot {
    walker: Bot,
    tactics: Tactics,
    /// The choice for which it is turning.
    choice: Option<Choice>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    action: QuestAction,
    /// The heading that it needs, if any.
    heading: Option<f64>,
}

impl QuestBot {
    pub fn new(tactics: Tactics) -> QuestBot {
        QuestBot { walker: Bot::racing(), tactics, choice: None }
    }

    /// The next command, or `None` when the run is won, lost or cannot be won.
    pub fn command(&mut self, game: &Game) -> Option<Command> {
        let Some(quest) = game.quest().filter(|_| !game.is_over()) else { return self.walker.command(game) };
        match (quest.fight(), self.tactics.rest(quest.hero())) {
            (Some(fight), _) => Some(self.fight(game, fight, quest.hero())),
            (None, Some(potion)) => Some(Command::acting(QuestAction::Drink(potion))),
            (None, None) => self.walker.command(game),
        }
    }

    /// Chooses an action, turns to face the right way, and takes it.
    fn fight(&mut self, game: &Game, fight: &Fight, hero: &Hero) -> Command {
        if !fight.awaits_hero() {
            return self.walker.turn_on_the_spot(0.0).0;
        }
        let choice = self.choice.take().unwrap_or_else(|| {
            let (action, heading) = self.tactics.choose(game.maze(), fight, hero);
            Choice { action, heading }
        });
        let off = choice.heading.map_or(0.0, |heading| turn_between(game.pose().heading, heading));
        let (turn, is_facing) = self.walker.turn_on_the_spot(off);
        if is_facing {
            return Command { action: choice.action.into(), ..turn };
        }
        self.choice = Some(choice);
        turn
    }
}
