//! Walking, looking, the toggles, touch and winning.

use glam::vec2;

use app::{Input, Request, SceneBuilder, Start, TouchPhase};
use figures::surfaces;
use game::{Command, Game, Rules};
use maze::{MazeOptions, generate};
use render::{MarkShape, Seen};
use settings::Action;
use storage::MemoryStore;

use crate::session::{Session, key};

fn turned(session: &Session, from: f64) -> f64 {
    (session.game().pose().heading - from + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
fn a_level_is_won_recorded_watched_and_followed_by_the_next() {
    let mut session = Session::escaping();
    session.press("KeyH");
    session.wait(0.1);
    session.win();
    let (ticks, hash) = (session.game().ticks(), session.game().state_hash());
    let progress = session.relaunch().app.context().saves.progress.clone();
    assert_eq!((progress.level, progress.hints), (2, 3), "one hint spent and one earned");
    assert_eq!(progress.best.into_values().collect::<Vec<_>>(), [ticks]);

    session.press("ArrowRight ArrowRight Enter");
    assert_eq!(session.screen(), "watch");
    session.hold("KeyS", true);
    session.wait(f64::from(ticks) / 60.0 + 0.1);
    assert_eq!(session.game().state_hash(), hash);
    session.wait(1.5);
    session.press("KeyS ArrowLeft ArrowLeft Enter");
    assert_eq!(*session.game().maze(), generate(&MazeOptions::level(2, 1)).unwrap());
    assert_eq!(session.app.context().graphics.renderer.theme().name, "neon");
}

#[test]
fn a_slower_win_leaves_the_record_alone() {
    let mut session = Session::escaping();
    session.win();
    let store = session.storage.store.clone();
    session.press("ArrowRight Enter");
    session.wait(3.0);
    session.win();
    assert_eq!(session.storage.store, store);
}

#[test]
fn a_repeating_key_fires_a_toggle_once_but_steps_the_depth() {
    let mut session = Session::exploring();
    for code in ["KeyM", "Space", "KeyT", "BracketLeft"] {
        session.hold(code, true);
        session.send(Input::Key { key: key(code), down: true, repeat: true, text: None });
        // Some systems do not mark their repeats.
        session.hold(code, true);
        session.hold(code, true);
        session.hold(code, false);
    }
    let view = session.app.context().graphics.view;
    assert!(view.map && view.turbo && view.torch);
    assert_eq!((view.normal_depth, view.depth()), (12, 256), "1024, 768, 512, 384, 256");
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_everything() {
    let mut session = Session::escaping();
    session.hold("ArrowLeft", true);
    session.wait(0.2);
    session.send(Input::Focus(false));
    assert_eq!((session.screen(), session.app.captures_pointer()), ("pause", false));
    let (ticks, heading) = (session.game().ticks(), session.game().pose().heading);
    session.frame();
    session.wait(1.0);
    assert!(!session.app.needs_frame() && session.app.hum().is_none() && session.game().ticks() == ticks);
    session.send(Input::Focus(true));
    session.press("Enter");
    session.wait(1.0);
    assert_eq!((session.game().ticks(), session.game().pose().heading), (ticks + 60, heading));
}

#[test]
fn movement_keeps_its_place_on_azerty_and_labels_follow_the_layout() {
    let mut session = Session::exploring();
    let start = session.game().pose().position;
    session.send(Input::KeyLabel(key("KeyW"), 'z'));
    session.send(Input::Key { key: key("KeyW"), down: true, repeat: false, text: Some('z') });
    session.wait(0.2);
    assert_ne!(session.game().pose().position, start);
    assert_eq!(session.app.context().key_for(Action::Forward).to_string(), "Z");
}

#[test]
fn a_tap_shorter_than_a_tick_still_moves() {
    let mut session = Session::exploring();
    let start = session.game().pose().position;
    session.press("KeyW");
    session.wait(0.5);
    assert!((1e-4..0.1).contains(&session.game().pose().position.distance(start)));
}

#[test]
fn the_mouse_reaches_the_very_next_frame() {
    let mut session = Session::exploring();
    session.app.resize(160, 90, 1.0);
    session.click(80.0, 45.0);
    assert!(session.app.captures_pointer());
    let (heading, before) = (session.game().pose().heading, session.frame());
    let ticks = session.game().ticks();
    session.send(Input::Look(vec2(200.0, 0.0)));
    assert!(session.frame() != before && session.game().ticks() == ticks);
    session.wait(0.1);
    assert!((turned(&session, heading) + 18.0).abs() < 0.011);
}

#[test]
fn the_map_button_works_before_the_pointer_is_taken_and_after_it_is_freed() {
    let mut session = Session::exploring();
    session.click(866.0, 40.0);
    assert!(session.app.context().graphics.view.map && !session.app.captures_pointer());
    session.click(300.0, 250.0);
    session.click(866.0, 40.0);
    assert!(session.app.context().graphics.view.map, "a hidden pointer clicks nothing");
    session.press("Escape");
    session.click(866.0, 40.0);
    assert!(!session.app.context().graphics.view.map && session.screen() == "play");
}

#[test]
fn two_thumbs_walk_and_look_while_a_third_finger_taps() {
    let mut session = Session::exploring();
    let start = session.game().pose();
    session.touch(1, TouchPhase::Start, 90.0, 450.0);
    session.touch(2, TouchPhase::Start, 600.0, 250.0);
    session.touch(1, TouchPhase::Move, 92.0, 447.0);
    session.touch(2, TouchPhase::Move, 604.0, 250.0);
    session.wait(0.3);
    assert_eq!(session.game().pose(), start, "both are within their dead zones");
    session.touch(1, TouchPhase::Move, 90.0, 400.0);
    session.touch(2, TouchPhase::Move, 610.0, 250.0);
    session.touch(2, TouchPhase::Move, 660.0, 250.0);
    session.tap(908.0, 488.0);
    session.tap(840.0, 488.0);
    session.wait(0.2);
    assert!(session.game().pose().position.distance(start.position) > 0.05);
    assert!((turned(&session, start.heading) + 16.0).abs() < 0.011);
    assert!(session.app.context().graphics.view.map && session.app.context().graphics.view.turbo);
    session.touch(1, TouchPhase::Cancel, 90.0, 400.0);
    session.wait(1.0);
    assert!(session.game().pace() < 1e-3);
}

#[test]
fn a_new_maze_shows_the_seed_that_remakes_it() {
    let mut session = Session::exploring();
    session.press("KeyN");
    let seed = session.notices().rsplit(' ').next().unwrap().parse().unwrap();
    assert_ne!(seed, 3);
    assert_eq!(*session.game().maze(), generate(&MazeOptions { seed, ..MazeOptions::default() }).unwrap());
}

#[test]
fn any_window_size_gets_a_whole_opaque_frame() {
    let mut session = Session::exploring();
    session.press("KeyM");
    for (width, height, scale) in
        [(0, 0, 1.0), (1, 1, 2.0), (3, 500, 1.5), (1280, 2, 0.0), (641, 361, f64::NAN)]
    {
        session.app.resize(width, height, scale);
        for keys in ["", "Tab", "Tab Escape", "F1", "Escape Escape F12"] {
            session.press(keys);
            let frame = session.frame();
            assert_eq!((frame.width(), frame.height()), (width.max(1), height.max(1)));
            assert!(frame.bytes().chunks(4).all(|pixel| pixel[3] == 255));
        }
        assert!(
            matches!(session.requests.pop(), Some(Request::Screenshot(shot)) if shot.width() == width.max(1))
        );
    }
}

/// Runs into the nearest mirror, with a hint showing.
fn staged(settings: &str) -> (Session, Game, SceneBuilder) {
    let session =
        Session::open(MemoryStore([("settings.toml".into(), settings.into())].into()), Start::Title);
    let mut game = Game::new(generate(&MazeOptions::level(1, 1)).unwrap(), Rules::explore());
    let mut stage = SceneBuilder::default();
    game.tick(Command::acting(game::Action::HINT));
    while game.bumps() == 0 {
        game.tick(Command::moving(1.0, 0.2, true));
        stage.react(&game);
    }
    stage.advance(0.05);
    stage.arrange(&game, game.pose(), 1.0, false, session.settings());
    (session, game, stage)
}

#[test]
fn a_bump_shakes_and_leaves_a_print_and_a_hint_lays_a_trail() {
    let (session, game, stage) = staged("");
    let scene = stage.scene(&game, &session.app.context().graphics, session.settings());
    assert!(scene.camera.lift != 0.0 && scene.camera.heading != game.pose().heading);
    assert!(matches!(scene.handprints, [print] if print.cell == game.cell()));
    let goal = scene.marks.last().unwrap();
    assert_eq!((goal.shape, goal.position), (MarkShape::Ring, game.maze().keys[0].centre()));
    assert_eq!(scene.marks[0].position, game.cell().centre());
    let openings: Vec<_> = game
        .route()
        .zip(game.route().skip(1))
        .map(|(from, to)| from.centre().midpoint(to.centre()))
        .collect();
    let floating: Vec<_> =
        scene.objects.list.iter().filter(|object| openings.contains(&object.position)).collect();
    assert!(!floating.is_empty() && floating.iter().all(|arrow| arrow.seen == Seen::Directly));
}

#[test]
fn reduced_motion_holds_the_camera_still_and_the_body_can_be_hidden() {
    let (session, game, stage) = staged("reduced_motion = true\nshow_body = false");
    let scene = stage.scene(&game, &session.app.context().graphics, session.settings());
    assert_eq!((scene.camera.lift, scene.camera.heading), (0.0, game.pose().heading));
    assert!(scene.objects.list.iter().all(|object| object.surface != surfaces::PLAYER));
}

#[test]
fn a_hint_taken_on_the_large_map_is_seen() {
    let mut session = Session::escaping();
    session.press("Tab");
    assert!(!session.app.captures_pointer());
    session.press("KeyH");
    session.wait(0.5);
    assert!(session.app.captures_pointer() && session.game().hint_glow() > 0.0);
}
