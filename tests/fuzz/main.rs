//! A seeded mutation fuzzer over every reader. A file must be refused with a reason, or else be
//! fit to use: each reader's test goes on to play with, draw or rewrite what it accepts.
//!
//! `MIRROR_MAZE_FUZZ_SECONDS=180 cargo test --test fuzz -- --nocapture` runs each for that long,
//! and `MIRROR_MAZE_FUZZ_SEED` picks other cases.

mod mutation;
mod readers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use maze::random::Random;
use storage::text;

const QUICK_CASES: u64 = 1000;

/// `read` is given a text and the count of those accepted so far, by which it can ration slow checks.
fn fuzz(
    name: &str,
    samples: &[&str],
    mut read: impl FnMut(&str, u64) -> Result<(), Box<dyn std::error::Error>>,
) {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let (seconds, seed) =
        (setting("MIRROR_MAZE_FUZZ_SECONDS"), setting("MIRROR_MAZE_FUZZ_SEED").unwrap_or(0));
    samples.iter().for_each(|sample| read(sample, 0).expect("the samples are sound"));
    let samples: Vec<Vec<u8>> = samples.iter().map(|sample| sample.as_bytes().into()).collect();
    // Mutants that are accepted breed, so a long run strays far from the samples.
    let mut pool = samples.clone();
    let mut random = Random::new(seed, name);
    let (started, mut cases, mut accepted) = (Instant::now(), 0, 0);
    while seconds.map_or(cases < QUICK_CASES, |seconds| started.elapsed().as_secs() < seconds) {
        cases += 1;
        let mut bytes = random.pick(&pool).unwrap().clone();
        (0..=random.below(3)).for_each(|_| mutation::mutate(&mut bytes, &samples, &mut random));
        match catch_unwind(AssertUnwindSafe(|| read(&text::decode(&bytes)?, accepted))) {
            Ok(Ok(())) => {
                accepted += 1;
                if pool.len() == samples.len() + 32 {
                    pool.remove(samples.len());
                }
                pool.push(bytes);
            }
            Ok(Err(reason)) if !reason.to_string().trim().is_empty() => {}
            _ => {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}-{seed}-{cases}"));
                fs::write(&path, bytes).unwrap();
                panic!("the {name} reader panicked, or gave no reason, on {}", path.display());
            }
        }
    }
    println!("{name}: {cases} cases, {accepted} accepted");
    assert!(accepted > cases / 100 && accepted < cases, "the mutations test nothing");
}
