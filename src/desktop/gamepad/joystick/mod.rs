//! Gamepads on Linux, read from the kernel's joystick devices, which needs no library.

mod device;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::error::GamepadError;
use super::pad::Pad;
use device::{EVENT_BYTES, Joystick, device_path};

const SLOTS: usize = 8;
const RESCAN: Duration = Duration::from_secs(2);

type Slots = Mutex<[Option<Slot>; SLOTS]>;

#[derive(Clone, Copy, Default)]
struct Slot {
    raw: Pad,
    /// The buttons pressed since the last poll, so that a tap within one slow frame still counts.
    tapped: u16,
}

pub struct Gamepads(Arc<Slots>);

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads::open_under(PathBuf::from("/"))
    }

    /// Watches the `dev` and `sys` folders of `root` for pads, until it is dropped.
    pub fn open_under(root: PathBuf) -> Gamepads {
        let slots = Arc::new(Slots::default());
        let watched = Arc::downgrade(&slots);
        // With no thread there are no gamepads, and the game goes on.
        let _ = thread::Builder::new().name("gamepads".to_owned()).spawn(move || watch(&root, &watched));
        Gamepads(slots)
    }

    pub fn is_connected(&self) -> bool {
        lock(&self.0).iter().any(Option::is_some)
    }

    pub fn poll(&mut self) -> Pad {
        let mut all = Pad::default();
        for slot in lock(&self.0).iter_mut().flatten() {
            all.add_raw(slot.raw);
            all.buttons |= std::mem::take(&mut slot.tapped);
        }
        all
    }
}

/// The gamepads that are connected, or why none can be used.
pub fn status() -> Result<String, GamepadError> {
    let mut names = Vec::new();
    for device in (0..SLOTS).filter_map(|slot| Joystick::find(Path::new("/"), slot)) {
        File::open(&device.path).map_err(|error| GamepadError::Unreadable(device.path, error))?;
        names.push(device.name);
    }
    if names.is_empty() { Err(GamepadError::NoneConnected) } else { Ok(names.join(", ")) }
}

fn lock(slots: &Slots) -> MutexGuard<'_, [Option<Slot>; SLOTS]> {
    slots.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(root: &Path, watched: &Weak<Slots>) {
    // Made once, so that looking for new pads allocates nothing.
    let paths: [PathBuf; SLOTS] = std::array::from_fn(|slot| device_path(root, slot));
    while let Some(slots) = watched.upgrade() {
        for slot in (0..SLOTS).filter(|&slot| paths[slot].exists() && lock(&slots)[slot].is_none()) {
            let Some(device) = Joystick::find(root, slot) else { continue };
            let Ok(file) = File::open(&device.path) else { continue };
            lock(&slots)[slot] = Some(Slot::default());
            let shared = watched.clone();
            if thread::Builder::new().spawn(move || read(device, file, &shared, slot)).is_err() {
                lock(&slots)[slot] = None;
            }
        }
        drop(slots);
        thread::sleep(RESCAN);
    }
}

/// Reads until the pad is unplugged, and then lets go of all that it held.
fn read(mut joystick: Joystick, mut file: File, shared: &Weak<Slots>, slot: usize) {
    let mut event = [0; EVENT_BYTES];
    loop {
        let plugged = file.read_exact(&mut event).is_ok();
        let Some(slots) = shared.upgrade() else { return };
        match &mut lock(&slots)[slot] {
            Some(state) if plugged => {
                let before = state.raw.buttons;
                joystick.apply(event, &mut state.raw);
                state.tapped |= state.raw.buttons & !before;
            }
            state => return *state = None,
        }
    }
}
