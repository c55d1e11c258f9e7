//! Whole quests: encounters, the guardian, and how well the two bots do.

use rayon::prelude::*;

use game::quest::*;
use game::*;
use maze::lattice::Cell;
use maze::random::Random;
use maze::{Maze, MazeOptions, generate};

use crate::{corridor, flail, play_quest, quest};

fn with_chances(maze: Maze, encounter_chance: f64, loot_chance: f64) -> Game {
    Game::new(maze, Rules::quest(QuestRules { encounter_chance, loot_chance, ..QuestRules::new(5) }))
}

/// Repeats a command, and returns what happened to the quest.
fn hold(game: &mut Game, command: Command, ticks: u32) -> Vec<QuestEvent> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.tick(command);
        events.extend(game.quest().unwrap().events());
    }
    events
}

#[test]
fn the_sensible_bot_wins_most_quests_and_the_brute_few() {
    let wins = |tactics| {
        let play = |&seed: &u64| {
            let mut game = quest(seed);
            play_quest(&mut game, QuestBot::new(tactics));
            assert!(game.has_won() != game.is_lost(), "autoplay --mode quest --seed {seed}");
            game.has_won()
        };
        (0..200u64).into_par_iter().filter(play).count()
    };
    let (sensible, brute) = (wins(Tactics::Sensible), wins(Tactics::AttackOnly));
    assert!((110..=180).contains(&sensible) && brute + 80 < sensible, "{sensible} and {brute} of 200");
}

#[test]
fn a_quest_with_few_encounters_can_still_be_won() {
    for chance in [0.0, 0.05, 0.1] {
        let play = |&seed: &u64| {
            let maze = generate(&MazeOptions { seed, ..MazeOptions::default() }).unwrap();
            let rules = QuestRules { encounter_chance: chance, ..QuestRules::new(seed) };
            let mut game = Game::new(maze, Rules::quest(rules));
            play_quest(&mut game, QuestBot::new(Tactics::Sensible));
            game.has_won()
        };
        let wins = (0..30u64).into_par_iter().filter(play).count();
        assert!(wins >= 15, "{wins} of 30 with --encounters {chance}");
    }
}

#[test]
fn encounters_are_as_common_as_asked() {
    let maze = generate(&MazeOptions { cols: 200, rows: 100, ..MazeOptions::default() }).unwrap();
    for (chance, loot) in [(0.25, 0.6), (0.7, 0.1), (0.0, 0.5), (1.0, 1.0)] {
        let game = with_chances(maze.clone(), chance, loot);
        let holds = |cell| game.quest().unwrap().encounter(&maze, cell);
        let share = |kind| maze.cells().filter(|&cell| holds(cell) == Some(kind)).count() as f64 / 20_000.0;
        // Four standard deviations at the widest.
        assert!((share(Encounter::Loot) - chance * loot).abs() < 0.015);
        assert!((share(Encounter::Fight) - chance * (1.0 - loot)).abs() < 0.015);
        assert_eq!(holds(maze.start), None);
    }
}

#[test]
fn an_encounter_fires_once() {
    let mut game = with_chances(corridor(9), 1.0, 1.0);
    let found = [1.0, -1.0, 1.0].map(|way| {
        let events = hold(&mut game, Command::moving(way, 0.0, false), 400);
        events.into_iter().filter(|it| matches!(it, QuestEvent::Found(_))).count()
    });
    assert!(game.moves() >= 22);
    assert_eq!(found, [8, 0, 0]);
}

#[test]
fn a_fight_holds_the_player_and_the_guardian_holds_the_gate() {
    let mut maze = corridor(12);
    (maze.gate, maze.keys) = (Some(Cell::new(3, 0)), vec![Cell::new(11, 0)]);
    let mut game = with_chances(maze, 0.0, 0.0);
    let mut bot = QuestBot::new(Tactics::Sensible);
    while game.quest().unwrap().fight().is_none() {
        game.tick(bot.command(&game).unwrap());
    }
    // It slept as the player passed the locked gate, and wakes three steps from the open one.
    assert_eq!((game.keys_held(), game.cell()), (1, Cell::new(6, 0)));
    let (cast, fight) = (game.quest().unwrap().cast(), game.quest().unwrap().fight().unwrap());
    assert_eq!(fight.monsters[0].kind, cast.guardian());
    hold(&mut game, Command::moving(1.0, 0.0, true), 600);
    assert!(game.pose().position.distance(Cell::new(6, 0).centre()) < 0.01 && !game.has_won());
    let events = hold(&mut game, Command::acting(QuestAction::EndTurn), 2000);
    assert_eq!(events.into_iter().last(), Some(QuestEvent::Died));
    assert!(game.is_over() && !game.has_won());
}

