//! Two windows on one home, under random play, wins, edits, renames, backups, reloads and kills. Whatever
//! the user has not given up must be there at the next start, and in any backup.

use app::{Input, Link, Start};
use game::Recording;
use game::progress::{Course, Progress};
use game::quest::QuestRules;
use maze::random::Random;
use maze::{Maze, MazeOptions, generate};
use storage::{LibraryRequest, MemoryStore, Revision, SavedRun};

use crate::session::{Session, TO_ESCAPE, TODAY};
use crate::shared_home::SharedHome;

/// What the user is owed, worked out from what the windows showed.
#[derive(Default)]
struct Owed {
    runs: Vec<Recording>,
    /// Won or restarted. Another window may still show an earlier state of one, which is not owed.
    given_up: Vec<Recording>,
    edits: Vec<Maze>,
    levels_cleared: u32,
    /// The records and medals.
    earned: Progress,
    /// The texts of saved mazes.
    mazes: Vec<String>,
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
        let loaded = home.load();
        assert_eq!(loaded.problems, [""; 0]);
        assert!(loaded.progress.level > self.levels_cleared, "a level is lost after {history:?}");
        let mut with_earned = loaded.progress.clone();
        with_earned.merge(self.earned.clone());
        assert_eq!(loaded.progress, with_earned, "a record or a medal is lost after {history:?}");
        let mazes = home.mazes();
        for text in &self.mazes {
            assert!(mazes.iter().any(|(_, kept)| kept == text), "a maze is lost after {history:?}");
        }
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
        3 => Start::Escape {
            maze: generate(&MazeOptions { seed: TODAY, ..MazeOptions::default() }).unwrap(),
            course: Course::Daily { seed: TODAY },
        },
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

/// Edits that began from a maze go back to it, whatever it is called by now, and touch no other.
fn save_edits(window: &mut Session<SharedHome>, owed: &mut Owed) {
    let home = window.storage.store.clone();
    let edited = edited_maze(window);
    let drafts = window.app.context().saves.drafts();
    let draft = drafts.iter().find(|draft| facing_east(&draft.maze) == edited).unwrap().clone();
    let before = home.mazes();
    window.save_maze();
    let after = home.mazes();
    let is_origin = |text: &String| draft.revision == Some(Revision::of(text));
    let is_name_reused = before.iter().any(|(name, text)| *name == draft.name && !is_origin(text));
    if before.iter().any(|(_, text)| is_origin(text)) && !is_name_reused {
        assert_eq!(after.len(), before.len(), "the edits have left their maze");
    }
    owed.edits.retain(|maze| *maze != edited);
    owed.mazes.retain(|text| !is_origin(text));
    owed.mazes.extend(after.into_iter().filter(|maze| !before.contains(maze)).map(|(_, text)| text));
}

/// Does one of the things that may come at any moment, and says which.
fn interrupt(
    window: &mut Session<SharedHome>,
    owed: &Owed,
    backups: &mut Vec<String>,
    random: &mut Random,
) -> &'static str {
    let home = window.storage.store.clone();
    match (random.below(3), random.pick(backups), random.pick(&home.mazes())) {
        (0, Some(backup), _) => {
            let before = home.load().runs;
            window.import(backup);
            for run in
                home.load().runs.iter().filter(|run| before.iter().all(|old| old.recording != run.recording))
            {
                let is_overtaken =
                    |old: &SavedRun| old.order < run.order && extends(&old.recording, &run.recording);
                assert!(!before.iter().any(is_overtaken), "an import goes backwards");
            }
            "import"
        }
        (1, _, Some((from, _))) => {
            window.ask_library(LibraryRequest::Rename {
                from: from.clone(),
                to: random.next_u64().to_string(),
            });
            "rename"
        }
        _ => {
            let backup = window.export();
            let elsewhere = SharedHome::default();
            Session::open(elsewhere.clone(), Start::Title).import(&backup);
            owed.check(&elsewhere, &["an export to an empty home"]);
            backups.push(backup);
            "export"
        }
    }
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
            window.play_until(|_| false);
            // The window may end at any moment of the walk out through the gate.
            let at_the_gate = home.load().progress;
            window.wait(1.5);
            assert_eq!((window.screen(), home.load().progress), ("win", at_the_gate));
            owed.give_up(&window.game().recording());
            owed.levels_cleared = owed.levels_cleared.max(level.filter(|_| is_next).unwrap_or(0));
            owed.earned.merge(window.app.context().saves.progress.clone());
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
        ("workshop", 4 | 5) if window.app.has_unsaved_work() => {
            save_edits(window, owed);
            "save edits"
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
        let mut random = Random::new(seed, "keeping");
        let home = SharedHome::default();
        let mut owed = Owed::default();
        let mut windows = [(); 2].map(|()| Session::open(home.clone(), Start::Campaign));
        let mut backups = Vec::new();
        let mut history = Vec::new();
        for _ in 0..140 {
            let window = &mut windows[random.below(2) as usize];
            history.push(match random.chance(0.15) {
                true => interrupt(window, &owed, &mut backups, &mut random),
                false => act(window, &mut owed, &mut random),
            });
            owed.check(&home, &history);
        }
        all.extend(history);
    }
    let playing = ["kill", "continue", "win", "pause", "restart", "leave", "begin a quest"];
    for step in
        playing.into_iter().chain(["edit", "discard edits", "save edits", "rename", "export", "import"])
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
    assert_eq!(home.load().runs.iter().map(SavedRun::ticks).collect::<Vec<_>>(), [66, 360]);
}

#[test]
fn restarting_and_discarding_ask_first() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    session.wait(1.0);
    session.press("Escape ArrowDown Enter Enter");
    assert_eq!((session.screen(), session.game().ticks()), ("pause", 60));
    let mut later = session.relaunch();
    later.choose("More > Unfinished");
    later.press("Tab Enter Enter");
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
