//! Dice, turns and statuses, in staged fights whose outcomes were worked out by hand.

use game::quest::*;
use maze::Maze;
use maze::lattice::Cell;
use maze::random::Random;

use crate::{corridor, dummy};

/// A fight in a corridor, with the player in cell 6. Cells 5 and 7 are within reach.
struct Staged {
    maze: Maze,
    fight: Fight,
    hero: Hero,
    random: Random,
}

const EAST: f64 = 0.0;

impl Staged {
    fn new(monsters: &[Monster]) -> Staged {
        let maze = corridor(20);
        let fight = Fight::new(Arena::around(&maze, Cell::new(6, 0)), monsters.to_vec());
        let hero = Hero {
            health: Gauge::full(100),
            mana: Gauge::full(30),
            spells: Spellbook::of(&Spell::ALL),
            ..Hero::default()
        };
        let mut staged = Staged { maze, fight, hero, random: Random::new(1, "fight") };
        staged.act(None, EAST);
        staged
    }

    /// Takes an action, and returns all that happens until the player is next asked.
    fn act(&mut self, action: impl Into<Option<QuestAction>>, heading: f64) -> Vec<QuestEvent> {
        let mut action = action.into();
        let mut events = Vec::new();
        let Staged { maze, fight, hero, random } = self;
        for _ in 0..10_000 {
            Battle { fight, hero, maze, random, events: &mut events }
                .tick(std::mem::take(&mut action), heading);
            if fight.awaits_hero() || fight.is_won() {
                return events;
            }
        }
        panic!("the fight hangs");
    }

    /// Ends the turn, and returns who hurt the player by how much.
    fn wait(&mut self) -> Vec<(usize, u32)> {
        let events = self.act(QuestAction::EndTurn, EAST);
        let hurt =
            |it| if let QuestEvent::Hurt { slot, damage, .. } = it { Some((slot, damage)) } else { None };
        events.into_iter().filter_map(hurt).collect()
    }

    fn step(&mut self, cols: i32) -> Vec<QuestEvent> {
        let from = self.fight.hero_cell;
        self.act(QuestAction::Step(from.side_towards(Cell::new(from.col + cols, 0)).unwrap()), EAST)
    }

    fn cols(&self) -> Vec<i32> {
        self.fight.monsters.iter().map(|monster| monster.cell.col).collect()
    }
}

#[test]
fn dice_fall_as_the_counting_says() {
    let dice: Dice = " 2D6 + 1".parse().unwrap();
    assert_eq!((dice.to_string(), dice.least(), dice.most(), dice.mean()), ("2d6+1".to_owned(), 3, 13, 8.0));
    let mut random = Random::new(7, "dice");
    let mut counts = [0.0; 11];
    (0..36_000).for_each(|_| counts[dice.roll(&mut random) as usize - 3] += 1.0);
    let ways = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0];
    let chi_squared: f64 = ways
        .iter()
        .zip(counts)
        .map(|(ways, count): (_, f64)| (count - ways * 1e3).powi(2) / (ways * 1e3))
        .sum();
    // With ten degrees of freedom, fair dice pass this 999 times in 1,000.
    assert!(chi_squared < 29.59, "{counts:?}");
    assert_eq!(["d8", "7"].map(|text| text.parse::<Dice>().unwrap().to_string()), ["1d8", "7"]);
    for bad in ["", "0", "d", "2d", "0d6", "2d0", "2d6-1", "100d6", "2d6+", "two", "1d6+1d4"] {
        assert!(bad.parse::<Dice>().unwrap_err().to_string().contains(bad));
    }
}

