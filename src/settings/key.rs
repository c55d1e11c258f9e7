//! The keys and buttons that the game knows.

/// Hands a macro the keys that winit and the W3C's keyboard events name alike, then any others given.
#[macro_export]
macro_rules! with_common_keys {
    ($then:ident $($other:ident)*) => {
        $then! {
            KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS
            KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7
            Digit8 Digit9 Backquote Backslash BracketLeft BracketRight Comma Equal IntlBackslash IntlRo
            IntlYen Minus Period Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu
            ControlLeft ControlRight Enter ShiftLeft ShiftRight Space Tab Delete End Home Insert PageDown
            PageUp ArrowDown ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4
            Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadDecimal NumpadDivide NumpadEnter
            NumpadMultiply NumpadSubtract Escape PrintScreen ScrollLock Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
            F11 F12
            $($other)*
        }
    };
}

macro_rules! declare_keys {
    ($($key:ident)*) => {
        /// A key by its place on the keyboard, whatever the layout, or a button of a mouse or a gamepad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(clippy::enum_variant_names, reason = "the names are the W3C's")]
        pub enum Key { $($key),* }

        const KEYS: &[(Key, &str)] = &[$((Key::$key, stringify!($key))),*];
    };
}

// The gamepad's buttons come last.
with_common_keys! {
    declare_keys MetaLeft MetaRight
    MouseLeft MouseMiddle MouseRight MouseBack MouseForward
    PadSouth PadEast PadWest PadNorth PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger
    PadSelect PadStart PadLeftStick PadRightStick PadUp PadDown PadLeft PadRight
}

const KEYPAD_TWINS: [(Key, Key); 9] = [
    (Key::Numpad8, Key::ArrowUp),
    (Key::Numpad2, Key::ArrowDown),
    (Key::Numpad4, Key::ArrowLeft),
    (Key::Numpad6, Key::ArrowRight),
    (Key::Numpad7, Key::Home),
    (Key::Numpad1, Key::End),
    (Key::Numpad9, Key::PageUp),
    (Key::Numpad3, Key::PageDown),
    (Key::NumpadDecimal, Key::Delete),
];

impl Key {
    /// The key with a name such as "KeyW", "Space" or "PadSouth", in any case.
    pub fn named(code: &str) -> Option<Key> {
        Key::all().find(|key| key.code().eq_ignore_ascii_case(code))
    }

    pub fn all() -> impl Iterator<Item = Key> {
        KEYS.iter().map(|&(key, _)| key)
    }

    /// Its name in the settings file and in a browser.
    pub fn code(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub fn is_on_pad(self) -> bool {
        self >= Key::PadSouth
    }

    pub fn is_on_mouse(self) -> bool {
        (Key::MouseLeft..=Key::MouseForward).contains(&self)
    }

    pub fn is_on_keypad(self) -> bool {
        (Key::Numpad0..=Key::NumpadSubtract).contains(&self)
    }

    pub fn is_modifier(self) -> bool {
        use Key::*;
        matches!(
            self,
            ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | MetaLeft | MetaRight
        )
    }

    /// The arrow or other key that is printed under a digit of the keypad, or else the key itself.
    pub fn without_num_lock(self) -> Key {
        KEYPAD_TWINS.into_iter().find(|&(digit, _)| digit == self).map_or(self, |(_, twin)| twin)
    }

    /// The key of the keypad that has this one printed on it.
    pub fn on_keypad(self) -> Option<Key> {
        KEYPAD_TWINS.into_iter().find(|&(_, twin)| twin == self).map(|(digit, _)| digit)
    }

    pub fn is_back(self) -> bool {
        matches!(self, Key::Escape | Key::PadEast)
    }

    /// The digit of a key in the number row, which some layouts type only with Shift.
    pub fn digit(self) -> Option<char> {
        char::from_digit((self as u32).checked_sub(Key::Digit0 as u32)?, 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_known_of_a_key_by_its_order_agrees_with_its_name() {
        for key in Key::all() {
            let code = key.code();
            assert_eq!(Key::named(&code.to_lowercase()), Some(key));
            assert_eq!(key.is_on_pad(), code.starts_with("Pad"));
            assert_eq!(key.is_on_mouse(), code.starts_with("Mouse"));
            assert_eq!(key.is_on_keypad(), code.starts_with("Numpad"));
            assert_eq!(key.digit(), code.strip_prefix("Digit").and_then(|digit| digit.parse().ok()));
        }
    }
}
