//! The settings file's text. People edit it, so each mistake is named by its line, the rest still
//! counts, and a change made in the game touches only its own value.

use std::fmt::{self, Write};
use std::ops::{Range, RangeInclusive};

use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use crate::app::{Action, Bindings, Key, RenderScale, Settings};
use crate::render::MAX_DEPTH;
use crate::theme::THEME_NAMES;

const VERSION: f64 = 1.0;
const MOST_SYNTAX_ERRORS: usize = 20;
/// A wrong value is quoted up to this many letters.
const LONGEST_QUOTE: usize = 40;
const KEYS: &str = "keys";
/// A file that leaves everything at its default.
pub const BLANK: &str = "version = 1\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// One setting outside the table of keys.
struct Field {
    name: &'static str,
    /// What it may be: the file's comment, and the message for a mistake.
    allowed: &'static str,
    show: fn(&Settings) -> String,
    read: fn(&mut Settings, &DeValue) -> Option<()>,
}

macro_rules! field {
    ($name:ident, $allowed:literal, $read:expr) => {
        field!(stringify!($name), $name, $allowed, $read, |value| format!("{value:?}"))
    };
    ($name:expr, $member:ident, $allowed:literal, $read:expr, $show:expr) => {
        Field {
            name: $name,
            allowed: $allowed,
            show: |settings| $show(settings.$member),
            read: |settings, value| $read(value).map(|value| settings.$member = value),
        }
    };
}

const FIELDS: [Field; 13] = [
    field!(sensitivity, "a number from 0.1 to 5", |value| number(value, Settings::SENSITIVITY)),
    field!(vertical_look, "true or false", DeValue::as_bool),
    field!(invert_look, "true or false", DeValue::as_bool),
    field!(fov, "degrees from 20 to 150", |value| number(value, Settings::FOV)),
    field!(depth, "a whole number from 0 to 4096", depth),
    field!(turbo_depth, "a whole number from 0 to 4096", depth),
    field!(reflectance, "a number from 0.5 to 1", |value| number(value, Settings::REFLECTANCE)),
    field!("render_scale", render_scale, "\"auto\" or a number from 0.25 to 1", render_scale, |scale| {
        match scale {
            RenderScale::Automatic => "\"auto\"".to_owned(),
            RenderScale::Fixed(scale) => format!("{scale:?}"),
        }
    }),
    field!("theme", theme, "\"auto\", \"palace\", \"neon\" or \"crystal\"", theme, |theme: Option<&str>| {
        format!("{:?}", theme.unwrap_or("auto"))
    }),
    field!("interface", light_interface, "\"dark\" or \"light\"", lightness, |light| {
        format!("{:?}", if light { "light" } else { "dark" })
    }),
    field!(show_body, "true or false", DeValue::as_bool),
    field!(volume, "a number from 0 to 1", |value| number(value, Settings::VOLUME)),
    field!(reduced_motion, "true or false", DeValue::as_bool),
];

/// Lays what the text says over `settings`. Mistakes come in the order of their lines.
pub fn parse(text: &str, mut settings: Settings) -> (Settings, Vec<Mistake>) {
    let mut mistakes = Vec::new();
    let mut note = |span: Range<usize>, cause: String| {
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        mistakes.push(Mistake { line, cause });
    };
    // After a slip of syntax the parser finds its feet again, so the other lines still count.
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors.iter().take(MOST_SYNTAX_ERRORS) {
        note(error.span().unwrap_or_default(), error.message().to_owned());
    }
    let quote = |span: Range<usize>| {
        text.get(span).unwrap_or_default().chars().take(LONGEST_QUOTE).collect::<String>()
    };
    for (name, value) in table.get_ref() {
        let (span, name, shown, value) =
            (name.span(), &**name.get_ref(), quote(value.span()), value.get_ref());
        match (name, FIELDS.iter().find(|field| field.name == name), value) {
            (_, Some(field), _) => {
                if (field.read)(&mut settings, value).is_none() {
                    note(span, format!("{name} must be {}, not {shown}", field.allowed));
                }
            }
            ("version", ..) if number(value, VERSION..=VERSION).is_some() => {}
            ("version", ..) => note(span, format!("this program reads version {VERSION}, not {shown}")),
            (KEYS, _, DeValue::Table(keys)) => {
                for (name, value) in keys {
                    if let Err(cause) = bind(&mut settings, name.get_ref(), value.get_ref()) {
                        note(name.span(), cause.to_string());
                    }
                }
                yield_taken_keys(&mut settings.bindings, keys);
            }
            (KEYS, ..) => note(span, format!("{KEYS} must be a table, headed [{KEYS}]")),
            _ if Action::ALL.iter().any(|action| action.name() == name) => {
                note(span, format!("{name} belongs under [{KEYS}]"));
            }
            _ => note(span, format!("there is no setting called {name:?}")),
        }
    }
    mistakes.sort_by_key(|mistake| mistake.line);
    mistakes.dedup_by_key(|mistake| mistake.line);
    (settings, mistakes)
}

