//! Gets a finished picture onto the window: through the GPU, or by a plain copy.

mod adapter;
mod gpu;
mod software;
pub mod trial;

use std::sync::Arc;
use std::time::Duration;

use softbuffer::SoftBufferError;
use winit::window::Window;

use app::Picture;

use gpu::Gpu;
use software::Software;

pub use adapter::{Adapter, GpuError};

/// How long a driver may take to start, before the game goes on without it.
const AUTO_PATIENCE: Duration = Duration::from_secs(2);
/// The same for a user who asked for the GPU, whose card may be slow to wake.
const GPU_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PresenterChoice {
    /// The GPU if there is a real one, or else software
    #[default]
    Auto,
    /// A WGSL pass through pixels, even on a software driver
    Gpu,
    /// A plain copy through softbuffer
    Software,
}

pub enum Presenter {
    Gpu(Box<Gpu>),
    Software(Software),
}

#[derive(Debug, thiserror::Error)]
pub enum PresentError {
    #[error("cannot present through the GPU: {0}; try --presenter software")]
    GpuRefused(GpuError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("cannot draw on the window: {0}")]
    Software(#[from] SoftBufferError),
}

/// What the automatic choice finds. It takes the GPU if that is a real one: on a driver that runs
/// on the CPU, the plain copy is many times faster.
pub fn find_adapter() -> Result<Adapter, GpuError> {
    trial::run(AUTO_PATIENCE)
}

impl Presenter {
    pub fn open(window: &Arc<Window>, choice: PresenterChoice) -> Result<Presenter, PresentError> {
        let open = |adapter: Adapter| Gpu::open(window, adapter.backends());
        let gpu = match choice {
            PresenterChoice::Auto => {
                find_adapter().ok().filter(|adapter| adapter.is_real).and_then(|adapter| open(adapter).ok())
            }
            PresenterChoice::Gpu => {
                Some(trial::run(GPU_PATIENCE).and_then(open).map_err(PresentError::GpuRefused)?)
            }
            PresenterChoice::Software => None,
        };
        Ok(match gpu {
            Some(gpu) => Presenter::Gpu(Box::new(gpu)),
            None => Presenter::Software(Software::open(window)?),
        })
    }

    pub fn is_gpu(&self) -> bool {
        matches!(self, Presenter::Gpu(_))
    }

    /// Returns how long the work took, without any wait for the display.
    pub fn present(&mut self, picture: Picture) -> Result<Duration, PresentError> {
        Ok(match self {
            Presenter::Gpu(gpu) => gpu.present(picture)?,
            Presenter::Software(software) => software.present(picture.frame)?,
        })
    }
}
