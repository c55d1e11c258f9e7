//! Opens what a link asks for. Its names are those of the command line's flags.

use app::{Destination, Link, MazeSource, Start, StartError};
use base::value::{self, ValueError};
use game::Mode;
use game::house::{GRADES, ROOMS, puzzle, puzzle_of_grade};
use game::progress::{CAMPAIGN_SEED, Course};
use maze::format::link as shared;
use maze::{Algorithm, MazeOptions, OptionsError, Outline};

/// A link must not hang the page of whoever follows it.
const MOST_CELLS: u64 = 1_000_000;

#[derive(Debug, thiserror::Error)]
enum AddressError {
    #[error("{name} is “{text:.24}”, but {cause}")]
    Value { name: String, text: String, cause: ValueError },
    #[error("a level has its own size and keys, and takes only a seed")]
    LevelWithOptions,
    #[error("a room takes no other maze option, and a puzzle only a seed and a grade")]
    RoomWithOptions,
    #[error("{cols} cols by {rows} rows is over a million cells")]
    TooLarge { cols: u32, rows: u32 },
    #[error(transparent)]
    Shared(#[from] shared::LinkError),
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    Start(#[from] StartError),
}

/// The first screen, and what was wrong with the link if a fresh maze takes its place.
pub fn follow(query: &[(String, String)], fragment: &str, fresh_seed: u64) -> (Start, Option<String>) {
    let fresh = MazeOptions { seed: fresh_seed, ..MazeOptions::default() };
    match if fragment.starts_with(shared::MARK) { read_shared(fragment) } else { read(query, fresh) } {
        Ok(start) => (start, None),
        Err(cause) => {
            let start =
                Start::choose(Some(Destination::Play(Mode::Explore)), None, fresh_seed).unwrap_or_default();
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

fn read_shared(fragment: &str) -> Result<Start, AddressError> {
    Ok(Start::choose(None, Some(shared::read(fragment)?.into()), 0)?)
}

fn read(query: &[(String, String)], fresh: MazeOptions) -> Result<Start, AddressError> {
    let mut options = fresh;
    let mut mode = None;
    let mut level = None;
    let mut has_maze = false;
    let mut room = None;
    let mut is_puzzle = false;
    let mut grade = None;
    for (name, text) in query {
        let wrong = |cause| AddressError::Value { name: name.clone(), text: text.clone(), cause };
        let count = || value::whole(text, 0..=u32::MAX).map_err(wrong);
        match value::canonical(name).as_str() {
            "mode" => {
                mode = Some(value::choice(text, Destination::ALL.map(|it| (it.name(), it))).map_err(wrong)?);
                continue;
            }
            "seed" => options.seed = value::whole(text, 0..=u64::MAX).map_err(wrong)?,
            "level" => level = Some(value::whole(text, 1..=u32::MAX).map_err(wrong)?),
            "room" => room = Some(value::whole(text, 1..=ROOMS.len() as u32).map_err(wrong)?),
            "puzzle" => is_puzzle = true,
            "grade" => (is_puzzle, grade) = (true, Some(value::whole(text, 1..=GRADES).map_err(wrong)?)),
            "cols" => options.cols = count()?,
            "rows" => options.rows = count()?,
            "keys" => options.keys = count()?,
            "extra-openings" => options.extra_openings = count()?,
            "mirrors" => options.mirrors = value::fraction(text).map_err(wrong)?,
            "straightness" => options.straightness = value::fraction(text).map_err(wrong)?,
            "algorithm" => {
                options.algorithm =
                    value::choice(text, Algorithm::ALL.map(|it| (it.name(), it))).map_err(wrong)?
            }
            "outline" => {
                options.outline =
                    value::choice(text, Outline::ALL.map(|it| (it.name(), it))).map_err(wrong)?
            }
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
    if room.is_some() || is_puzzle {
        if options != (MazeOptions { seed, ..fresh }) || level.is_some() || room.is_some() && is_puzzle {
            return Err(AddressError::RoomWithOptions);
        }
        let (maze, course) = match (room, grade) {
            (Some(number), _) => (ROOMS[number as usize - 1].maze(), Course::Room { number }),
            (None, Some(grade)) => (puzzle_of_grade(seed, grade), Course::Puzzle { seed: Some(seed) }),
            (None, None) => (puzzle(seed), Course::Puzzle { seed: Some(seed) }),
        };
        return Ok(Start::choose(mode, Some(MazeSource::Room { maze, course }), fresh.seed)?);
    }
    if let Some(level) = level {
        if options != (MazeOptions { seed, ..fresh }) {
            return Err(AddressError::LevelWithOptions);
        }
        options = MazeOptions::level(level, seed);
    }
    if u64::from(options.cols) * u64::from(options.rows) > MOST_CELLS {
        return Err(AddressError::TooLarge { cols: options.cols, rows: options.rows });
    }
    options.check()?;
    let source = has_maze.then_some(MazeSource::Generated { options, seed, level, carved: None });
    Ok(Start::choose(mode, source, fresh.seed)?)
}
