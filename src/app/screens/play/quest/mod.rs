//! What the quest adds to the first-person screen: its controls, its figures and its panels.

mod bar;
mod cards;
mod controls;
mod panels;
mod scenery;
mod tactical_map;

use controls::Controls;
use glam::Vec3;
use scenery::Scenery;

use super::Play;
use crate::app::{Action, Context, Device, Input, Screen};
use crate::canvas::Colour;
use crate::game::Event;
use crate::game::quest::{Fight, Happening, Quest, Spell};

#[derive(Clone, Debug, Default)]
pub struct QuestView {
    pub controls: Controls,
    scenery: Scenery,
}

impl Play {
    pub(super) fn fight(&self) -> Option<&Fight> {
        self.game.quest().and_then(Quest::fight)
    }

    /// Returns whether the input was used.
    pub(super) fn quest_input(&mut self, input: &Input, cx: &Context) -> bool {
        let (heading, captured) =
            (self.pose().heading, self.captures_pointer() && cx.device == Device::Keyboard);
        !self.is_watching() && self.quest.controls.input(input, &self.game, heading, captured)
    }

    pub(super) fn quest_action(&mut self, action: Action) {
        let heading = self.pose().heading;
        self.quest.controls.press(action, &self.game, heading);
    }

    /// Follows each tick.
    pub(super) fn react_to_quest(&mut self, cx: &mut Context) {
        for event in self.game.events().iter().filter(|_| self.game.quest().is_some()) {
            match event {
                // The hall changes with each key.
                Event::Pickup { .. } => cx.dress_for(self.game.keys_held() as u64),
                Event::Quest(Happening::Ambushed { .. } | Happening::GuardianWoke { .. }) => {
                    self.map.is_large = false
                }
                _ => {}
            }
        }
        self.quest.scenery.react(&self.game, &mut self.stage);
        self.quest.controls.react(&self.game);
    }

    pub(super) fn advance_quest(&mut self, seconds: f64, cx: &Context) {
        self.quest.scenery.advance(seconds, &self.game);
        if !self.is_watching() {
            self.steering.pending_turn += self.quest.controls.turn(seconds, cx.settings.reduced_motion);
        }
    }

    /// Follows [`crate::app::Stage::arrange`].
    pub(super) fn arrange_quest(&mut self) {
        let pose = self.pose();
        self.quest.scenery.arrange(&self.game, pose, &mut self.stage);
    }
}

const HEALTH: Colour = Colour::hex(0xe5484d);
const MANA: Colour = Colour::hex(0x3e8ef7);

/// `None` is a monster's bolt.
fn bolt_colour(spell: Option<Spell>) -> Colour {
    Colour::hex(spell.map_or(0x80ff60, |spell| [0xffd24a, 0xff6a2a, 0x6fd8ff, 0xc590ff][spell as usize]))
}

fn linear(colour: Colour) -> Vec3 {
    colour.rgb().map(|byte| (f32::from(byte) / 255.0).powi(2)).into()
}
