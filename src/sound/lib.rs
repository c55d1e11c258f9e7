//! Sound, synthesised as it plays. This layer only fills buffers; it knows of no device.

mod cue;
mod hum;
mod mixer;
mod music;
mod reverb;
mod tone;

pub use cue::Cue;
pub use mixer::Mixer;
pub use music::Music;
