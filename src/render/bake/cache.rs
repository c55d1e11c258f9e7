//! Keeps the textures that are one key away, and bakes them while frames go on.
//!
//! A lit theme takes 24 MB and a dark one 10, which is too much to keep them all.

use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use super::{BakedTheme, task};
use crate::theme::Theme;

/// With no thread to bake on, each frame does one step, or this many while it waits for the result.
const URGENT_STEPS: usize = 3;

enum Job {
    Thread(Receiver<BakedTheme>),
    Steps(Pin<Box<dyn Future<Output = BakedTheme> + Send>>),
}

#[derive(Default)]
pub struct BakeCache {
    /// The most recently used comes last.
    ready: Vec<Arc<BakedTheme>>,
    /// The themes in the order that they are shown. While there are none, a frame waits for its own.
    ahead: Vec<Theme>,
    /// The lock is never taken. It keeps the library's renderer `Sync`.
    job: Option<Mutex<Job>>,
}

impl BakeCache {
    pub fn bake_ahead(&mut self, themes: &[Theme]) {
        self.ahead = themes.to_vec();
    }

    #[cfg(feature = "internals")]
    pub fn is_baking(&self) -> bool {
        self.job.is_some()
    }

    /// A theme's textures. When baking ahead, the last ones used stand in until they are ready.
    pub fn get(&mut self, theme: &Theme, torch: bool) -> Arc<BakedTheme> {
        self.advance(if self.find(theme, torch).is_some() { 1 } else { URGENT_STEPS });
        match self.find(theme, torch) {
            Some(index) => self.ready[index..].rotate_left(1),
            None if self.ahead.is_empty() || self.ready.is_empty() => {
                self.ready.drain(..self.ready.len().saturating_sub(1));
                self.ready.push(Arc::new(task::finish(BakedTheme::bake(theme.clone(), torch))));
            }
            None => {}
        }
        if self.job.is_none() && !self.ahead.is_empty() {
            self.start_next(theme, torch);
        }
        self.ready[self.ready.len() - 1].clone()
    }

    fn find(&self, theme: &Theme, torch: bool) -> Option<usize> {
        self.ready.iter().rposition(|baked| baked.torch == torch && baked.theme == *theme)
    }

    /// Bakes what is wanted now, then this theme's other light, then the theme that follows it.
    fn start_next(&mut self, theme: &Theme, torch: bool) {
        let following = self.ahead.iter().position(|other| other == theme).map_or(0, |place| place + 1);
        let wanted = [(theme, torch), (theme, !torch), (&self.ahead[following % self.ahead.len()], torch)];
        let Some(&(theme, torch)) = wanted.iter().find(|(theme, torch)| self.find(theme, *torch).is_none())
        else {
            return;
        };
        let in_use = self.ready[self.ready.len() - 1].clone();
        self.ready
            .retain(|baked| Arc::ptr_eq(baked, &in_use) || wanted.contains(&(&baked.theme, baked.torch)));
        self.job = Some(start(theme.clone(), torch).into());
    }

    fn advance(&mut self, steps: usize) {
        let baked = match self.job.as_mut().and_then(|job| job.get_mut().ok()) {
            Some(Job::Thread(result)) => result.try_recv().ok(),
            Some(Job::Steps(bake)) => (0..steps).find_map(|_| task::step(bake.as_mut())),
            None => None,
        };
        if let Some(baked) = baked {
            self.job = None;
            // Behind the one in use, which may be standing in.
            self.ready.insert(self.ready.len() - 1, Arc::new(baked));
        }
    }
}

/// Bakes on a pool of its own, which keeps the work off the threads that draw frames.
fn start(theme: Theme, torch: bool) -> Job {
    let bake = Box::pin(BakedTheme::bake(theme, torch));
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return Job::Steps(bake) };
    let (sender, result) = mpsc::channel();
    // Nobody listens if the renderer has gone.
    pool.spawn(move || _ = sender.send(task::finish(bake)));
    Job::Thread(result)
}
