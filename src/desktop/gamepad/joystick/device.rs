//! What one joystick device's events mean.
//!
//! A device numbers its axes and buttons in the order of their kernel codes, and sysfs lists those.

use std::fs;
use std::path::{Path, PathBuf};

use crate::gamepad::pad::{Pad, PadButton};

// From linux/joystick.h.
pub const EVENT_BYTES: usize = 8;
const JS_EVENT_BUTTON: u8 = 0x01;
const JS_EVENT_AXIS: u8 = 0x02;
const JS_EVENT_INIT: u8 = 0x80;

// From linux/input-event-codes.h.
const BTN_JOYSTICK: usize = 0x120;
const BTN_SOUTH: usize = 0x130;
const BTN_EAST: usize = 0x131;
const BTN_NORTH: usize = 0x133;
const BTN_WEST: usize = 0x134;
const BTN_TL: usize = 0x136;
const BTN_TR: usize = 0x137;
const BTN_TL2: usize = 0x138;
const BTN_TR2: usize = 0x139;
const BTN_SELECT: usize = 0x13a;
const BTN_START: usize = 0x13b;
const BTN_THUMBL: usize = 0x13d;
const BTN_THUMBR: usize = 0x13e;
const BTN_DPAD_UP: usize = 0x220;
const BTN_DPAD_DOWN: usize = 0x221;
const BTN_DPAD_LEFT: usize = 0x222;
const BTN_DPAD_RIGHT: usize = 0x223;
const ABS_X: usize = 0x00;
const ABS_Y: usize = 0x01;
const ABS_Z: usize = 0x02;
const ABS_RX: usize = 0x03;
const ABS_RY: usize = 0x04;
const ABS_RZ: usize = 0x05;
const ABS_GAS: usize = 0x09;
const ABS_BRAKE: usize = 0x0a;
const ABS_HAT0X: usize = 0x10;
const ABS_HAT0Y: usize = 0x11;

/// Sony and Nintendo, whose drivers name the face buttons by place. The rest follow Xbox's letters.
const VENDORS_BY_PLACE: [&str; 2] = ["054c", "057e"];

// An axis runs from -1 to 1.
const AT_END: f32 = 0.9;
const TRIGGER_PRESSED: f32 = 0.1;
const HAT_PRESSED: f32 = 0.5;

pub fn device_path(root: &Path, slot: usize) -> PathBuf {
    root.join(format!("dev/input/js{slot}"))
}

pub struct Joystick {
    pub path: PathBuf,
    pub name: String,
    /// The kernel's code for each of the device's numbers.
    axes: Vec<usize>,
    buttons: Vec<usize>,
    by_place: bool,
    /// The codes of the axes whose first report was at one end.
    rested_at_end: Vec<usize>,
}

impl Joystick {
    /// Tablets, accelerometers and the mice of virtual machines pose as joysticks; they are left out.
    pub fn find(root: &Path, slot: usize) -> Option<Joystick> {
        let folder = root.join(format!("sys/class/input/js{slot}/device"));
        let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default().trim().to_owned();
        let mut buttons = set_bits(&read("capabilities/key"));
        buttons.retain(|&code| code >= BTN_JOYSTICK);
        buttons.contains(&BTN_SOUTH).then(|| Joystick {
            path: device_path(root, slot),
            name: read("name"),
            axes: set_bits(&read("capabilities/abs")),
            buttons,
            rested_at_end: Vec::new(),
            by_place: VENDORS_BY_PLACE.contains(&read("id/vendor").as_str()),
        })
    }

    pub fn apply(&mut self, event: [u8; EVENT_BYTES], pad: &mut Pad) {
        // The first four bytes are a time.
        let [.., first_byte, second_byte, kind, number] = event;
        let value = f32::from(i16::from_ne_bytes([first_byte, second_byte])) / f32::from(i16::MAX);
        let number = usize::from(number);
        match kind & !JS_EVENT_INIT {
            JS_EVENT_BUTTON => {
                if let Some(button) = self.buttons.get(number).and_then(|&code| self.button(code)) {
                    pad.set(button, value != 0.0);
                }
            }
            JS_EVENT_AXIS if let Some(&code) = self.axes.get(number) => {
                // A first report tells where an axis rests, and so moves nothing.
                if kind & JS_EVENT_INIT == 0 {
                    self.move_axis(code, value, pad);
                } else if value.abs() > AT_END && !self.rested_at_end.contains(&code) {
                    self.rested_at_end.push(code);
                }
            }
            _ => {}
        }
    }

    fn button(&self, code: usize) -> Option<PadButton> {
        Some(match code {
            BTN_SOUTH => PadButton::South,
            BTN_EAST => PadButton::East,
            BTN_NORTH | BTN_WEST if (code == BTN_NORTH) == self.by_place => PadButton::North,
            BTN_NORTH | BTN_WEST => PadButton::West,
            BTN_TL => PadButton::LeftBumper,
            BTN_TR => PadButton::RightBumper,
            BTN_TL2 => PadButton::LeftTrigger,
            BTN_TR2 => PadButton::RightTrigger,
            BTN_SELECT => PadButton::Select,
            BTN_START => PadButton::Start,
            BTN_THUMBL => PadButton::LeftStick,
            BTN_THUMBR => PadButton::RightStick,
            BTN_DPAD_UP => PadButton::Up,
            BTN_DPAD_DOWN => PadButton::Down,
            BTN_DPAD_LEFT => PadButton::Left,
            BTN_DPAD_RIGHT => PadButton::Right,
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
        let mut set_hat = |low, high| {
            pad.set(low, value < -HAT_PRESSED);
            pad.set(high, value > HAT_PRESSED);
        };
        match (code, self.has_stick_on_rx()) {
            (ABS_HAT0X, _) => set_hat(PadButton::Left, PadButton::Right),
            (ABS_HAT0Y, _) => set_hat(PadButton::Up, PadButton::Down),
            (ABS_X, _) => pad.left.x = value,
            (ABS_Y, _) => pad.left.y = -value,
            (ABS_RX, true) | (ABS_Z, false) => pad.right.x = value,
            (ABS_RY, true) | (ABS_RZ, false) => pad.right.y = -value,
            // Bluetooth pads may have their triggers on the pedals.
            (ABS_Z | ABS_RX | ABS_BRAKE, _) => pad.set(PadButton::LeftTrigger, value > TRIGGER_PRESSED),
            (ABS_RY | ABS_RZ | ABS_GAS, _) => pad.set(PadButton::RightTrigger, value > TRIGGER_PRESSED),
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
