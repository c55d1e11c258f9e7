//! Changes of screen. They are queued, and made once the screen that asked has returned.

use std::collections::VecDeque;

use super::Screen;

#[derive(Default)]
pub struct Navigator {
    pub(super) transitions: VecDeque<Transition>,
}

pub(super) enum Transition {
    Push(Box<dyn Screen>),
    Pop,
    Home,
    Quit,
}

impl Navigator {
    pub fn push(&mut self, screen: impl Screen + 'static) {
        self.transitions.push_back(Transition::Push(Box::new(screen)));
    }

    /// Closes the top screen, unless it is the title.
    pub fn pop(&mut self) {
        self.transitions.push_back(Transition::Pop);
    }

    pub fn replace(&mut self, screen: impl Screen + 'static) {
        self.pop();
        self.push(screen);
    }

    /// Closes every screen above the title.
    pub fn home(&mut self) {
        self.transitions.push_back(Transition::Home);
    }

    pub fn quit(&mut self) {
        self.transitions.push_back(Transition::Quit);
    }
}
