//! Turbo comes on and goes off over half a second, so that the hall is seen to open and close.

use render::Scene;

use crate::ViewOptions;

const SECONDS: f64 = 0.55;

#[derive(Clone, Copy, Debug, Default)]
pub struct TurboRoll {
    /// From 0, off, to 1, fully on.
    share: f64,
}

impl TurboRoll {
    pub fn at_rest(is_on: bool) -> TurboRoll {
        TurboRoll { share: f64::from(is_on) }
    }

    /// Moves towards on or off. Returns whether it had any way to go.
    pub fn advance(&mut self, seconds: f64, is_on: bool) -> bool {
        let gap = f64::from(is_on) - self.share;
        let most = seconds / SECONDS;
        self.share = if gap.abs() <= most { f64::from(is_on) } else { self.share + most.copysign(gap) };
        gap != 0.0
    }

    /// Gives a scene the depth and the polish of this moment. The farthest reflection rolls outward, or with
    /// reduced motion all the further ones fade in together.
    pub fn apply<'a>(self, scene: Scene<'a>, view: ViewOptions, reduced_motion: bool) -> Scene<'a> {
        let eased = self.share * self.share * (3.0 - 2.0 * self.share);
        let scene = Scene { polish: eased as f32, ..scene };
        match self.share {
            0.0 => Scene { depth: view.normal_depth, ..scene },
            1.0 => Scene { depth: view.turbo_depth, ..scene },
            _ if reduced_motion => {
                Scene { depth: view.turbo_depth, fading_beyond: Some(view.normal_depth), ..scene }
            }
            _ => {
                // A reflection's distance from the horizon goes as the inverse of its depth.
                let [from, to] =
                    [view.normal_depth, view.turbo_depth].map(|depth| f64::from(depth + 1).recip());
                let depth = (from + (to - from) * eased).recip() - 1.0;
                Scene { depth: depth.round() as u32, ..scene }
            }
        }
    }
}
