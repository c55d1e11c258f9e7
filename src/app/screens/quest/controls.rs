//! Turns presses into a fight's actions, and swings the view round to what matters.

use glam::DVec2;

use game::quest::{Fight, Fighter, Potion, QuestAction, QuestEvent, Shot, Spell};
use game::{Command, Game, turn_between};
use maze::lattice::{Side, direction, heading_of};
use maze::{Maze, Wall};
use settings::{Action, Key};

use crate::Input;

/// The action bar, from left to right.
pub const BAR: [Action; 9] = [
    Action::Aim,
    Action::Attack,
    Action::Spark,
    Action::Fire,
    Action::Frost,
    Action::Thunder,
    Action::HealthPotion,
    Action::ManaPotion,
    Action::EndTurn,
];

/// The share of a swing that is left falls by a factor of e this many times a second.
const SWING_RATE: f64 = 9.0;
const SLOWEST_SWING: f64 = 40.0;
/// How hard a push must be to count as a step, and how soft to be over.
const PUSH_BEGINS: f64 = 0.6;
const PUSH_ENDS: f64 = 0.3;

/// What a key on the bar does in the game. Aiming is only a turn, and so is nothing there.
pub fn quest_action(action: Action) -> Option<QuestAction> {
    Some(match action {
        Action::Attack => QuestAction::Attack,
        Action::Spark => QuestAction::Cast(Spell::Spark),
        Action::Fire => QuestAction::Cast(Spell::Fire),
        Action::Frost => QuestAction::Cast(Spell::Frost),
        Action::Thunder => QuestAction::Cast(Spell::Thunder),
        Action::HealthPotion => QuestAction::Drink(Potion::Health),
        Action::ManaPotion => QuestAction::Drink(Potion::Mana),
        Action::EndTurn => QuestAction::EndTurn,
        _ => return None,
    })
}

#[derive(Clone, Debug)]
pub struct FightControls {
    /// The place on the bar that a click, or a gamepad's A, uses.
    pub chosen: usize,
    /// An action that waits for the last one to play out, or for the view to stop.
    queued: Option<QuestAction>,
    /// Degrees that the view has yet to swing.
    swing: f64,
    /// A step needs a fresh push, so that walking into an ambush wastes no action.
    pushing: bool,
}

impl Default for FightControls {
    fn default() -> FightControls {
        FightControls { chosen: 2, queued: None, swing: 0.0, pushing: true }
    }
}

impl FightControls {
    /// `heading` is where the view points now.
    pub fn press(&mut self, action: Action, game: &Game, heading: f64) {
        let Some(quest) = game.quest() else { return };
        match (quest_action(action), quest.fight()) {
            (None, _) if action == Action::Aim => self.aim(game, heading, None),
            (Some(drink @ QuestAction::Drink(_)), None) => self.queued = Some(drink),
            (Some(wanted), Some(fight)) if fight.actions_left() > 0 => {
                if let (QuestAction::Attack, Some(slot)) = (wanted, fight.melee_target(game.maze(), heading))
                {
                    self.face(heading, towards(fight, slot));
                }
                self.queued = Some(wanted);
            }
            _ => {}
        }
    }

    pub fn step(&mut self, side: Side) {
        self.queued = Some(QuestAction::Step(side));
    }

    /// The wheel and the D-pad move along the bar. Returns whether the input was used.
    pub fn input(&mut self, input: &Input, game: &Game, heading: f64, captured: bool) -> bool {
        let Some(quest) = game.quest().filter(|quest| quest.fight().is_some()) else { return false };
        let button =
            if let Input::Key { key, down: true, repeat: false, .. } = input { Some(*key) } else { None };
        let step = match (input, button) {
            (Input::Wheel(notches), _) if captured && *notches != 0.0 => -notches.signum() as isize,
            (_, Some(Key::PadLeft)) => -1,
            (_, Some(Key::PadRight)) => 1,
            (Input::PointerButton { down: true }, _) if captured => 0,
            (_, Some(Key::PadSouth)) => 0,
            (_, Some(Key::PadUp)) => {
                self.aim(game, heading, None);
                return true;
            }
            _ => return false,
        };
        if step == 0 {
            self.press(BAR[self.chosen], game, heading);
            return true;
        }
        loop {
            self.chosen = (self.chosen as isize + step).rem_euclid(BAR.len() as isize) as usize;
            if !matches!(quest_action(BAR[self.chosen]), Some(QuestAction::Cast(spell)) if !quest.hero().knows(spell))
            {
                return true;
            }
        }
    }

