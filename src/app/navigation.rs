//! Changes of screen. They are queued, and made once the screen that asked has returned.

use std::collections::VecDeque;

use base::work::Job;

use crate::{Context, Screen};

/// Something to be done later, to the whole app.
pub type Callback = Box<dyn FnOnce(&mut Context)>;

#[derive(Default)]
pub struct Navigator {
    pub(super) transitions: VecDeque<Transition>,
}

pub(super) enum Transition {
    Push(Box<dyn Screen>),
    Run(Job<Callback>),
    Pop,
    Home,
    Quit,
}

impl Navigator {
    pub fn push(&mut self, screen: impl Screen + 'static) {
        self.transitions.push_back(Transition::Push(Box::new(screen)));
    }

    /// Does some work and then acts on its result. If it takes long, a screen shows its progress, and
    /// cancelling there comes back to the present screen.
    pub fn run<T: 'static>(&mut self, job: Job<T>, then: impl FnOnce(T, &mut Context) + 'static) {
        let job = job.map(|result| Box::new(|cx: &mut Context| then(result, cx)) as Callback);
        self.transitions.push_back(Transition::Run(job));
    }

    /// Pushes a screen that may take long to make.
    pub fn open(&mut self, job: Job<impl Screen + 'static>) {
        self.run(job, |screen, cx| cx.screens.push(screen));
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
