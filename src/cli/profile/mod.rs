//! `profile`: what each depth of reflection costs, and what it buys.

mod compare;
mod measure;
mod plot;
mod report;

use std::path::PathBuf;

use base::value::{self, ValueError};
use files::{theme_for, write_atomic};
use render::tour::tour;
use render::{DEFAULT_REFLECTANCE, Frame, MAX_PITCH, Renderer, SimdLevel};

use crate::maze_args::MazeArgs;
use crate::values::{self, PoseArg, Size};
use crate::{Outcome, output, useful_threads};

/// Time full colour frames at each depth of reflection
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze profile --seed 7 --depths 0,4,16,64 --plot depth.svg")]
pub struct Arguments {
    /// The depths to time
    #[arg(long, value_name = "N,N,…", value_parser = values::depth, value_delimiter = ',', allow_hyphen_values = true, default_value = "0,1,2,4,8,12,16,32,64,256,1024")]
    depths: Vec<u32>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1920x1080")]
    size: Size,
    /// Redraw one view from scratch [default: walk a fixed tour]
    #[arg(long, value_name = "X,Y,HEADING", value_parser = values::pose, allow_hyphen_values = true)]
    pose: Option<PoseArg>,
    /// How far the camera looks up, from -30 to 30
    #[arg(long, value_name = "DEG", value_parser = |text: &str| values::number(text, -MAX_PITCH..=MAX_PITCH), default_value_t = 0.0)]
    pitch: f64,
    /// Frames timed at each depth
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=100_000usize), default_value_t = 100)]
    frames: usize,
    /// Find the deepest setting at which 99 frames in 100 hold this rate
    #[arg(long, value_name = "FPS", value_parser = |text: &str| values::number(text, 0.1..=100_000.0), default_value_t = 60.0)]
    target_fps: f64,
    /// palace, neon, crystal, lanterns or a theme file [default: the maze's, or palace]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The instruction set, such as fallback [default: the fastest]
    #[arg(long, value_name = "LEVEL", value_parser = simd_level)]
    simd: Option<SimdLevel>,
    /// Leave out pillars, arches and all objects
    #[arg(long)]
    bare: bool,
    /// The share of light that a mirror returns
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction, default_value_t = f64::from(DEFAULT_REFLECTANCE), hide_default_value = true)]
    reflectance: f64,
    /// Polish the mirrors, clear the haze and thin the far pillars, as turbo does
    #[arg(long)]
    turbo: bool,
    /// Leave out the player's body
    #[arg(long)]
    no_body: bool,
    /// Also time the deepest depth on each of these numbers of threads
    #[arg(long, value_name = "N,N,…", value_parser = values::threads, value_delimiter = ',', conflicts_with = "csv")]
    thread_counts: Vec<usize>,
    /// Say which times differ from those of an earlier --json by more than the noise
    #[arg(long, value_name = "FILE.json", conflicts_with = "csv")]
    compare: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV instead of a table
    #[arg(long)]
    csv: bool,
    /// Also draw time, work and the share cut short against depth
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
}

fn simd_level(name: &str) -> Result<SimdLevel, NoSuchLevel> {
    let levels = SimdLevel::available();
    value::choice(name, levels.iter().map(|&level| (level.name(), level))).map_err(NoSuchLevel)
}

#[derive(Debug, thiserror::Error)]
#[error("{0}, which this CPU has")]
struct NoSuchLevel(ValueError);

pub fn run(arguments: Arguments) -> Outcome {
    let chosen = arguments.maze.load()?;
    let mut renderer = Renderer::new(theme_for(arguments.theme.as_deref(), &chosen.maze)?);
    renderer.set_simd(arguments.simd.unwrap_or_else(SimdLevel::best));
    let earlier = arguments.compare.as_ref().map(|path| compare::Earlier::read(path, &arguments.depths));
    let earlier = earlier.transpose()?;
    let mut cameras = match arguments.pose {
        Some(_) => vec![values::camera_at(arguments.pose, &chosen.maze)?; arguments.frames],
        None => tour(&chosen.maze, arguments.frames),
    };
    for camera in &mut cameras {
        camera.pitch = arguments.pitch;
    }
    let counts: Vec<usize> = arguments.thread_counts.iter().copied().map(useful_threads).collect();
    let mut bench = measure::Bench {
        renderer: &mut renderer,
        maze: &chosen.maze,
        cameras: &cameras,
        arguments: &arguments,
        frame: Frame::new(arguments.size.width, arguments.size.height),
    };
    let results = bench.by_depth();
    let by_threads = bench.by_threads(&counts)?;
    let mut report = report::Report::new(&renderer, &arguments, chosen.seed, results, earlier.as_ref());
    report.by_threads = by_threads;
    if let Some(path) = &arguments.plot {
        write_atomic(path, plot::svg(&report).as_bytes())?;
    }
    output::print(&match (arguments.json, arguments.csv) {
        (true, _) => serde_json::to_string_pretty(&report)? + "\n",
        (_, true) => report.csv(),
        _ => report.table(),
    })
}