    /// Swings to the next shot that hits a monster, or that one monster.
    pub fn aim(&mut self, game: &Game, heading: f64, only: Option<usize>) {
        let Some(fight) = game.quest().and_then(|quest| quest.fight()) else { return };
        let wanted = |shot: &Shot| matches!(shot.victim, Fighter::Monster(slot) if only.is_none_or(|only| only == slot));
        let shots = || fight.battlefield(game.maze()).shots(fight.hero_cell).filter(wanted);
        let is_aimed = |shot: &Shot| turn_between(heading + self.swing, shot.heading).abs() < 1.0;
        if let Some(next) = shots().skip_while(|shot| !is_aimed(shot)).nth(1).or_else(|| shots().next()) {
            self.face(heading, next.heading);
        }
    }

    pub fn face(&mut self, heading: f64, wanted: f64) {
        self.swing = turn_between(heading, wanted);
    }

    /// The degrees to turn in this frame.
    pub fn turn(&mut self, seconds: f64, at_once: bool) -> f64 {
        let most = self.swing.abs() * (1.0 - (-SWING_RATE * seconds).exp()) + SLOWEST_SWING * seconds;
        let turn = if at_once { self.swing } else { self.swing.clamp(-most, most) };
        self.swing -= turn;
        turn
    }

    /// Puts the quest's part into the command for the next tick.
    pub fn amend(&mut self, command: Command, game: &Game) -> Command {
        let push = DVec2::new(command.forward.into(), -f64::from(command.strafe)) / Command::FULL_PUSH;
        let was_pushing = self.pushing;
        self.pushing = push.length() > if was_pushing { PUSH_ENDS } else { PUSH_BEGINS };
        let Some(fight) = game.quest().and_then(|quest| quest.fight()) else {
            return Command { action: self.queued.take().map_or(command.action, Into::into), ..command };
        };
        if self.pushing && !was_pushing && fight.awaits_hero() {
            self.step(side_towards(
                game.maze(),
                fight,
                direction(game.pose().heading).rotate(push).normalize(),
            ));
        }
        if fight.actions_left() == 0 {
            self.queued = None;
        }
        let ready = fight.awaits_hero() && self.swing == 0.0;
        let action = self.queued.take_if(|_| ready).map_or(command.action, Into::into);
        Command { action, turn: command.turn, ..Command::default() }
    }

    pub fn react(&mut self, game: &Game) {
        let Some(fight) = super::fight(game) else { return };
        let heading = game.pose().heading;
        for event in super::events(game) {
            match *event {
                QuestEvent::Ambushed { .. } | QuestEvent::GuardianWoke { .. } => {
                    self.queued = None;
                    self.swing = 0.0;
                    self.aim(game, heading, Some(0));
                }
                // What was meant for it would fly on into a mirror.
                QuestEvent::Slain { .. } => self.queued = None,
                QuestEvent::Advanced { slot } | QuestEvent::Hurt { slot, bounces: None, .. }
                    if fight.is_beside_hero(game.maze(), fight.monsters[slot].cell) =>
                {
                    if fight.monsters[slot].traits.seen.shows_after(0) {
                        self.face(heading, towards(fight, slot));
                    } else {
                        self.aim(game, heading, Some(slot));
                    }
                }
                _ => {}
            }
        }
    }
}

fn towards(fight: &Fight, slot: usize) -> f64 {
    heading_of(fight.monsters[slot].cell.centre() - fight.hero_cell.centre())
}

/// The side that lies most nearly that way. An opening is given the benefit of the doubt.
fn side_towards(maze: &Maze, fight: &Fight, way: DVec2) -> Side {
    let fit = |side: Side| {
        let favour = if maze.wall(fight.hero_cell, side) == Wall::Open { 0.6 } else { 0.0 };
        favour - way.dot(fight.hero_cell.inward_normal(side))
    };
    Side::ALL.into_iter().max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(Side::ALL[0])
}
