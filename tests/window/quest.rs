//! A whole quest, from its introduction to its closing story, by real keys and a real mouse.

use game::quest::{Potion, QuestAction, Tactics};
use game::{Game, WALK_SPEED, turn_between};
use maze::lattice::heading_of;

use crate::DEGREES_PER_COUNT;
use crate::desktop::Desktop;

pub fn turn(game: &Game, heading: f64) -> String {
    let counts = (turn_between(game.pose().heading, heading) / -DEGREES_PER_COUNT).round();
    format!("mousemove_relative -- {counts} 0")
}

/// What to do next, in xdotool's words.
fn next_move(game: &Game) -> String {
    let quest = game.quest().unwrap();
    let Some(fight) = quest.fight() else {
        let route: Vec<_> = game.route().take(2).map(|cell| cell.centre()).collect();
        let way = route[0].lerp(route[route.len() - 1], 0.7) - game.pose().position;
        return format!(
            "{} keydown w sleep {} keyup w",
            turn(game, heading_of(way)),
            way.length() / WALK_SPEED
        );
    };
    if !fight.awaits_hero() {
        return "sleep 0.8".to_owned();
    }
    let (action, heading) = Tactics::Sensible.choose(game.maze(), fight, quest.hero());
    let key = match action {
        QuestAction::Attack => "f",
        QuestAction::Step(_) => "w",
        QuestAction::Cast(spell) => ["1", "2", "3", "4"][spell as usize],
        QuestAction::Drink(Potion::Health) => "5",
        QuestAction::Drink(Potion::Mana) => "6",
        _ => "x",
    };
    format!("{} key {key} sleep 1", turn(game, heading.unwrap_or(game.pose().heading)))
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_quest_is_played_to_its_ending_across_a_kill_in_mid_fight() {
    let mut desktop = Desktop::start();
    desktop.play("--mode quest --cols 7 --rows 3 --keys 1 --seed 6 --encounters 0.9 --loot 0.7");
    desktop.until_screen("quest introduction");
    desktop.press("Return");
    desktop.until_screen("play");
    desktop.xdotool("sleep 0.5");
    let (mut last, mut killed) = (None::<Game>, false);
    for moves in 0.. {
        let ticks = last.as_ref().map_or(0, Game::ticks);
        let Some(game) = desktop.pause_and_read_from("save-quest.json", ticks) else { break };
        assert!(moves < 400, "the quest gets nowhere");
        if game.quest().unwrap().hero().totals.spells > 0
            && game.quest().unwrap().fight().is_some()
            && !killed
        {
            desktop.play("");
            killed = true;
        }
        desktop.press("Return");
        desktop.until_screen("play");
        desktop.xdotool(&next_move(&game));
        // On a busy machine no tick may have passed yet.
        let before = desktop.shot();
        desktop.until("another frame", || {
            desktop.shot().rgb != before.rgb || desktop.title().ends_with("ending")
        });
        last = Some(game);
    }
    let last = last.unwrap();
    assert!(killed && last.is_gate_open() && last.quest().unwrap().hero().totals.kills > 0);
    // A slow frame can carry a stride into another cell, which changes the dice and perhaps the ending.
    assert_eq!(last.quest().unwrap().guardian_post(), None, "the guardian has woken");
    println!("the guardian {}", if last.quest().unwrap().bars_the_gate() { "won" } else { "fell" });
    desktop.until("the save to go", || !desktop.path("save-quest.json").exists());
}
