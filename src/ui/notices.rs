//! Messages that come and go over any screen: one piece of news, and problems below it.

use std::fmt::{Display, Write};

use glam::vec2;

use canvas::{Icon, Rect};

use crate::Ui;

const NEWS_SECONDS: f64 = 3.5;
const SECONDS_PER_LETTER: f64 = 0.02;
const PROBLEM_SECONDS: f64 = 14.0;
const MOST_PROBLEMS: usize = 3;
const MOST_LETTERS: usize = 400;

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
}

impl Default for Notices {
    fn default() -> Notices {
        Notices {
            news: Notice { text: String::with_capacity(512), until: 0.0 },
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
        self.problems.push(Notice { text, until: self.now + PROBLEM_SECONDS });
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
        self.showing().map(|(notice, _)| (notice.until - self.now).max(0.0)).min_by(f64::total_cmp)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.showing().map(|(notice, _)| notice.text.as_str())
    }

    /// The height that [`Notices::draw`] would use.
    pub fn height(&self, ui: &mut Ui) -> f32 {
        let clip = ui.set_clip(Rect::default());
        let survey = ui.state.survey.take();
        let height = self.draw(ui);
        ui.state.survey = survey;
        ui.set_clip(clip);
        height
    }

    /// Returns the height used.
    pub fn draw(&self, ui: &mut Ui) -> f32 {
        let area = ui.notice_area;
        let palette = ui.palette;
        let mut top = area.y;
        for (notice, is_problem) in self.showing() {
            let (style, indent) =
                if is_problem { (palette.body(), 32.0) } else { (palette.body().centred(), 0.0) };
            let room = (area.w - 40.0 - indent).clamp(40.0, 620.0);
            let width = (ui.text_width(style, &notice.text) + 2.0).min(room);
            let height = ui.paragraph_height(width, style, &notice.text) + 20.0;
            let card = Rect::around(vec2(area.centre().x, top + height / 2.0), width + indent + 40.0, height);
            ui.rounded(card, 21.0, palette.panel.alpha(0.7));
            ui.plate(card, 21.0);
            let mut inside = card.inset_by(20.0, 10.0);
            if is_problem {
                ui.outline(card, 21.0, 2.0, palette.bad);
                ui.icon(Icon::Warning, inside.cut_left(indent).at(0.3, 0.5), 22.0, palette.bad);
            }
            ui.paragraph(inside, style, &notice.text);
            top += height + 8.0;
        }
        top - area.y
    }

    fn showing(&self) -> impl Iterator<Item = (&Notice, bool)> {
        let news = Some((&self.news, false)).filter(|(news, _)| !news.text.is_empty());
        news.into_iter().chain(self.problems.iter().map(|problem| (problem, true)))
    }
}
