//! The title: a menu over a live walk through a maze. Enter plays at once.

use glam::vec2;

use super::Options;
use super::custom::Custom;
use super::gallery::Gallery;
use super::records::Records;
use super::unfinished::{self, Item, Unfinished};
use crate::app::screens::workshop::Workshop;
use crate::app::screens::{self, Play};
use crate::app::{
    Action, Context, Course, Device, Graphics, Saves, SceneBuilder, Screen, Settings, Ticker, World,
    fit_to_frame,
};
use crate::canvas::{Frame, Rect, TextStyle};
use crate::game::{Bot, Game, Rules};
use crate::maze::{MazeOptions, generate};
use crate::render::Scene;
use crate::ui::{GAP, ROW, Ui};

const MENU_WIDTH: f32 = 340.0;
const FADE_SECONDS: f64 = 0.8;
/// The walk is seen at least this deep, for it is the shop window.
const LEAST_DEPTH: u32 = 48;
/// The walk is slow, and a menu should not keep a core busy.
const FRAME_INTERVAL: f64 = 1.0 / 30.0;

pub struct Title {
    game: Game,
    bot: Bot,
    scene: SceneBuilder,
    ticker: Ticker,
    /// Seconds since this walk began, and how many came before it.
    age: f64,
    walks: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Campaign,
    /// The latest run on any other maze, the latest quest and the latest draft.
    LastMaze,
    LastQuest,
    LastDraft,
    Unfinished,
    Explore,
    Quest,
    Daily,
    Records,
    Custom,
    Workshop,
    Gallery,
    Settings,
    Quit,
}

/// The menu, row by row.
const MENU: &[&[Entry]] = &[
    &[Entry::Campaign],
    &[Entry::LastDraft],
    &[Entry::LastMaze],
    &[Entry::LastQuest],
    &[Entry::Explore, Entry::Gallery],
    &[Entry::Quest, Entry::Workshop],
    &[Entry::Daily, Entry::Custom],
    &[Entry::Records, Entry::Settings],
    &[Entry::Unfinished, Entry::Quit],
];

impl Entry {
    /// What it would continue.
    fn item(self, saves: &Saves) -> Option<Item<'_>> {
        let campaign = Course::level(saves.progress.level);
        match self {
            Entry::Campaign => saves.run_on(campaign).map(Item::Run),
            Entry::LastMaze => saves
                .runs()
                .iter()
                .find(|run| ![campaign, Course::Quest].contains(&run.course))
                .map(Item::Run),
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
        match (self, self.item(saves)) {
            (_, Some(item)) => ui.button_with_note(rect, "Continue", item),
            (Entry::Campaign | Entry::LastMaze | Entry::LastQuest | Entry::LastDraft, None) => {
                ui.button_with_note(rect, "Play", Course::level(saves.progress.level))
            }
            (Entry::Unfinished, _) => ui.button(rect, "Unfinished"),
            (Entry::Explore, _) => ui.button(rect, "Explore"),
            (Entry::Gallery, _) => ui.button(rect, "Gallery"),
            (Entry::Quest, _) => ui.button(rect, "Quest"),
            (Entry::Daily, _) => ui.button(rect, "Daily maze"),
            (Entry::Records, _) => ui.button(rect, "Records"),
            (Entry::Custom, _) => ui.button(rect, "Custom maze"),
            (Entry::Workshop, _) => ui.button(rect, "Workshop"),
            (Entry::Settings, _) => ui.button(rect, "Settings"),
            (Entry::Quit, _) => ui.button(rect, "Quit"),
        }
    }

    fn choose(self, cx: &mut Context) {
        match self {
            Entry::Campaign => cx.screens.open(Play::campaign(&cx.saves)),
            Entry::LastMaze | Entry::LastQuest | Entry::LastDraft => {
                if let Some(id) = self.item(&cx.saves).map(Item::id) {
                    unfinished::carry_on(id, cx);
                }
            }
            Entry::Unfinished => cx.screens.push(Unfinished),
            Entry::Explore => {
                let play = Play::explore_anew(MazeOptions::default(), cx);
                cx.screens.open(play);
            }
            Entry::Quest => screens::quest::set_up(cx.host.fresh_seed(), &mut cx.screens),
            Entry::Daily => cx.screens.open(Play::daily(cx.host.today(), &cx.saves)),
            Entry::Records => cx.screens.push(Records::default()),
            Entry::Custom => {
                let custom = Custom::new(cx.host.fresh_seed());
                cx.screens.push(custom);
            }
            Entry::Gallery => cx.screens.push(Gallery::at(0)),
            Entry::Workshop => Workshop::carve(None, cx),
            Entry::Settings => cx.screens.push(Options::default()),
            Entry::Quit => cx.screens.quit(),
        }
    }
}

