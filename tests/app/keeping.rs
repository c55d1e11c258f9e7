//! Two windows on one home, under random play, links, reloads and kills. Whatever the user has not
//! given up must be there at the next start.

use std::cell::RefCell;
use std::rc::Rc;

use app::{Input, Link, Start};
use game::Recording;
use game::progress::Course;
use game::quest::QuestRules;
use maze::random::Random;
use maze::{Maze, MazeOptions, generate};
use settings::Settings;
use storage::{MemoryStore, Storage, Store, StoreError};

use crate::session::{Session, TO_ESCAPE, TODAY};

#[derive(Clone, Default)]
struct SharedHome(Rc<RefCell<MemoryStore>>);

impl Store for SharedHome {
    fn names(&self) -> Vec<String> {
        self.0.borrow().names()
    }

    fn read(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.0.borrow().read(name)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.0.borrow_mut().write(name, text)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.0.borrow_mut().remove(name)
    }
}

/// What the user is owed, worked out from what the windows showed.
#[derive(Default)]
struct Owed {
    runs: Vec<Recording>,
    /// Won or restarted. Another window may still show an earlier state of one, which is not owed.
    given_up: Vec<Recording>,
    edits: Vec<Maze>,
    levels_cleared: u32,
}

fn extends(later: &Recording, earlier: &Recording) -> bool {
    let start = later.playback().take(earlier.commands.ticks() as usize);
    later.maze == earlier.maze && start.eq(earlier.playback())
}

impl Owed {
    fn give_up(&mut self, run: &Recording) {
        self.given_up.push(run.clone());
    }

    fn check(&self, home: &SharedHome, history: &[&str]) {
        let (_, loaded) = Storage::open(home.0.borrow().clone(), Settings::default());
        assert_eq!(loaded.problems, [""; 0]);
        assert!(loaded.progress.level > self.levels_cleared, "a level is lost after {history:?}");
        for run in self.runs.iter().filter(|run| !self.given_up.iter().any(|gone| extends(gone, run))) {
            assert!(
                loaded.runs.iter().any(|kept| extends(&kept.recording, run)),
                "a run is lost after {history:?}"
            );
        }
        for maze in &self.edits {
            assert!(
                loaded.drafts.iter().any(|kept| facing_east(&kept.maze) == *maze),
                "edits are lost after {history:?}"
            );
        }
    }
}

fn link(random: &mut Random) -> Start {
    let maze = |seed| generate(&MazeOptions::sized(9, 5, seed)).unwrap();
    let (number, seed) = (1 + random.below(2), random.below(2).into());
    match random.below(7) {
        0 => Start::Campaign,
        1 => Start::Escape {
            maze: generate(&MazeOptions::level(number, 1)).unwrap(),
            course: Course::level(number),
        },
        2 => Start::Escape { maze: maze(seed), course: Course::Custom { seed: Some(seed) } },
        3 => Start::Escape { maze: maze(TODAY), course: Course::Daily { seed: TODAY } },
        4 => Start::Quest { maze: Some(maze(seed)), rules: QuestRules::new(seed) },
        5 => Start::Edit { name: "Mine".into(), maze: maze(random.next_u64()) },
        _ => Start::Title,
    }
}

/// Walking in faces the way that the viewpoint does, so the heading is left out of comparisons.
fn facing_east(maze: &Maze) -> Maze {
    let mut maze = maze.clone();
    maze.heading = 0.0;
    maze
}

/// The workshop's maze, as walking into it shows.
fn edited_maze(window: &mut Session<SharedHome>) -> Maze {
    window.press("KeyV");
    let maze = facing_east(window.game().maze());
    window.press("KeyV");
    maze
}

