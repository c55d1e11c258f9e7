//! Editing by pointer and by key, with undo, on the sample maze of 4 by 2 cells.

use app::{Input, TouchPhase};
use maze::Wall;
use maze::lattice::Cell;

use super::{Bench, WINDOW, sample};

fn wall_between(bench: &mut Bench, [col, row]: [i32; 2], [other_col, other_row]: [i32; 2]) -> Wall {
    let cell = Cell::new(col, row);
    bench.maze().wall(cell, cell.side_towards(Cell::new(other_col, other_row)).unwrap())
}

#[test]
fn a_click_cycles_a_side_and_the_rim_never_opens() {
    let mut bench = Bench::with_sample();
    for (cell, other, cycle) in [
        ([1, 0], [2, 0], [Wall::Mirror, Wall::Matte, Wall::Open]),
        ([2, 0], [2, -1], [Wall::Matte, Wall::Mirror, Wall::Matte]),
    ] {
        for wall in cycle {
            bench.click_between(cell, other);
            assert_eq!(wall_between(&mut bench, cell, other), wall);
        }
    }
}

#[test]
fn what_cannot_be_reached_is_named() {
    let mut bench = Bench::with_sample();
    bench.click_between([1, 0], [2, 0]);
    assert_eq!(bench.status(), "A key can't be reached from the start");
    bench.click_between([2, 1], [3, 1]);
    assert_eq!(bench.status(), "The gate and a key can't be reached");
    bench.press("ControlLeft+KeyZ ControlLeft+KeyZ");
    assert!(bench.status().contains("Solved"));
}

#[test]
fn pieces_are_dragged_to_free_cells_only() {
    let (mut bench, mut expected) = (Bench::with_sample(), sample());
    let mut drag = |[col, row]: [i32; 2], [to_col, to_row]: [i32; 2]| {
        bench.drag(&sample(), Cell::new(col, row).centre(), Cell::new(to_col, to_row).centre());
        bench.maze()
    };
    assert_eq!(drag([3, 0], [2, 0]), expected);
    assert_eq!(drag([3, 0], [3, -1]), expected);
    expected.keys[0] = Cell::new(0, 1);
    assert_eq!(drag([3, 0], [0, 1]), expected);
    expected.gate = Some(Cell::new(3, 0));
    assert_eq!(drag([3, 1], [3, 0]), expected);
    expected.orb = Some(Cell::new(1, 1));
    assert_eq!(drag([2, 0], [1, 1]), expected);
    expected.start = Cell::new(2, 1);
    assert_eq!(drag([0, 0], [2, 1]), expected);
}

#[test]
fn undo_and_redo_retrace_every_edit() {
    let mut bench = Bench::with_sample();
    let mut history = vec![sample()];
    for keys in ["KeyX", "KeyD KeyW KeyW Delete", "KeyW Delete", "KeyA KeyA KeyA KeyX"] {
        bench.press(keys);
        let maze = bench.maze();
        assert!(!history.contains(&maze), "{keys}");
        history.push(maze);
    }
    for earlier in history.iter().rev().skip(1).chain(&history[..1]) {
        bench.press("ControlLeft+KeyZ");
        assert_eq!(bench.maze(), *earlier);
    }
    assert!(!bench.app.has_unsaved_work());
    for later in &history[1..] {
        bench.press("ControlLeft+KeyY");
        assert_eq!(bench.maze(), *later);
    }
}

#[test]
fn one_key_walks_in_at_the_viewpoint_and_comes_back_to_the_edits() {
    let mut bench = Bench::with_sample();
    bench.click_between([2, 1], [3, 1]);
    let (edited, spot) = (bench.maze(), Cell::new(1, 1).centre());
    bench.drag(&sample(), spot, spot);
    bench.press("KeyV");
    let game = bench.app.screen().game().unwrap();
    assert_eq!((game.pose().position, game.maze().exits(Cell::new(3, 1)).count()), (spot, 0));
    bench.press("KeyV");
    assert_eq!(bench.maze(), edited);
}

#[test]
fn the_preview_follows_the_walls_and_the_viewpoint() {
    let mut bench = Bench::with_sample();
    let [left, top] = super::Layout::of(WINDOW, 0.0)
        .readout
        .unwrap()
        .at(0.0, 0.0)
        .to_array()
        .map(|edge| edge as usize + 20);
    let mut preview_after = |keys| {
        bench.press(keys);
        let frame = bench.app.draw().frame;
        (0..200 * 200).map(|at| frame.rgb(left + at % 200, top + at / 200)).collect::<Vec<_>>()
    };
    let first = preview_after("Home");
    assert!(preview_after("KeyX") != first && preview_after("ControlLeft+KeyZ") == first);
    assert!(preview_after("KeyA") != first && preview_after("KeyD") == first);
}

#[test]
fn panning_and_pinching_edit_nothing() {
    let mut bench = Bench::with_sample();
    // The middle of the board lies on a side.
    let middle = super::Layout::of(WINDOW, 0.0).board.centre();
    for (id, phase, spread) in
        [(1, TouchPhase::Start, 0.0), (2, TouchPhase::Start, 50.0), (2, TouchPhase::Move, 60.0)]
            .into_iter()
            .chain([(2, TouchPhase::End, 60.0), (1, TouchPhase::End, 0.0)])
    {
        bench.send(Input::Touch { id, phase, at: middle + spread });
    }
    bench.app.idle(1.0);
    bench.drag_on_screen(middle, middle + 40.0);
    assert!(!bench.app.has_unsaved_work());
    bench.press("Home");
    bench.app.idle(1.0);
    bench.drag_on_screen(middle, middle);
    assert!(bench.app.has_unsaved_work());
}
