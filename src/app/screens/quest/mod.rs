//! The quest's screens, and what it adds to the first-person view: controls, figures and panels.

mod bar;
mod cards;
mod colours;
mod controls;
mod effects;
mod ending;
mod introduction;
mod layout;
mod panels;
mod scenery;
mod setup;
mod tactical_map;

pub use bar::HEIGHT as BAR_HEIGHT;

use game::quest::{Fight, Quest, QuestEvent, QuestRules};
use game::{Command, Event, Game};
use maze::Maze;
use settings::{Action, Settings};
use sound::Cue;

use super::play::FirstPerson;
use crate::{Context, Device, Input, Navigator};
use controls::FightControls;
use ending::QuestEnding;
use introduction::QuestIntroduction;
use panels::Hud;
use scenery::Scenery;
use setup::QuestSetup;

/// Lets the player choose a new quest.
pub fn set_up(seed: u64, screens: &mut Navigator) {
    screens.push(QuestSetup::new(QuestRules::new(seed)));
}

/// Leaves a quest to set up another, with the same chances and cast.
pub fn follow(game: &Game, cx: &mut Context) {
    let seed = cx.host.fresh_seed();
    let rules = game.rules().quest_rules().cloned().unwrap_or_else(|| QuestRules::new(seed));
    cx.screens.home();
    cx.screens.push(QuestSetup::new(QuestRules { seed, ..rules }));
}

/// Opens the first screen of a quest. With no maze, it asks for one.
pub fn introduce(maze: Option<Maze>, rules: QuestRules, screens: &mut Navigator) {
    match maze {
        Some(maze) => screens.push(QuestIntroduction { maze, rules }),
        None => screens.push(QuestSetup::new(rules)),
    }
}

pub fn show_ending(view: &FirstPerson, screens: &mut Navigator) {
    screens.push(QuestEnding { game: view.game.clone() });
}

#[derive(Clone, Debug, Default)]
pub struct QuestView {
    controls: FightControls,
    scenery: Scenery,
}

pub fn fight(game: &Game) -> Option<&Fight> {
    game.quest().and_then(Quest::fight)
}

/// What happened to the quest in the last tick.
fn events(game: &Game) -> &[QuestEvent] {
    game.quest().map_or(&[], Quest::events)
}

impl QuestView {
    pub fn input(&mut self, input: &Input, view: &FirstPerson, cx: &Context) -> bool {
        let captured =
            view.captures_pointer() && cx.controls.is_captured && cx.controls.device == Device::Keyboard;
        self.controls.input(input, &view.game, view.pose().heading, captured)
    }

    pub fn action(&mut self, action: Action, view: &FirstPerson) -> bool {
        self.controls.press(action, &view.game, view.pose().heading);
        controls::BAR.contains(&action)
    }

    pub fn amend(&mut self, command: Command, game: &Game) -> Command {
        self.controls.amend(command, game)
    }

    pub fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
        // The hall changes with each key.
        if view.game.events().iter().any(|event| matches!(event, Event::Pickup { .. })) {
            cx.graphics.set_level_theme(view.game.keys_held() as u64);
        }
        for &event in events(&view.game) {
            match event {
                QuestEvent::Ambushed { .. } | QuestEvent::GuardianWoke { .. } => {
                    view.map.is_large = false;
                    view.steering.level();
                }
                QuestEvent::Victory { .. } => view.save_due = true,
                _ => {}
            }
            if let Some(cue) = cue(event) {
                cx.audio.play(cue);
            }
        }
        self.scenery.react(&view.game, &mut view.scene);
        self.controls.react(&view.game);
    }

    pub fn advance(&mut self, seconds: f64, view: &mut FirstPerson, settings: &Settings) {
        self.scenery.advance(seconds, &view.game);
        if !view.is_watching() {
            view.steering.pending_turn += self.controls.turn(seconds, settings.reduced_motion);
        }
    }

    pub fn arrange(&mut self, view: &mut FirstPerson) {
        self.scenery.arrange(&view.game, view.pose(), &mut view.scene);
    }

    pub fn hud<'a>(&'a mut self, view: &'a mut FirstPerson) -> Hud<'a> {
        Hud { view, controls: &mut self.controls, scenery: &self.scenery }
    }
}

fn cue(event: QuestEvent) -> Option<Cue> {
    Some(match event {
        QuestEvent::Found(_) => Cue::Loot,
        QuestEvent::Ambushed { .. } | QuestEvent::GuardianWoke { .. } => Cue::Ambush,
        QuestEvent::Struck { .. } | QuestEvent::Blasted { .. } | QuestEvent::Burned { .. } => Cue::Strike,
        QuestEvent::Shot { bounces, .. } => Cue::Bolt { bounces: bounces as u8 },
        QuestEvent::Backfired { .. } | QuestEvent::Hurt { .. } => Cue::Hurt,
        QuestEvent::Fizzled | QuestEvent::Advanced { .. } => Cue::Swing,
        QuestEvent::Drank { .. } => Cue::Drink,
        QuestEvent::Refused(_) => Cue::Refused,
        QuestEvent::Slain { .. } => Cue::Slain,
        QuestEvent::LevelledUp { .. } => Cue::LevelUp,
        QuestEvent::Died => Cue::Lost,
        _ => return None,
    })
}
