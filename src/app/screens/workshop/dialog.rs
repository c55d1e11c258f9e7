//! The workshop's questions. Nothing replaces or leaves an edited maze without passing through here.

use std::fmt::Display;

use maze::format::check_line;
use maze::{Decor, Maze};
use storage::{LibraryRequest, Replaces, Revision, names};
use ui::{Answer, GAP, Ui};

use super::sharing::warn_of_boxes;
use super::{Departure, Workshop};
use crate::Context;
use crate::library::check_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Unsaved,
    Name(String),
    Replace(String),
    /// The maze's file is gone, and the one of this name is just like it, as after a renaming elsewhere.
    Follow(String),
    Text(Text, String),
}

/// A line that the player is shown at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Title,
    Note,
}

impl Text {
    pub fn label(self) -> &'static str {
        if self == Text::Title { "Title" } else { "Note" }
    }

    pub fn of(self, decor: &mut Decor) -> &mut String {
        if self == Text::Title { &mut decor.name } else { &mut decor.about }
    }
}

impl Workshop {
    /// Does something that would lose the edits, or first asks what to do with them.
    pub(super) fn attempt(&mut self, departure: Departure, cx: &mut Context) {
        if self.show.is_edited() {
            self.waiting = Some(departure);
            self.dialog = Some(Dialog::Unsaved);
        } else {
            self.carry_out(departure, cx);
        }
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        if self.revision.is_some() { self.save_as(self.name.clone(), false, cx) } else { self.ask_name() }
    }

    pub(super) fn ask_name(&mut self) {
        self.dialog = Some(Dialog::Name(self.name.clone()));
    }

    /// Unless the user has said to `replace`, it writes over nothing but what the edits began from.
    fn save_as(&mut self, name: String, replace: bool, cx: &mut Context) {
        let replaces = match self.revision {
            _ if replace => Replaces::Anything,
            Some(revision) if name == self.name => Replaces::Only(revision),
            _ => Replaces::Nothing,
        };
        self.dialog = None;
        self.when_carved(cx, move |workshop, cx| {
            let maze = workshop.show.maze().clone();
            workshop.saving = Some(cx.host.ask_library(LibraryRequest::Save { name, maze, replaces }));
        });
    }

    pub(super) fn cancel_dialog(&mut self) {
        self.dialog = None;
        self.waiting = None;
        self.opening = None;
    }

    /// Takes the file as this maze's own, and carries on with whatever waited for it.
    pub(super) fn on_saved(&mut self, name: &str, maze: &Maze, revision: Revision, cx: &mut Context) {
        self.name = name.to_owned();
        self.revision = Some(revision);
        self.show.mark_saved(Some(maze.clone()));
        self.note_change(&mut cx.saves);
        // What was read from this very file is now out of date, and the maze is open already.
        self.waiting.take_if(
            |departure| matches!(departure, Departure::Open { name: read, revision: Some(_), .. } if read == name),
        );
        if let Some(departure) = self.waiting.take() {
            self.attempt(departure, cx);
        }
    }

    fn ask_for_name(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(Dialog::Name(typed)) = &mut self.dialog else { return };
        match ui.text_dialog("Name this maze", "Save", cx.row(), typed, check_name) {
            Some(Answer::Text(name)) => self.save_as(name, false, cx),
            Some(Answer::Cancel) => self.cancel_dialog(),
            None => {}
        }
    }

    fn ask_for_text(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(Dialog::Text(text, typed)) = &mut self.dialog else { return };
        let text = *text;
        match ui.text_dialog(
            format_args!("{} for the player", text.label()),
            "Done",
            cx.row(),
            typed,
            check_line,
        ) {
            Some(Answer::Text(line)) => {
                self.dialog = None;
                warn_of_boxes(&line, &mut cx.notices);
                self.when_carved(cx, move |workshop, cx| {
                    workshop.change(cx, |maze| *text.of(&mut maze.decor) = line)
                });
            }
            Some(Answer::Cancel) => self.cancel_dialog(),
            None => {}
        }
    }

    pub(super) fn ask(&mut self, ui: &mut Ui, cx: &mut Context) {
        match &self.dialog {
            None => {}
            Some(Dialog::Unsaved) => {
                let question = format_args!("“{}” has edits that are not saved.", self.name);
                match choose(ui, cx, "Save your edits?", question, ["Save", "Discard", "Cancel"]) {
                    Some(0) => self.save(cx),
                    Some(1) => {
                        self.dialog = None;
                        if let Some(departure) = self.waiting.take() {
                            self.carry_out(departure, cx);
                        }
                    }
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
            Some(Dialog::Name(_)) => self.ask_for_name(ui, cx),
            Some(Dialog::Text(..)) => self.ask_for_text(ui, cx),
            Some(Dialog::Follow(name)) => {
                let question = format_args!("“{}” seems to be called “{name}” now.", self.name);
                match choose(ui, cx, "Save to its new name?", question, ["Save", "Keep apart", "Cancel"]) {
                    Some(0) => {
                        self.name = name.clone();
                        self.save(cx);
                    }
                    Some(1) => {
                        self.revision = None;
                        self.ask_name();
                    }
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
            Some(Dialog::Replace(name)) => {
                let changed = format_args!("“{name}” was changed elsewhere since you opened it.");
                let taken = format_args!("You already have a maze called “{name}”.");
                let question = if self.revision.is_some() && *name == self.name { changed } else { taken };
                match choose(ui, cx, "That name is taken", question, ["Rename", "Replace", "Cancel"]) {
                    Some(0) => self.dialog = Some(Dialog::Name(names::numbered(name, &self.library))),
                    Some(1) => self.save_as(name.clone(), true, cx),
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
        }
    }
}

/// A question over a row of buttons. Returns which one was pressed.
fn choose<const N: usize>(
    ui: &mut Ui,
    cx: &Context,
    title: &str,
    text: impl Display,
    answers: [&str; N],
) -> Option<usize> {
    let mut room = ui.dialog(title, 400.0, 2.0 * cx.row() + 2.0 * GAP);
    let buttons = room.cut_bottom(cx.row()).columns::<N>(GAP);
    let style = ui.palette.body();
    ui.paragraph_in(room, style, text);
    let pressed: [bool; N] = std::array::from_fn(|index| ui.button(buttons[index], answers[index]));
    pressed.iter().position(|&pressed| pressed)
}
