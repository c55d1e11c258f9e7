//! The quest, by keyboard, mouse, finger and gamepad.

use glam::vec2;

use app::{Input, Start};
use game::quest::{Fight, Fighter, Hero, Potion, QuestAction, QuestRules, Tactics};
use game::{Bot, Game, turn_between};
use maze::lattice::Side;
use maze::{MazeOptions, generate};
use storage::MemoryStore;

use crate::session::Session;

impl Session {
    pub fn questing(seed: u64) -> Session {
        let maze = generate(&MazeOptions { seed, ..MazeOptions::default() }).ok();
        let mut session =
            Session::open(MemoryStore::default(), Start::Quest { maze, rules: QuestRules::new(seed) });
        assert_eq!(session.screen(), "quest introduction");
        session.press("Enter");
        session
    }

    /// In the first fight of a quest, with the view come to rest.
    pub fn fighting() -> Session {
        let mut session = Session::questing(2);
        session.play_until(|game| game.quest().unwrap().fight().is_some());
        session.wait(2.0);
        session
    }

    /// Plays by key until `done`, or else to an ending.
    pub fn quest_until(&mut self, tactics: Tactics, done: impl Fn(&Game) -> bool) {
        while !self.game().is_over() && !done(self.game()) {
            assert!(self.game().seconds() < 3000.0, "the quest gets nowhere");
            match self.fight() {
                None if tactics.rest(&self.hero()).is_some() => self.take(QuestAction::Drink(Potion::Health)),
                None => drop(self.follow(&mut Bot::racing())),
                Some(_) => {
                    self.send(Input::Sticks { left: vec2(0.0, 0.0), right: vec2(0.0, 0.0) });
                    self.wait(0.7);
                    let Some(fight) = self.fight().filter(|fight| fight.awaits_hero()) else { continue };
                    let (action, heading) = tactics.choose(self.game().maze(), fight, &self.hero());
                    if let Some(heading) = heading {
                        self.face(heading);
                    }
                    self.take(action);
                }
            }
        }
    }

    fn fight(&self) -> Option<&Fight> {
        self.game().quest().unwrap().fight()
    }

    fn hero(&self) -> Hero {
        *self.game().quest().unwrap().hero()
    }

    fn victim(&self) -> Option<Fighter> {
        let fight = self.fight().unwrap();
        fight.battlefield(self.game().maze()).trace(fight.hero_cell, self.game().pose().heading).victim
    }

    fn face(&mut self, heading: f64) {
        let counts = turn_between(self.game().pose().heading, heading) / -0.09;
        self.send(Input::Look(vec2(counts as f32, 0.0)));
        self.wait(0.05);
    }

    fn take(&mut self, action: QuestAction) {
        self.press(match action {
            QuestAction::Attack => "KeyF",
            QuestAction::Step(_) => "KeyW",
            QuestAction::Cast(spell) => ["Digit1", "Digit2", "Digit3", "Digit4"][spell as usize],
            QuestAction::Drink(Potion::Health) => "Digit5",
            QuestAction::Drink(Potion::Mana) => "Digit6",
            _ => "KeyX",
        });
        self.wait(0.1);
    }
}

#[test]
fn the_player_picks_a_size_and_both_chances() {
    let mut session =
        Session::open(MemoryStore::default(), Start::Quest { maze: None, rules: QuestRules::new(4) });
    session.press(
        "ArrowDown ArrowLeft ArrowDown ArrowRight ArrowDown ArrowLeft ArrowUp ArrowUp ArrowUp Enter Enter",
    );
    let rules = session.game().rules().quest_rules().unwrap();
    assert_eq!(
        (session.game().maze().cells().count(), rules.encounter_chance, rules.loot_chance),
        (135, 0.3, 0.55)
    );
}

#[test]
fn whole_quests_are_played_by_key_to_either_ending() {
    let mut endings = Vec::new();
    for (seed, tactics) in [(1, Tactics::Sensible), (2, Tactics::Sensible), (2, Tactics::AttackOnly)] {
        let mut session = Session::questing(seed);
        session.quest_until(tactics, |_| false);
        session.wait(1.5);
        assert_eq!(session.screen(), "quest ending");
        assert!(session.hero().totals.kills > 0 && session.relaunch().app.context().saves.runs().is_empty());
        endings.push(session.game().has_won());
        session.press("Enter");
        assert_eq!(session.screen(), "quest setup");
    }
    assert!(endings.contains(&true) && endings.contains(&false), "{endings:?}");
}

#[test]
fn a_quest_is_continued_in_mid_fight() {
    let mut session = Session::fighting();
    session.press("Digit1");
    session.wait(0.05);
    session.press("Escape");
    assert!(session.fight().unwrap().flight.is_some());
    let mut next = session.relaunch();
    next.press("Enter");
    assert_eq!((next.fight(), next.hero()), (session.fight(), session.hero()));
    assert_eq!(next.game().state_hash(), session.game().state_hash());
}

