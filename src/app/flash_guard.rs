//! Keeps the window from flashing, however fast keys are pressed.
//!
//! A flash is a change of most of the picture and a change back, and more than three in a second can
//! cause a seizure (WCAG 2.3.1). The game obeys every input at once. Only the picture waits.

use crate::Lighting;

/// So many changes may follow each other at once, and then so many more in each second. Together they
/// allow six in any one second, which is three flashes.
const BURST: f64 = 2.0;
const CHANGES_A_SECOND: f64 = 4.0;

/// Everything that an input can switch, and that changes most of the picture at a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// How often the top screen has changed.
    pub transitions: u64,
    /// See [`crate::Screen::page`].
    pub page: usize,
    pub is_interface_light: bool,
    pub lighting: Lighting,
}

/// A token bucket, in which a token is a change that may be shown.
#[derive(Debug, Default)]
pub struct FlashGuard {
    shown: Option<Appearance>,
    changed_at: f64,
    /// How much of [`BURST`] was used up at `changed_at`.
    spent: f64,
}

impl FlashGuard {
    /// Whether a frame that looks like this may be shown now. If not, the last one stays.
    pub fn admits(&mut self, appearance: Appearance, now: f64) -> bool {
        // A frame that is replaced in the same instant was never seen.
        if self.shown.is_some_and(|shown| shown != appearance) && now > self.changed_at {
            let spent = (self.spent - (now - self.changed_at) * CHANGES_A_SECOND).max(0.0) + 1.0;
            if spent > BURST {
                return false;
            }
            self.spent = spent;
            self.changed_at = now;
        }
        self.shown = Some(appearance);
        true
    }

    /// There is no last frame that could stay, as after a change of size.
    pub fn forget_frame(&mut self) {
        self.shown = None;
    }
}