impl Title {
    pub fn new(seed: u64) -> Title {
        let maze = generate(&MazeOptions { seed, ..MazeOptions::default() });
        let game = Game::new(maze.expect("the default maze is within the limits"), Rules::explore());
        Title {
            game,
            bot: Bot::strolling(),
            scene: SceneBuilder::default(),
            ticker: Ticker::default(),
            age: 0.0,
            walks: 0,
        }
    }

    fn heading(&self, ui: &mut Ui, rect: Rect) {
        let palette = ui.palette;
        let style =
            TextStyle::new(if rect.h < 130.0 { 36.0 } else { 58.0 }, palette.text).bold().tracked(0.04);
        let (first, second) = (rect.at(0.0, 0.2), rect.at(0.0, 0.2) + vec2(0.0, style.size * 0.98));
        ui.text(first, style, "MIRROR");
        let width = ui.text(second, style.coloured(palette.accent), "MAZE");
        // A cell and its fading reflections.
        let (side, half) = (style.size * 0.82, style.size * 0.357);
        for image in 0..5 {
            let x = second.x + width + style.size * 0.2 + image as f32 * side * 0.62;
            let flip = if image % 2 == 0 { half } else { -half };
            let corners =
                [(0.0, flip), (side, flip), (side / 2.0, -flip)].map(|(dx, dy)| vec2(x + dx, second.y + dy));
            ui.polygon(corners, palette.accent.alpha(0.55_f32.powi(image + 1)));
        }
        let line = second + vec2(2.0, style.size * 0.5 + 16.0);
        ui.text(
            line,
            palette.body().coloured(palette.text.alpha(0.85)),
            "Find the keys. Trust nothing you see.",
        );
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        let blend = self.ticker.blend();
        self.scene.style = graphics.moment().style;
        self.scene.arrange(&self.game, self.game.pose_between(blend), blend, false, settings);
        let depth = graphics.view.depth().max(LEAST_DEPTH);
        graphics.render(
            &Scene { depth, ..fit_to_frame(self.scene.scene(&self.game, graphics, settings), frame) },
            frame,
        );
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (bounds, palette) = (ui.bounds(), ui.palette);
        if self.walks > 0 && self.age < FADE_SECONDS {
            ui.rect(bounds, palette.backdrop.alpha(1.0 - (self.age / FADE_SECONDS) as f32));
        }
        let offered = |row: &&&[Entry]| row.iter().any(|entry| entry.is_offered(cx));
        let height = MENU.iter().filter(offered).count() as f32 * (ROW + GAP) - GAP;
        let width = MENU_WIDTH.min(bounds.w - 48.0);
        let (heading, menu) = if bounds.h < 480.0 && bounds.w > 2.0 * MENU_WIDTH {
            ui.rect(bounds, palette.backdrop.alpha(if cx.settings.light_interface { 0.88 } else { 0.62 }));
            let [left, right] = bounds.inset(16.0).columns(0.0);
            (left.centred(width, 150.0), right.centred(width, height))
        } else {
            let left = if bounds.w < 640.0 { (bounds.w - width) / 2.0 } else { bounds.w * 0.06 };
            let heading = if bounds.h < height + 230.0 { 116.0 } else { 176.0 };
            let mut column = Rect::new(left, 16.0, width, bounds.h - 32.0).centred(width, heading + height);
            // A pale veil would only fog the picture, so the light interface gets a card.
            if cx.settings.light_interface {
                ui.plate(column.inset_by(-20.0, -14.0), 18.0);
            } else {
                let mut shade = bounds;
                ui.rect(shade.cut_left(left + width * 0.75), palette.backdrop.alpha(0.76));
                ui.fade_across(shade.cut_left(380.0), palette.backdrop.alpha(0.76));
            }
            (column.cut_top(heading), column)
        };
        self.heading(ui, heading);
        let mut chosen = None;
        ui.scrolling(menu, height, |ui, mut list| {
            for entries in MENU.iter().filter(offered) {
                let mut row = list.row(ROW, GAP);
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
        if let Some(entry) = chosen {
            entry.choose(cx);
        }
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        if !self.is_animated(cx) {
            return;
        }
        self.age += seconds;
        self.scene.advance(seconds);
        for _ in 0..self.ticker.advance(seconds) {
            let Some(command) = self.bot.command(&self.game) else {
                *self = Title { walks: self.walks + 1, ..Title::new(cx.host.fresh_seed()) };
                return cx.graphics.set_level_theme(self.walks);
            };
            self.game.tick(command);
            self.scene.react(&self.game);
        }
    }

    fn is_animated(&self, cx: &Context) -> bool {
        cx.controls.focused && !cx.settings.reduced_motion
    }

    fn frame_interval(&self) -> f64 {
        FRAME_INTERVAL
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::NextTheme => cx.next_theme(),
            Action::Pause if cx.controls.device == Device::Pad => Entry::Campaign.choose(cx),
            _ => {}
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.graphics.view.torch = false;
        cx.graphics.set_level_theme(self.walks);
    }
}
