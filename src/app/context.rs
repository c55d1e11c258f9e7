//! What all screens share: settings, progress, the renderer, held input and the ways out.

use std::collections::VecDeque;
use std::fmt::Display;

use glam::Vec2;

use super::render_scale::AutomaticScale;
use super::{
    Action, Course, Errand, Input, Key, KeyLabel, Keyboard, Launch, Profiler, Progress, Request, SavedRun,
    Screen, Settings, Slot,
};
use crate::canvas::Frame;
use crate::game::Hum;
use crate::maze::Maze;
use crate::maze::random::Random;
use crate::render::{Camera, Renderer, Scene};
use crate::sound::Cue;
use crate::theme::{THEME_NAMES, Theme};
use crate::ui::{Notices, Palette};

pub struct Context {
    pub settings: Settings,
    pub default_settings: Settings,
    pub progress: Progress,
    pub view: View,
    pub renderer: Renderer,
    pub profiler: Profiler,
    pub keyboard: Keyboard,
    /// The gamepad's left and right sticks.
    pub sticks: [Vec2; 2],
    /// What the user last touched, which decides the controls and the labels shown.
    pub device: Device,
    pub focused: bool,
    /// Seconds since the start.
    pub clock: f64,
    /// The seed of today's maze.
    pub today: u64,
    /// Whether there is anything to quit to: a browser has not.
    pub can_quit: bool,
    /// A screen sets it anew in each update for as long as it should sound.
    pub hum: Option<Hum>,
    pub notices: Notices,
    pub(super) runs: Vec<SavedRun>,
    pub(super) automatic_scale: AutomaticScale,
    pub(super) transitions: VecDeque<Transition>,
    pub(super) requests: VecDeque<Request>,
    pub(super) cues: Vec<Cue>,
    /// The built-in themes, then the user's own.
    themes: Vec<Theme>,
    /// The one picked for this session, which outranks the settings and the level.
    picked_theme: Option<usize>,
    level_theme: usize,
    seeds: Random,
}

/// How the world is looked at just now. It starts from the settings and is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub normal_depth: u32,
    pub turbo_depth: u32,
    pub turbo: bool,
    pub torch: bool,
    pub map: bool,
}

impl View {
    pub fn depth(self) -> u32 {
        if self.turbo { self.turbo_depth } else { self.normal_depth }
    }

    pub fn step_depth(&mut self, step: i32) {
        let depth = if self.turbo { &mut self.turbo_depth } else { &mut self.normal_depth };
        *depth = Settings::step_depth(*depth, step);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Touch,
    Pad,
}

pub(super) enum Transition {
    Push(Box<dyn Screen>),
    Pop,
    Home,
    Quit,
}

/// Sounds that no platform collects are dropped beyond this many.
const MOST_CUES: usize = 64;

impl Context {
    pub(super) fn new(launch: Launch) -> Context {
        let Launch { memory, seed, today, depth, theme, device, can_quit, clock, .. } = launch;
        let themes: Vec<Theme> = THEME_NAMES.into_iter().filter_map(Theme::built_in).collect();
        let settings = memory.settings;
        // A kill just after a win can leave the run that it ended.
        let mut runs = memory.runs;
        runs.retain(|run| run.slot != Slot::Level || run.course == Course::level(memory.progress.level));
        let (normal_depth, turbo_depth) = (depth.unwrap_or(settings.depth), settings.turbo_depth);
        let mut cx = Context {
            view: View { normal_depth, turbo_depth, turbo: false, torch: false, map: false },
            settings,
            default_settings: memory.defaults,
            progress: memory.progress,
            renderer: Renderer::new(themes[0].clone()),
            profiler: Profiler::new(clock),
            keyboard: Keyboard::default(),
            sticks: [Vec2::ZERO; 2],
            device,
            focused: true,
            clock: 0.0,
            today,
            can_quit,
            hum: None,
            notices: Notices::default(),
            runs,
            automatic_scale: AutomaticScale::default(),
            transitions: VecDeque::new(),
            requests: VecDeque::with_capacity(8),
            cues: Vec::with_capacity(MOST_CUES),
            themes,
            picked_theme: None,
            level_theme: 0,
            seeds: Random::new(seed, "session"),
        };
        theme.into_iter().for_each(|theme| cx.pick_theme(theme));
        memory.problems.iter().for_each(|problem| cx.warn(problem));
        cx
    }

    pub fn push(&mut self, screen: impl Screen + 'static) {
        self.transitions.push_back(Transition::Push(Box::new(screen)));
    }

    /// Closes the top screen, unless it is the title.
    pub fn pop(&mut self) {
        self.transitions.push_back(Transition::Pop);
    }

    pub fn replace(&mut self, screen: impl Screen + 'static) {
        self.pop();
        self.push(screen);
    }

    /// Closes every screen above the title.
    pub fn home(&mut self) {
        self.transitions.push_back(Transition::Home);
    }

