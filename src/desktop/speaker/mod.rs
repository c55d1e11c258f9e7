//! Plays the mixer on the sound device. Without a device every call is silent and harmless,
//! and the sound comes back by itself when there is one.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod system;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use game::Hum;
use sound::{Cue, Mixer, Music};

#[cfg(target_os = "linux")]
use alsa as device;
#[cfg(any(windows, target_os = "macos"))]
use system as device;

const RETRY: Duration = Duration::from_secs(2);

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
mod device {
    pub fn play(_: &std::sync::Arc<super::Feed>) {}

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
    music: Option<Music>,
    volume: f32,
    feed: Arc<Feed>,
}

impl Speaker {
    pub fn open() -> Speaker {
        let (orders, receiver) = sync_channel(256);
        let hum = None;
        let music = None;
        let volume = 1.0;
        let feed = Arc::new(Feed {
            orders: Mutex::new(Orders { receiver, hum, music, volume }),
            is_closed: false.into(),
        });
        let shared = feed.clone();
        // A sound server can take seconds to answer. With no thread, the game goes on in silence.
        let _ = thread::Builder::new().name("sound".to_owned()).spawn(move || shared.keep_playing());
        Speaker { orders, hum, music, volume, feed }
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

    pub fn set_music(&mut self, music: Option<Music>) {
        if music != self.music && self.send(Order::Music(music)) {
            self.music = music;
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

impl Drop for Speaker {
    fn drop(&mut self) {
        self.feed.is_closed.store(true, Ordering::Relaxed);
    }
}

enum Order {
    Play(Cue),
    Hum(Option<Hum>),
    Music(Option<Music>),
    Volume(f32),
}

/// The sound thread's end of the speaker. It outlives any one device.
struct Feed {
    orders: Mutex<Orders>,
    is_closed: AtomicBool,
}

struct Orders {
    receiver: Receiver<Order>,
    /// As last ordered, for the next device to start from.
    hum: Option<Hum>,
    music: Option<Music>,
    volume: f32,
}

impl Feed {
    /// Plays on whatever device there is, and looks for another whenever there is none.
    fn keep_playing(self: Arc<Feed>) {
        while !self.is_closed() {
            device::play(&self);
            thread::sleep(RETRY);
        }
    }

    fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// A mixer for a device that has just opened. The cues that it missed are not played late.
    fn mixer(&self, sample_rate: u32) -> Mixer {
        self.take_orders(&mut Mixer::new(sample_rate));
        Mixer::new(sample_rate)
    }

    fn take_orders(&self, mixer: &mut Mixer) {
        // Only one device plays at a time, so the lock is never waited for.
        let Orders { receiver, hum, music, volume } =
            &mut *self.orders.lock().unwrap_or_else(PoisonError::into_inner);
        for order in receiver.try_iter() {
            match order {
                Order::Play(cue) => mixer.play(cue),
                Order::Hum(new) => *hum = new,
                Order::Music(new) => *music = new,
                Order::Volume(new) => *volume = new,
            }
        }
        mixer.set_hum(*hum);
        mixer.set_music(*music);
        mixer.set_volume(*volume);
    }
}