#[test]
fn the_fastest_acts_first_ties_keep_their_order_and_the_frozen_come_last() {
    assert_eq!(Staged::new(&[dummy(5, 50, 2, 1), dummy(7, 50, 8, 3)]).wait(), [(1, 8), (0, 2)]);
    assert_eq!(Staged::new(&[dummy(7, 50, 2, 2), dummy(5, 50, 8, 2)]).wait(), [(0, 2), (1, 8)]);
    let mut staged = Staged::new(&[dummy(5, 50, 2, 1), dummy(7, 50, 7, 3)]);
    staged.act(QuestAction::Cast(Spell::Frost), 30.0);
    assert_eq!(
        [staged.wait(), staged.wait(), staged.wait()],
        [[(0, 2), (1, 4)], [(0, 2), (1, 4)], [(1, 7), (0, 2)]]
    );
    assert_eq!(staged.hero.health.now, 100 - 6 - 6 - 9);
}

#[test]
fn speed_buys_steps_and_one_attack_and_nobody_shares_a_cell() {
    let mut staged = Staged::new(&[dummy(10, 50, 3, 2), dummy(11, 50, 1, 6), dummy(2, 50, 5, 4)]);
    // The fastest is stuck behind the slowest. The third has three steps to go and a blow to spare.
    assert_eq!((staged.wait(), staged.cols()), (vec![(2, 5)], vec![8, 11, 5]));
    assert_eq!((staged.wait(), staged.cols()), (vec![(2, 5), (0, 3)], vec![7, 9, 5]));
}

#[test]
fn fire_burns_three_turns_can_kill_and_spares_the_fireproof() {
    let mut staged = Staged::new(&[dummy(7, 50, 1, 1)]);
    staged.act(QuestAction::Cast(Spell::Fire), 30.0);
    let after_bolt = staged.fight.monsters[0].health.now;
    assert!((42..=47).contains(&after_bolt), "1d6+2 from 50");
    let burnt = [(); 4].map(|()| (staged.wait(), after_bolt - staged.fight.monsters[0].health.now).1);
    assert_eq!(burnt, [3, 6, 9, 9]);

    let mut staged = Staged::new(&[Monster { statuses: [1, 0, 0], ..dummy(7, 3, 9, 1) }]);
    assert!(staged.wait().is_empty() && staged.fight.is_won() && staged.hero.totals.kills == 1);

    let traits = Traits { immune: Some(Status::Burning), ..Traits::default() };
    let mut staged = Staged::new(&[Monster { traits, ..dummy(7, 50, 1, 1) }]);
    staged.act(QuestAction::Cast(Spell::Fire), 30.0);
    assert!(!staged.fight.monsters[0].is(Status::Burning));
}

#[test]
fn frost_roots_for_two_turns_and_fire_and_frost_undo_each_other() {
    let mut staged = Staged::new(&[dummy(10, 90, 1, 1)]);
    staged.act(QuestAction::Cast(Spell::Frost), EAST);
    assert_eq!([(); 3].map(|()| (staged.wait(), staged.cols()[0]).1), [10, 10, 9]);
    let monster = &mut staged.fight.monsters[0];
    for (status, expected) in
        [(Status::Burning, [3, 0, 0]), (Status::Frozen, [0, 2, 0]), (Status::Burning, [3, 0, 0])]
    {
        monster.afflict(status);
        assert_eq!(monster.statuses, expected);
    }
}

#[test]
fn thunder_takes_every_other_turn_at_most() {
    let mut staged = Staged::new(&[dummy(7, 200, 4, 3)]);
    let blows =
        [(); 4].map(|()| (staged.act(QuestAction::Cast(Spell::Thunder), 30.0), staged.wait().len()).1);
    assert_eq!(blows, [0, 1, 0, 1]);
}

#[test]
fn a_turn_is_two_actions_and_unused_ones_become_mana() {
    let mut staged = Staged::new(&[dummy(7, 200, 4, 1)]);
    staged.act(QuestAction::Cast(Spell::Thunder), EAST);
    staged.fight.monsters[0].statuses = [0; 3];
    assert_eq!((staged.fight.actions_left(), staged.hero.mana.now, staged.hero.health.now), (1, 25, 100));
    staged.act(QuestAction::Attack, EAST);
    assert_eq!((staged.fight.actions_left(), staged.hero.mana.now, staged.hero.health.now), (2, 26, 96));
    staged.wait();
    assert_eq!(staged.hero.mana.now, 26 + 2 + 1);
    staged.hero.health.now = 10;
    assert_eq!(
        staged.act(QuestAction::Drink(Potion::Health), EAST),
        [QuestEvent::Drank { potion: Potion::Health, gained: 50 }]
    );
    let totals = staged.hero.totals;
    assert_eq!([totals.melee_attacks, totals.spells, totals.potions, totals.kills], [1, 1, 1, 0]);
}

