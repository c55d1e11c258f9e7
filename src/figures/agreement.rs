//! Holds an instruction set to the portable code, on scenes that between them use every part of the renderer.
//!
//! It is a function and not only a test, so that a browser can run it too.

use maze::lattice::Side;
use maze::{Maze, MazeOptions, Tint, generate};
use render::tour::tour;
use render::{BakePolicy, Camera, Frame, Pass, Renderer, Scene, SimdLevel};
use theme::{THEME_NAMES, Theme};

use crate::{Moment, props};

const SIZE: [usize; 2] = [480, 270];

/// The worst of any scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disagreement {
    /// The mean difference of a channel, in levels of 255.
    pub colour: f64,
    /// The share of pixels that show another surface.
    pub surfaces: f64,
}

/// For each usable instruction set, how far its pictures are from those of the portable code.
pub fn compare_instruction_sets() -> Vec<(&'static str, Disagreement)> {
    let mut levels = SimdLevel::available();
    let portable = levels.pop().expect("the portable code is always usable");
    let mut worst = vec![Disagreement::default(); levels.len()];
    for (seed, theme) in (4..).zip(THEME_NAMES.into_iter().filter_map(Theme::built_in)) {
        let maze = fitted_maze(seed);
        let moment = Moment::new(&theme, 0.0, false);
        let mut renderer = Renderer::with_policy(theme, BakePolicy::FRUGAL);
        for (index, camera) in [Camera::at_start(&maze)].into_iter().chain(tour(&maze, 2)).enumerate() {
            let objects = &props::still_life(&maze, camera, true, moment);
            let scene =
                Scene { depth: 64, polish: f32::from(index == 2), objects, ..Scene::new(&maze, camera) };
            let expected = draw(&mut renderer, portable, scene);
            for (&level, worst) in levels.iter().zip(&mut worst) {
                worst.take_in(&draw(&mut renderer, level, scene), &expected);
            }
        }
    }
    levels.into_iter().map(SimdLevel::name).zip(worst).collect()
}

impl Disagreement {
    fn take_in(&mut self, [colours, surfaces]: &[Frame; 2], [true_colours, true_surfaces]: &[Frame; 2]) {
        let channels = colours.bytes().iter().zip(true_colours.bytes());
        let difference: f64 = channels.map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        let unlike = surfaces.pixels().iter().zip(true_surfaces.pixels()).filter(|(a, b)| a != b).count();
        self.colour = self.colour.max(difference / colours.bytes().len() as f64);
        self.surfaces = self.surfaces.max(unlike as f64 / surfaces.pixels().len() as f64);
    }
}

/// A small maze with matte walls, and a tinted and a half-silvered pane at its start.
fn fitted_maze(seed: u64) -> Maze {
    let options = MazeOptions { seed, cols: 11, rows: 5, mirrors: 0.9, ..MazeOptions::default() };
    let mut maze = generate(&options).expect("the options are within the limits");
    maze.set_tinted(maze.start, Side::ALL[0], Tint::YELLOW);
    maze.set_half_silvered(maze.start, Side::ALL[1]);
    maze
}

fn draw(renderer: &mut Renderer, level: SimdLevel, scene: Scene) -> [Frame; 2] {
    renderer.set_simd(level);
    [Pass::Colour, Pass::Surface].map(|pass| {
        let mut frame = Frame::new(SIZE[0], SIZE[1]);
        renderer.render(&Scene { pass, ..scene }, &mut frame);
        frame
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_instruction_set_draws_the_same_pictures() {
        for (name, apart) in super::compare_instruction_sets() {
            println!("{name}: {apart:?}");
            assert!(apart.colour < 0.2 && apart.surfaces < 0.0005, "{name}: {apart:?}");
        }
    }
}