/// The whole file, with its comments.
pub fn to_text(settings: &Settings) -> String {
    let mut text =
        format!("# Mirror Maze settings. A line left out takes its default.\nversion = {VERSION}\n\n");
    for field in &FIELDS {
        let _ = writeln!(
            text,
            "{:<24}# {}",
            format!("{} = {} ", field.name, (field.show)(settings)),
            field.allowed
        );
    }
    text += "\n# Up to two keys each, named by their place on a US keyboard: \"KeyW\", \"Digit1\", \"ArrowUp\", \"F5\".\n";
    let _ = writeln!(text, "[{KEYS}]");
    for action in Action::ALL {
        let _ = writeln!(text, "{} = {}", action.name(), show_keys(settings, action));
    }
    text
}

/// The table, name and new value of each setting that differs.
pub fn differences(
    old: &Settings,
    new: &Settings,
) -> impl Iterator<Item = (Option<&'static str>, &'static str, String)> {
    let fields = FIELDS.iter().map(move |field| (None, field.name, [old, new].map(field.show)));
    let keys =
        Action::ALL.map(|action| (Some(KEYS), action.name(), [old, new].map(|side| show_keys(side, action))));
    fields.chain(keys).filter_map(|(table, name, [old, new])| (old != new).then_some((table, name, new)))
}

/// Writes what changed from `old` to `new` into a text that has no mistakes. Its comments all stay.
pub fn update(text: &str, old: &Settings, new: &Settings) -> String {
    let Ok(mut document) = text.parse::<DocumentMut>() else { return to_text(new) };
    for (table, name, value) in differences(old, new) {
        let holder = match table {
            Some(table) => document.entry(table).or_insert_with(toml_edit::table),
            None => document.as_item_mut(),
        };
        if let (Some(holder), Ok(value)) = (holder.as_table_like_mut(), value.parse()) {
            set_value(holder, name, value);
        }
    }
    document.to_string()
}

fn set_value(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let Some(old) = table.get_mut(name).and_then(Item::as_value_mut) else {
        table.insert(name, Item::Value(value));
        return;
    };
    *value.decor_mut() = old.decor().clone();
    // A list written over several lines may hold comments, which gather at the end of the new one.
    if let (Some(old), Some(new)) = (old.as_array(), value.as_array_mut()) {
        let gaps = old.iter().flat_map(|item| [item.decor().prefix(), item.decor().suffix()]).flatten();
        let gaps = gaps.chain([old.trailing()]).filter_map(|gap| gap.as_str());
        new.set_trailing(gaps.filter(|gap| gap.contains('#')).collect::<String>());
    }
    *old = value;
}

fn show_keys(settings: &Settings, action: Action) -> String {
    format!("{:?}", settings.bindings.keys(action).into_iter().flatten().map(Key::code).collect::<Vec<_>>())
}

#[derive(Debug, thiserror::Error)]
enum BindingError {
    #[error("{0} belongs above [{KEYS}]")]
    Misplaced(String),
    #[error("there is no action called {0:?}")]
    UnknownAction(String),
    #[error("{0} must be a list of up to two keys, such as [\"KeyW\", \"ArrowUp\"]")]
    NotKeys(String),
    #[error("there is no key called {0:?}")]
    UnknownKey(String),
}

