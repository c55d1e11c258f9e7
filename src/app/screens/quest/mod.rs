//! The quest's screens, and what it adds to the first-person view: controls, figures and panels.

mod bar;
mod cards;
mod colours;
mod controls;
mod effects;
mod ending;
mod layout;
mod panels;
mod scenery;
mod setup;
mod tactical_map;

use game::quest::{Fight, Quest, QuestEvent, QuestRules};
use game::{Command, Event, Game, Rules};
use maze::Maze;
use settings::{Action, Settings};
use sound::Cue;
use ui::Ui;

use super::play::{FirstPerson, Outcome, PlayMode};
use crate::{Context, Device, Input, Navigator};
use controls::FightControls;
use ending::QuestEnding;
use panels::Hud;
use scenery::Scenery;
use setup::{QuestIntroduction, QuestSetup};

/// The rules of a quest in a maze of this seed. A maze from a file has none.
pub fn usual_rules(seed: Option<u64>) -> Rules {
    Rules::quest(QuestRules::new(seed.unwrap_or(0)))
}

/// Lets the player choose a new quest.
pub fn set_up(seed: u64, screens: &mut Navigator) {
    screens.push(QuestSetup::new(QuestRules::new(seed)));
}

/// Opens the first screen of a quest, if these are a quest's rules.
pub fn introduce(maze: Option<Maze>, rules: &Rules, screens: &mut Navigator) {
    match (maze, rules.of::<QuestRules>().cloned()) {
        (Some(maze), Some(rules)) => screens.push(QuestIntroduction { maze, rules }),
        (None, Some(rules)) => screens.push(QuestSetup::new(rules)),
        (_, None) => {}
    }
}

#[derive(Clone, Debug, Default)]
pub struct QuestView {
    controls: FightControls,
    scenery: Scenery,
}

fn fight(game: &Game) -> Option<&Fight> {
    game.quest().and_then(Quest::fight)
}

/// What happened to the quest in the last tick.
fn events(game: &Game) -> &[QuestEvent] {
    game.quest().map_or(&[], Quest::events)
}

impl PlayMode for QuestView {
    fn input(&mut self, input: &Input, view: &FirstPerson, cx: &Context) -> bool {
        let captured =
            view.captures_pointer() && cx.controls.is_captured && cx.controls.device == Device::Keyboard;
        self.controls.input(input, &view.game, view.pose().heading, captured)
    }

    fn action(&mut self, action: Action, view: &mut FirstPerson, _: &mut Context) -> bool {
        self.controls.press(action, &view.game, view.pose().heading);
        controls::BAR.contains(&action)
    }

    fn amend(&mut self, command: Command, game: &Game) -> Command {
        self.controls.amend(command, game)
    }

    fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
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

    fn advance(&mut self, seconds: f64, view: &mut FirstPerson, settings: &Settings) {
        self.scenery.advance(seconds, &view.game);
        if !view.is_watching() {
            view.steering.pending_turn += self.controls.turn(seconds, settings.reduced_motion);
        }
    }

    fn arrange(&mut self, view: &mut FirstPerson) {
        self.scenery.arrange(&view.game, view.pose(), &mut view.scene);
    }

    fn tallies(&mut self, view: &mut FirstPerson, ui: &mut Ui, cx: &Context) -> Option<Action> {
        Hud { view, controls: &mut self.controls, scenery: &self.scenery }.between_fights(ui, cx)
    }

    fn has_own_hud(&self, view: &FirstPerson) -> bool {
        fight(&view.game).is_some() && !view.map.is_large
    }

    fn own_hud(&mut self, view: &mut FirstPerson, ui: &mut Ui, cx: &mut Context) -> Option<Action> {
        Hud { view, controls: &mut self.controls, scenery: &self.scenery }.in_a_fight(ui, cx)
    }

    fn side_height(&self) -> f32 {
        bar::HEIGHT
    }

    fn has_beam(&self) -> bool {
        false
    }

    fn hums(&self, game: &Game) -> bool {
        fight(game).is_none()
    }

    fn theme_turn(&self, view: &FirstPerson) -> Option<u64> {
        Some(view.game.keys_held() as u64)
    }

    fn restart_label(&self) -> &'static str {
        "New quest"
    }

    fn restart(&self, view: &FirstPerson, cx: &mut Context) {
        QuestSetup::follow(&view.game, cx);
    }

    fn show_ending(&self, view: &FirstPerson, _: Outcome, screens: &mut Navigator) {
        screens.push(QuestEnding { game: view.game.clone() });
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
