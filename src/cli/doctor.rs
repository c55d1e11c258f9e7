//! `doctor`: what the game would find on this machine, and what to install for anything missing.

use std::error::Error;
use std::fmt::Write;

use base::text::printable;
use desktop::present::{self, Adapter, GpuError};
use desktop::{display, gamepad, speaker};
use files::Home;
use render::SimdLevel;
use settings::Settings;
use storage::{SETTINGS, Store, settings_file};

use crate::{Outcome, output};

/// Report the display, adapter, presenter, SIMD level, sound and gamepad
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze doctor")]
pub struct Arguments {
    /// Be the child process in which the GPU is tried
    #[arg(long, hide = true)]
    try_gpu: bool,
}

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "to use a GPU, install its Vulkan driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
} else {
    "to use a GPU, install its driver"
};

/// What is missing or wrong, with what to do about it.
#[derive(Debug, thiserror::Error)]
enum Lack {
    #[error("{0}; every command but play and replay works without one")]
    Display(display::DisplayError),
    #[error("{0}; {DRIVER_ADVICE}")]
    Driver(GpuError),
    #[error("only {0}, which runs on the CPU; {DRIVER_ADVICE}")]
    CpuDriver(String),
    #[error("{place}: {}", mistakes.iter().map(printable).collect::<Vec<_>>().join("; "))]
    Settings { place: String, mistakes: Vec<settings_file::Mistake> },
    /// An error that gives its own advice.
    #[error(transparent)]
    Other(Box<dyn Error>),
}

impl Lack {
    fn other(error: impl Error + 'static) -> Lack {
        Lack::Other(Box::new(error))
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.try_gpu {
        return output::print(&present::trial::answer());
    }
    let home = Home::find();
    let adapter = match present::trial::run() {
        Ok(Adapter { name, is_real: true, .. }) => Ok(name),
        Ok(Adapter { name, .. }) => Err(Lack::CpuDriver(name)),
        Err(error @ GpuError::NoDriver) => Err(Lack::Driver(error)),
        Err(error) => Err(Lack::other(error)),
    };
    let presenter = match adapter {
        Ok(_) => "gpu (pixels, with a WGSL pass)",
        Err(_) => "software (softbuffer), which needs no GPU",
    };
    let findings = [
        ("display", display::status().map_err(Lack::Display)),
        ("adapter", adapter),
        ("presenter", Ok(presenter.to_owned())),
        ("SIMD", Ok(SimdLevel::best().name().to_owned())),
        ("threads", Ok(rayon::current_num_threads().to_string())),
        ("sound", speaker::status().map_err(Lack::other)),
        ("gamepad", gamepad::status().map_err(Lack::other)),
        ("settings", check_settings(&home)),
        ("saves", Ok(home.data.display().to_string())),
        ("screenshots", Ok(home.pictures.display().to_string())),
    ];
    let mut report = format!("Mirror Maze {}\n", env!("CARGO_PKG_VERSION"));
    for (name, finding) in findings {
        let verdict = if finding.is_ok() { "ok" } else { "--" };
        writeln!(report, "{verdict}  {name:<12} {}", finding.unwrap_or_else(|lack| lack.to_string()))?;
    }
    output::print(&report)
}

fn check_settings(home: &Home) -> Result<String, Lack> {
    let place = home.describe(SETTINGS);
    let Some(text) = home.read(SETTINGS).map_err(Lack::other)? else {
        return Ok(format!("{place} (not written yet)"));
    };
    let (read, mistakes) = settings_file::parse(&text, Settings::default());
    if !mistakes.is_empty() {
        return Err(Lack::Settings { place, mistakes });
    }
    let usual = Settings::default();
    let changes = settings_file::differences(&usual, &read)
        .map(|(_, name, value)| printable(format_args!("{name} = {value}")));
    let changes = changes.collect::<Vec<_>>().join(", ");
    Ok(format!("{place} ({})", if changes.is_empty() { "all defaults" } else { &changes }))
}
