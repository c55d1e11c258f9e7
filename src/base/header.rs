//! The two fields that open every JSON file. Readers check them first: another format or version
//! may well have another shape, and that is the better message.

use serde::Deserialize;

use crate::text::quoted;

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub struct Header {
    pub format: String,
    #[serde(deserialize_with = "crate::value::read_whole")]
    pub version: u64,
}

/// A kind of file, as this program writes it. Every earlier version is read too.
pub struct Kind {
    pub format: &'static str,
    pub version: u64,
    /// What messages call it, such as "a replay".
    pub called: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{field}\": {cause}")]
pub struct Mismatch {
    pub field: &'static str,
    pub cause: String,
}

impl Kind {
    pub fn check(&self, format: &str, version: u64) -> Result<(), Mismatch> {
        if format != self.format {
            let cause = format!("{} is not {}, which says {:?}", quoted(format), self.called, self.format);
            return Err(Mismatch { field: "format", cause });
        }
        if !(1..=self.version).contains(&version) {
            let cause = match self.version {
                1 => format!("this program reads version 1, not {version}"),
                newest => format!("this program reads versions 1 to {newest}, not {version}"),
            };
            return Err(Mismatch { field: "version", cause });
        }
        Ok(())
    }
}
