//! What the user can set, with the limits that the menus and the settings file share.

mod bindings;
mod field_of_view;
mod key;

pub use bindings::{Action, Bindings};
pub use field_of_view::fit_to_frame;
pub use key::Key;

use std::ops::RangeInclusive;

use render::{DEFAULT_DEPTH, DEFAULT_FOV, DEFAULT_REFLECTANCE, MAX_DEPTH, TURBO_DEPTH};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Multiplies the speed of looking by mouse, finger and stick.
    pub sensitivity: f64,
    /// Whether the view can look up and down.
    pub vertical_look: bool,
    /// Whether pushing the mouse, the stick or a finger up looks down.
    pub invert_look: bool,
    pub fov: f64,
    pub depth: u32,
    pub turbo_depth: u32,
    pub reflectance: f64,
    pub render_scale: RenderScale,
    /// A built-in theme, or none to let it change with the levels.
    pub theme: Option<&'static str>,
    pub light_interface: bool,
    pub show_body: bool,
    /// Whether the mirrors show the best run on a level or in a room.
    pub ghost: bool,
    pub volume: f64,
    /// The music's share of the volume.
    pub music: f64,
    /// No head bob, shake or flashes, and a title screen that stands still.
    pub reduced_motion: bool,
    /// A fixed point for the eye in the middle of the view.
    pub centre_dot: bool,
    pub window: WindowState,
    pub bindings: Bindings,
}

/// The desktop's window, as it was last left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowState {
    /// In points, when neither maximised nor full screen. None until the user has changed it.
    pub size: Option<[u32; 2]>,
    pub maximised: bool,
    pub fullscreen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RenderScale {
    /// Full size, unless that is too slow.
    Automatic,
    Fixed(f64),
}

impl Settings {
    pub const SENSITIVITY: RangeInclusive<f64> = 0.1..=5.0;
    pub const FOV: RangeInclusive<f64> = field_of_view::FOV_RANGE;
    pub const REFLECTANCE: RangeInclusive<f64> = 0.5..=1.0;
    pub const RENDER_SCALE: RangeInclusive<f64> = 0.25..=1.0;
    pub const VOLUME: RangeInclusive<f64> = 0.0..=1.0;

    /// The horizontal field of view of a window of this width and height.
    pub fn fov_in(&self, width: f32, height: f32) -> f64 {
        field_of_view::widen(self.fov, f64::from(width / height))
    }

    /// The next depth up or down: by ones at first, then by ever larger steps.
    pub fn step_depth(depth: u32, step: i32) -> u32 {
        let stride = |depth: u32| if depth < 16 { 1 } else { 1 << (depth.ilog2() - 1) };
        match step {
            0 => depth,
            1.. => ((depth / stride(depth) + 1) * stride(depth)).min(MAX_DEPTH),
            _ => depth.checked_sub(1).map_or(0, |below| below / stride(below) * stride(below)),
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            sensitivity: 1.0,
            vertical_look: true,
            invert_look: false,
            fov: DEFAULT_FOV,
            depth: DEFAULT_DEPTH,
            turbo_depth: TURBO_DEPTH,
            reflectance: (f64::from(DEFAULT_REFLECTANCE) * 1000.0).round() / 1000.0,
            render_scale: RenderScale::Automatic,
            theme: None,
            light_interface: false,
            show_body: true,
            ghost: true,
            volume: 0.7,
            music: 0.7,
            reduced_motion: false,
            centre_dot: false,
            window: WindowState::default(),
            bindings: Bindings::default(),
        }
    }
}
