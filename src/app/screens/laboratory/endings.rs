//! Shows what ended the sight lines: a bar of shares, and its legend.

use canvas::{Colour, Rect, TextStyle};
use render::probe::Ending;
use ui::{Share, Ui};

pub fn ending_colour(ending: Ending) -> Colour {
    Colour::hex([0x56b4e9, 0xe69f00, 0x8d82c4, 0xff5c8a][ending as usize])
}

fn ending_name(ending: Ending) -> &'static str {
    ["a pillar", "a matte wall", "the light running out", "the depth limit"][ending as usize]
}

pub fn endings_bar(ui: &mut Ui, mut rect: Rect, shares: [f64; 4]) {
    let width = rect.w;
    for (ending, share) in Ending::ALL.into_iter().zip(shares) {
        ui.rect(rect.cut_left(width * share as f32), ending_colour(ending));
    }
}

/// A line for each ending, with a column for each set of shares.
pub fn endings_table(ui: &mut Ui, mut rect: Rect, style: TextStyle, columns: &[[f64; 4]]) {
    let line = rect.h / 4.0;
    for ending in Ending::ALL {
        let mut row = rect.cut_top(line);
        ui.rect(row.cut_left(16.0).inset_by(0.0, line / 2.0 - 5.0).cut_left(10.0), ending_colour(ending));
        for shares in columns.iter().rev() {
            ui.text_in(row.cut_right(style.size * 4.2), style.right(), Share(shares[ending as usize]));
        }
        ui.text_in(row, style, ending_name(ending));
    }
}
