//! The maze file reads back what was written, forgives editors and explains mistakes.

use std::fs;

use files::{read_maze, write_atomic, write_maze};
use maze::format::{parse, to_text};
use maze::lattice::Cell;
use maze::random::Random;
use maze::*;
use storage::text::decode;

use super::{openings, varied_options};

const SAMPLE: &str = include_str!("../fixtures/maze-v1.json");

#[test]
fn version_1_keeps_its_meaning() {
    let maze = parse(SAMPLE).unwrap();
    assert_eq!((maze.cols(), maze.rows(), maze.heading, openings(&maze).len()), (4, 2, 30.0, 7));
    assert_eq!(
        (maze.gate, maze.orb, &maze.keys[..]),
        (Some(Cell::new(3, 1)), Some(Cell::new(2, 0)), &[Cell::new(3, 0)][..])
    );
    let wall_towards =
        |col, row| maze.wall(maze.keys[0], maze.keys[0].side_towards(Cell::new(col, row)).unwrap());
    assert_eq!(
        [wall_towards(2, 0), wall_towards(3, 1), wall_towards(4, 0)],
        [Wall::Open, Wall::Mirror, Wall::Matte]
    );
}

#[test]
fn saving_then_opening_is_the_identity() {
    let mut random = Random::new(2, "headings");
    for options in varied_options(300) {
        let mut maze = generate(&options).unwrap();
        maze.heading = (random.unit() - 0.5) * 1e4;
        assert_eq!(parse(&to_text(&maze)).unwrap(), maze);
        assert_eq!(serde_json::from_str::<Maze>(&serde_json::to_string(&maze).unwrap()).unwrap(), maze);
    }
}

#[test]
fn hand_edited_files_read_as_the_clean_one() {
    let edited = SAMPLE
        .replace("[[0,0],[1,0]],", "[[1,0],[0,0]], [[0,0],[1,0]],")
        .replace("[[[3,0],[4,0]]]", "[[[4,0],[3,0]]], \"note\": \"café\"")
        .replace("[[3,0]],", "[[3,0],[3,0]],");
    for text in [edited.replace('\n', "\r\n"), edited.replace('\n', "\r")] {
        let marked = format!("\u{feff}{text}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [little, big, marked.into_bytes(), text.into_bytes()] {
            assert_eq!(parse(&decode(&bytes).unwrap()), parse(SAMPLE));
        }
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (old, new, line, cause) in [
        ("[[2,1],[3,1]]", "[[2,1],[2,0]]", 2, "entry 7: the cells of [[2,1],[2,0]] are not neighbours"),
        ("[[2,1],[3,1]]", "[[3,1],[4,1]]", 2, "[4,1], which is outside"),
        ("[[2,1],[3,1]]", "[[2147483647,1],[-2147483648,1]]", 2, "outside"),
        ("[[3,0],[4,0]]", "[[3,0],[2,0]]", 3, "in \"open\" too"),
        ("\"gate\": [3,1]", "\"gate\": [9,1]", 4, "[9,1] is outside"),
        ("\"gate\": [3,1]", "\"gate\": [3.5,1]", 4, "whole number"),
        ("\"keys\"", "\"Key\"", 4, "write \"keys\""),
        ("\"version\": 1", "\"version\": 4", 1, "not 4"),
        ("\"cols\": 4", "\"cols\": -4", 1, "-4 is too few"),
        ("\"cols\": 4", "\"cols\": 9000000000000000000", 1, "too many cells"),
        ("[2,0]}", "[2,0],}", 4, "a comma is followed by nothing"),
        ("\"open\"", "\"doors\"", 4, "it lacks the field \"open\""),
    ] {
        let error = parse(&SAMPLE.replace(old, new)).unwrap_err();
        assert!(error.place.unwrap().0 == line && error.cause.contains(cause), "{new}: {error}");
    }
}

#[test]
fn mutated_files_never_panic_the_reader() {
    const PIECES: [&str; 12] =
        ["[", "]", ",", "-", "9", "0", "2147483647", "null", "1e999", "\"", "\0", "\"cells\": [[0,0]],"];
    let mut random = Random::new(3, "mutations");
    let mut accepted = 0;
    for _ in 0..30_000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..random.between(1, 3) {
            let at = random.below(bytes.len() as u32) as usize;
            match random.below(3) {
                0 => bytes[at] = random.below(256) as u8,
                1 => drop(bytes.splice(at..=at, random.pick(&PIECES).unwrap().bytes())),
                _ => drop(bytes.splice(at..at, random.pick(&PIECES).unwrap().bytes())),
            }
        }
        if let Some(maze) = decode(&bytes).ok().and_then(|text| parse(&text).ok()) {
            assert!(maze.contains(maze.start));
            assert_eq!(parse(&to_text(&maze)).unwrap(), maze);
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.json");
    write_atomic(&path, &[b' '; 9999]).unwrap();
    write_maze(&path, &parse(SAMPLE).unwrap()).unwrap();
    assert_eq!(read_maze(&path).ok(), parse(SAMPLE).ok());
    assert!(write_atomic(folder.path(), b"").is_err());
    assert!(write_atomic(&folder.path().join("no/such"), b"").unwrap_err().to_string().contains("no/such"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
