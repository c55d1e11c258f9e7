//! Recordings: they reproduce a run exactly, can be carried on, and keep their meaning.

use game::quest::{Quest, QuestBot, Tactics};
use game::*;
use maze::random::Random;

use crate::{flail, hold, level, play_quest, quest};

const ESCAPE: &str = include_str!("../fixtures/replay-v1.json");
const QUEST: &str = include_str!("../fixtures/replay-quest-v1.json");

fn through_text(game: &Game) -> Game {
    let recording = format::parse(&format::to_text(&game.recording())).unwrap();
    assert_eq!(recording, game.recording());
    recording.restore()
}

#[test]
fn any_commands_are_reproduced_exactly() {
    for seed in 0..10 {
        let mut game = if seed % 2 == 0 { level(3, seed) } else { quest(seed) };
        let mut random = Random::new(seed, "flailing");
        for _ in 0..300 {
            let command =
                Command { action: Action(random.below(Action::COUNT.into()) as u8), ..flail(&mut random) };
            hold(&mut game, command, 1 + random.below(20));
        }
        let copy = through_text(&game);
        assert_eq!(
            (copy.pose(), copy.trail(), copy.state_hash()),
            (game.pose(), game.trail(), game.state_hash())
        );
    }
}

#[test]
fn a_quest_saved_with_a_bolt_in_the_air_ends_as_it_would_have() {
    let (mut game, mut bot) = (quest(2), QuestBot::new(Tactics::Sensible));
    while game.moves() < 40 || game.quest().and_then(Quest::fight).is_none_or(|fight| fight.flight.is_none())
    {
        game.tick(bot.command(&game).unwrap());
    }
    let mut copy = through_text(&game);
    assert_eq!(copy.quest().unwrap().fight(), game.quest().unwrap().fight());
    assert_eq!(play_quest(&mut copy, bot.clone()), play_quest(&mut game, bot));
    assert_eq!(copy.state_hash(), game.state_hash());
}

#[test]
fn the_hash_notices_a_hundredth_of_a_degree() {
    let hashes = [0, 1].map(|turn| {
        let mut game = level(1, 1);
        game.tick(Command { turn, ..Command::default() });
        game.state_hash()
    });
    assert_ne!(hashes[0], hashes[1]);
}

/// If this fails, the rules have changed under every save there is: raise the format's version.
#[test]
fn version_1_recordings_end_as_they_always_did() {
    for (text, hash) in [(ESCAPE, 0xbb2c_1da6_6279_f17b), (QUEST, 0xcf96_ca92_d9d4_5c48)] {
        let game = format::parse(text).unwrap().restore();
        assert_eq!((game.has_won(), game.state_hash()), (true, hash));
    }
}

#[test]
fn a_faulty_recording_is_explained() {
    let cases: &[(&str, &str, &str, &str)] = &[
        (ESCAPE, "\"version\":1", "\"version\":4", "versions 1 to 3, not 4"),
        (ESCAPE, "mirror-maze-replay", "mirror-maze", "is not a replay"),
        (ESCAPE, "\"escape\"", "\"chess\"", "no mode \"chess\""),
        (ESCAPE, "\"escape\"", "\"quest\"", "must be given"),
        (ESCAPE, "\"hints\":3", "\"hints\":9", "the most is 5"),
        (ESCAPE, "\"cols\":9", "\"cols\":2", "outside the maze"),
        (ESCAPE, "\"commands\":[", "\"commands\":[[1,0,0,0,0,99],", "entry 1: there is no action 99"),
        (ESCAPE, "\"commands\":[", "\"commands\":[[4000000000,0,0,0,0,0],", "100 hours"),
        (ESCAPE, "\"commands\":[", "\"commands\":[[1],", "[ticks, forward"),
        (QUEST, "\"loot\":0.6", "\"loot\":6", "not a chance"),
        (QUEST, "2d4+1", "lots", "monster 1 (\"Rat\")"),
    ];
    for (text, good, bad, words) in cases {
        let message = format::parse(&text.replacen(good, bad, 1)).unwrap_err().to_string();
        assert!(message.contains(words), "{bad}: {message}");
    }
    assert!(format::parse(&ESCAPE[..200]).unwrap_err().to_string().contains("line 1"));
    assert_eq!(format::parse(" \n").unwrap_err().to_string(), "the file is empty");
}

#[test]
fn a_version_2_recording_knows_when_it_was_changed() {
    let text = include_str!("../fixtures/replay-v2.json");
    let recording = format::parse(text).unwrap();
    assert_eq!(recording, format::parse(ESCAPE).unwrap().restore().recording());
    assert!(recording.check(&recording.restore()).is_ok());
    let changed = format::parse(&text.replace("\"commands\":[", "\"commands\":[[1,0,0,1,0,0],")).unwrap();
    assert!(
        changed.check(&changed.restore()).unwrap_err().to_string().contains("changed after it was recorded")
    );
}
