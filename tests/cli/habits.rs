//! What people expect of any command-line tool: pipes, links, ordinary spellings and completions.

use std::fs::{self, File};
use std::io::Cursor;

use crate::{command, refuse, succeed};

#[test]
fn a_value_reads_the_same_in_every_spelling() {
    let folder = tempfile::tempdir().unwrap();
    let maze = |flags: &str| succeed(folder.path(), &format!("generate {flags}")).stdout;
    let plain = maze("--seed 1200 --mirrors 0.5 --outline hexagon");
    assert_eq!(maze("--seed 1,200 --mirrors 50% --outline Hexagon"), plain);
    // As a spreadsheet or Python writes whole numbers.
    let floats = String::from_utf8(plain.clone()).unwrap().replace("1,", "1.0,").replace("2]", "2.0]");
    fs::write(folder.path().join("floats.json"), floats).unwrap();
    assert_eq!(maze("--maze floats.json"), plain);
}

#[test]
fn a_hyphen_is_stdin_or_stdout_and_pictures_state_their_colours_and_resolution() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let info = |bytes| png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().info().clone();
    let frame = info(succeed(folder, "render --seed 1 --size 360p --depth 0 --threads 1024 -o -").stdout);
    assert!(frame.size() == (640, 360) && frame.srgb.is_some() && frame.pixel_dims.is_none());
    let map = info(succeed(folder, "export --seed 1 --format png -o -").stdout);
    // 216 dots to the inch.
    assert_eq!(map.pixel_dims.map(|dims| (dims.xppu, dims.unit)), Some((8504, png::Unit::Meter)));

    fs::write(folder.join("run"), succeed(folder, "autoplay --seed 1 --level 1 --record -").stdout).unwrap();
    let replayed = command(folder, "replay - --json").stdin(File::open(folder.join("run")).unwrap()).output();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&replayed.unwrap().stdout).unwrap()["won"], true);
    refuse(folder, "render -o - --json", &["both use stdout"]);
    assert!(!folder.join("-").exists());
}

#[test]
fn an_output_replaces_no_input_and_matches_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "generate --seed 1 -o m.json");
    let maze = fs::read(folder.join("m.json")).unwrap();
    refuse(folder, "autoplay --maze m.json --record ./m.json", &["would replace"]);
    refuse(folder, "profile --maze m.json --plot m.json", &["would replace"]);
    refuse(folder, "generate -o b.svg", &["only JSON", "export"]);
    succeed(folder, "generate --maze m.json -o m.json");
    assert_eq!(fs::read(folder.join("m.json")).unwrap(), maze);
    succeed(folder, "export --maze m.json -o map.png");
    refuse(folder, "generate --maze map.png", &["a picture will not do"]);
}

#[test]
#[cfg(unix)]
fn a_log_is_added_to_a_link_is_followed_and_an_abandoned_draft_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), |name: &str| folder.path().join(name));
    let maze = succeed(folder, "generate --seed 1").stdout;
    for stream in ["/dev/stdout", "/dev/fd/1"] {
        fs::write(path("log"), "earlier\n").unwrap();
        let log = File::options().append(true).open(path("log")).unwrap();
        assert!(
            command(folder, &format!("generate --seed 1 -o {stream}"))
                .stdout(log)
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(fs::read(path("log")).unwrap(), [b"earlier\n", &maze[..]].concat());
    }

    let drafts = [".mirror-maze-killed.partial", ".mirror-maze-active.partial"].map(path);
    File::create(&drafts[0]).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    File::create(&drafts[1]).unwrap();
    std::os::unix::fs::symlink("not-yet.json", path("link.json")).unwrap();
    succeed(folder, "generate --seed 1 -o link.json");
    assert!(path("link.json").is_symlink() && fs::read(path("not-yet.json")).unwrap() == maze);
    assert_eq!(drafts.map(|draft| draft.exists()), [false, true]);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_flags_and_values() {
    let folder = tempfile::tempdir().unwrap();
    let script = String::from_utf8(succeed(folder.path(), "completions bash").stdout).unwrap();
    fs::write(folder.path().join("script"), script).unwrap();
    let complete = r#"source ./script; COMP_WORDS=(mirror-maze "$@"); COMP_CWORD=$#
        function=$(complete -p mirror-maze | sed 's/.*-F \([^ ]*\).*/\1/')
        $function mirror-maze "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    for (typed, offered) in
        [("gen", "generate"), ("render --tur", "--turbo"), ("generate --outline h", "hexagon")]
    {
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", complete, "bash"]).args(typed.split(' ')).current_dir(&folder).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap().trim(), offered);
    }
}
