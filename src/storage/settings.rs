//! The settings file's text. People edit it, so each mistake is named by its line, the rest still
//! counts, and a change made in the game touches only its own value.

use std::fmt::{self, Write};
use std::ops::{Range, RangeInclusive};

use toml::de::{DeTable, DeValue};

use crate::app::{Action, Key, RenderScale, Settings};
use crate::render::MAX_DEPTH;
use crate::theme::THEME_NAMES;

const VERSION: f64 = 1.0;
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

const FIELDS: [Field; 11] = [
    field!(sensitivity, "a number from 0.1 to 5", |value| number(value, Settings::SENSITIVITY)),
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
    let text = text.trim_start_matches('\u{feff}');
    let mut mistakes = Vec::new();
    let mut note = |span: Range<usize>, cause: String| {
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        mistakes.push(Mistake { line, cause });
    };
    // After a slip of syntax the parser finds its feet again, so the other lines still count.
    let (table, errors) = DeTable::parse_recoverable(text);
    errors
        .iter()
        .take(20)
        .for_each(|error| note(error.span().unwrap_or_default(), error.message().to_owned()));
    let quote = |span: Range<usize>| text.get(span).unwrap_or_default().chars().take(40).collect::<String>();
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
                        note(name.span(), cause);
                    }
                }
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

/// Writes what changed from `old` to `new` into a text that has no mistakes.
pub fn update(text: &str, old: &Settings, new: &Settings) -> String {
    let mut text = text.to_owned();
    for (table, name, value) in differences(old, new) {
        match place_of(&text, table, name, &value) {
            Some((span, insertion)) => text.replace_range(span, &insertion),
            None => return to_text(new),
        }
    }
    // An unusual layout, such as an inline table, may not take a new line.
    if parse(&text, new.clone()).1.is_empty() { text } else { to_text(new) }
}

/// What to replace, and with what, to give a setting a value.
fn place_of(text: &str, table: Option<&str>, name: &str, value: &str) -> Option<(Range<usize>, String)> {
    let root = DeTable::parse(text).ok()?.into_inner();
    let holder = match table.map(|table| root.get(table)) {
        None => &root,
        Some(Some(holder)) => holder.get_ref().as_table()?,
        Some(None) => return Some((text.len()..text.len(), format!("\n[{KEYS}]\n{name} = {value}\n"))),
    };
    Some(match holder.get(name) {
        Some(old) => (old.span(), value.to_owned()),
        None if table.is_none() => (0..0, format!("{name} = {value}\n")),
        None => {
            let gap = if text.ends_with('\n') { "" } else { "\n" };
            (text.len()..text.len(), format!("{gap}{name} = {value}\n"))
        }
    })
}

fn show_keys(settings: &Settings, action: Action) -> String {
    format!("{:?}", settings.bindings.keys(action).into_iter().flatten().map(Key::code).collect::<Vec<_>>())
}

fn bind(settings: &mut Settings, name: &str, value: &DeValue) -> Result<(), String> {
    let Some(action) = Action::ALL.into_iter().find(|action| action.name() == name) else {
        return Err(match FIELDS.iter().any(|field| field.name == name) {
            true => format!("{name} belongs above [{KEYS}]"),
            false => format!("there is no action called {name:?}"),
        });
    };
    let names: Option<Vec<&str>> = match value {
        DeValue::Array(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
        other => other.as_str().map(|name| vec![name]),
    };
    let names = names.filter(|names| names.len() <= 2);
    let names = names
        .ok_or_else(|| format!("{name} must be a list of up to two keys, such as [\"KeyW\", \"ArrowUp\"]"))?;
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
        *slot = Some(key.ok_or_else(|| format!("there is no key called {name:?}"))?);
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
