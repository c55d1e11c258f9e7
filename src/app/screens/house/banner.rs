//! A room's name and its one line, which fade once there has been time to read them.

use std::fmt;

use glam::vec2;

use canvas::TextStyle;
use game::house::campaign::{chapter_of, is_side_room};
use game::progress::Course;
use maze::Maze;
use ui::Ui;

use crate::screens::play::HudLayout;

const SECONDS: f64 = 9.0;
const PADDING: f32 = 20.0;
const WIDEST: f32 = 620.0;

/// Where a course lies.
pub struct Whereabouts(pub Course);

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Course::Room { number } if let Some(chapter) = chapter_of(number) => {
                write!(f, "{}{}", chapter.name, if is_side_room(number) { " · a side room" } else { "" })
            }
            Course::Challenge { .. } => f.write_str("Against the clock"),
            course => write!(f, "{course}"),
        }
    }
}

/// `age` is in the run's own time, so that a run which is carried on does not show it again.
pub fn show(ui: &mut Ui, course: Course, maze: &Maze, age: f64, layout: &mut HudLayout) {
    let palette = ui.palette;
    let decor = &maze.decor;
    // A generated room's name says no more than its course does.
    let name =
        if matches!(course, Course::Endless { .. } | Course::DailyPuzzle { .. }) { "" } else { &decor.name };
    if !(0.0..SECONDS).contains(&age) {
        return;
    }
    let title = TextStyle { size: 22.0, ..palette.heading().centred() };
    let line = palette.body().centred();
    let caption = palette.caption().centred().coloured(palette.accent);
    // Only the line about the room can wrap.
    let narrowest = ui.text_width(title, name).max(ui.text_width(caption, Whereabouts(course))) + 1.0;
    let widest = narrowest.max(ui.text_width(line, &decor.about));
    let name_height = if name.is_empty() { 0.0 } else { 28.0 };
    let card = layout.card(|room| {
        let width = (widest + 4.0).min(room - 2.0 * PADDING).min(WIDEST);
        let about_height =
            if decor.about.is_empty() { 0.0 } else { ui.paragraph_height(width, line, &decor.about) };
        vec2(width.max(narrowest.min(ui.bounds().w * 0.7)) + 2.0 * PADDING, 36.0 + name_height + about_height)
    });
    let Some(card) = card else { return };
    ui.opacity = (SECONDS - age).min(1.0) as f32;
    ui.plate(card, 14.0);
    let mut inside = card.inset_by(PADDING, 9.0);
    ui.text_in(inside.cut_top(18.0), caption, Whereabouts(course));
    ui.text_in(inside.cut_top(name_height), title, name);
    ui.paragraph(inside, line, &decor.about);
    ui.opacity = 1.0;
}
