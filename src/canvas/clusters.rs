//! Cuts a line into clusters, which are drawn whole and between which it may be broken, and puts them
//! in the order in which they are seen.

use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use crate::fonts::is_embedded;

/// In letters. A longer word is cut, so that a line can be broken in it.
const LONGEST_WORD: usize = 16;
const BRACKETS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];

/// In the order of reading: each letter that the embedded font has, and each word that it cannot set.
pub fn clusters(text: &str) -> impl Iterator<Item = &str> {
    // Nearly every line is all embedded, and then needs no search for its words.
    let is_plain = text.chars().all(is_embedded);
    let plain = is_plain.then_some(text);
    let words = (!is_plain).then(|| text.split_word_bounds()).into_iter().flatten();
    plain.into_iter().chain(words).flat_map(move |mut word| {
        let is_plain = is_plain || word.chars().all(is_embedded);
        std::iter::from_fn(move || {
            let first = word.chars().next()?;
            let end = match is_plain {
                true => first.len_utf8(),
                false => word.graphemes(true).take(LONGEST_WORD).map(str::len).sum(),
            };
            let (cluster, rest) = word.split_at(end);
            word = rest;
            Some(cluster)
        })
    })
}

/// Visits a line's clusters from left to right.
pub fn from_left_to_right(text: &str, mut visit: impl FnMut(&str)) {
    let may_be_reversed = |letter| matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}' | '\u{10800}'..='\u{1efff}');
    if !text.contains(may_be_reversed) {
        return clusters(text).for_each(visit);
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let clusters: Vec<&str> = clusters(&text[run]).collect();
        if is_reversed {
            clusters.into_iter().rev().map(mirrored).for_each(&mut visit);
        } else {
            clusters.into_iter().for_each(&mut visit);
        }
    }
}

fn mirrored(cluster: &str) -> &str {
    let other = |&[open, close]: &[&'static str; 2]| match cluster {
        _ if cluster == open => Some(close),
        _ => (cluster == close).then_some(open),
    };
    BRACKETS.iter().find_map(other).unwrap_or(cluster)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_seen(text: &str) -> Vec<String> {
        let mut seen = Vec::new();
        from_left_to_right(text, |cluster| seen.push(cluster.to_owned()));
        seen
    }

    #[test]
    fn joined_letters_stay_together_and_ideographs_do_not() {
        assert_eq!(as_seen("é1 鏡の迷路"), ["é", "1", " ", "鏡", "の", "迷", "路"]);
        assert_eq!(as_seen("दर्पण 👩‍🔬"), ["दर्पण", " ", "👩‍🔬"]);
    }

    #[test]
    fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
        assert_eq!(as_seen("מבוך (12) גדול"), ["גדול", " ", "(", "1", "2", ")", " ", "מבוך"]);
        assert_eq!(as_seen("A: מבוך גדול"), ["A", ":", " ", "גדול", " ", "מבוך"]);
    }
}
