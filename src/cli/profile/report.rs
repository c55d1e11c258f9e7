//! A profile with the conditions that it was taken in, as a table, CSV or JSON.

use std::fmt::Write;
use std::process::Command;

use serde::Serialize;

use super::Arguments;
use super::measure::DepthResult;
use crate::render::Renderer;

#[derive(Serialize)]
pub struct Report {
    cpu: String,
    simd: &'static str,
    threads: usize,
    width: usize,
    height: usize,
    frames: usize,
    seed: Option<u64>,
    target_fps: f64,
    /// The deepest of the depths timed whose 99th percentile frame holds the target.
    deepest_at_target: Option<u32>,
    pub results: Vec<DepthResult>,
}

impl Report {
    pub fn new(
        renderer: &Renderer,
        arguments: &Arguments,
        seed: Option<u64>,
        results: Vec<DepthResult>,
    ) -> Report {
        let holding = results.iter().filter(|result| result.p99_ms <= 1e3 / arguments.target_fps);
        Report {
            cpu: cpu_name(),
            simd: renderer.simd().name(),
            threads: rayon::current_num_threads(),
            width: arguments.size.width,
            height: arguments.size.height,
            frames: arguments.frames,
            seed,
            target_fps: arguments.target_fps,
            deepest_at_target: holding.map(|result| result.depth).max(),
            results,
        }
    }

    pub fn conditions(&self) -> String {
        let Report { cpu, simd, threads, width, height, frames, .. } = self;
        let plural = if *threads == 1 { "" } else { "s" };
        format!("{cpu}, {simd}, {threads} thread{plural}, {width}x{height}, {frames} frames a depth")
    }

    pub fn table(&self) -> String {
        let mut text = self.conditions()
            + "\n\ndepth  median ms  p99 ms    fps  cells visited  deepest bounce  picture changed\n";
        for DepthResult { depth, median_ms, p99_ms, cells_visited, deepest_bounce, changed } in &self.results
        {
            let changed = changed.map_or("-".to_owned(), |share| format!("{:.2}%", share * 100.0));
            let fps = 1e3 / median_ms;
            let _ = writeln!(
                text,
                "{depth:5} {median_ms:10.2} {p99_ms:7.2} {fps:6.0} {cells_visited:14} {deepest_bounce:15} {changed:>16}"
            );
        }
        let target = self.target_fps;
        text + &match self.deepest_at_target {
            Some(depth) => {
                format!("\nThe deepest of these that holds {target} fps in 99 frames of 100 is {depth}.\n")
            }
            None => {
                format!("\nNone of these holds {target} fps in 99 frames of 100; try a smaller --size.\n")
            }
        }
    }

    pub fn csv(&self) -> String {
        let mut text = String::from("depth,median_ms,p99_ms,cells_visited,deepest_bounce,changed\n");
        for DepthResult { depth, median_ms, p99_ms, cells_visited, deepest_bounce, changed } in &self.results
        {
            let changed = changed.map_or(String::new(), |share| format!("{share:.6}"));
            let _ = writeln!(
                text,
                "{depth},{median_ms:.4},{p99_ms:.4},{cells_visited},{deepest_bounce},{changed}"
            );
        }
        text
    }
}

/// The processor's own name where the system gives it, or else its architecture.
fn cpu_name() -> String {
    let linux = || {
        let listing = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(listing.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned())
    };
    let windows = || std::env::var("PROCESSOR_IDENTIFIER").ok();
    let mac = || {
        let asked = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(asked.stdout).ok().filter(|_| asked.status.success())
    };
    linux().or_else(windows).or_else(mac).as_deref().unwrap_or(std::env::consts::ARCH).trim().to_owned()
}
