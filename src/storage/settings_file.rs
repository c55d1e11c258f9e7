//! The settings file's text. People edit it, so each mistake is named by its line, the rest still
//! counts, and a change made in the game touches only its own value.

mod bindings;

use std::fmt::{self, Write};
use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use base::syntax;
use base::value::{self, ValueError};
use render::{MAX_DEPTH, MAX_IMAGE_SIDE};
use settings::{Action, RenderScale, Settings};
use theme::THEME_NAMES;

use bindings::{BUTTONS, KEYS, show_button, show_keys};

const VERSION: f64 = 1.0;
const MOST_SYNTAX_ERRORS: usize = 20;
/// A wrong value is quoted up to this many letters.
const LONGEST_QUOTE: usize = 40;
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

/// One setting outside the tables of bindings.
struct SettingField {
    name: &'static str,
    /// What it may be: the file's comment, and the message for a mistake.
    allowed: &'static str,
    show: fn(&Settings) -> String,
    read: fn(&mut Settings, &str) -> Option<()>,
}

macro_rules! field {
    ($name:ident, $allowed:literal, $read:expr) => {
        field!(stringify!($name), $name, $allowed, $read, |value| format!("{value:?}"))
    };
    ($name:expr, $($member:ident).+, $allowed:literal, $read:expr, $show:expr) => {
        SettingField {
            name: $name,
            allowed: $allowed,
            show: |settings| $show(settings.$($member).+),
            read: |settings, value| $read(value).ok().map(|value| settings.$($member).+ = value),
        }
    };
}

const FIELDS: [SettingField; 19] = [
    field!(sensitivity, "a number from 0.1 to 5", |text| value::number(text, Settings::SENSITIVITY)),
    field!(vertical_look, "true or false", value::switch),
    field!(invert_look, "true or false", value::switch),
    field!(fov, "degrees from 20 to 150", |text| value::number(text, Settings::FOV)),
    field!(depth, "a whole number from 0 to 4096", depth),
    field!(turbo_depth, "a whole number from 0 to 4096", depth),
    field!(reflectance, "a number from 0.5 to 1", |text| value::number(text, Settings::REFLECTANCE)),
    field!("render_scale", render_scale, "\"auto\" or a number from 0.25 to 1", render_scale, |scale| {
        match scale {
            RenderScale::Automatic => "\"auto\"".to_owned(),
            RenderScale::Fixed(scale) => format!("{scale:?}"),
        }
    }),
    field!(
        "theme",
        theme,
        "\"auto\", \"palace\", \"neon\", \"crystal\" or \"lanterns\"",
        theme,
        |theme: Option<&str>| { format!("{:?}", theme.unwrap_or("auto")) }
    ),
    field!("interface", light_interface, "\"dark\" or \"light\"", lightness, |light| {
        format!("{:?}", if light { "light" } else { "dark" })
    }),
    field!(show_body, "true or false", value::switch),
    field!(ghost, "true or false", value::switch),
    field!(volume, "a number from 0 to 1", |text| value::number(text, Settings::VOLUME)),
    field!(music, "a number from 0 to 1", |text| value::number(text, Settings::VOLUME)),
    field!(reduced_motion, "true or false", value::switch),
    field!(centre_dot, "true or false", value::switch),
    field!("fullscreen", window.fullscreen, "true or false", value::switch, |on| format!("{on}")),
    field!("maximised", window.maximised, "true or false", value::switch, |on| format!("{on}")),
    field!(
        "window_size",
        window.size,
        "\"auto\" or a size such as \"1280x720\"",
        window_size,
        |size: Option<[u32; 2]>| {
            match size {
                Some([width, height]) => format!("\"{width}x{height}\""),
                None => "\"auto\"".to_owned(),
            }
        }
    ),
];

