//! The laboratory's pages.

use std::cell::Cell;

use app::{App, Launch, Start, TouchPhase, Workers};
use render::Frame;
use settings::RenderScale;
use storage::MemoryStore;

use crate::session::Session;

fn status(session: &mut Session) -> String {
    session.frame();
    session.app.screen().status_text().unwrap_or_default()
}

fn drag(session: &mut Session, [x, y]: [f32; 2], to: [f32; 2]) {
    session.wait(1.0);
    session.touch(1, TouchPhase::Start, x, y);
    session.touch(1, TouchPhase::Move, to[0], to[1]);
    session.touch(1, TouchPhase::End, to[0], to[1]);
}

fn is_alike(first: &Frame, second: &Frame, columns: std::ops::Range<usize>) -> bool {
    columns.into_iter().all(|x| (230..300).all(|y| first.rgb(x, y) == second.rgb(x, y)))
}

/// In the laboratory, after a sweep in which the frames of the first so many depths took one time, and the
/// rest another.
fn swept(quick_depths: u32, quick_seconds: f64, slow_seconds: f64) -> Session {
    swept_with_workers(0, quick_depths, quick_seconds, slow_seconds)
}

fn swept_with_workers(workers: usize, quick_depths: u32, quick_seconds: f64, slow_seconds: f64) -> Session {
    thread_local! {
        static READINGS: Cell<u32> = const { Cell::new(0) };
        static SCRIPT: Cell<(u32, f64, f64)> = const { Cell::new((0, 0.0, 0.0)) };
    }
    // The sweep reads it twice a frame, and times seven frames a depth.
    fn clock() -> f64 {
        let (quick_depths, quick, slow) = SCRIPT.get();
        let reading = READINGS.replace(READINGS.get() + 1);
        f64::from(reading % 2) * if reading < 2 * 7 * quick_depths { quick } else { slow }
    }
    READINGS.set(0);
    SCRIPT.set((quick_depths, quick_seconds, slow_seconds));
    let mut session = Session::exploring();
    let start = Start::Explore { maze: session.game().maze().clone(), options: None };
    session.app = App::new(Launch { start, clock: Some(clock), depth: Some(3), ..Launch::default() });
    *session.app.workers() = Workers::new(workers);
    session.app.resize(320, 180, 0.25);
    session.press("F2");
    while session.app.needs_frame() {
        session.frame();
    }
    session
}

#[test]
fn the_sweep_advises_the_deepest_depth_that_holds_the_rate_and_its_button_sets_it() {
    // The eighth depth, 12, is the first slow one.
    let mut session = swept(7, 0.016, 0.017);
    let advice = status(&mut session);
    assert!(advice.starts_with("Use depth 8: it holds 60 fps but"), "{advice}");
    session.choose("Play at 8");
    assert_eq!((session.screen(), session.app.context().graphics.view.depth()), ("play", 8));
    assert_eq!(session.notices(), "Normal depth is now 8 in Settings");
    assert_eq!(session.relaunch().settings().depth, 8);
}

#[test]
fn where_no_depth_with_mirrors_holds_the_rate_the_button_draws_fewer_pixels() {
    let mut session = swept(1, 0.016, 0.05);
    assert_eq!(status(&mut session), "No depth holds 60 fps at this size: draw 184x103 or less.");
    session.tap_on("Draw 160x90");
    assert_eq!(session.notices(), "Render scale is now 50% in Settings");
    let settings = session.relaunch().settings().clone();
    assert_eq!((settings.render_scale, settings.depth), (RenderScale::Fixed(0.5), 12));

    let mut hopeless = swept(0, 0.0, 0.5);
    hopeless.tap_on("Too slow");
    assert_eq!((hopeless.screen(), hopeless.settings().render_scale), ("laboratory", RenderScale::Automatic));
}

#[test]
fn the_advice_allows_for_the_workers_that_share_a_frame() {
    let advice = status(&mut swept_with_workers(2, 7, 0.032, 0.034));
    assert!(advice.starts_with("Use depth 8"), "{advice}");
}

#[test]
fn a_look_through_the_mirrors_counts_in_a_pause_too() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    session.press("Escape F4 F4 F2 Escape");
    session.win();
    assert!(session.app.context().saves.progress.best.is_empty());
}

#[test]
fn a_thumb_that_scrolls_over_the_charts_picks_no_depth_and_a_tap_does() {
    let mut session = swept(0, 0.0, 0.05);
    session.app.resize(390, 664, 1.0);
    let shows = |session: &mut Session, words: &str| session.texts().iter().any(|text| text == words);
    drag(&mut session, [350.0, 520.0], [350.0, 490.0]);
    assert!(shows(&mut session, "50.0 ms at depth 3") && shows(&mut session, "Draw 160x90"));
    session.wait(1.0);
    session.tap(360.0, 490.0);
    assert!(shows(&mut session, "50.0 ms at depth 1024") && shows(&mut session, "Draw 160x90"));
}

