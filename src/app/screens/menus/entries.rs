//! The title's menu, and the page of further entries behind it.

use canvas::Rect;
use game::progress::Course;
use maze::MazeOptions;
use storage::Saves;
use ui::{GAP, Ui};

use super::Options;
use super::custom::Custom;
use super::gallery::Gallery;
use super::records::Records;
use super::unfinished::{self, Item, Unfinished};
use crate::screens::workshop::Workshop;
use crate::screens::{self, Play, house};
use crate::{Context, Screen};

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    /// The campaign that the player is in the middle of.
    Play,
    /// The latest run on any other maze, the latest quest and the latest draft.
    LastMaze,
    LastQuest,
    LastDraft,
    House,
    Escape,
    Explore,
    Quest,
    Workshop,
    More,
    Settings,
    Quit,
    Daily,
    Custom,
    Gallery,
    Records,
    Unfinished,
    Tour,
    Back,
}

/// Entries, row by row.
type Menu = &'static [&'static [Entry]];

pub const TITLE: Menu = &[
    &[Entry::Play],
    &[Entry::LastDraft],
    &[Entry::LastMaze],
    &[Entry::LastQuest],
    &[Entry::House, Entry::Escape],
    &[Entry::Explore, Entry::Quest],
    &[Entry::Workshop, Entry::More],
    &[Entry::Settings, Entry::Quit],
];

const MORE: Menu = &[
    &[Entry::Daily, Entry::Custom],
    &[Entry::Gallery, Entry::Records],
    &[Entry::Unfinished, Entry::Tour],
    &[Entry::Back],
];

/// Where Play leads. It is the House, unless the player is busy with the levels or has played only those.
fn campaign(saves: &Saves) -> Option<Course> {
    let progress = &saves.progress;
    let level = Course::level(saves.progress.level);
    let latest =
        saves.runs().iter().find(|run| run.course == level || matches!(run.course, Course::Room { .. }));
    let has_only_levels = progress.level > 1 && progress.next_room() == Some(1);
    if latest.map_or(has_only_levels, |run| run.course == level) {
        Some(level)
    } else {
        house::present_room(saves)
    }
}

impl Entry {
    /// What it would continue.
    fn item(self, saves: &Saves) -> Option<Item<'_>> {
        // The House and the levels keep their own unfinished runs.
        let is_elsewhere = |course| {
            matches!(course, Course::Quest | Course::Room { .. })
                || course == Course::level(saves.progress.level)
        };
        match self {
            Entry::Play => saves.run_on(campaign(saves)?).map(Item::Run),
            Entry::LastMaze => saves.runs().iter().find(|run| !is_elsewhere(run.course)).map(Item::Run),
            Entry::LastQuest => saves.run_on(Course::Quest).map(Item::Run),
            Entry::LastDraft => saves.drafts().first().map(Item::Draft),
            _ => None,
        }
    }

    fn is_offered(self, cx: &Context) -> bool {
        match self {
            Entry::LastMaze | Entry::LastQuest | Entry::LastDraft => self.item(&cx.saves).is_some(),
            Entry::Unfinished => Item::all(&cx.saves).next().is_some(),
            Entry::Quit => cx.host.can_quit,
            _ => true,
        }
    }

    fn button(self, ui: &mut Ui, rect: Rect, saves: &Saves) -> bool {
        if let Some(item) = self.item(saves) {
            return ui.button_with_note(rect, "Continue", item);
        }
        let label = match self {
            Entry::Play | Entry::LastMaze | Entry::LastQuest | Entry::LastDraft => {
                return match campaign(saves) {
                    Some(Course::Room { number: 1 }) | None => {
                        ui.button_with_note(rect, "Play", "The House of Mirrors")
                    }
                    Some(course) => ui.button_with_note(rect, "Play", course),
                };
            }
            Entry::Escape => return ui.button_with_note(rect, "Escape", Course::level(saves.progress.level)),
            Entry::House => "The House",
            Entry::Explore => "Explore",
            Entry::Quest => "Quest",
            Entry::Workshop => "Workshop",
            Entry::More => "More",
            Entry::Settings => "Settings",
            Entry::Quit => "Quit",
            Entry::Daily => "Daily maze",
            Entry::Custom => "Custom maze",
            Entry::Gallery => "Gallery",
            Entry::Records => "Records",
            Entry::Unfinished => "Unfinished",
            Entry::Tour => "How it works",
            Entry::Back => "Back",
        };
        ui.button(rect, label)
    }

    pub fn choose(self, cx: &mut Context) {
        match self {
            Entry::Play if !matches!(campaign(&cx.saves), Some(Course::Level { .. })) => house::play(cx),
            Entry::Play | Entry::Escape => cx.screens.open(Play::campaign(&cx.saves)),
            Entry::LastMaze | Entry::LastQuest | Entry::LastDraft => {
                if let Some(id) = self.item(&cx.saves).map(Item::id) {
                    unfinished::carry_on(id, cx);
                }
            }
            Entry::House => cx.screens.push(house::Overview::default()),
            Entry::Explore => {
                let play = Play::explore_anew(MazeOptions::default(), cx);
                cx.screens.open(play);
            }
            Entry::Quest => screens::quest::set_up(cx.host.fresh_seed(), &mut cx.screens),
            Entry::Workshop => Workshop::carve(None, cx),
            Entry::More => cx.screens.push(More),
            Entry::Settings => cx.screens.push(Options::default()),
            Entry::Quit => cx.screens.quit(),
            Entry::Daily => cx.screens.open(Play::daily(cx.host.today(), &cx.saves)),
            Entry::Custom => {
                let custom = Custom::new(cx.host.fresh_seed());
                cx.screens.push(custom);
            }
            Entry::Gallery => cx.screens.push(Gallery::at(0)),
            Entry::Records => cx.screens.push(Records::default()),
            Entry::Unfinished => cx.screens.push(Unfinished),
            Entry::Tour => cx.screens.push(screens::GuidedTour::default()),
            Entry::Back => {}
        }
    }
}

fn rows(menu: Menu, cx: &Context) -> impl Iterator<Item = &'static [Entry]> {
    menu.iter().copied().filter(|row| row.iter().any(|entry| entry.is_offered(cx)))
}

pub fn height(menu: Menu, cx: &Context) -> f32 {
    rows(menu, cx).count() as f32 * (cx.row() + GAP) - GAP
}

/// Returns the entry that was chosen.
pub fn show(ui: &mut Ui, window: Rect, menu: Menu, cx: &Context) -> Option<Entry> {
    let mut chosen = None;
    ui.scrolling(window, height(menu, cx), |ui, mut list| {
        for entries in rows(menu, cx) {
            let mut row = list.row(cx.row(), GAP);
            let entries = entries.iter().filter(|entry| entry.is_offered(cx));
            let width = (row.w + GAP) / entries.clone().count() as f32 - GAP;
            for &entry in entries {
                if entry.button(ui, row.cut_left(width), &cx.saves) {
                    chosen = Some(entry);
                }
                row.cut_left(GAP);
            }
        }
    });
    chosen
}

struct More;

impl Screen for More {
    fn name(&self) -> &'static str {
        "more"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let window = ui.dialog("More", 340.0, height(MORE, cx));
        if let Some(entry) = show(ui, window, MORE, cx) {
            // What it opens lies straight over the title.
            cx.screens.pop();
            entry.choose(cx);
        }
    }
}
