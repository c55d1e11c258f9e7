//! `export` of the map, as SVG and PNG.

use std::fs::{self, File};
use std::io::BufReader;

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
fn a_refused_export_writes_nothing() {
    let folder = tempdir().unwrap();
    refuse(folder.path(), "export --seed 1 -o map.gif", &["map.gif", ".svg"]);
    refuse(folder.path(), "export --seed 1 -o map.png --pose -3,1,0", &["-3,1,0", "outside"]);
    refuse(folder.path(), "export --seed 1 -o map.png --pose 1,inf,0", &["1,inf,0", "finite"]);
    refuse(folder.path(), "export --seed 1 -o absent/map.svg", &["absent/map.svg", "cannot write"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
