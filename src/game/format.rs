//! A recording's text, in both directions. Writing and then reading gives the same run.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use base::header::{Header, Kind, Mismatch};
use base::json::explain;
use base::text::quoted;
use maze::Maze;

use crate::command::{Action, Command, TICKS_PER_SECOND};
use crate::command_log::{Commands, Repeat};
use crate::mode::{MAX_HINTS, Mode, Rules};
use crate::quest::{RulesError, StoredRules};
use crate::recording::Recording;

/// Room for the longest run in the largest maze, so that whatever is written can be read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
const _: () = {
    let longest_tick = "[1,-128,-128,-32768,1,12],".len() as u64;
    assert!(MAX_TICKS as u64 * longest_tick + maze::format::MAX_FILE_BYTES < MAX_FILE_BYTES);
};
/// Restoring a run plays all of it, so its length bounds the wait.
pub const MAX_HOURS: u32 = 100;
pub const MAX_TICKS: u32 = MAX_HOURS * 3600 * TICKS_PER_SECOND;
pub const FORMAT: &str = "mirror-maze-replay";
/// Version 2 adds `state_hash` and the beam, and version 3 [`Action::SHOW_HINT`].
const VERSION: u64 = 3;
const KIND: Kind = Kind { format: FORMAT, version: VERSION, called: "a replay" };

pub fn to_text(recording: &Recording) -> String {
    serde_json::to_string(recording).expect("a recording holds only lists, numbers and strings") + "\n"
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the file is empty")]
    Empty,
    #[error("not a replay: {}", explain(.0))]
    NoHeader(serde_json::Error),
    #[error("{0}")]
    Header(Mismatch),
    /// It says where in the text the fault lies.
    #[error("{}", explain(.0))]
    Content(serde_json::Error),
}

/// Well-formed JSON that is no recording.
#[derive(Debug, thiserror::Error)]
enum RecordingError {
    #[error("{0}")]
    Header(Mismatch),
    #[error("\"mode\": there is no mode {}", quoted(.0))]
    UnknownMode(String),
    #[error("\"quest\" must be given when \"mode\" is \"quest\", and only then")]
    MisplacedQuest,
    #[error("{0}")]
    Quest(RulesError),
    #[error("\"hints\": {0} are too many: the most is {MAX_HINTS}")]
    TooManyHints(u32),
    #[error("\"commands\", entry {entry}: there is no action {action}")]
    UnknownAction { entry: usize, action: u8 },
    #[error("\"commands\", entry {entry}: the run lasts over {MAX_HOURS} hours")]
    TooLong { entry: usize },
    #[error("\"state_hash\": {} is not 16 hexadecimal digits", quoted(.0))]
    NotAHash(String),
}

pub fn parse(text: &str) -> Result<Recording, ReplayError> {
    if text.trim().is_empty() {
        return Err(ReplayError::Empty);
    }
    let header: Header = serde_json::from_str(text).map_err(ReplayError::NoHeader)?;
    KIND.check(&header.format, header.version).map_err(ReplayError::Header)?;
    serde_json::from_str(text).map_err(ReplayError::Content)
}

/// Inside a save, a recording is the same object as in a file of its own.
impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Document::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Recording, D::Error> {
        Document::deserialize(deserializer)?.build().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a replay, which is a JSON object")]
struct Document {
    format: String,
    version: u64,
    mode: String,
    hints: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    state_hash: Option<String>,
    maze: Maze,
    commands: Vec<StoredCommand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quest: Option<StoredRules>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a command as [ticks, forward, strafe, turn, buttons, action]")]
struct StoredCommand(u32, i8, i8, i16, u8, u8);

/// The bits of a command's buttons. In version 1, any bit is running.
const RUN: u8 = 1;
const BEAM: u8 = 2;

impl Document {
    fn of(Recording { maze, rules, commands, state_hash }: &Recording) -> Document {
        let run = |&Repeat { command, ticks }: &Repeat| {
            let buttons = RUN * u8::from(command.run) + BEAM * u8::from(command.beam);
            StoredCommand(ticks, command.forward, command.strafe, command.turn, buttons, command.action.0)
        };
        let has_beam = commands.runs().iter().any(|repeat| repeat.command.beam);
        let shows_hint = commands.runs().iter().any(|repeat| repeat.command.action == Action::SHOW_HINT);
        // The oldest version that can hold the run, so that older programs read what they can.
        let version = if shows_hint {
            VERSION
        } else if state_hash.is_some() || has_beam {
            2
        } else {
            1
        };
        Document {
            format: FORMAT.to_owned(),
            version,
            state_hash: state_hash.map(|hash| format!("{hash:016x}")),
            mode: rules.mode().name().to_owned(),
            hints: rules.hints,
            maze: Maze::clone(maze),
            commands: commands.runs().iter().map(run).collect(),
            quest: rules.quest_rules().map(StoredRules::of),
        }
    }

    fn build(self) -> Result<Recording, RecordingError> {
        KIND.check(&self.format, self.version).map_err(RecordingError::Header)?;
        let rules = self.rules()?;
        let read_hash =
            |text: String| u64::from_str_radix(&text, 16).map_err(|_| RecordingError::NotAHash(text));
        let state_hash = self.state_hash.map(read_hash).transpose()?;
        Ok(Recording {
            maze: Arc::new(self.maze),
            rules,
            commands: build_commands(&self.commands, self.version)?,
            state_hash,
        })
    }

    fn rules(&self) -> Result<Rules, RecordingError> {
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == self.mode);
        let mode = mode.ok_or_else(|| RecordingError::UnknownMode(self.mode.clone()))?;
        let mut rules = match (mode, &self.quest) {
            (Mode::Explore, None) => Rules::explore(),
            (Mode::Escape, None) => Rules::escape(self.hints),
            (Mode::House, None) => Rules::house(),
            (Mode::Quest, Some(stored)) => Rules::quest(stored.check().map_err(RecordingError::Quest)?),
            (Mode::Explore | Mode::Escape | Mode::House, Some(_)) | (Mode::Quest, None) => {
                return Err(RecordingError::MisplacedQuest);
            }
        };
        if self.hints > MAX_HINTS {
            return Err(RecordingError::TooManyHints(self.hints));
        }
        // The count is in the hash, even in a mode where hints are free.
        rules.hints = self.hints;
        Ok(rules)
    }
}

fn build_commands(runs: &[StoredCommand], version: u64) -> Result<Commands, RecordingError> {
    let mut commands = Commands::default();
    for (entry, &StoredCommand(ticks, forward, strafe, turn, buttons, action)) in (1..).zip(runs) {
        if action >= Action::COUNT {
            return Err(RecordingError::UnknownAction { entry, action });
        }
        let run = if version == 1 { buttons != 0 } else { buttons & RUN != 0 };
        let beam = version > 1 && buttons & BEAM != 0;
        commands.push_repeated(Command { forward, strafe, turn, run, beam, action: Action(action) }, ticks);
        if commands.ticks() > MAX_TICKS {
            return Err(RecordingError::TooLong { entry });
        }
    }
    Ok(commands)
}
