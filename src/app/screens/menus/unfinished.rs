//! Every unfinished run and workshop draft, to continue or to discard.

use std::fmt;

use storage::{SaveId, SavedDraft, SavedRun, Saves};
use ui::{Clock, GAP, Ui};

use super::Confirm;
use crate::run_name::RunName;
use crate::screens::Play;
use crate::screens::workshop::Workshop;
use crate::{Context, Screen};

pub struct Unfinished;

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Run(&'a SavedRun),
    Draft(&'a SavedDraft),
}

impl<'a> Item<'a> {
    pub fn all(saves: &'a Saves) -> impl Iterator<Item = Item<'a>> {
        saves.drafts().iter().map(Item::Draft).chain(saves.runs().iter().map(Item::Run))
    }

    /// What the player last worked on, of their own choosing.
    pub fn latest(saves: &'a Saves) -> Option<Item<'a>> {
        let run = saves.runs().iter().find(|run| !run.is_from_link);
        let draft = saves.drafts().first().filter(|draft| run.is_none_or(|run| draft.order > run.order));
        draft.map(Item::Draft).or(run.map(Item::Run))
    }

    pub fn id(self) -> SaveId {
        match self {
            Item::Run(run) => run.id,
            Item::Draft(draft) => draft.id,
        }
    }
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Item::Run(run) if run.course.is_puzzle() => RunName::of(run).fmt(f),
            Item::Run(run) => {
                write!(f, "{} · {}", RunName::of(run), Clock::whole(run.recording.commands.ticks()))
            }
            Item::Draft(draft) => write!(f, "Edits to {}", draft.name),
        }
    }
}

/// Opens a run or a draft where it was left.
pub fn carry_on(id: SaveId, cx: &mut Context) {
    let item = Item::all(&cx.saves).find(|item| item.id() == id);
    match item {
        Some(Item::Run(run)) => cx.screens.open(Play::carry_on(run)),
        Some(Item::Draft(draft)) => Workshop::carry_on(draft.clone(), cx),
        None => {}
    }
}

impl Screen for Unfinished {
    fn name(&self) -> &'static str {
        "unfinished"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let height = Item::all(&cx.saves).count().max(1) as f32 * (cx.row() + GAP) - GAP;
        let mut window = ui.dialog("Unfinished", 520.0, height.min(360.0) + cx.row() + 16.0);
        let back = window.cut_bottom(cx.row()).centred(200.0, cx.row());
        window.cut_bottom(16.0);
        let mut chosen = None;
        ui.scrolling(window, height, |ui, mut list| {
            for item in Item::all(&cx.saves) {
                let mut row = list.row(cx.row(), GAP);
                let id = item.id();
                let discard = row.cut_right(96.0);
                row.cut_right(GAP);
                if ui.button(row, item) {
                    chosen = Some(id);
                }
                if ui.button(discard, "Discard") {
                    let text = format!("“{item}” will be lost.");
                    cx.screens.push(Confirm::new("Discard it?", text, "Discard", move |cx| {
                        cx.saves.forget(Some(id))
                    }));
                }
            }
        });
        if ui.button(back, "Back") || chosen.is_some() {
            cx.screens.pop();
        }
        if let Some(id) = chosen {
            carry_on(id, cx);
        }
    }
}
