//! The animation: its result, its controls and its counts.

use glam::vec2;

use app::screens::workshop::Show;
use app::{Input, Start, TouchPhase};
use maze::random::Random;
use maze::*;
use settings::Key;

use super::Bench;

fn options(seed: u64) -> MazeOptions {
    let (algorithm, outline) = (Algorithm::ALL[seed as usize % 2], Outline::ALL[seed as usize % 3]);
    MazeOptions { seed, algorithm, outline, mirrors: 0.8, ..MazeOptions::default() }
}

#[test]
fn the_animation_ends_in_the_instant_maze() {
    for options in (0..6).map(options) {
        let mut bench = Bench::new(Start::Carve(Some(options)));
        bench.wait(1);
        assert!(!bench.status().contains("Solved"));
        bench.wait(120);
        assert!(bench.status().contains("Solved"), "{}", bench.status());
        assert_eq!(bench.maze(), generate(&options).unwrap());
    }
}

#[test]
fn the_live_counts_match_a_full_count_at_every_step() {
    for options in (0..6).map(options) {
        let mut show = Show::carve(Generator::new(&options).unwrap());
        while !show.is_finished() {
            show.step_by_hand();
            let live = show.census();
            let counted = base::work::at_once(async |pace| Census::take(show.maze(), pace).await);
            assert_eq!((live.dead_ends, live.loops), (counted.dead_ends, counted.loops));
        }
        let maze = show.maze();
        let path = show.solved().unwrap().solving.path();
        assert_eq!((path.first(), path.last()), (Some(&maze.start), maze.gate.as_ref()));
        assert!(maze.keys.iter().all(|key| path.contains(key)));
        assert!(path.array_windows().all(|[from, to]| maze.exits(*from).any(|next| next == *to)));
    }
}

#[test]
fn pausing_stops_time_and_a_step_takes_one_step() {
    let mut bench = Bench::new(Start::Carve(Some(options(1))));
    bench.press("Space Period Period Period");
    bench.wait(5);
    assert_eq!(bench.status(), "Carving onward; 3 on the stack");
    bench.press("KeyF");
    bench.wait(1);
    assert!(bench.status().contains("Solved"));
    bench.press("KeyR Space");
    assert_eq!(bench.status(), "Searching breadth first; 1 on the frontier");
    assert_eq!(bench.maze(), generate(&options(1)).unwrap());
}

#[test]
fn starting_anew_in_mid_animation_leaves_nothing_behind() {
    let [first, second] = [0, 3].map(|seconds| {
        let mut bench = Bench::new(Start::Carve(Some(options(0))));
        bench.wait(seconds);
        bench.press("KeyC Period Period Period");
        // The same time must have passed, for the preview's lights flicker.
        bench.wait(3 - seconds);
        bench.app.draw().frame.clone()
    });
    assert!(first == second);
}

#[test]
fn a_size_is_typed_and_a_wrong_one_is_explained() {
    let mut bench = Bench::new(Start::Carve(Some(options(0))));
    bench.press("ArrowDown ArrowDown ArrowDown Digit1 Enter");
    assert!(bench.status().contains("1 cols by 13 rows is too small"), "{}", bench.status());
    bench.press("Digit1 Digit5 Enter");
    assert_eq!(bench.maze(), generate(&MazeOptions { cols: 15, ..options(0) }).unwrap());
}

#[test]
fn random_input_at_any_size_never_panics() {
    let keys = "Space Period KeyF KeyR KeyC KeyN KeyX KeyW KeyA KeyZ KeyY KeyS Delete Home Equal Minus Tab Enter \
                Enter ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight Backspace ControlLeft";
    let keys: Vec<_> = keys.split_whitespace().filter_map(Key::named).collect();
    let mut random = Random::new(4, "input");
    let mut bench = Bench::new(Start::Carve(None));
    let mut size = vec2(1100.0, 700.0);
    for step in 0..20_000 {
        let at = size * vec2(random.unit() as f32, random.unit() as f32);
        let phase = *random.pick(&[TouchPhase::Start, TouchPhase::Move, TouchPhase::End]).unwrap();
        bench.send(match random.below(8) {
            0 => Input::PointerMove(at),
            1 => Input::PointerButton { down: random.chance(0.5) },
            2 => Input::Wheel(random.between(-9, 9) as f32),
            3 => Input::Touch { id: random.below(3).into(), phase, at },
            _ => Input::key(*random.pick(&keys).unwrap(), random.chance(0.4)),
        });
        bench.app.update(0.05);
        if step % 400 == 0 {
            size = *random
                .pick(&[vec2(1.0, 1.0), vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(960.0, 540.0)])
                .unwrap();
            bench.app.resize(size.x as usize, size.y as usize, 1.0);
            assert_eq!(bench.app.draw().frame.width(), size.x as usize);
        }
        if bench.app.screen().name() == "title" {
            bench = Bench::new(Start::Carve(None));
        }
    }
}

#[test]
fn changing_the_options_leaves_an_opened_maze_alone_until_it_is_carved() {
    let mut bench = Bench::with_sample();
    bench.press("Enter Tab Tab Tab Tab Tab Tab Tab Tab Digit9 Enter");
    assert_eq!(bench.maze(), super::sample());
    bench.press("KeyC KeyF");
    bench.wait(1);
    assert_eq!(bench.maze().cols(), 9);
}
