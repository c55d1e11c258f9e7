//! `profile`: the shape of its reports and the work that they count. No test judges a time.

use serde_json::Value;

use super::*;

const QUICK: &str = "profile --seed 7 --size 160x90 --frames 3";

#[test]
fn deeper_frames_visit_more_and_change_less() {
    let folder = tempfile::tempdir().unwrap();
    let output =
        succeed(folder.path(), &format!("{QUICK} --depths 0,4,1024,4096 --threads 1 --json --plot plot.svg"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let column = |field: &str| -> Vec<f64> {
        report["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result[field].as_f64().unwrap_or(f64::NAN))
            .collect()
    };
    assert_eq!(column("depth"), [0.0, 4.0, 1024.0, 4096.0]);
    assert_eq!(column("deepest_bounce")[..2], [0.0, 4.0]);
    assert!(column("cells_visited")[..3].is_sorted_by(|a, b| a < b));
    assert!(
        column("median_ms").iter().zip(column("p99_ms")).all(|(&median, p99)| median > 0.0 && median <= p99)
    );
    let changed = column("changed");
    assert!(changed[0].is_nan() && changed[1] > 0.3 && changed[3] < 0.001, "{changed:?}");
    assert!(report["threads"] == 1 && report["cpu"].is_string() && report["simd"].is_string());
    let plot = std::fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert_eq!((plot.matches("<polyline").count(), plot.matches("<circle").count()), (4, 16));
}

#[test]
fn it_prints_a_table_or_csv() {
    let folder = tempfile::tempdir().unwrap();
    let text = |options: &str| {
        String::from_utf8(succeed(folder.path(), &format!("{QUICK} --depths 8,2 {options}")).stdout).unwrap()
    };
    let csv = text("--csv --bare --pose 0.5,0.3,30");
    assert_eq!(
        csv.lines().map(|line| line.split(',').next().unwrap()).collect::<Vec<_>>(),
        ["depth", "8", "2"]
    );
    assert!(text("--simd fallback").contains(", fallback, "));
}

fn json(folder: &std::path::Path, options: &str) -> Value {
    serde_json::from_slice(&succeed(folder, &format!("{QUICK} {options} --json")).stdout).unwrap()
}

#[test]
fn the_share_cut_short_is_that_of_the_surface_pass() {
    let folder = tempfile::tempdir().unwrap();
    let mut shares = Vec::new();
    for view in ["--pitch 0", "--pitch 12 --no-body", "--bare"] {
        let view = format!("--pose 0.5,0.3,30 {view}");
        let share =
            json(folder.path(), &format!("{view} --depths 2"))["results"][0]["cut_short"].as_f64().unwrap();
        succeed(
            folder.path(),
            &format!("render --seed 7 --size 160x90 {view} --depth 2 --pass surface -o s.png"),
        );
        let file = std::io::Cursor::new(std::fs::read(folder.path().join("s.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
        let limited = bytes.iter().step_by(channels).filter(|&&surface| surface == 0).count();
        assert!((share - limited as f64 / (160.0 * 90.0)).abs() < 1e-12, "{view}");
        shares.push(share);
    }
    assert!(shares[0] > 0.01 && shares[0] != shares[1] && shares[0] < shares[2], "{shares:?}");
}

#[test]
fn duller_mirrors_end_sight_lines_sooner_and_the_table_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let report = json(folder.path(), "--bare --depths 2,1024 --reflectance 50%");
    let [shallow, deep] = [0, 1].map(|index| &report["results"][index]);
    assert!(shallow["endings"]["limit"] == 1.0 && deep["endings"]["light"] == 1.0);
    // Half to the eighth is the last 256th.
    assert!((7..=8).contains(&deep["deepest_bounce"].as_u64().unwrap()), "{deep}");
    let stages: f64 = deep["stages_ms"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
    assert!((stages / deep["median_ms"].as_f64().unwrap() - 1.0).abs() < 1e-9);

    let options = "--depths 2,1024 --reflectance 0.5 --target-fps 0.1 --thread-counts 1,2";
    let table = String::from_utf8(succeed(folder.path(), &format!("{QUICK} {options}")).stdout).unwrap();
    assert!(
        table.contains("the light runs out first") && table.contains("speed-up, at depth 1024"),
        "{table}"
    );
    assert!(table.lines().last().unwrap().starts_with("Use depth 1024: it holds 0.1 fps"), "{table}");
}

#[test]
fn a_difference_counts_only_beyond_the_noise() {
    let folder = tempfile::tempdir().unwrap();
    // The first is as the first release wrote it. No run takes a year, nor is that noisy.
    let earlier = r#"{"width": 99, "results": [{"depth": 1, "median_ms": 3e10, "p99_ms": 3e10},
        {"depth": 2, "median_ms": 3e10, "noise_ms": 4e10}, {"depth": 9, "median_ms": 1}]}"#;
    std::fs::write(folder.path().join("old.json"), format!("\u{feff}{earlier}")).unwrap();
    let report = json(folder.path(), "--depths 1,2,3 --compare old.json");
    let results = report["comparison"]["results"].as_array().unwrap();
    assert_eq!(
        results.iter().map(|result| &result["verdict"]).collect::<Vec<_>>(),
        ["faster", "within the noise"]
    );
    assert_eq!(report["comparison"]["differing"], serde_json::json!(["width: 99, now 160"]));

    std::fs::write(folder.path().join("new.json"), report.to_string()).unwrap();
    let again = json(folder.path(), "--depths 1,2,3 --compare new.json");
    assert_eq!(again["comparison"]["differing"], serde_json::json!([]));
}

#[test]
fn bad_values_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    refuse(folder.path(), "profile --depths 4,5000", &["5000", "4096"]);
    refuse(folder.path(), "profile --frames 0", &["0", "frames"]);
    refuse(folder.path(), "profile --simd mmx", &["mmx", "fallback"]);
    refuse(folder.path(), "profile --reflectance 1.5", &["1.5", "reflectance"]);
    refuse(folder.path(), "profile --thread-counts 1,0", &["0", "thread-counts"]);
    refuse(folder.path(), "profile --compare none.json", &["cannot read", "none.json"]);
    for (text, cause) in [
        ("depth,median_ms", "profile --json"),
        (r#"{"format": "mirror-maze"}"#, "results"),
        (r#"{"results": [{"depth": 3, "median_ms": 2}]}"#, "--depths"),
        (r#"{"results": [{"depth": 4, "median_ms": 0}]}"#, "no time"),
    ] {
        std::fs::write(folder.path().join("old.json"), text).unwrap();
        refuse(folder.path(), "profile --compare old.json", &["old.json", cause]);
    }
}
