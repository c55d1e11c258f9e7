//! The workshop: watch a maze being carved and solved, edit it, walk into it and share it.

mod board;
mod building;
mod carving;
mod commands;
mod dialog;
mod draft;
mod drawing;
mod keeping;
mod layout;
mod panel;
mod piece;
mod preview;
mod readout;
mod sharing;
mod show;
mod sightings;
mod solving;
mod tints;
mod tool;
mod transport;
mod verdict;
mod viewpoint;

pub use layout::Layout;
pub use show::Show;

use std::mem::Discriminant;

use maze::{Maze, MazeOptions};
use settings::Action;
use storage::{Dropped, LibraryRequest, Reply, RequestId, Revision, SavedDraft, StoreError};
use ui::Ui;

use crate::screens::ControlList;
use crate::{Context, Device, Input, Screen, World};
use board::Board;
use building::Stroke;
use dialog::Dialog;
use keeping::Keeping;
use panel::{Page, in_words_of};
use preview::Preview;
use sharing::TestTime;
use sightings::Sightings;
use tool::ToolInHand;
use viewpoint::{TURN, Viewpoint};

const FIRST_SIGHT_DEPTH: u32 = 2;
/// What a press of a zoom key multiplies the scale by.
const KEY_ZOOM: f64 = 1.25;

pub struct Workshop {
    name: String,
    /// That of the user's own file of this maze, called `name`, which a save may replace.
    revision: Option<Revision>,
    keeping: Keeping,
    options: MazeOptions,
    /// Whether the maze on show was carved from `options`, and not opened.
    is_carved_here: bool,
    show: Show,
    /// Until the user picks one, the tempo suits the maze's size.
    chosen_tempo: Option<f64>,
    board: Board,
    in_hand: ToolInHand,
    stroke: Option<Stroke>,
    sightings: Option<Sightings>,
    /// How many mirrors the viewpoint's sight lines are followed through.
    sight_depth: u32,
    test_time: TestTime,
    viewpoint: Viewpoint,
    is_viewpoint_placed: bool,
    preview: Preview,
    page: Page,
    /// As measured in the last pass.
    page_height: f32,
    export_solution: bool,
    /// The names of the user's mazes.
    library: Vec<String>,
    /// The request for one of those, until it is answered.
    opening: Option<RequestId>,
    /// The request to save this maze, until it is answered or the maze is replaced.
    saving: Option<RequestId>,
    dialog: Option<Dialog>,
    /// Which question the last pass asked. The focus starts afresh with each.
    asked: Option<Discriminant<Dialog>>,
    /// What the user wanted to do when asked about their edits.
    waiting: Option<Departure>,
    /// What needs the whole maze, and waits for a long carving to end.
    after_carving: Option<WaitingCommand>,
}

type WaitingCommand = Box<dyn FnOnce(&mut Workshop, &mut Context)>;

/// Something that replaces or leaves the maze.
#[derive(Clone, Debug)]
enum Departure {
    Carve(MazeOptions),
    Open { name: String, maze: Maze, revision: Option<Revision> },
    Leave,
    Quit,
}

impl Workshop {
    pub const NAME: &str = "workshop";

    /// Opens the workshop and carves this maze, or else a new one.
    pub fn carve(options: Option<MazeOptions>, cx: &mut Context) {
        let options =
            options.unwrap_or_else(|| MazeOptions { seed: cx.host.fresh_seed(), ..MazeOptions::default() });
        let workshop = Workshop::new(Departure::Carve(options), cx);
        cx.screens.push(workshop);
    }

    /// Opens the workshop on a maze that exists.
    pub fn open(name: String, maze: Maze, cx: &mut Context) {
        Workshop::open_own(name, maze, None, cx);
    }

    /// The same for one of the user's own, whose file of this revision a save may replace.
    pub fn open_own(name: String, maze: Maze, revision: Option<Revision>, cx: &mut Context) {
        let workshop = Workshop::new(Departure::Open { name, maze, revision }, cx);
        cx.screens.push(Workshop { page: Page::Edit, ..workshop });
    }

    /// Opens the workshop on edits that were never saved.
    pub fn carry_on(SavedDraft { id, name, revision, maze, .. }: SavedDraft, cx: &mut Context) {
        let mut workshop = Workshop::new(Departure::Open { name, maze, revision }, cx);
        workshop.show.mark_saved(None);
        cx.screens.push(Workshop { page: Page::Edit, keeping: Keeping::of(id), ..workshop });
    }

    fn new(first: Departure, cx: &mut Context) -> Workshop {
        let blank = Maze::closed(1, 1, |_| true);
        let mut workshop = Workshop {
            name: String::new(),
            revision: None,
            keeping: Keeping::default(),
            options: MazeOptions { seed: cx.host.fresh_seed(), ..MazeOptions::default() },
            is_carved_here: false,
            viewpoint: Viewpoint::at_start(&blank),
            show: Show::open(blank),
            chosen_tempo: None,
            board: Board::default(),
            in_hand: ToolInHand::default(),
            stroke: None,
            sightings: None,
            sight_depth: FIRST_SIGHT_DEPTH,
            test_time: TestTime::default(),
            is_viewpoint_placed: false,
            preview: Preview::default(),
            page: Page::Make,
            page_height: 0.0,
            export_solution: false,
            library: Vec::new(),
            opening: None,
            saving: None,
            dialog: None,
            asked: None,
            waiting: None,
            after_carving: None,
        };
        workshop.carry_out(first, cx);
        workshop
    }

    fn tempo(&self) -> f64 {
        self.chosen_tempo.unwrap_or_else(|| Show::tempo_for(self.show.maze().grid_len()))
    }
}

