//! The House of Mirrors as it is played: rooms, the beam on every device, skipping, medals and the ghost.

use glam::{Vec2, vec2};

use app::{Input, Start, TouchPhase};
use game::house::campaign::{FIRST_ROOM, LAST_ROOM, is_side_room, main_path};
use game::house::{HouseBot, ROOMS, daily_grade, puzzle, puzzle_of_grade, solve};
use game::progress::{Course, Date, Medal, Progress, Standing};
use game::{Event, Game};
use maze::lattice::{Cell, direction};
use maze::{Maze, Source, Wall};
use storage::{MemoryStore, formats};

use crate::session::{Session, TODAY};

/// It has every piece of the first 24.
const HEART: u32 = 24;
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

/// Longer than any room is looked at once it is won.
const ENDING_SECONDS: f64 = 4.0;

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
    walk_through(session);
    session.wait(ENDING_SECONDS);
    assert_eq!(session.screen(), "room cleared");
}

/// Plays until the room is won, which may put the player in the next.
pub fn walk_through(session: &mut Session) {
    let mut bot = bot_for(session);
    let name = session.game().maze().decor.name.clone();
    follow_until(session, &mut bot, |game| game.has_won() || game.maze().decor.name != name);
}

fn number_of(session: &Session) -> u32 {
    1 + ROOMS.iter().position(|room| room.maze() == *session.game().initial_maze()).unwrap() as u32
}

fn is_shining(session: &Session) -> bool {
    session.game().beams().any(|leg| leg.source == Source::Lantern)
}

#[test]
fn the_main_path_is_one_walk_through_every_gate_and_ends_outside() {
    let mut session = Session::at_title();
    session.press(TO_THE_HOUSE);
    for number in main_path() {
        assert_eq!((session.screen(), number_of(&session)), ("play", number));
        walk_through(&mut session);
        let result = format!("{} cleared: 3 of 3 medals", room(number));
        assert!(number == LAST_ROOM || session.notices() == result, "{}", session.notices());
    }
    session.wait(ENDING_SECONDS);
    assert_eq!(session.screen(), "house ending");
    let progress = progress(&session);
    for number in 1..=ROOMS.len() as u32 {
        let medals = Vec::from(progress.medals_on(room(number)));
        match is_side_room(number) {
            true => assert_eq!(progress.standing(number), Standing::Open),
            false => assert_eq!(medals, [Medal::NoBump, Medal::FewestActions, Medal::NoHint]),
        }
    }
    session.press("Enter");
    assert_eq!(session.screen(), "house");
}

#[test]
fn the_step_into_the_next_room_moves_the_picture_no_more_than_any_other() {
    let mut session = in_room(25);
    session.app.resize(320, 180, 0.25);
    let mut bot = bot_for(&session);
    let gate = session.game().maze().gate.unwrap();
    follow_until(&mut session, &mut bot, |game| game.pose().position.distance(gate.centre()) < 0.45);
    let mut frames = vec![session.frame()];
    while number_of(&session) == 25 {
        session.obey(bot.command(session.game()).unwrap());
        frames.push(session.frame());
    }
    let change = |pair: &[render::Frame]| -> u32 {
        let middle = (60..120).flat_map(|y| (100..220).map(move |x| (x, y)));
        middle.map(|(x, y)| u32::from(pair[0].rgb(x, y)[0].abs_diff(pair[1].rgb(x, y)[0]))).sum()
    };
    let changes: Vec<u32> = frames.windows(2).map(change).collect();
    let (across, before) = changes.split_last().unwrap();
    assert!(*across < 2 * before.iter().max().unwrap(), "{changes:?}");
}

#[test]
fn a_hint_or_a_needless_action_costs_its_medal_and_the_notice_names_the_fewest() {
    let mut session = in_room(29);
    session.press("KeyH");
    for key in ["KeyR", "KeyZ"] {
        session.wait(0.5);
        session.press(key);
    }
    session.wait(0.5);
    walk_through(&mut session);
    assert_eq!(session.notices(), "Take It With You cleared: 1 of 3 medals. It can be done in 2 actions.");
}

#[test]
fn whoever_was_half_way_through_the_numbered_rooms_goes_on_from_there_with_every_medal() {
    for cleared in 1..24 {
        let medals: Vec<String> =
            (1..=cleared).map(|n| format!(r#""{n}": ["par_time", "no_bump", "no_map"]"#)).collect();
        let text = format!(
            r#"{{"format": "mirror-maze-progress", "version": 2, "level": 1, "hints": 3, "best_levels": {{}}, "best_days": {{}},
                "medals": {{"levels": {{}}, "days": {{}}, "puzzle_days": {{}}, "rooms": {{{}}}}}}}"#,
            medals.join(",")
        );
        let migrated = formats::parse_progress(&text).unwrap();
        let progress = formats::parse_progress(&formats::progress_to_text(&migrated)).unwrap();
        assert_eq!(
            (progress.next_room(), progress.house_totals()),
            (Some(cleared + 1), (cleared, 3 * cleared))
        );
        assert!(progress.room_after(cleared + 1).is_some_and(|next| !progress.has_cleared(next)));
        assert_eq!(
            progress.medals_on(room(1)).shown_on(room(1)),
            [Medal::ParTime, Medal::NoBump, Medal::NoMap]
        );
    }
}

