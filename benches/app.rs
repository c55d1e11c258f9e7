//! A whole frame of the game, with no window, in a million cells against three hundred.
//!
//! The small maze is cut from the middle of the large one and the two take turns, frame by frame,
//! so that they show nearly the same views on the same machine. Run with `cargo bench --bench app`.
//! With `-- looks` it times changes of theme instead.

use std::time::Instant;

use app::{App, Input, Launch, Start};
use game::TICK_SECONDS;
use maze::lattice::{Cell, Side};
use maze::{Maze, MazeOptions, generate};
use render::Clock;
use settings::{Key, RenderScale};

const FRAMES: usize = 170;
/// Where the small maze lies in the large one. Its corners keep their classes there.
const CORNER: Cell = Cell::new(660, 380);

fn main() {
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().unwrap();
    if std::env::args().any(|argument| argument == "looks") {
        return changes_of_look(generate(&MazeOptions { seed: 7, ..MazeOptions::default() }).unwrap());
    }
    let mut large =
        generate(&MazeOptions { seed: 1, cols: 1320, rows: 758, ..MazeOptions::default() }).unwrap();
    let mut small = Maze::closed(23, 13, |_| true);
    let inside = |cell: Cell| Cell::new(cell.col + CORNER.col, cell.row + CORNER.row);
    for cell in small.cells().collect::<Vec<_>>() {
        Side::ALL.into_iter().for_each(|side| _ = small.set_wall(cell, side, large.wall(inside(cell), side)));
    }
    let [start, orb, key, gate] = [(11, 6), (12, 6), (4, 3), (18, 10)].map(|(col, row)| Cell::new(col, row));
    small.start = start;
    small.orb = Some(orb);
    small.keys = vec![key];
    small.gate = Some(gate);
    large.start = inside(start);
    large.orb = Some(inside(orb));
    large.keys = vec![inside(key)];
    large.gate = Some(inside(gate));
    large.heading = small.heading;

    println!(
        "1920x1080 on {} threads; median milliseconds, with the interface's part",
        rayon::current_num_threads()
    );
    let mut large = open(large, None);
    press(&mut large, "KeyM");
    (0..10).for_each(|_| _ = frame(&mut large));
    press(&mut large, "KeyM");
    // Measured before the second game exists.
    print_peak_memory("a million cells");
    let mut small = open(small, None);
    (0..10).for_each(|_| _ = frame(&mut small));

    println!("{:<12}{:>16}{:>18}{:>8}{:>12}", "map", "299 cells", "1,000,560 cells", "ratio", "map adds");
    let mut usual_interface = None;
    for (name, key) in [("shut", "ShiftLeft"), ("open", "KeyM"), ("large", "Tab"), ("unfolded", "KeyU")] {
        let mut times = [Vec::new(), Vec::new()];
        [&mut small, &mut large].into_iter().for_each(|app| press(app, key));
        for _ in 0..FRAMES {
            times[0].push(frame(&mut small));
            times[1].push(frame(&mut large));
        }
        let [few, many] =
            times.map(|times| [0, 1].map(|part| median(times.iter().map(|time| time[part]).collect())));
        let shown = |[whole, interface]: [f64; 2]| format!("{whole:.2} ({interface:.2})");
        // Against the same frames without the map, since the views differ from row to row.
        let map = few[1] - *usual_interface.get_or_insert(few[1]);
        let added = 100.0 * map / (few[0] - map);
        println!("{name:<12}{:>16}{:>18}{:>8.2}{added:>11.0}%", shown(few), shown(many), many[0] / few[0]);
    }
}

/// The longest frame while themes are baked and switched, and the memory once all are kept.
fn changes_of_look(maze: Maze) {
    // A clock makes it a game that is being played, whose frames do not wait.
    let mut app = open(maze, Some(|| 0.0));
    let first = frame(&mut app)[0];
    let mut times = Vec::new();
    for key in ["KeyT", "KeyL", "KeyT", "KeyL"].repeat(3) {
        press(&mut app, key);
        times.extend((0..50).map(|_| frame(&mut app)[0]));
    }
    let longest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "first frame {first:.0} ms; then with L and T pressed: median {:.1} ms, longest {longest:.1} ms",
        median(times)
    );
    print_peak_memory("every theme");
}

fn print_peak_memory(with: &str) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory with {with}: {}", peak.trim());
    }
}

/// The game at full size, turning on the spot, with its opening hints gone.
fn open(maze: Maze, clock: Option<Clock>) -> App {
    let mut launch = Launch { clock, start: Start::Explore { maze, options: None }, ..Launch::default() };
    launch.loaded.settings.render_scale = RenderScale::Fixed(1.0);
    let mut app = App::new(launch);
    app.resize(1920, 1080, 1.0);
    (0..40).for_each(|_| app.update(0.25));
    app.input(Input::key(Key::ArrowLeft, true));
    app
}

fn press(app: &mut App, code: &str) {
    [true, false].into_iter().for_each(|down| app.input(Input::key(Key::named(code).unwrap(), down)));
}

/// Milliseconds for a whole frame, and for its interface.
fn frame(app: &mut App) -> [f64; 2] {
    let started = Instant::now();
    app.update(TICK_SECONDS);
    app.draw_world();
    let world_drawn = Instant::now();
    std::hint::black_box(app.draw_interface());
    [started, world_drawn].map(|since| since.elapsed().as_secs_f64() * 1000.0)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