impl Screen for Workshop {
    fn name(&self) -> &'static str {
        Workshop::NAME
    }

    fn controls(&self) -> ControlList {
        ControlList::of_workshop()
    }

    fn world(&self) -> World {
        World::Blank
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.place_viewpoint();
        let layout = Layout::of(ui.bounds(), cx.target(0.0));
        ui.notice_area = layout.board;
        let question = self.dialog.as_ref().map(std::mem::discriminant);
        if std::mem::replace(&mut self.asked, question) != question {
            ui.reset_focus();
        }
        self.board(ui, layout.board, cx);
        if question.is_some() {
            return self.ask(ui, cx);
        }
        self.panel(ui, &layout, cx);
        match self.tool_help().filter(|_| self.show.solved().is_some()) {
            Some(help) => {
                let style = ui.palette.note().centred().coloured(ui.palette.text);
                let help = in_words_of(cx.controls.device, help);
                let height = ui.paragraph_height(layout.transport.w, style, &help);
                ui.paragraph_in(layout.transport.centred(layout.transport.w, height), style, help);
            }
            None => self.transport(ui, layout.transport, cx.controls.device),
        }
        if let Some(zoom) = layout.zoom {
            self.zoom_buttons(ui, zoom);
        }
        self.status_line(ui, layout.status, cx.controls.device);
        if let Some(readout) = layout.readout {
            ui.panel(readout);
            self.readout(ui, readout.inset(12.0), cx);
        }
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        if self.is_animated(cx) {
            self.sightings.iter_mut().for_each(|sightings| sightings.advance(&self.show));
            self.show.advance(seconds, self.tempo());
            self.place_viewpoint();
            if let Some(command) = self.after_carving.take_if(|_| self.show.solved().is_some()) {
                command(self, cx);
            }
        }
    }

    fn is_animated(&self, _cx: &Context) -> bool {
        let is_looking = self.sightings.as_ref().is_some_and(|sightings| sightings.is_behind(&self.show));
        (self.show.is_running() || is_looking) && self.dialog.is_none()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        match input {
            Input::Dropped(Dropped::Maze { name, maze }) => {
                self.attempt(Departure::Open { name: name.clone(), maze: maze.clone(), revision: None }, cx);
            }
            Input::Dropped(Dropped::Theme(_)) => {
                self.preview.forget();
                return false;
            }
            _ if self.dialog.is_some() => return false,
            &Input::Key { key, down: true, repeat, .. } => return self.shortcut(key, repeat, cx),
            _ => return self.board.pinch(self.show.maze(), input),
        }
        true
    }

    fn on_reply(&mut self, id: RequestId, reply: Result<&Reply, &StoreError>, cx: &mut Context) {
        let is_save = self.saving.take_if(|saving| *saving == id).is_some();
        let is_opening = self.opening.take_if(|opening| *opening == id).is_some();
        match reply {
            Ok(Reply::Listed(names)) => self.library.clone_from(names),
            Ok(Reply::Opened { name, maze, revision }) if is_opening => {
                self.attempt(
                    Departure::Open { name: name.clone(), maze: (**maze).clone(), revision: Some(*revision) },
                    cx,
                );
            }
            Ok(Reply::NameTaken(name)) if is_save => self.dialog = Some(Dialog::Replace(name.clone())),
            Ok(Reply::NameTaken(name)) => cx.notices.warn(format_args!("Not saved: “{name}” is taken")),
            Ok(Reply::FoundElsewhere(name)) if is_save => self.dialog = Some(Dialog::Follow(name.clone())),
            Ok(Reply::FoundElsewhere(name)) => cx.notices.warn(format_args!("Not saved: it is “{name}” now")),
            Ok(Reply::Imported(_)) => {
                cx.host.ask_library(LibraryRequest::List);
            }
            Ok(Reply::Saved { name, maze, revision, .. }) => {
                cx.host.ask_library(LibraryRequest::List);
                if is_save {
                    self.on_saved(name, maze, *revision, cx);
                }
            }
            // Whatever waited for the save must not happen later.
            Err(_) if is_save && self.dialog.is_none() => self.waiting = None,
            _ => {}
        }
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match action {
            _ if self.dialog.is_some() || cx.controls.keyboard.control() => {}
            Action::Visit => self.walk_in(cx),
            Action::NewMaze => self.new_maze(cx),
            Action::Forward | Action::Back => self.step_viewpoint(action == Action::Forward),
            Action::StepLeft | Action::TurnLeft => self.viewpoint.turn(TURN),
            Action::StepRight | Action::TurnRight => self.viewpoint.turn(-TURN),
            Action::ZoomIn => self.board.zoom(self.show.maze(), KEY_ZOOM),
            Action::ZoomOut => self.board.zoom(self.show.maze(), 1.0 / KEY_ZOOM),
            Action::NextTheme => {
                cx.next_theme();
                self.preview.forget();
            }
            _ => {}
        }
    }

    fn back(&mut self, cx: &mut Context) {
        if self.after_carving.take().is_some() {
            self.show.paused = true;
            return cx.notices.tell("Cancelled");
        }
        if self.dialog.is_some() { self.cancel_dialog() } else { self.attempt(Departure::Leave, cx) }
    }

    fn suspend(&mut self, cx: &mut Context) {
        self.keep_draft(&mut cx.saves);
    }

    fn resume(&mut self, cx: &mut Context) {
        self.preview.forget();
        cx.host.ask_library(LibraryRequest::List);
    }

    fn status_text(&self) -> Option<String> {
        Some(self.status(Device::Keyboard).to_string())
    }

    fn has_unsaved_work(&self) -> bool {
        self.show.is_edited()
    }

    fn may_quit(&mut self, cx: &mut Context) -> bool {
        if self.show.is_edited() {
            self.attempt(Departure::Quit, cx);
        }
        !self.show.is_edited()
    }
}
