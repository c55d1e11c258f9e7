//! The fixed tick and the automatic render scale.

use app::{Input, Timing};
use maze::lattice::Cell;

use crate::session::Session;

#[test]
fn the_walk_is_the_same_at_any_frame_rate() {
    let hashes = [24, 60, 144, 1000].map(|rate| {
        let mut session = Session::exploring();
        let begun = session.game().ticks();
        session.hold("KeyW", true);
        (0..2 * rate).for_each(|_| session.app.update(1.0 / f64::from(rate)));
        assert_eq!(session.game().ticks() - begun, 120);
        session.game().state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn a_stall_or_a_nonsense_time_is_no_leap() {
    let mut session = Session::exploring();
    let begun = session.game().ticks();
    session.hold("KeyW", true);
    [2.0, f64::NAN, -1.0, f64::INFINITY].into_iter().for_each(|seconds| session.app.update(seconds));
    assert_eq!(session.game().ticks() - begun, 15);
    assert!(session.game().maze().contains(Cell::containing(session.game().pose().position)));
}

#[test]
fn the_automatic_scale_settles_within_the_budget_and_comes_back() {
    let mut session = Session::exploring();
    session.app.resize(100, 60, 1.0);
    session.app.allow_backdrop(true);
    // A machine on which a full-size world takes this many milliseconds.
    let mut settle = |full: f64| {
        let mut scales = Vec::new();
        for _ in 0..8 {
            let scale = session.app.draw().backdrop.map_or(1.0, |small| small.width() as f64 / 100.0);
            let timing = Timing { world: full / 1000.0 * scale * scale, present: 0.001, ..Timing::default() };
            (0..31).for_each(|_| session.app.report(timing));
            scales.push(scale);
        }
        assert_eq!(scales[5..], [scales[7]; 3], "it must not hunt");
        scales[7]
    };
    assert_eq!([10.0, 28.0, 500.0, 8.0].map(&mut settle), [1.0, 0.72, 0.5, 1.0]);
}

#[test]
fn a_camera_at_rest_is_drawn_at_full_size_however_slow_the_machine() {
    let mut session = Session::exploring();
    session.app.resize(100, 60, 1.0);
    session.app.allow_backdrop(true);
    (0..62).for_each(|_| session.app.report(Timing { world: 0.5, ..Timing::default() }));
    let mut width_after_a_second = |is_turning: bool| {
        session.hold("ArrowLeft", is_turning);
        for _ in 0..60 {
            session.app.update(1.0 / 60.0);
            session.app.draw();
        }
        session.app.draw().backdrop.map_or(100, |small| small.width())
    };
    assert_eq!([true, false, true].map(&mut width_after_a_second), [50, 100, 50]);
}

#[test]
fn the_title_asks_for_thirty_frames_a_second_and_none_without_the_focus() {
    let mut session = Session::at_title();
    assert_eq!((session.app.needs_frame(), session.app.frame_interval()), (true, 1.0 / 30.0));
    session.send(Input::Focus(false));
    session.frame();
    session.wait(1.0);
    assert_eq!((session.app.needs_frame(), session.app.idle_seconds()), (false, None));
    session.send(Input::Focus(true));
    session.press("Enter");
    assert_eq!(session.app.frame_interval(), 0.0);
}
