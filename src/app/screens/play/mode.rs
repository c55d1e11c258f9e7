//! What a mode may add to the first-person view. With every default it is a plain run to the gate.

use game::{Command, Game};
use settings::{Action, Settings};
use storage::Attempt;
use ui::Ui;

use super::{FirstPerson, Play};
use crate::screens::menus::Confirm;
use crate::{Context, Input, Link, Navigator};

/// What is known of a run that the player has ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The best time before this run, in ticks.
    pub best_before: Option<u32>,
}

/// The functions that draw return the action of a button that was clicked.
pub trait PlayMode {
    /// Sees input first while the player is playing. Returns whether it used it up.
    fn input(&mut self, _input: &Input, _view: &FirstPerson, _cx: &Context) -> bool {
        false
    }

    /// Is offered the actions that the view has no use for. Returns whether it had one.
    fn action(&mut self, _action: Action, _view: &mut FirstPerson, _cx: &mut Context) -> bool {
        false
    }

    /// Puts its part into the player's command for the next tick.
    fn amend(&mut self, command: Command, _game: &Game) -> Command {
        command
    }

    /// Follows each tick.
    fn react(&mut self, _view: &mut FirstPerson, _cx: &mut Context) {}

    /// Lets time pass, once a frame.
    fn advance(&mut self, _seconds: f64, _view: &mut FirstPerson, _settings: &Settings) {}

    /// Adds its figures to the scene.
    fn arrange(&mut self, _view: &mut FirstPerson) {}

    /// Draws its part of the usual HUD.
    fn tallies(&mut self, view: &mut FirstPerson, ui: &mut Ui, _cx: &Context) -> Option<Action> {
        view.run_tallies(ui);
        None
    }

    /// The room that it needs for buttons of its own, at the left.
    fn side_height(&self) -> f32 {
        0.0
    }

    /// Whether [`PlayMode::own_hud`] takes the place of the usual one just now.
    fn has_own_hud(&self, _view: &FirstPerson) -> bool {
        false
    }

    fn own_hud(&mut self, _view: &mut FirstPerson, _ui: &mut Ui, _cx: &mut Context) -> Option<Action> {
        None
    }

    /// What to tell the player at the start, if not to find the keys and the gate.
    fn goal(&self) -> Option<&'static str> {
        None
    }

    /// Whether the goal and the keys are shown at the start.
    fn has_primer(&self, _view: &FirstPerson) -> bool {
        true
    }

    /// Whether the player has the beam, and can work the pieces.
    fn has_beam(&self) -> bool {
        true
    }

    /// Whether the map shows cells that the player has not been in.
    fn reveals_map(&self) -> bool {
        false
    }

    /// Whether the nearest key is heard.
    fn hums(&self, _game: &Game) -> bool {
        true
    }

    /// Which of the built-in themes, counted round and round, suits the run.
    fn theme_turn(&self, _view: &FirstPerson) -> Option<u64> {
        None
    }

    /// The link that opens this run, if one can.
    fn link(&self, _view: &FirstPerson) -> Option<Link> {
        None
    }

    fn restart_label(&self) -> &'static str {
        "Restart"
    }

    fn restart(&self, view: &FirstPerson, cx: &mut Context) {
        let attempt = view.attempt;
        let recording = view.game.recording();
        cx.screens.push(Confirm::new("Start again?", "This run will be lost.", "Restart", move |cx| {
            cx.saves.forget(attempt.id);
            cx.screens.replace(Play::of(recording.start(), Attempt::new(attempt.course)));
        }));
    }

    /// The label of the pause menu's button for passing over this run, if it can be.
    fn skip_label(&self, _view: &FirstPerson) -> Option<&'static str> {
        None
    }

    fn skip(&self, _view: &FirstPerson, _cx: &mut Context) {}

    /// Opens what follows a run that the player has won or lost.
    fn show_ending(&self, _view: &FirstPerson, _outcome: Outcome, screens: &mut Navigator) {
        screens.pop();
    }
}
