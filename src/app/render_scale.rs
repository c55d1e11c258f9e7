//! The automatic render scale: the largest at which frames fit their budget, and full size for a camera at rest.

use render::Camera;

/// How long the last frame took, in seconds, as its platform measured it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// From the start of the frame before to the start of this one.
    pub interval: f64,
    pub world: f64,
    pub interface: f64,
    /// Handing the picture over, without any wait for the display.
    pub present: f64,
}

const SCALES: [f64; 5] = [1.0, 0.85, 0.72, 0.6, 0.5];
const BUDGET: f64 = 1.0 / 60.0;
/// The scale rises only if the larger frames would leave this share of the budget unused.
const HEADROOM: f64 = 0.15;
/// The median of this many frames decides, so that a hitch or two changes nothing.
const WINDOW: usize = 31;
/// A camera that has not moved for so many seconds is at rest. Little of its picture is then drawn anew.
const REST_SECONDS: f64 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct AutomaticScale {
    step: usize,
    frames: [Timing; WINDOW],
    count: usize,
    /// The last camera, and the time at which it came to that place.
    camera: Option<(Camera, f64)>,
    is_resting: bool,
}

impl AutomaticScale {
    pub fn scale(&self) -> f64 {
        if self.is_resting { 1.0 } else { SCALES[self.step] }
    }

    /// Notes the camera of a frame.
    pub fn follow(&mut self, camera: Camera, time: f64) {
        let (_, since) = self.camera.filter(|&(last, _)| last == camera).unwrap_or((camera, time));
        self.camera = Some((camera, since));
        self.is_resting = time - since >= REST_SECONDS;
    }

    pub fn observe(&mut self, timing: Timing) {
        // Such a frame says nothing of what a moving one costs.
        if self.is_resting {
            return;
        }
        self.frames[self.count] = timing;
        self.count = (self.count + 1) % WINDOW;
        if self.count > 0 {
            return;
        }
        let median = |part: fn(Timing) -> f64| {
            *self.frames.map(part).select_nth_unstable_by(WINDOW / 2, f64::total_cmp).1
        };
        let world = median(|frame| frame.world);
        let rest = median(|frame| frame.interface + frame.present);
        let cost = |step: usize| world * (SCALES[step] / self.scale()).powi(2) + rest;
        if cost(self.step) > BUDGET {
            // Where the rest of the frame is the trouble, a blurred world would buy next to nothing.
            let worthwhile = |step: &usize| cost(*step) <= BUDGET || cost(*step) - rest < rest / 2.0;
            self.step = (self.step..SCALES.len()).find(worthwhile).unwrap_or(SCALES.len() - 1);
        } else if self.step > 0 && cost(self.step - 1) < BUDGET * (1.0 - HEADROOM) {
            self.step -= 1;
        }
    }
}
