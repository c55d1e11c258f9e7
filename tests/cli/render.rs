//! `render`, and the OBJ that `export` writes of the same scene.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use glam::{DVec2, DVec3};
use serde_json::Value;

use super::*;

const ONE_CELL: &str = r#"{"format": "mirror-maze", "version": 1, "cols": 1, "rows": 1, "open": []}"#;

fn read_rgb(path: &Path) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    bytes.chunks(channels).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
}

#[test]
fn a_wall_stands_where_the_reported_heights_put_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cell.json"), ONE_CELL).unwrap();
    let options =
        "--maze cell.json --pose 0.5,0.5,-90 --size 41x400 --fov 90 --depth 0 --bare --pass surface --json";
    let report: Value =
        serde_json::from_slice(&succeed(folder.path(), &format!("render -o a.png {options}")).stdout)
            .unwrap();
    assert_eq!((report["cells_visited"].as_u64(), report["deepest_bounce"].as_u64()), (Some(1), Some(0)));
    let [eye, ceiling] = ["eye_height", "ceiling_height"].map(|field| report[field].as_f64().unwrap());
    for (row, pixels) in read_rgb(&folder.path().join("a.png")).chunks(41).enumerate() {
        let height = eye + (200.0 - row as f64 - 0.5) / 20.5 * 0.5;
        assert_eq!(pixels[20], [u8::from(height < 0.0) + 2 * u8::from(height > ceiling), 0, 0], "row {row}");
    }
}

#[test]
fn pitch_moves_the_horizon_by_the_focal_length_times_its_tangent() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cell.json"), ONE_CELL).unwrap();
    let options =
        "--maze cell.json --pose 0.5,0.5,-90 --size 40x200 --fov 90 --depth 0 --bare --pass surface";
    // The focal length is 20 pixels, and the tangent of this pitch is a half.
    let [down, level, up] = [-26.565, 0.0, 26.565].map(|pitch| {
        succeed(folder.path(), &format!("render -o a.png {options} --pitch {pitch}"));
        let column: Vec<_> = read_rgb(&folder.path().join("a.png")).chunks(40).map(|row| row[20]).collect();
        [0, 1].map(|surface| column.iter().position(|pixel| pixel[0] == surface).unwrap())
    });
    assert_eq!((down.map(|row| row + 10), up.map(|row| row - 10)), (level, level));
    for command in ["render -o a.png", "profile"] {
        refuse(folder.path(), &format!("{command} --pitch -31"), &["--pitch", "-30", "30"]);
    }
}

#[test]
fn a_maze_is_drawn_in_its_own_theme_unless_another_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plain.json"), ONE_CELL).unwrap();
    fs::write(
        folder.path().join("neon.json"),
        ONE_CELL.replace(r#""version": 1"#, r#""version": 2, "theme": "neon""#),
    )
    .unwrap();
    let picture =
        |options: &str| succeed(folder.path(), &format!("render -o - --size 32x18 {options}")).stdout;
    assert!(picture("--maze neon.json") == picture("--maze plain.json --theme neon"));
    assert!(picture("--maze neon.json --theme palace") == picture("--maze plain.json"));
}

#[test]
fn scenes_passes_and_themes_each_give_a_picture_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("mine.toml"),
        format!("\u{feff}{}", include_str!("../../assets/themes/neon.toml").replace('\n', "\r\n")),
    )
    .unwrap();
    let picture = |options: &str| {
        succeed(folder.path(), &format!("render -o a.png --seed 1 --size 96x54 {options}"));
        read_rgb(&folder.path().join("a.png"))
    };
    let options = [
        "--theme neon",
        "--turbo",
        "--time 1",
        "--scene sphere-demo",
        "--scene key-demo",
        "--pass bounces",
        "--pass spans",
    ];
    let pictures = options.map(picture);
    assert_eq!(pictures.iter().collect::<BTreeSet<_>>().len(), options.len());
    assert!(picture("--theme mine.toml --threads 3") == pictures[0]);
}

#[test]
fn bad_values_are_refused_and_leave_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.png"), "mine").unwrap();
    for (options, words) in [
        ("--depth 4097", ["4097", "4096"]),
        ("--depth -1", ["-1", "4096"]),
        ("--size 0x5", ["0x5", "16384"]),
        ("--fov 151", ["151", "150"]),
        ("--pose 1,nan,0", ["nan", "finite"]),
        ("--pose -3,1,0", ["-3", "outside"]),
        ("--time inf", ["inf", "number"]),
        ("--theme barn", ["barn", "palace"]),
    ] {
        refuse(folder.path(), &format!("render -o a.png --seed 1 {options}"), &words);
    }
    refuse(folder.path(), "render -o a.jpg --seed 1", &["a.jpg", "PNG"]);
    assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"mine");
}

