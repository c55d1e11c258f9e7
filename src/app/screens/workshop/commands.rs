//! What the workshop can be told to do, by a button or by a key.

use maze::lattice::{Cell, Side};
use maze::{Generator, Maze, MazeOptions, Wall};
use settings::{Action, Key};
use sound::Cue;
use storage::MapFormat;

use super::board::Board;
use super::carving::STILL_CARVING;
use super::draft::Draft;
use super::piece::{EditError, Piece};
use super::show::Show;
use super::viewpoint::Viewpoint;
use super::{Departure, Workshop, tool};
use crate::library::{MapExport, name_from};
use crate::screens::Play;
use crate::{Context, Device};

const WALKING: [Action; 6] =
    [Action::Forward, Action::Back, Action::StepLeft, Action::StepRight, Action::TurnLeft, Action::TurnRight];

impl Workshop {
    /// Acts on a key by the letter printed on it. Returns whether the key is one of the workshop's.
    pub(super) fn shortcut(&mut self, key: Key, repeat: bool, cx: &mut Context) -> bool {
        // On some layouts a walking key bears a shortcut's letter, and walking matters more.
        let action = cx.settings.bindings.action(key);
        if !cx.controls.keyboard.control() && action.is_some_and(|action| WALKING.contains(&action)) {
            return false;
        }
        let printed = cx.controls.keyboard.label(Some(key)).to_string();
        // A layout without Latin letters keeps the shortcuts where a US keyboard has them.
        let name = if printed.is_ascii() { &printed } else { key.code().trim_start_matches("Key") };
        match (cx.controls.keyboard.control(), name) {
            (true, "Z") if !cx.controls.keyboard.shift() => self.travel(Draft::undo, "undo", cx),
            (true, "Z" | "Y") => self.travel(Draft::redo, "redo", cx),
            (false, "." | ":") => self.step(),
            (true, "S") | (false, "Space" | "F" | "R" | "C" | "X" | "P" | "Delete") if repeat => {}
            (true, "S") if cx.controls.keyboard.shift() => self.ask_name(),
            (true, "S") => self.save(cx),
            (false, "Space") => self.play_or_pause(),
            (false, "F") => self.show.rush(),
            (false, "R") => self.show.solve_again(),
            (false, "C") => self.attempt(Departure::Carve(self.options), cx),
            (false, "X") => self.use_at_viewpoint(cx),
            (false, "P") => self.test(cx),
            (false, "Delete") => self.remove_piece(cx),
            (false, "Home") => self.board.fit(),
            _ => return false,
        }
        true
    }

    pub(super) fn carry_out(&mut self, departure: Departure, cx: &mut Context) {
        let (name, show, revision) = match departure {
            Departure::Leave | Departure::Quit => {
                self.show.mark_saved(Some(self.show.maze().clone()));
                self.keeping.discard(&mut cx.saves);
                return if matches!(departure, Departure::Quit) {
                    cx.screens.quit()
                } else {
                    cx.screens.pop()
                };
            }
            Departure::Open { name, maze, revision } => {
                self.options = self.options.check().map_or(MazeOptions::default(), |()| self.options);
                self.is_carved_here = false;
                (name, Show::open(maze), revision)
            }
            Departure::Carve(options) => {
                // A half-typed size is no maze yet; the status line says why, and the old one stays.
                self.options = options;
                let Ok(generator) = Generator::new(&options) else { return };
                self.is_carved_here = true;
                (format!("Maze {}", options.seed), Show::carve(generator), None)
            }
        };
        self.keeping.discard(&mut cx.saves);
        self.revision = revision;
        self.after_carving = None;
        self.sightings = None;
        self.stroke = None;
        self.name = if revision.is_some() { name } else { name_from(&name) };
        self.preview.forget();
        self.viewpoint = Viewpoint::at_start(show.maze());
        self.is_viewpoint_placed = false;
        self.show = show;
        self.board = Board::default();
        self.dialog = None;
        self.saving = None;
    }

    pub(super) fn new_maze(&mut self, cx: &mut Context) {
        self.attempt(Departure::Carve(MazeOptions { seed: cx.host.fresh_seed(), ..self.options }), cx);
    }

    /// Starts from the options' outline, with every inner side alike.
    pub(super) fn begin_with(&mut self, name: &str, wall: Wall, cx: &mut Context) {
        let Ok(generator) = Generator::new(&self.options) else { return };
        let mut maze = generator.maze().clone();
        for (cell, side) in generator.maze().sides() {
            maze.set_wall(cell, side, wall);
        }
        self.page = super::Page::Tools;
        self.attempt(Departure::Open { name: name.to_owned(), maze, revision: None }, cx);
    }

