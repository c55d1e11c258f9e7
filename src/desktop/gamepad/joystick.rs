//! Gamepads on Linux, read from the kernel's joystick devices, which needs no library.
//!
//! A device numbers its axes and buttons in the order of their kernel codes, and sysfs lists those.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::{GamepadError, Pad, PadButton};

const SLOTS: usize = 8;
const RESCAN: Duration = Duration::from_secs(2);

const BTN_JOYSTICK: usize = 0x120;
const BTN_SOUTH: usize = 0x130;
const ABS_Z: usize = 2;
const ABS_RX: usize = 3;
/// Sony and Nintendo, whose drivers name the face buttons by place. The rest follow Xbox's letters.
const VENDORS_BY_PLACE: [&str; 2] = ["054c", "057e"];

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
    for device in (0..SLOTS).filter_map(|slot| Device::find(Path::new("/"), slot)) {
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
            let Some(device) = Device::find(root, slot) else { continue };
            let Ok(file) = File::open(&device.path) else { continue };
            lock(&slots)[slot] = Some(Slot::default());
            let shared = watched.clone();
            if thread::Builder::new().spawn(move || device.read(file, &shared, slot)).is_err() {
                lock(&slots)[slot] = None;
            }
        }
        drop(slots);
        thread::sleep(RESCAN);
    }
}

fn device_path(root: &Path, slot: usize) -> PathBuf {
    root.join(format!("dev/input/js{slot}"))
}

struct Device {
    path: PathBuf,
    name: String,
    /// The kernel's code for each of the device's numbers.
    axes: Vec<usize>,
    buttons: Vec<usize>,
    by_place: bool,
    /// The codes of the axes whose first report was at one end.
    rested_at_end: Vec<usize>,
}

impl Device {
    /// Tablets, accelerometers and the mice of virtual machines pose as joysticks; they are left out.
    fn find(root: &Path, slot: usize) -> Option<Device> {
        let folder = root.join(format!("sys/class/input/js{slot}/device"));
        let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default().trim().to_owned();
        let mut buttons = set_bits(&read("capabilities/key"));
        buttons.retain(|&code| code >= BTN_JOYSTICK);
        buttons.contains(&BTN_SOUTH).then(|| Device {
            path: device_path(root, slot),
            name: read("name"),
            axes: set_bits(&read("capabilities/abs")),
            buttons,
            rested_at_end: Vec::new(),
            by_place: VENDORS_BY_PLACE.contains(&read("id/vendor").as_str()),
        })
    }

    /// Reads until the pad is unplugged, and then lets go of all that it held.
    fn read(mut self, mut file: File, shared: &Weak<Slots>, slot: usize) {
        let mut event = [0; 8];
        loop {
            let plugged = file.read_exact(&mut event).is_ok();
            let Some(slots) = shared.upgrade() else { return };
            match &mut lock(&slots)[slot] {
                Some(state) if plugged => {
                    let before = state.raw.buttons;
                    self.apply(event, &mut state.raw);
                    state.tapped |= state.raw.buttons & !before;
                }
                state => return *state = None,
            }
        }
    }

    /// An event is a time, a 16-bit value, a kind and a number. The kind's top bit marks a first report.
    fn apply(&mut self, event: [u8; 8], pad: &mut Pad) {
        let value = f32::from(i16::from_ne_bytes([event[4], event[5]])) / 32767.0;
        let number = usize::from(event[7]);
        match event[6] & 0x7f {
            1 => {
                if let Some(button) = self.buttons.get(number).and_then(|&code| self.button(code)) {
                    pad.set(button, value != 0.0);
                }
            }
            // A first report tells where an axis rests, and so moves nothing.
            2 if let Some(&code) = self.axes.get(number) => match event[6] & 0x80 {
                0 => self.move_axis(code, value, pad),
                _ if value.abs() > 0.9 && !self.rested_at_end.contains(&code) => {
                    self.rested_at_end.push(code)
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn button(&self, code: usize) -> Option<PadButton> {
        Some(match code {
            0x130 => PadButton::South,
            0x131 => PadButton::East,
            0x133 | 0x134 if (code == 0x133) == self.by_place => PadButton::North,
            0x133 | 0x134 => PadButton::West,
            0x136 => PadButton::LeftBumper,
            0x137 => PadButton::RightBumper,
            0x138 => PadButton::LeftTrigger,
            0x139 => PadButton::RightTrigger,
            0x13a => PadButton::Select,
            0x13b => PadButton::Start,
            0x13d => PadButton::LeftStick,
            0x13e => PadButton::RightStick,
            0x220 => PadButton::Up,
            0x221 => PadButton::Down,
            0x222 => PadButton::Left,
            0x223 => PadButton::Right,
            _ => return None,
        })
    }

    /// Pads differ in which of Z and RZ or RX and RY is the right stick. Triggers rest at an end.
    fn has_stick_on_rx(&self) -> bool {
        let rests_at_end = |code| self.rested_at_end.contains(&code);
        let has_stick_on_z = self.axes.contains(&ABS_Z) && !rests_at_end(ABS_Z);
        self.axes.contains(&ABS_RX) && !(rests_at_end(ABS_RX) && has_stick_on_z)
    }

    fn move_axis(&self, code: usize, value: f32, pad: &mut Pad) {
        match (code, self.has_stick_on_rx()) {
            (0, _) => pad.left.x = value,
            (1, _) => pad.left.y = -value,
            (3, true) | (2, false) => pad.right.x = value,
            (4, true) | (5, false) => pad.right.y = -value,
            // Bluetooth pads may have their triggers on the pedals, 9 and 10.
            (2 | 3 | 10, _) => pad.set(PadButton::LeftTrigger, value > 0.1),
            (4 | 5 | 9, _) => pad.set(PadButton::RightTrigger, value > 0.1),
            (16 | 17, _) => {
                let [low, high] = if code == 16 {
                    [PadButton::Left, PadButton::Right]
                } else {
                    [PadButton::Up, PadButton::Down]
                };
                pad.set(low, value < -0.5);
                pad.set(high, value > 0.5);
            }
            _ => {}
        }
    }
}

/// The set bits of a sysfs bitmap: machine words in hexadecimal, the highest first.
fn set_bits(bitmap: &str) -> Vec<usize> {
    let width = usize::BITS as usize;
    let words = bitmap.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).unwrap_or(0));
    words
        .enumerate()
        .flat_map(|(place, word)| {
            (0..width).filter(move |bit| word >> bit & 1 == 1).map(move |bit| place * width + bit)
        })
        .collect()
}
