//! What each bound key, and each button of the HUD, does in play.

use game::Game;
use settings::Action;
use sound::Cue;
use ui::Notices;

use super::Play;
use crate::Context;
use crate::screens::{Laboratory, Topic};

const LABORATORY_WARNING: &str = "After the laboratory this run can set no record. Press again to open it.";
const DEPTH_WARNING: &str = "After depth 0 this run can set no record. Press again to see it.";

impl Play {
    pub(super) fn act(&mut self, action: Action, cx: &mut Context) {
        // The large map would hide the profiler.
        self.view.map.is_large &= action != Action::Profiler;
        match action {
            Action::Pause if self.view.paused => self.view.unpause(&mut cx.controls),
            Action::Pause => self.view.pause(cx),
            Action::Map if self.view.map.is_large => self.view.map.is_large = false,
            Action::Map => cx.graphics.view.map ^= true,
            Action::ZoomIn => self.view.map.zoom(1.0),
            Action::ZoomOut => self.view.map.zoom(-1.0),
            Action::Torch => cx.graphics.view.torch ^= true,
            Action::Turbo => {
                cx.graphics.view.turbo ^= true;
                cx.audio.play(Cue::Turbo { is_on: cx.graphics.view.turbo });
            }
            Action::Profiler => cx.graphics.profiler.toggle(),
            _ if let Some(topic) = Topic::opened_by(action) => self.open_laboratory(topic, cx),
            Action::Shallower
                if cx.graphics.view.depth() == 1 && !self.confirms_help(DEPTH_WARNING, &mut cx.notices) => {}
            Action::Shallower => cx.graphics.view.step_depth(-1),
            Action::Deeper => cx.graphics.view.step_depth(1),
            Action::NextTheme => cx.next_theme(),
            Action::Body => {
                cx.settings.show_body ^= true;
                cx.notices.tell(if cx.settings.show_body { "Body shown" } else { "Body hidden" });
                cx.saves.save_settings(&cx.settings);
            }
            Action::Visit if self.view.is_visit => cx.screens.pop(),
            _ if self.view.paused => {}
            Action::LargeMap => {
                self.view.map.toggle_large();
                self.view.steering.let_go();
            }
            Action::Unfold => {
                self.view.map.toggle_unfolded();
                self.view.steering.let_go();
            }
            Action::LookLevel => self.view.steering.level(),
            Action::Hint => {
                // The arrows lie on the floor, which the large map covers.
                self.view.map.is_large = false;
                self.view.ask_for_hint();
            }
            Action::Use if let Some(advice) = advice_on_use(&self.view.game) => cx.notices.tell(advice),
            Action::Use if self.mode.features().has_beam => self.view.steering.act(game::Action::USE),
            Action::Undo if self.mode.features().has_beam => self.view.steering.act(game::Action::UNDO),
            Action::NewMaze if self.view.is_watching() => {}
            _ if self.mode.action(action, &self.view, cx) => {}
            Action::NewMaze => cx.notices.tell("New mazes are for Explore. Pause to start again or leave."),
            _ => {}
        }
    }

    /// Whether the player may now see through the mirrors. Where that would cost a record, it takes a
    /// second press while the warning shows.
    fn confirms_help(&self, warning: &str, notices: &mut Notices) -> bool {
        let is_confirmed = !self.is_key_repeating && notices.texts().any(|text| text == warning);
        let may_see = is_confirmed || !self.view.may_set_record();
        if !may_see {
            notices.tell(warning);
        }
        may_see
    }

    /// It draws at depth 0 and maps the maze, so it counts as help.
    pub(super) fn open_laboratory(&mut self, topic: Topic, cx: &mut Context) {
        if !self.confirms_help(LABORATORY_WARNING, &mut cx.notices) {
            return;
        }
        self.arrange(&cx.graphics, &cx.settings);
        self.view.see_through(&mut cx.notices);
        let scene = self.view.scene.scene(&self.view.game, &cx.graphics, &cx.settings);
        let laboratory = Laboratory::new(&scene, topic, cx);
        cx.screens.push(laboratory);
    }
}

/// What to tell a player who reaches out with nothing in reach.
fn advice_on_use(game: &Game) -> Option<&'static str> {
    let maze = game.maze();
    match game.usable() {
        Some(_) => None,
        None if maze.held_pane().is_some() => Some("To hang the pane, face an empty arch"),
        None if !maze.hinges().is_empty() => {
            Some("To swing a mirror, face it from beside its arc on the floor")
        }
        None if !maze.loose_panes().is_empty() => Some("To lift a pane, walk up to one that has handles"),
        None => None,
    }
}
