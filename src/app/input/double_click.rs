//! Keeps the second half of a double click or tap from landing on what the first half opened.

use glam::Vec2;

use canvas::Rect;

const DOUBLE_CLICK_SECONDS: f64 = 0.4;
/// In points: a finger lands less exactly than a mouse.
const DOUBLE_CLICK_SLOP: f32 = 24.0;

/// What lies under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PressTarget {
    pub screen: &'static str,
    pub widget: Option<Rect>,
}

#[derive(Debug, Default)]
pub struct DoubleClickGuard {
    /// Where the last press was, and on what.
    last: Option<(Vec2, PressTarget)>,
    age: f64,
}

impl DoubleClickGuard {
    pub fn wait(&mut self, seconds: f64) {
        self.age += seconds;
    }

    /// Whether a press follows the last closely, but what that one pressed has gone from under it.
    pub fn falls_through(&self, at: Vec2, target_at: impl Fn(Vec2) -> PressTarget) -> bool {
        self.last.is_some_and(|(before, target)| {
            self.age < DOUBLE_CLICK_SECONDS
                && before.distance(at) < DOUBLE_CLICK_SLOP
                && target_at(before) != target
        })
    }

    pub fn remember(&mut self, at: Vec2, target: PressTarget) {
        *self = DoubleClickGuard { last: Some((at, target)), age: 0.0 };
    }
}
