//! Every screen and overlay, at sizes from a watch's to a wall's, held to the rules of layout.

use std::collections::BTreeSet;

use glam::vec2;

use app::{Device, Input, Start, TouchPhase};
use canvas::Rect;
use game::Game;
use game::house::ROOMS;
use game::progress::Course;
use game::quest::{MAX_MONSTERS, QuestRules, Tactics};
use maze::{MazeOptions, generate};
use render::Frame;
use storage::MemoryStore;
use ui::{Placed, Survey};

use crate::menus::{WAYS_FROM_THE_TITLE, open, open_settings};
use crate::session::Session;

const SIZES: [(usize, usize); 13] = [
    (320, 240),
    (320, 568),
    (360, 640),
    (390, 664),
    (390, 844),
    (640, 360),
    (667, 375),
    (844, 390),
    (768, 1024),
    (1280, 720),
    (1920, 1080),
    (1080, 1920),
    (5120, 1440),
];

/// In CSS pixels, which at a scale factor of 1 are the window's.
const FINGER: f32 = 44.0;

/// The side of the square round the aiming point that nothing may cover in play, in points.
const MIDDLE: f32 = 56.0;

fn overlap(a: Rect, b: Rect) -> bool {
    let both = a.intersect(b);
    both.w > 1.0 && both.h > 1.0
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let both = outer.intersect(inner);
    both.w > inner.w - 1.0 && both.h > inner.h - 1.0
}

fn shown(placed: Placed) -> Rect {
    placed.rect.intersect(placed.clip)
}

/// A list may hide a thing above or below, but never at a side.
fn is_cut(Placed { rect, clip, scrolls }: Placed) -> bool {
    !holds(clip, if scrolls { Rect { y: clip.y, h: clip.h, ..rect } } else { rect })
}

fn faults(Survey { scale, controls, texts, plates, cut_texts, .. }: Survey, is_touch: bool) -> Vec<String> {
    let mut faults: Vec<String> = cut_texts.iter().map(|text| format!("{text:?} is cut")).collect();
    for (index, &control) in controls.iter().enumerate() {
        let rect = control.rect;
        if is_cut(control) {
            faults.push(format!("{rect:?} leaves the screen"));
        }
        if is_touch && rect.w.min(rect.h) * scale < FINGER - 0.5 {
            faults.push(format!("{rect:?} is only {:.0} by {:.0}", rect.w * scale, rect.h * scale));
        }
        let covered = controls[..index].iter().find(|&&other| overlap(shown(control), shown(other)));
        faults.extend(covered.map(|other| format!("{rect:?} covers the control {:?}", other.rect)));
    }
    for (index, (placed, text)) in texts.iter().enumerate() {
        if is_cut(*placed) {
            faults.push(format!("{text:?} leaves the screen"));
        }
        // A shadow is the same words again.
        let is_under =
            |(other, words): &&(Placed, String)| words != text && overlap(shown(*placed), shown(*other));
        faults.extend(
            texts[..index].iter().find(is_under).map(|(_, words)| format!("{text:?} covers {words:?}")),
        );
    }
    // A plate may lie wholly on an earlier one, as a button does on a panel.
    for (index, &plate) in plates.iter().enumerate() {
        let covered = plates[..index].iter().find(|&&other| overlap(plate, other) && !holds(other, plate));
        faults.extend(covered.map(|other| format!("{plate:?} covers the plate {other:?}")));
    }
    faults
}

/// What covers the aiming point.
fn hiding_the_middle(survey: &Survey, [width, height]: [usize; 2]) -> Vec<String> {
    let middle = Rect::around(vec2(width as f32, height as f32) / survey.scale / 2.0, MIDDLE, MIDDLE);
    let plates = survey.plates.iter().filter(|&&plate| overlap(plate, middle));
    let texts = survey.texts.iter().filter(|(placed, _)| overlap(shown(*placed), middle));
    let texts = texts.map(|(_, text)| format!("{text:?} hides the middle"));
    plates.map(|plate| format!("{plate:?} hides the middle")).chain(texts).collect()
}

