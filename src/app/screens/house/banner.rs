//! A room's name and its one line, which fade once there has been time to read them.

use std::fmt;

use crate::app::Course;
use crate::canvas::{Rect, TextStyle};
use crate::game::house::{CHAPTERS, ROOMS_PER_CHAPTER};
use crate::maze::Maze;
use crate::ui::Ui;

const SECONDS: f64 = 9.0;
const PADDING: f32 = 20.0;

/// Where a course lies.
pub struct Whereabouts(pub Course);

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Course::Room { number } = self.0 else { return write!(f, "{}", self.0) };
        let chapter =
            CHAPTERS[(number.saturating_sub(1) as usize / ROOMS_PER_CHAPTER).min(CHAPTERS.len() - 1)];
        write!(f, "{chapter} · {}", self.0)
    }
}

/// It lies over the floor, where it hides nothing to aim at, unless the foot of the screen `is_taken`.
pub fn show(ui: &mut Ui, course: Course, maze: &Maze, age: f64, is_taken: bool) {
    let (bounds, palette, decor) = (ui.bounds(), ui.palette, &maze.decor);
    // A generated room's name says no more than its course does.
    let name =
        if matches!(course, Course::Endless { .. } | Course::DailyPuzzle { .. }) { "" } else { &decor.name };
    if age >= SECONDS {
        return;
    }
    let (title, line) = (TextStyle { size: 22.0, ..palette.heading().centred() }, palette.body().centred());
    let caption = palette.caption().centred().coloured(palette.accent);
    let widest = ui
        .text_width(title, name)
        .max(ui.text_width(line, &decor.about))
        .max(ui.text_width(caption, Whereabouts(course)));
    let width = (widest + 4.0).min(bounds.w - 28.0 - 2.0 * PADDING).min(620.0);
    let name_height = if name.is_empty() { 0.0 } else { 28.0 };
    let about_height =
        if decor.about.is_empty() { 0.0 } else { ui.paragraph_height(width, line, &decor.about) };
    let (width, height) = (width + 2.0 * PADDING, 36.0 + name_height + about_height);
    // It keeps clear of the buttons along the top, and of the depth in the corner.
    let top = match (is_taken, bounds.w < 690.0) {
        (true, true) => 142.0,
        (true, false) => 78.0,
        (false, _) => bounds.h - height - if bounds.w < width + 260.0 { 52.0 } else { 14.0 },
    };
    let card = Rect::new((bounds.w - width) / 2.0, top, width, height);
    ui.opacity = (SECONDS - age).min(1.0) as f32;
    ui.plate(card, 14.0);
    let mut inside = card.inset_by(PADDING, 9.0);
    ui.text_in(inside.cut_top(18.0), caption, Whereabouts(course));
    ui.text_in(inside.cut_top(name_height), title, name);
    ui.paragraph(inside, line, &decor.about);
    ui.opacity = 1.0;
}
