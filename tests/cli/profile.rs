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
    assert_eq!((plot.matches("<polyline").count(), plot.matches("<circle").count()), (3, 12));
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

#[test]
fn bad_values_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    refuse(folder.path(), "profile --depths 4,5000", &["5000", "4096"]);
    refuse(folder.path(), "profile --frames 0", &["0", "frames"]);
    refuse(folder.path(), "profile --simd mmx", &["mmx", "fallback"]);
}
