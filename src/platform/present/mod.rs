//! Gets a finished picture onto the window: through the GPU, or by a plain copy.

mod gpu;
mod software;

use std::sync::Arc;
use std::time::Duration;

use gpu::Gpu;
use software::Software;
use winit::window::Window;

use crate::app::Picture;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PresenterChoice {
    /// The GPU if there is a real one, or else software
    #[default]
    Auto,
    /// A WGSL pass through pixels, even on a software driver
    #[value(alias = "pixels")]
    Gpu,
    /// A plain copy through softbuffer
    #[value(alias = "softbuffer")]
    Software,
}

pub enum Presenter {
    Gpu(Box<Gpu>),
    Software(Software),
}

/// The adapter that a window would get, and whether it is a real GPU.
pub fn adapter() -> Result<(String, bool), String> {
    gpu::adapter()
}

impl Presenter {
    pub fn open(window: &Arc<Window>, choice: PresenterChoice) -> Result<Presenter, String> {
        if choice != PresenterChoice::Software {
            match Gpu::open(window) {
                Ok(gpu) if choice == PresenterChoice::Gpu || gpu.is_real() => {
                    return Ok(Presenter::Gpu(Box::new(gpu)));
                }
                Err(cause) if choice == PresenterChoice::Gpu => {
                    return Err(format!("cannot present through the GPU: {cause}; try --presenter software"));
                }
                // On a software driver the plain copy is many times faster.
                _ => {}
            }
        }
        Software::open(window)
            .map(Presenter::Software)
            .map_err(|cause| format!("cannot draw on the window: {cause}"))
    }

    pub fn is_gpu(&self) -> bool {
        matches!(self, Presenter::Gpu(_))
    }

    /// Returns how long the work took, without any wait for the display.
    pub fn present(&mut self, picture: Picture) -> Result<Duration, String> {
        match self {
            Presenter::Gpu(gpu) => gpu.present(picture),
            Presenter::Software(software) => {
                software.present(picture.frame).map_err(|error| error.to_string())
            }
        }
    }
}
