//! The workshop's questions. Nothing replaces or leaves an edited maze without passing through here.

use std::fmt::Display;

use super::{Intent, Workshop};
use crate::app::library::{LibraryRequest, Replaces, Revision, extend_name, name_from};
use crate::app::{Context, Input, Key};
use crate::canvas::Rect;
use crate::maze::Maze;
use crate::ui::{GAP, RADIUS, ROW, Ui};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Unsaved,
    /// Until `touched`, the name is only an offer, and typing replaces it.
    Name {
        name: String,
        touched: bool,
    },
    Replace(String),
}

impl Workshop {
    /// Does something that would lose the edits, or first asks what to do with them.
    pub(super) fn attempt(&mut self, intent: Intent, cx: &mut Context) {
        if self.show.is_edited() {
            (self.waiting, self.dialog) = (Some(intent), Some(Dialog::Unsaved));
        } else {
            self.carry_out(intent, cx);
        }
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        if self.revision.is_some() { self.save_as(self.name.clone(), false, cx) } else { self.ask_name() }
    }

    pub(super) fn ask_name(&mut self) {
        self.dialog = Some(Dialog::Name { name: self.name.clone(), touched: false });
    }

    /// Unless the user has said to `replace`, it writes over nothing but what the edits began from.
    fn save_as(&mut self, name: String, replace: bool, cx: &mut Context) {
        let replaces = match self.revision {
            _ if replace => Replaces::Anything,
            Some(revision) if name == self.name => Replaces::Only(revision),
            _ => Replaces::Nothing,
        };
        self.dialog = None;
        self.finish_carving();
        let maze = self.show.maze().clone();
        self.saving = Some(cx.host.ask_library(LibraryRequest::Save { name, maze, replaces }));
    }

    pub(super) fn cancel_dialog(&mut self) {
        (self.dialog, self.waiting, self.opening) = (None, None, None);
    }

    /// Takes the file as this maze's own, and carries on with whatever waited for it.
    pub(super) fn on_saved(&mut self, name: &str, maze: &Maze, revision: Revision, cx: &mut Context) {
        (self.name, self.revision) = (name.to_owned(), Some(revision));
        self.show.mark_saved(Some(maze.clone()));
        self.note_change(&mut cx.saves);
        // What was read from this very file is now out of date, and the maze is open already.
        self.waiting.take_if(
            |intent| matches!(intent, Intent::Open { name: read, revision: Some(_), .. } if read == name),
        );
        if let Some(intent) = self.waiting.take() {
            self.attempt(intent, cx);
        }
    }

    /// Types into the name, if one is being asked for. Returns whether it used up the input.
    pub(super) fn type_name(&mut self, input: &Input) -> bool {
        let (Some(Dialog::Name { name, touched }), Input::Key { key, down: true, text, .. }) =
            (&mut self.dialog, input)
        else {
            return false;
        };
        let letter = if *key == Key::Space { Some(' ') } else { text.filter(|letter| !letter.is_control()) };
        if letter.is_none() && *key != Key::Backspace {
            return false;
        }
        if !std::mem::replace(touched, true) {
            name.clear();
        }
        match letter {
            Some(letter) => extend_name(name, letter),
            None => drop(name.pop()),
        }
        true
    }

    pub(super) fn ask(&mut self, ui: &mut Ui, cx: &mut Context) {
        match &self.dialog {
            None => {}
            Some(Dialog::Unsaved) => {
                let question = format_args!("“{}” has edits that are not saved.", self.name);
                match choose(ui, "Save your edits?", question, ["Save", "Discard", "Cancel"]).1 {
                    Some(0) => self.save(cx),
                    Some(1) => {
                        self.dialog = None;
                        if let Some(intent) = self.waiting.take() {
                            self.carry_out(intent, cx);
                        }
                    }
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
            Some(Dialog::Name { name, touched }) => {
                let (room, answer) = choose(ui, "Name this maze", "", ["Save", "Cancel"]);
                draw_field(ui, Rect { h: ROW, ..room }, name, *touched);
                match answer {
                    Some(0) => self.save_as(name_from(name), false, cx),
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
            Some(Dialog::Replace(name)) => {
                let changed = format_args!("“{name}” was changed elsewhere since you opened it.");
                let taken = format_args!("You already have a maze called “{name}”.");
                let question = if self.revision.is_some() && *name == self.name { changed } else { taken };
                match choose(ui, "That name is taken", question, ["Rename", "Replace", "Cancel"]).1 {
                    Some(0) => {
                        let mut numbered = (2..).map(|number| format!("{name} {number}"));
                        let name = numbered.find(|name| !self.library.contains(name)).unwrap_or_default();
                        self.dialog = Some(Dialog::Name { name, touched: false });
                    }
                    Some(1) => self.save_as(name.clone(), true, cx),
                    Some(_) => self.cancel_dialog(),
                    None => {}
                }
            }
        }
    }
}

/// A question over a row of buttons. Returns the room above them, and which one was pressed.
fn choose<const N: usize>(
    ui: &mut Ui,
    title: &str,
    text: impl Display,
    answers: [&str; N],
) -> (Rect, Option<usize>) {
    let mut room = ui.dialog(title, 400.0, 2.0 * ROW + 2.0 * GAP);
    let (buttons, style) = (room.cut_bottom(ROW).columns::<N>(GAP), ui.palette.body());
    ui.paragraph(room, style, text);
    let pressed: [bool; N] = std::array::from_fn(|index| ui.button(buttons[index], answers[index]));
    (room, pressed.iter().position(|&pressed| pressed))
}

fn draw_field(ui: &mut Ui, rect: Rect, name: &str, touched: bool) {
    let (palette, inside) = (ui.palette, rect.inset_by(14.0, 10.0));
    ui.rounded(rect, RADIUS, palette.control);
    let width = ui.text_width(palette.body(), name).min(inside.w);
    if !touched {
        ui.rounded(Rect { w: width, ..inside }.inset_by(-2.0, 0.0), 3.0, palette.accent.alpha(0.3));
    }
    ui.text_in(inside, palette.body(), name);
    ui.rect(Rect { x: inside.x + width + 2.0, w: 2.0, ..inside }, palette.accent);
}