/// Does one thing in a window, and says what.
fn act(window: &mut Session<SharedHome>, owed: &mut Owed, random: &mut Random) -> &'static str {
    let home = window.storage.store.clone();
    match (window.screen(), random.below(10)) {
        (_, 0) => {
            *window = Session::open(home, link(random));
            "kill"
        }
        (screen, 1 | 2) => {
            if screen == "play" && window.game().ticks() > 0 && !window.game().is_over() {
                owed.runs.push(window.game().recording());
            }
            window.send(Input::Terminate);
            *window = Session::open(home, link(random));
            "end and follow a link"
        }
        ("title", _) => {
            let offers = window.app.context().saves.runs().len().min(1)
                + window.app.context().saves.drafts().len().min(1);
            window.press(&("ArrowDown ".repeat(random.below(offers as u32 + 1) as usize) + "Enter"));
            if window.screen() == "play" && window.game().hints().is_none() {
                *window = Session::open(home, Start::Title);
            }
            "continue"
        }
        ("play", 3) if window.game().mode().name() == "escape" => {
            let level = (1..5)
                .find(|&number| *window.game().maze() == generate(&MazeOptions::level(number, 1)).unwrap());
            let is_next = level == Some(window.app.context().saves.progress.level);
            window.win();
            owed.give_up(&window.game().recording());
            owed.levels_cleared = owed.levels_cleared.max(level.filter(|_| is_next).unwrap_or(0));
            window.press("Escape");
            "win"
        }
        ("play", 4..=6) if window.game().ticks() > 0 && !window.game().is_over() => {
            window.press("Escape");
            owed.runs.push(window.game().recording());
            "pause"
        }
        ("play", _) => {
            // The turn makes each stretch of play unlike every other.
            window.send(Input::Look(glam::vec2(1.0 + random.below(2000) as f32, 0.0)));
            window.wait(if random.chance(0.2) { 11.0 } else { 0.2 });
            "play"
        }
        ("pause", 3 | 4) if window.game().quest().is_none() => {
            owed.give_up(&window.game().recording());
            window.press("ArrowDown Enter ArrowRight Enter");
            assert_eq!(window.game().ticks(), 0);
            "restart"
        }
        ("pause", 5 | 6) => {
            window.press("Escape Escape ArrowUp Enter");
            "leave"
        }
        ("workshop", 3) if window.app.has_unsaved_work() => {
            let discarded = edited_maze(window);
            owed.edits.retain(|maze| *maze != discarded);
            window.press("Escape ArrowRight Enter");
            "discard edits"
        }
        ("workshop", _) => {
            let before = edited_maze(window);
            window.press(["KeyX", "KeyA KeyA KeyX"][random.below(2) as usize]);
            owed.edits.retain(|maze| *maze != before);
            if window.app.has_unsaved_work() {
                owed.edits.push(edited_maze(window));
            }
            "edit"
        }
        ("quest introduction", _) => {
            window.press("Enter");
            "begin a quest"
        }
        _ => {
            window.press("Escape");
            "back"
        }
    }
}

#[test]
fn nothing_that_was_not_given_up_is_ever_gone() {
    let mut all = Vec::new();
    for seed in 0..12 {
        let (mut random, home, mut owed) =
            (Random::new(seed, "keeping"), SharedHome::default(), Owed::default());
        let mut windows = [(); 2].map(|()| Session::open(home.clone(), Start::Campaign));
        let mut history = Vec::new();
        for _ in 0..100 {
            history.push(act(&mut windows[random.below(2) as usize], &mut owed, &mut random));
            owed.check(&home, &history);
        }
        all.extend(history);
    }
    for step in
        ["kill", "continue", "win", "pause", "restart", "leave", "edit", "discard edits", "begin a quest"]
    {
        assert!(all.contains(&step), "no {step}");
    }
}

#[test]
fn two_windows_that_continue_one_run_keep_both_versions() {
    let home = SharedHome::default();
    let play = |window: &mut Session<SharedHome>, seconds| {
        window.wait(seconds);
        window.press("Escape");
    };
    play(&mut Session::open(home.clone(), Start::Campaign), 1.0);
    let [mut busy, mut idle] = [(); 2].map(|()| Session::open(home.clone(), Start::Campaign));
    play(&mut busy, 5.0);
    play(&mut idle, 0.1);
    assert!(idle.notices().contains("Both versions are kept"));
    let (_, loaded) = Storage::open(home, Settings::default());
    assert_eq!(loaded.runs.iter().map(|run| run.recording.commands.ticks()).collect::<Vec<_>>(), [66, 360]);
}

#[test]
fn restarting_and_discarding_ask_first() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    session.wait(1.0);
    session.press("Escape ArrowDown Enter Enter");
    assert_eq!((session.screen(), session.game().ticks()), ("pause", 60));
    let mut later = session.relaunch();
    later.press(&("Tab ".repeat(6) + "Enter Tab Tab Tab Tab Enter Tab Enter Enter"));
    assert_eq!((later.screen(), later.relaunch().app.context().saves.runs().len()), ("unfinished", 1));
    later.press("Enter ArrowRight Enter");
    assert_eq!(later.storage.store, MemoryStore::default());
}

#[test]
fn the_link_follows_the_game() {
    let maze = generate(&MazeOptions::default()).unwrap();
    let mut session = Session::open(
        MemoryStore::default(),
        Start::Escape { maze, course: Course::Custom { seed: Some(0) } },
    );
    assert_eq!(session.app.link(), Link::AsOpened);
    session.press("Escape ArrowUp Enter");
    assert_eq!(session.app.link(), Link::Title);
    session.press(TO_ESCAPE);
    session.win();
    session.press("Enter");
    assert_eq!(session.app.link(), Link::Level { number: 2, seed: 1 });
}
