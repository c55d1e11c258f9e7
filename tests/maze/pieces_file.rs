//! Versions 2 and 3 of the maze file, which add the House's pieces.

use maze::format::{FormatError, parse, to_text};
use maze::lattice::{Cell, Side};
use maze::*;

const SAMPLE: &str = include_str!("../fixtures/maze-v2.json");
const PLAIN: &str = include_str!("../fixtures/maze-v1.json");

fn side([col, row]: [i32; 2], [other_col, other_row]: [i32; 2]) -> (Cell, Side) {
    let cell = Cell::new(col, row);
    (cell, cell.side_towards(Cell::new(other_col, other_row)).unwrap())
}

#[test]
fn version_3_keeps_its_meaning_in_a_file_and_in_a_link() {
    let maze = parse(include_str!("../fixtures/maze-v3.json")).unwrap();
    let opening = |from, to| Some(side(from, to)).map(|(cell, side)| Opening::new(cell, side));
    let (cell, fixed) = side([3, 0], [2, 0]);
    assert!(maze.is_half_silvered(cell, fixed) && maze.panel(cell, fixed) == Panel::HalfSilvered);
    let panes = [
        LoosePane { place: opening([2, 1], [3, 1]), is_half_silvered: false, tint: Tint::RED },
        LoosePane { place: opening([4, 0], [5, 0]), is_half_silvered: true, tint: Tint::WHITE },
    ];
    assert_eq!(maze.loose_panes(), panes);
    assert_eq!(maze.candles, [Candle { cell: Cell::new(2, 0), colour: Tint::GREEN }]);
    assert_eq!(maze.doors().iter().map(|door| door.has_keyhole).collect::<Vec<_>>(), [false, true]);
    assert!(to_text(&maze).contains("\"version\": 3"));
    assert_eq!(parse(&to_text(&maze)).as_ref(), Ok(&maze));
    let link = format::link::write(&maze, None).unwrap();
    assert_eq!(format::link::read(&link).unwrap().maze, maze);
}

#[test]
fn version_2_keeps_its_meaning() {
    let maze = parse(SAMPLE).unwrap();
    for (from, to, expected) in [
        ([2, 1], [1, 1], (Wall::Glass, Panel::Plain, Tint::WHITE)),
        ([3, 1], [2, 1], (Wall::Glass, Panel::OneWay, Tint::WHITE)),
        ([2, 1], [3, 1], (Wall::Mirror, Panel::OneWay, Tint::WHITE)),
        ([2, 0], [2, -1], (Wall::Mirror, Panel::Plain, Tint::YELLOW)),
        ([0, 1], [0, 2], (Wall::Mirror, Panel::LookingGlass, Tint::WHITE)),
        ([4, 0], [3, 0], (Wall::Mirror, Panel::Hinged, Tint::CYAN)),
        ([3, 0], [3, 1], (Wall::Open, Panel::Hinged, Tint::WHITE)),
        ([5, 1], [5, 0], (Wall::Matte, Panel::Door, Tint::WHITE)),
    ] {
        let (cell, side) = side(from, to);
        assert_eq!((maze.wall(cell, side), maze.panel(cell, side), maze.tint(cell, side)), expected);
    }
    assert_eq!(maze.lamps, [Lamp { cell: Cell::new(0, 0), heading: 0, colour: Tint::RED }]);
    let crystals: Vec<_> = maze.crystals.iter().map(|crystal| (crystal.kind, crystal.colour)).collect();
    assert_eq!(crystals, [(CrystalKind::Fleeting, Tint::RED), (CrystalKind::Lasting, Tint::WHITE)]);
    assert_eq!(maze.doors()[0].crystals, [Cell::new(5, 0), Cell::new(4, 1)]);
    let presences = [maze.keys[0], maze.gate.unwrap(), maze.start].map(|cell| maze.presence(cell));
    assert_eq!(presences, [Presence::MirrorOnly, Presence::Unreflected, Presence::Always]);
    let Decor { name, theme, dark, set_pieces, .. } = &*maze.decor;
    assert_eq!((&**name, &**theme, *dark, &*set_pieces[0].name), ("One of each", "neon", true, "palm"));
    assert_eq!(parse(&to_text(&maze)).as_ref(), Ok(&maze));
    assert_eq!(serde_json::from_str::<Maze>(&serde_json::to_string(&maze).unwrap()).unwrap(), maze);
}

#[test]
fn a_maze_that_has_lost_its_last_piece_is_version_1_again() {
    let (mut maze, (cell, side)) = (parse(PLAIN).unwrap(), side([0, 0], [1, 0]));
    let plain = to_text(&maze);
    maze.set_one_way(cell, side);
    assert!(plain.contains("\"version\": 1") && to_text(&maze).contains("\"version\": 2"));
    maze.set_wall(cell, side, Wall::Open);
    assert_eq!((to_text(&maze), Ok(maze)), (plain, parse(PLAIN)));
}

