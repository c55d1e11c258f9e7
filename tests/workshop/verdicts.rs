//! What the status line says of mazes that are hard to judge.

use app::Start;
use maze::format::parse;

use super::Bench;

#[test]
fn the_author_is_told_of_a_trick_shot_and_of_a_dead_end() {
    for (file, words) in [
        (include_str!("../fixtures/far-crystal.json"), "Solved in 1 action, but only with a trick shot."),
        (
            include_str!("../fixtures/dead-end.json"),
            "Swinging the mirror of [3,0] can shut the way back to it.",
        ),
    ] {
        let mut bench = Bench::new(Start::Edit { name: "Hard".into(), maze: parse(file).unwrap() });
        while bench.status() == "Solving…" {
            bench.app.update(0.1);
        }
        assert!(bench.status().ends_with(words), "{}", bench.status());
    }
}
