//! Draws a profile as SVG: frame time, work and the share cut short against depth, side by side.

use std::fmt::Write;

use ui::axis_step;

use super::measure::DepthResult;
use super::report::Report;

const CHART_WIDTH: f64 = 290.0;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 304.0;

struct Series {
    name: &'static str,
    /// Colour is not the only cue: the series differ in dashes too.
    stroke: &'static str,
    value: fn(&DepthResult) -> f64,
}

pub fn svg(report: &Report) -> String {
    let mut results: Vec<&DepthResult> = report.results.iter().collect();
    results.sort_by_key(|result| result.depth);
    let conditions = report.conditions().replace('&', "&amp;").replace('<', "&lt;");
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="1100" height="360" viewBox="0 0 1100 360" font-family="sans-serif" font-size="12" fill="#334">
<rect width="1100" height="360" fill="#fff"/>
<text x="64" y="26" font-size="16" font-weight="bold">What reflection depth costs, and what it buys</text>
<text x="64" y="44">{conditions}</text>
"##
    );
    let time = [
        Series {
            name: "median frame, ms",
            stroke: r##"stroke="#1f6fd0""##,
            value: |result| result.median_ms,
        },
        Series {
            name: "99th percentile",
            stroke: r##"stroke="#d0661f" stroke-dasharray="5 3""##,
            value: |result| result.p99_ms,
        },
    ];
    let work = [Series {
        name: "cells visited",
        stroke: r##"stroke="#1f8f5f""##,
        value: |result| result.cells_visited as f64,
    }];
    let loss = [Series {
        name: "picture cut short, %",
        stroke: r##"stroke="#c22d68""##,
        value: |result| result.cut_short * 100.0,
    }];
    chart(&mut svg, 64.0, &results, &time);
    chart(&mut svg, 424.0, &results, &work);
    chart(&mut svg, 784.0, &results, &loss);
    svg + "</svg>\n"
}

fn chart(svg: &mut String, left: f64, results: &[&DepthResult], all_series: &[Series]) {
    let values = all_series.iter().flat_map(|series| results.iter().map(|result| (series.value)(result)));
    let highest = values.fold(1e-3, f64::max);
    let step = axis_step(highest, 5);
    let lines = (highest / step).ceil();
    let deepest = results.last().map_or(1, |result| result.depth.max(1));
    let x = |depth: u32| left + CHART_WIDTH * f64::from(depth).ln_1p() / f64::from(deepest).ln_1p();
    let y = |value: f64| BOTTOM - (BOTTOM - TOP) * value / (lines * step);
    for value in (0..=lines as u32).map(|line| f64::from(line) * step) {
        let _ = writeln!(
            svg,
            r##"<path d="M{left} {0:.1}h{CHART_WIDTH}" stroke="#dde"/><text x="{1}" y="{0:.1}" dy="4" text-anchor="end">{2}</text>"##,
            y(value),
            left - 8.0,
            value as f32
        );
    }
    let mut labelled = f64::MIN;
    for result in results {
        if x(result.depth) - labelled >= 22.0 {
            labelled = x(result.depth);
            let _ = writeln!(
                svg,
                r#"<text x="{labelled:.1}" y="{}" text-anchor="middle">{}</text>"#,
                BOTTOM + 18.0,
                result.depth
            );
        }
    }
    let _ = writeln!(
        svg,
        r#"<text x="{}" y="{}" text-anchor="middle">depth (logarithmic)</text>"#,
        left + CHART_WIDTH / 2.0,
        BOTTOM + 40.0
    );
    for (legend, Series { name, stroke, value }) in
        (0..).map(|index| left + f64::from(index) * 160.0).zip(all_series)
    {
        let _ = writeln!(
            svg,
            r#"<path d="M{legend} 66h22" stroke-width="2" {stroke}/><text x="{}" y="70">{name}</text>"#,
            legend + 28.0
        );
        let points: Vec<(f64, f64)> =
            results.iter().map(|result| (x(result.depth), y(value(result)))).collect();
        let line: String = points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let _ = writeln!(svg, r#"<polyline points="{line}" fill="none" stroke-width="2" {stroke}/>"#);
        for (x, y) in points {
            let _ = writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5"/>"#);
        }
    }
}