    pub fn quit(&mut self) {
        self.transitions.push_back(Transition::Quit);
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn errand(&mut self, errand: Errand) {
        self.request(Request::Errand(errand));
    }

    pub fn cue(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }

    /// Shows a line for a few seconds, in place of the last.
    pub fn notify(&mut self, text: impl Display) {
        self.notices.tell(text, self.clock);
    }

    /// Shows a problem, for longer.
    pub fn warn(&mut self, text: impl Display) {
        self.notices.warn(text, self.clock);
    }

    /// A seed short enough to read out to a friend.
    pub fn fresh_seed(&mut self) -> u64 {
        self.seeds.below(1_000_000).into()
    }

    pub fn palette(&self) -> Palette {
        if self.settings.light_interface { Palette::LIGHT } else { Palette::DARK }
    }

    /// What to press for an action, on whatever the user is holding.
    pub fn key_for(&self, action: Action) -> KeyLabel {
        let bindings = &self.settings.bindings;
        let button = bindings.button(action).filter(|_| self.device == Device::Pad);
        self.keyboard.label(button.or(bindings.keys(action)[0]))
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.settings.bindings.triggers(action).any(|key| self.keyboard.is_down_or_tapped(key))
    }

    /// An empty maze, seen with the user's field of view, depth and reflectance.
    pub fn scene<'a>(&self, maze: &'a Maze, camera: Camera) -> Scene<'a> {
        Scene {
            depth: self.view.depth(),
            reflectance: self.settings.reflectance as f32,
            time: self.clock,
            refine: self.view.turbo,
            ..Scene::new(maze, Camera { fov: self.settings.fov, ..camera })
        }
    }

    pub fn render(&mut self, scene: &Scene, frame: &mut Frame) {
        self.profiler.render(&mut self.renderer, scene, frame);
    }

    /// Where a run is kept. A cleared level, played again, leaves the campaign's run alone.
    pub fn slot_for(&self, course: Course) -> Option<Slot> {
        let is_cleared = course.slot() == Some(Slot::Level) && course != Course::level(self.progress.level);
        if is_cleared { Some(Slot::Single) } else { course.slot() }
    }

    pub fn saved_run(&self, slot: Slot) -> Option<&SavedRun> {
        self.runs.iter().find(|run| run.slot == slot)
    }

    pub fn save_run(&mut self, run: SavedRun) {
        self.runs.retain(|old| old.slot != run.slot);
        self.runs.push(run.clone());
        self.errand(Errand::SaveRun(run));
    }

    pub fn forget_run(&mut self, slot: Slot) {
        self.runs.retain(|old| old.slot != slot);
        self.errand(Errand::ForgetRun(slot));
    }

    pub fn save_settings(&mut self) {
        self.errand(Errand::SaveSettings(Box::new(self.settings.clone())));
    }

    /// Wears the theme that comes round at a level's turn, unless the user has chosen one.
    pub fn dress_for(&mut self, turn: u64) {
        self.level_theme = (turn % THEME_NAMES.len() as u64) as usize;
        self.dress();
    }

    pub fn next_theme(&mut self) {
        self.picked_theme = Some((self.theme_index() + 1) % self.themes.len());
        self.dress();
        let theme = &self.themes[self.theme_index()];
        self.notices.tell(format_args!("Theme: {}", theme.name), self.clock);
    }

    /// Wears a theme for the rest of the session. One of the user's own joins the round.
    pub fn pick_theme(&mut self, theme: Theme) {
        self.picked_theme = self.themes.iter().position(|known| *known == theme).or_else(|| {
            self.themes.truncate(THEME_NAMES.len());
            self.themes.push(theme);
            Some(THEME_NAMES.len())
        });
        self.dress();
    }

    /// Lets the theme in the settings hold again.
    pub fn unpick_theme(&mut self) {
        self.picked_theme = None;
        self.dress();
    }

    fn theme_index(&self) -> usize {
        let set = THEME_NAMES.iter().position(|&name| Some(name) == self.settings.theme);
        self.picked_theme.or(set).unwrap_or(self.level_theme)
    }

    fn dress(&mut self) {
        let theme = &self.themes[self.theme_index()];
        if self.renderer.theme() != theme {
            self.renderer.set_theme(theme.clone());
        }
    }

    /// Keeps track of what is held. Returns the input as screens should see it, if they should.
    pub(super) fn observe(&mut self, mut input: Input) -> Option<Input> {
        match input {
            Input::Key { key, down, ref mut repeat, .. } => {
                *repeat |= down && self.keyboard.is_down(key);
                self.keyboard.set(key, down);
                self.device = if key.is_on_pad() { Device::Pad } else { Device::Keyboard };
            }
            Input::KeyLabel(key, letter) => self.keyboard.learn(key, letter),
            Input::PointerButton { .. } => self.device = Device::Keyboard,
            Input::Touch { at, .. } | Input::PointerMove(at) | Input::Look(at) if !at.is_finite() => {
                return None;
            }
            Input::Wheel(notches) if !notches.is_finite() => return None,
            Input::Touch { .. } => self.device = Device::Touch,
            Input::Sticks { left, right } => {
                self.sticks = [left, right].map(|stick| if stick.is_finite() { stick } else { Vec2::ZERO });
                if self.sticks != [Vec2::ZERO; 2] {
                    self.device = Device::Pad;
                }
            }
            Input::Focus(focused) => {
                self.focused = focused;
                if !focused {
                    self.keyboard.release_all();
                    self.sticks = [Vec2::ZERO; 2];
                }
            }
            Input::Notice(ref text) => self.notify(text),
            Input::Problem(ref text) => self.warn(text),
            _ => {}
        }
        Some(input)
    }

    /// The arrow that the left stick is pushed towards, for menus.
    pub(super) fn stick_arrow(&self) -> Option<Key> {
        let stick = self.sticks[0];
        let names =
            if stick.x.abs() > stick.y.abs() { ["PadLeft", "PadRight"] } else { ["PadDown", "PadUp"] };
        (stick.length() > 0.6).then(|| Key::named(names[usize::from(stick.x + stick.y > 0.0)]))?
    }
}
