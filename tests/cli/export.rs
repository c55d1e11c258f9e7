//! `export` of the map, as SVG and PNG, and of the scene.

use std::fs::{self, File};
use std::io::BufReader;

use glam::Vec3;
use tempfile::tempdir;

use super::{refuse, succeed};

const SAMPLE: &str = include_str!("../fixtures/maze-v1.json");
const ROUTE: [u8; 3] = [0xe0, 0x45, 0x7b];

/// The lengths of the lines in the first path of a colour.
fn line_lengths(svg: &str, [r, g, b]: [u8; 3]) -> Vec<f64> {
    let Some((_, rest)) = svg.split_once(&format!("stroke=\"#{r:02x}{g:02x}{b:02x}\"")) else {
        return Vec::new();
    };
    let data = rest.split_once(" d=\"M").unwrap().1.split_once('"').unwrap().0;
    let numbers: Vec<f64> = data.split(['M', 'L', ' ']).map(|number| number.parse().unwrap()).collect();
    numbers.chunks(4).map(|line| (line[2] - line[0]).hypot(line[3] - line[1])).collect()
}

#[test]
fn the_svg_holds_every_wall_and_the_solution_only_if_asked() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a&b.json"), SAMPLE).unwrap();
    let export = |flag| {
        succeed(folder.path(), &format!("export --maze a&b.json -o map.SVG {flag}"));
        fs::read_to_string(folder.path().join("map.SVG")).unwrap()
    };
    let (plain, solved) = (export(""), export("--solution"));
    assert!(plain.contains("<title>a&amp;b</title>") && !plain.contains("a&b"));
    // Of the sample's 16 sides, 7 are open and 1 is matte.
    let side = line_lengths(&plain, [0xa8, 0x64, 0x2c])[0];
    let mirrors: f64 = line_lengths(&plain, [0x14, 0x20, 0x2e]).iter().sum();
    assert!((mirrors / side - 8.0).abs() < 0.01);
    // The key makes it eight steps, and not four, of 0.36 to 0.64 of a side each. Two fifths of them are ink.
    let [none, dashes] = [&plain, &solved].map(|svg| line_lengths(svg, ROUTE));
    assert!(none.is_empty() && dashes.iter().all(|dash| *dash < 0.1 * side));
    assert!((3.4..4.0).contains(&(dashes.iter().sum::<f64>() / 0.4 / side)));
}

#[test]
fn the_sheet_draws_a_special_side_in_place_of_its_mirror_and_names_only_what_it_has() {
    let folder = tempdir().unwrap();
    let mut maze: serde_json::Value = serde_json::from_str(SAMPLE).unwrap();
    let pair = maze["open"].as_array_mut().unwrap().pop().unwrap();
    (maze["version"], maze["one_way"]) = (2.into(), vec![pair].into());
    fs::write(folder.path().join("maze.json"), maze.to_string()).unwrap();
    succeed(folder.path(), "export --maze maze.json -o map.svg");
    let svg = fs::read_to_string(folder.path().join("map.svg")).unwrap();
    let side = line_lengths(&svg, [0xa8, 0x64, 0x2c])[0];
    let mirrors: f64 = line_lengths(&svg, [0x14, 0x20, 0x2e]).iter().sum();
    assert!((mirrors / side - 8.0).abs() < 0.01);
    assert!(svg.contains("one-way") && !svg.contains("clear glass"));

    succeed(folder.path(), "export --puzzle --seed 2 --grade 5 -o map.svg");
    let svg = fs::read_to_string(folder.path().join("map.svg")).unwrap();
    for piece in ["clear glass", "tinted mirror", "hinged mirror", "looking-glass", "door", "lamp", "crystal"]
    {
        assert!(svg.contains(&format!(">{piece}")), "{piece}");
    }
}

#[test]
fn the_png_shows_the_solution_only_if_asked() {
    let folder = tempdir().unwrap();
    let route_pixels = |flag| {
        succeed(folder.path(), &format!("export --seed 7 -o map.png {flag}"));
        let file = BufReader::new(File::open(folder.path().join("map.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.chunks(3).filter(|&pixel| pixel == ROUTE).count()
    };
    assert!(route_pixels("") == 0 && route_pixels("--solution") > 3000);
}

#[test]
fn the_obj_is_textured_and_its_mirrors_are_bright_and_face_the_room() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cell.json"), include_str!("../../assets/mazes/kaleidoscope.json")).unwrap();
    succeed(folder.path(), "export --maze cell.json -o scene.obj");
    let [obj, mtl] =
        ["scene.obj", "scene.mtl"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    let vectors = |keyword: &str| -> Vec<Vec3> {
        let numbers = |line: &str| {
            line.split(' ').map(|number| number.parse().unwrap()).chain([0.0]).collect::<Vec<f32>>()
        };
        obj.lines()
            .filter_map(|line| line.strip_prefix(keyword))
            .map(|line| Vec3::from_slice(&numbers(line)))
            .collect()
    };
    let (vertices, uvs, normals) = (vectors("v "), vectors("vt "), vectors("vn "));
    assert!(uvs.iter().all(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0));
    let eye = Vec3::new(0.5, 0.95, -0.289);
    for (name, faces) in obj.split("usemtl ").skip(1).map(|group| group.split_once('\n').unwrap()) {
        for face in faces.lines().filter_map(|line| line.strip_prefix("f ")) {
            let indices: Vec<usize> =
                face.split([' ', '/']).map(|index| index.parse::<usize>().unwrap() - 1).collect();
            let ([a, b, c], normal) =
                ([0, 3, 6].map(|corner| vertices[indices[corner]]), normals[indices[2]]);
            assert!(indices[1] < uvs.len() && (normal.length() - 1.0).abs() < 1e-3);
            if ["mirror", "floor", "ceiling", "arch"].contains(&name) {
                assert!(
                    normal.dot((b - a).cross(c - a).normalize()) > 0.99 && normal.dot(eye - a) > 0.2,
                    "{name}"
                );
            }
        }
    }
    assert!(mtl.split_once("newmtl mirror\n").unwrap().1.starts_with("Kd 0.9165 0.9500 0.9379"));
    let maps: Vec<&str> = mtl.lines().filter_map(|line| line.strip_prefix("map_")).collect();
    assert!(maps.contains(&"Kd scene_floor_albedo.png") && maps.contains(&"Ke scene_arch_emission.png"));
    assert!(maps.iter().all(|map| folder.path().join(&map[3..]).is_file()));
}

#[test]
fn a_refused_export_writes_nothing() {
    let folder = tempdir().unwrap();
    refuse(folder.path(), "export --seed 1 -o map.gif", &["map.gif", ".svg"]);
    refuse(folder.path(), "export --seed 1 -o map.png --pose -3,1,0", &["-3,1,0", "outside"]);
    refuse(folder.path(), "export --seed 1 -o map.png --pose 1,inf,0", &["1,inf,0", "finite"]);
    refuse(folder.path(), "export --seed 1 -o absent/map.svg", &["absent/map.svg", "cannot write"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_long_title_shrinks_and_is_cut_only_with_a_sign() {
    let folder = tempfile::tempdir().unwrap();
    for (length, ending) in [(90, "x</text>"), (200, "x…</text>")] {
        let text = SAMPLE.replacen('{', &format!("{{\"name\": \"{}\",", "x".repeat(length)), 1);
        std::fs::write(folder.path().join("m.json"), text).unwrap();
        let svg = String::from_utf8(succeed(folder.path(), "export --maze m.json --format svg -o -").stdout)
            .unwrap();
        assert!(svg.contains(&format!("{}{ending}", "x".repeat(89))), "{length}");
    }
}