#[test]
fn an_ambush_turns_the_view_and_a_held_key_wastes_no_action() {
    let mut session = Session::questing(2);
    session.play_until(|game| game.quest().unwrap().fight().is_some());
    session.hold("KeyW", true);
    session.wait(3.0);
    assert_eq!((session.fight().unwrap().actions_left(), session.victim()), (2, Some(Fighter::Monster(0))));
    for turn in [70.0, 130.0, 200.0] {
        session.face(turn);
        session.press("KeyR");
        session.wait(1.0);
        assert!(matches!(session.victim(), Some(Fighter::Monster(_))));
    }
}

#[test]
fn a_click_and_a_gamepad_take_the_chosen_action() {
    let mut session = Session::fighting();
    session.click(480.0, 270.0);
    session.wait(2.0);
    assert_eq!((session.hero().totals.spells, session.hero().mana.missing()), (1, 2));
    // From Spark the choice skips the spells not yet found; the health potion is not needed.
    let known = game::quest::Spell::ALL.into_iter().filter(|&spell| session.hero().knows(spell)).count();
    session.press(&"PadRight ".repeat(known + 1));
    session.press("PadSouth");
    session.wait(0.1);
    assert_eq!((session.hero().totals.potions, session.hero().mana.missing()), (1, 0));
}

#[test]
fn a_finger_steps_by_the_map_and_casts_by_the_bar() {
    let before = Session::fighting();
    let (fight, maze) = (before.fight().unwrap(), before.game().maze());
    let steps: Vec<_> =
        Side::ALL.into_iter().filter_map(|side| fight.step_through(maze, side).ok()).collect();
    let mut session = Session::fighting();
    session.app.resize(390, 800, 1.0);
    // Taps all over the small map only turn the view, until one lands on a marked cell.
    let spots =
        (0..12).flat_map(|row| (0..12).map(move |col| (232.0 + 12.0 * col as f32, 84.0 + 12.0 * row as f32)));
    for (x, y) in spots {
        if session.fight().unwrap().actions_left() == 2 {
            session.tap(x, y);
            session.wait(0.7);
        }
    }
    assert!(steps.contains(&session.game().cell()));
    session.tap(50.0, 700.0);
    session.wait(1.0);
    assert!(matches!(session.victim(), Some(Fighter::Monster(_))));
    session.tap(195.0, 700.0);
    session.wait(0.1);
    assert_eq!(session.hero().totals.spells, 1);
}

#[test]
fn a_fight_is_drawn_at_any_size() {
    let mut session = Session::fighting();
    for (width, height) in [(1, 1), (40, 900), (900, 40), (320, 240), (640, 360)] {
        session.app.resize(width, height, 1.0);
        assert_eq!(session.frame().pixels().len(), width * height);
    }
    let green = |session: &mut Session| {
        session
            .frame()
            .pixels()
            .iter()
            .filter(|&&pixel| pixel.to_ne_bytes() == [0x6f, 0xdd, 0x9b, 0xff])
            .count()
    };
    let on_target = green(&mut session);
    while session.victim() != Some(Fighter::Hero) {
        session.face(session.game().pose().heading + 7.0);
    }
    assert!(on_target > green(&mut session) + 10, "the path of a bolt that hits is green");
}

#[test]
fn the_sights_stay_on_the_horizon() {
    let mut session = Session::fighting();
    // The green of a shot that hits, a quarter of the way to white, on the sights' left arm.
    let row_of_sights = |session: &mut Session| {
        let frame = session.frame();
        let is_sight =
            |&y: &usize| frame.rgb(464, y).iter().zip([0x93, 0xe5, 0xb4]).all(|(a, b)| a.abs_diff(b) < 3);
        (0..540).find(is_sight).unwrap()
    };
    let level = row_of_sights(&mut session);
    // 9 degrees up, at a focal length of 480 pixels.
    session.send(Input::Look(vec2(0.0, -100.0)));
    assert_eq!(row_of_sights(&mut session) - level, 76);
}

#[test]
fn the_monster_that_a_bolt_would_hit_is_outlined() {
    let mut session = Session::fighting();
    session.press("KeyX");
    session.wait(3.0);
    // Counted beside the sights and above the words, which turn green too.
    let glowing_green = |session: &mut Session| {
        let frame = session.frame();
        let pixels = (250..710).flat_map(|x| (80..230).map(move |y| (x, y)));
        pixels.map(|(x, y)| frame.rgb(x, y)).filter(|&[red, green, _]| green > 225 && red < 190).count()
    };
    assert!(matches!(session.victim(), Some(Fighter::Monster(_))));
    let aimed = glowing_green(&mut session);
    while matches!(session.victim(), Some(Fighter::Monster(_))) {
        session.face(session.game().pose().heading + 2.0);
    }
    let unaimed = glowing_green(&mut session);
    assert!(aimed > 2 * unaimed + 200, "{aimed} and {unaimed}");
}