fn take_up_device(session: &mut Session, is_touch: bool) {
    match is_touch {
        true => session.touch(7, TouchPhase::Cancel, 0.0, 0.0),
        false => session.press("F9"),
    }
}

fn control_places(session: &mut Session) -> Vec<Rect> {
    session.app.survey().controls.iter().map(|control| control.rect).collect()
}

#[derive(Default)]
struct Inspection {
    faults: BTreeSet<String>,
    screens: BTreeSet<&'static str>,
}

impl Inspection {
    fn look_at(&mut self, session: &mut Session, what: &str) {
        let screen = session.screen();
        self.screens.insert(screen);
        // A large map and the profiler are asked for in place of the view.
        let is_aiming = matches!(screen, "play" | "watch")
            && session.app.screen().page() == 0
            && !session.app.context().graphics.profiler.is_shown;
        for is_touch in [false, true] {
            take_up_device(session, is_touch);
            for (width, height) in SIZES {
                session.app.resize(width, height, 1.0);
                let device = if is_touch { "touch" } else { "keys" };
                let survey = session.app.survey();
                let mut found =
                    if is_aiming { hiding_the_middle(&survey, [width, height]) } else { Vec::new() };
                found.extend(faults(survey, is_touch));
                self.faults.extend(
                    found
                        .into_iter()
                        .map(|fault| format!("{screen} [{what}] {width}x{height} {device}: {fault}")),
                );
            }
        }
        session.app.resize(960, 540, 1.0);
    }

    /// Looks after each group of keys.
    fn follow(&mut self, mut session: Session, name: &str, steps: &[&str]) {
        for keys in steps {
            session.press(keys);
            session.wait(0.1);
            self.look_at(&mut session, &format!("{name} {keys}"));
        }
    }

    fn finish(self, screens: &[&str]) {
        assert!(screens.iter().all(|screen| self.screens.contains(screen)), "only {:?}", self.screens);
        assert!(
            self.faults.is_empty(),
            "{} faults:\n{}",
            self.faults.len(),
            Vec::from_iter(self.faults).join("\n")
        );
    }
}

fn in_room(number: u32, course: u32) -> Session {
    let maze = ROOMS[number as usize - 1].maze();
    Session::open(MemoryStore::default(), Start::Room { maze, course: Course::Room { number: course } })
}

#[test]
fn the_menus_fit() {
    let mut inspection = Inspection::default();
    inspection.follow(Session::at_title(), "title", &["", "F1"]);
    for way in WAYS_FROM_THE_TITLE {
        let mut session = Session::at_title();
        session.choose(way);
        inspection.follow(session, way, &["", "F1"]);
    }
    inspection.follow(open_settings(), "page", &["Tab Enter", "Tab Enter", "Tab Enter"]);
    let mut housed = in_room(2, 2);
    crate::house::walk_through(&mut housed);
    let mut housed = housed.relaunch();
    housed.choose("The House");
    inspection.follow(housed, "house", &["", "Tab"]);
    let mut begun = Session::escaping();
    begun.win();
    begun.press("Enter");
    begun.wait(1.0);
    begun.press("Escape");
    inspection.follow(begun.relaunch(), "begun", &[""]);
    for way in ["More", "More > Records", "More > Unfinished", "More > Unfinished > Discard"] {
        let mut session = begun.relaunch();
        session.choose(way);
        inspection.look_at(&mut session, way);
    }
    inspection.finish(&[
        "title",
        "help",
        "house",
        "more",
        "settings",
        "custom",
        "gallery",
        "records",
        "workshop",
        "quest setup",
        "unfinished",
        "confirm",
    ]);
}

