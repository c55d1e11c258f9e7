//! `generate`, the maze options and what all commands share.

use std::fs::{self, File};
use std::process::Stdio;

use serde_json::Value;
use tempfile::tempdir;

use super::{command, refuse, succeed};

#[test]
fn a_reported_seed_makes_the_same_maze_again() {
    let folder = tempdir().unwrap();
    let first = succeed(folder.path(), "generate");
    let seed = String::from_utf8(first.stderr).unwrap();
    let second = succeed(folder.path(), &format!("generate --{seed} -o maze.json"));
    assert!(second.stdout.is_empty() && second.stderr.is_empty());
    assert_eq!(fs::read(folder.path().join("maze.json")).unwrap(), first.stdout);
    assert_eq!(succeed(folder.path(), "generate --maze maze.json").stdout, first.stdout);
}

#[test]
fn options_shape_the_maze() {
    let folder = tempdir().unwrap();
    for (options, field, length) in [
        ("", "open", 22 * 13 - 1 + 10),
        ("--cols 2 --rows 1", "keys", 0),
        ("--cols 4 --rows 2 --extra-openings 99999999999", "open", 8),
        ("--cols 4 --rows 2 --mirrors 0", "matte", 8),
        ("--cols 9 --rows 5 --outline triangle --algorithm backtracker --straightness 1", "cells", 25),
        ("--keys 12", "keys", 12),
        ("--level 7", "keys", 4),
    ] {
        let output = succeed(folder.path(), &format!("generate --seed 3 {options}"));
        let file: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(file[field].as_array().unwrap().len(), length, "{options}");
    }
}

#[test]
fn bad_options_are_named_and_clobber_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("kept.json"), "kept").unwrap();
    File::create(folder.path().join("huge.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (options, words) in [
        ("--cols 1", ["--cols", "'1'"]),
        ("--rows -3", ["--rows", "'-3'"]),
        ("--cols 2001 --rows 2000", ["2001", "4,000,000"]),
        ("--mirrors NaN", ["NaN", "0 to 1"]),
        ("--seed abc", ["abc", "whole number"]),
        ("--level 0", ["--level", "from 1"]),
        ("--level 2 --cols 9", ["--level", "--cols"]),
        ("--maze kept.json --seed 1", ["--maze", "--seed"]),
        ("--maze kept.json --rows 1", ["--maze", "--rows"]),
        ("--algorithm prim", ["prim", "wilson"]),
        ("--straightness 0.5", ["--straightness", "backtracker"]),
        ("--cols 3 --rows 1 --outline hexagon", ["hexagon", "too small"]),
        ("--cols 3 --rows 1 --keys 5", ["--keys 5", "room"]),
        ("--threads 0", ["--threads", "from 1"]),
        ("--maze absent.json", ["absent.json", "cannot read"]),
        ("--maze kept.json", ["kept.json", "line 1"]),
        ("--maze huge.json", ["huge.json", "256 MiB"]),
    ] {
        refuse(folder.path(), &format!("generate -o kept.json {options}"), &words);
    }
    assert_eq!(fs::read_to_string(folder.path().join("kept.json")).unwrap(), "kept");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = tempdir().unwrap();
    let mut command = command(folder.path(), "generate --seed 1 --cols 300 --rows 150");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = tempdir().unwrap();
    let printed = |arguments: &str| String::from_utf8(succeed(folder.path(), arguments).stdout).unwrap();
    let (help, script) = (printed("--help"), printed("completions fish"));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert!(names.contains(&"generate"));
    for name in names {
        assert!(printed(&format!("{name} --help")).contains(&format!("  mirror-maze {name}")), "{name}");
        assert!(script.contains(&format!("-a \"{name}\"")), "{name}");
    }
}

#[test]
fn tidying_a_file_in_place_keeps_its_pieces_and_another_tools_fields() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.json");
    let sample = include_str!("../fixtures/maze-v2.json");
    let text = sample.replace("\"version\": 2", r#""version": 1, "editor": {"zoom": [1, 2]}"#);
    std::fs::write(&path, text).unwrap();
    succeed(folder.path(), "generate --maze m.json -o m.json");
    let tidied = std::fs::read_to_string(&path).unwrap();
    assert_eq!(maze::format::parse(&tidied), maze::format::parse(sample));
    assert!(tidied.contains(r#""editor": {"zoom": [1, 2]}"#), "{tidied}");
}
