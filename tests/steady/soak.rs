//! Random input across every mode and screen, with resizes: no panic, and flat memory.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec2, vec2};

use app::{App, Input, Launch, Request, Start, TouchPhase};
use game::house::ROOMS;
use game::progress::Course;
use game::{Bot, TICK_SECONDS};
use maze::lattice::Cell;
use maze::random::Random;
use maze::{MazeOptions, generate};
use settings::{Action, Key, Settings};
use storage::{Dropped, MemoryStore, Storage};

use super::{LIVE_BYTES, alone, press};

const SCREENS: [&str; 12] = [
    "title",
    "house",
    "room cleared",
    "play",
    "pause",
    "watch",
    "win",
    "help",
    "settings",
    "custom",
    "records",
    "workshop",
];

/// The places of the buttons that lead from a new player's title to everything behind it. The first three are runs.
const ENTRIES: [&[usize]; 12] =
    [&[2, 0], &[3, 0], &[3, 1], &[0], &[1], &[2, 1], &[2, 2], &[4, 0], &[4, 1], &[4, 2], &[4, 3], &[4, 4]];

fn entry(index: usize) -> String {
    ENTRIES[index].iter().map(|&tabs| "Tab ".repeat(tabs) + "Enter ").collect()
}

struct Monkey {
    app: App,
    storage: Storage<MemoryStore>,
    random: Random,
    size: Vec2,
    seconds: f64,
    seen: BTreeSet<&'static str>,
}

