//! The settings screen. A change shows at once behind it, and is saved on leaving.

use canvas::Rect;
use settings::{RenderScale, Settings};
use theme::THEME_NAMES;
use ui::{GAP, Percent, Ui};

use super::backup;
use super::keys::KeyList;
use crate::{Context, Input, Request, Screen};

const WIDTH: f32 = 560.0;
const ROW_GAP: f32 = 4.0;
/// A little less than usual, so that a page fits a window 580 high.
const LINE: f32 = 42.0;
const COMFORT_ROWS: f32 = 9.0;
const MOST_ROWS: f32 = 8.0;

#[derive(Default)]
pub struct Options {
    page: Page,
    keys: KeyList,
    /// The settings as last saved.
    saved: Option<Settings>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Picture,
    Comfort,
    Keys,
    Progress,
}

impl Screen for Options {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut window = ui.dialog("Settings", WIDTH, MOST_ROWS * (LINE + ROW_GAP) - ROW_GAP + 108.0);
        let pages = [
            (Page::Picture, "Picture"),
            (Page::Comfort, "Comfort"),
            (Page::Keys, "Keys"),
            (Page::Progress, "Progress"),
        ];
        for ((page, name), tab) in
            pages.into_iter().zip(window.row(cx.target(40.0), 12.0).columns::<4>(GAP / 2.0))
        {
            if ui.tab(tab, name, self.page == page) {
                self.page = page;
                ui.reset_scroll();
            }
        }
        let [reset, done] = window.cut_bottom(cx.row()).columns(GAP);
        window.cut_bottom(12.0);
        let line = cx.target(LINE);
        let rows = |count: f32| count * (line + ROW_GAP) - ROW_GAP;
        match self.page {
            Page::Picture => ui.scrolling(window, rows(MOST_ROWS), |ui, list| picture(ui, list, cx)),
            Page::Comfort => {
                ui.scrolling(window, rows(COMFORT_ROWS), |ui, list| comfort(ui, list, line, &mut cx.settings))
            }
            Page::Keys => self.keys.show(ui, window, cx),
            Page::Progress => backup::show(ui, window, cx),
        }
        if self.page != Page::Progress
            && ui.button(reset, if self.page == Page::Keys { "Reset keys" } else { "Reset this page" })
        {
            self.reset(cx);
        }
        if ui.button(done, "Done") {
            cx.screens.pop();
        }
        self.keys.prompt(ui);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        self.keys.input(input, cx)
    }

    fn resume(&mut self, cx: &mut Context) {
        self.saved = Some(cx.settings.clone());
    }

    fn suspend(&mut self, cx: &mut Context) {
        if self.saved.replace(cx.settings.clone()).as_ref() != Some(&cx.settings) {
            cx.saves.save_settings(&cx.settings);
        }
    }
}

impl Options {
    fn reset(&self, cx: &mut Context) {
        let now = cx.settings.clone();
        let usual = cx.host.default_settings.clone();
        let comfort_of = |from: &Settings, rest: Settings| Settings {
            sensitivity: from.sensitivity,
            vertical_look: from.vertical_look,
            invert_look: from.invert_look,
            volume: from.volume,
            music: from.music,
            reduced_motion: from.reduced_motion,
            centre_dot: from.centre_dot,
            ghost: from.ghost,
            light_interface: from.light_interface,
            ..rest
        };
        cx.settings = match self.page {
            Page::Picture => {
                comfort_of(&now, Settings { bindings: now.bindings.clone(), window: now.window, ..usual })
            }
            Page::Comfort => comfort_of(&usual, now),
            Page::Keys => Settings { bindings: usual.bindings, ..now },
            Page::Progress => now,
        };
        if self.page == Page::Picture {
            cx.set_depth(cx.settings.depth);
            cx.set_turbo_depth(cx.settings.turbo_depth);
            cx.graphics.prefer_theme(cx.settings.theme);
        }
    }
}

fn picture(ui: &mut Ui, mut list: Rect, cx: &mut Context) {
    let line = cx.target(LINE);
    let mut row = || list.row(line, ROW_GAP);
    let [palace, neon, crystal, lanterns] = THEME_NAMES.map(Some);
    let themes = [
        (None, "By level"),
        (palace, "Palace"),
        (neon, "Neon"),
        (crystal, "Crystal"),
        (lanterns, "Lanterns"),
    ];
    if ui.choice(row(), "Theme", &mut cx.settings.theme, &themes) {
        cx.graphics.prefer_theme(cx.settings.theme);
    }
    let settings = &mut cx.settings;
    let Settings { fov, reflectance, .. } = *settings;
    ui.slider(row(), "Field of view", &mut settings.fov, Settings::FOV, 5.0, format_args!("{fov:.0}°"));
    let step = ui.stepper(row(), "Normal depth", cx.settings.depth);
    if step != 0 {
        cx.set_depth(Settings::step_depth(cx.settings.depth, step));
    }
    let step = ui.stepper(row(), "Turbo depth", cx.settings.turbo_depth);
    if step != 0 {
        cx.set_turbo_depth(Settings::step_depth(cx.settings.turbo_depth, step));
    }
    let settings = &mut cx.settings;
    ui.slider(
        row(),
        "Reflectance",
        &mut settings.reflectance,
        Settings::REFLECTANCE,
        0.01,
        Percent(reflectance),
    );
    let fixed = RenderScale::Fixed;
    let scales = [
        (RenderScale::Automatic, "Automatic"),
        (fixed(1.0), "100%"),
        (fixed(0.75), "75%"),
        (fixed(0.5), "50%"),
        (fixed(0.25), "25%"),
    ];
    ui.choice(row(), "Render scale", &mut settings.render_scale, &scales);
    ui.toggle(row(), "Your body in the mirrors", &mut settings.show_body);
    let mut is_fullscreen = cx.controls.is_fullscreen;
    if ui.toggle(row(), "Full screen", &mut is_fullscreen) {
        cx.host.request(Request::ToggleFullscreen);
    }
}

fn comfort(ui: &mut Ui, mut list: Rect, line: f32, settings: &mut Settings) {
    let mut row = || list.row(line, ROW_GAP);
    let Settings { sensitivity, volume, music, .. } = *settings;
    let shown = format_args!("{sensitivity:.1}×");
    ui.slider(row(), "Sensitivity", &mut settings.sensitivity, Settings::SENSITIVITY, 0.1, shown);
    ui.slider(row(), "Volume", &mut settings.volume, Settings::VOLUME, 0.05, Percent(volume));
    ui.slider(row(), "Music", &mut settings.music, Settings::VOLUME, 0.05, Percent(music));
    ui.toggle(row(), "Reduced motion", &mut settings.reduced_motion);
    ui.choice(row(), "Interface", &mut settings.light_interface, &[(false, "Dark"), (true, "Light")]);
    ui.toggle(row(), "Look up and down", &mut settings.vertical_look);
    ui.toggle(row(), "Invert up and down", &mut settings.invert_look);
    ui.toggle(row(), "Centre dot", &mut settings.centre_dot);
    ui.toggle(row(), "Ghost of your best run", &mut settings.ghost);
}