/// Whether two triangles of one plane share any area, by looking for an edge that parts them.
fn overlap(first: [DVec2; 3], second: [DVec2; 3]) -> bool {
    let edges = [first, second].into_iter().flat_map(|corners| {
        [0, 1, 2].map(|index| (corners[index] - corners[(index + 1) % 3]).perp().normalize())
    });
    let extent = |corners: [DVec2; 3], axis: DVec2| {
        corners
            .map(|corner| corner.dot(axis))
            .into_iter()
            .fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)))
    };
    edges
        .map(|axis| (extent(first, axis), extent(second, axis)))
        .all(|(a, b)| a.1.min(b.1) - a.0.max(b.0) > 1e-4)
}

#[test]
fn the_obj_has_its_materials_y_up_and_no_faces_overlapping_in_a_plane() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "export -o scene.obj --seed 2 --cols 6 --rows 2 --mirrors 0.7 --keys 2");
    let [obj, mtl] =
        ["scene.obj", "scene.mtl"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(obj.contains("mtllib scene.mtl\n"));
    let (mut vertices, mut kinds, mut material) = (Vec::new(), BTreeSet::new(), "");
    let mut planes: HashMap<[i64; 4], Vec<[DVec3; 3]>> = HashMap::new();
    for line in obj.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["usemtl", name] => {
                assert!(mtl.contains(&format!("newmtl {name}\n")));
                material = name.split('_').next().unwrap();
                kinds.insert(material);
            }
            ["v", x, y, z] => vertices.push(DVec3::from([x, y, z].map(|number| number.parse().unwrap()))),
            ["f", a, b, c] => {
                let corners = [a, b, c]
                    .map(|corner| vertices[corner.split('/').next().unwrap().parse::<usize>().unwrap() - 1]);
                assert!(
                    material != "floor" || corners.iter().all(|corner| corner.y == 0.0 && corner.z <= 0.0)
                );
                let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
                let normal = normal * normal.dot(DVec3::new(0.3, 0.71, 0.13)).signum();
                planes
                    .entry(normal.extend(normal.dot(corners[0])).to_array().map(|x| (x * 1e4).round() as i64))
                    .or_default()
                    .push(corners);
            }
            _ => {}
        }
    }
    assert_eq!(
        Vec::from_iter(kinds),
        ["arch", "ceiling", "floor", "gate", "key", "mirror", "orb", "other", "pillar", "player", "wall"]
    );
    for (plane, faces) in planes {
        let (across, up) =
            DVec3::new(plane[0] as f64, plane[1] as f64, plane[2] as f64).normalize().any_orthonormal_pair();
        let flat: Vec<[DVec2; 3]> = faces
            .iter()
            .map(|corners| corners.map(|corner| DVec2::new(corner.dot(across), corner.dot(up))))
            .collect();
        for (index, &face) in flat.iter().enumerate() {
            assert!(!flat[..index].iter().any(|&other| overlap(face, other)), "{:?}", faces[index]);
        }
    }
}

#[test]
fn a_room_is_drawn_as_its_player_sees_it() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |options: &str| {
        succeed(folder.path(), &format!("render -o a.png --size 160x90 {options}"));
        read_rgb(&folder.path().join("a.png"))
    };
    let edited = |room: u32, field: &str| {
        let file = succeed(folder.path(), &format!("generate --room {room} -o -")).stdout;
        let mut maze: Value = serde_json::from_slice(&file).unwrap();
        maze.as_object_mut().unwrap().remove(field).unwrap();
        fs::write(folder.path().join("edited.json"), maze.to_string()).unwrap();
    };
    let light =
        |picture: Vec<[u8; 3]>| picture.as_flattened().iter().map(|&code| u32::from(code)).sum::<u32>();
    let dark = light(draw("--room 13"));
    edited(13, "dark");
    let lit = light(draw("--maze edited.json"));
    // A dark room also has moonlight, which the torch alone has not.
    let by_torch = light(draw("--maze edited.json --torch"));
    assert!(by_torch < dark && 2 * dark < lit, "{by_torch}, {dark}, {lit}");
}
