//! What the app asks of a screen. Screens form a stack, and only the top one runs.

use game::Game;
use maze::MazeOptions;
use render::Frame;
use settings::{Action, Settings};
use storage::{Reply, RequestId, StoreError};
use ui::Ui;

use crate::screens::ControlList;
use crate::{Context, Graphics, Input};

/// An input goes to [`Screen::input`], then to the widgets, then to [`Screen::action`], and stops
/// at the first that has a use for it.
pub trait Screen {
    fn name(&self) -> &'static str;

    /// Lays out the widgets and acts on them. It runs for every event as well as every frame.
    fn interface(&mut self, ui: &mut Ui, cx: &mut Context);

    /// The run that it shows, if any.
    fn game(&self) -> Option<&Game> {
        None
    }

    /// Whether it is a run, and so has [`crate::ViewOptions`] of its own for as long as it is open.
    fn is_run(&self) -> bool {
        false
    }

    /// A number that changes whenever the screen replaces most of its picture at a stroke.
    fn page(&self) -> usize {
        0
    }

    /// What F1 lists.
    fn controls(&self) -> ControlList {
        ControlList::of_menus()
    }

    /// The link that opens what it shows, if one can.
    fn link(&self) -> Option<Link> {
        None
    }

    fn world(&self) -> World {
        World::Beneath
    }

    /// Fills the frame, which the render scale may make smaller than the window.
    fn draw_world(&mut self, _frame: &mut Frame, _graphics: &mut Graphics, _settings: &Settings) {}

    /// Lets time pass, once a frame.
    fn update(&mut self, _seconds: f64, _cx: &mut Context) {}

    /// Whether it changes by itself. If not, frames are drawn only after input.
    fn is_animated(&self, _cx: &Context) -> bool {
        false
    }

    /// Whether it times its own frames, which the automatic render scale then leaves alone.
    fn is_measuring(&self) -> bool {
        false
    }

    /// The least seconds between its frames, for a screen that need not move at the display's rate.
    fn frame_interval(&self) -> f64 {
        0.0
    }

    /// Whether the arrows, Tab and Enter move among its widgets.
    fn is_navigable(&self) -> bool {
        true
    }

    /// Whether the pointer should be hidden and send [`Input::Look`].
    fn captures_pointer(&self) -> bool {
        false
    }

    /// Sees input first. Returns whether it used it up.
    fn input(&mut self, _input: &Input, _cx: &mut Context) -> bool {
        false
    }

    /// Every open screen sees every reply, covered or not, and knows its own by the id.
    /// The user has been told of a failure already.
    fn on_reply(&mut self, _id: RequestId, _reply: Result<&Reply, &StoreError>, _cx: &mut Context) {}

    /// A bound key was pressed.
    fn action(&mut self, _action: Action, _cx: &mut Context) {}

    /// Escape was pressed.
    fn back(&mut self, cx: &mut Context) {
        cx.screens.pop();
    }

    /// Whether [`Screen::back`] closes something.
    fn is_closable(&self) -> bool {
        true
    }

    /// It is about to be covered or closed, or the window lost the focus: the time to save.
    fn suspend(&mut self, _cx: &mut Context) {}

    /// It has come to the top, for the first time or again.
    fn resume(&mut self, _cx: &mut Context) {}

    /// Its status line, if it has one, for tests to read.
    fn status_text(&self) -> Option<String> {
        None
    }

    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// The user wants to quit. A screen that refuses is brought to the top, and should say why.
    fn may_quit(&mut self, _cx: &mut Context) -> bool {
        true
    }
}

/// What lies behind a screen's interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    /// Whatever lies behind the screen below it, standing still.
    Beneath,
    /// What [`Screen::draw_world`] draws.
    Own,
    /// The palette's backdrop.
    Blank,
}

/// Where in the game the user is, as far as an address can say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// Still in what the session began with.
    AsOpened,
    /// The title, which offers whatever is unfinished.
    Title,
    Level {
        number: u32,
        seed: u64,
    },
    Explore(MazeOptions),
}
