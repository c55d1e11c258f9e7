//! The House of Mirrors as it is played: rooms, the beam on every device, skipping, medals and the ghost.

use glam::{Vec2, vec2};

use app::{Input, Start, TouchPhase};
use game::house::{HouseBot, ROOMS, puzzle, solve};
use game::progress::{Course, Date, Medal, Progress};
use game::{Event, Game};
use maze::lattice::{Cell, direction};
use maze::{Maze, Source, Wall};
use storage::{MemoryStore, formats};

use crate::session::{Session, TODAY};

const LAST_ROOM: u32 = ROOMS.len() as u32;
const TO_THE_HOUSE: &str = "Tab Enter";

fn room(number: u32) -> Course {
    Course::Room { number }
}

pub fn in_room(number: u32) -> Session {
    let maze = ROOMS[number as usize - 1].maze();
    Session::open(MemoryStore::default(), Start::Room { maze, course: room(number) })
}

fn with_progress(progress: &Progress) -> Session {
    let store = MemoryStore([("progress.json".into(), formats::progress_to_text(progress))].into());
    Session::open(store, Start::Title)
}

fn having_cleared(courses: impl IntoIterator<Item = Course>) -> Progress {
    Progress {
        medals: courses.into_iter().map(|course| (course, Default::default())).collect(),
        ..Progress::default()
    }
}

fn progress(session: &Session) -> Progress {
    session.relaunch().app.context().saves.progress.clone()
}

pub fn bot_for(session: &Session) -> HouseBot {
    HouseBot::new(&solve(session.game().initial_maze()).unwrap())
}

pub fn follow_until(session: &mut Session, bot: &mut HouseBot, done: impl Fn(&Game) -> bool) {
    while !done(session.game()) {
        let command = bot
            .command(session.game())
            .unwrap_or_else(|| panic!("stuck in {}", session.game().maze().decor.name));
        session.obey(command);
    }
    session.send(Input::Sticks { left: Vec2::ZERO, right: Vec2::ZERO });
}

pub fn clear(session: &mut Session) {
    let mut bot = bot_for(session);
    follow_until(session, &mut bot, Game::has_won);
    session.wait(2.0);
    assert_eq!(session.screen(), "room cleared");
}

fn is_shining(session: &Session) -> bool {
    session.game().beams().any(|leg| leg.source == Source::Lantern)
}

#[test]
fn play_starts_the_house_for_a_new_player_and_the_levels_for_one_who_has_only_those() {
    for accept in ["Enter", "PadSouth", "PadStart"] {
        let mut session = Session::at_title();
        session.press(accept);
        assert_eq!(*session.game().initial_maze(), ROOMS[0].maze());
    }
    let store =
        MemoryStore([("progress.json".into(), include_str!("../fixtures/progress-v1.json").into())].into());
    let mut veteran = Session::open(store, Start::Title);
    veteran.press("Enter");
    assert_eq!((veteran.game().mode().name(), veteran.game().hints()), ("escape", Some(4)));
}

#[test]
fn every_room_is_cleared_in_turn_by_a_players_hands_and_the_last_leads_to_the_ending() {
    let mut session = Session::at_title();
    for maze in ROOMS.iter().map(|room| room.maze()) {
        session.press("Enter");
        assert_eq!(*session.game().initial_maze(), maze);
        clear(&mut session);
    }
    let progress = progress(&session);
    for number in 1..=LAST_ROOM {
        let medals = progress.medals_on(room(number));
        assert!(medals.has(Medal::ParTime) && medals.has(Medal::NoMap), "room {number}: {medals:?}");
    }
    session.press("Enter");
    assert_eq!(session.screen(), "house ending");
    session.press("Enter");
    assert_eq!(session.screen(), "house");
}

#[test]
fn a_kill_in_the_mirrored_house_loses_nothing() {
    let mut session = in_room(LAST_ROOM);
    let mut bot = bot_for(&session);
    follow_until(&mut session, &mut bot, Game::mirrored);
    let mut later = session.relaunch();
    later.press("Enter");
    assert_eq!(later.game().state_hash(), session.game().state_hash());
    session.obey(bot.command(session.game()).unwrap());
    later.obey(session.game().recording().playback().last().unwrap());
    follow_until(&mut later, &mut bot, Game::has_won);
}

