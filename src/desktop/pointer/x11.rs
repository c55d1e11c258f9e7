//! Tells a motion from a position on X11, by what the report does to the cursor.
//!
//! A position puts the cursor at that very place. So each report waits for the cursor's own event, which
//! follows it at once unless the cursor has stayed where it was.

use std::time::{Duration, Instant};

use glam::Vec2;

/// In pixels. The cursor's place may be rounded.
const TOLERANCE: f32 = 1.5;
/// No desktop slows the cursor to less than this many pixels a count.
const LEAST_GAIN: f32 = 0.1;
const LONGEST_WAIT: Duration = Duration::from_millis(8);

/// The window, in the screen's pixels. The cursor cannot leave it.
#[derive(Clone, Copy)]
pub struct Confinement {
    pub origin: Vec2,
    pub size: Vec2,
}

impl Confinement {
    /// Whether a cursor that is sent to `target` comes to rest at `cursor`. Both are in the window's pixels.
    fn leads_to(self, target: Vec2, cursor: Vec2) -> bool {
        target.min(self.size - 1.0).max(Vec2::ZERO).abs_diff_eq(cursor, TOLERANCE)
    }
}

pub struct X11Reports {
    pub confinement: Confinement,
    /// The pixels to a unit of each kind of position that may come.
    scales: Vec<Vec2>,
    /// A confined pointer sends each report twice. This one has come once.
    unechoed: Option<Vec2>,
    waiting: Option<Waiting>,
    /// While the device sends positions.
    last_position: Option<Position>,
}

struct Waiting {
    report: Vec2,
    cursor_before: Vec2,
    since: Instant,
}

#[derive(Clone, Copy)]
struct Position {
    report: Vec2,
    scale: Vec2,
    /// A mouse may by chance send the cursor to the very place that its counts name. The next report decides.
    may_be_motion: bool,
}

impl X11Reports {
    pub fn new(confinement: Confinement, scales: Vec<Vec2>) -> X11Reports {
        X11Reports { confinement, scales, unechoed: None, waiting: None, last_position: None }
    }

    /// Returns the motion of the report before, if that was still waiting.
    pub fn report(&mut self, report: Vec2, cursor: Vec2, now: Instant) -> Option<Vec2> {
        if self.unechoed.take() == Some(report) {
            return None;
        }
        self.unechoed = Some(report);
        let motion = self.settle(None);
        self.waiting = Some(Waiting { report, cursor_before: cursor, since: now });
        motion
    }

    pub fn is_overdue(&self, now: Instant) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| now - waiting.since > LONGEST_WAIT)
    }

    /// Returns the motion of the waiting report, given where it has moved the cursor, if it has.
    pub fn settle(&mut self, moved_to: Option<Vec2>) -> Option<Vec2> {
        let Waiting { report, cursor_before, .. } = self.waiting.take()?;
        let cursor = moved_to.unwrap_or(cursor_before);
        let window = self.confinement;
        let is_position_at = |scale: &Vec2| window.leads_to(report * *scale - window.origin, cursor);
        let last = self.last_position.take();
        if let Some(last) = last.filter(|_| report.min_element() >= 0.0) {
            // Positions go on unless the cursor shows otherwise.
            if moved_to.map_or(!last.may_be_motion, |_| is_position_at(&last.scale)) {
                self.last_position = Some(Position { report, scale: last.scale, may_be_motion: false });
                return Some((report - last.report) * last.scale);
            }
        }
        let held_back = last.filter(|last| last.may_be_motion).map(|last| last.report);
        let is_motion = report.min_element() < 0.0 || window.leads_to(cursor_before + report, cursor);
        let Some(scale) = self.scales.iter().copied().find(is_position_at).filter(|_| !is_motion) else {
            return Some(held_back.unwrap_or_default() + report);
        };
        // A first position has no other to differ from, and so is no motion.
        let may_be_motion = is_accelerated(report, cursor - cursor_before);
        self.last_position = Some(Position { report, scale, may_be_motion });
        held_back
    }
}

/// Whether the cursor has gone the way of a report, at any speed.
fn is_accelerated(report: Vec2, displacement: Vec2) -> bool {
    let gain = displacement.length() / report.length();
    gain >= LEAST_GAIN && (report * gain).abs_diff_eq(displacement, TOLERANCE)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const TABLET: Vec2 = vec2(1920.0 / 32_767.0, 1080.0 / 32_767.0);
    const WINDOWS: [Confinement; 2] = [
        Confinement { origin: Vec2::ZERO, size: vec2(1920.0, 1080.0) },
        Confinement { origin: vec2(200.0, 100.0), size: vec2(800.0, 450.0) },
    ];

    /// The motion from some reports, each of which sends the cursor where `aim` says, as the server would.
    fn total(
        window: Confinement,
        mut cursor: Vec2,
        reports: &[Vec2],
        aim: impl Fn(Vec2, Vec2) -> Vec2,
    ) -> Vec2 {
        let mut x11 = X11Reports::new(window, vec![Vec2::ONE, TABLET]);
        let mut motions = Vec::new();
        for &report in reports {
            for _echo in 0..2 {
                motions.push(x11.report(report, cursor, Instant::now()));
            }
            let moved_to = aim(cursor, report).clamp(Vec2::ZERO, window.size - 1.0);
            if std::mem::replace(&mut cursor, moved_to) != moved_to {
                motions.push(x11.settle(Some(moved_to)));
            }
        }
        motions.push(x11.settle(None));
        motions.into_iter().flatten().sum()
    }

    #[test]
    fn a_mouses_counts_are_its_motion_at_any_speed_and_place() {
        for window in WINDOWS {
            for start in [Vec2::ZERO, window.size / 2.0, window.size - 1.0] {
                for report in [vec2(3.0, 0.0), vec2(300.0, 260.0), vec2(2500.0, 1500.0), vec2(-400.0, 300.0)]
                {
                    for acceleration in [0.5, 1.0, 2.0] {
                        let motion =
                            total(window, start, &[report; 6], |cursor, by| cursor + by * acceleration);
                        assert_eq!(motion, report * 6.0, "from {start}, {acceleration} times as fast");
                    }
                }
            }
        }
    }

    #[test]
    fn positions_become_motions_anywhere_on_the_screen() {
        for window in WINDOWS {
            for start in [vec2(400.0, 120.0), vec2(900.0, 500.0), vec2(20.0, 30.0), vec2(1500.0, 240.0)] {
                for scale in [Vec2::ONE, TABLET] {
                    let reports = [0.0, 10.0, 25.0, 40.0].map(|right| (start + vec2(right, 0.0)) / scale);
                    let motion =
                        total(window, window.size / 2.0, &reports, |_, at| at * scale - window.origin);
                    assert!(motion.abs_diff_eq(vec2(40.0, 0.0), 0.01), "{motion} from {start}");
                }
            }
        }
    }
}