#[test]
fn the_wipe_shows_each_depth_on_its_side_and_follows_a_finger() {
    let mut session = Session::exploring();
    session.press("BracketLeft ".repeat(11).as_str());
    session.press("F2 Space");
    assert!(status(&mut session).starts_with("Depth 1024 goes"), "{}", status(&mut session));
    let split = session.frame();
    drag(&mut session, [330.0, 300.0], [0.0, 300.0]);
    let deep = session.frame();
    drag(&mut session, [5.0, 300.0], [630.0, 300.0]);
    let shallow = session.frame();
    assert!(is_alike(&split, &shallow, 10..315) && is_alike(&split, &deep, 325..620));
    assert!(!is_alike(&shallow, &deep, 10..315) && !is_alike(&shallow, &deep, 325..620));
}

#[test]
fn a_finger_picks_a_pixel_and_the_run_waits_untouched() {
    let mut session = Session::exploring();
    session.wait(0.5);
    let (pose, ticks) = (session.game().pose(), session.game().ticks());
    session.press("F2 Space Space");
    session.wait(1.0);
    session.tap(480.0, 539.0);
    assert!(
        status(&mut session).starts_with("This pixel shows the floor, 1.7 sides away"),
        "{}",
        status(&mut session)
    );
    session.hold("KeyQ", true);
    session.wait(1.0);
    session.hold("KeyQ", false);
    session.press("F2");
    assert_eq!((session.game().pose(), session.game().ticks()), (pose, ticks));
}

#[test]
fn a_run_that_was_studied_sets_no_record() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    session.press("F2 F2");
    assert_eq!(session.screen(), "laboratory");
    session.press("F2");
    assert!(session.notices().contains("sets no record"));
    session.win();
    assert!(session.app.context().saves.progress.best.is_empty());
}

#[test]
fn one_stray_key_costs_no_record() {
    let mut session = Session::open(MemoryStore::default(), Start::Campaign);
    // Each warning has gone before the next press, which therefore only warns again.
    for code in ["F2", "F2", "F4", "KeyG"] {
        session.press(code);
        assert!(session.screen() == "play" && session.notices().contains("Press again"), "{code}");
        session.wait(6.0);
    }
    for _ in 0..20 {
        session.hold("BracketLeft", true);
    }
    assert!(session.app.context().graphics.view.depth() == 1 && session.notices().contains("Press again"));
    session.win();
    assert_eq!(session.app.context().saves.progress.best.len(), 1);
}

#[test]
fn each_key_opens_its_pages_and_then_leaves() {
    let mut session = Session::exploring();
    for (key, pages) in [
        ("F2", &["Depth sweep"][..]),
        ("F4", &["Bounces", "Spans", "Cell by cell"]),
        ("KeyG", &["Clipping"]),
        ("KeyK", &["A reflection"]),
    ] {
        for page in pages {
            session.press(key);
            assert!(session.texts().iter().any(|text| text == page), "{page}");
        }
        session.press(key);
        assert_eq!(session.screen(), "play");
    }
}

#[test]
fn the_bounces_are_counted_at_the_depth_on_show_and_the_recursion_is_stepped() {
    let mut session = Session::exploring();
    session.press("F4");
    assert!(!status(&mut session).ends_with("0.00, 0.00, 0.00, 0.00, 0.00]"));
    session.press(&"BracketLeft ".repeat(20));
    assert!(status(&mut session).starts_with("[1.00, 0.00"));
    session.press("F4 F4");
    assert!(status(&mut session).ends_with("cell 1, [0.000, 1.000]"));
    session.press("BracketRight BracketRight");
    session.wait(2.0);
    assert!(status(&mut session).contains("cell 3,"));
}

#[test]
fn each_demo_has_a_second_step_whose_lines_move_as_you_walk() {
    let mut session = Session::exploring();
    for (key, title) in [("KeyG", "An opening"), ("KeyK", "A mirror")] {
        session.press(key);
        session.press("Space");
        let before = status(&mut session);
        assert!(session.texts().iter().any(|text| text == title));
        session.hold("KeyW", true);
        session.wait(0.3);
        session.hold("KeyW", false);
        assert_ne!(status(&mut session), before);
        session.press(key);
        assert_eq!(session.screen(), "play");
    }
}

#[test]
fn every_page_draws_at_every_size() {
    let mut session = Session::exploring();
    for [width, height] in [[1, 1], [7, 300], [300, 7], [320, 240], [390, 844], [1600, 450]] {
        session.app.resize(width, height, 1.0);
        session.press("F3");
        assert_eq!(session.frame().width(), width);
        session.press("F3 F2");
        for _ in 0..10 {
            assert_eq!((session.frame().width(), session.screen()), (width, "laboratory"));
            session.press("Space");
        }
        session.press("Escape");
    }
}
