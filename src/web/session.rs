//! The app in a page: its frames, its sound and its requests.

use app::{App, Device, Input, Launch, Link, Request, SEED_LIMIT, Timing, Workers};
use settings::Settings;
use sound::Mixer;
use storage::Storage;

use crate::message::{Message, PageFacts};
use crate::store::BrowserStore;
use crate::{library, link, page, questions};

const SCREENSHOT: &str = "mirror-maze.png";
/// A frame that comes this many seconds before it is due is drawn, for the next would be late.
const EARLINESS: f64 = 0.003;

pub struct Session {
    pub app: App,
    storage: Storage<BrowserStore>,
    /// None until a gesture has let the page make sound.
    mixer: Option<Mixer>,
    samples: Vec<[f32; 2]>,
    timing: Timing,
    was_moving: bool,
    /// Workers have gone with a picture that was never shown.
    owes_frame: bool,
    /// The seconds of the frames passed over, for a screen that wants fewer than the display shows.
    skipped: f64,
    /// What the address says.
    link: Link,
}

impl Session {
    pub fn new(facts: PageFacts) -> Session {
        let PageFacts { link, fragment, seed, touch, light, reduced_motion, can_fill_screen } = facts;
        let defaults = Settings { light_interface: light, reduced_motion, ..Settings::default() };
        let (storage, mut loaded) = Storage::open(BrowserStore, defaults);
        let (start, problem) = link::follow(&link, &fragment, seed % u64::from(SEED_LIMIT));
        loaded.problems.extend(problem);
        let device = if touch { Device::Touch } else { Device::Keyboard };
        let app = App::new(Launch {
            start,
            is_link: true,
            loaded,
            seed,
            today: Some(page::today),
            device,
            offers_fullscreen: can_fill_screen,
            clock: Some(page::seconds),
            baking: render::BakePolicy::FRUGAL,
            ..Launch::default()
        });
        Session {
            app,
            storage,
            mixer: None,
            samples: Vec::new(),
            timing: Timing::default(),
            was_moving: false,
            owes_frame: false,
            skipped: 0.0,
            link: Link::AsOpened,
        }
    }

    pub fn receive(&mut self, message: Message, file: &[u8]) {
        match message {
            Message::Start(facts) => *self = Session::new(facts),
            Message::Resize { width, height, density } => self.app.resize(width, height, density),
            Message::Speaker { rate } => self.mixer = Some(Mixer::new(rate)),
            Message::Workers { count } => {
                let workers = std::mem::replace(self.app.workers(), Workers::new(count));
                self.owes_frame |= workers.has_unseen_picture();
            }
            Message::Back => self.app.go_back(),
            Message::Suspend => self.app.suspend(),
            Message::File { name } => match library::open_dropped(&name, file) {
                Ok(dropped) => self.app.input(Input::Dropped(dropped)),
                Err(error) => self.warn(error),
            },
            Message::Ask { question } => {
                let answer = questions::answer(question, &self.app, self.timing);
                page::answer(&answer.unwrap_or_else(|error| serde_json::json!({"error": error.to_string()})));
            }
            Message::Event(event) => {
                if let Some(input) = event.into_input() {
                    self.app.input(input);
                }
            }
        }
        // At once, since full screen is granted only during a gesture and a closing page has no next frame.
        self.serve();
    }

    pub fn warn(&mut self, problem: impl ToString) {
        self.app.input(Input::Problem(problem.to_string()));
    }

    /// Lets time pass, and returns the pixels if they have changed.
    pub fn frame(&mut self, interval: f64) -> Option<&[u8]> {
        let interval = interval + std::mem::take(&mut self.skipped);
        if self.was_moving && interval + EARLINESS < self.app.frame_interval() {
            self.skipped = interval;
            return None;
        }
        if !self.was_moving {
            self.app.idle(interval);
        }
        let is_due = self.app.needs_frame();
        if is_due {
            self.app.update(if self.was_moving { interval } else { 0.0 });
            self.serve();
        }
        self.was_moving = false;
        let collects = std::mem::take(&mut self.owes_frame) || self.app.workers().has_unseen_picture();
        (is_due || collects).then(|| {
            let began = page::seconds();
            let elsewhere = self.app.workers().seconds();
            self.app.workers().open(!is_due);
            self.app.draw_world();
            if let Some((order, bands)) = self.app.workers().take_order() {
                bands.enumerate().for_each(|(worker, columns)| page::order(order, worker, columns));
            }
            let world = page::seconds() - began;
            let picture = self.app.draw_interface();
            let interface = page::seconds() - began - world;
            // The workers' time counts only as far as it outlasts this thread's.
            let waited =
                elsewhere.map_or(0.0, |seconds| (seconds - interface - self.timing.present).max(0.0));
            self.timing = Timing { interval, world: world + waited, interface, present: 0.0 };
            picture.frame.bytes()
        })
    }

    pub fn presented(&mut self, present: f64) {
        self.timing.present = present;
        self.app.report(self.timing);
        self.was_moving = self.app.needs_frame();
    }

    pub fn sound(&mut self, frames: usize) -> &[u8] {
        self.samples.resize(frames, [0.0; 2]);
        if let Some(mixer) = &mut self.mixer {
            mixer.set_volume(self.app.context().settings.volume as f32);
            mixer.set_hum(self.app.hum());
            mixer.set_music(self.app.music());
            mixer.fill(&mut self.samples);
        }
        bytemuck::cast_slice(&self.samples)
    }

    fn serve(&mut self) {
        while let Some(request) = self.app.next_request() {
            match request {
                // The browser pastes by itself, on the same keys.
                Request::Quit | Request::Paste => {}
                Request::ChooseFile => page::choose_file(),
                Request::Copy(text) => page::copy(&text),
                Request::Share(link) => page::share(&link),
                Request::ToggleFullscreen => page::toggle_fullscreen(),
                Request::Screenshot(frame) => match library::download_png(SCREENSHOT, &frame) {
                    Ok(()) => self.app.input(Input::Notice(format!("Downloading {SCREENSHOT}"))),
                    Err(error) => self.warn(error),
                },
                Request::Library(id, request) => {
                    let reply = library::serve(&mut self.storage, request);
                    self.app.input(Input::Reply(id, reply));
                }
                Request::Storage(request) => {
                    for input in self.storage.serve(request).into_iter().map(Input::from) {
                        self.app.input(input);
                    }
                }
            }
        }
        if std::mem::replace(&mut self.link, self.app.link()) != self.link
            && let Some(query) = link::query(self.link)
        {
            page::set_query(&query);
        }
        for cue in self.app.drain_cues() {
            if let Some(mixer) = &mut self.mixer {
                mixer.play(cue);
            }
        }
    }
}
