//! Which keys are held, and what is printed on them.

use std::fmt;

use settings::Key;

#[derive(Clone, Debug)]
pub struct Keyboard {
    held: Vec<Key>,
    /// Pressed since the last tick, so that the briefest tap still moves the player.
    tapped: Vec<Key>,
    printed: Vec<(Key, char)>,
}

/// A key's name as the user would look for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyLabel {
    key: Option<Key>,
    printed: Option<char>,
}

impl Default for Keyboard {
    fn default() -> Keyboard {
        let room = Key::all().count();
        Keyboard {
            held: Vec::with_capacity(room),
            tapped: Vec::with_capacity(room),
            printed: Vec::with_capacity(room),
        }
    }
}

impl Keyboard {
    pub fn is_down(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn is_down_or_tapped(&self, key: Key) -> bool {
        self.is_down(key) || self.tapped.contains(&key)
    }

    pub fn shift(&self) -> bool {
        self.is_down(Key::ShiftLeft) || self.is_down(Key::ShiftRight)
    }

    pub fn alt(&self) -> bool {
        self.is_down(Key::AltLeft) || self.is_down(Key::AltRight)
    }

    /// Control, or Command on a Mac.
    pub fn control(&self) -> bool {
        [Key::ControlLeft, Key::ControlRight, Key::MetaLeft, Key::MetaRight]
            .into_iter()
            .any(|key| self.is_down(key))
    }

    pub fn label(&self, key: Option<Key>) -> KeyLabel {
        KeyLabel { key, printed: key.and_then(|key| self.printed_on(key)) }
    }

    pub(super) fn printed_on(&self, key: Key) -> Option<char> {
        self.printed.iter().find(|&&(known, _)| known == key).map(|&(_, letter)| letter)
    }

    pub(super) fn set(&mut self, key: Key, down: bool) {
        self.held.retain(|&held| held != key);
        // While Command is down, macOS reports no other key's release. So a key pressed then is never
        // held, and the ones held before are let go with it.
        if matches!(key, Key::MetaLeft | Key::MetaRight) && !down {
            self.held.retain(|&held| is_release_certain(held));
        }
        let is_command = self.is_down(Key::MetaLeft) || self.is_down(Key::MetaRight);
        if down && (!is_command || is_release_certain(key)) {
            self.held.push(key);
            if !self.tapped.contains(&key) {
                self.tapped.push(key);
            }
        }
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub(super) fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
    }

    pub(super) fn learn(&mut self, key: Key, letter: char) {
        // The embedded font has Latin, Greek and Cyrillic; other keyboards print Latin letters too.
        let drawable = letter < '\u{530}' && !letter.is_whitespace() && !letter.is_control();
        self.printed.retain(|&(known, _)| known != key);
        if drawable && !key.is_on_keypad() && key.digit().is_none() {
            self.printed.push((key, letter));
        }
    }
}

/// Whether macOS reports a key's release even while Command is down.
fn is_release_certain(key: Key) -> bool {
    key.is_modifier() || key.is_on_pad() || key.is_on_mouse()
}

impl fmt::Display for KeyLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(letter) = self.printed {
            let mut capital = letter.to_uppercase();
            return write!(
                f,
                "{}",
                if capital.len() == 1 { capital.next().unwrap_or(letter) } else { letter }
            );
        }
        let Some(key) = self.key else { return f.write_str("–") };
        let code = key.code();
        f.write_str(match key {
            Key::Backquote => "`",
            Key::Backslash => "\\",
            Key::BracketLeft => "[",
            Key::BracketRight => "]",
            Key::Comma => ",",
            Key::Equal => "=",
            Key::Minus => "-",
            Key::Period => ".",
            Key::Quote => "'",
            Key::Semicolon => ";",
            Key::Slash => "/",
            Key::Escape => "Esc",
            Key::ShiftLeft => "Shift",
            Key::ShiftRight => "Right Shift",
            Key::ControlLeft => "Ctrl",
            Key::ControlRight => "Right Ctrl",
            Key::AltLeft => "Alt",
            Key::AltRight => "Right Alt",
            Key::MouseLeft => "Left click",
            Key::MouseMiddle => "Middle click",
            Key::MouseRight => "Right click",
            Key::MouseBack => "Mouse 4",
            Key::MouseForward => "Mouse 5",
            Key::PadSouth => "A",
            Key::PadEast => "B",
            Key::PadWest => "X",
            Key::PadNorth => "Y",
            Key::PadLeftBumper => "LB",
            Key::PadRightBumper => "RB",
            Key::PadLeftTrigger => "LT",
            Key::PadRightTrigger => "RT",
            Key::PadLeftStick => "L3",
            Key::PadRightStick => "R3",
            Key::NumpadAdd => "Num +",
            Key::NumpadSubtract => "Num -",
            Key::NumpadMultiply => "Num *",
            Key::NumpadDivide => "Num /",
            Key::NumpadDecimal => "Num .",
            _ if key.is_on_keypad() => return write!(f, "Num {}", code.trim_start_matches("Numpad")),
            _ => ["Key", "Digit", "Arrow", "Pad"]
                .iter()
                .find_map(|kind| code.strip_prefix(kind))
                .unwrap_or(code),
        })
    }
}