impl Monkey {
    fn input(&mut self) {
        let Monkey { app, random, .. } = self;
        let mut unit = || vec2(random.unit() as f32, random.unit() as f32);
        let (at, left, right) = (unit() * self.size, unit() * 2.0 - 1.0, unit() * 2.0 - 1.0);
        let menu = ["Tab", "Enter", "Enter", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PadSouth"];
        let bound = Settings::default().bindings.keys(*random.pick(&Action::ALL).unwrap())[0].unwrap();
        let any = Key::all().nth(random.below(Key::all().count() as u32) as usize).unwrap();
        let phases = [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel];
        match random.below(200) {
            0..50 => press(app, random.pick(&menu).unwrap()),
            50..80 => press(app, bound.code()),
            80..100 => app.input(Input::key(any, random.chance(0.4))),
            100..120 => app.input(Input::PointerMove(at)),
            120..145 => app.input(Input::PointerButton { down: random.chance(0.5) }),
            145..165 => app.input(Input::Touch {
                id: random.below(3).into(),
                phase: *random.pick(&phases).unwrap(),
                at,
            }),
            165..175 => app.input(Input::Sticks { left, right }),
            175..183 => app.input(Input::Look(left * 500.0)),
            183..191 => app.input(Input::Wheel(left.x * 9.0)),
            191..194 => app.input(Input::Focus(random.chance(0.8))),
            194..197 => self.resize(),
            197 => app.input(Input::PointerLeave),
            198 => app.close(),
            _ => {
                let options = MazeOptions {
                    cols: 2 + random.below(12),
                    rows: 1 + random.below(6),
                    ..MazeOptions::default()
                };
                app.input(Input::Dropped(Dropped::Maze {
                    name: "maze.json".into(),
                    maze: generate(&options).unwrap(),
                }));
            }
        }
    }

    fn resize(&mut self) {
        let [width, height] = [(); 2]
            .map(|()| if self.random.chance(0.1) { self.random.below(3) } else { self.random.below(420) });
        self.size = vec2(width as f32, height as f32);
        self.app.resize(width as usize, height as usize, 0.5 + self.random.unit() * 2.0);
        self.app.allow_backdrop(self.random.chance(0.5));
    }

    fn frame(&mut self, seconds: f64) {
        self.app.update(seconds);
        self.seconds += seconds;
        // Every screen is drawn when first seen, and now and then after that.
        if self.seen.insert(self.app.screen().name()) || self.random.chance(seconds) {
            self.app.draw();
        }
        while let Some(request) = self.app.next_request() {
            if let Request::Storage(request) = request {
                for answer in self.storage.serve(request).into_iter().map(Input::from) {
                    assert!(!matches!(answer, Input::Problem(_)), "{answer:?}");
                    self.app.input(answer);
                }
            }
        }
        if let Some(game) = self.app.screen().game() {
            assert!(game.maze().contains(Cell::containing(game.pose().position)));
        }
    }

    /// Starts a session afresh from what was saved, and opens an entry of the title.
    fn relaunch(&mut self, keys: &str) {
        let (storage, mut loaded) =
            Storage::open(std::mem::take(&mut self.storage.store), Settings::default());
        // What is unfinished would add rows to the title.
        (loaded.runs, loaded.drafts) = Default::default();
        assert_eq!(loaded.problems, [""; 0]);
        loaded.settings.bindings = Settings::default().bindings;
        self.storage = storage;
        self.app = App::new(Launch {
            loaded,
            seed: self.random.next_u64(),
            today: Some(|| 20_240_229),
            ..Launch::default()
        });
        self.resize();
        self.frame(TICK_SECONDS);
        press(&mut self.app, keys);
    }

    /// Chance alone would never see the end of a run.
    fn play_to_win(&mut self) {
        let (mut bot, until) = (Bot::racing(), self.seconds + 60.0);
        while let Some(command) =
            self.app.screen().game().and_then(|game| bot.command(game)).filter(|_| self.seconds < until)
        {
            let left = vec2(command.strafe.into(), command.forward.into()) / 127.0;
            self.app.input(Input::Sticks { left, right: Vec2::ZERO });
            self.app.input(Input::Look(vec2(f32::from(command.turn) / -9.0, 0.0)));
            self.frame(TICK_SECONDS);
        }
        (0..8).for_each(|_| self.frame(0.25));
        if self.app.screen().name() == "win" {
            press(&mut self.app, "Tab Tab Enter");
            self.frame(TICK_SECONDS);
        }
    }

    /// A puzzle that leads to no other room ends on a card, from which the House can be seen.
    fn clear_a_puzzle(&mut self) {
        let start = Start::Room { maze: ROOMS[0].maze(), course: Course::Puzzle { seed: None } };
        self.app = App::new(Launch { start, ..Launch::default() });
        self.resize();
        self.play_to_win();
        press(&mut self.app, "Escape");
        self.romp(5.0);
    }

    fn romp(&mut self, seconds: f64) {
        let until = self.seconds + seconds;
        while self.seconds < until {
            self.input();
            let seconds = self.random.unit().powi(3) * 0.25;
            self.frame(seconds);
        }
    }
}

fn monkey(seed: u64) -> Monkey {
    let (storage, _) = Storage::open(MemoryStore::default(), Settings::default());
    let (app, random) = (App::new(Launch::default()), Random::new(seed, "monkey"));
    Monkey { app, storage, random, size: Vec2::ONE, seconds: 0.0, seen: BTreeSet::new() }
}

#[test]
fn random_input_on_each_entry_of_the_title_breaks_nothing() {
    alone(|| {
        let mut monkey = monkey(1);
        for index in 0..ENTRIES.len() {
            monkey.relaunch(&entry(index));
            if index < 3 {
                monkey.play_to_win();
            }
            monkey.romp(10.0);
        }
        // One room of each chapter, where the random keys find pieces to work.
        for number in [5, 11, 17, 24, 28, 34] {
            let start = Start::Room {
                maze: ROOMS[number - 1].maze(),
                course: Course::Room { number: number as u32 },
            };
            monkey.app = App::new(Launch { start, ..Launch::default() });
            monkey.resize();
            monkey.romp(10.0);
        }
        monkey.clear_a_puzzle();
        assert!(SCREENS.iter().all(|screen| monkey.seen.contains(screen)), "only {:?}", monkey.seen);
    });
}

#[test]
#[ignore = "plays an hour of game time, which takes minutes"]
fn an_hour_of_random_input_leaves_memory_flat() {
    alone(|| {
        let mut monkey = monkey(2);
        let mut at_rest = Vec::new();
        for round in 0.. {
            // Back to the title by whatever way each screen offers, all in one session.
            for _ in 0..400 {
                if monkey.app.screen().name() == "title" {
                    break;
                }
                let keys = if monkey.app.screen().name() == "pause" { "ArrowUp Enter" } else { "Escape" };
                press(&mut monkey.app, keys);
                monkey.input();
                monkey.frame(0.1);
            }
            // Which two looks are baked varies from round to round, and the store stands for the disk.
            let textures = monkey.app.context().graphics.renderer.texel_bytes();
            assert!(textures < 60_000_000, "{textures} bytes of textures");
            let stored: usize = monkey.storage.store.0.values().map(String::capacity).sum();
            // A round that did not find its way back still holds an open run.
            if monkey.app.screen().name() == "title" {
                at_rest.push(LIVE_BYTES.load(Relaxed) - textures - stored);
            }
            if monkey.seconds > 3600.0 {
                break;
            }
            press(&mut monkey.app, &entry(round % ENTRIES.len()));
            if round % 3 == 0 {
                monkey.play_to_win();
            }
            monkey.romp(25.0);
        }
        monkey.clear_a_puzzle();
        assert!(SCREENS.iter().all(|screen| monkey.seen.contains(screen)), "only {:?}", monkey.seen);
        let rare = ["quest setup", "quest introduction", "laboratory"];
        assert!(rare.iter().all(|screen| monkey.seen.contains(screen)), "only {:?}", monkey.seen);
        let third = at_rest.len() / 3;
        assert!(third >= 30, "only {} rounds came back to the title", at_rest.len());
        let [early, late] =
            [&at_rest[..third], &at_rest[2 * third..]].map(|part| *part.iter().max().unwrap());
        println!("{} rounds over {:?}: {early} bytes at rest, then {late}", at_rest.len(), monkey.seen);
        assert!(late < early + 4_000_000, "{early} bytes grew to {late}");
    });
}
