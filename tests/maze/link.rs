//! A link holds a whole maze, survives being mailed, and says what is wrong with it.

use game::house::ROOMS;
use maze::format::link::{Challenge, LinkError, read, write};
use maze::format::parse;
use maze::{Maze, MazeOptions, generate};

use super::varied_options;

const LINK: &str = include_str!("../fixtures/link-v1.txt");

fn sample() -> Maze {
    parse(include_str!("../fixtures/maze-v2.json")).unwrap()
}

#[test]
fn version_1_keeps_its_meaning() {
    assert_eq!(read(LINK), Ok(Challenge { maze: sample(), hundredths: Some(8350) }));
}

#[test]
fn writing_then_reading_is_the_identity() {
    let carved = varied_options(60).map(|options| generate(&options).unwrap());
    for maze in carved.chain(ROOMS.iter().map(|room| room.maze())) {
        assert_eq!(read(&write(&maze, None).unwrap()), Ok(Challenge { maze, hundredths: None }));
    }
}

#[test]
fn five_hundred_cells_take_under_a_thousand_characters() {
    for (seed, mirrors) in (0..).zip([1.0, 0.5, 0.0]) {
        let maze = generate(&MazeOptions { mirrors, keys: 5, ..MazeOptions::sized(25, 20, seed) }).unwrap();
        assert!(write(&maze, Some(12_345)).unwrap().len() < 1000);
    }
    assert!(ROOMS.iter().all(|room| write(&room.maze(), None).unwrap().len() < 1000));
}

#[test]
fn a_link_reads_alike_whole_wrapped_or_at_the_end_of_a_sentence() {
    let link = LINK.trim();
    let (head, tail) = link.split_at(70);
    for text in [
        format!("https://example.org/play/?from=chat{link}"),
        format!("{head}\r\n{tail}"),
        format!("({link})."),
        format!("{link} a"),
        format!("{link} go"),
        format!("{link} try"),
        format!("{head}\n{tail}\nsee you"),
    ] {
        assert_eq!(read(&text), read(link));
    }
}

#[test]
fn every_cut_and_every_changed_letter_is_noticed() {
    let link = LINK.trim();
    for length in "#maze".len()..link.len() {
        assert_eq!(read(&link[..length]), Err(LinkError::Cut), "{length}");
    }
    for at in "#maze1=".len()..link.len() {
        let other = if &link[at..=at] == "A" { "g" } else { "A" };
        let changed = read(&format!("{}{other}{}", &link[..at], &link[at + 1..]));
        // A change to the padding between zlib's parts does no harm.
        assert!(matches!(changed, Err(LinkError::Cut | LinkError::Damaged)) || changed == read(link), "{at}");
    }
}

#[test]
fn other_links_are_refused_for_what_they_are() {
    assert_eq!(read("https://example.org/#top"), Err(LinkError::NoMaze));
    assert_eq!(read(&LINK.replace("#maze1", "#maze2")), Err(LinkError::OtherVersion(2)));
    assert_eq!(read(&format!("#maze1={}", "A".repeat(20_000))), Err(LinkError::TooLarge));
    assert_eq!(write(&Maze::closed(201, 100, |_| true), None), Err(LinkError::TooLarge));
}