    pub(super) fn play_or_pause(&mut self) {
        if self.show.is_finished() {
            self.show.solve_again();
        } else {
            self.show.paused ^= true;
        }
    }

    pub(super) fn step(&mut self) {
        if self.show.is_finished() {
            self.show.solve_again();
        }
        self.show.step_by_hand();
    }

    /// Does something that needs the whole maze: now, or when a long carving has been rushed to its end.
    pub(super) fn when_carved(
        &mut self,
        cx: &mut Context,
        command: impl FnOnce(&mut Workshop, &mut Context) + 'static,
    ) {
        if self.show.finish_carving() {
            self.place_viewpoint();
            return command(self, cx);
        }
        self.after_carving = Some(Box::new(command));
        cx.notices.tell("Finishing the carving first. Esc cancels.");
    }

    /// Sends the viewpoint to the start, the first time that there is one, and when its cell is cut away.
    pub(super) fn place_viewpoint(&mut self) {
        let is_lost = !self.show.maze().contains(self.viewpoint.cell);
        if self.show.solved().is_some()
            && (!std::mem::replace(&mut self.is_viewpoint_placed, true) || is_lost)
        {
            self.viewpoint = Viewpoint::at_start(self.show.maze());
        }
    }

    pub(super) fn step_viewpoint(&mut self, forwards: bool) {
        self.viewpoint.step(self.show.maze(), forwards);
        self.board.reveal(self.viewpoint.cell);
    }

    pub(super) fn walk_in(&mut self, cx: &mut Context) {
        self.when_carved(cx, Workshop::visit);
    }

    fn visit(&mut self, cx: &mut Context) {
        let mut maze = self.show.maze().clone();
        maze.start = self.viewpoint.cell;
        maze.heading = self.viewpoint.heading;
        cx.screens.push(Play::visit(maze));
        if cx.controls.device == Device::Keyboard {
            cx.notices.tell(format_args!("{} goes back to the workshop", cx.key_for(Action::Visit)));
        }
    }

    pub(super) fn export(&mut self, format: MapFormat, cx: &mut Context) {
        self.when_carved(cx, move |workshop, cx| workshop.ask_for_map(format, cx));
    }

    fn ask_for_map(&mut self, format: MapFormat, cx: &mut Context) {
        let name = self.name.clone();
        let maze = self.show.maze().clone();
        MapExport { name, maze, solution: self.export_solution, format }.save(&mut cx.screens);
    }

    pub(super) fn cycle_wall(&mut self, cell: Cell, side: Side, cx: &mut Context) {
        self.change(cx, |maze| tool::cycle_wall(maze, cell, side));
    }

    /// The start also takes the heading.
    pub(super) fn place(&mut self, piece: Piece, cell: Cell, heading: f64, cx: &mut Context) {
        let is_start = piece == Piece::Start;
        self.try_change(cx, |maze| {
            maze.heading = if is_start { heading } else { maze.heading };
            piece.place(maze, cell)
        });
        if is_start && self.show.maze().start == cell {
            self.viewpoint = Viewpoint { cell, heading };
        }
    }

    pub(super) fn remove_piece(&mut self, cx: &mut Context) {
        let cell = self.viewpoint.cell;
        self.try_change(cx, |maze| Piece::remove_from(maze, cell));
    }

    /// Moves through the history by `Draft::undo` or `Draft::redo`.
    pub(super) fn travel(&mut self, way: fn(&mut Draft) -> bool, verb: &str, cx: &mut Context) {
        self.end_stroke(cx);
        match self.show.edit(way) {
            Some(true) => self.on_edit(cx),
            Some(false) => cx.notices.tell(format_args!("Nothing to {verb}")),
            None => cx.notices.tell(STILL_CARVING),
        }
    }

    pub(super) fn change(&mut self, cx: &mut Context, change: impl FnOnce(&mut Maze)) {
        self.try_change(cx, |maze| {
            change(maze);
            Ok(())
        });
    }

    pub(super) fn try_change(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Maze) -> Result<(), EditError>,
    ) {
        match self.show.change(change, false) {
            Some(Ok(true)) => self.on_edit(cx),
            Some(Ok(false)) => {}
            Some(Err(error)) => cx.notices.tell(error),
            None => cx.notices.tell(STILL_CARVING),
        }
    }

    pub(super) fn on_edit(&mut self, cx: &mut Context) {
        cx.audio.play(Cue::Click);
        self.note_change(&mut cx.saves);
    }
}
