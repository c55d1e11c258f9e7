//! This build against another, through `profile`: `cargo bench --bench race -- PATH/TO/mirror-maze`.
//!
//! The two take turns over short tours, and each ratio is the median over those rounds.

use std::process::Command;

/// On a shared machine, the median of a few rounds moves by a tenth from run to run.
const ROUNDS: usize = 21;
const KALEIDOSCOPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/mazes/kaleidoscope.json");

fn main() {
    let Some(other) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return println!("Name the program to race against.");
    };
    println!(
        "1920x1080, depth 64, one thread\n{:24}{:>9}{:>9}{:>7}  range",
        "", "other ms", "this ms", "ratio"
    );
    let cases: [(&str, &[&str]); 6] = [
        ("palace", &["--seed=7"]),
        ("neon", &["--seed=7", "--theme=neon"]),
        ("crystal", &["--seed=7", "--theme=crystal"]),
        ("kaleidoscope", &["--maze", KALEIDOSCOPE]),
        ("palace, AVX2", &["--seed=7", "--simd=avx2"]),
        ("palace, SSE4.2", &["--seed=7", "--simd=sse4.2"]),
    ];
    for (name, flags) in cases {
        let round = |_| Some([profile(&other, flags)?, profile(env!("CARGO_BIN_EXE_mirror-maze"), flags)?]);
        // A processor may lack an instruction set.
        let Some(rounds) = (0..ROUNDS).map(round).collect::<Option<Vec<_>>>() else { continue };
        let sorted = |value: fn(&[f64; 2]) -> f64| {
            let mut values: Vec<f64> = rounds.iter().map(value).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        let [theirs, ours, ratios] =
            [sorted(|times| times[0]), sorted(|times| times[1]), sorted(|times| times[0] / times[1])];
        let middle = ROUNDS / 2;
        let least = ratios[0];
        let most = ratios[ROUNDS - 1];
        println!(
            "{name:24}{:9.1}{:9.1}{:7.2}  {least:.2} to {most:.2}",
            theirs[middle], ours[middle], ratios[middle]
        );
    }
}

/// The median frame of a tour, in milliseconds.
fn profile(program: &str, flags: &[&str]) -> Option<f64> {
    let arguments = ["profile", "--json", "--depths=64", "--threads=1", "--frames=21"];
    let output = Command::new(program).args(arguments).args(flags).output().expect("the program starts");
    serde_json::from_slice::<serde_json::Value>(&output.stdout).ok()?["results"][0]["median_ms"].as_f64()
}
