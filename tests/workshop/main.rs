//! The workshop, driven with no window. What it saves is how these tests see its maze.

mod building;
mod editing;
mod gallery;
mod rooms;
mod saving;
mod verdicts;
mod watching;

use std::path::PathBuf;

use glam::{DVec2, Vec2};
use tempfile::TempDir;

use app::screens::workshop::Layout;
use app::{App, Input, Launch, Request, Start};
use canvas::Rect;
use files::Home;
use maze::lattice::Cell;
use maze::{Maze, format};
use settings::{Key, Settings};
use storage::{LibraryRequest, RequestId, Storage};
use ui::map::MapView;

const WINDOW: Rect = Rect::new(0.0, 0.0, 1100.0, 700.0);

fn sample() -> Maze {
    format::parse(include_str!("../fixtures/maze-v1.json")).unwrap()
}

struct Bench {
    app: App,
    home: TempDir,
    has_quit: bool,
    /// The last link that was passed on.
    shared: Option<String>,
}

impl Bench {
    fn new(start: Start) -> Bench {
        let mut app = App::new(Launch { start, can_quit: true, ..Launch::default() });
        app.resize(WINDOW.w as usize, WINDOW.h as usize, 1.0);
        Bench { app, home: tempfile::tempdir().unwrap(), has_quit: false, shared: None }
    }

    fn with_sample() -> Bench {
        Bench::new(Start::Edit { name: "Sample".into(), maze: sample() })
    }

    fn library(&self) -> PathBuf {
        self.home.path().join("mazes")
    }

    fn send(&mut self, input: Input) {
        self.app.input(input);
        while self.app.screen().name() == "working" {
            self.app.update(0.0);
        }
        self.serve();
    }

    fn answer(&self, id: RequestId, request: LibraryRequest) -> Input {
        let (mut storage, _) = Storage::open(Home::under(self.home.path()), Settings::default());
        Input::Reply(id, storage.serve_library(request))
    }

    fn serve(&mut self) {
        while let Some(request) = self.app.next_request() {
            match request {
                Request::Library(id, request) => self.app.input(self.answer(id, request)),
                Request::Share(link) => self.shared = Some(link),
                Request::Quit => self.has_quit = true,
                _ => {}
            }
        }
    }

    /// Presses keys in turn, and chords such as "ControlLeft+KeyZ".
    fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            for down in [true, false] {
                chord.split('+').for_each(|code| self.send(Input::key(Key::named(code).unwrap(), down)));
            }
        }
    }

    /// Drags between two points of a maze that is shown whole. If they are one point, it clicks.
    fn drag(&mut self, maze: &Maze, from: DVec2, to: DVec2) {
        let board = Layout::of(WINDOW, 0.0).board;
        let [from, to] = [from, to].map(|point| MapView::fit(maze, board).to_screen(board, point));
        self.drag_on_screen(from, to);
    }

    fn drag_on_screen(&mut self, from: Vec2, to: Vec2) {
        for (at, down) in [(from, true), (to, false)] {
            self.send(Input::PointerMove(at));
            self.send(Input::PointerButton { down });
        }
    }

    fn click_between(&mut self, [col, row]: [i32; 2], [other_col, other_row]: [i32; 2]) {
        let middle = Cell::new(col, row).centre().midpoint(Cell::new(other_col, other_row).centre());
        self.drag(&sample(), middle, middle);
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * 20).for_each(|_| self.app.update(0.05));
    }

    fn status(&self) -> String {
        self.app.screen().status_text().unwrap()
    }

    /// Begins to save under a name and takes the maze from the request, which is never answered.
    fn maze(&mut self) -> Maze {
        self.press("ControlLeft+ShiftLeft+KeyS");
        let (_, LibraryRequest::Save { maze, .. }) = self.confirm_unanswered() else {
            panic!("expected a save")
        };
        maze
    }

    /// Presses Enter, and takes the request that follows.
    fn confirm_unanswered(&mut self) -> (RequestId, LibraryRequest) {
        for down in [true, false] {
            self.app.input(Input::key(Key::Enter, down));
        }
        let mut requests = std::iter::from_fn(|| self.app.next_request());
        match requests.find(|request| !matches!(request, Request::Storage(_))) {
            Some(Request::Library(id, request)) => (id, request),
            other => panic!("expected a request, not {other:?}"),
        }
    }
}
