//! Asks the system what is printed on each key. Where it cannot, labels are learnt from key presses.

use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

use app::Input;

use crate::translate;

pub fn labels() -> impl Iterator<Item = Input> {
    printed().unwrap_or_default().into_iter().filter_map(|(scancode, letter)| {
        Some(Input::KeyLabel(translate::key(PhysicalKey::from_scancode(scancode))?, letter))
    })
}

/// The scancodes of the block of letters and punctuation, alike on Linux and Windows.
#[cfg(any(target_os = "linux", windows))]
const TYPING_KEYS: std::ops::Range<u32> = 2..54;

/// A Wayland desktop's X server has the same layout.
#[cfg(target_os = "linux")]
fn printed() -> Option<Vec<(u32, char)>> {
    use x11rb::protocol::xproto::ConnectionExt;

    let (connection, _) = x11rb::connect(None).ok()?;
    /// X numbers a key this much higher than the kernel does.
    const KEYCODE_OFFSET: u8 = 8;

    let first = TYPING_KEYS.start as u8 + KEYCODE_OFFSET;
    let count = TYPING_KEYS.len() as u8;
    let mapping = connection.get_keyboard_mapping(first, count).ok()?.reply().ok()?;
    let plain = mapping.keysyms.into_iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let letter = |keysym: u32| match keysym {
        // These symbols are numbered as in Latin-1, and the next three are dead accents.
        0x21..=0xff => char::from_u32(keysym),
        0xfe50..=0xfe52 => ['`', '´', '^'].get(keysym as usize - 0xfe50).copied(),
        _ => None,
    };
    Some(TYPING_KEYS.zip(plain).filter_map(|(scancode, keysym)| Some((scancode, letter(keysym)?))).collect())
}

#[cfg(windows)]
fn printed() -> Option<Vec<(u32, char)>> {
    // SAFETY: this is the documented signature, and the function takes and returns plain numbers.
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn MapVirtualKeyW(code: u32, kind: u32) -> u32;
    }
    const SCANCODE_TO_KEY: u32 = 1;
    const KEY_TO_LETTER: u32 = 2;
    let letter = |scancode| MapVirtualKeyW(MapVirtualKeyW(scancode, SCANCODE_TO_KEY), KEY_TO_LETTER) & 0xffff;
    Some(TYPING_KEYS.filter_map(|scancode| Some((scancode, char::from_u32(letter(scancode))?))).collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
fn printed() -> Option<Vec<(u32, char)>> {
    None
}
