//! The cast file: what the built-in one holds, and what is said about a faulty one.

use glam::vec3;

use game::quest::*;
use model::{Form, Part, Skin, Stance, Substance};
use storage::text;

const SMALL: &str = include_str!("../fixtures/cast-v1.toml");

#[test]
fn the_built_in_cast_is_varied_and_can_be_drawn() {
    let cast = Cast::built_in();
    let count = |test: &dyn Fn(&Species) -> bool| cast.kinds().iter().filter(|kind| test(kind)).count();
    assert!(count(&|kind| !kind.guardian) >= 6);
    assert_eq!(count(&|kind| kind.traits.seen == Visibility::InMirrors), 1);
    assert_eq!(count(&|kind| kind.traits.seen == Visibility::Directly), 1);
    assert!(cast.kinds().iter().all(|kind| count(&|other| other.figure == kind.figure) == 1));
}

#[test]
fn a_version_1_file_reads_however_it_was_saved() {
    for text in [SMALL.to_owned(), format!("\u{feff}{}", SMALL.replace('\n', "\r\n"))] {
        let cast = Cast::parse(&text::decode(text.as_bytes()).unwrap()).unwrap();
        let [rat, king] = cast.kinds() else { panic!() };
        assert_eq!((rat.health, rat.damage, rat.speed), (Dice::new(2, 4, 1), Dice::new(0, 0, 2), [2, 3]));
        assert_eq!(
            rat.figure.rest.parts.iter().map(|part| part.from.y).collect::<Vec<_>>(),
            [0.0, 0.05, -0.05]
        );
        assert_eq!((cast.guardian(), king.figure.rest.parts.len(), king.traits.armour), (1, 5, 2));
        assert!((king.figure.rest.parts[2].from.y - 0.1).abs() < 1e-6, "a quarter of the way round");
    }
}

