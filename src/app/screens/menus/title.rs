//! The title: a menu over a live walk through a maze. Enter plays at once.

use glam::vec2;

use canvas::{Rect, TextStyle};
use game::{Bot, Game, Rules};
use maze::{MazeOptions, generate};
use render::{Frame, Scene};
use settings::{Action, Settings, fit_to_frame};
use ui::Ui;

use super::entries::{self, Entry, TITLE};
use crate::{Context, Device, Graphics, SceneBuilder, Screen, Ticker, World};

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
        let style = TextStyle::new(if rect.h < 130.0 || rect.w < 300.0 { 36.0 } else { 58.0 }, palette.text)
            .bold()
            .tracked(0.04);
        let first = rect.at(0.0, 0.2);
        let second = first + vec2(0.0, style.size * 0.98);
        ui.text(first, style, "MIRROR");
        let width = ui.text(second, style.coloured(palette.accent), "MAZE");
        // A cell and its fading reflections.
        let side = style.size * 0.82;
        let half = style.size * 0.357;
        for image in 0..5 {
            let x = second.x + width + style.size * 0.2 + image as f32 * side * 0.62;
            let flip = if image % 2 == 0 { half } else { -half };
            let corners =
                [(0.0, flip), (side, flip), (side / 2.0, -flip)].map(|(dx, dy)| vec2(x + dx, second.y + dy));
            ui.polygon(corners, palette.accent.alpha(0.55_f32.powi(image + 1)));
        }
        let line = second + vec2(2.0, style.size * 0.5 + 16.0);
        ui.text_in(
            Rect::new(line.x, line.y, rect.w, 0.0),
            palette.body().coloured(palette.text.alpha(0.85)),
            "Follow the light. Trust nothing you see.",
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
        let bounds = ui.bounds();
        let palette = ui.palette;
        if self.walks > 0 && self.age < FADE_SECONDS {
            ui.rect(bounds, palette.backdrop.alpha(1.0 - (self.age / FADE_SECONDS) as f32));
        }
        let height = entries::height(TITLE, cx);
        let width = MENU_WIDTH.min(bounds.w - 48.0);
        let (heading, menu) = if bounds.h < 480.0 && bounds.w > bounds.h {
            let width = MENU_WIDTH.min(bounds.w / 2.0 - 24.0);
            ui.rect(bounds, palette.backdrop.alpha(if cx.settings.light_interface { 0.88 } else { 0.62 }));
            let [left, right] = bounds.inset(16.0).columns(0.0);
            (
                left.centred(width, 150.0),
                right
                    .inset_by(0.0, if cx.host.offers_fullscreen { cx.graphics.finger } else { 0.0 })
                    .centred(width, height),
            )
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
        if let Some(entry) = entries::show(ui, menu, TITLE, cx) {
            entry.choose(cx);
        }
        let corner = bounds.inset(12.0).cut_top(cx.graphics.finger).cut_right(cx.graphics.finger);
        ui.pointer_only(|ui| super::fullscreen_button(ui, corner, cx));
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
            Action::Pause if cx.controls.device == Device::Pad => Entry::first(&cx.saves).choose(cx),
            _ => {}
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        cx.graphics.set_level_theme(self.walks);
    }
}