#[test]
fn the_overlays_of_every_mode_fit() {
    let mut inspection = Inspection::default();
    let overlays = ["", "Space", "KeyM", "KeyH", "Tab", "KeyU", "F3", "F3 F1", "Escape Escape"];
    for (session, name) in [
        (Session::exploring(), "explore"),
        (Session::escaping(), "escape"),
        (Session::questing(1), "quest"),
        (in_room(1, 1), "room 1"),
        (in_room(24, 24), "room 24"),
        (in_room(29, 29), "room 29"),
    ] {
        inspection.follow(session, name, &overlays);
    }
    inspection.follow(Session::fighting(), "fight", &["", "F3"]);
    inspection.follow(Session::exploring(), "laboratory", &[["F2"].as_slice(), &["Space"; 9]].concat());
    inspection.finish(&["play", "pause", "help", "laboratory"]);
}

#[test]
fn a_quest_fits_from_its_introduction_through_a_full_fight_to_its_ending() {
    let mut inspection = Inspection::default();
    let start = Start::Quest { maze: generate(&MazeOptions::default()).ok(), rules: QuestRules::new(1) };
    inspection.follow(Session::open(MemoryStore::default(), start), "quest", &[""]);
    let is_full = |game: &Game| {
        game.quest().unwrap().fight().is_some_and(|fight| fight.living().count() == MAX_MONSTERS)
    };
    let mut crowded = (1..20).map(Session::questing).find_map(|mut session| {
        session.quest_until(Tactics::Sensible, is_full);
        is_full(session.game()).then_some(session)
    });
    let session = crowded.as_mut().expect("no fight is full");
    session.wait(2.0);
    inspection.look_at(session, "full fight");
    session.quest_until(Tactics::Sensible, |_| false);
    session.wait(1.5);
    inspection.look_at(session, "ending");
    inspection.finish(&["quest introduction", "play", "quest ending"]);
}

#[test]
fn every_page_of_the_workshop_fits() {
    let mut inspection = Inspection::default();
    let mut session = open(|session| session.screen() == "workshop");
    session.press("KeyF");
    session.wait(5.0);
    for page in ["Edit", "Tools", "Files", "View", "Make"] {
        session.app.resize(844, 390, 1.0);
        let Survey { texts, scale, .. } = session.app.survey();
        let tab = texts.iter().find(|(_, text)| text == page).expect(page).0.rect.centre() * scale;
        session.click(tab.x, tab.y);
        inspection.look_at(&mut session, page);
    }
    inspection.finish(&["workshop"]);
}

#[test]
fn the_endings_fit() {
    let mut inspection = Inspection::default();
    let mut level = Session::escaping();
    level.win();
    inspection.follow(level, "level", &["", "ArrowRight ArrowRight Enter"]);
    for course in [Course::Puzzle { seed: Some(1) }, Course::Room { number: 36 }] {
        let mut room = Session::open(MemoryStore::default(), Start::Room { maze: ROOMS[0].maze(), course });
        room.play_until(|_| false);
        room.wait(2.0);
        inspection.follow(room, "room", &[""]);
    }
    inspection.finish(&["win", "watch", "room cleared", "house ending"]);
}

/// Facing a hinged mirror, while the room's card still shows.
fn at_a_hinge() -> Session {
    let mut session = in_room(7, 7);
    let mut bot = crate::house::bot_for(&session);
    crate::house::follow_until(&mut session, &mut bot, |game| game.usable().is_some() && game.pace() < 0.2);
    session
}

#[test]
fn the_card_of_every_room_fits_and_a_phone_shows_it() {
    let mut inspection = Inspection::default();
    for (number, room) in (1..).zip(&ROOMS) {
        let mut session = in_room(number, number);
        session.wait(if number == 2 { 9.5 } else { 4.0 });
        inspection.look_at(&mut session, room.name());
        session.app.resize(390, 664, 1.0);
        assert!(session.texts().iter().any(|text| text == room.name()), "{}", room.name());
    }
    inspection.follow(at_a_hinge(), "hinge", &["", "KeyM", "KeyM KeyH"]);
    inspection.finish(&["play"]);
}

