//! A platform in miniature: the app, storage in memory, and a user's hands.

use glam::{Vec2, vec2};

use app::{App, Input, Launch, Request, Start, TouchPhase};
use game::{Action, Bot, Command, Game, TICK_SECONDS};
use maze::{MazeOptions, generate};
use render::Frame;
use settings::{Key, Settings};
use storage::{LibraryRequest, MemoryStore, Storage, Store};

pub const TODAY: u64 = 20_240_229;

/// From a title with nothing unfinished, to the escape levels.
pub const TO_ESCAPE: &str = "Tab Tab Enter Enter";

pub struct Session<S = MemoryStore> {
    pub app: App,
    pub storage: Storage<S>,
    /// The requests that were not for the storage.
    pub requests: Vec<Request>,
    /// As a browser does for a moment after Escape.
    pub refuses_capture: bool,
}

impl Session {
    pub fn at_title() -> Session {
        Session::open(MemoryStore::default(), Start::Title)
    }

    /// On the first escape level, reached through the title.
    pub fn escaping() -> Session {
        let mut session = Session::at_title();
        session.press(TO_ESCAPE);
        session
    }

    pub fn exploring() -> Session {
        let options = MazeOptions { seed: 3, ..MazeOptions::default() };
        let start = Start::Explore { maze: generate(&options).unwrap(), options: Some(options) };
        Session::open(MemoryStore::default(), start)
    }

    /// The session after a kill: nothing but the store is left.
    pub fn relaunch(&self) -> Session {
        Session::open(self.storage.store.clone(), Start::Title)
    }
}

impl<S: Store> Session<S> {
    pub fn open(store: S, start: Start) -> Session<S> {
        let (storage, loaded) = Storage::open(store, Settings::default());
        let mut app = App::new(Launch {
            start,
            loaded,
            seed: 5,
            today: Some(|| TODAY),
            can_quit: true,
            ..Launch::default()
        });
        app.resize(960, 540, 1.0);
        Session { app, storage, requests: Vec::new(), refuses_capture: false }
    }

    pub fn send(&mut self, input: Input) {
        self.app.input(input);
        self.serve();
    }

    pub fn hold(&mut self, code: &str, down: bool) {
        self.send(Input::key(key(code), down));
    }

    /// Presses and releases each of some keys, named with spaces between.
    pub fn press(&mut self, codes: &str) {
        for code in codes.split_whitespace() {
            self.hold(code, true);
            self.hold(code, false);
        }
    }

    pub fn click(&mut self, x: f32, y: f32) {
        self.send(Input::PointerMove(vec2(x, y)));
        self.send(Input::PointerButton { down: true });
        self.send(Input::PointerButton { down: false });
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, x: f32, y: f32) {
        self.send(Input::Touch { id, phase, at: vec2(x, y) });
    }

    pub fn tap(&mut self, x: f32, y: f32) {
        self.touch(9, TouchPhase::Start, x, y);
        self.touch(9, TouchPhase::End, x, y);
    }

    /// Taps the middle of some words.
    pub fn tap_on(&mut self, words: &str) {
        let survey = self.app.survey();
        let (placed, _) = survey.texts.iter().find(|(_, text)| text == words).expect(words);
        let at = placed.rect.centre() * survey.scale;
        self.tap(at.x, at.y);
    }

    /// Clicks on each of some buttons in turn, by their labels with `>` between.
    pub fn choose(&mut self, labels: &str) {
        for label in labels.split('>').map(str::trim) {
            self.wait(0.5);
            let survey = self.app.survey();
            let (placed, _) = survey.texts.iter().rfind(|(_, text)| text == label).expect(label);
            let at = placed.rect.centre() * survey.scale;
            self.click(at.x, at.y);
            while self.screen() == "working" {
                self.wait(TICK_SECONDS);
            }
        }
    }

    /// All the words on the screen.
    pub fn texts(&mut self) -> Vec<String> {
        self.app.survey().texts.into_iter().map(|(_, text)| text).collect()
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK_SECONDS).round() as u32 {
            self.app.update(TICK_SECONDS);
            self.serve();
        }
    }

    /// Plays one tick with a stick and the mouse, as the bot would. Returns whether there is more to do.
    pub fn follow(&mut self, bot: &mut Bot) -> bool {
        let Some(command) = bot.command(self.game()) else { return false };
        self.obey(command);
        true
    }

    /// Plays one tick with a stick, the mouse and the keys, so that the game is given this command.
    pub fn obey(&mut self, command: Command) {
        let handedness = if self.game().mirrored() { -1.0 } else { 1.0 };
        let left = vec2(f32::from(command.strafe) * handedness, command.forward.into()) / 127.0;
        self.send(Input::Sticks { left, right: Vec2::ZERO });
        self.send(Input::Look(vec2(f32::from(command.turn) * handedness / -9.0, 0.0)));
        if command.beam {
            self.press("KeyF");
        }
        if command.action == Action::USE {
            self.press("KeyR");
        }
        self.wait(TICK_SECONDS);
    }

    /// Plays until `done`, or else to the end of the run.
    pub fn play_until(&mut self, done: impl Fn(&Game) -> bool) {
        let mut bot = Bot::racing();
        while !done(self.game()) && self.follow(&mut bot) {
            assert!(self.game().seconds() < 600.0, "the bot is lost");
        }
        self.send(Input::Sticks { left: Vec2::ZERO, right: Vec2::ZERO });
    }

    pub fn win(&mut self) {
        self.play_until(|_| false);
        self.wait(1.5);
        assert_eq!(self.screen(), "win");
    }

    pub fn screen(&self) -> &'static str {
        self.app.screen().name()
    }

    pub fn game(&self) -> &Game {
        self.app.screen().game().expect("a run is on screen")
    }

    pub fn settings(&self) -> &Settings {
        &self.app.context().settings
    }

    pub fn notices(&self) -> String {
        self.app.context().notices.texts().collect::<Vec<_>>().join("\n")
    }

    pub fn frame(&mut self) -> Frame {
        self.app.draw().frame.clone()
    }

    pub fn serve(&mut self) {
        while let Some(request) = self.app.next_request() {
            match request {
                Request::Storage(request) => {
                    self.storage.serve(request).into_iter().for_each(|input| self.app.input(input.into()))
                }
                Request::Library(id, request) if !matches!(request, LibraryRequest::Export { .. }) => {
                    self.app.input(Input::Reply(id, self.storage.serve_library(request)))
                }
                other => self.requests.push(other),
            }
        }
        let is_held = self.app.captures_pointer() && !self.refuses_capture;
        if is_held != self.app.context().controls.is_captured {
            self.app.input(Input::Captured(is_held));
        }
    }
}

pub fn key(code: &str) -> Key {
    Key::named(code).expect("a key of that name")
}
