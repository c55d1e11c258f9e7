//! Remakes the README's pictures, at the settings that a new player has: `cargo run --release --example pictures`.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use figures::{Figure, Moment, Prop, props};
use game::{Bot, Game, Rules};
use maze::{MazeOptions, generate};
use render::{Frame, *};
use theme::Theme;

type Outcome = Result<(), Box<dyn Error>>;

/// For each theme: a seed, and how far the camera turns from the start.
const STILLS: [(&str, u64, f64); 3] = [("palace", 19, 8.0), ("neon", 17, -8.0), ("crystal", 12, 4.0)];
const WALK_SEED: u64 = 7;
const WALK_SIZE: [u16; 2] = [400, 200];
const WALK_FRAMES: usize = 26;
const TICKS_A_FRAME: usize = 3;

fn main() -> Outcome {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    for (name, seed, turn) in STILLS {
        still(name, seed, turn, &folder.join(format!("{name}.jpg")))?;
    }
    walk(&folder.join("walk.gif"))
}

fn still(theme: &str, seed: u64, turn: f64, path: &Path) -> Outcome {
    let maze = generate(&MazeOptions {
        seed,
        cols: 9,
        rows: 5,
        keys: 2,
        extra_openings: 3,
        ..MazeOptions::default()
    })?;
    let camera = Camera { heading: maze.heading + turn, ..Camera::at_start(&maze) };
    let theme = Theme::built_in(theme).ok_or("no such theme")?;
    let props = props::still_life(&maze, camera, true, Moment::new(&theme, 0.0, false));
    let mut frame = Frame::new(1600, 900);
    Renderer::new(theme).render(&Scene { objects: &props, ..Scene::new(&maze, camera) }, &mut frame);
    Ok(jpeg_encoder::Encoder::new_file(path, 90)?.encode(
        frame.bytes(),
        1600,
        900,
        jpeg_encoder::ColorType::Rgba,
    )?)
}

/// The title screen's bot, strolling with real collision.
fn walk(path: &Path) -> Outcome {
    let mut game = Game::new(generate(&MazeOptions::level(1, WALK_SEED))?, Rules::explore());
    let mut bot = Bot::strolling();
    let mut renderer = Renderer::new(Theme::default());
    let [width, height] = WALK_SIZE;
    let mut frame = Frame::new(width.into(), height.into());
    let mut film = gif::Encoder::new(File::create(path)?, width, height, &[])?;
    film.set_repeat(gif::Repeat::Infinite)?;
    for _ in 0..WALK_FRAMES {
        let camera = Camera::new(game.pose().position, game.pose().heading);
        let body = Prop::new(
            Figure::Player { stride: game.stride(1.0) as f32, pace: game.pace(), flinch: 0.0 },
            camera.position,
            camera.heading,
        );
        let props = Moment { time: game.seconds(), torch: false, ..Moment::default() }.pose(
            app::props_of(&game).chain(props::landmarks(game.maze(), camera.position, false)).chain([body]),
        );
        renderer.render(
            &Scene { time: game.seconds(), objects: &props, ..Scene::new(game.maze(), camera) },
            &mut frame,
        );
        let picture = gif::Frame::from_rgba_speed(width, height, frame.bytes_mut(), 3);
        film.write_frame(&gif::Frame { delay: (TICKS_A_FRAME * 100 / 60) as u16, ..picture })?;
        for _ in 0..TICKS_A_FRAME {
            let command = bot.command(&game).unwrap_or_default();
            game.tick(command);
        }
    }
    Ok(())
}
