//! A room's name and its one line, which fade once there has been time to read them.

use std::fmt;

use crate::app::Course;
use crate::canvas::Rect;
use crate::game::house::{CHAPTERS, ROOMS_PER_CHAPTER};
use crate::maze::Maze;
use crate::ui::Ui;

const SECONDS: f64 = 5.0;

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

pub fn show(ui: &mut Ui, course: Course, maze: &Maze, age: f64) {
    let (bounds, palette, decor) = (ui.bounds(), ui.palette, &maze.decor);
    // A generated room's name says no more than its course does.
    let name =
        if matches!(course, Course::Endless { .. } | Course::DailyPuzzle { .. }) { "" } else { &decor.name };
    if age >= SECONDS {
        return;
    }
    let (title, line) = (palette.heading().centred(), palette.body().centred());
    let caption = palette.caption().centred().coloured(palette.accent);
    let widest = ui
        .text_width(title, name)
        .max(ui.text_width(line, &decor.about))
        .max(ui.text_width(caption, Whereabouts(course)));
    let width = (widest + 4.0).min(bounds.w - 76.0).min(520.0);
    let name_height = if name.is_empty() { 0.0 } else { 36.0 };
    let about_height =
        if decor.about.is_empty() { 0.0 } else { ui.paragraph_height(width, line, &decor.about) };
    let top = if bounds.w < 690.0 { 146.0_f32.min(bounds.h * 0.22) } else { 78.0 };
    let card =
        Rect::new((bounds.w - width) / 2.0 - 24.0, top, width + 48.0, 42.0 + name_height + about_height);
    ui.opacity = (SECONDS - age).min(1.0) as f32;
    ui.plate(card, 14.0);
    let mut inside = card.inset_by(24.0, 12.0);
    ui.text_in(inside.cut_top(18.0), caption, Whereabouts(course));
    ui.text_in(inside.cut_top(name_height), title, name);
    ui.paragraph(inside, line, &decor.about);
    ui.opacity = 1.0;
}
