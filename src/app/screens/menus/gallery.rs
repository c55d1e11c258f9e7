//! The designed mazes and then the user's own, each seen from its start.

use base::work::Job;
use canvas::Rect;
use figures::props;
use game::house::{Obstacle, Shots, Unsolved, solve_paced};
use maze::{DESIGNS, Maze};
use render::{Camera, Frame, Objects, Scene};
use settings::{Action, Settings, fit_to_frame};
use storage::{LibraryRequest, MapFormat, Replaces, Reply, RequestId, Revision, StoreError, names};
use ui::{Answer, GAP, Ui};

use super::Confirm;
use crate::library::{MapExport, check_name, name_from};
use crate::screens::Play;
use crate::screens::house::challenge;
use crate::screens::workshop::Workshop;
use crate::{Context, Graphics, Request, Screen, World};

pub struct Gallery {
    /// Among the designs and then `own`.
    index: usize,
    /// The names of the user's mazes.
    own: Vec<String>,
    /// The maze that was last read. It is the chosen one only while `is_read`.
    maze: Maze,
    is_read: bool,
    revision: Option<Revision>,
    reading: Option<RequestId>,
    /// The maze to turn to when the list next comes.
    wanted: Option<String>,
    /// The new name, while it is being typed.
    renaming: Option<String>,
    /// Whether the last pass asked for it. The focus starts afresh when that changes.
    was_renaming: bool,
    objects: Objects,
}

impl Gallery {
    pub fn at(index: usize) -> Gallery {
        Gallery {
            index,
            own: Vec::new(),
            maze: DESIGNS[index].maze(),
            is_read: true,
            revision: None,
            reading: None,
            wanted: None,
            renaming: None,
            was_renaming: false,
            objects: Objects::new(),
        }
    }

    fn own_name(&self) -> Option<&String> {
        self.own.get(self.index.checked_sub(DESIGNS.len())?)
    }

    fn title(&self) -> &str {
        self.own_name().map_or_else(|| DESIGNS[self.index].name, String::as_str)
    }

    fn turn_to(&mut self, index: usize, cx: &mut Context) {
        self.index = index;
        self.reading = self.own_name().map(|name| cx.host.ask_library(LibraryRequest::Open(name.clone())));
        self.is_read = self.reading.is_none();
        self.revision = None;
        if self.is_read {
            self.maze = DESIGNS[index].maze();
        }
    }

    fn maze_buttons(&mut self, ui: &mut Ui, rect: Rect, cx: &mut Context) {
        let [walk, edit, share] = rect.columns(GAP);
        if !self.is_read {
            return [(walk, "Walk in"), (edit, "Edit"), (share, "Share")]
                .into_iter()
                .for_each(|(rect, label)| ui.disabled_button(rect, label));
        }
        if ui.button(walk, "Walk in") {
            cx.screens.push(Play::visit(self.maze.clone()));
        }
        if ui.button(edit, "Edit") {
            Workshop::open_own(self.title().to_owned(), self.maze.clone(), self.revision, cx);
        }
        if ui.button(share, "Share") {
            let mut maze = self.maze.clone();
            if maze.decor.name.is_empty() {
                maze.decor.name = name_from(self.title());
            }
            check_and_share(maze, cx);
        }
    }

    fn map_buttons(&self, ui: &mut Ui, rect: Rect, cx: &mut Context) {
        let formats = [(MapFormat::Png, "Map as PNG"), (MapFormat::Svg, "Map as SVG")];
        for (rect, (format, label)) in rect.columns::<2>(GAP).into_iter().zip(formats) {
            if !self.is_read {
                ui.disabled_button(rect, label);
            } else if ui.button(rect, label) {
                let name = name_from(self.title());
                MapExport { name, maze: self.maze.clone(), solution: false, format }.save(&mut cx.screens);
            }
        }
    }

    fn file_buttons(&mut self, ui: &mut Ui, rect: Rect, name: String, cx: &mut Context) {
        let [rename, copy, delete] = rect.columns(GAP);
        if ui.button(rename, "Rename") {
            self.renaming = Some(name.clone());
        }
        if !self.is_read {
            ui.disabled_button(copy, "Copy");
        } else if ui.button(copy, "Copy") {
            let name = names::numbered(&name, &self.own);
            let maze = self.maze.clone();
            cx.host.ask_library(LibraryRequest::Save { name, maze, replaces: Replaces::Nothing });
        }
        if ui.button(delete, "Delete") {
            cx.screens.push(Confirm::new(
                "Delete this maze?",
                format!("“{name}” cannot be brought back."),
                "Delete",
                move |cx| {
                    cx.host.ask_library(LibraryRequest::Delete(name.clone()));
                },
            ));
        }
    }

    fn ask_for_name(&mut self, ui: &mut Ui, cx: &mut Context) {
        let from = self.title().to_owned();
        let Some(typed) = &mut self.renaming else { return };
        let Some(answer) = ui.text_dialog("Rename this maze", "Rename", cx.row(), typed, check_name) else {
            return;
        };
        self.renaming = None;
        if let Answer::Text(to) = answer
            && to != from
        {
            cx.host.ask_library(LibraryRequest::Rename { from, to });
        }
    }
}

