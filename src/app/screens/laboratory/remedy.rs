//! The change of settings that follows the sweep's advice.

use std::fmt;

use settings::{RenderScale, Settings};
use ui::Percent;

use crate::{Advice, Context, Trial};

/// Those that the settings screen offers below full size, largest first.
const SMALLER_SCALES: [f64; 3] = [0.75, 0.5, 0.25];

/// It reads as the label of its button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Depth(u32),
    Scale { scale: f64, size: [usize; 2] },
}

impl Remedy {
    /// `in_play` is the trial of the depth that the run has. None if no setting can hold the frame rate.
    pub fn of(advice: Advice, in_play: Trial, size: [usize; 2], settings: &Settings) -> Option<Remedy> {
        if let Some(depth) = advice.depth() {
            return Some(Remedy::Depth(depth));
        }
        // The laboratory draws at full size unless the scale is fixed.
        let present = match settings.render_scale {
            RenderScale::Fixed(scale) => scale,
            RenderScale::Automatic => 1.0,
        };
        let smallest = SMALLER_SCALES[SMALLER_SCALES.len() - 1];
        let holds = |scale: &f64| *scale <= present * in_play.scale_to_hold(advice.fps);
        let is_advised = |scale: &f64| *scale <= present * advice.scale;
        let scale = SMALLER_SCALES.into_iter().find(holds).or(Some(smallest)).filter(is_advised)?;
        let size = size.map(|side| (side as f64 * scale / present).round() as usize);
        Some(Remedy::Scale { scale, size })
    }

    /// Changes the setting, saves it and says so. `is_turbo` is whether the sweep had turbo's polish.
    pub fn apply(self, is_turbo: bool, cx: &mut Context) {
        match self {
            Remedy::Depth(depth) if is_turbo => {
                cx.set_turbo_depth(depth);
                cx.notices.tell(format_args!("Turbo depth is now {depth} in Settings"));
            }
            Remedy::Depth(depth) => {
                cx.set_depth(depth);
                cx.notices.tell(format_args!("Normal depth is now {depth} in Settings"));
            }
            Remedy::Scale { scale, .. } => {
                cx.settings.render_scale = RenderScale::Fixed(scale);
                cx.notices.tell(format_args!("Render scale is now {} in Settings", Percent(scale)));
            }
        }
        cx.graphics.view.turbo = is_turbo;
        cx.saves.save_settings(&cx.settings);
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Remedy::Depth(depth) => write!(f, "Play at {depth}"),
            Remedy::Scale { size: [width, height], .. } => write!(f, "Draw {width}x{height}"),
        }
    }
}
