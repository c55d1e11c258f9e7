//! The whole game with no window, clock or disk: input and elapsed time in, frames and requests out.
//!
//! A platform calls [`App::resize`] and [`App::input`] as things happen. For each frame it calls
//! [`App::update`], then [`App::draw_world`] and [`App::draw_interface`] if [`App::needs_frame`],
//! and drains the requests and cues.

mod acting;
mod advice;
mod audio;
mod context;
mod demo;
mod drawing;
mod flash_guard;
mod frames;
mod graphics;
mod host;
mod input;
mod launch;
mod library;
mod maze_source;
mod moving_panes;
mod navigation;
mod next_room;
mod profiler;
mod render_scale;
mod replies;
mod request;
mod routing;
mod run_name;
mod scene_builder;
mod screen;
pub mod screens;
mod stack;
mod start;
mod ticker;
mod touches;
mod turbo_roll;
mod workers;

pub use advice::{Advice, Trial};
pub use context::Context;
pub use demo::{Demo, DemoKind};
pub use frames::Picture;
pub use graphics::*;
pub use host::*;
pub use input::*;
pub use launch::Launch;
pub use library::*;
pub use maze_source::{MazeSource, StartError};
pub use profiler::Profiler;
pub use render_scale::Timing;
pub use request::*;
pub use scene_builder::{SceneBuilder, props_of};
pub use screen::{Link, Screen, World};
pub use start::{Destination, Start};
pub use workers::{BandRenderer, Workers};

use glam::Vec2;

use game::Hum;
use settings::{Key, WindowState};
use sound::{Cue, Music};
use ui::{FieldKind, Palette, Ui, UiEvent, UiState};

use audio::Audio;
use demo::{SPAN_COLOURS, SPHERE_COLOUR, mark_span, pill};
use flash_guard::FlashGuard;
use frames::Frames;
use navigation::{Callback, Navigator};
use ticker::Ticker;
use touches::Touches;

/// After a longer stall the game carries on from where it was, rather than leaping ahead.
const LONGEST_STEP: f64 = 0.25;

pub struct App {
    layers: Vec<Layer>,
    cx: Context,
    frames: Frames,
    touches: Touches,
    pointer: Vec2,
    double_click: DoubleClickGuard,
    flash_guard: FlashGuard,
    /// The flash guard has kept the last picture in place of this frame's.
    is_frame_withheld: bool,
    /// How often the top screen has changed.
    transitions: u64,
    stale: bool,
    /// Whether the user has been to the title, and so left whatever the session began with.
    has_left_start: bool,
}

struct Layer {
    screen: Box<dyn Screen>,
    ui: UiState,
}

impl App {
    pub fn new(mut launch: Launch) -> App {
        let start = std::mem::take(&mut launch.start);
        let is_link = launch.is_link;
        let mut cx = launch.into_context();
        start.open(is_link, &mut cx);
        let frames = Frames::default();
        let mut app = App {
            layers: Vec::new(),
            cx,
            frames,
            touches: Touches::default(),
            pointer: Vec2::ZERO,
            double_click: DoubleClickGuard::default(),
            flash_guard: FlashGuard::default(),
            is_frame_withheld: false,
            transitions: 0,
            stale: true,
            has_left_start: false,
        };
        app.settle();
        app
    }

    /// Sets the window's size in pixels, and the system's scale factor.
    pub fn resize(&mut self, width: usize, height: usize, scale_factor: f64) {
        self.frames.resize([width, height], scale_factor as f32);
        self.flash_guard.forget_frame();
        self.cx.graphics.finger = self.frames.finger();
        self.stale = true;
        self.settle();
    }

    /// Says that the presenter can stretch [`Picture::backdrop`] itself.
    pub fn allow_backdrop(&mut self, allowed: bool) {
        self.frames.backdrop_allowed = allowed;
    }

    /// Keeps the window's size and state for the next start.
    pub fn remember_window(&mut self, window: WindowState) {
        if std::mem::replace(&mut self.cx.settings.window, window) != window {
            self.cx.saves.save_settings(&self.cx.settings);
        }
    }

