//! Plays the mixer on the sound device. Without a device every call is silent and harmless,
//! and the sound comes back by itself when there is one.

#[cfg(target_os = "linux")]
mod alsa;
mod feed;
#[cfg(any(windows, target_os = "macos"))]
mod system;

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use game::Hum;
use sound::{Cue, Music};

use feed::{Ambience, Feed, SoundCommand};

#[cfg(target_os = "linux")]
use alsa as device;
#[cfg(any(windows, target_os = "macos"))]
use system as device;

const RETRY: Duration = Duration::from_secs(2);
const MOST_WAITING_COMMANDS: usize = 256;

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
    commands: SyncSender<SoundCommand>,
    /// What the sound thread has been told.
    sent: Ambience,
    feed: Arc<Feed>,
}

impl Speaker {
    pub fn open() -> Speaker {
        let (commands, receiver) = sync_channel(MOST_WAITING_COMMANDS);
        let feed = Arc::new(Feed::new(receiver));
        let shared = feed.clone();
        // A sound server can take seconds to answer. With no thread, the game goes on in silence.
        let _ = thread::Builder::new().name("sound".to_owned()).spawn(move || keep_playing(&shared));
        Speaker { commands, sent: Ambience::AT_START, feed }
    }

    pub fn play(&mut self, cue: Cue) {
        if self.sent.volume > 0.0 {
            self.send(SoundCommand::Play(cue));
        }
    }

    pub fn set_hum(&mut self, hum: Option<Hum>) {
        if hum != self.sent.hum && self.send(SoundCommand::Hum(hum)) {
            self.sent.hum = hum;
        }
    }

    pub fn set_music(&mut self, music: Option<Music>) {
        if music != self.sent.music && self.send(SoundCommand::Music(music)) {
            self.sent.music = music;
        }
    }

    pub fn set_volume(&mut self, volume: f32) {
        if volume != self.sent.volume && self.send(SoundCommand::Volume(volume)) {
            self.sent.volume = volume;
        }
    }

    /// A stalled or missing device loses the command; it never holds up a frame.
    fn send(&self, command: SoundCommand) -> bool {
        self.commands.try_send(command).is_ok()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.feed.close();
    }
}

/// Plays on whatever device there is, and looks for another whenever there is none.
fn keep_playing(feed: &Arc<Feed>) {
    while !feed.is_closed() {
        device::play(feed);
        thread::sleep(RETRY);
    }
}
