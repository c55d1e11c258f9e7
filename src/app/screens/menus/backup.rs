//! The settings page on which progress is exported to a file, and imported from one.

use canvas::Rect;
use storage::{LibraryRequest, Reply, RequestId};
use ui::{GAP, Ui};

use crate::{Context, Request};

const ABOUT: &str = "One file holds your levels, rooms, records, medals and unfinished runs. Take it to another \
                     browser or a desktop. Importing adds to what is here, and keeps the better of each record.";
const IN_A_BROWSER: &str =
    "A browser may clear a site's storage, as Safari does after seven days without a visit.";
const ON_A_DESKTOP: &str = "A backup can also be dropped on this window.";

#[derive(Default)]
pub struct BackupPage {
    asked: Option<RequestId>,
}

impl BackupPage {
    pub fn show(&mut self, ui: &mut Ui, window: Rect, cx: &mut Context) {
        // What has nothing to quit to is a browser.
        let style = ui.palette.note();
        let is_browser = !cx.host.can_quit;
        let text = format_args!("{ABOUT}\n\n{}", if is_browser { IN_A_BROWSER } else { ON_A_DESKTOP });
        let height = cx.row() + 2.0 * GAP + ui.paragraph_height(window.w, style, text);
        ui.scrolling(window, height, |ui, mut list| {
            let [export, import] = list.row(cx.row(), 2.0 * GAP).columns(GAP);
            if ui.button(export, "Export") {
                self.asked = Some(cx.host.ask(|id| Request::Storage(cx.saves.backup(id))));
            }
            if ui.button(import, "Import") {
                cx.host.request(Request::ChooseFile);
            }
            ui.paragraph(list, style, text);
        });
    }

    pub fn on_reply(&mut self, id: RequestId, reply: &Reply, cx: &mut Context) {
        if let (Some(_), Reply::Backup(text)) = (self.asked.take_if(|asked| *asked == id), reply) {
            cx.host.ask_library(LibraryRequest::KeepBackup(text.clone()));
        }
    }
}
