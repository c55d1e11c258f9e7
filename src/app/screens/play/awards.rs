//! The medals of a run that is won, and a word of praise for a perfect route.

use glam::{Vec2, vec2};

use canvas::{Icon, Rect, TextStyle};
use game::Game;
use game::progress::{Course, Medal, Medals, Par};
use storage::Attempt;
use ui::{Clock, GAP, Ui};

const PRAISE: [&str; 4] = ["Flawless", "A perfect route", "Straight as light", "Not a step wasted"];

#[derive(Clone, Copy, Debug)]
pub struct Awards {
    course: Course,
    earned: Medals,
    /// From earlier runs.
    held: Medals,
    par: Par,
    pub praise: Option<&'static str>,
}

impl Awards {
    pub const HEIGHT: f32 = 48.0;

    /// Judges a run, on a course that had the medals `held` before it.
    pub fn of(attempt: Attempt, game: &Game, par: Par, held: Medals) -> Awards {
        let is_perfect = par.moves.is_some_and(|fewest| game.moves() <= fewest);
        let praise = is_perfect.then(|| PRAISE[game.moves() as usize % PRAISE.len()]);
        Awards { course: attempt.course, earned: attempt.medals(game, par), held, par, praise }
    }

    /// The medals that a course has, with no run to speak of.
    pub fn held(course: Course, held: Medals, par: Par) -> Awards {
        Awards { course, earned: Medals::default(), held, par, praise: None }
    }

    pub fn show(&self, ui: &mut Ui, rect: Rect) {
        let palette = ui.palette;
        let mut all = self.held;
        all.add(self.earned);
        for (medal, rect) in all.shown_on(self.course).into_iter().zip(rect.columns::<3>(GAP / 2.0)) {
            let is_new = self.earned.has(medal) && !self.held.has(medal);
            let is_won = is_new || self.held.has(medal);
            ui.rounded(rect, 12.0, palette.control);
            if is_new {
                ui.outline(rect, 12.0, 2.0, palette.accent);
            }
            let radius = ((rect.w - 82.0) / 2.0).clamp(10.0, 16.0).round();
            let mut inside = rect.centred(2.0 * radius + 72.0, rect.h).inset_by(2.0, 0.0);
            draw_medal(
                ui,
                medal,
                inside.cut_left(2.0 * radius + 6.0).at(0.0, 0.5) + Vec2::X * radius,
                radius,
                is_won,
            );
            let name = palette.note().bold().coloured(if is_won { palette.text } else { palette.muted });
            let at = inside.at(0.0, 0.5);
            ui.text(
                at - vec2(0.0, 8.0),
                TextStyle { size: if rect.w < 112.0 { 13.0 } else { 14.0 }, ..name },
                medal.title(),
            );
            let at = at + vec2(0.0, 9.0);
            let small = palette.caption().tracked(0.0);
            match medal {
                Medal::ParTime => ui.text(at, small, Clock::whole(self.par.ticks)),
                Medal::FewestActions if let Some(fewest) = self.par.actions => {
                    ui.text(at, small, Actions(fewest))
                }
                _ if is_new => ui.text(at, small.coloured(palette.accent), "new"),
                _ => ui.text(at, small, if is_won { "won" } else { "not yet" }),
            };
        }
    }
}

/// A count of them, in words.
pub struct Actions(pub u32);

impl std::fmt::Display for Actions {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} action{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

/// A disc if it is won, and only a ring if not.
pub fn draw_medal(ui: &mut Ui, medal: Medal, at: Vec2, radius: f32, is_won: bool) {
    let palette = ui.palette;
    let icon = match medal {
        Medal::ParTime => Icon::Stopwatch,
        Medal::NoBump => Icon::Shield,
        Medal::NoMap => Icon::Eye,
        Medal::FewestActions => Icon::Check,
        Medal::NoHint => Icon::Hint,
    };
    if is_won {
        ui.glow(at, radius * 1.8, palette.accent.alpha(0.5));
        ui.circle(at, radius, palette.accent);
    } else {
        ui.ring(at, radius - 0.5, 1.0, palette.muted.alpha(0.6));
    }
    ui.icon(icon, at, radius * 1.2, if is_won { palette.on_accent } else { palette.muted.alpha(0.6) });
}