    /// Lets time pass.
    pub fn update(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.clamp(0.0, LONGEST_STEP) } else { 0.0 };
        self.stale |= self.is_animated();
        self.stale |= self.cx.graphics.advance(seconds);
        self.double_click.wait(seconds);
        self.cx.audio.hum = None;
        self.cx.audio.swell = 0.0;
        self.cx.notices.expire(self.cx.graphics.time);
        top(&mut self.layers).screen.update(seconds, &mut self.cx);
        if !self.cx.screens.transitions.is_empty() {
            self.settle();
        }
    }

    /// Whether the picture would differ from the last one drawn.
    pub fn needs_frame(&self) -> bool {
        self.stale || self.cx.graphics.has_stand_in || self.is_animated()
    }

    /// The least seconds that the platform should leave between frames.
    pub fn frame_interval(&self) -> f64 {
        self.screen().frame_interval()
    }

    /// Seconds until the picture changes by itself while nothing is animated, if it ever does.
    pub fn idle_seconds(&self) -> Option<f64> {
        self.cx.notices.next_change()
    }

    /// Lets time pass in which nothing was animated.
    pub fn idle(&mut self, seconds: f64) {
        self.cx.graphics.time += seconds.max(0.0);
        self.double_click.wait(seconds.max(0.0));
        self.stale |= self.cx.notices.expire(self.cx.graphics.time);
    }

    /// The user wants to quit. A [`Request::Quit`] follows unless a screen objects.
    pub fn close(&mut self) {
        self.cx.screens.quit();
        self.settle();
    }

    /// Saves what is under way, as when a page is hidden.
    pub fn suspend(&mut self) {
        top(&mut self.layers).screen.suspend(&mut self.cx);
    }

    /// What an address should open, for a reload to come back here.
    pub fn link(&self) -> Link {
        let fallback = if self.has_left_start { Link::Title } else { Link::AsOpened };
        self.layers.iter().find_map(|layer| layer.screen.link()).unwrap_or(fallback)
    }

    pub fn next_request(&mut self) -> Option<Request> {
        // Saves go first, so that none is left behind a request to quit.
        let save = self.cx.saves.requests.pop_front().map(Request::Storage);
        save.or_else(|| self.cx.host.requests.pop_front())
    }

    pub fn drain_cues(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cx.audio.drain()
    }

    pub fn hum(&self) -> Option<Hum> {
        self.cx.audio.hum.filter(|_| self.is_animated())
    }

    /// It plays while anything moves in a window that has the focus.
    pub fn music(&self) -> Option<Music> {
        let Context { graphics, audio, settings, controls, .. } = &self.cx;
        let music =
            Music { style: graphics.moment().style, swell: audio.swell, volume: settings.music as f32 };
        (self.is_animated() && controls.focused).then_some(music)
    }

    /// Whether the platform should hide the pointer and send [`Input::Look`].
    pub fn captures_pointer(&self) -> bool {
        self.cx.controls.focused
            && self.cx.controls.device != Device::Touch
            && self.screen().captures_pointer()
    }

    /// Whether quitting now would lose something, for a platform that cannot wait for a dialog.
    pub fn has_unsaved_work(&self) -> bool {
        self.layers.iter().any(|layer| layer.screen.has_unsaved_work())
    }

    pub fn workers(&mut self) -> &mut Workers {
        &mut self.cx.graphics.workers
    }

    /// Whether something is open that a browser's Back should close, in place of leaving the page.
    pub fn can_go_back(&self) -> bool {
        self.layers.len() > 1 && self.screen().is_closable()
    }

    pub fn go_back(&mut self) {
        if self.can_go_back() {
            // It is Escape in all but the device, which decides the controls that are shown.
            let device = self.cx.controls.device;
            for down in [true, false] {
                self.input(Input::Key { key: Key::Escape, down, repeat: false, text: None });
            }
            self.cx.controls.device = device;
        }
    }

    /// The kind of the field that is open, for which a phone should raise its keyboard.
    pub fn open_field(&self) -> Option<FieldKind> {
        self.layers.last().filter(|layer| layer.ui.is_editing())?.ui.focused_field()
    }

    pub fn screen(&self) -> &dyn Screen {
        &*self.layers.last().expect("there is always a screen").screen
    }

    pub fn context(&self) -> &Context {
        &self.cx
    }

    fn is_animated(&self) -> bool {
        self.screen().is_animated(&self.cx)
    }

    /// Runs the top screen's interface without drawing. Returns the event if it went unused.
    fn pass(&mut self, event: Option<UiEvent>) -> Option<UiEvent> {
        let layer = top(&mut self.layers);
        let cx = &mut self.cx;
        let painter = self.frames.blind_painter();
        let navigable = layer.screen.is_navigable();
        Ui::run(painter, Palette::new(cx.settings.light_interface), &mut layer.ui, navigable, event, |ui| {
            layer.screen.interface(ui, cx)
        })
    }
}

fn top(layers: &mut [Layer]) -> &mut Layer {
    layers.last_mut().expect("there is always a screen")
}
