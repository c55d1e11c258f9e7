//! Plays the mixer on the sound device. Without a device every call is silent and harmless.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod system;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

#[cfg(target_os = "linux")]
use alsa as device;
#[cfg(any(windows, target_os = "macos"))]
use system as device;

use crate::game::Hum;
use crate::sound::{Cue, Mixer};

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
mod device {
    pub struct Output;

    pub fn start(_: super::Orders) -> Output {
        Output
    }

    pub fn status() -> Result<String, SoundError> {
        Err(SoundError)
    }

    #[derive(Debug, thiserror::Error)]
    #[error("sound is supported on Linux, Windows and macOS only")]
    pub struct SoundError;
}

/// What would play the sound, or why nothing can and what to install.
pub fn status() -> Result<String, impl std::error::Error> {
    device::status()
}

pub struct Speaker {
    orders: SyncSender<Order>,
    hum: Option<Hum>,
    volume: f32,
    _output: device::Output,
}

impl Speaker {
    pub fn open() -> Speaker {
        let (orders, receiver) = sync_channel(256);
        Speaker { orders, hum: None, volume: 1.0, _output: device::start(Orders(receiver)) }
    }

    pub fn play(&mut self, cue: Cue) {
        if self.volume > 0.0 {
            self.send(Order::Play(cue));
        }
    }

    pub fn set_hum(&mut self, hum: Option<Hum>) {
        if hum != self.hum && self.send(Order::Hum(hum)) {
            self.hum = hum;
        }
    }

    pub fn set_volume(&mut self, volume: f32) {
        if volume != self.volume && self.send(Order::Volume(volume)) {
            self.volume = volume;
        }
    }

    /// A stalled or missing device loses the order; it never holds up a frame.
    fn send(&self, order: Order) -> bool {
        self.orders.try_send(order).is_ok()
    }
}

enum Order {
    Play(Cue),
    Hum(Option<Hum>),
    Volume(f32),
}

/// The sound thread's end of the speaker.
struct Orders(Receiver<Order>);

impl Orders {
    fn carry_out(&self, mixer: &mut Mixer) {
        for order in self.0.try_iter() {
            match order {
                Order::Play(cue) => mixer.play(cue),
                Order::Hum(hum) => mixer.set_hum(hum),
                Order::Volume(volume) => mixer.set_volume(volume),
            }
        }
    }
}