#[test]
fn in_the_mirrored_house_right_is_still_the_players_right() {
    let mut session = in_room(LAST_ROOM);
    let mut bot = bot_for(&session);
    follow_until(&mut session, &mut bot, Game::mirrored);
    let before = direction(session.game().pose().heading);
    session.send(Input::Look(vec2(100.0, 0.0)));
    session.wait(0.1);
    // The picture is flipped, so its right is counter-clockwise in the real maze.
    assert!((before.angle_to(direction(session.game().pose().heading)).to_degrees() - 9.0).abs() < 0.02);
    session.press("KeyZ");
    session.wait(0.1);
    assert!(!session.game().mirrored());
}

#[test]
fn the_beam_is_held_by_key_mouse_trigger_and_thumb_but_not_in_a_quest() {
    let holds: [fn(&mut Session, bool); 4] = [
        |session, down| session.hold("KeyF", down),
        |session, down| session.send(Input::PointerButton { down }),
        |session, down| session.hold("PadLeftTrigger", down),
        |session, down| {
            session.tap(480.0, 100.0);
            session.touch(1, if down { TouchPhase::Start } else { TouchPhase::End }, 748.0, 468.0);
        },
    ];
    for (device, hold) in holds.into_iter().enumerate() {
        let mut session = Session::escaping();
        for down in [true, false] {
            hold(&mut session, down);
            session.wait(0.2);
            assert_eq!(is_shining(&session), down, "device {device}");
        }
    }
    let mut quest = crate::menus::open(|session| session.screen() == "quest setup");
    while quest.screen() != "play" {
        quest.press("Enter");
    }
    quest.hold("KeyF", true);
    quest.wait(0.2);
    assert!(!is_shining(&quest));
}

#[test]
fn a_thumb_on_the_beams_button_also_aims() {
    let mut session = Session::escaping();
    let heading = session.game().pose().heading;
    session.tap(480.0, 100.0);
    for (phase, x) in [(TouchPhase::Start, 748.0), (TouchPhase::Move, 738.0), (TouchPhase::Move, 638.0)] {
        session.touch(1, phase, x, 468.0);
    }
    session.wait(0.1);
    assert!(is_shining(&session));
    assert!(((session.game().pose().heading - heading).rem_euclid(360.0) - 32.0).abs() < 0.02);
}

#[test]
fn a_pin_shows_the_map_for_a_moment_and_costs_no_medal() {
    let mut maze = Maze::closed(6, 1, |_| true);
    for (cell, side) in maze.sides().collect::<Vec<_>>() {
        maze.set_wall(cell, side, Wall::Open);
    }
    (maze.start, maze.gate, maze.heading) = (Cell::new(0, 0), Some(Cell::new(4, 0)), 0.0);
    let mut session = Session::open(MemoryStore::default(), Start::Escape { maze, course: Course::level(2) });
    let shows_map = |session: &mut Session| session.frame().rgb(760, 90).into_iter().all(|code| code < 32);
    assert!(!shows_map(&mut session));
    session.hold("KeyF", true);
    session.wait(0.5);
    session.hold("KeyF", false);
    assert!(session.game().is_pinned(Cell::new(4, 0)) && shows_map(&mut session));
    session.wait(4.0);
    assert!(!shows_map(&mut session));
    session.win();
    assert!(progress(&session).medals_on(Course::level(2)).has(Medal::NoMap));
}

#[test]
fn each_medal_is_lost_in_its_own_way_and_they_add_up_over_runs() {
    let mut session = Session::escaping();
    session.press("KeyM");
    session.wait(0.1);
    session.press("KeyM Escape");
    // The look at the map outlives a kill.
    let mut session = session.relaunch();
    session.press("Enter");
    session.win();
    let medals = |session: &Session| Vec::from(progress(session).medals_on(Course::level(1)));
    assert_eq!(medals(&session), [Medal::ParTime, Medal::NoBump]);
    session.press("ArrowRight Enter");
    session.win();
    assert_eq!(medals(&session), Medal::ALL);

    let mut clumsy = Session::escaping();
    clumsy.hold("KeyS", true);
    clumsy.wait(60.0);
    clumsy.hold("KeyS", false);
    clumsy.win();
    assert_eq!(medals(&clumsy), [Medal::NoMap]);
}

