//! The question before something is thrown away. The focus starts on the answer that keeps it.

use ui::{GAP, Ui};

use crate::{Context, Deed, Screen};

pub struct Confirm {
    title: &'static str,
    text: String,
    verb: &'static str,
    deed: Option<Deed>,
}

impl Confirm {
    /// `deed` is done once the question has closed.
    pub fn new(
        title: &'static str,
        text: impl Into<String>,
        verb: &'static str,
        deed: impl FnOnce(&mut Context) + 'static,
    ) -> Confirm {
        Confirm { title, text: text.into(), verb, deed: Some(Box::new(deed)) }
    }
}

impl Screen for Confirm {
    fn name(&self) -> &'static str {
        "confirm"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut room = ui.dialog(self.title, 360.0, 2.0 * cx.row() + 2.0 * GAP);
        let [keep, discard] = room.cut_bottom(cx.row()).columns(GAP);
        let style = ui.palette.body();
        ui.paragraph_in(room, style, &self.text);
        if ui.button(keep, "Keep it") {
            cx.screens.pop();
        }
        if ui.button(discard, self.verb)
            && let Some(deed) = self.deed.take()
        {
            cx.screens.pop();
            deed(cx);
        }
    }
}
