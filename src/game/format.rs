//! A recording's text, in both directions. Writing and then reading gives the same run.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::command::{Action, Command, TICKS_PER_SECOND};
use super::quest::{Cast, QuestRules};
use super::recording::{Commands, Recording};
use super::rules::{MAX_HINTS, Mode, Rules};
use crate::header::{Header, Kind};
use crate::maze::Maze;

pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// Restoring a run plays all of it, so its length bounds the wait.
pub const MAX_HOURS: u32 = 100;
pub const MAX_TICKS: u32 = MAX_HOURS * 3600 * TICKS_PER_SECOND;
pub const FORMAT: &str = "mirror-maze-replay";
const VERSION: u64 = 1;
const KIND: Kind = Kind { format: FORMAT, version: VERSION, called: "a replay" };

pub fn to_text(recording: &Recording) -> String {
    serde_json::to_string(recording).expect("a recording holds only lists, numbers and strings") + "\n"
}

/// The error says what is wrong, and where.
pub fn parse(text: &str) -> Result<Recording, String> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err("the file is empty".to_owned());
    }
    let header: Header = serde_json::from_str(text).map_err(|error| format!("not a replay: {error}"))?;
    KIND.check(&header.format, header.version).map_err(|mismatch| mismatch.to_string())?;
    serde_json::from_str(text).map_err(|error| error.to_string())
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
    maze: Maze,
    commands: Vec<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quest: Option<QuestDocument>,
}

#[derive(Serialize, Deserialize)]
struct QuestDocument {
    seed: u64,
    encounters: f64,
    loot: f64,
    cast: String,
}

impl QuestDocument {
    fn of(rules: &QuestRules) -> QuestDocument {
        let cast = rules.cast.text().to_owned();
        QuestDocument { seed: rules.seed, encounters: rules.encounter_chance, loot: rules.loot_chance, cast }
    }

    fn build(self) -> Result<QuestRules, String> {
        for (name, chance) in [("encounters", self.encounters), ("loot", self.loot)] {
            if !(0.0..=1.0).contains(&chance) {
                return Err(format!("\"{name}\": {chance} is not a chance from 0 to 1"));
            }
        }
        let cast = Arc::new(Cast::parse(&self.cast).map_err(|cause| format!("\"cast\": {cause}"))?);
        Ok(QuestRules { seed: self.seed, encounter_chance: self.encounters, loot_chance: self.loot, cast })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a command as [ticks, forward, strafe, turn, run, action]")]
struct Run(u32, i8, i8, i16, u8, u8);

impl Document {
    fn of(recording: &Recording) -> Document {
        let run = |&(command, ticks): &(Command, u32)| {
            let action = Action::ALL.iter().position(|&action| action == command.action).unwrap_or(0);
            Run(ticks, command.forward, command.strafe, command.turn, command.run.into(), action as u8)
        };
        Document {
            format: FORMAT.to_owned(),
            version: VERSION,
            mode: recording.rules.mode.name().to_owned(),
            hints: recording.rules.hints,
            maze: Maze::clone(&recording.maze),
            commands: recording.commands.runs().iter().map(run).collect(),
            quest: recording.rules.quest.as_ref().map(QuestDocument::of),
        }
    }

    fn build(self) -> Result<Recording, String> {
        KIND.check(&self.format, self.version).map_err(|mismatch| mismatch.to_string())?;
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == self.mode);
        let mode = mode.ok_or_else(|| format!("\"mode\": there is no mode {:?}", self.mode))?;
        if self.hints > MAX_HINTS {
            return Err(format!("\"hints\": {} are too many: the most is {MAX_HINTS}", self.hints));
        }
        if (mode == Mode::Quest) != self.quest.is_some() {
            return Err("\"quest\" must be given when \"mode\" is \"quest\", and only then".to_owned());
        }
        let rules =
            Rules { mode, hints: self.hints, quest: self.quest.map(QuestDocument::build).transpose()? };
        Ok(Recording { maze: Arc::new(self.maze), rules, commands: build_commands(&self.commands)? })
    }
}

fn build_commands(runs: &[Run]) -> Result<Commands, String> {
    let mut commands = Commands::default();
    for (index, &Run(ticks, forward, strafe, turn, run, action)) in runs.iter().enumerate() {
        let fault = |cause| format!("\"commands\", entry {}: {cause}", index + 1);
        let known = Action::ALL.get(usize::from(action));
        let &action = known.ok_or_else(|| fault(format!("there is no action {action}")))?;
        commands.push_repeated(Command { forward, strafe, turn, run: run != 0, action }, ticks);
        if commands.ticks() > MAX_TICKS {
            return Err(fault(format!("the run lasts over {MAX_HOURS} hours")));
        }
    }
    Ok(commands)
}
