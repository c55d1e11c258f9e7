//! What is remembered of the field that has the focus.

use canvas::Rect;

use crate::editor::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Text,
    Number,
}

/// The edit under way in the focused field.
#[derive(Clone, Debug, Default)]
pub(super) struct FieldDraft {
    pub editor: Editor,
    /// Why it cannot be confirmed, and where the field lay in this pass.
    pub complaint: String,
    pub rect: Rect,
    /// How far the text is slid to the left, to keep the caret in view.
    pub slide: f32,
}

impl FieldDraft {
    pub fn of(text: impl ToString) -> FieldDraft {
        FieldDraft { editor: Editor::new(text.to_string()), ..FieldDraft::default() }
    }
}