#[test]
fn version_1_leaves_the_new_names_to_other_tools() {
    assert_eq!(parse(&PLAIN.replacen('{', r#"{"name": 7, "doors": "oak", "Lamp": [],"#, 1)), parse(PLAIN));
}

#[test]
fn pieces_are_read_though_the_file_says_version_1() {
    let old = SAMPLE.replace("\"version\": 2", "\"version\": 1");
    assert_eq!(parse(&old), parse(SAMPLE));
    let error = parse(&old.replace("\"opens\"", "\"open\"")).unwrap_err();
    assert!(error.cause.starts_with("\"hinges\", entry 1"), "{error}");
}

#[test]
fn a_misspelt_or_repeated_list_is_refused_and_never_dropped() {
    for (meant, typed) in [
        ("one_way", "oneway"),
        ("one_way", "one_way_mirrors"),
        ("looking_glass", "lookingGlass"),
        ("looking_glass", "Looking Glasses"),
        ("glass", "glassWalls"),
        ("hinges", "hinged"),
        ("lamps", "lamsp"),
        ("crystals", "cristals"),
        ("set_pieces", "setPiece"),
        ("keys", "kyes"),
        ("gate", "gaet"),
    ] {
        for version in ["\"version\": 1", "\"version\": 2"] {
            let text = SAMPLE.replace("\"version\": 2", version);
            let text = text.replacen(&format!("\"{meant}\""), &format!("\"{typed}\""), 1);
            let cause = parse(&text).unwrap_err().cause;
            assert_eq!(cause, format!("\"{typed}\": there is no such field; write \"{meant}\""));
        }
    }
    let twice = parse(&SAMPLE.replacen('{', r#"{"lamps": [{"cell": [1,0], "heading": 0}],"#, 1));
    assert!(twice.unwrap_err().cause.starts_with("\"lamps\": it is given twice"));
}

#[test]
fn another_tools_fields_are_skipped() {
    let others = r#"{"date": "2026-01-01", "class": ["a"], "game": "x", "rooms": [{}], "keyframes": [[0]],"#;
    assert_eq!(parse(&SAMPLE.replacen('{', others, 1)), parse(SAMPLE));
}

#[test]
fn an_error_quotes_the_file_briefly_and_without_its_control_characters() {
    let nasty = format!("\\u001b[2J\\u009b\\n{}", "x".repeat(9000));
    let parts: Vec<&str> = SAMPLE.split('"').collect();
    let mut refused = 0;
    for index in (1..parts.len()).step_by(2) {
        let mut parts = parts.clone();
        parts[index] = &nasty;
        if let Err(FormatError { cause, .. }) = parse(&parts.join("\"")) {
            assert!(cause.len() < 800 && !cause.contains(char::is_control), "{cause:?}");
            refused += 1;
        }
    }
    assert!(refused > 30);
}

#[test]
fn repeats_and_other_spellings_read_as_the_clean_file() {
    let edited = SAMPLE
        .replace("[[[1,1],[2,1]]]", "[[[2,1],[1,1]], [[1,1],[2,1]]]")
        .replace("\"colour\": \"yellow\"", "\"color\": \" Yellow\"")
        .replace("\"heading\": 0, \"colour\"", "\"heading\": -360.0, \"colour\"")
        .replace("{\"cell\": [4,1]}", "{\"cell\": [4,1]}, {\"cell\": [4,1], \"colour\": \"white\"}");
    assert_eq!(parse(&edited), parse(SAMPLE));
}

#[test]
fn mistakes_in_pieces_are_named_with_their_line() {
    for (old, new, line, cause) in [
        ("[[[1,1],[2,1]]]", "[[[0,1],[1,1]]]", 5, "in \"open\" too"),
        ("[[[1,1],[2,1]]]", "[[[0,0],[0,-1]]]", 5, "[0,-1], which is outside"),
        ("[[[3,1],[2,1]]]", "[[[3,1],[2,1]], [[2,1],[3,1]]]", 6, "entry 2: an earlier entry says otherwise"),
        ("\"one_way\"", "\"one-way\"", 6, "write \"one_way\""),
        ("yellow", "mauve", 7, "must be white, red, green, blue, yellow, cyan or magenta"),
        ("\"opens\": [3,1]", "\"opens\": [4,0]", 9, "the same side"),
        ("\"opens\": [3,1]", "\"open\": [3,1]", 9, "there is no field \"open\""),
        ("\"heading\": 0, \"colour\"", "\"heading\": 45, \"colour\"", 10, "multiple of 60"),
        ("{\"cell\": [4,1]}", "{\"cell\": [5,0]}", 11, "another crystal"),
        ("[[5,0], [4,1]]", "[[5,0], [4,0]]", 12, "no crystal in [4,0]"),
        ("[[5,1]],", "[[0,1]],", 14, "in \"mirror_only\" too"),
        ("One of each", "One\\nof each", 4, "one line"),
        ("\"palm\"", "\"oak\"", 15, "must be fountain, chandelier"),
    ] {
        let error = parse(&SAMPLE.replace(old, new)).unwrap_err();
        assert!(error.place.unwrap().0 == line && error.cause.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_theme_is_named_in_any_case_and_must_exist() {
    let with = |theme: &str| {
        let mut file: serde_json::Value = serde_json::from_str(SAMPLE).unwrap();
        file["theme"] = theme.into();
        parse(&file.to_string())
    };
    assert_eq!(with("Neon").unwrap().decor.theme, "neon");
    let error = with("noen").unwrap_err().to_string();
    assert!(error.contains("\"theme\"") && error.contains("noen") && error.contains("neon"), "{error}");
}
