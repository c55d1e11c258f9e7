//! What each mode adds to the first-person view. Every question that the view asks of a mode is
//! answered here for all of them, and the longer answers lie in the mode's own folder.

use game::progress::{Course, Medals, Par};
use game::{Command, Game, Mode};
use settings::{Action, Settings};
use storage::Attempt;
use ui::Ui;

use super::{FirstPerson, Play};
use crate::screens::escape;
use crate::screens::explore::ExploreView;
use crate::screens::house::{self, HouseView};
use crate::screens::menus::Confirm;
use crate::screens::quest::{self, QuestView};
use crate::{Context, Input, Link};

/// What is known of a run that the player has ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The best time before this run, in ticks.
    pub best_before: Option<u32>,
    pub medals_before: Medals,
    /// Known only for a course that has records.
    pub par: Par,
}

/// A [`Mode`], with what its part of the screen remembers during a run.
pub enum ModeView {
    Explore(ExploreView),
    Escape,
    House(HouseView),
    Quest(Box<QuestView>),
}

use ModeView::{Escape, Explore, House, Quest};

/// What never changes during a run.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// What to tell the player at the start, if not to find the keys and the gate.
    pub goal: Option<&'static str>,
    /// Whether the player has the beam, and can work the pieces.
    pub has_beam: bool,
    /// Whether the map shows cells that the player has not been in.
    pub reveals_map: bool,
    /// The room that the mode needs for buttons of its own, at the left.
    pub side_height: f32,
    pub restart_label: &'static str,
}

impl ModeView {
    pub fn of(mode: Mode) -> ModeView {
        match mode {
            Mode::Explore => Explore(ExploreView::default()),
            Mode::Escape => Escape,
            Mode::House => House(HouseView::default()),
            Mode::Quest => Quest(Box::default()),
        }
    }

    pub fn features(&self) -> Features {
        match self {
            Explore(_) => Features {
                goal: Some("Some arches are openings. The rest are mirrors."),
                has_beam: true,
                reveals_map: true,
                side_height: 0.0,
                restart_label: "New maze",
            },
            Escape | House(_) => Features {
                goal: None,
                has_beam: true,
                reveals_map: false,
                side_height: 0.0,
                restart_label: "Restart",
            },
            Quest(_) => Features {
                goal: None,
                has_beam: false,
                reveals_map: false,
                side_height: quest::BAR_HEIGHT,
                restart_label: "New quest",
            },
        }
    }

    /// Sees input first while the player is playing. Returns whether it used it up.
    pub fn input(&mut self, input: &Input, view: &FirstPerson, cx: &Context) -> bool {
        match self {
            Quest(quest) => quest.input(input, view, cx),
            Explore(_) | Escape | House(_) => false,
        }
    }

    /// Is offered the actions that the view has no use for. Returns whether it had one.
    pub fn action(&mut self, action: Action, view: &FirstPerson, cx: &mut Context) -> bool {
        match self {
            Explore(explore) if action == Action::NewMaze => {
                explore.new_maze(view, cx);
                true
            }
            Quest(quest) => quest.action(action, view),
            Explore(_) | Escape | House(_) => false,
        }
    }

    /// Puts its part into the player's command for the next tick.
    pub fn amend(&mut self, command: Command, game: &Game) -> Command {
        match self {
            Quest(quest) => quest.amend(command, game),
            Explore(_) | Escape | House(_) => command,
        }
    }

    /// The player's own run has come to the top of the screens.
    pub fn resume(&mut self, view: &mut FirstPerson, cx: &Context) {
        match self {
            House(house) => house.look_ahead(view, &cx.saves.progress),
            Explore(_) | Escape | Quest(_) => {}
        }
    }

    /// Follows each tick.
    pub fn react(&mut self, view: &mut FirstPerson, cx: &mut Context) {
        match self {
            House(house) => house.react(view, cx),
            Quest(quest) => quest.react(view, cx),
            Explore(_) | Escape => {}
        }
    }

    /// Lets time pass, once a frame.
    pub fn advance(&mut self, seconds: f64, view: &mut FirstPerson, settings: &Settings) {
        match self {
            Quest(quest) => quest.advance(seconds, view, settings),
            Explore(_) | Escape | House(_) => {}
        }
    }

