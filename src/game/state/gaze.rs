//! Follows the player's gaze through half-silvered panes, and makes what it rests on touch.

use maze::lattice::{Cell, direction};

use super::Game;
use super::aiming::{AIM_HELP, REST_TICKS};
use crate::event::{Event, Refusal};
use crate::pieces::{Meeting, Onlooker, Touch};

/// The gaze must rest on two things for this long, so that a glance about does nothing.
const TOUCH_TICKS: u32 = 36;

/// Degrees to each side, nearest first, at which a meeting is pointed out though the gaze is not on it.
fn glances() -> impl Iterator<Item = f64> {
    const STEP: f64 = 2.0;
    const STEPS: u8 = 16;
    (1..=STEPS).flat_map(|step| [STEP, -STEP].map(|off| off * f64::from(step)))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gaze {
    meeting: Meeting,
    /// Where the two things seem to be.
    apparent: Cell,
    /// It counts up while the gaze is on them, and down while it is not.
    pub ticks: u32,
}

impl Game {
    pub(super) fn tick_gaze(&mut self) {
        // The gaze is helped as the beam's aim is.
        let Some((meeting, apparent)) = self.meeting_among(AIM_HELP) else {
            let fading = self.gaze.filter(|gaze| gaze.ticks > 1);
            self.gaze = fading.map(|gaze| Gaze { ticks: gaze.ticks.min(TOUCH_TICKS) - 1, ..gaze });
            return;
        };
        let before = self.gaze.filter(|gaze| gaze.meeting == meeting).map_or(0, |gaze| gaze.ticks);
        let ticks = before.saturating_add(1);
        self.gaze = Some(Gaze { meeting, apparent, ticks });
        match meeting {
            Meeting::Touch(touch) if ticks >= TOUCH_TICKS => self.touch(touch),
            Meeting::WrongColour { crystal } if ticks == REST_TICKS => {
                self.events.push(Event::CrystalRefused { crystal, why: Refusal::WrongColour });
            }
            _ => {}
        }
    }

    /// Looks so many degrees off the heading, each in turn.
    fn meeting_among(&self, offsets: impl IntoIterator<Item = f64>) -> Option<(Meeting, Cell)> {
        let mechanism = &self.pieces.as_ref().filter(|_| self.maze().shows_ghosts())?.mechanism;
        let onlooker = Onlooker { mechanism, cell: self.body.cell, keys: self.keys_in_hand() };
        let looks = offsets
            .into_iter()
            .filter_map(|off| onlooker.look(self.body.position, direction(self.body.heading() + off)));
        let has_effect = |meeting: Meeting| meeting != Meeting::Touch(Touch::Leave) || self.may_leave();
        let looks = looks.filter(|&(meeting, _)| has_effect(meeting) && self.fight_cell().is_none());
        let (meeting, overlap) =
            looks.min_by_key(|(meeting, _)| matches!(meeting, Meeting::WrongColour { .. }))?;
        Some((meeting, overlap.apparent))
    }

    fn touch(&mut self, touch: Touch) {
        self.gaze = None;
        self.events.push(Event::Touched(touch));
        self.pieces.iter_mut().for_each(|pieces| pieces.touch(touch, &mut self.events));
        match touch {
            Touch::Fetch { key } => self.take_keys_in(key),
            Touch::Leave => self.win(),
            Touch::Kindle { .. } | Touch::Unlock { .. } => {}
        }
    }

    /// Where two things seem to meet, anywhere near the middle of the view, and how near they are to touching,
    /// from 0 to 1.
    pub fn gaze_rest(&self) -> Option<(Cell, f32)> {
        let Some(Gaze { meeting, apparent, ticks }) = self.gaze else {
            let (_, apparent) = self.meeting_among(glances())?;
            return Some((apparent, 0.0));
        };
        let share = match meeting {
            Meeting::Touch(_) => ticks as f32 / TOUCH_TICKS as f32,
            Meeting::WrongColour { .. } => 0.0,
        };
        Some((apparent, share))
    }
}
