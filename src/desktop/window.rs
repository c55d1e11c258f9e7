//! The event loop: it feeds the app, times and presents its frames, and sleeps when it can.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use app::{App, Input, Launch, Request, Timing};
use files::Home;
use storage::Storage;

use crate::clipboard::Clipboard;
use crate::gamepad::{Gamepads, Pad};
use crate::pacing::Pacer;
use crate::picker::Picker;
pub use crate::placement::WindowOptions;
use crate::placement::WindowPlacement;
use crate::pointer::Capture;
use crate::present::{Adapter, GpuSearch, PresentError, Presenter, PresenterChoice};
use crate::speaker::Speaker;
use crate::worker::{FileTask, FileWorker};
use crate::{display, exits, icon, layout, translate};

const TITLE: &str = "Mirror Maze";
/// How often an idle window looks at the gamepads, with one connected and with none.
const PAD_POLL: Duration = Duration::from_millis(20);
const PAD_SEARCH: Duration = Duration::from_millis(1000);
const DISPLAY_POLL: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    Display(#[from] display::DisplayError),
    #[error("cannot open a window: {0}")]
    Refused(#[from] winit::error::OsError),
    #[error(transparent)]
    NoPresenter(#[from] PresentError),
    #[error("cannot present the picture: {0}")]
    Present(PresentError),
    #[error("the display went away: {0}")]
    Lost(winit::error::EventLoopError),
}

/// Opens the window and plays until it is closed.
pub fn run(launch: Launch, storage: Storage<Home>, options: WindowOptions) -> Result<(), WindowError> {
    let event_loop = display::connect()?;
    #[cfg(windows)]
    super::console::close_if_ours();
    let proxy = event_loop.create_proxy();
    let window_loop = WindowLoop {
        app: App::new(launch),
        options,
        window: None,
        presenter: None,
        gpu_search: GpuSearch::default(),
        picker: Picker::default(),
        placement: None,
        clipboard: None,
        rate_read_at: None,
        has_pointer: false,
        worker: FileWorker::start(storage, move |input| drop(proxy.send_event(input))),
        speaker: Speaker::open(),
        gamepads: Gamepads::open(),
        pad: Pad::default(),
        capture: Capture::default(),
        pacer: Pacer::new(Instant::now()),
        size: PhysicalSize::default(),
        occluded: false,
        was_focused: false,
        was_moving: false,
        title: "",
        failure: None,
    };
    let (window_loop, ended) = exits::run_saving(event_loop, window_loop, WindowLoop::save);
    let failure = window_loop.borrow_mut().failure.take();
    failure.map_or(ended.map_err(WindowError::Lost), Err)
}

struct WindowLoop {
    app: App,
    options: WindowOptions,
    window: Option<Arc<Window>>,
    presenter: Option<Presenter>,
    gpu_search: GpuSearch,
    picker: Picker,
    placement: Option<WindowPlacement>,
    clipboard: Option<Clipboard>,
    /// When the display's refresh rate was last asked for.
    rate_read_at: Option<Instant>,
    /// Whether the pointer is over the window.
    has_pointer: bool,
    worker: FileWorker,
    speaker: Speaker,
    gamepads: Gamepads,
    pad: Pad,
    capture: Capture,
    pacer: Pacer,
    size: PhysicalSize<u32>,
    occluded: bool,
    was_focused: bool,
    /// Whether the last frame asked for another, so that the time since then is to be played.
    was_moving: bool,
    /// The screen that the title names.
    title: &'static str,
    failure: Option<WindowError>,
}

impl WindowLoop {
    /// Saves what is under way, and waits until it is on the disk.
    fn save(&mut self) {
        self.app.suspend();
        while let Some(request) = self.app.next_request() {
            match request {
                Request::Storage(request) => self.worker.send(FileTask::Storage(request)),
                Request::Library(id, request) => self.worker.send(FileTask::Library(id, request)),
                Request::Screenshot(frame) => self.worker.send(FileTask::Screenshot(frame)),
                // The rest need a window.
                _ => {}
            }
        }
        self.worker.wait();
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let attributes = WindowPlacement::open(event_loop, self.options, self.app.context().settings.window);
        self.create_window(event_loop, attributes)?;
        if self.options.presenter == PresenterChoice::Auto {
            self.gpu_search = GpuSearch::start();
        }
        Ok(())
    }

    fn create_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<(), WindowError> {
        let attributes = attributes.with_title(TITLE).with_window_icon(icon::draw());
        // Wayland's desktops group and name a window by this, and X11's by the program's name.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes,
            "mirror-maze",
            "mirror-maze",
        );
        let window = self.window.insert(Arc::new(event_loop.create_window(attributes.clone())?));
        self.placement = Some(WindowPlacement::new(&attributes, window.scale_factor()));
        self.clipboard = Clipboard::connect(window);
        self.presenter = Some(Presenter::open(window, self.options.presenter)?);
        for label in layout::labels() {
            self.app.input(label);
        }
        self.measure();
        Ok(())
    }

    fn take_gpu(&mut self, window: &Arc<Window>, adapter: &Adapter) -> Result<(), WindowError> {
        // A window takes one presenter at a time.
        self.presenter = None;
        let presenter =
            Presenter::on(window, adapter).or_else(|_| Presenter::open(window, PresenterChoice::Software));
        self.presenter = Some(presenter?);
        self.measure();
        window.request_redraw();
        Ok(())
    }

    /// Goes on in software, if the GPU has failed and was not asked for.
    fn lose_presenter(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        cause: PresentError,
    ) -> Result<(), WindowError> {
        let was_gpu = self.presenter.as_ref().is_some_and(Presenter::is_gpu);
        // wgpu panics if the surface of a lost device is dropped.
        std::mem::forget(self.presenter.take());
        if !was_gpu || self.options.presenter != PresenterChoice::Auto {
            return Err(WindowError::Present(cause));
        }
        self.app.input(Input::Problem(format!("The GPU failed, so the game goes on without it: {cause}")));
        // That surface keeps its window, on which Windows then shows nothing else. Only Wayland cannot hide one.
        if window.is_visible().is_none() {
            self.presenter = Some(Presenter::open(window, PresenterChoice::Software)?);
            self.measure();
            return Ok(());
        }
        let attributes = WindowPlacement::in_place_of(window);
        self.capture.set(window, false, false);
        self.title = "";
        self.was_focused = false;
        window.set_visible(false);
        self.create_window(event_loop, attributes)
    }

    /// Takes note of the window's size and state.
    fn measure(&mut self) {
        let Some(window) = &self.window else { return };
        let is_gpu = self.presenter.as_ref().is_some_and(Presenter::is_gpu);
        self.size = window.inner_size();
        self.app.allow_backdrop(is_gpu);
        self.app.resize(self.size.width as usize, self.size.height as usize, window.scale_factor());
        self.app.input(Input::Fullscreen(window.fullscreen().is_some()));
        self.capture.measure(window);
        self.rate_read_at = None;
    }

    /// Wayland names a window's display only once it has been drawn, and never says that it moved.
    fn follow_display(&mut self, window: &Window) {
        if self.rate_read_at.is_none_or(|at| at.elapsed() > DISPLAY_POLL) {
            let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            self.pacer.set_display(rate, self.presenter.as_ref().is_some_and(Presenter::is_gpu));
            self.rate_read_at = Some(Instant::now());
        }
    }

    fn remember_window(&mut self, is_closing: bool) {
        if let (Some(placement), Some(window)) = (&mut self.placement, &self.window)
            && let Some(state) = placement.settle(window, self.app.context().settings.window, is_closing)
        {
            self.app.remember_window(state);
        }
    }

    fn is_hidden(&self) -> bool {
        self.occluded || self.size.width == 0 || self.size.height == 0
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let (false, Some(window)) = (self.is_hidden(), self.window.clone()) else { return Ok(()) };
        self.poll_gamepads();
        self.look(Capture::overdue);
        self.follow_display(&window);
        let Some(presenter) = &mut self.presenter else { return Ok(()) };
        let (interval, played) = self.pacer.begin(Instant::now(), self.app.frame_interval());
        if !self.was_moving {
            self.app.idle(interval);
        }
        self.app.update(if self.was_moving { played } else { 0.0 });
        let started = Instant::now();
        self.app.draw_world();
        let world = started.elapsed().as_secs_f64();
        let picture = self.app.draw_interface();
        let interface = started.elapsed().as_secs_f64() - world;
        match presenter.present(picture) {
            Ok(present) => {
                self.app.report(Timing { interval, world, interface, present: present.as_secs_f64() })
            }
            Err(cause) => self.lose_presenter(event_loop, &window, cause)?,
        }
        self.was_moving = self.app.needs_frame();
        Ok(())
    }

    /// Tells the capture something, and passes on the motion that this settles.
    fn look(&mut self, tell: impl FnOnce(&mut Capture) -> Option<Vec2>) {
        if let Some(motion) = tell(&mut self.capture) {
            self.app.input(Input::Look(motion));
        }
    }

    fn poll_gamepads(&mut self) {
        let polled = self.gamepads.poll();
        let now = if self.app.context().controls.focused { polled } else { Pad::default() };
        translate::pad(std::mem::replace(&mut self.pad, now), now, |input| self.app.input(input));
    }

    /// Does what the app has asked for since the last call.
    fn serve(&mut self, event_loop: &ActiveEventLoop, window: &Window) {
        while let Some(request) = self.app.next_request() {
            match request {
                Request::Quit => event_loop.exit(),
                Request::ToggleFullscreen => {
                    window.set_fullscreen(
                        window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                    );
                }
                Request::Copy(text) => {
                    if let Some(clipboard) = &mut self.clipboard {
                        clipboard.write(text);
                    }
                }
                Request::Share(link) => self.app.input(match &mut self.clipboard {
                    Some(clipboard) => {
                        clipboard.write(link);
                        Input::Notice("Link copied. The Gallery opens it, as does --maze.".to_owned())
                    }
                    None => Input::Problem(
                        "There is no clipboard here; `generate --link` prints a link".to_owned(),
                    ),
                }),
                Request::Paste => {
                    if let Some(text) = self.clipboard.as_ref().and_then(Clipboard::read) {
                        self.app.input(Input::Paste(text));
                    }
                }
                Request::ChooseFile => self.picker.show(window, self.worker.clone()),
                Request::Storage(request) => self.worker.send(FileTask::Storage(request)),
                Request::Library(id, request) => self.worker.send(FileTask::Library(id, request)),
                Request::Screenshot(frame) => self.worker.send(FileTask::Screenshot(frame)),
            }
        }
        self.speaker.set_volume(self.app.context().settings.volume as f32);
        self.speaker.set_hum(self.app.hum());
        self.speaker.set_music(self.app.music());
        for cue in self.app.drain_cues() {
            self.speaker.play(cue);
        }
        self.capture.set(window, self.app.captures_pointer(), self.has_pointer);
        if self.capture.is_held() != self.app.context().controls.is_captured {
            self.app.input(Input::Captured(self.capture.is_held()));
        }
        let name = self.app.screen().name();
        if std::mem::replace(&mut self.title, name) != name {
            window.set_title(&if name == "title" { TITLE.to_owned() } else { format!("{TITLE} - {name}") });
        }
    }

    fn check(&mut self, event_loop: &ActiveEventLoop, result: Result<(), WindowError>) {
        if let Err(cause) = result {
            self.failure = Some(cause);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Input> for WindowLoop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open(event_loop);
            self.check(event_loop, opened);
        }
    }

    /// The time spent asleep passes before the events that end it, which may depend on it.
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if !self.was_moving {
            self.app.idle(self.pacer.skip(Instant::now()));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, input: Input) {
        self.app.input(input);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.window.as_ref().is_none_or(|window| window.id() != id) {
            return;
        }
        match (&event, &mut self.placement) {
            (&WindowEvent::CursorMoved { position, .. }, _) => {
                self.has_pointer = true;
                self.look(|capture| capture.cursor_moved(translate::point(position)));
            }
            (WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. }, _) => {
                self.look(Capture::flush)
            }
            (WindowEvent::CursorLeft { .. }, _) => self.has_pointer = false,
            (WindowEvent::Resized(_), Some(placement)) => placement.note_change(),
            _ => {}
        }
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.frame(event_loop);
                self.check(event_loop, drawn);
            }
            WindowEvent::CloseRequested => self.app.close(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Moved(_) => {
                self.measure()
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            // Some systems say that a new window has lost a focus that it never had.
            WindowEvent::Focused(focused) if focused || self.was_focused => {
                self.was_focused = true;
                self.app.input(Input::Focus(focused));
            }
            WindowEvent::DroppedFile(path) => self.worker.send(FileTask::Open(path)),
            event => translate::window_event(&event, |input| self.app.input(input)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.look(|capture| capture.report(vec2(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = self.window.clone() else { return };
        let now = Instant::now();
        self.was_moving &= !self.is_hidden();
        if !self.was_moving {
            self.app.idle(self.pacer.skip(now));
            self.poll_gamepads();
        }
        if let Some(adapter) = self.gpu_search.take(self.app.captures_pointer()) {
            let taken = self.take_gpu(&window, &adapter);
            self.check(event_loop, taken);
        }
        self.remember_window(false);
        self.serve(event_loop, &window);
        let flow = if self.is_hidden() {
            ControlFlow::Wait
        } else if !self.app.needs_frame() {
            let poll = if self.gamepads.is_connected() { PAD_POLL } else { PAD_SEARCH };
            ControlFlow::WaitUntil(
                now + self.app.idle_seconds().map_or(poll, |idle| poll.min(Duration::from_secs_f64(idle))),
            )
        } else if now < self.pacer.due() {
            ControlFlow::WaitUntil(self.pacer.due())
        } else {
            // Whatever input is waiting is read before the redraw, so it reaches this very frame.
            window.request_redraw();
            ControlFlow::Wait
        };
        event_loop.set_control_flow(flow);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.remember_window(true);
        // These must go while the display's connection is still there.
        self.presenter = None;
        self.clipboard = None;
        self.window = None;
    }
}
