//! `export`: writes the map or the 3D scene, as the file's extension says.

use std::path::PathBuf;

use clap::ValueEnum;

use base::work::at_once;
use canvas::can_draw;
use export::{Detail, Mesh};
use figures::{Moment, props, set_pieces};
use files::{is_standard_stream, theme_for, write_atomic, write_obj, write_png};
use game::house::tour;
use render::Scene;
use ui::Sheet;

use crate::maze_args::{ChosenMaze, MazeArgs};
use crate::values::{self, PoseArg};
use crate::{Outcome, output};

/// Past these many cells, a 3D scene has fewer faces, and then is too large for an editor.
const MOST_FINE_CELLS: usize = 1_500;
const MOST_SCENE_CELLS: usize = 20_000;

/// Write the map as PNG or print-ready SVG, or the 3D scene as OBJ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze export --seed 7 --solution -o map.svg")]
pub struct Arguments {
    /// Where to write it; the extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format, for - (stdout) or a name that does not tell
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw the solver's way through every key to the gate on the map
    #[arg(long)]
    solution: bool,
    /// Where the player stands, and the heading in degrees from east
    #[arg(long, value_name = "X,Y,HEADING", value_parser = values::pose, allow_hyphen_values = true)]
    pose: Option<PoseArg>,
    /// The 3D scene's theme: palace, neon, crystal, lanterns or a theme file [default: the maze's, or palace]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    maze: MazeArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Png,
    Svg,
    Obj,
}

pub fn run(arguments: Arguments) -> Outcome {
    let path = &arguments.output;
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    match (Format::from_str(&ending, true).ok(), arguments.format) {
        (Some(named), Some(asked)) if named != asked => {
            Err(format!("{} is not named as --format asks; leave one of them out", path.display()).into())
        }
        (named, asked) => match named.or(asked) {
            Some(Format::Png) => with_sheet(&arguments, |sheet| {
                if let Some(letter) = sheet.title.chars().find(|&letter| !can_draw(letter)) {
                    output::say(format_args!(
                        "warning: no installed font has the title's “{letter}”, so it is a box"
                    ));
                }
                Ok(write_png(path, &at_once(async |pace| sheet.to_frame(pace).await))?)
            }),
            Some(Format::Svg) => with_sheet(&arguments, |sheet| {
                Ok(write_atomic(path, at_once(async |pace| sheet.to_svg(pace).await).as_bytes())?)
            }),
            Some(Format::Obj) if is_standard_stream(path) => {
                Err("an OBJ has an MTL file beside it, so it cannot go to stdout".into())
            }
            Some(Format::Obj) => write_scene(&arguments),
            None => Err(format!(
                "cannot tell the format of {}: end its name in .png, .svg or .obj, or give --format",
                path.display()
            )
            .into()),
        },
    }
}

fn write_scene(arguments: &Arguments) -> Outcome {
    let maze = arguments.maze.load()?.maze;
    let theme = theme_for(arguments.theme.as_deref(), &maze)?;
    let camera = values::camera_at(arguments.pose, &maze)?;
    let detail = match maze.cells().count() {
        ..=MOST_FINE_CELLS => Detail::FINE,
        cells if cells <= MOST_SCENE_CELLS => Detail::COARSE,
        cells => {
            return Err(format!(
                "the maze has {cells} cells, and an OBJ may hold {MOST_SCENE_CELLS} at most"
            )
            .into());
        }
    };
    let landmarks = set_pieces::near(&maze, camera.position, f64::from(maze.cols() + maze.rows()));
    let props = props::unplayed(&maze).chain(landmarks).chain([props::bystander(camera, true)]);
    let scene = Scene { objects: &Moment::new(&theme, 0.0, false).pose(props), ..Scene::new(&maze, camera) };
    Ok(write_obj(&arguments.output, &Mesh::new(&scene, &theme, detail), &theme)?)
}

fn with_sheet(arguments: &Arguments, write: impl FnOnce(Sheet) -> Outcome) -> Outcome {
    let ChosenMaze { maze, seed, .. } = arguments.maze.load()?;
    let camera = values::camera_at(arguments.pose, &maze)?;
    let found = arguments.solution.then(|| at_once(async |pace| tour(&maze, pace).await));
    let solution = found.and_then(|found| {
        found.inspect_err(|why| output::say(format_args!("warning: no solution is drawn, as {why}"))).ok()
    });
    let file_name =
        arguments.maze.maze.as_deref().filter(|path| path.exists()).and_then(|path| path.file_stem());
    let title = match (seed, arguments.maze.level) {
        (Some(seed), Some(level)) => format!("Mirror Maze {seed}, level {level}"),
        (Some(seed), None) => format!("Mirror Maze {seed}"),
        (None, _) if !maze.decor.name.is_empty() => maze.decor.name.clone(),
        (None, _) => file_name.unwrap_or_default().to_string_lossy().into_owned(),
    };
    let pose = arguments.pose.map(|_| (camera.position, camera.heading));
    write(Sheet { maze: &maze, title: &title, solution: solution.as_ref(), pose })
}