    /// Adds its figures to the scene.
    pub fn arrange(&mut self, view: &mut FirstPerson) {
        match self {
            Quest(quest) => quest.arrange(view),
            Explore(_) | Escape | House(_) => {}
        }
    }

    /// Draws its part of the usual HUD. Returns the action of a button that was clicked.
    pub fn hud(&mut self, view: &mut FirstPerson, ui: &mut Ui, cx: &Context) -> Option<Action> {
        match self {
            Explore(_) => ExploreView::tallies(view, ui),
            Escape => {
                view.run_tallies(ui);
                view.teach_charting(ui, cx);
            }
            House(house) => house.hud(view, ui, cx),
            Quest(quest) => return quest.hud(view).between_fights(ui, cx),
        }
        None
    }

    /// The quest, while a fight's HUD takes the place of the usual one.
    pub fn fighting(&mut self, view: &FirstPerson) -> Option<&mut QuestView> {
        match self {
            Quest(quest) => (quest::fight(&view.game).is_some() && !view.map.is_large).then_some(quest),
            Explore(_) | Escape | House(_) => None,
        }
    }

    /// Whether the goal and the keys are shown at the start.
    pub fn has_opening_card(&self, view: &FirstPerson) -> bool {
        match self {
            House(_) => house::has_opening_card(view),
            Explore(_) | Escape | Quest(_) => true,
        }
    }

    /// Whether the nearest key is heard.
    pub fn hums(&self, game: &Game) -> bool {
        match self {
            Explore(_) => false,
            Escape => true,
            // The hum would lead through walls of glass and shut doors.
            House(_) => !game.maze().has_pieces(),
            Quest(_) => quest::fight(game).is_none(),
        }
    }

    /// Which of the built-in themes, counted round and round, suits the run.
    pub fn theme_turn(&self, view: &FirstPerson) -> u64 {
        match self {
            Explore(_) | Escape | House(_) => theme_turn_of(view.attempt.course),
            Quest(_) => view.game.keys_held() as u64,
        }
    }

    /// The link that opens this run, if one can.
    pub fn link(&self, view: &FirstPerson) -> Option<Link> {
        match self {
            Explore(explore) => explore.link(),
            Escape => escape::link(view.attempt.course),
            House(_) | Quest(_) => None,
        }
    }

    pub fn restart(&self, view: &FirstPerson, cx: &mut Context) {
        match self {
            Explore(explore) => explore.new_maze(view, cx),
            House(house) if let Some(test_run) = &house.test_run => test_run.restart(view, cx),
            Escape | House(_) => confirm_restart(view, cx),
            Quest(_) => quest::follow(&view.game, cx),
        }
    }

    /// The room that the player may pass over, if this is one.
    pub fn skippable_room(&self, view: &FirstPerson) -> Option<u32> {
        match self {
            House(_) => house::skippable_room(view),
            Explore(_) | Escape | Quest(_) => None,
        }
    }

    /// Opens what follows a run that the player has won or lost.
    pub fn show_ending(&self, view: &FirstPerson, outcome: Outcome, cx: &mut Context) {
        match self {
            Explore(_) | House(HouseView { test_run: Some(_), .. }) => cx.screens.pop(),
            Escape => escape::show_ending(view, outcome, &mut cx.screens),
            House(house) => house.show_ending(view, outcome, cx),
            Quest(_) => quest::show_ending(view, &mut cx.screens),
        }
    }
}

fn theme_turn_of(course: Course) -> u64 {
    match course {
        Course::Level { number, .. } => number.saturating_sub(1).into(),
        Course::Endless { number } => number.into(),
        Course::Daily { seed } | Course::DailyPuzzle { seed } | Course::Puzzle { seed: Some(seed) } => seed,
        Course::Custom { .. }
        | Course::Explore { .. }
        | Course::Quest
        | Course::Room { .. }
        | Course::Puzzle { seed: None }
        | Course::Challenge { .. } => 0,
    }
}

fn confirm_restart(view: &FirstPerson, cx: &mut Context) {
    let attempt = view.attempt;
    let recording = view.game.recording();
    cx.screens.push(Confirm::new("Start again?", "This run will be lost.", "Restart", move |cx| {
        cx.saves.forget(attempt.id);
        cx.screens.replace(Play::of(recording.start(), Attempt::new(attempt.course)));
    }));
}
