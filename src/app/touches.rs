//! Turns fingers into the events of a pointer: one finger presses and drags, and two on a map zoom it.

use glam::Vec2;

use ui::UiEvent;
use ui::map::ZOOM_A_NOTCH;

use crate::{App, TouchPhase, top};

#[derive(Clone, Copy, Debug, Default)]
pub enum Touches {
    #[default]
    None,
    Pointing(Contact),
    Pinching([Contact; 2]),
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    id: u64,
    at: Vec2,
}

impl App {
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2) {
        let finger = Contact { id, at };
        match (self.touches, phase) {
            (Touches::Pointing(first), TouchPhase::Start)
                if first.id != id && top(&mut self.layers).ui.share_an_area(first.at, at) =>
            {
                self.touches = Touches::Pinching([first, finger]);
                self.pass(Some(UiEvent::Leave));
            }
            // A new finger takes over, which also recovers from an end that never came.
            (_, TouchPhase::Start) => self.point(finger, UiEvent::Press(at)),
            (Touches::Pointing(first), _) if first.id == id => match phase {
                TouchPhase::Start | TouchPhase::Move => self.point(finger, UiEvent::Move(at)),
                TouchPhase::End => {
                    self.point(finger, UiEvent::Release(at));
                    self.lift_fingers();
                }
                TouchPhase::Cancel => self.lift_fingers(),
            },
            (Touches::Pinching([moved, held] | [held, moved]), _) if moved.id == id => match phase {
                TouchPhase::Start | TouchPhase::Move => self.pinch(held, moved.at, finger),
                TouchPhase::End | TouchPhase::Cancel => self.lift_fingers(),
            },
            // It is some other finger, which the screen may be steering by.
            _ => {}
        }
    }

    fn point(&mut self, finger: Contact, event: UiEvent) {
        self.touches = Touches::Pointing(finger);
        self.pass(Some(event));
    }

    /// Two fingers act as a wheel between them, so that what lies there keeps to the fingers.
    fn pinch(&mut self, held: Contact, from: Vec2, moved: Contact) {
        let spread = moved.at.distance(held.at).max(1.0) / from.distance(held.at).max(1.0);
        self.touches = Touches::Pinching([held, moved]);
        self.pass(Some(UiEvent::Move(moved.at.midpoint(held.at))));
        self.pass(Some(UiEvent::Wheel(spread.log(ZOOM_A_NOTCH as f32))));
    }

    fn lift_fingers(&mut self) {
        self.touches = Touches::None;
        self.pass(Some(UiEvent::Leave));
    }
}
