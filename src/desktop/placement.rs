//! The window's size and state: as it was left, unless a flag says otherwise, and within the screen.

use std::time::{Duration, Instant};

use glam::DVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use settings::WindowState;

use crate::present::PresenterChoice;

const USUAL_SIZE: DVec2 = DVec2::new(1280.0, 720.0);
/// A window left smaller than this opens at this size, so that it can be found.
const LEAST_SIZE: DVec2 = DVec2::new(320.0, 240.0);
/// The rest of a screen is left to the title bar and the system's panels.
const SHARE_OF_SCREEN: f64 = 0.85;
/// A drag or a change to full screen passes through many sizes, and only the last is kept.
const SETTLING: Duration = Duration::from_millis(500);

/// What the flags ask of the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowOptions {
    /// In pixels.
    pub size: Option<[u32; 2]>,
    pub presenter: PresenterChoice,
    pub fullscreen: bool,
}

/// Tells what the user has changed, so that what a flag asked for holds for one session only.
pub struct WindowPlacement {
    last: WindowState,
    changed_at: Option<Instant>,
}

impl WindowPlacement {
    pub fn open(event_loop: &ActiveEventLoop, options: WindowOptions, kept: WindowState) -> WindowAttributes {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen =
            monitor.map(|it| <[f64; 2]>::from(it.size().to_logical::<f64>(it.scale_factor())).into());
        let size: Size = match options.size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => LogicalSize::<f64>::from(opening_size(kept.size, screen).to_array()).into(),
        };
        let follows_kept = options.size.is_none();
        let is_fullscreen = options.fullscreen || follows_kept && kept.fullscreen;
        Window::default_attributes()
            .with_inner_size(size)
            .with_maximized(follows_kept && kept.maximised)
            .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)))
    }

    /// For a window that is to replace another.
    pub fn in_place_of(window: &Window) -> WindowAttributes {
        let mut attributes = Window::default_attributes()
            .with_inner_size(window.inner_size())
            .with_maximized(window.is_maximized())
            .with_fullscreen(window.fullscreen());
        attributes.position = window.outer_position().ok().map(Into::into);
        attributes
    }

    pub fn new(attributes: &WindowAttributes, scale_factor: f64) -> WindowPlacement {
        let size = attributes.inner_size.map(|size| size.to_logical::<u32>(scale_factor).into());
        let last = WindowState {
            size,
            maximised: attributes.maximized,
            fullscreen: attributes.fullscreen.is_some(),
        };
        WindowPlacement { last, changed_at: None }
    }

    pub fn note_change(&mut self) {
        self.changed_at = Some(Instant::now());
    }

    /// What to keep in place of `kept`, once a change has settled or the window is closing.
    pub fn settle(
        &mut self,
        window: &Window,
        mut kept: WindowState,
        is_closing: bool,
    ) -> Option<WindowState> {
        self.changed_at.take_if(|at| is_closing || at.elapsed() > SETTLING)?;
        let size: [u32; 2] = window.inner_size().to_logical::<u32>(window.scale_factor()).into();
        if size.contains(&0) || window.is_minimized() == Some(true) {
            return None;
        }
        let last = &mut self.last;
        let fullscreen = window.fullscreen().is_some();
        let maximised = if fullscreen { last.maximised } else { window.is_maximized() };
        if fullscreen != last.fullscreen {
            last.fullscreen = fullscreen;
            kept.fullscreen = fullscreen;
        }
        if maximised != last.maximised {
            last.maximised = maximised;
            kept.maximised = maximised;
        }
        if !fullscreen && !maximised && Some(size) != last.size {
            last.size = Some(size);
            kept.size = Some(size);
        }
        Some(kept)
    }
}

/// In points, as the screen is.
fn opening_size(kept: Option<[u32; 2]>, screen: Option<DVec2>) -> DVec2 {
    let screen = screen.filter(|screen| screen.min_element() > 0.0).unwrap_or(DVec2::INFINITY);
    let size = match kept {
        Some(size) => DVec2::from(size.map(f64::from)).min(screen),
        None => USUAL_SIZE * (screen * SHARE_OF_SCREEN / USUAL_SIZE).min_element().min(1.0),
    };
    size.max(LEAST_SIZE).round()
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_window_opens_within_its_screen() {
        // 1080p at 100% and at 150%.
        let desk = Some(dvec2(1920.0, 1080.0));
        let laptop = Some(dvec2(1280.0, 720.0));
        assert_eq!([desk, None].map(|screen| opening_size(None, screen)), [USUAL_SIZE; 2]);
        assert_eq!(opening_size(None, laptop), dvec2(1088.0, 612.0));
        assert_eq!(opening_size(Some([1500, 1]), laptop), dvec2(1280.0, 240.0));
    }
}
