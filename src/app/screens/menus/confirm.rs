//! The question before something is thrown away. The focus starts on the answer that keeps it.

use ui::{GAP, Ui};

use crate::{Callback, Context, Screen};

pub struct Confirm {
    title: &'static str,
    text: String,
    verb: &'static str,
    callback: Option<Callback>,
}

impl Confirm {
    /// `callback` is done once the question has closed.
    pub fn new(
        title: &'static str,
        text: impl Into<String>,
        verb: &'static str,
        callback: impl FnOnce(&mut Context) + 'static,
    ) -> Confirm {
        Confirm { title, text: text.into(), verb, callback: Some(Box::new(callback)) }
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
            && let Some(callback) = self.callback.take()
        {
            cx.screens.pop();
            callback(cx);
        }
    }
}
