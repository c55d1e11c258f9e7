//! Time and peak memory of making and solving mazes. Cells a second should hardly fall with size.

use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher};

use maze::{Algorithm, Distances, MazeOptions, format, generate};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const CELLS: [u32; 3] = [10_000, 100_000, 1_000_000];

fn main() {
    divan::main();
}

fn square(cells: u32) -> MazeOptions {
    let rows = (cells / 2).isqrt();
    MazeOptions { cols: cells / rows, rows, ..MazeOptions::default() }
}

/// A new seed each time, as the length of Wilson's walks varies widely.
fn bench_generating(bencher: Bencher, mut options: MazeOptions) {
    bencher.counter(ItemsCount::new(options.cols * options.rows)).bench_local(|| {
        options.seed += 1;
        generate(&options)
    });
}

#[divan::bench(args = CELLS, sample_count = 5)]
fn wilson(bencher: Bencher, cells: u32) {
    bench_generating(bencher, square(cells));
}

#[divan::bench(args = CELLS, sample_count = 5)]
fn wilson_on_four_rows(bencher: Bencher, cells: u32) {
    bench_generating(bencher, MazeOptions { cols: cells / 4, rows: 4, ..MazeOptions::default() });
}

#[divan::bench(args = CELLS, sample_count = 5)]
fn backtracker(bencher: Bencher, cells: u32) {
    bench_generating(bencher, MazeOptions { algorithm: Algorithm::Backtracker, ..square(cells) });
}

#[divan::bench(args = CELLS, sample_count = 5)]
fn solve(bencher: Bencher, cells: u32) {
    let maze = generate(&square(cells)).unwrap();
    bencher.counter(ItemsCount::new(cells)).bench(|| Distances::from(&maze, maze.start));
}

#[divan::bench(args = CELLS, sample_count = 5)]
fn write_and_read(bencher: Bencher, cells: u32) {
    let maze = generate(&square(cells)).unwrap();
    bencher.counter(ItemsCount::new(cells)).bench(|| format::parse(&format::to_text(&maze)));
}
