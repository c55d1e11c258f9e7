//! The quest's options for `play` and `autoplay`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use app::Start;
use files::{FileError, read_text};
use game::quest::{Cast, QuestBot, QuestRules, Tactics};
use game::{Game, Rules};

use crate::maze_args::ChosenMaze;
use crate::playing::play_out;
use crate::{Outcome, values};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Quest options")]
pub struct QuestArgs {
    /// The chance that a cell holds an encounter, from 0 to 1 [default: 0.25]
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction)]
    encounters: Option<f64>,
    /// The chance that an encounter is loot and not a fight, from 0 to 1 [default: 0.6]
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction)]
    loot: Option<f64>,
    /// Read the monsters from a file like assets/cast.toml
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
    /// Seeds the encounters and the dice [default: the maze's seed, or 0 with --maze]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 0..=u64::MAX))]
    dice_seed: Option<u64>,
}

impl QuestArgs {
    /// Puts the options into a start that is a quest's, and refuses them for any other.
    pub fn apply(&self, start: &mut Start) -> Outcome {
        match start {
            Start::Quest { rules, .. } => *rules = self.load(Some(rules.seed))?,
            Start::Large { rules, .. } if let Some(usual) = rules.quest_rules() => {
                *rules = Rules::quest(self.load(Some(usual.seed))?);
            }
            _ => self.refuse()?,
        }
        Ok(())
    }

    fn load(&self, maze_seed: Option<u64>) -> Outcome<QuestRules> {
        let usual = QuestRules::new(self.dice_seed.or(maze_seed).unwrap_or(0));
        Ok(QuestRules {
            seed: usual.seed,
            encounter_chance: self.encounters.unwrap_or(usual.encounter_chance),
            loot_chance: self.loot.unwrap_or(usual.loot_chance),
            cast: self.cast.as_deref().map(read_cast).transpose()?.map_or(usual.cast, Arc::new),
        })
    }

    /// Lets a bot play a quest to its end.
    pub fn play(&self, chosen: ChosenMaze, tactics: Tactics) -> Outcome<Game> {
        let rules = Rules::quest(self.load(chosen.seed)?);
        let mut bot = QuestBot::new(tactics);
        Ok(play_out(Game::new(chosen.maze, rules), |game| bot.command(game)))
    }

    /// For the other modes, in which these options would silently do nothing.
    pub fn refuse(&self) -> Outcome {
        match *self == QuestArgs::default() {
            true => Ok(()),
            false => Err("--encounters, --loot, --cast and --dice-seed need --mode quest".into()),
        }
    }
}

fn read_cast(path: &Path) -> Result<Cast, FileError> {
    Cast::parse(&read_text(path, Cast::MAX_FILE_BYTES)?).map_err(|error| FileError::content(path, error))
}