#[test]
fn a_fault_is_pinned_on_its_entry() {
    let (rat, king) = (r#"monster 1 ("Rat")"#, r#"monster 2 ("Rat King")"#);
    let cases: &[(&str, &str, &[&str])] = &[
        ("\"2d4+1\"", "\"2x4\"", &[rat, "\"health\"", "2x4"]),
        ("damage = 2", "damage = -2", &[rat, "\"damage\"", "-2"]),
        ("damage = 2", "damage = 2.5", &[rat, "\"damage\"", "dice"]),
        ("damage = 2", "", &[rat, "lacks", "\"damage\""]),
        ("damage = 2", "damage = 2d4", &[rat, "line 9"]),
        ("[2, 3]", "[3, 2]", &[rat, "\"speed\""]),
        ("[2, 3]", "0", &[rat, "\"speed\" is 0", "1 to 6"]),
        ("[2, 3]", "\"fast\"", &[rat, "\"speed\"", "a number"]),
        ("armour", "armur", &[king, "armur", "armour"]),
        ("armour = 2", "armour = -2", &[king, "\"armour\"", "whole number"]),
        ("armour = 2", "seen = \"never\"", &[king, "never", "in-mirrors"]),
        ("ring = 4", "ring = 4000", &[king, "part 2", "\"ring\""]),
        ("size = 0.2", "size = nan", &[king, "part 1", "\"size\""]),
        ("[0.1, 0, 1.1]", "[3, 0, 1.1]", &[king, "part 2", "axis"]),
        ("finish = \"gold\"", "finish = \"lead\"", &[king, "part 2", "lead"]),
        ("ring = 4", "shape = \"blob\"", &[king, "part 2", "blob", "prism"]),
        ("size = 0.2", "size = 0.2, shape = \"cone\"", &[king, "part 1", "needs a \"to\""]),
        ("size = 0.2", "size = 0.2, lining = \"fur\"", &[king, "\"lining\" is only for"]),
        ("size = 0.2", "size = 0.2, joint = \"knee\"", &[king, "knee", "\"joints\""]),
        ("#ffcc40", "golden", &[king, "gold", "golden"]),
        ("\"Rat King\"", "\"Rat\"", &["monster 2", "monster 1 has that name"]),
        ("name = \"Rat King\"", "", &["monster 2", "\"name\""]),
        ("damage = 2", "damage = 2\nguardian = true", &[king, "guardian already"]),
        ("guardian = true", "", &["guardian = true"]),
        ("damage = 2", "damage = 2\nrank = 1", &["rank = 0"]),
        ("version = 1", "version = 3", &["1 to 2", "not 3"]),
        ("mirror-maze-cast", "other", &["not a cast file"]),
    ];
    for (good, bad, words) in cases {
        assert!(SMALL.contains(good));
        let message = Cast::parse(&SMALL.replacen(good, bad, 1)).unwrap_err().to_string();
        assert!(
            words.iter().all(|word| message.contains(word)) && !message.contains('\n'),
            "{bad}: {message}"
        );
    }
}

#[test]
fn numbers_and_switches_may_be_quoted_and_a_name_may_be_a_number() {
    let changes = [
        ("version = 1", "version = \"1\""),
        ("[2, 3]", "[\"2\", \"3.0\"]"),
        ("armour = 2", "armour = \"2\""),
        ("size = 0.2", "size = \"0,2\""),
        ("shine = 1", "shine = \"100%\""),
        ("guardian = true", "guardian = \"Yes\""),
    ];
    let quoted =
        changes.iter().fold(SMALL.to_owned(), |text, (plain, quoted)| text.replacen(plain, quoted, 1));
    assert_eq!(Cast::parse(&quoted).unwrap().kinds(), Cast::parse(SMALL).unwrap().kinds());
    assert_eq!(Cast::parse(&SMALL.replace("\"Rat\"", "\"007\"")).unwrap().kinds()[0].name, "007");
    assert!(Cast::parse(&SMALL.replace("version = 1", "version = \"3\"")).is_err());
}

#[test]
fn a_figure_of_many_huge_parts_loads_and_is_thinned() {
    let huge = "{ at = [0.39, 0, 0], to = [0, 0.1, 1.8], size = 0.3, squash = [2, 2, 2], finish = \"fur\", ring = 24 },";
    let cast = Cast::parse(&SMALL.replacen("parts = [", &format!("parts = [{}", huge.repeat(3)), 1)).unwrap();
    let parts = &cast.kinds()[0].figure.rest.parts;
    // Seen from the side, each of the 72 is at least 1.8 long.
    let covered: f32 = parts[..72].iter().map(|part| 1.8 * 2.0 * part.radii[0] * part.squash.x).sum();
    assert!(parts.len() == 75 && (1.0..=1.5).contains(&covered), "{covered}");
    assert_eq!(cast.kinds()[1].figure.rest.parts[0].radii, [0.2; 2]);
}

#[test]
fn a_version_2_file_has_shapes_curves_and_joints() {
    let cast = Cast::parse(include_str!("../fixtures/cast-v2.toml")).unwrap();
    let [monk, star] = cast.kinds() else { panic!() };
    let striking: Vec<Part> = monk.figure.parts(Stance { act: 1.0, ..Stance::default() }).collect();
    let forms: Vec<Form> = striking.iter().map(|part| part.form).collect();
    assert_eq!(
        forms[..4],
        [Form::Cone(Skin::Solid), Form::Ball(Skin::Outer), Form::Ball(Skin::Inner), Form::Capsule]
    );
    assert_eq!((striking[2].material.substance, striking[2].cuts[0].w), (Substance::Metal, 0.04));
    // A quarter turn brings each hanging arm level, and to the front.
    assert!(striking[4].to.abs_diff_eq(vec3(0.2, -0.07, 0.8), 1e-6));
    let parts = &star.figure.rest.parts;
    assert!(parts[1].form == Form::Prism(3) && parts[1].to.abs_diff_eq(vec3(0.0, -0.2, 1.0), 1e-6));
    // The middle of the curve is half way to the point that it bends towards.
    assert!(parts[4].to.abs_diff_eq(vec3(0.1, 0.0, 0.8), 1e-6) && (parts[4].radii[1] - 0.02).abs() < 1e-6);
}
