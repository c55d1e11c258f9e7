//! Rooms, puzzles and links from the command line.

use serde_json::{Value, json};

use super::{command, refuse, succeed};

fn stdout(arguments: &str) -> String {
    String::from_utf8(succeed(tempfile::tempdir().unwrap().path(), arguments).stdout).unwrap()
}

fn report(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn a_room_is_won_in_house_mode_and_lost_by_walking() {
    for maze in ["--room 9", "--puzzle --seed 7"] {
        let [played, walked] = ["", "--bot walk-only"].map(|bot| report(&format!("autoplay {maze} {bot}")));
        assert_eq!(
            [&played["mode"], &played["won"], &walked["won"]],
            [&json!("house"), &json!(true), &json!(false)]
        );
    }
}

#[test]
fn solve_lists_the_steps() {
    let solved = report("solve --room 2");
    let steps: Vec<_> = solved["steps"].as_array().unwrap().iter().map(|step| step["do"].clone()).collect();
    assert_eq!((steps, &solved["by_walking"]), (vec![json!("shine"), json!("leave")], &json!(false)));
}

#[test]
fn each_command_tells_impossible_from_not_found() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // A crystal behind glass, at the end of a corridor that is dark, or too long for a beam, or neither.
    for (length, pane, verdict, words) in [
        (9, "matte", "impossible", "cannot be won: the gate at [0,0] cannot be reached"),
        (140, "glass", "not-found", "there may be one"),
        (40, "glass", "won", ""),
    ] {
        let open: Vec<_> = (2..length - 1).map(|col| json!([[col, 0], [col + 1, 0]])).collect();
        let maze = json!({
            "format": "mirror-maze", "version": 2, "cols": length, "rows": 1, "start": [1, 0], "gate": [0, 0],
            "open": open, pane: [[[1, 0], [2, 0]]], "crystals": [{"cell": [length - 1, 0]}],
            "doors": [{"between": [[0, 0], [1, 0]], "crystals": [[length - 1, 0]]}],
        });
        std::fs::write(folder.join("maze.json"), maze.to_string()).unwrap();
        let run =
            |arguments: &str| command(folder, &format!("{arguments} --maze maze.json")).output().unwrap();
        let solved = run("solve --json");
        assert_eq!(serde_json::from_slice::<Value>(&solved.stdout).unwrap()["verdict"], verdict);
        assert_eq!(solved.status.success(), verdict == "won");
        for output in [solved, run("export --solution -o map.svg"), run("autoplay")] {
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(
                message.contains(words) && message.contains("cannot") == (verdict == "impossible"),
                "{message}"
            );
        }
    }
}

#[test]
fn a_link_gives_back_its_maze() {
    let (file, link) =
        (stdout("generate --room 24"), stdout("generate --room 24 --link --time-to-beat 83.5"));
    assert!(link.starts_with("#maze2") && link.lines().count() == 1);
    for before in ["", "https://example.org/maze/"] {
        assert_eq!(stdout(&format!("generate --maze {before}{link}")), file);
    }
    assert_eq!(stdout(&format!("generate --link --maze {link}")), link);
    let folder = tempfile::tempdir().unwrap();
    refuse(folder.path(), &format!("generate --maze {}", &link[..200]), &["link", "end is missing"]);
}

#[test]
fn nothing_in_a_link_or_a_files_name_commands_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    for maze in [include_str!("../fixtures/link-escape.txt"), "\u{1b}[2J.json"] {
        let output = command(folder.path(), &format!("generate --maze {maze}")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("\\u{1b}") && !message.trim_end().contains(char::is_control), "{message:?}");
    }
}

#[test]
fn what_does_not_go_together_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    refuse(folder.path(), "autoplay --room 37", &["1 to 36"]);
    refuse(folder.path(), "autoplay --room 3 --seed 1", &["--room", "--seed"]);
    refuse(folder.path(), "autoplay --room 3 --bot sensible", &["--mode quest"]);
    refuse(folder.path(), "generate --link --seed 1 --cols 300 --rows 100", &["too large for a link"]);
}