#[test]
fn a_refused_action_says_why_and_costs_nothing() {
    let mut staged = Staged::new(&[dummy(11, 50, 1, 1)]);
    staged.hero.mana.now = 4;
    staged.hero.spells = Spellbook::of(&[Spell::Spark, Spell::Frost, Spell::Thunder]);
    staged.hero.potions[Potion::Mana as usize] = 0;
    let wall = Cell::new(6, 0).side_towards(Cell::new(6, -1)).unwrap();
    let before = (staged.hero, staged.fight.clone());
    for (action, why) in [
        (QuestAction::Attack, QuestRefusal::OutOfReach),
        (QuestAction::Step(wall), QuestRefusal::Wall),
        (QuestAction::Cast(Spell::Thunder), QuestRefusal::NoMana(Spell::Thunder)),
        (QuestAction::Cast(Spell::Fire), QuestRefusal::Unknown(Spell::Fire)),
        (QuestAction::Drink(Potion::Health), QuestRefusal::NoNeed(Potion::Health)),
        (QuestAction::Drink(Potion::Mana), QuestRefusal::NoPotion(Potion::Mana)),
    ] {
        assert_eq!(staged.act(action, EAST), [QuestEvent::Refused(why)]);
        assert_eq!((staged.hero, staged.fight.clone()), before);
    }
    (0..5).for_each(|_| drop(staged.step(-1)));
    assert_eq!(staged.step(-1), [QuestEvent::Refused(QuestRefusal::NoEscape)]);
    assert_eq!(Staged::new(&[dummy(7, 9, 1, 1)]).step(1), [QuestEvent::Refused(QuestRefusal::Occupied)]);
}

#[test]
fn a_careless_shot_hurts_the_caster() {
    let mut staged = Staged::new(&[dummy(11, 50, 1, 1)]);
    let rolled = Dice::new(2, 4, 1).roll(&mut staged.random.clone());
    staged.act(QuestAction::Cast(Spell::Spark), 270.0);
    assert_eq!(100 - staged.hero.health.now, (f64::from(rolled) * 0.8).round() as u32);
}

#[test]
fn a_shooter_banks_its_bolt_past_its_fellow_and_a_drainer_heals() {
    let shooter = Monster { traits: Traits { ranged: true, ..Traits::default() }, ..dummy(10, 50, 10, 2) };
    let rooted = Monster { statuses: [0, 2, 0], ..dummy(8, 50, 1, 1) };
    assert_eq!(Staged::new(&[shooter]).wait(), [(0, 10)]);
    // Off the south mirror, at x = 4.5, the bolt clears the monster at (4.5, h/3).
    assert_eq!(Staged::new(&[shooter, rooted]).wait(), [(0, 8)]);
    let traits = Traits { drains: true, ..Traits::default() };
    let mut staged =
        Staged::new(&[Monster { traits, health: Gauge { now: 10, most: 17 }, ..dummy(7, 1, 9, 1) }]);
    assert_eq!([(); 2].map(|()| (staged.wait(), staged.fight.monsters[0].health.now).1), [14, 17]);
}

#[test]
fn experience_carries_over_several_levels() {
    let mut hero = Hero { experience: 16 + 28 + 5, ..Hero::default() };
    assert_eq!([hero.level_up(), hero.level_up(), hero.level_up()], [true, true, false]);
    assert_eq!((hero.level, hero.experience, hero.health.most, hero.mana.most), (3, 5, 40, 12));
}
