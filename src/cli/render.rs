//! `render`: one frame from the game's own renderer, as a PNG.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use super::maze_args::MazeArgs;
use super::values::{self, Pose, Size};
use super::{Outcome, output};
use crate::app::props;
use crate::canvas::Frame;
use crate::files::{read_theme, write_png};
use crate::render::*;

/// Frames that `--refine` adds up.
const REFINING_FRAMES: u32 = 13;

/// Draw one frame into a PNG file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze render --seed 7 --theme neon --turbo -o frame.png")]
pub struct Arguments {
    /// Where to write it
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Where the camera stands [default: the start]
    #[arg(long, value_name = "X,Y,HEADING", value_parser = values::pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1920x1080")]
    size: Size,
    /// The horizontal field of view
    #[arg(long, value_name = "DEG", value_parser = values::fov, default_value_t = DEFAULT_FOV)]
    fov: f64,
    /// The most reflections on a sight line [default: 12]
    #[arg(long, value_name = "N", value_parser = values::depth)]
    depth: Option<u32>,
    /// Use depth 1,024, unless --depth gives another
    #[arg(long)]
    turbo: bool,
    /// Add up several frames, as a still camera does in turbo
    #[arg(long)]
    refine: bool,
    /// The moment to show, for things that move
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| values::number(text, -1e9..=1e9), default_value_t = 0.0)]
    time: f64,
    /// palace, neon, crystal or a theme file
    #[arg(long, value_name = "NAME", default_value = THEME_NAMES[0])]
    theme: String,
    /// The share of light that a mirror returns
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction, default_value_t = f64::from(DEFAULT_REFLECTANCE), hide_default_value = true)]
    reflectance: f64,
    /// Leave out pillars, arches and all objects
    #[arg(long)]
    bare: bool,
    /// Put out the lamps
    #[arg(long)]
    torch: bool,
    /// Leave out the player's body
    #[arg(long)]
    no_body: bool,
    /// What the pixels stand for
    #[arg(long, value_enum, default_value = "colour")]
    pass: PassName,
    /// Print the frame's statistics
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    maze: MazeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum PassName {
    #[value(alias = "color")]
    Colour,
    Surface,
    Bounces,
    Spans,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut renderer = Renderer::new(read_theme(&arguments.theme)?);
    let chosen = arguments.maze.load()?;
    let maze = &chosen.maze;
    let camera = Camera { fov: arguments.fov, ..values::camera_at(arguments.pose, maze)? };
    let mut props = props::with_body(maze, camera);
    if arguments.no_body {
        props.iter_mut().filter(|prop| prop.seen == Seen::InMirrors).for_each(|body| body.seen = Seen::Never);
    }
    let scene = Scene {
        depth: arguments.depth.unwrap_or(if arguments.turbo { TURBO_DEPTH } else { DEFAULT_DEPTH }),
        reflectance: arguments.reflectance as f32,
        time: arguments.time,
        bare: arguments.bare,
        torch: arguments.torch,
        refine: arguments.refine,
        props: &props,
        pass: match arguments.pass {
            PassName::Colour => Pass::Colour,
            PassName::Surface => Pass::Surface,
            PassName::Bounces => Pass::Bounces,
            PassName::Spans => Pass::Spans,
        },
        ..Scene::new(maze, camera)
    };
    let mut frame = Frame::new(arguments.size.width, arguments.size.height);
    let stats = renderer.render(&scene, &mut frame);
    for _ in 1..if arguments.refine { REFINING_FRAMES } else { 1 } {
        renderer.render(&scene, &mut frame);
    }
    write_png(&arguments.output, &frame)?;
    if arguments.json {
        let report = json!({
            "eye_height": decimal(EYE_HEIGHT),
            "ceiling_height": decimal(CEILING_HEIGHT),
            "cells_visited": stats.cells_visited,
            "deepest_bounce": stats.deepest_bounce,
            "depth": scene.depth,
            "pose": [camera.position.x, camera.position.y, camera.heading],
            "fov": camera.fov,
            "seed": chosen.seed,
        });
        output::print(&format!("{report}\n"))?;
    }
    Ok(())
}

/// 0.95 rather than 0.949999988.
fn decimal(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}
