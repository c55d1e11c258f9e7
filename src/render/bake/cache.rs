//! Keeps what has been baked, and bakes what may be wanted next while frames go on.

use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use super::{BakedTheme, task};
use crate::theme::Theme;

/// Room for the three built-in themes, lit and dark. Beyond it, the one unused for longest goes.
const MOST_BYTES: usize = 96 << 20;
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
    /// The themes to bake ahead. While there are none, a frame waits for its own.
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
                self.keep(task::finish(BakedTheme::bake(theme.clone(), torch)), self.ready.len());
            }
            None => {}
        }
        if self.job.is_none() {
            self.job = self.next(theme, torch).map(|(theme, torch)| start(theme, torch).into());
        }
        self.ready[self.ready.len() - 1].clone()
    }

    fn find(&self, theme: &Theme, torch: bool) -> Option<usize> {
        self.ready.iter().rposition(|baked| baked.torch == torch && baked.theme == *theme)
    }

    fn bytes(&self) -> usize {
        self.ready.iter().map(|baked| baked.bytes()).sum()
    }

    /// What is wanted now, then this theme's other light, then the others for as long as there is room.
    fn next(&self, theme: &Theme, torch: bool) -> Option<(Theme, bool)> {
        let has_room = |torch: bool| {
            let like =
                self.ready.iter().filter(|baked| baked.torch == torch).map(|baked| baked.bytes()).max();
            self.bytes() + like.unwrap_or(0) <= MOST_BYTES
        };
        let others = [false, true].into_iter().filter(|&torch| has_room(torch));
        let others = others.flat_map(|torch| self.ahead.iter().map(move |theme| (theme, torch)));
        let mut wanted = [(theme, torch), (theme, !torch)].into_iter().chain(others);
        let (theme, torch) = wanted.find(|&(theme, torch)| self.find(theme, torch).is_none())?;
        (!self.ahead.is_empty()).then(|| (theme.clone(), torch))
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
            self.keep(baked, self.ready.len() - 1);
        }
    }

    fn keep(&mut self, baked: BakedTheme, place: usize) {
        self.ready.insert(place, Arc::new(baked));
        while self.bytes() > MOST_BYTES && self.ready.len() > 2 {
            self.ready.remove(0);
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
