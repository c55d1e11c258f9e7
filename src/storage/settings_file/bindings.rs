//! The settings file's tables of keys and of gamepad buttons.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use settings::{Action, Bindings, Key, Settings};

pub const KEYS: &str = "keys";
pub const BUTTONS: &str = "buttons";

pub fn show_keys(settings: &Settings, action: Action) -> String {
    format!("{:?}", settings.bindings.keys(action).into_iter().flatten().map(Key::code).collect::<Vec<_>>())
}

pub fn show_button(settings: &Settings, action: Action) -> String {
    format!(
        "{:?}",
        settings.bindings.button(action).map_or("", |button| button.code().trim_start_matches("Pad"))
    )
}

#[derive(Debug, thiserror::Error)]
enum BindingError {
    #[error("{0} must be one button, such as \"North\", \"LeftBumper\" or \"Up\", or \"\" for none")]
    NotAButton(&'static str),
    #[error("{0} belongs above [{KEYS}]")]
    Misplaced(String),
    #[error("there is no action called {0:?}")]
    UnknownAction(String),
    #[error("{0} must be a list of up to two keys, such as [\"KeyW\", \"ArrowUp\"]")]
    NotKeys(&'static str),
    #[error("there is no key called {0:?}")]
    UnknownKey(String),
}

/// Reads the table of keys or of buttons, and returns each mistake with its place.
pub fn read_table(
    table: &str,
    entries: &DeTable,
    bindings: &mut Bindings,
    is_setting: fn(&str) -> bool,
) -> Vec<(Range<usize>, String)> {
    let bind = if table == KEYS { bind_keys } else { bind_button };
    let mut mistakes = Vec::new();
    for (name, value) in entries {
        let span = name.span();
        let name = &**name.get_ref();
        let bound = match Action::ALL.into_iter().find(|action| action.name() == name) {
            Some(action) => bind(bindings, action, value.get_ref()),
            None if is_setting(name) => Err(BindingError::Misplaced(name.to_owned())),
            None => Err(BindingError::UnknownAction(name.to_owned())),
        };
        mistakes.extend(bound.err().map(|cause| (span, cause.to_string())));
    }
    yield_taken(bindings, entries, table == KEYS);
    mistakes
}

/// A file may be older than these actions, and have given their keys or buttons to others, which keep them.
fn yield_taken(bindings: &mut Bindings, named: &DeTable, are_keys: bool) {
    use Action::{Beam, Laboratory, LookDown, LookLevel, LookUp, Undo, Use};
    for action in [LookUp, LookDown, LookLevel, Beam, Use, Undo, Laboratory] {
        let is_free =
            |key: &Key| named.get(action.name()).is_some() || bindings.conflict(action, *key).is_none();
        if are_keys {
            bindings.set_keys(action, bindings.keys(action).map(|key| key.filter(is_free)));
        } else {
            bindings.set_button(action, bindings.button(action).filter(is_free));
        }
    }
}

fn bind_button(bindings: &mut Bindings, action: Action, value: &DeValue) -> Result<(), BindingError> {
    let name = value.as_str().ok_or(BindingError::NotAButton(action.name()))?.replace([' ', '-', '_'], "");
    let button = Key::named(&format!("Pad{name}"));
    if button.is_none() && !name.is_empty() {
        return Err(BindingError::NotAButton(action.name()));
    }
    bindings.set_button(action, button);
    Ok(())
}

fn bind_keys(bindings: &mut Bindings, action: Action, value: &DeValue) -> Result<(), BindingError> {
    let names: Option<Vec<&str>> = match value {
        DeValue::Array(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
        other => other.as_str().map(|name| vec![name]),
    };
    let names = names.filter(|names| names.len() <= 2);
    let names = names.ok_or(BindingError::NotKeys(action.name()))?;
    let mut keys = [None; 2];
    for (slot, name) in keys.iter_mut().zip(names) {
        // "W", "1", "Up" and "Shift" can mean only one thing.
        let name = name.trim();
        let spellings = [
            name.to_owned(),
            format!("Key{name}"),
            format!("Digit{name}"),
            format!("Arrow{name}"),
            format!("{name}Left"),
        ];
        let key = spellings.iter().find_map(|code| Key::named(code)).filter(|key| !key.is_on_pad());
        *slot = Some(key.ok_or_else(|| BindingError::UnknownKey(name.to_owned()))?);
    }
    bindings.set_keys(action, keys);
    Ok(())
}
