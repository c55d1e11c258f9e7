//! The kinds of monster: their stats, their ways and their figures. A cast is always valid.

use std::sync::{Arc, LazyLock};

use super::cast_file::{CastError, read_species};
use super::species::Species;

const BUILT_IN: &str = assets::CAST;

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    kinds: Vec<Species>,
    guardian: usize,
    /// A recording carries its cast, so that editing the file spoils no save.
    text: String,
}

impl Cast {
    pub const MAX_FILE_BYTES: u64 = 1 << 20;

    pub fn built_in() -> Arc<Cast> {
        static CAST: LazyLock<Arc<Cast>> =
            LazyLock::new(|| Arc::new(Cast::parse(BUILT_IN).expect("the tests read the built-in cast")));
        CAST.clone()
    }

    /// The error names the entry at fault and the cause.
    pub fn parse(text: &str) -> Result<Cast, CastError> {
        let kinds = read_species(text)?;
        let mut guardians = kinds.iter().enumerate().filter(|(_, kind)| kind.guardian);
        let (guardian, first) = guardians.next().ok_or(CastError::NoGuardian)?;
        if let Some((place, second)) = guardians.next() {
            let name = second.name.clone();
            let first = first.name.clone();
            return Err(CastError::SecondGuardian { number: place + 1, name, first });
        }
        let cast = Cast { kinds, guardian, text: text.to_owned() };
        if cast.met_at(0).next().is_none() {
            return Err(CastError::NoFirstFight);
        }
        Ok(cast)
    }

    pub fn kinds(&self) -> &[Species] {
        &self.kinds
    }

    /// The guardian's place in [`Cast::kinds`].
    pub fn guardian(&self) -> usize {
        self.guardian
    }

    /// The places of the kinds that can turn up in an ambush of this rank.
    pub fn met_at(&self, rank: u32) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&place| place != self.guardian && self.kinds[place].rank <= rank)
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
