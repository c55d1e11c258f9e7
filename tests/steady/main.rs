//! Long runs with no window, under an allocator that counts.

mod reading;
mod soak;
mod workers;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec2, vec2};

use app::{App, Input, Launch, Start};
use game::house::puzzle_of_grade;
use game::progress::Course;
use game::quest::QuestEvent::{self, Ambushed, Found, GuardianWoke};
use game::quest::{QuestBot, QuestRules, Tactics};
use game::{Bot, Game, Rules, TICK_SECONDS};
use maze::{MazeOptions, generate};
use settings::{Key, RenderScale};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
/// Only those made on the threads that play: the test harness allocates as it likes.
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static ALLOCATED_BYTES: AtomicUsize = AtomicUsize::new(0);
/// These count every thread.
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

thread_local!(static PLAYS: Cell<bool> = const { Cell::new(false) });

fn count(bytes: usize) {
    if PLAYS.get() {
        ALLOCATIONS.fetch_add(1, Relaxed);
        ALLOCATED_BYTES.fetch_add(bytes, Relaxed);
    }
    PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        count(size);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Runs a test by itself, inside a pool of two threads as the game does.
fn alone(test: impl FnOnce() + Send) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.broadcast(|_| PLAYS.set(true));
    PEAK_BYTES.store(LIVE_BYTES.load(Relaxed), Relaxed);
    pool.install(test);
    pool.broadcast(|_| PLAYS.set(false));
}

fn press(app: &mut App, codes: &str) {
    for key in codes.split_whitespace().map(|code| Key::named(code).unwrap()) {
        [true, false].into_iter().for_each(|down| app.input(Input::key(key, down)));
    }
}

/// Plays a frame as the bot would. Returns whether the game saved itself, which does allocate.
fn play_frame(app: &mut App, bot: &mut Bot) -> bool {
    let command = bot.command(app.screen().game().unwrap()).expect("the level lasts long enough");
    let left = vec2(command.strafe.into(), command.forward.into()) / 127.0;
    app.input(Input::Sticks { left, right: Vec2::ZERO });
    app.input(Input::Look(vec2(f32::from(command.turn) / -9.0, 0.0)));
    app.update(TICK_SECONDS);
    app.draw();
    app.drain_cues().count();
    std::iter::from_fn(|| app.next_request()).count() > 0
}

#[test]
fn steady_play_allocates_nothing() {
    alone(|| {
        for (keys, scale) in [("KeyM KeyH", 1.0), ("KeyM Space KeyT", 0.5)] {
            let mut launch = Launch { start: Start::Campaign, ..Launch::default() };
            launch.loaded.progress.level = 7;
            launch.loaded.settings.render_scale = RenderScale::Fixed(scale);
            let (mut app, mut bot) = (App::new(launch), Bot::racing());
            app.resize(320, 180, 1.0);
            press(&mut app, keys);
            let mut allocating = Vec::new();
            for frame in 0..900 {
                let before = ALLOCATIONS.load(Relaxed);
                let saved = play_frame(&mut app, &mut bot);
                if frame >= 120 && !saved && ALLOCATIONS.load(Relaxed) != before {
                    allocating.push(frame);
                }
            }
            assert_eq!(allocating, [0; 0], "frames that allocated after {keys}");
        }
    });
}

#[test]
fn sweeping_the_beam_round_a_puzzle_allocates_nothing() {
    alone(|| {
        let start = Start::Room { maze: puzzle_of_grade(2, 5), course: Course::Puzzle { seed: None } };
        let mut app = App::new(Launch { start, ..Launch::default() });
        app.resize(320, 180, 1.0);
        press(&mut app, "KeyM");
        app.input(Input::key(Key::KeyF, true));
        // The first turn fills the caches.
        let [_, second] = [(); 2].map(|()| {
            let before = ALLOCATIONS.load(Relaxed);
            for _ in 0..80 {
                app.input(Input::Look(vec2(50.0, 0.0)));
                app.update(TICK_SECONDS);
                app.draw();
            }
            ALLOCATIONS.load(Relaxed) - before
        });
        assert!(second == 0 && app.screen().game().unwrap().beams().count() > 0, "{second}");
    });
}

#[test]
fn a_quest_allocates_only_when_an_encounter_begins_or_a_fight_ends() {
    alone(|| {
        let mut game =
            Game::new(generate(&MazeOptions::default()).unwrap(), Rules::quest(QuestRules::new(1)));
        let mut bot = QuestBot::new(Tactics::Sensible);
        while let Some(command) = bot.command(&game) {
            let before = ALLOCATIONS.load(Relaxed);
            game.tick(command);
            let is_due =
                |event: &QuestEvent| matches!(event, Found(_) | Ambushed { .. } | GuardianWoke { .. });
            assert!(
                ALLOCATIONS.load(Relaxed) == before || game.quest().unwrap().events().iter().any(is_due),
                "{:?}",
                game.quest().unwrap().events()
            );
        }
        let mut app = App::new(Launch { start: Start::Watch(game.recording()), ..Launch::default() });
        app.resize(320, 180, 1.0);
        while app.screen().game().unwrap().quest().unwrap().fight().is_none() {
            app.update(TICK_SECONDS);
        }
        // The first frames fill the caches of glyphs and figures.
        let allocations = [(); 40].map(|()| {
            let before = ALLOCATIONS.load(Relaxed);
            app.update(TICK_SECONDS);
            app.draw();
            ALLOCATIONS.load(Relaxed) - before
        });
        assert_eq!(allocations[28..], [0; 12], "{allocations:?}");
    });
}

#[test]
fn a_full_hd_game_stays_under_150_megabytes() {
    alone(|| {
        let (mut app, mut bot) = (App::new(Launch::default()), Bot::racing());
        app.resize(1920, 1080, 1.0);
        app.draw();
        for keys in ["Enter KeyM", "Space", "KeyL", "KeyL", "KeyL", "KeyT Tab"] {
            press(&mut app, keys);
            (0..3).for_each(|_| _ = play_frame(&mut app, &mut bot));
        }
        for _ in 0..3 {
            press(&mut app, "F4");
            app.draw();
        }
        assert_eq!(app.screen().name(), "laboratory");
        let peak = PEAK_BYTES.load(Relaxed);
        println!("the heap peaked at {:.1} MB", peak as f64 / 1e6);
        assert!(peak < 150_000_000, "{peak} bytes");
    });
}
