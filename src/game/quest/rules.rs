//! What is fixed when a quest starts, and how a recording holds it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
}

/// [`QuestRules`] as a recording holds them.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "\"quest\" as an object")]
pub(crate) struct StoredRules {
    cast: String,
    encounters: f64,
    loot: f64,
    seed: u64,
}

impl StoredRules {
    pub fn of(rules: &QuestRules) -> StoredRules {
        StoredRules {
            cast: rules.cast.text().to_owned(),
            encounters: rules.encounter_chance,
            loot: rules.loot_chance,
            seed: rules.seed,
        }
    }

    pub fn check(&self) -> Result<QuestRules, RulesError> {
        for (name, chance) in [("encounters", self.encounters), ("loot", self.loot)] {
            if !(0.0..=1.0).contains(&chance) {
                return Err(RulesError::NotAChance(name, chance));
            }
        }
        Ok(QuestRules {
            seed: self.seed,
            encounter_chance: self.encounters,
            loot_chance: self.loot,
            cast: Arc::new(Cast::parse(&self.cast)?),
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RulesError {
    #[error("{0:?}: {1} is not a chance from 0 to 1")]
    NotAChance(&'static str, f64),
    #[error("\"cast\": {0}")]
    Cast(#[from] CastError),
}
