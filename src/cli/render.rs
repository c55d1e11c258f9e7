//! `render`: one frame from the game's own renderer, as a PNG.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use app::{Demo, DemoKind};
use canvas::{Painter, Stamps};
use figures::{KEY_TURN_RATE, Moment, props};
use files::{theme_for, write_png};
use render::{Frame, *};
use theme::{CEILING_HEIGHT, EYE_HEIGHT, Theme};

use crate::maze_args::{ChosenMaze, MazeArgs};
use crate::values::{self, PoseArg, Size};
use crate::{Outcome, output};

/// A demo's labels have their usual size in a frame this wide, and are never less than this share of it.
const LABEL_FRAME_WIDTH: f32 = 1280.0;
const SMALLEST_LABELS: f32 = 0.5;

/// Draw one frame into a PNG file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze render --seed 7 --theme neon --turbo -o frame.png")]
pub struct Arguments {
    /// Where to write it; - is stdout
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Where the camera stands [default: the start]
    #[arg(long, value_name = "X,Y,HEADING", value_parser = values::pose, allow_hyphen_values = true)]
    pose: Option<PoseArg>,
    /// How far the camera looks up, from -30 to 30
    #[arg(long, value_name = "DEG", value_parser = |text: &str| values::number(text, -MAX_PITCH..=MAX_PITCH), default_value_t = 0.0)]
    pitch: f64,
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1920x1080")]
    size: Size,
    /// The horizontal field of view
    #[arg(long, value_name = "DEG", value_parser = values::fov, default_value_t = DEFAULT_FOV)]
    fov: f64,
    /// The most reflections on a sight line [default: 12]
    #[arg(long, value_name = "N", value_parser = values::depth)]
    depth: Option<u32>,
    /// Polish the mirrors, clear the haze, and use depth 1,024 unless --depth gives another
    #[arg(long)]
    turbo: bool,
    /// Add up several frames, as a still camera does in turbo
    #[arg(long)]
    refine: bool,
    /// The moment to show, for things that move
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| values::number(text, -1e9..=1e9), default_value_t = 0.0)]
    time: f64,
    /// The maze, or one of the clipping demos
    #[arg(long, value_enum, default_value = "maze")]
    scene: SceneName,
    /// palace, neon, crystal, lanterns or a theme file [default: the maze's, or palace]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The share of light that a mirror returns
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction, default_value_t = f64::from(DEFAULT_REFLECTANCE), hide_default_value = true)]
    reflectance: f64,
    /// Leave out pillars, arches and all objects
    #[arg(long)]
    bare: bool,
    /// Put out the lamps, as a dark maze does by itself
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

#[derive(Clone, Copy, ValueEnum)]
enum SceneName {
    Maze,
    SphereDemo,
    KeyDemo,
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.output.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
        return Err(format!("render writes only PNG: end {} in .png", arguments.output.display()).into());
    }
    let kind = match arguments.scene {
        SceneName::Maze => return draw_maze(&arguments),
        SceneName::SphereDemo => DemoKind::Sphere,
        SceneName::KeyDemo => DemoKind::Key,
    };
    let has_camera = arguments.pose.is_some() || arguments.fov != DEFAULT_FOV || arguments.depth.is_some();
    if has_camera || arguments.maze.maze.is_some() {
        output::say(
            "warning: a demo has its own hall and camera, and ignores --maze, --pose, --fov and --depth",
        );
    }
    let mut demo = Demo::new(kind);
    demo.shows_circle = true;
    demo.pitch = arguments.pitch;
    demo.turn += arguments.time * KEY_TURN_RATE;
    demo.with_scene(arguments.size.width, |scene| {
        draw(&arguments, theme_for(arguments.theme.as_deref(), scene.maze)?, scene, None, |frame| {
            let scale = (frame.width() as f32 / LABEL_FRAME_WIDTH).max(SMALLEST_LABELS);
            let mut stamps = Stamps::default();
            let mut painter = Painter::new(frame, &mut stamps, scale);
            let stage = painter.bounds();
            demo.annotate(&mut painter, stage, None);
        })
    })
}

fn draw_maze(arguments: &Arguments) -> Outcome {
    let ChosenMaze { maze, seed, .. } = &arguments.maze.load()?;
    let camera =
        Camera { fov: arguments.fov, pitch: arguments.pitch, ..values::camera_at(arguments.pose, maze)? };
    let theme = theme_for(arguments.theme.as_deref(), maze)?;
    let torch = arguments.torch || maze.decor.dark;
    let moment = Moment::new(&theme, arguments.time, torch);
    let marks: Vec<Mark> = props::hinge_arcs(maze).collect();
    let props = props::still_life(maze, camera, !arguments.no_body, moment);
    let scene = Scene {
        depth: arguments.depth.unwrap_or(if arguments.turbo { TURBO_DEPTH } else { DEFAULT_DEPTH }),
        reflectance: arguments.reflectance as f32,
        polish: f32::from(arguments.turbo),
        time: arguments.time,
        bare: arguments.bare,
        torch,
        marks_mirrors: maze.has_pieces() || arguments.maze.room.is_some(),
        marks: &marks,
        redraw: if arguments.refine { Redraw::Refine } else { Redraw::Everything },
        objects: &props,
        ..Scene::new(maze, camera)
    };
    draw(arguments, theme, scene, *seed, |_| {})
}

/// Renders a scene in the pass asked for, lets `annotate` draw on a colour frame, and writes it.
fn draw(
    arguments: &Arguments,
    theme: Theme,
    mut scene: Scene,
    seed: Option<u64>,
    annotate: impl FnOnce(&mut Frame),
) -> Outcome {
    scene.pass = match arguments.pass {
        PassName::Colour => Pass::Colour,
        PassName::Surface => Pass::Surface,
        PassName::Bounces => Pass::Bounces,
        PassName::Spans => Pass::Spans,
    };
    let mut renderer = Renderer::new(theme);
    let mut frame = Frame::new(arguments.size.width, arguments.size.height);
    let stats = renderer.render(&scene, &mut frame);
    let frames = if arguments.refine { REFINED_AFTER } else { 1 };
    for _ in 1..frames {
        renderer.render(&scene, &mut frame);
    }
    if scene.pass == Pass::Colour {
        annotate(&mut frame);
    }
    write_png(&arguments.output, &frame)?;
    let camera = scene.camera;
    let report = json!({
        "eye_height": decimal(EYE_HEIGHT),
        "ceiling_height": decimal(CEILING_HEIGHT),
        "cells_visited": stats.cells_visited,
        "deepest_bounce": stats.deepest_bounce,
        "depth": scene.depth,
        "pose": [camera.position.x, camera.position.y, camera.heading],
        "fov": camera.fov,
        "seed": seed,
    });
    if arguments.json { output::print(&format!("{report}\n")) } else { Ok(()) }
}

/// 0.95 rather than 0.949999988.
fn decimal(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}
