//! Captures the mouse, and mends the raw motion that some systems send.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

/// No hand moves a mouse this far along both axes in one report: it is a position.
const LEAST_POSITION: f32 = 250.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Capture {
    pub is_held: bool,
    /// On X11 a confined pointer reports each motion twice.
    echoes: bool,
    unechoed: Option<Vec2>,
    /// The last report, while the device sends positions, as in some virtual machines.
    position: Option<Vec2>,
}

impl Capture {
    /// Takes or frees the pointer. If another program has it, the next call tries again.
    pub fn set(&mut self, window: &Window, wanted: bool, is_inside: bool) {
        if wanted != self.is_held {
            // Locked where it lies, a pointer outside would click on another program.
            if wanted && !is_inside {
                let size = window.inner_size();
                let _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
            }
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            let locked = grab(if wanted { CursorGrabMode::Locked } else { CursorGrabMode::None });
            let is_held = wanted && (locked || grab(CursorGrabMode::Confined));
            let echoes = !locked && cfg!(not(any(windows, target_os = "macos")));
            *self = Capture { is_held, echoes, ..Capture::default() };
            window.set_cursor_visible(!is_held);
        }
    }

    /// The true motion in a raw report, if there is any.
    pub fn motion(&mut self, report: Vec2) -> Option<Vec2> {
        if !self.is_held || self.echoes && self.unechoed.take() == Some(report) {
            return None;
        }
        self.unechoed = Some(report);
        let least = if self.position.is_some() { 0.0 } else { LEAST_POSITION };
        if report.min_element() < least {
            self.position = None;
            return Some(report);
        }
        let before = self.position.replace(report)?;
        // Positions beyond any screen are on a scale of 65,536.
        let scale = if report.max(before).max_element() > 8192.0 { 1920.0 / 65_536.0 } else { 1.0 };
        Some((report - before) * scale)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn total(mut capture: Capture, reports: &[(f32, f32)]) -> Vec2 {
        reports.iter().filter_map(|&(x, y)| capture.motion(vec2(x, y))).sum()
    }

    #[test]
    fn echoes_are_dropped_but_equal_motions_are_not() {
        let capture = Capture { is_held: true, echoes: true, ..Capture::default() };
        assert_eq!(total(capture, &[(3.0, 0.0); 4]), vec2(6.0, 0.0));
        assert_eq!(total(Capture { echoes: false, ..capture }, &[(3.0, 0.0); 4]), vec2(12.0, 0.0));
    }

    #[test]
    fn positions_become_motions() {
        let capture = Capture { is_held: true, ..Capture::default() };
        assert_eq!(total(capture, &[(900.0, 500.0), (910.0, 500.0), (905.0, 200.0)]), vec2(5.0, -300.0));
    }
}
