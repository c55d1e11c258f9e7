//! What a key does in a menu, whatever the bindings.

use settings::Key;
use ui::Nav;

pub fn nav_of(key: Key, shift: bool) -> Option<Nav> {
    Some(match key.without_num_lock() {
        Key::ArrowUp | Key::PadUp => Nav::Up,
        Key::ArrowDown | Key::PadDown => Nav::Down,
        Key::ArrowLeft | Key::PadLeft => Nav::Left,
        Key::ArrowRight | Key::PadRight => Nav::Right,
        Key::Tab if shift => Nav::Previous,
        Key::Tab => Nav::Next,
        Key::Enter | Key::NumpadEnter | Key::Space | Key::PadSouth => Nav::Accept,
        _ => return None,
    })
}
