//! The settings page on which progress is exported to a file, and imported from one.

use base::work::Job;
use canvas::Rect;
use storage::{Backup, Import, StorageRequest};
use ui::{GAP, Ui};

use crate::{Context, Request};

const ABOUT: &str = "One file holds your levels, rooms, records, medals, unfinished runs, mazes and drafts. Take it \
                     to another browser or a desktop. Importing only adds, and keeps the better of each record.";
const IN_A_BROWSER: &str =
    "A browser may clear a site's storage, as Safari does after seven days without a visit.";
const ON_A_DESKTOP: &str = "A backup can also be dropped on this window.";

pub fn show(ui: &mut Ui, window: Rect, cx: &mut Context) {
    let style = ui.palette.note();
    // What has nothing to quit to is a browser.
    let is_browser = !cx.host.can_quit;
    let text = format_args!("{ABOUT}\n\n{}", if is_browser { IN_A_BROWSER } else { ON_A_DESKTOP });
    let height = cx.row() + 2.0 * GAP + ui.paragraph_height(window.w, style, text);
    ui.scrolling(window, height, |ui, mut list| {
        let [export, import] = list.row(cx.row(), 2.0 * GAP).columns(GAP);
        if ui.button(export, "Export") {
            let held = Box::new(cx.saves.backup());
            cx.host.ask(|id| Request::Storage(StorageRequest::Export(id, held)));
        }
        if ui.button(import, "Import") {
            cx.host.request(Request::ChooseFile);
        }
        ui.paragraph(list, style, text);
    });
}

/// Replays a backup's records, and then hands it to the storage, whose reply completes the import.
pub fn import(backup: Backup, cx: &mut Context) {
    let checking = Job::new(async move |pace| Import::of(backup, pace).await);
    cx.screens.run(checking, |import, cx| {
        cx.host.ask(|id| Request::Storage(StorageRequest::Import(id, Box::new(import))));
    });
}
