//! A profile with the conditions that it was taken in, as a table, CSV or JSON.

use std::fmt::Write;
use std::process::Command;

use serde::Serialize;

use app::{Advice, Trial};
use render::Renderer;
use ui::Share;

use super::Arguments;
use super::compare::{Comparison, Earlier};
use super::measure::{DepthResult, Endings, Stages, ThreadResult};

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    conditions: Conditions,
    target_fps: f64,
    /// The deepest of the depths timed whose 99th percentile frame holds the target.
    deepest_at_target: Option<u32>,
    advised_depth: Option<u32>,
    advice: String,
    pub results: Vec<DepthResult>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_threads: Vec<ThreadResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison>,
}

/// All that the times depend on.
#[derive(Serialize)]
struct Conditions {
    cpu: String,
    simd: &'static str,
    threads: usize,
    width: usize,
    height: usize,
    frames: usize,
    seed: Option<u64>,
    theme: String,
    pose: Option<[f64; 3]>,
    pitch: f64,
    reflectance: f64,
    turbo: bool,
    bare: bool,
    body: bool,
}

impl Report {
    pub fn new(
        renderer: &Renderer,
        arguments: &Arguments,
        seed: Option<u64>,
        results: Vec<DepthResult>,
        earlier: Option<&Earlier>,
    ) -> Report {
        let conditions = Conditions {
            cpu: cpu_name(),
            simd: renderer.simd().name(),
            threads: rayon::current_num_threads(),
            width: arguments.size.width,
            height: arguments.size.height,
            frames: arguments.frames,
            seed,
            theme: renderer.theme().name.to_string(),
            pose: arguments.pose.map(|pose| [pose.position.x, pose.position.y, pose.heading]),
            pitch: arguments.pitch,
            reflectance: (arguments.reflectance * 1e6).round() / 1e6,
            turbo: arguments.turbo,
            bare: arguments.bare,
            body: !arguments.no_body,
        };
        let trial = |result: &DepthResult| Trial {
            depth: result.depth,
            slow_ms: result.p99_ms,
            cut_short: result.cut_short,
        };
        let trials: Vec<Trial> = results.iter().map(trial).collect();
        let advice = Advice::new(&trials, arguments.target_fps, [conditions.width, conditions.height]);
        Report {
            comparison: earlier.map(|earlier| earlier.compare(&serde_json::json!(conditions), &results)),
            conditions,
            target_fps: arguments.target_fps,
            deepest_at_target: advice.deepest.map(|trial| trial.depth),
            advised_depth: advice.best.map(|trial| trial.depth),
            advice: advice.to_string(),
            results,
            by_threads: Vec::new(),
        }
    }

    pub fn conditions(&self) -> String {
        let Conditions { cpu, simd, threads, width, height, frames, .. } = &self.conditions;
        let plural = if *threads == 1 { "" } else { "s" };
        format!("{cpu}, {simd}, {threads} thread{plural}, {width}x{height}, {frames} frames a depth")
    }

    pub fn table(&self) -> String {
        let share = |share: &f64| Share(*share).to_string();
        let mut text = self.conditions()
            + "\n\ndepth  median ms  p99 ms    fps  cells visited  deepest bounce  cut short\n";
        for DepthResult { depth, median_ms, p99_ms, cells_visited, deepest_bounce, cut_short, .. } in
            &self.results
        {
            let fps = 1e3 / median_ms;
            let cut_short = share(cut_short);
            let _ = writeln!(
                text,
                "{depth:5} {median_ms:10.2} {p99_ms:7.2} {fps:6.0} {cells_visited:14} {deepest_bounce:15} {cut_short:>10}"
            );
        }
        text += "\n            ms by stage           sight lines ended by\n";
        text += "depth   walk  shade  objects    pillar    wall   light   limit\n";
        for DepthResult { depth, stages_ms: Stages { walk, shade, objects }, endings, .. } in &self.results {
            let Endings { pillar, wall, light, limit } = endings;
            let [pillar, wall, light, limit] = [pillar, wall, light, limit].map(share);
            let _ = writeln!(
                text,
                "{depth:5} {walk:6.2} {shade:6.2} {objects:8.2} {pillar:>9} {wall:>7} {light:>7} {limit:>7}"
            );
        }
        if let Some(first) = self.by_threads.first() {
            let _ = writeln!(text, "\nthreads  median ms  speed-up, at depth {}", first.depth);
        }
        for ThreadResult { threads, median_ms, speedup, .. } in &self.by_threads {
            let _ = writeln!(text, "{threads:7} {median_ms:10.2} {speedup:9.2}");
        }
        if let Some(comparison) = &self.comparison {
            let _ = write!(text, "\n{}", comparison.table());
        }
        text.push('\n');
        let deepest = self.results.iter().max_by_key(|result| result.depth);
        if let Some(DepthResult { depth, deepest_bounce, endings, .. }) =
            deepest.filter(|result| result.deepest_bounce < result.depth)
        {
            let cause = if endings.light > 0.0 {
                "the light runs out"
            } else {
                "pillars and walls end every sight line"
            };
            let _ = writeln!(text, "Depth {depth} reaches only {deepest_bounce} bounces: {cause} first.");
        }
        if let (Some(depth), target) = (self.deepest_at_target, self.target_fps) {
            let _ = writeln!(
                text,
                "The deepest of these that holds {target} fps in 99 frames of 100 is {depth}."
            );
        }
        text + &self.advice + "\n"
    }

    pub fn csv(&self) -> String {
        let mut text = String::from(
            "depth,median_ms,p99_ms,cells_visited,deepest_bounce,changed,cut_short,noise_ms,\
             walk_ms,shade_ms,objects_ms,ended_by_pillar,ended_by_wall,ended_by_light,ended_by_limit\n",
        );
        for result in &self.results {
            let DepthResult {
                depth,
                median_ms,
                p99_ms,
                cells_visited,
                deepest_bounce,
                cut_short,
                noise_ms,
                ..
            } = result;
            let changed = result.changed.map_or(String::new(), |share| format!("{share:.6}"));
            let Stages { walk, shade, objects } = result.stages_ms;
            let Endings { pillar, wall, light, limit } = result.endings;
            let _ = writeln!(
                text,
                "{depth},{median_ms:.4},{p99_ms:.4},{cells_visited},{deepest_bounce},{changed},{cut_short:.6},\
                 {noise_ms:.4},{walk:.4},{shade:.4},{objects:.4},{pillar:.6},{wall:.6},{light:.6},{limit:.6}"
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
