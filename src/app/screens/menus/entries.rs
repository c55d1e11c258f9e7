//! The way through the game: the title's six entries, and the three short menus behind them.

use canvas::Rect;
use game::progress::{Course, Date};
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

const MENU_WIDTH: f32 = 340.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Continue,
    Explore,
    House,
    Open(Page),
    Levels,
    Custom,
    Gallery,
    DailyPuzzle,
    DailyMaze,
    Quest,
    Workshop,
    Laboratory,
    Records,
    Unfinished,
    Settings,
    Quit,
    Back,
}

/// A menu behind the title.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Mazes,
    Today,
    More,
}

/// Entries, row by row.
type Menu = &'static [&'static [Entry]];

pub const TITLE: Menu = &[
    &[Entry::Continue],
    &[Entry::Explore],
    &[Entry::House],
    &[Entry::Open(Page::Mazes)],
    &[Entry::Open(Page::Today), Entry::Open(Page::More)],
];

impl Page {
    fn title(self) -> &'static str {
        match self {
            Page::Mazes => "Choose a maze",
            Page::Today => "Today",
            Page::More => "More",
        }
    }

    fn menu(self) -> Menu {
        match self {
            Page::Mazes => &[&[Entry::Levels], &[Entry::Custom], &[Entry::Gallery], &[Entry::Back]],
            Page::Today => &[&[Entry::DailyPuzzle], &[Entry::DailyMaze], &[Entry::Back]],
            Page::More => &[
                &[Entry::Quest],
                &[Entry::Workshop],
                &[Entry::Laboratory],
                &[Entry::Records, Entry::Unfinished],
                &[Entry::Settings, Entry::Quit],
                &[Entry::Back],
            ],
        }
    }
}

impl Entry {
    /// The entry that has the focus when the title opens.
    pub fn first(saves: &Saves) -> Entry {
        if Item::latest(saves).is_some() { Entry::Continue } else { Entry::Explore }
    }

    fn is_offered(self, cx: &Context) -> bool {
        match self {
            Entry::Continue => Item::latest(&cx.saves).is_some(),
            Entry::Records => !cx.saves.progress.best.is_empty(),
            Entry::Unfinished => Item::all(&cx.saves).next().is_some(),
            Entry::Quit => cx.host.can_quit,
            _ => true,
        }
    }

    fn button(self, ui: &mut Ui, rect: Rect, cx: &Context) -> bool {
        let progress = &cx.saves.progress;
        let state_of = |course| match cx.saves.run_on(course) {
            _ if progress.medals.contains_key(&course) => "done",
            Some(_) => "begun",
            None => "new",
        };
        let seed = cx.host.today();
        match self {
            Entry::Continue => {
                Item::latest(&cx.saves).is_some_and(|item| ui.button_with_note(rect, "Continue", item))
            }
            Entry::Explore => ui.button_with_note(rect, "Explore", "wander the mirrors"),
            Entry::House => ui.button_with_note(rect, "The House", "puzzles of light"),
            Entry::Open(Page::Mazes) => ui.button_with_note(rect, "Mazes", "find the way out"),
            Entry::Open(page) => ui.button(rect, page.title()),
            Entry::Levels => ui.button_with_note(rect, "Escape", Course::level(progress.level)),
            Entry::Custom => ui.button_with_note(rect, "Custom maze", "generated to order"),
            Entry::Gallery => ui.button_with_note(rect, "Gallery", "designed, and yours"),
            Entry::DailyPuzzle => {
                ui.button_with_note(rect, "Daily puzzle", state_of(Course::DailyPuzzle { seed }))
            }
            Entry::DailyMaze => ui.button_with_note(rect, "Daily maze", state_of(Course::Daily { seed })),
            Entry::Quest => ui.button_with_note(rect, "Quest", "fight your way out"),
            Entry::Workshop => ui.button_with_note(rect, "Workshop", "draw your own"),
            Entry::Laboratory => ui.button_with_note(rect, "Laboratory", "what depth costs"),
            Entry::Records => ui.button(rect, "Records"),
            Entry::Unfinished => ui.button(rect, "Unfinished"),
            Entry::Settings => ui.button(rect, "Settings"),
            Entry::Quit => ui.button(rect, "Quit"),
            Entry::Back => ui.button(rect, "Back"),
        }
    }

    pub fn choose(self, cx: &mut Context) {
        let seed = cx.host.today();
        match self {
            Entry::Continue => {
                if let Some(id) = Item::latest(&cx.saves).map(Item::id) {
                    unfinished::carry_on(id, cx);
                }
            }
            Entry::Explore => {
                let play = Play::explore_anew(MazeOptions::default(), cx);
                cx.screens.open(play);
            }
            Entry::House => house::enter(cx),
            Entry::Open(page) => cx.screens.push(page),
            Entry::Levels => cx.screens.open(Play::campaign(&cx.saves)),
            Entry::Custom => {
                let custom = Custom::new(cx.host.fresh_seed());
                cx.screens.push(custom);
            }
            Entry::Gallery => cx.screens.push(Gallery::at(0)),
            Entry::DailyPuzzle => cx.screens.open(Play::in_house(Course::DailyPuzzle { seed }, &cx.saves)),
            Entry::DailyMaze => cx.screens.open(Play::daily(seed, &cx.saves)),
            Entry::Quest => screens::quest::set_up(cx.host.fresh_seed(), &mut cx.screens),
            Entry::Workshop => Workshop::carve(None, cx),
            Entry::Laboratory => {
                let laboratory = screens::Laboratory::in_a_new_maze(cx);
                cx.screens.push(laboratory);
            }
            Entry::Records => cx.screens.push(Records::default()),
            Entry::Unfinished => cx.screens.push(Unfinished),
            Entry::Settings => cx.screens.push(Options::default()),
            Entry::Quit => cx.screens.quit(),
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
                if entry.button(ui, row.cut_left(width), cx) {
                    chosen = Some(entry);
                }
                row.cut_left(GAP);
            }
        }
    });
    chosen
}

impl Screen for Page {
    fn name(&self) -> &'static str {
        match self {
            Page::Mazes => "mazes",
            Page::Today => "today",
            Page::More => "more",
        }
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        const NOTE_HEIGHT: f32 = 30.0;
        let note_height = if *self == Page::Today { NOTE_HEIGHT } else { 0.0 };
        let mut window = ui.dialog(self.title(), MENU_WIDTH, note_height + height(self.menu(), cx));
        if *self == Page::Today {
            tell_of_streak(ui, window.cut_top(note_height), cx);
        }
        if let Some(entry) = show(ui, window, self.menu(), cx) {
            // What it opens lies straight over the title.
            cx.screens.pop();
            entry.choose(cx);
        }
    }
}

fn tell_of_streak(ui: &mut Ui, line: Rect, cx: &Context) {
    let today = cx.host.today();
    let style = ui.palette.note();
    ui.text_in(line, style, Date(today));
    let style = style.right().bold().coloured(ui.palette.accent);
    match cx.saves.progress.streak(today) {
        0 => ui.text_in(line, style, "No streak yet"),
        days => ui.text_in(line, style, format_args!("Puzzle streak: {days}")),
    };
}
