//! Opens what a link asks for. Its names are those of the command line's flags.

use std::str::FromStr;

use crate::app::{CAMPAIGN_SEED, Link, MazeSource, Start, StartError, StartMode};
use crate::maze::{Algorithm, MazeOptions, OptionsError, Outline};

/// A link must not hang the page of whoever follows it.
const MOST_CELLS: u64 = 1_000_000;

#[derive(Debug, thiserror::Error)]
enum LinkError {
    #[error("{name} is “{text:.24}”, not {wanted}")]
    Value { name: String, text: String, wanted: String },
    #[error("a level has its own size and keys, and takes only a seed")]
    LevelWithOptions,
    #[error("{cols} cols by {rows} rows is over a million cells")]
    TooLarge { cols: u32, rows: u32 },
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    Start(#[from] StartError),
}

/// The first screen, and what was wrong with the link if a fresh maze takes its place.
pub fn follow(query: &[(String, String)], fresh_seed: u64) -> (Start, Option<String>) {
    let fresh = MazeOptions { seed: fresh_seed, ..MazeOptions::default() };
    match read(query, fresh) {
        Ok(start) => (start, None),
        Err(cause) => {
            let start = Start::choose(Some(StartMode::Explore), None, fresh_seed).unwrap_or_default();
            (
                start,
                Some(format!("This link does not work: {cause}. Here is a fresh maze, seed {fresh_seed}.")),
            )
        }
    }
}

/// The query that [`follow`] reads as this link, unless the address is right as it is.
pub fn query(link: Link) -> Option<String> {
    Some(match link {
        Link::AsOpened => return None,
        Link::Title => String::new(),
        Link::Level { number, seed: CAMPAIGN_SEED } => format!("level={number}"),
        Link::Level { number, seed } => format!("level={number}&seed={seed}"),
        Link::Explore(options) => {
            let fields = |options: MazeOptions| {
                [
                    ("cols", options.cols.to_string()),
                    ("rows", options.rows.to_string()),
                    ("keys", options.keys.to_string()),
                    ("extra-openings", options.extra_openings.to_string()),
                    ("mirrors", options.mirrors.to_string()),
                    ("straightness", options.straightness.to_string()),
                    ("algorithm", options.algorithm.name().to_owned()),
                    ("outline", options.outline.name().to_owned()),
                ]
            };
            let usual = fields(MazeOptions::default());
            let unusual = fields(options).into_iter().filter(|field| !usual.contains(field));
            unusual.fold(format!("seed={}", options.seed), |query, (name, value)| {
                format!("{query}&{name}={value}")
            })
        }
    })
}

fn read(query: &[(String, String)], fresh: MazeOptions) -> Result<Start, LinkError> {
    let (mut options, mut mode, mut level, mut has_maze) = (fresh, None, None, false);
    for (name, text) in query {
        let value = Value { name, text: text.trim() };
        match name.to_lowercase().as_str() {
            "mode" => {
                mode = Some(value.among(&StartMode::ALL.map(|it| (it.name(), it)))?);
                continue;
            }
            "seed" => options.seed = value.whole()?,
            "level" => level = Some(value.parse::<std::num::NonZeroU32>("a whole number from 1")?.get()),
            "cols" => options.cols = value.whole()?,
            "rows" => options.rows = value.whole()?,
            "keys" => options.keys = value.whole()?,
            "extra-openings" => options.extra_openings = value.whole()?,
            "mirrors" => options.mirrors = value.parse("a fraction")?,
            "straightness" => options.straightness = value.parse("a fraction")?,
            "algorithm" => options.algorithm = value.among(&Algorithm::ALL.map(|it| (it.name(), it)))?,
            "outline" => options.outline = value.among(&Outline::ALL.map(|it| (it.name(), it)))?,
            // Sites add names of their own to the links that they pass on.
            _ => continue,
        }
        has_maze = true;
    }
    // A link that describes a maze opens the same one for everybody, and on every reload.
    if has_maze && !query.iter().any(|(name, _)| name.eq_ignore_ascii_case("seed")) {
        options.seed = CAMPAIGN_SEED;
    }
    let seed = options.seed;
    if let Some(level) = level {
        if options != (MazeOptions { seed, ..fresh }) {
            return Err(LinkError::LevelWithOptions);
        }
        options = MazeOptions::level(level, seed);
    }
    if u64::from(options.cols) * u64::from(options.rows) > MOST_CELLS {
        return Err(LinkError::TooLarge { cols: options.cols, rows: options.rows });
    }
    options.check()?;
    let source = has_maze.then_some(MazeSource::Generated { options, seed, level, carved: None });
    Ok(Start::choose(mode, source, fresh.seed)?)
}

struct Value<'a> {
    name: &'a str,
    text: &'a str,
}

impl Value<'_> {
    fn whole<T: FromStr>(&self) -> Result<T, LinkError> {
        self.parse("a whole number in range")
    }

    fn parse<T: FromStr>(&self, wanted: &str) -> Result<T, LinkError> {
        self.text.parse().map_err(|_| self.is_not(wanted))
    }

    fn among<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, LinkError> {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text));
        let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(" or ");
        chosen.map(|choice| choice.1).ok_or_else(|| self.is_not(&names()))
    }

    fn is_not(&self, wanted: &str) -> LinkError {
        LinkError::Value { name: self.name.to_owned(), text: self.text.to_owned(), wanted: wanted.to_owned() }
    }
}