#[test]
fn monsters_are_tougher_further_in_and_every_kind_and_loot_turns_up() {
    let (mut first, mut last, mut seen, mut loot) =
        (0, 0, vec![false; Cast::built_in().kinds().len()], Vec::new());
    for seed in 0..12 {
        let (mut game, mut bot, mut hosts) = (quest(seed), QuestBot::new(Tactics::Sensible), Vec::new());
        while let Some(command) = bot.command(&game) {
            game.tick(command);
            for &event in game.quest().unwrap().events() {
                let quest = game.quest().unwrap();
                assert_eq!(event.is_told(), !event.told(quest.cast()).to_string().is_empty());
                match (event, quest.fight()) {
                    (QuestEvent::Introduced { kind }, _) => seen[kind] = true,
                    (QuestEvent::Found(found), _) => loot.push(std::mem::discriminant(&found)),
                    (QuestEvent::Ambushed { .. }, Some(fight)) => {
                        hosts.push(fight.monsters.iter().map(|monster| monster.health.most).sum::<u32>());
                    }
                    _ => {}
                }
            }
        }
        (first, last) = (first + hosts[0], last + hosts[hosts.len() - 1]);
    }
    assert!(last > 2 * first, "{first} health in first fights, {last} in last ones");
    assert!(seen.iter().all(|&seen| seen));
    assert_eq!(loot.into_iter().collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn random_play_in_cramped_mazes_breaks_no_rule() {
    let mut fights = 0;
    for seed in 0..150 {
        let mut random = Random::new(seed, "flailing");
        let (cols, rows) = (2 + random.below(7), 1 + random.below(4));
        let options = MazeOptions {
            seed,
            cols,
            rows,
            extra_openings: random.below(30),
            mirrors: random.unit(),
            ..MazeOptions::default()
        };
        let mut game = with_chances(generate(&options).unwrap(), random.unit(), random.unit());
        for _ in 0..400 {
            let command =
                Command { action: Action(random.below(Action::COUNT.into()) as u8), ..flail(&mut random) };
            hold(&mut game, command, 12);
            let quest = game.quest().unwrap();
            assert!(!game.has_won() || game.is_gate_open() && !game.quest().unwrap().bars_the_gate());
            let Some(fight) = quest.fight() else { continue };
            let mut cells: Vec<_> =
                fight.living().map(|(_, monster)| monster.cell).chain([fight.hero_cell]).collect();
            cells.sort();
            assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
            assert!(cells.iter().all(|&cell| fight.arena.contains(cell)), "seed {seed}");
            assert!(!fight.awaits_hero() || game.cell() == fight.hero_cell, "seed {seed}");
        }
        fights += u32::from(game.quest().unwrap().log().len() > 5);
    }
    assert!(fights > 100);
}

#[test]
fn the_forecast_tells_what_the_monsters_then_do() {
    let (mut forecast, mut actions) = (Forecast::default(), Vec::new());
    for seed in 0..12 {
        let maze = generate(&MazeOptions { seed, ..MazeOptions::default() }).unwrap();
        let (cast, mut random) = (Cast::built_in(), Random::new(seed, "staging"));
        let arena = Arena::around(&maze, maze.start);
        let cells = arena.cells().iter().rev().step_by(2).take(3).filter(|&&cell| cell != maze.start);
        let monsters = cells.enumerate().map(|(slot, &cell)| {
            let kind = (seed as usize + slot) % cast.kinds().len();
            let mut monster = Monster::roll(kind, &cast.kinds()[kind], 0, cell, &mut random);
            monster.afflict(Status::ALL[random.below(3) as usize]);
            monster
        });
        let (mut fight, mut hero) = (Fight::new(arena.clone(), monsters.collect()), Hero::default());
        let mut told: Option<([Intent; 3], Vec<Cell>)> = None;
        let mut events = Vec::new();
        for _ in 0..1500 {
            if fight.awaits_hero() {
                for (slot, intent) in
                    told.iter().flat_map(|told| told.0.into_iter().take(told.1.len()).enumerate())
                {
                    let has_hurt = events
                        .iter()
                        .any(|event| matches!(event, QuestEvent::Hurt { slot: by, .. } if *by == slot));
                    assert_eq!(has_hurt, matches!(intent.action, PlannedAction::Blow | PlannedAction::Bolt));
                    assert_eq!(fight.monsters[slot].cell != told.as_ref().unwrap().1[slot], intent.steps > 0);
                    actions.push(intent.action);
                }
                told = Some((
                    forecast.intents(&maze, &fight),
                    fight.monsters.iter().map(|it| it.cell).collect(),
                ));
                events.clear();
            }
            Battle {
                fight: &mut fight,
                hero: &mut hero,
                maze: &maze,
                random: &mut random,
                events: &mut events,
            }
            .tick(Some(QuestAction::EndTurn), 0.0);
        }
    }
    assert!(
        [PlannedAction::Nothing, PlannedAction::Blow, PlannedAction::Bolt, PlannedAction::Reel]
            .iter()
            .all(|action| actions.contains(action))
    );
}
