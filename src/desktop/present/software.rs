//! Presents by copying into the window's own buffer. It needs no GPU and no driver.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use render::Frame;

pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
}

impl Software {
    pub fn open(window: &Arc<Window>) -> Result<Software, SoftBufferError> {
        Ok(Software { surface: Surface::new(&Context::new(window.clone())?, window.clone())? })
    }

    pub fn present(&mut self, frame: &Frame) -> Result<Duration, SoftBufferError> {
        let [Some(width), Some(height)] =
            [frame.width(), frame.height()].map(|side| NonZeroU32::new(side as u32))
        else {
            return Ok(Duration::ZERO);
        };
        self.surface.resize(width, height)?;
        let window = self.surface.window().clone();
        let mut buffer = self.surface.buffer_mut()?;
        let started = Instant::now();
        frame.copy_as_xrgb(&mut buffer);
        window.pre_present_notify();
        buffer.present()?;
        Ok(started.elapsed())
    }
}