#[test]
fn a_pane_is_lifted_and_hung_by_key_gamepad_and_finger() {
    let uses: [fn(&mut Session, &str); 3] = [
        |session, _| session.press("KeyR"),
        |session, _| session.press("PadSouth"),
        |session, word| {
            session.tap(480.0, 100.0);
            session.tap_on(word);
        },
    ];
    for use_hands in uses {
        let mut session = in_room(29);
        for (word, held) in [("Lift", Some(0)), ("Hang", None)] {
            session.wait(1.0);
            use_hands(&mut session, word);
            session.wait(0.1);
            assert_eq!(session.game().maze().held_pane(), held);
        }
    }
}

#[test]
fn the_daily_puzzles_of_both_versions_count_for_a_record() {
    let day = 20_270_105;
    let course = Course::DailyPuzzle { seed: day };
    let todays = puzzle_of_grade(day, daily_grade(day).unwrap());
    assert!(todays.has_ghosts() && course.is_played_in(&todays) && course.is_played_in(&puzzle(day)));
    assert!(!course.is_played_in(&puzzle_of_grade(1, 6)) && daily_grade(TODAY).is_none());
}

#[test]
fn a_kill_in_the_mirrored_house_loses_nothing() {
    let mut session = in_room(HEART);
    let mut bot = bot_for(&session);
    follow_until(&mut session, &mut bot, Game::mirrored);
    let mut later = session.relaunch();
    later.press("Enter");
    assert_eq!(later.game().state_hash(), session.game().state_hash());
    session.obey(bot.command(session.game()).unwrap());
    later.obey(session.game().recording().playback().last().unwrap());
    follow_until(&mut later, &mut bot, |game| game.ticks() == 0);
    assert!(progress(&later).has_cleared(HEART));
}

#[test]
fn in_the_mirrored_house_right_is_still_the_players_right() {
    let mut session = in_room(HEART);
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
    let shows_map = |session: &mut Session| session.frame().rgb(930, 90).into_iter().all(|code| code < 32);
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
    assert_eq!(medals(&session), [Medal::ParTime, Medal::NoBump, Medal::NoMap]);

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
    session.press(TO_THE_HOUSE);
    session.wait(0.5);
    session.press("Escape ArrowDown ArrowDown Enter");
    assert_eq!(number_of(&session), 3);
    let mut later = session.relaunch();
    later.choose("The House");
    later.press("Enter");
    assert_eq!(number_of(&later), 3);
    let mut later = session.relaunch();
    later.choose("The House");
    later.press("ArrowLeft Enter");
    assert_eq!((number_of(&later), later.game().ticks()), (FIRST_ROOM, 30));
}

#[test]
fn the_picture_opens_on_the_next_room_and_no_later_one_can_be_reached() {
    let cleared = having_cleared(main_path().take(7).map(room));
    let mut entered = std::collections::BTreeSet::new();
    for tabs in 0..12 {
        let mut session = with_progress(&cleared);
        session.press(&format!("{TO_THE_HOUSE} {} Enter", "Tab ".repeat(tabs)));
        if session.app.screen().game().is_some_and(|game| !game.maze().decor.name.starts_with("Puzzle")) {
            assert!(tabs > 0 || number_of(&session) == 27);
            entered.insert(number_of(&session));
        }
    }
    assert_eq!(Vec::from_iter(entered), [1, 2, 3, 4, 5, 19, 25, 26, 27]);
}

#[test]
fn the_daily_puzzle_comes_from_the_date_and_keeps_a_streak() {
    let days = [20_240_228, 20_240_227, 20_240_225].map(|seed| Course::DailyPuzzle { seed });
    let mut session = with_progress(&having_cleared(days));
    assert_eq!([TODAY, 20_240_301].map(|today| progress(&session).streak(today)), [2, 0]);
    session.choose("Today");
    assert!(session.texts().iter().any(|text| text == "Puzzle streak: 2"));
    session.choose("Daily puzzle");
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
    let mut session = with_progress(&having_cleared([room(FIRST_ROOM)]));
    session.choose("The House > Endless run");
    let first = session.game().initial_maze().clone();
    clear(&mut session);
    let mut later = session.relaunch();
    later.choose("The House > Endless run");
    session.press("Enter");
    assert!(
        later.game().initial_maze() == session.game().initial_maze() && *later.game().initial_maze() != first
    );
}

#[test]
fn every_room_and_its_maps_are_drawn_at_each_turn_of_its_solution() {
    for number in [4, 9, 15, HEART, 34, LAST_ROOM] {
        let mut session = in_room(number);
        session.app.resize(200, 120, 1.0);
        let mut bot = bot_for(&session);
        let is_turn = |event: &Event| {
            matches!(
                event,
                Event::Swung { .. }
                    | Event::DoorOpened { .. }
                    | Event::SteppedThrough
                    | Event::Lifted { .. }
                    | Event::Hung { .. }
                    | Event::Won
            )
        };
        while !session.game().has_won() && number_of(&session) == number {
            session.obey(bot.command(session.game()).unwrap());
            follow_until(&mut session, &mut bot, |game| {
                game.ticks() == 0 || game.events().iter().any(is_turn)
            });
            let view = session.frame();
            session.press("KeyU");
            assert!(session.game().has_won() || session.frame() != view);
            session.press("KeyU");
        }
    }
}
