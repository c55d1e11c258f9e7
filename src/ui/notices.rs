//! Messages that come and go over any screen: one piece of news, and problems below it.

use std::fmt::{Display, Write};

use glam::{Vec2, vec2};

use canvas::{Icon, Rect, TextStyle};

use crate::{GAP, Ui};

const NEWS_SECONDS: f64 = 3.5;
const SECONDS_PER_LETTER: f64 = 0.02;
const PROBLEM_SECONDS: f64 = 14.0;
const MOST_PROBLEMS: usize = 3;
const MOST_LETTERS: usize = 400;
/// All in points.
const PADDING: Vec2 = vec2(20.0, 10.0);
const ICON_WIDTH: f32 = 32.0;
const NARROWEST_TEXT: f32 = 40.0;
const WIDEST_TEXT: f32 = 620.0;
const RADIUS: f32 = 21.0;

#[derive(Clone, Debug)]
pub struct Notices {
    /// Empty when there is none. It keeps its memory, for news comes in mid-play.
    news: Notice,
    problems: Vec<Notice>,
    /// The time last given to [`Notices::expire`].
    now: f64,
}

#[derive(Clone, Debug)]
struct Notice {
    text: String,
    until: f64,
    is_problem: bool,
}

impl Notice {
    fn style(&self, ui: &Ui) -> TextStyle {
        if self.is_problem { ui.palette.body() } else { ui.palette.body().centred() }
    }

    /// The size of its card, given a width to wrap in.
    fn size(&self, ui: &mut Ui, room: f32) -> Vec2 {
        let style = self.style(ui);
        let margins = 2.0 * PADDING + vec2(if self.is_problem { ICON_WIDTH } else { 0.0 }, 0.0);
        let room = (room - margins.x).clamp(NARROWEST_TEXT, WIDEST_TEXT);
        // The spare points keep a rounding error from wrapping the last word.
        let width = (ui.text_width(style, &self.text) + 2.0).min(room);
        vec2(width, ui.paragraph_height(width, style, &self.text)) + margins
    }

    fn draw(&self, ui: &mut Ui, card: Rect) {
        let palette = ui.palette;
        let style = self.style(ui);
        ui.rounded(card, RADIUS, palette.panel.alpha(0.7));
        ui.plate(card, RADIUS);
        let mut inside = card.inset_by(PADDING.x, PADDING.y);
        if self.is_problem {
            ui.outline(card, RADIUS, 2.0, palette.bad);
            ui.icon(Icon::Warning, inside.cut_left(ICON_WIDTH).at(0.3, 0.5), 22.0, palette.bad);
        }
        ui.paragraph(inside, style, &self.text);
    }
}

impl Default for Notices {
    fn default() -> Notices {
        Notices {
            news: Notice { text: String::with_capacity(512), until: 0.0, is_problem: false },
            problems: Vec::new(),
            now: 0.0,
        }
    }
}

impl Notices {
    /// Shows a line for a few seconds, in place of the last.
    pub fn tell(&mut self, text: impl Display) {
        self.news.text.clear();
        let _ = write!(self.news.text, "{text}");
        self.news.until = self.now + NEWS_SECONDS + self.news.text.len() as f64 * SECONDS_PER_LETTER;
    }

    /// Shows a problem, for longer.
    pub fn warn(&mut self, text: impl Display) {
        let text: String = text.to_string().chars().take(MOST_LETTERS).collect();
        self.problems.retain(|problem| problem.text != text);
        self.problems.drain(..self.problems.len().saturating_sub(MOST_PROBLEMS - 1));
        self.problems.push(Notice { text, until: self.now + PROBLEM_SECONDS, is_problem: true });
    }

    /// Drops the news, which the next screen would make stale.
    pub fn hush(&mut self) {
        self.news.text.clear();
    }

    /// Drops what has had its time. Returns whether there was any.
    pub fn expire(&mut self, now: f64) -> bool {
        self.now = now;
        let before = self.showing().count();
        self.problems.retain(|problem| problem.until > now);
        if self.news.until <= now {
            self.hush();
        }
        self.showing().count() != before
    }

    pub fn next_change(&self) -> Option<f64> {
        self.showing().map(|notice| (notice.until - self.now).max(0.0)).min_by(f64::total_cmp)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.showing().map(|notice| notice.text.as_str())
    }

    /// The size of all the cards together, given a width to wrap in.
    pub fn size(&self, ui: &mut Ui, room: f32) -> Vec2 {
        let cards = self.showing().map(|notice| notice.size(ui, room));
        cards.reduce(|above, card| vec2(above.x.max(card.x), above.y + GAP + card.y)).unwrap_or_default()
    }

    /// Draws the cards from the top of [`Ui::notice_area`] down.
    pub fn draw(&self, ui: &mut Ui) {
        let area = ui.notice_area;
        let mut top = area.y;
        for notice in self.showing() {
            let size = notice.size(ui, area.w);
            notice.draw(ui, Rect::new(area.centre().x - size.x / 2.0, top, size.x, size.y));
            top += size.y + GAP;
        }
    }

    fn showing(&self) -> impl Iterator<Item = &Notice> {
        Some(&self.news).filter(|news| !news.text.is_empty()).into_iter().chain(&self.problems)
    }
}
