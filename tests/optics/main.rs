//! The renderer against answers known without it: mathematics, the reference tracer and Embree.

mod agreement;
mod baking;
mod depth;
mod districts;
mod edge_cases;
mod ghosts;
mod golden;
mod lanterns;
mod library;
mod light;
mod objects;
#[cfg(feature = "embree")]
mod peer;
mod picture;
mod pieces;
mod probe;
mod shapes;
mod stages;
mod still;
mod themes;
mod tints;

use glam::DVec2;

use figures::*;
use maze::lattice::{Cell, Side};
use maze::random::Random;
use maze::{Maze, MazeOptions, Wall, generate};
use model::*;
use render::tour::tour;
use render::{Frame, *};
use theme::{EYE_HEIGHT, THEME_NAMES, Theme};

const PALACE: &str = include_str!("../../assets/themes/palace.toml");

/// The themes that have arches and a ceiling. `lanterns.rs` has the checks of the other.
const ARCADES: [&str; 3] = ["palace", "neon", "crystal"];

/// The palace with some fields replaced, each given as `section.field` and a TOML value.
fn palace_with(changes: &[(&str, &str)]) -> Theme {
    let mut table: toml::Table = PALACE.parse().unwrap();
    for (path, value) in changes {
        let (section, field) = path.split_once('.').unwrap();
        table[section].as_table_mut().unwrap().insert(field.to_owned(), value.parse().unwrap());
    }
    Theme::parse(&table.to_string()).unwrap()
}

fn seeded(seed: u64) -> Maze {
    generate(&MazeOptions { seed, ..MazeOptions::default() }).unwrap()
}

/// A maze with no inner walls, and `boundary` all round.
fn hall(cols: i32, rows: i32, boundary: Wall) -> Maze {
    let mut maze = Maze::closed(cols, rows, |_| true);
    for cell in maze.cells().collect::<Vec<_>>() {
        for side in Side::ALL {
            let inner = maze.contains(cell.neighbour(side));
            maze.set_wall(cell, side, if inner { Wall::Open } else { boundary });
        }
    }
    maze
}

/// A camera anywhere in the maze that is clear of the pillars.
fn anywhere(maze: &Maze, random: &mut Random) -> Camera {
    let cells: Vec<Cell> = maze.cells().collect();
    let cell = cells[random.below(cells.len() as u32) as usize];
    let weights = [(); 3].map(|()| 0.1 + random.unit());
    let position = cell.corners().iter().zip(weights).map(|(corner, weight)| *corner * weight).sum::<DVec2>()
        / weights.iter().sum::<f64>();
    Camera::new(position, random.unit() * 720.0 - 360.0)
}

fn draw(renderer: &mut Renderer, scene: &Scene, [width, height]: [usize; 2]) -> Frame {
    let mut frame = Frame::new(width, height);
    frame.pixels_mut().fill(0);
    renderer.render(scene, &mut frame);
    assert!(frame.bytes().chunks(4).all(|pixel| pixel[3] == 255), "a pixel was not written");
    frame
}

fn surfaces(renderer: &mut Renderer, scene: &Scene, size: [usize; 2]) -> Frame {
    draw(renderer, &Scene { pass: Pass::Surface, ..*scene }, size)
}

/// The column, row and bounces of each pixel that shows a surface.
fn pixels_of(frame: &Frame, wanted: Surface) -> Vec<(usize, usize, u16)> {
    let named = frame.pixels().iter().map(|&pixel| surface::decode(pixel)).enumerate();
    named
        .filter(|(_, (surface, _))| *surface == wanted.0)
        .map(|(index, (_, bounces))| (index % frame.width(), index / frame.width(), bounces))
        .collect()
}

fn share_alike(first: &Frame, second: &Frame) -> f64 {
    first.pixels().iter().zip(second.pixels()).filter(|(a, b)| a == b).count() as f64
        / first.pixels().len() as f64
}

/// The mean difference of a colour channel, out of 255.
fn difference(first: &[u8], second: &[u8]) -> f64 {
    assert_eq!(first.len(), second.len());
    first.iter().zip(second).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        / (first.len() as f64 * 0.75)
}

/// Holds the surface pass to the reference tracer.
fn assert_traced_alike(
    renderer: &mut Renderer,
    scene: &Scene,
    size: [usize; 2],
    least: f64,
    maze_options: &str,
) {
    let mut traced = Frame::new(size[0], size[1]);
    reference::trace_frame(scene, renderer.theme(), &mut traced);
    let walked = surfaces(renderer, scene, size);
    let share = share_alike(&walked, &traced);
    let pixels = (0..size[0] * size[1]).map(|index| (index % size[0], index / size[0]));
    let unlike =
        pixels.map(|(x, y)| (x, y, walked.rgb(x, y), traced.rgb(x, y))).filter(|pixel| pixel.2 != pixel.3);
    let examples: Vec<_> = unlike.take(8).collect();
    let Camera { position, heading, pitch, fov, .. } = scene.camera;
    let [width, height] = size;
    assert!(
        share >= least,
        "{share} alike (x, y, walked, traced: {examples:?}) in: mirror-maze render -o failed.png --pass surface {maze_options} --pose {},{},{heading} --pitch {pitch} --fov {fov} --depth {} --size {width}x{height}{}",
        position.x,
        position.y,
        scene.depth,
        if scene.bare { " --bare" } else { "" }
    );
}
