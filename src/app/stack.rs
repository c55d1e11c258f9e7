//! Opens and closes screens, as the navigator has been asked to.

use ui::UiState;

use crate::navigation::Transition;
use crate::screens;
use crate::{App, Layer, Request, Screen, top};

impl App {
    /// Carries out the changes of screen asked for, and lays out the widgets for the next event.
    pub(super) fn settle(&mut self) {
        while let Some(transition) = self.cx.screens.transitions.pop_front() {
            self.stale = true;
            self.transitions += 1;
            if let Some(layer) = self.layers.last_mut() {
                layer.screen.suspend(&mut self.cx);
                layer.ui.let_go();
            }
            match transition {
                Transition::Push(screen) => self.open(screen),
                Transition::Run(mut job) => match job.advance() {
                    Some(callback) => callback(&mut self.cx),
                    None => self.cx.screens.push(screens::Working::on(job)),
                },
                Transition::Pop => self.close_above(self.layers.len().max(2) - 1),
                Transition::Home => {
                    self.close_above(1);
                    self.has_left_start = true;
                    self.cx.host.is_following_link = false;
                }
                Transition::Quit => {
                    let cx = &mut self.cx;
                    match self.layers.iter_mut().rposition(|layer| !layer.screen.may_quit(cx)) {
                        Some(objector) => self.close_above(objector + 1),
                        None => cx.host.request(Request::Quit),
                    }
                }
            }
            if self.cx.screens.transitions.is_empty() {
                self.has_left_start |= self.layers.len() == 1;
                self.cx.host.is_following_link &= self.layers.len() > 1;
                top(&mut self.layers).screen.resume(&mut self.cx);
            }
        }
        self.pass(None);
    }

    fn open(&mut self, screen: Box<dyn Screen>) {
        if screen.is_run() {
            self.cx.graphics.begin_run();
        }
        self.layers.push(Layer { screen, ui: UiState::default() });
    }

    /// Closes all but the lowest `count` screens.
    fn close_above(&mut self, count: usize) {
        for layer in self.layers.drain(count.min(self.layers.len())..) {
            if layer.screen.is_run() {
                self.cx.graphics.end_run();
            }
        }
    }
}
