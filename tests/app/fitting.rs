//! Every screen and overlay, at sizes from a watch's to a wall's, held to the rules of layout.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use app::{Input, Start, TouchPhase};
use canvas::Rect;
use game::Game;
use game::house::ROOMS;
use game::progress::Course;
use game::quest::{MAX_MONSTERS, QuestRules, Tactics};
use maze::{MazeOptions, generate};
use render::Frame;
use storage::MemoryStore;
use ui::{Placed, Survey};

use crate::menus::{open, open_settings, ways_from_the_title};
use crate::session::Session;

const SIZES: [(usize, usize); 12] = [
    (320, 240),
    (320, 568),
    (360, 640),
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

#[derive(Default)]
struct Inspection {
    faults: BTreeSet<String>,
    screens: BTreeSet<&'static str>,
}

impl Inspection {
    fn look_at(&mut self, session: &mut Session, what: &str) {
        let screen = session.screen();
        self.screens.insert(screen);
        for is_touch in [false, true] {
            session.send(match is_touch {
                true => Input::Touch { id: 7, phase: TouchPhase::Cancel, at: Vec2::ZERO },
                false => Input::key(crate::session::key("F9"), false),
            });
            for (width, height) in SIZES {
                session.app.resize(width, height, 1.0);
                let device = if is_touch { "touch" } else { "keys" };
                let found = faults(session.app.survey(), is_touch);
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
    for keys in ways_from_the_title() {
        inspection.follow(Session::at_title(), "title", &[&keys]);
    }
    inspection.follow(open_settings(), "page", &["Tab Enter", "Tab Enter", "Tab Enter"]);
    inspection.follow(open(|session| session.screen() == "house"), "room", &["Tab"]);
    let mut begun = Session::escaping();
    begun.wait(1.0);
    begun.press("Escape");
    inspection.follow(
        begun.relaunch(),
        "begun",
        &["", "Tab Tab Tab Tab Tab Tab Enter", "Tab Tab Tab Tab Enter", "Tab Enter"],
    );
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
    let overlays = ["", "Space", "KeyM", "KeyH", "Tab", "KeyU", "F3", "F4 F4 F4", "F4 F3", "Escape"];
    for (session, name) in [
        (Session::exploring(), "explore"),
        (Session::escaping(), "escape"),
        (Session::questing(1), "quest"),
        (in_room(1, 1), "room 1"),
        (in_room(24, 24), "room 24"),
    ] {
        inspection.follow(session, name, &overlays);
    }
    inspection.follow(Session::fighting(), "fight", &["", "F3"]);
    inspection.follow(Session::exploring(), "laboratory", &["F2", "Tab Enter", "Tab Enter"]);
    inspection.follow(Session::exploring(), "tour", &["KeyG", "Space", "Space", "Space", "Space", "Space"]);
    inspection.finish(&["play", "pause", "laboratory", "sphere-demo", "key-demo", "recursion-demo"]);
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
    let mut room = in_room(1, 24);
    room.play_until(|_| false);
    room.wait(2.0);
    inspection.follow(room, "room", &["", "Enter"]);
    inspection.finish(&["win", "watch", "room cleared", "house ending"]);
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
