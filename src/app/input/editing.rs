//! What each key does in a field, by the habits that Windows, Linux and macOS share.

use settings::Key;
use ui::{Edit, FieldKind, Motion};

use super::keyboard::Keyboard;

impl Keyboard {
    /// The edit that a press stands for. `text` is what the layout would type.
    pub fn edit(&self, key: Key, text: Option<char>, field: FieldKind) -> Option<Edit> {
        // Some systems report AltGr, which types letters, as Control with Alt.
        let is_shortcut = self.control() && !self.alt();
        // Some layouts type the number row's digits only with Shift.
        let digit = key.digit().filter(|_| field == FieldKind::Number);
        if let Some(letter) = digit.or(text).or((key == Key::Space).then_some(' ')).filter(|_| !is_shortcut) {
            return Some(Edit::Insert(letter));
        }
        let by_word = self.control() || self.alt();
        let [left, right] =
            if by_word { [Motion::WordLeft, Motion::WordRight] } else { [Motion::Left, Motion::Right] };
        let go = |to| Edit::Move { to, selecting: self.shift() };
        Some(match key.without_num_lock() {
            Key::ArrowLeft => go(left),
            Key::ArrowRight => go(right),
            Key::Home => go(Motion::Start),
            Key::End => go(Motion::End),
            Key::Backspace => Edit::Erase(left),
            Key::Delete => Edit::Erase(right),
            Key::Insert if self.shift() => Edit::Paste,
            _ => match self.latin_letter(key).filter(|_| is_shortcut)? {
                'a' => Edit::SelectAll,
                'c' => Edit::Copy,
                'x' => Edit::Cut,
                'v' => Edit::Paste,
                _ => return None,
            },
        })
    }

    /// A layout without Latin letters keeps the shortcuts where a US keyboard has them.
    fn latin_letter(&self, key: Key) -> Option<char> {
        let by_place = || key.code().strip_prefix("Key")?.chars().next();
        self.printed_on(key)
            .filter(char::is_ascii)
            .or_else(by_place)
            .map(|letter| letter.to_ascii_lowercase())
    }
}
