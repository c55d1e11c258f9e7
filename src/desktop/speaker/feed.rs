//! The sound thread's end of the speaker. It outlives any one device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};

use game::Hum;
use sound::{Cue, Mixer, Music};

pub enum SoundCommand {
    Play(Cue),
    Hum(Option<Hum>),
    Music(Option<Music>),
    Volume(f32),
}

/// The sounds that go on until they are changed.
#[derive(Clone, Copy)]
pub struct Ambience {
    pub hum: Option<Hum>,
    pub music: Option<Music>,
    pub volume: f32,
}

impl Ambience {
    pub const AT_START: Ambience = Ambience { hum: None, music: None, volume: 1.0 };
}

pub struct Feed {
    inbox: Mutex<Inbox>,
    is_closed: AtomicBool,
}

struct Inbox {
    commands: Receiver<SoundCommand>,
    /// As last commanded, for the next device to start from.
    ambience: Ambience,
}

impl Feed {
    pub fn new(commands: Receiver<SoundCommand>) -> Feed {
        Feed { inbox: Mutex::new(Inbox { commands, ambience: Ambience::AT_START }), is_closed: false.into() }
    }

    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// A mixer for a device that has just opened. The cues that it missed are not played late.
    pub fn mixer(&self, sample_rate: u32) -> Mixer {
        self.take_commands(&mut Mixer::new(sample_rate));
        Mixer::new(sample_rate)
    }

    pub fn take_commands(&self, mixer: &mut Mixer) {
        // Only one device plays at a time, so the lock is never waited for.
        let Inbox { commands, ambience } = &mut *self.inbox.lock().unwrap_or_else(PoisonError::into_inner);
        for command in commands.try_iter() {
            match command {
                SoundCommand::Play(cue) => mixer.play(cue),
                SoundCommand::Hum(hum) => ambience.hum = hum,
                SoundCommand::Music(music) => ambience.music = music,
                SoundCommand::Volume(volume) => ambience.volume = volume,
            }
        }
        mixer.set_hum(ambience.hum);
        mixer.set_music(ambience.music);
        mixer.set_volume(ambience.volume);
    }
}
