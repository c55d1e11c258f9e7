//! A whole workshop frame at 1920x1080 while panning over 100,000 cells, from afar to close up.

use divan::Bencher;
use glam::vec2;

use app::{App, Input, Launch, Start};
use maze::{MazeOptions, generate};

/// Notches of the wheel. Each enlarges by a fifth.
const ZOOMS: [u8; 5] = [0, 2, 5, 10, 18];

fn main() {
    divan::main();
}

fn options() -> MazeOptions {
    MazeOptions { cols: 416, rows: 241, ..MazeOptions::default() }
}

fn bench_panning(bencher: Bencher, start: Start, notches: u8) {
    let mut app = App::new(Launch { start, ..Launch::default() });
    app.resize(1920, 1080, 1.0);
    // Part of the way through the carving, if there is one.
    (0..360).for_each(|_| app.update(1.0 / 60.0));
    app.input(Input::PointerMove(vec2(900.0, 500.0)));
    app.input(Input::Wheel(notches.into()));
    app.input(Input::PointerButton { down: true });
    app.draw();
    let mut angle = 0.0_f32;
    bencher.bench_local(|| {
        angle += 0.1;
        app.input(Input::PointerMove(vec2(900.0, 500.0) + 60.0 * vec2(angle.cos(), angle.sin())));
        app.update(1.0 / 60.0);
        app.draw().frame.pixels()[0]
    });
}

#[divan::bench(args = ZOOMS, sample_count = 40)]
fn solved(bencher: Bencher, notches: u8) {
    bench_panning(
        bencher,
        Start::Edit { name: "Large".into(), maze: generate(&options()).unwrap() },
        notches,
    );
}

#[divan::bench(args = ZOOMS, sample_count = 40)]
fn carving(bencher: Bencher, notches: u8) {
    bench_panning(bencher, Start::Carve(Some(options())), notches);
}