/// A maze that cannot be won is shared only after a question.
fn check_and_share(maze: Maze, cx: &mut Context) {
    let solving = Job::new(async move |pace| (solve_paced(&maze, Shots::Fair, pace).await.err(), maze));
    cx.screens.run(solving, |(unsolved, maze), cx| {
        let warning = match unsolved {
            // With no gate it is for exploring.
            None | Some(Unsolved::Impossible(Obstacle::NoGate)) => return challenge::share(&maze, None, cx),
            Some(Unsolved::Impossible(_)) => challenge::CANNOT_BE_WON,
            Some(Unsolved::NotFound(_)) => challenge::NO_WAY_FOUND,
        };
        cx.screens.push(Confirm::new("Share it anyway?", warning, "Share", move |cx| {
            challenge::share(&maze, None, cx)
        }));
    });
}

impl Screen for Gallery {
    fn name(&self) -> &'static str {
        "gallery"
    }

    fn page(&self) -> usize {
        self.index
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        match self.maze.decor.theme.is_empty() {
            true => graphics.set_level_theme(0),
            false => graphics.set_maze_theme(&self.maze),
        }
        let scene = fit_to_frame(graphics.scene(&self.maze, Camera::at_start(&self.maze), settings), frame);
        self.objects.clear();
        for prop in props::unplayed(&self.maze)
            .chain(props::landmarks(&self.maze, scene.camera.position, false))
            .chain([props::bystander(scene.camera, true)])
        {
            prop.pose(graphics.moment(), &mut self.objects);
        }
        props::shine_lamps(&self.maze, graphics.moment(), &mut self.objects);
        graphics.render(&Scene { objects: &self.objects, ..scene }, frame);
    }

    fn is_animated(&self, cx: &Context) -> bool {
        cx.controls.focused && !cx.settings.reduced_motion
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        if std::mem::replace(&mut self.was_renaming, self.renaming.is_some()) != self.was_renaming {
            ui.reset_focus();
        }
        if self.renaming.is_some() {
            return self.ask_for_name(ui, cx);
        }
        let count = DESIGNS.len() + self.own.len();
        let note = ui.palette.note().centred();
        let height = 4.0 * (cx.row() + GAP) + if self.own_name().is_some() { cx.row() } else { 22.0 } + 40.0;
        let card = ui.bounds().inset(12.0).cut_bottom(height).centred(480.0, height);
        let mut room = ui.panel(card);
        let place = format_args!("{} of {count}", self.index + 1);
        let step = ui.stepper(room.row(cx.row(), GAP), self.title(), place);
        if let Some(design) = DESIGNS.get(self.index) {
            ui.text_in(room.row(22.0, GAP), note, design.about);
        }
        self.maze_buttons(ui, room.row(cx.row(), GAP), cx);
        self.map_buttons(ui, room.row(cx.row(), GAP), cx);
        if let Some(name) = self.own_name().cloned() {
            self.file_buttons(ui, room.row(cx.row(), GAP), name, cx);
        }
        // A browser opens links by itself.
        let [open, back] = if cx.host.can_quit {
            let [paste, open, back] = room.columns(GAP);
            if ui.button(paste, "Paste a link") {
                cx.host.request(Request::Paste);
            }
            [open, back]
        } else {
            room.columns(GAP)
        };
        if ui.button(open, "Open a file…") {
            cx.host.request(Request::ChooseFile);
        }
        if ui.button(back, "Back") {
            cx.screens.pop();
        }
        if step != 0 {
            self.turn_to((self.index as i32 + step).rem_euclid(count as i32) as usize, cx);
        }
    }

    fn on_reply(&mut self, id: RequestId, reply: Result<&Reply, &StoreError>, cx: &mut Context) {
        match reply {
            Ok(Reply::Listed(names)) => {
                let chosen = self.wanted.take().or(self.own_name().cloned());
                self.own.clone_from(names);
                let place = names.iter().position(|name| Some(name) == chosen.as_ref());
                let nearest = self.index.min(DESIGNS.len() + names.len() - 1);
                self.turn_to(place.map_or(nearest, |place| DESIGNS.len() + place), cx);
            }
            Ok(Reply::Opened { maze, revision, .. }) if self.reading == Some(id) => {
                self.maze = (**maze).clone();
                self.revision = Some(*revision);
                self.is_read = true;
            }
            Ok(Reply::Saved { name, .. } | Reply::Renamed { to: name, .. }) => {
                self.wanted = Some(name.clone());
                cx.host.ask_library(LibraryRequest::List);
            }
            Ok(Reply::Deleted(_) | Reply::Imported(_)) => self.resume(cx),
            Ok(Reply::NameTaken(name)) => {
                cx.notices.warn(format_args!("You already have a maze called “{name}”"));
            }
            _ => {}
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.host.ask_library(LibraryRequest::List);
    }

    fn back(&mut self, cx: &mut Context) {
        if self.renaming.take().is_none() {
            cx.screens.pop();
        }
    }

    fn status_text(&self) -> Option<String> {
        Some(self.title().to_owned())
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        if action == Action::NextTheme {
            cx.next_theme();
        }
    }
}
