//! Gets a finished picture onto the window: through the GPU, or by a plain copy.

mod adapter;
mod gpu;
mod search;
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
pub use search::GpuSearch;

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

impl Presenter {
    /// The automatic choice starts in software, and takes the GPU when its [`GpuSearch`] ends.
    pub fn open(window: &Arc<Window>, choice: PresenterChoice) -> Result<Presenter, PresentError> {
        match choice {
            PresenterChoice::Auto | PresenterChoice::Software => {
                Ok(Presenter::Software(Software::open(window)?))
            }
            PresenterChoice::Gpu => trial::run()
                .and_then(|adapter| Presenter::on(window, &adapter))
                .map_err(PresentError::GpuRefused),
        }
    }

    pub fn on(window: &Arc<Window>, adapter: &Adapter) -> Result<Presenter, GpuError> {
        Ok(Presenter::Gpu(Box::new(Gpu::open(window, adapter.backends())?)))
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