/// Lays what the text says over `settings`. Mistakes come in the order of their lines.
pub fn parse(text: &str, mut settings: Settings) -> (Settings, Vec<Mistake>) {
    let text = &quote_bare_values(text);
    let mut mistakes = Vec::new();
    let mut note = |span: Range<usize>, cause: String| {
        mistakes.push(Mistake { line: syntax::line_of(text, span.start), cause });
    };
    // After a slip of syntax the parser finds its feet again, so the other lines still count.
    let (table, errors) = DeTable::parse_recoverable(text);
    for error in errors.iter().take(MOST_SYNTAX_ERRORS) {
        note(error.span().unwrap_or_default(), syntax::explain_toml(text, error).1);
    }
    let quote = |span: Range<usize>| {
        text.get(span).unwrap_or_default().chars().take(LONGEST_QUOTE).collect::<String>()
    };
    for (name, value) in table.get_ref() {
        let span = name.span();
        let name = &**name.get_ref();
        let shown = quote(value.span());
        let value = value.get_ref();
        match (name, FIELDS.iter().find(|field| field.name == name), value) {
            (_, Some(field), _) => {
                if spelling(value).and_then(|text| (field.read)(&mut settings, &text)).is_none() {
                    note(span, format!("{name} must be {}, not {shown}", field.allowed));
                }
            }
            ("version", ..)
                if spelling(value).is_some_and(|text| value::number(&text, VERSION..=VERSION).is_ok()) => {}
            ("version", ..) => note(span, format!("this program reads version {VERSION}, not {shown}")),
            (KEYS | BUTTONS, _, DeValue::Table(entries)) => {
                let is_setting = |name: &str| FIELDS.iter().any(|field| field.name == name);
                for (span, cause) in bindings::read_table(name, entries, &mut settings.bindings, is_setting) {
                    note(span, cause);
                }
            }
            (KEYS | BUTTONS, ..) => note(span, format!("{name} must be a table, headed [{name}]")),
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
    text += "\n# Up to two keys each, named by their place on a US keyboard: \"KeyW\", \"Digit1\", \"ArrowUp\", \"MouseRight\".\n";
    let _ = writeln!(text, "[{KEYS}]");
    for action in Action::ALL {
        let _ = writeln!(text, "{} = {}", action.name(), show_keys(settings, action));
    }
    text += "\n# One gamepad button each, or \"\": \"South\", \"North\", \"LeftBumper\", \"RightTrigger\", \"Up\", \"Select\".\n";
    let _ = writeln!(text, "[{BUTTONS}]");
    for action in Action::ALL {
        let _ = writeln!(text, "{} = {}", action.name(), show_button(settings, action));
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
    let buttons = Action::ALL
        .map(|action| (Some(BUTTONS), action.name(), [old, new].map(|side| show_button(side, action))));
    fields
        .chain(keys)
        .chain(buttons)
        .filter_map(|(table, name, [old, new])| (old != new).then_some((table, name, new)))
}

/// Writes what changed from `old` to `new` into a text that has no mistakes. Its comments all stay.
pub fn update(text: &str, old: &Settings, new: &Settings) -> String {
    let Ok(mut document) = quote_bare_values(text).parse::<DocumentMut>() else { return to_text(new) };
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

/// `theme = neon` and `volume = 70%` are not TOML, but can mean only one thing.
fn quote_bare_values(text: &str) -> String {
    let quote = |line: &str| match syntax::bare_value(line) {
        Some(at) => format!(
            "{}\"{}\"{}",
            &line[..at.start],
            line[at.clone()].trim_matches(['“', '”']),
            &line[at.end..]
        ),
        None => line.to_owned(),
    };
    text.split_inclusive('\n').map(quote).collect()
}

/// A single value as text, for the parsers that flags and links use too.
fn spelling(value: &DeValue) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string(),
        DeValue::Float(real) => real.as_str().parse::<f64>().ok()?.to_string(),
        DeValue::Boolean(on) => on.to_string(),
        _ => return None,
    })
}

fn depth(text: &str) -> Result<u32, ValueError> {
    value::whole(text, 0..=MAX_DEPTH)
}

fn render_scale(text: &str) -> Result<RenderScale, ValueError> {
    value::choice(text, [("auto", RenderScale::Automatic), ("automatic", RenderScale::Automatic)])
        .or_else(|_| value::number(text, Settings::RENDER_SCALE).map(RenderScale::Fixed))
}

fn theme(text: &str) -> Result<Option<&'static str>, ValueError> {
    value::choice(text, THEME_NAMES.map(|name| (name, Some(name))).into_iter().chain([("auto", None)]))
}

fn lightness(text: &str) -> Result<bool, ValueError> {
    value::choice(text, [("dark", false), ("light", true)])
}

fn window_size(text: &str) -> Result<Option<[u32; 2]>, ValueError> {
    value::choice(text, [("auto", None)])
        .or_else(|_| value::size(text, MAX_IMAGE_SIDE).map(|size| Some(size.map(|side| side as u32))))
}

#[cfg(test)]
mod tests {
    use settings::Key;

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
