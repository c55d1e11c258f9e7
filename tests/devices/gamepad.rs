//! The joystick reader, on a made-up `/sys` and a named pipe in place of the device.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::Vec2;

use desktop::gamepad::{Gamepads, Pad, PadButton};

use crate::wait_until;

const BUTTON: u8 = 1;
const AXIS: u8 = 2;

fn plug(root: &Path, slot: usize, keys: &str, axes: &str) -> PathBuf {
    let folder = root.join(format!("sys/class/input/js{slot}/device/capabilities"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("key"), keys).unwrap();
    fs::write(folder.join("abs"), axes).unwrap();
    fs::create_dir_all(root.join("dev/input")).unwrap();
    root.join(format!("dev/input/js{slot}"))
}

fn event(kind: u8, number: u8, value: i16) -> [u8; 8] {
    let [first, second] = value.to_ne_bytes();
    [0, 0, 0, 0, first, second, kind, number]
}

#[test]
fn an_xbox_pad_is_read_a_mouse_is_not_and_unplugging_lets_go() {
    let root = tempfile::tempdir().unwrap();
    // A virtual machine's mouse, which reports its place as two axes.
    let mouse = plug(root.path(), 0, "1f0000 0 0 0 0\n", "3\n");
    fs::write(mouse, event(AXIS, 0, 32767)).unwrap();
    // The bitmaps of the xpad driver: A is button 0, X is 2, Start is 7, and the hat is axes 6 and 7.
    let pipe = plug(root.path(), 1, "7cdb000000000000 0 0 0 0\n", "3003f\n");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut pads = Gamepads::open_under(root.path().to_owned());
    let mut device = OpenOptions::new().write(true).open(pipe).unwrap();
    let sticks = [event(AXIS, 1, -32767), event(AXIS, 3, 3000), event(AXIS | 0x80, 5, -32767)];
    let buttons = [event(AXIS, 6, 32767), event(BUTTON, 2, 1), event(BUTTON, 99, 1), event(BUTTON, 7, 1)];
    device.write_all(&[sticks.concat(), buttons.concat()].concat()).unwrap();
    wait_until("Start is down", || pads.poll().is_down(PadButton::Start));
    let pad = pads.poll();
    assert_eq!((pad.left, pad.right), (Vec2::Y, Vec2::ZERO));
    assert!(pad.is_down(PadButton::West) && pad.is_down(PadButton::Right));
    assert!(!pad.is_down(PadButton::North) && !pad.is_down(PadButton::RightTrigger));

    device.write_all(&[event(BUTTON, 0, 1), event(BUTTON, 0, 0)].concat()).unwrap();
    wait_until("a quick tap shows", || pads.poll().is_down(PadButton::South));
    drop(device);
    wait_until("the pad is gone", || !pads.is_connected());
    assert_eq!(pads.poll(), Pad::default());
}

#[test]
fn with_no_devices_everything_is_at_rest() {
    let root = tempfile::tempdir().unwrap();
    let mut pads = Gamepads::open_under(root.path().to_owned());
    assert_eq!((pads.poll(), pads.is_connected()), (Pad::default(), false));
}

#[test]
fn triggers_that_rest_on_rx_and_ry_do_not_turn_the_view() {
    let root = tempfile::tempdir().unwrap();
    let pipe = plug(root.path(), 0, "3fff000000000000 0 0 0 0\n", "3003f\n");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut pads = Gamepads::open_under(root.path().to_owned());
    let mut device = OpenOptions::new().write(true).open(pipe).unwrap();
    let at_rest = [(0, 0), (1, 0), (2, 0), (3, -32767), (4, -32767), (5, 0)];
    device.write_all(&at_rest.map(|(axis, value)| event(AXIS | 0x80, axis, value)).concat()).unwrap();
    // One trigger is pulled and let go, and the other held.
    device
        .write_all(&[event(AXIS, 3, 32767), event(AXIS, 3, -32767), event(AXIS, 4, 32767)].concat())
        .unwrap();
    wait_until("the trigger is down", || pads.poll().is_down(PadButton::RightTrigger));
    assert_eq!(pads.poll().right, Vec2::ZERO);
    device.write_all(&event(AXIS, 2, 32767)).unwrap();
    wait_until("the stick is pushed", || pads.poll().right == Vec2::X);
}