#[test]
fn the_opening_card_is_shown_once_to_a_run_and_once_to_a_replay() {
    let has_card = |session: &mut Session, words| session.texts().iter().any(|text| text.starts_with(words));
    let mut session = Session::escaping();
    assert!(has_card(&mut session, "Find the key"));
    session.wait(10.0);
    session.press("Escape");
    let mut later = session.relaunch();
    later.press("Enter");
    assert!(later.screen() == "play" && !has_card(&mut later, "Find the key"));

    let mut watching = Session::open(MemoryStore::default(), Start::Watch(session.game().recording()));
    assert!(has_card(&mut watching, "Watching"));
    watching.wait(9.5);
    assert!(watching.screen() == "watch" && !has_card(&mut watching, "Watching"));
}

#[test]
fn news_leaves_the_large_map_uncovered() {
    let mut session = Session::escaping();
    session.press("KeyH");
    session.wait(0.1);
    session.press("Tab");
    let news = session.notices();
    for is_touch in [false, true] {
        take_up_device(&mut session, is_touch);
        for (width, height) in SIZES {
            session.app.resize(width, height, 1.0);
            let Survey { plates, texts, .. } = session.app.survey();
            let map = plates.iter().max_by(|a, b| (a.w * a.h).total_cmp(&(b.w * b.h))).unwrap();
            let (words, _) = texts.iter().find(|(_, text)| *text == news).unwrap();
            assert!(!overlap(words.rect, *map), "{width}x{height}");
        }
    }
}

#[test]
fn no_control_moves_as_cards_and_notices_come_and_go() {
    let mut profiling = Session::questing(1);
    profiling.press("F3");
    let mut hinge = at_a_hinge();
    assert!(hinge.texts().contains(&"Swing".to_owned()));
    for mut session in [hinge, profiling] {
        let everywhere = |session: &mut Session| {
            [false, true].map(|is_touch| {
                take_up_device(session, is_touch);
                SIZES.map(|(width, height)| {
                    session.app.resize(width, height, 1.0);
                    control_places(session)
                })
            })
        };
        let with_card = everywhere(&mut session);
        session.wait(20.0);
        assert_eq!(everywhere(&mut session), with_card);
        session.send(Input::Problem("Something is wrong, and it takes more than a line to say what.".into()));
        assert_eq!(everywhere(&mut session), with_card);
    }
}

#[test]
fn a_phones_own_keyboard_leaves_the_layout_for_fingers() {
    let mut session = open(|session| session.screen() == "quest setup");
    session.app.resize(320, 240, 1.0);
    session.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter");
    take_up_device(&mut session, true);
    assert!(session.app.open_field().is_some());
    let before = control_places(&mut session);
    session.press("Enter");
    assert_eq!((session.app.open_field(), session.app.context().controls.device), (None, Device::Touch));
    assert_eq!(control_places(&mut session), before);
}

#[test]
fn the_first_tap_presses_the_button_that_it_lands_on() {
    let mut session = Session::exploring();
    session.tap(866.0, 40.0);
    assert!(session.app.context().graphics.view.map);
    assert_eq!(session.app.context().controls.device, Device::Touch);
}

#[test]
fn spreading_two_fingers_zooms_a_map_as_far_as_the_wheel_would() {
    let [pinched, wheeled, left] = [0, 1, 2].map(|way| {
        let mut session = Session::exploring();
        session.tap(480.0, 300.0);
        session.press("Tab");
        session.tap(480.0, 300.0);
        if way == 0 {
            session.touch(1, TouchPhase::Start, 408.0, 300.0);
            session.touch(2, TouchPhase::Start, 508.0, 300.0);
            session.touch(2, TouchPhase::Move, 552.0, 300.0);
            session.touch(2, TouchPhase::End, 552.0, 300.0);
        } else {
            session.send(Input::PointerMove(vec2(480.0, 300.0)));
            session.send(Input::Wheel(if way == 1 { 2.0 } else { 0.0 }));
            session.send(Input::PointerLeave);
        }
        session.frame()
    });
    let unlike = |other: &Frame| pinched.pixels().iter().zip(other.pixels()).filter(|(a, b)| a != b).count();
    assert!(unlike(&wheeled) < 500 && unlike(&left) > 50_000, "{} and {}", unlike(&wheeled), unlike(&left));
}
