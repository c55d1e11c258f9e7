//! One line of text being edited: its caret, its selection, and what each edit does to them.

use std::ops::Range;

/// No field wants more, so a page pasted by mistake stays cheap to lay out.
const MOST_LETTERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Insert(char),
    Move {
        to: Motion,
        selecting: bool,
    },
    /// Erases the selection, or else from the caret to there.
    Erase(Motion),
    SelectAll,
    Copy,
    Cut,
    Paste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

/// The caret and the anchor are byte offsets on letters' boundaries. The selection lies between them.
#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    text: String,
    caret: usize,
    anchor: usize,
}

impl Editor {
    /// With all of it selected, so that typing replaces it.
    pub fn new(text: String) -> Editor {
        Editor { caret: text.len(), anchor: 0, text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn place_caret(&mut self, at: usize, selecting: bool) {
        self.caret = at;
        if !selecting {
            self.anchor = at;
        }
    }

    /// `clipboard` holds what is to be pasted, and receives what is copied.
    pub fn apply(&mut self, edit: Edit, clipboard: &mut String) {
        let selection = self.selection();
        match edit {
            Edit::Insert(letter) => self.replace_selection([letter].into_iter()),
            Edit::Move { to: Motion::Left, selecting: false } if !selection.is_empty() => {
                self.place_caret(selection.start, false)
            }
            Edit::Move { to: Motion::Right, selecting: false } if !selection.is_empty() => {
                self.place_caret(selection.end, false)
            }
            Edit::Move { to, selecting } => self.place_caret(self.reach(to), selecting),
            Edit::Erase(to) => {
                if selection.is_empty() {
                    self.caret = self.reach(to);
                }
                self.replace_selection(std::iter::empty());
            }
            Edit::SelectAll => (self.anchor, self.caret) = (0, self.text.len()),
            Edit::Copy | Edit::Cut => {
                self.text[selection].clone_into(clipboard);
                if edit == Edit::Cut {
                    self.replace_selection(std::iter::empty());
                }
            }
            Edit::Paste => {
                let pasted = std::mem::take(clipboard);
                let letters = pasted.trim_matches(['\r', '\n']).chars();
                self.replace_selection(letters.map(|letter| if letter.is_control() { ' ' } else { letter }));
            }
        }
    }

    fn replace_selection(&mut self, letters: impl Iterator<Item = char>) {
        let start = self.selection().start;
        self.text.drain(self.selection());
        let new: String = letters.take(MOST_LETTERS.saturating_sub(self.text.chars().count())).collect();
        self.text.insert_str(start, &new);
        self.place_caret(start + new.len(), false);
    }

    fn reach(&self, motion: Motion) -> usize {
        let (before, after) = self.text.split_at(self.caret);
        let in_word = |letter: char| letter != ' ';
        match motion {
            Motion::Left => self.caret - before.chars().next_back().map_or(0, char::len_utf8),
            Motion::Right => self.caret + after.chars().next().map_or(0, char::len_utf8),
            Motion::WordLeft => before.trim_end().trim_end_matches(in_word).len(),
            Motion::WordRight => self.text.len() - after.trim_start_matches(in_word).trim_start().len(),
            Motion::Start => 0,
            Motion::End => self.text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_go_by_letters_and_words_not_bytes() {
        let mut editor = Editor::new("un café noir".into());
        let mut clipboard = String::new();
        let step = |to, selecting| Edit::Move { to, selecting };
        for (edits, text) in [
            (&[step(Motion::Right, false), Edit::Erase(Motion::WordLeft)][..], "un café "),
            (&[step(Motion::Left, false), Edit::Erase(Motion::Left), Edit::Insert('è')], "un cafè "),
            (&[step(Motion::WordLeft, true), Edit::Cut], "un  "),
            (&[step(Motion::Start, false), Edit::Paste, Edit::Erase(Motion::WordRight)], "cafè"),
            (&[Edit::Erase(Motion::Right), Edit::SelectAll, Edit::Insert('ж')], "ж"),
        ] {
            edits.iter().for_each(|&edit| editor.apply(edit, &mut clipboard));
            assert_eq!(editor.text(), text);
        }
    }
}
