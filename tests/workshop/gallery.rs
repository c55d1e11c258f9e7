//! The user's own mazes in the Gallery.

use std::fs;

use app::{Input, Start};
use maze::format::{self, link};
use settings::Key;

use super::{Bench, sample};

/// At the last of the user's mazes, with the focus on its name.
fn gallery_of(names: &[&str]) -> Bench {
    let mut bench = Bench::new(Start::Title);
    fs::create_dir_all(bench.library()).unwrap();
    for name in names {
        fs::write(bench.library().join(format!("{name}.json")), format::to_text(&sample())).unwrap();
    }
    bench.press("Tab Tab Enter Tab Tab Enter ArrowLeft");
    assert_eq!((bench.app.screen().name(), &*bench.status()), ("gallery", *names.last().unwrap()));
    bench
}

fn files(bench: &Bench) -> Vec<String> {
    let names =
        fs::read_dir(bench.library()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn rename_to(bench: &mut Bench, letter: char) {
    bench.click_words("Rename");
    bench.press("ControlLeft+KeyA");
    bench.send(Input::Key {
        key: Key::named("KeyQ").unwrap(),
        down: true,
        repeat: false,
        text: Some(letter),
    });
    bench.press("Enter");
}

#[test]
fn a_maze_is_renamed_but_never_over_another() {
    let mut bench = gallery_of(&["A", "B"]);
    rename_to(&mut bench, 'A');
    assert_eq!((files(&bench), bench.status()), (vec!["A.json".into(), "B.json".into()], "B".into()));
    rename_to(&mut bench, '0');
    assert_eq!((files(&bench), bench.status()), (vec!["0.json".into(), "A.json".into()], "0".into()));
}

#[test]
fn a_copy_gets_a_free_name() {
    let mut bench = gallery_of(&["A 2", "B"]);
    bench.click_words("Copy");
    assert_eq!((files(&bench).len(), &*bench.status()), (3, "B 2"));
    assert_eq!(format::parse(&fs::read_to_string(bench.library().join("B 2.json")).unwrap()), Ok(sample()));
}

#[test]
fn deleting_asks_first() {
    let mut bench = gallery_of(&["A", "B"]);
    bench.click_words("Delete");
    assert!(bench.app.survey().texts.iter().any(|(_, text)| text.contains("“B”")));
    bench.press("Enter");
    assert_eq!(files(&bench).len(), 2);
    bench.click_words("Delete");
    bench.press("ArrowRight Enter");
    assert_eq!((files(&bench), bench.status()), (vec!["A.json".into()], "A".into()));
}

#[test]
fn a_shared_maze_bears_its_files_name() {
    let mut bench = gallery_of(&["Mine"]);
    bench.press("Tab Tab Tab Enter");
    let mut expected = sample();
    expected.decor.name = "Mine".into();
    assert_eq!(link::read(&bench.shared.unwrap()).unwrap().maze, expected);
}