/// A file may be older than these actions, and have given their keys to others, which keep them.
fn yield_taken_keys(bindings: &mut Bindings, named: &DeTable) {
    for action in [Action::LookUp, Action::LookDown, Action::LookLevel] {
        if named.get(action.name()).is_none() {
            let is_free = |key: &Key| bindings.conflict(action, *key).is_none();
            bindings.set_keys(action, bindings.keys(action).map(|key| key.filter(is_free)));
        }
    }
}

fn bind(settings: &mut Settings, name: &str, value: &DeValue) -> Result<(), BindingError> {
    let Some(action) = Action::ALL.into_iter().find(|action| action.name() == name) else {
        return Err(match FIELDS.iter().any(|field| field.name == name) {
            true => BindingError::Misplaced(name.to_owned()),
            false => BindingError::UnknownAction(name.to_owned()),
        });
    };
    let names: Option<Vec<&str>> = match value {
        DeValue::Array(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
        other => other.as_str().map(|name| vec![name]),
    };
    let names = names.filter(|names| names.len() <= 2);
    let names = names.ok_or_else(|| BindingError::NotKeys(name.to_owned()))?;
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
    settings.bindings.set_keys(action, keys);
    Ok(())
}

fn number(value: &DeValue, range: RangeInclusive<f64>) -> Option<f64> {
    let number = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64,
        DeValue::Float(real) => real.as_str().parse().ok()?,
        _ => return None,
    };
    range.contains(&number).then_some(number)
}

fn depth(value: &DeValue) -> Option<u32> {
    number(value, 0.0..=MAX_DEPTH.into()).filter(|depth| depth.fract() == 0.0).map(|depth| depth as u32)
}

fn is_word(value: &DeValue, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

fn render_scale(value: &DeValue) -> Option<RenderScale> {
    let fixed = number(value, Settings::RENDER_SCALE).map(RenderScale::Fixed);
    fixed.or(is_word(value, "auto").then_some(RenderScale::Automatic))
}

fn theme(value: &DeValue) -> Option<Option<&'static str>> {
    let named = THEME_NAMES.into_iter().find(|name| is_word(value, name));
    (named.is_some() || is_word(value, "auto")).then_some(named)
}

fn lightness(value: &DeValue) -> Option<bool> {
    (is_word(value, "light") || is_word(value, "dark")).then(|| is_word(value, "light"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_comment_survives_a_change_whatever_the_layout() {
        let texts = [
            "# a\nfov = 70 # b\n\n# c\n[keys] # d\nmap = [ # e\n  \"X\", # f\n  \"Y\" # g\n] # h\n# i\n",
            "# a\nkeys = { map = \"X\" } # b\n",
            "keys.map = \"X\" # a\n# b",
            "# a",
        ];
        for text in texts {
            let (old, mistakes) = parse(text, Settings::default());
            assert_eq!(mistakes, []);
            let mut new = Settings { fov: 80.0, invert_look: true, ..old.clone() };
            new.bindings.set_keys(Action::Map, [Some(Key::KeyO), None]);
            new.bindings.set_keys(Action::Hint, [None, None]);
            let updated = update(text, &old, &new);
            assert_eq!(parse(&updated, Settings::default()), (new, vec![]), "{updated}");
            for (at, _) in text.match_indices('#') {
                assert!(updated.contains(&text[at..at + 3]), "{updated}");
            }
        }
    }

    #[test]
    fn a_key_that_an_older_file_has_taken_does_not_look_up_as_well() {
        let (Settings { bindings, .. }, _) = parse("[keys]\nzoom_in = \"PageUp\"", Settings::default());
        assert_eq!(bindings.action(Key::PageUp), Some(Action::ZoomIn));
        assert_eq!(
            [Action::LookUp, Action::LookDown].map(|action| bindings.keys(action)[0]),
            [None, Some(Key::PageDown)]
        );
    }
}
