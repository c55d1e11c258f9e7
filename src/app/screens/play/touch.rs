//! Two thumbs: one on a movement pad that settles wherever it lands, one dragging to look.
//! A drag that starts on the beam's button shines the beam as it looks, so that one thumb can aim.

use glam::{Vec2, vec2};

use canvas::Rect;
use ui::Ui;

use crate::TouchPhase;

/// All in points.
const PAD_RADIUS: f32 = 54.0;
const PAD_DEAD_ZONE: f32 = 7.0;
/// A thumb pushed this far beyond the pad's rim runs.
const RUN_BEYOND: f32 = 22.0;
const LOOK_DEAD_ZONE: f32 = 6.0;

#[derive(Clone, Debug, Default)]
pub struct Fingers {
    /// The window, as last laid out.
    pub bounds: Rect,
    pub controls: ControlAreas,
    pad: Option<Finger>,
    look: Option<Finger>,
}

/// Where the controls were last laid out. A finger that lands on one neither walks nor looks, except that
/// it aims from the beam's button.
#[derive(Clone, Copy, Debug, Default)]
pub struct ControlAreas {
    pub tools: Rect,
    pub pause: Rect,
    pub map: Rect,
    pub profiler: Rect,
    pub prompt: Rect,
    pub beam: Rect,
    /// The quest's potions, or in a fight the monsters' cards.
    pub side: Rect,
}

impl ControlAreas {
    fn has_button_at(&self, at: Vec2) -> bool {
        let buttons = [self.tools, self.pause, self.map, self.profiler, self.prompt, self.side];
        buttons.iter().any(|rect| rect.contains(at))
    }
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    from: Vec2,
    at: Vec2,
    /// Whether it has left the dead zone.
    awake: bool,
    shines: bool,
}

impl Fingers {
    /// If the finger is one of the two, returns how far it dragged the view.
    pub fn follow(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> Option<Vec2> {
        if phase == TouchPhase::Start {
            let finger =
                Some(Finger { id, from: at, at, awake: false, shines: self.controls.beam.contains(at) });
            if self.controls.beam.contains(at) {
                self.look = finger;
                return Some(Vec2::ZERO);
            }
            if self.controls.has_button_at(at) {
                return None;
            }
            let on_pad = at.x < self.bounds.w * 0.45 && at.y > self.bounds.h * 0.4 && self.pad.is_none();
            *(if on_pad { &mut self.pad } else { &mut self.look }) = finger;
            return Some(Vec2::ZERO);
        }
        let is_look = self.look.is_some_and(|finger| finger.id == id);
        let slot = if is_look { &mut self.look } else { &mut self.pad };
        let finger = slot.as_mut().filter(|finger| finger.id == id)?;
        let dragged = if finger.awake && is_look { at - finger.at } else { Vec2::ZERO };
        finger.awake |= at.distance(finger.from) > LOOK_DEAD_ZONE;
        finger.at = at;
        if phase != TouchPhase::Move {
            *slot = None;
        }
        Some(dragged)
    }

    /// As a stick: x right and y forward, to a length of 1.
    pub fn push(&self) -> Vec2 {
        let offset = self.offset() * vec2(1.0, -1.0);
        let strength = (offset.length() - PAD_DEAD_ZONE) / (PAD_RADIUS - PAD_DEAD_ZONE);
        offset.normalize_or_zero() * strength.clamp(0.0, 1.0)
    }

    pub fn is_running(&self) -> bool {
        self.offset().length() > PAD_RADIUS + RUN_BEYOND
    }

    pub fn is_shining(&self) -> bool {
        self.look.is_some_and(|finger| finger.shines)
    }

    pub fn lift(&mut self) {
        self.pad = None;
        self.look = None;
    }

    pub fn draw(&self, ui: &mut Ui) {
        let palette = ui.palette;
        let rest = self.bounds.at(0.0, 1.0) + vec2(1.0, -1.0) * (PAD_RADIUS + 30.0);
        let centre = self.pad.map_or(rest, |finger| finger.from);
        ui.circle(centre, PAD_RADIUS, palette.panel.alpha(0.5));
        ui.ring(
            centre,
            PAD_RADIUS,
            2.0,
            if self.is_running() { palette.accent } else { palette.text.alpha(0.45) },
        );
        ui.circle(centre + self.offset().clamp_length_max(PAD_RADIUS), 22.0, palette.text.alpha(0.7));
    }

    fn offset(&self) -> Vec2 {
        self.pad.map_or(Vec2::ZERO, |finger| finger.at - finger.from)
    }
}
