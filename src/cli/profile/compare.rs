//! Holds a profile against an earlier one, and says which differences exceed the noise of the two.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use base::json::with_other_fields;
use base::text::printable;
use files::{FileError, read_text};

use super::measure::DepthResult;

const MOST_BYTES: u64 = 16 << 20;
/// In bytes. A longer value is none that `profile` wrote, and is not worth parsing.
const LONGEST_CONDITION: usize = 4096;

/// What `profile --json` wrote, in this version or any before it.
#[derive(Deserialize)]
pub struct Earlier {
    results: Vec<EarlierResult>,
    /// The whole file, in which the conditions are looked up.
    #[serde(skip)]
    text: String,
}

#[derive(Deserialize)]
struct EarlierResult {
    depth: u32,
    median_ms: f64,
    noise_ms: Option<f64>,
}

#[derive(Serialize)]
pub struct Comparison {
    /// The conditions that are not the same, each as "name: earlier, now".
    differing: Vec<String>,
    results: Vec<Difference>,
}

#[derive(Serialize)]
struct Difference {
    depth: u32,
    earlier_ms: f64,
    median_ms: f64,
    /// Of the two runs together.
    noise_ms: f64,
    verdict: &'static str,
}

impl Earlier {
    /// It is read before the timing starts, and so is refused at once if it is of no use.
    pub fn read(path: &Path, depths: &[u32]) -> Result<Earlier, FileError> {
        let text = read_text(path, MOST_BYTES)?;
        let earlier: Earlier = serde_json::from_str(&text).map_err(|error| {
            FileError::content(path, format_args!("this is not what `profile --json` writes: {error}"))
        })?;
        if let Some(result) = earlier.results.iter().find(|result| result.median_ms <= 0.0) {
            return Err(FileError::content(path, format_args!("depth {} took no time", result.depth)));
        }
        if !earlier.results.iter().any(|result| depths.contains(&result.depth)) {
            let has: Vec<u32> = earlier.results.iter().map(|result| result.depth).collect();
            return Err(FileError::content(
                path,
                format_args!("none of its depths, {has:?}, is in --depths"),
            ));
        }
        Ok(Earlier { text, ..earlier })
    }

    fn differing(&self, conditions: &Value) -> Vec<String> {
        #[derive(Deserialize)]
        struct NoFields {}
        let mut differing = BTreeMap::new();
        let mut file = serde_json::Deserializer::from_str(&self.text);
        let read = with_other_fields(&mut file, |name, earlier| {
            let Some(now) = conditions.get(&name) else { return };
            let is_short = earlier.get().len() <= LONGEST_CONDITION;
            if !is_short || !Value::deserialize(&*earlier).is_ok_and(|earlier| earlier == *now) {
                let words = printable(format_args!("{name}: {earlier}, now {now}"));
                differing.insert(name, words);
            }
        });
        read.map(|NoFields {}| differing.into_values().collect()).unwrap_or_default()
    }

    pub fn compare(&self, conditions: &Value, results: &[DepthResult]) -> Comparison {
        let differences = results.iter().filter_map(|&DepthResult { depth, median_ms, noise_ms, .. }| {
            let earlier = self.results.iter().find(|earlier| earlier.depth == depth)?;
            // A result that states no noise is taken to have had as much as this one.
            let noise_ms = noise_ms + earlier.noise_ms.unwrap_or(noise_ms).abs();
            let verdict = match median_ms - earlier.median_ms {
                change if change > noise_ms => "slower",
                change if change < -noise_ms => "faster",
                _ => "within the noise",
            };
            Some(Difference { depth, earlier_ms: earlier.median_ms, median_ms, noise_ms, verdict })
        });
        Comparison { differing: self.differing(conditions), results: differences.collect() }
    }
}

impl Comparison {
    pub fn table(&self) -> String {
        let mut text = String::from("depth  earlier ms  now ms   change   noise  verdict\n");
        for Difference { depth, earlier_ms, median_ms, noise_ms, verdict } in &self.results {
            let [change, noise] = [median_ms - earlier_ms, *noise_ms].map(|part| part / earlier_ms * 100.0);
            let _ = writeln!(
                text,
                "{depth:5} {earlier_ms:11.2} {median_ms:7.2} {change:+7.1}% {noise:6.1}%  {verdict}"
            );
        }
        for condition in &self.differing {
            let _ = writeln!(text, "The two differ in {condition}.");
        }
        text
    }
}
