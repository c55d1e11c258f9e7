//! Which depth to use, from what several cost and what each still cuts short.

use std::fmt;

use settings::Settings;
use ui::Share;

/// A depth that cuts short less of the picture than this leaves nothing to see.
const NEGLIGIBLE: f64 = 0.001;

/// What was measured at one depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub depth: u32,
    /// The time of a slow frame, in milliseconds.
    pub slow_ms: f64,
    pub cut_short: f64,
}

impl Trial {
    /// The share of each side of the picture at which it would hold a frame rate, as time goes with the pixels.
    pub fn scale_to_hold(self, fps: f64) -> f64 {
        (1e3 / fps / self.slow_ms).sqrt().min(1.0)
    }
}

/// It reads as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub fps: f64,
    /// The deepest that holds the frame rate.
    pub deepest: Option<Trial>,
    /// The shallowest that holds it and shows all there is to see, or else the deepest.
    pub best: Option<Trial>,
    is_deepest_tried: bool,
    /// The share of each side, and the size, at which the quickest would hold the frame rate.
    pub scale: f64,
    smaller: [usize; 2],
}

impl Advice {
    pub fn new(trials: &[Trial], fps: f64, size: [usize; 2]) -> Advice {
        let holding = || trials.iter().copied().filter(|trial| trial.slow_ms <= 1e3 / fps);
        let deepest = holding().max_by_key(|trial| trial.depth);
        let enough = holding().filter(|trial| trial.cut_short < NEGLIGIBLE).min_by_key(|trial| trial.depth);
        let scale = trials.iter().map(|trial| trial.scale_to_hold(fps)).fold(0.0, f64::max);
        Advice {
            fps,
            deepest,
            best: enough.or(deepest),
            is_deepest_tried: deepest.map(|trial| trial.depth)
                == trials.iter().map(|trial| trial.depth).max(),
            scale,
            smaller: size.map(|side| ((side as f64 * scale) as usize).max(1)),
        }
    }

    /// The depth that the sentence says to use, or the next one where it says to try more.
    pub fn depth(&self) -> Option<u32> {
        let best = self.best?;
        let wants_more = self.is_deepest_tried && best.cut_short >= NEGLIGIBLE;
        Some(if wants_more { Settings::step_depth(best.depth, 1) } else { best.depth })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fps = self.fps;
        let [width, height] = self.smaller;
        let Some(Trial { depth, cut_short, .. }) = self.best else {
            return write!(f, "No depth holds {fps} fps at this size: draw {width}x{height} or less.");
        };
        let share = Share(cut_short);
        let holds = format_args!("it holds {fps} fps");
        match (cut_short < NEGLIGIBLE, self.is_deepest_tried) {
            (true, _) => write!(
                f,
                "Use depth {depth}: {holds} and cuts short {share} of the picture, so more buys little."
            ),
            (false, true) => {
                write!(f, "Try more than depth {depth}: {holds} and still cuts short {share} of the picture.")
            }
            (false, false) => write!(
                f,
                "Use depth {depth}: {holds} but cuts short {share} of the picture. To see deeper, draw fewer pixels."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_is_the_shallowest_depth_that_holds_the_rate_and_hides_nothing() {
        let trials = [(4, 8.0, 0.2), (16, 10.0, 0.02), (64, 12.0, 0.0004), (256, 13.0, 0.0)]
            .map(|(depth, slow_ms, cut_short)| Trial { depth, slow_ms, cut_short });
        let advise = |trials, fps| Advice::new(trials, fps, [1920, 1080]);
        assert_eq!(advise(&trials, 60.0).deepest, Some(trials[3]));
        for (trials, fps, start) in [
            (&trials[..], 60.0, "Use depth 64: it holds 60 fps and cuts short 0.04% "),
            (&trials[..], 90.0, "Use depth 16: it holds 90 fps but cuts short 2.0% "),
            (&trials[..2], 60.0, "Try more than depth 16"),
            (&trials[..], 500.0, "No depth holds 500 fps at this size: draw 960x540 or less."),
        ] {
            assert!(advise(trials, fps).to_string().starts_with(start), "{}", advise(trials, fps));
        }
    }
}
