//! Captures the mouse, and turns its raw reports into motion.
//!
//! A mouse reports how far it has moved. A tablet, a virtual machine or a remote desktop may report where it
//! is, and winit passes both on alike.

#[cfg(target_os = "linux")]
mod devices;
mod x11;

use std::time::Instant;

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use x11::{Confinement, X11Reports};

/// Windows gives positions on a scale of 65,536, which is taken for the width of a usual screen.
const PIXELS_PER_WINDOWS_UNIT: f32 = 1920.0 / 65_536.0;
/// No mouse moves this far in one report.
const LEAST_WINDOWS_POSITION: f32 = 8192.0;

#[derive(Default)]
pub struct Capture {
    /// None while the pointer is free.
    reports: Option<Reports>,
    /// In the window's pixels.
    cursor: Vec2,
}

enum Reports {
    /// Wayland and macOS send nothing else.
    Motions,
    /// With the last position, while the device sends positions.
    Windows(Option<Vec2>),
    X11(X11Reports),
}

impl Capture {
    pub fn is_held(&self) -> bool {
        self.reports.is_some()
    }

    /// Takes or frees the pointer. If another program has it, the next call tries again.
    pub fn set(&mut self, window: &Window, wanted: bool, is_inside: bool) {
        if wanted == self.is_held() {
            return;
        }
        // Locked where it lies, a pointer outside would click on another program.
        if wanted && !is_inside {
            let size = window.inner_size();
            let _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
        }
        let grab = |mode| window.set_cursor_grab(mode).is_ok();
        self.reports = if !wanted {
            grab(CursorGrabMode::None);
            None
        } else if grab(CursorGrabMode::Locked) {
            Some(if cfg!(windows) { Reports::Windows(None) } else { Reports::Motions })
        } else {
            // Only X11 cannot lock it.
            grab(CursorGrabMode::Confined)
                .then(|| Reports::X11(X11Reports::new(confinement(window), scales())))
        };
        window.set_cursor_visible(!self.is_held());
    }

    /// The window has moved, or changed its size.
    pub fn measure(&mut self, window: &Window) {
        if let Some(Reports::X11(reports)) = &mut self.reports {
            reports.confinement = confinement(window);
        }
    }

    /// Takes a raw report. This and the next three return the motion that has become certain, if any has.
    pub fn report(&mut self, report: Vec2) -> Option<Vec2> {
        match self.reports.as_mut()? {
            Reports::Motions => Some(report),
            Reports::Windows(last_position) => windows_motion(report, last_position),
            Reports::X11(reports) => reports.report(report, self.cursor, Instant::now()),
        }
    }

    pub fn cursor_moved(&mut self, cursor: Vec2) -> Option<Vec2> {
        self.cursor = cursor;
        self.x11()?.settle(Some(cursor))
    }

    /// Another event has come, so the last report has not moved the cursor.
    pub fn flush(&mut self) -> Option<Vec2> {
        self.x11()?.settle(None)
    }

    /// A frame is about to be drawn.
    pub fn overdue(&mut self) -> Option<Vec2> {
        self.x11().filter(|reports| reports.is_overdue(Instant::now()))?.settle(None)
    }

    fn x11(&mut self) -> Option<&mut X11Reports> {
        match &mut self.reports {
            Some(Reports::X11(reports)) => Some(reports),
            _ => None,
        }
    }
}

fn confinement(window: &Window) -> Confinement {
    let origin = window.inner_position().unwrap_or_default();
    let size = window.inner_size();
    Confinement {
        origin: vec2(origin.x as f32, origin.y as f32),
        size: vec2(size.width as f32, size.height as f32),
    }
}

/// The pixels to a unit of each kind of position that may come.
fn scales() -> Vec<Vec2> {
    // VNC servers and test tools give the screen's own pixels.
    let scales = [Vec2::ONE].into_iter();
    #[cfg(target_os = "linux")]
    let scales = scales.chain(devices::absolute_scales().unwrap_or_default());
    scales.collect()
}

/// The locked cursor never moves, so a position can be told only by its size.
fn windows_motion(report: Vec2, last_position: &mut Option<Vec2>) -> Option<Vec2> {
    let may_be_position = last_position.is_some() || report.max_element() > LEAST_WINDOWS_POSITION;
    if !may_be_position || report.min_element() < 0.0 {
        *last_position = None;
        return Some(report);
    }
    Some((report - last_position.replace(report)?) * PIXELS_PER_WINDOWS_UNIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_flick_is_a_motion_and_a_remote_desktops_position_is_not() {
        let total = |reports: [Vec2; 2]| {
            let mut last_position = None;
            reports.into_iter().filter_map(|report| windows_motion(report, &mut last_position)).sum::<Vec2>()
        };
        assert_eq!(total([vec2(900.0, 600.0); 2]), vec2(1800.0, 1200.0));
        assert_eq!(total([vec2(30_000.0, 100.0), vec2(31_024.0, 100.0)]), vec2(30.0, 0.0));
    }
}
