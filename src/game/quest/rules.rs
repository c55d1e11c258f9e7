//! What is fixed when a quest starts, and how a recording holds it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::cast::Cast;
use super::cast_file::CastError;

#[derive(Clone, Debug, PartialEq)]
pub struct QuestRules {
    pub seed: u64,
    /// The chance that a cell holds an encounter.
    pub encounter_chance: f64,
    /// The chance that an encounter is loot and not a fight.
    pub loot_chance: f64,
    pub cast: Arc<Cast>,
}

impl QuestRules {
    pub const ENCOUNTER_CHANCE: f64 = 0.25;
    pub const LOOT_CHANCE: f64 = 0.6;

    pub fn new(seed: u64) -> QuestRules {
        let encounter_chance = QuestRules::ENCOUNTER_CHANCE;
        let loot_chance = QuestRules::LOOT_CHANCE;
        QuestRules { seed, encounter_chance, loot_chance, cast: Cast::built_in() }
    }

    pub(super) fn to_json(&self) -> Value {
        json!({"seed": self.seed, "encounters": self.encounter_chance, "loot": self.loot_chance, "cast": self.cast.text()})
    }

    pub(super) fn from_json(options: Value) -> Result<QuestRules, RulesError> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object")]
        struct Stored {
            seed: u64,
            encounters: f64,
            loot: f64,
            cast: String,
        }
        let Stored { seed, encounters, loot, cast } = serde_json::from_value(options)?;
        for (name, chance) in [("encounters", encounters), ("loot", loot)] {
            if !(0.0..=1.0).contains(&chance) {
                return Err(RulesError::NotAChance(name, chance));
            }
        }
        Ok(QuestRules {
            seed,
            encounter_chance: encounters,
            loot_chance: loot,
            cast: Arc::new(Cast::parse(&cast)?),
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RulesError {
    #[error("\"quest\": {0}")]
    Shape(#[from] serde_json::Error),
    #[error("{0:?}: {1} is not a chance from 0 to 1")]
    NotAChance(&'static str, f64),
    #[error("\"cast\": {0}")]
    Cast(#[from] CastError),
}
