//! Answers for whoever asks from the page's console, as the browser tests do.

use serde::Deserialize;
use serde_json::{Value, json};

use app::{App, Timing};
use figures::{agreement, props};
use maze::{MazeOptions, generate};
use render::{BakePolicy, Camera, Frame, Renderer, Scene, SimdLevel};
use settings::Key;
use theme::Theme;

use crate::page;

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Question {
    /// What is on screen.
    State,
    /// Whether a key or a button does anything.
    Bound { code: String },
    /// How a recording ends.
    Replay { text: String },
    /// The median time of a frame at a maze's start.
    Profile { seed: u64, width: u16, height: u16, depth: u16, frames: u16, theme: Option<String> },
    /// How far the pictures of this module's SIMD are from those of the portable code.
    Agreement,
}

pub fn answer(question: Question, app: &App, timing: Timing) -> Result<Value, Box<dyn std::error::Error>> {
    Ok(match question {
        Question::State => state(app, timing),
        Question::Bound { code } => {
            json!(Key::named(&code).and_then(|key| app.context().settings.bindings.action(key)).is_some())
        }
        Question::Agreement => {
            Value::from_iter(agreement::compare_instruction_sets().into_iter().map(
                |(simd, apart)| json!({"simd": simd, "colour": apart.colour, "surfaces": apart.surfaces}),
            ))
        }
        Question::Replay { text } => summary(&game::format::parse(&text)?.restore()),
        Question::Profile { seed, width, height, depth, frames, theme } => {
            let theme = match theme {
                Some(name) => Theme::built_in(&name).ok_or(format!("no theme is called {name}"))?,
                None => Theme::default(),
            };
            let maze = generate(&MazeOptions { seed, ..MazeOptions::default() })?;
            let camera = Camera::at_start(&maze);
            let props = props::with_body(&maze, camera);
            let scene = Scene { depth: depth.into(), objects: &props, ..Scene::new(&maze, camera) };
            let mut renderer = Renderer::with_policy(theme, BakePolicy::FRUGAL);
            let mut frame = Frame::new(width.into(), height.into());
            let time_one = |_| {
                let began = page::seconds();
                renderer.render(&scene, &mut frame);
                1000.0 * (page::seconds() - began)
            };
            let mut times: Vec<f64> = (0..=frames).map(time_one).collect();
            times.sort_by(f64::total_cmp);
            json!({"median_ms": times[usize::from(frames) / 2], "simd": SimdLevel::best().name()})
        }
    })
}

fn state(app: &App, timing: Timing) -> Value {
    let cx = app.context();
    json!({
        "screen": app.screen().name(),
        "notices": cx.notices.texts().collect::<Vec<_>>(),
        "status": app.screen().status_text(),
        "workers": cx.graphics.workers.count(),
        "from_workers": cx.graphics.workers.seconds().is_some(),
        "is_draft": cx.graphics.has_stand_in,
        "level": cx.saves.progress.level,
        "map": cx.graphics.view.map,
        "depth": cx.graphics.view.depth(),
        "light_interface": cx.settings.light_interface,
        "reduced_motion": cx.settings.reduced_motion,
        "frame_ms": {
            "world": 1000.0 * timing.world,
            "slowest_band": cx.graphics.workers.seconds().map(|seconds| 1000.0 * seconds),
            "interface": 1000.0 * timing.interface,
            "present": 1000.0 * timing.present,
        },
        "game": app.screen().game().map(summary),
    })
}

fn summary(game: &game::Game) -> Value {
    let pose = game.pose();
    json!({
        "won": game.has_won(),
        "keys": game.keys_held(),
        "ticks": game.ticks(),
        "state_hash": format!("{:016x}", game.state_hash()),
        "pose": [pose.position.x, pose.position.y, pose.heading],
    })
}
