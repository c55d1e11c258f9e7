//! What a reader does not need of a file, it skips without building.

use std::sync::atomic::Ordering::Relaxed;

use storage::{formats, parse_backup};

use super::{LIVE_BYTES, PEAK_BYTES, alone};

type Reader = fn(&str) -> bool;

#[test]
fn a_field_that_is_ignored_takes_no_more_memory_than_its_text() {
    let readers: [(&str, Reader); 7] = [
        (include_str!("../fixtures/maze-v1.json"), |text| maze::format::parse(text).is_ok()),
        (include_str!("../fixtures/maze-v2.json"), |text| maze::format::parse(text).is_ok()),
        (include_str!("../fixtures/replay-quest-v1.json"), |text| game::format::parse(text).is_ok()),
        (include_str!("../fixtures/progress-v2.json"), |text| formats::parse_progress(text).is_ok()),
        (include_str!("../fixtures/save-v2.json"), |text| formats::parse_run(text).is_ok()),
        (include_str!("../fixtures/draft-v1.json"), |text| formats::parse_draft(text).is_ok()),
        (include_str!("../fixtures/backup-v2.json"), |text| parse_backup(text).is_ok()),
    ];
    let ballast = format!("\"notes\": [{}0], \"format\"", r#"{"a":0},"#.repeat(50_000));
    alone(|| {
        for (sample, read) in readers {
            // Each object that says its format is a file of its own, or one inside another.
            for (at, mark) in sample.match_indices("\"format\"") {
                let text = format!("{}{ballast}{}", &sample[..at], &sample[at + mark.len()..]);
                let before = LIVE_BYTES.load(Relaxed);
                PEAK_BYTES.store(before, Relaxed);
                assert!(read(&text));
                let taken = PEAK_BYTES.load(Relaxed) - before;
                assert!(taken < 4 * text.len(), "{taken} bytes, at {at} of {sample:.50}");
            }
        }
    });
}