#[test]
fn the_best_run_haunts_the_next_unless_it_is_switched_off() {
    let mut session = Session::escaping();
    session.win();
    let views = ["ghost = true", "ghost = false"].map(|setting| {
        let mut store = session.storage.store.clone();
        store.0.insert("settings.toml".into(), setting.into());
        let maze = session.game().initial_maze().clone();
        let mut again = Session::open(store, Start::Escape { maze, course: Course::level(1) });
        again.app.resize(320, 180, 1.0);
        [0.1, 0.9].map(|seconds| {
            again.wait(seconds);
            again.frame()
        })
    });
    assert!(views[0][0] == views[1][0], "it starts inside the player");
    assert!(views[0][1] != views[1][1]);
}

#[test]
fn a_skipped_room_opens_the_next_and_waits_to_be_cleared() {
    let mut session = Session::at_title();
    session.press("Enter");
    session.wait(0.5);
    session.press("Escape ArrowDown ArrowDown Enter");
    assert_eq!(*session.game().initial_maze(), ROOMS[1].maze());
    let mut later = session.relaunch();
    later.press("Enter");
    assert_eq!(*later.game().initial_maze(), ROOMS[1].maze());
    let mut later = session.relaunch();
    later.press(TO_THE_HOUSE);
    later.press("ArrowLeft Enter");
    assert_eq!((later.game().initial_maze(), later.game().ticks()), (&ROOMS[0].maze(), 30));
}

#[test]
fn the_picture_opens_on_the_next_room_and_no_later_one_can_be_reached() {
    let mut session = with_progress(&having_cleared((1..=7).map(room)));
    session.press(TO_THE_HOUSE);
    session.press("Enter");
    assert_eq!(*session.game().initial_maze(), ROOMS[7].maze());
    for tabs in 1..12 {
        let mut session = session.relaunch();
        session.press(&format!("{TO_THE_HOUSE} {} Enter", "Tab ".repeat(tabs)));
        let maze = session.app.screen().game().map(Game::initial_maze);
        assert!(ROOMS[8..].iter().all(|locked| maze != Some(&locked.maze())));
    }
}

#[test]
fn the_daily_puzzle_comes_from_the_date_and_keeps_a_streak() {
    let days = [20_240_228, 20_240_227, 20_240_225].map(|seed| Course::DailyPuzzle { seed });
    let mut session = with_progress(&having_cleared(days));
    assert_eq!([TODAY, 20_240_301].map(|today| progress(&session).streak(today)), [2, 0]);
    session.press(&format!("{TO_THE_HOUSE} Tab Enter"));
    while session.screen() == "working" {
        session.wait(game::TICK_SECONDS);
    }
    assert_eq!(*session.game().initial_maze(), puzzle(TODAY));
    clear(&mut session);
    assert_eq!([TODAY, 20_240_301, 20_240_302].map(|today| progress(&session).streak(today)), [3, 3, 0]);
    assert_eq!(
        [20_250_101, 21_000_301].map(|day| Date(day).previous()),
        [20_241_231, 21_000_228].map(|day| Some(Date(day)))
    );
}

#[test]
fn the_endless_run_goes_on_from_where_it_was_left() {
    let mut session = Session::at_title();
    session.press(&format!("{TO_THE_HOUSE} Tab Tab Enter"));
    let first = session.game().initial_maze().clone();
    clear(&mut session);
    let mut later = session.relaunch();
    later.press(&format!("{TO_THE_HOUSE} Tab Tab Enter"));
    session.press("Enter");
    assert!(
        later.game().initial_maze() == session.game().initial_maze() && *later.game().initial_maze() != first
    );
}

#[test]
fn every_room_and_its_maps_are_drawn_at_each_turn_of_its_solution() {
    for number in [4, 9, 15, LAST_ROOM] {
        let mut session = in_room(number);
        session.app.resize(200, 120, 1.0);
        let mut bot = bot_for(&session);
        let is_turn = |event: &Event| {
            matches!(
                event,
                Event::Swung { .. } | Event::DoorOpened { .. } | Event::SteppedThrough | Event::Won
            )
        };
        while !session.game().has_won() {
            session.obey(bot.command(session.game()).unwrap());
            follow_until(&mut session, &mut bot, |game| game.events().iter().any(is_turn));
            let view = session.frame();
            session.press("KeyU");
            assert!(session.game().has_won() || session.frame() != view);
            session.press("KeyU");
        }
    }
}
