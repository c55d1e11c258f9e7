//! Keeps the textures that are one key away, and bakes them while frames go on.
//!
//! A lit theme takes 24 MB and a dark one 10, which is too much to keep them all.

use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use theme::Theme;

use super::{BakedTheme, Quality, task};

/// With no thread to bake on, each frame does one step, or this many while it waits for the result.
const URGENT_STEPS: usize = 3;

/// What a frame shows while its own textures are baked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StandIn {
    /// The last ones used. The first frame has none, and waits.
    #[default]
    Last,
    /// A draft of its own, for where a bake takes seconds.
    Draft,
}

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
    stand_in: StandIn,
    has_stood_in: bool,
    /// The lock is never taken. It keeps the library's renderer `Sync`.
    job: Option<Mutex<Job>>,
}

impl BakeCache {
    pub fn bake_ahead(&mut self, themes: &[Theme], stand_in: StandIn) {
        self.ahead = themes.to_vec();
        self.stand_in = stand_in;
    }

    /// Whether the last textures given were a stand-in. It says so once.
    pub fn take_stood_in(&mut self) -> bool {
        std::mem::take(&mut self.has_stood_in)
    }

    pub fn is_baking(&self) -> bool {
        self.job.is_some()
    }

    /// The bytes of all the texels that it keeps.
    pub fn texel_bytes(&self) -> usize {
        self.ready
            .iter()
            .map(|baked| size_of_val(baked.atlas.texels()) + size_of_val(&baked.planes.texels[..]))
            .sum()
    }

    /// A theme's textures. When baking ahead, others stand in until they are ready.
    pub fn get(&mut self, theme: &Theme, torch: bool) -> Arc<BakedTheme> {
        self.advance(if self.find(theme, torch, Quality::Full).is_some() { 1 } else { URGENT_STEPS });
        let quality = match self.stand_in {
            _ if self.ahead.is_empty() || self.find(theme, torch, Quality::Full).is_some() => {
                Some(Quality::Full)
            }
            StandIn::Draft => Some(Quality::Draft),
            StandIn::Last => self.ready.is_empty().then_some(Quality::Full),
        };
        if let Some(quality) = quality {
            self.bring_to_use(theme, torch, quality);
        }
        self.has_stood_in = quality != Some(Quality::Full);
        if self.job.is_none() && !self.ahead.is_empty() {
            self.start_next(theme, torch);
        }
        self.ready[self.ready.len() - 1].clone()
    }

    /// Puts some textures last, and bakes them first if need be. A draft is kept only while it is used.
    fn bring_to_use(&mut self, theme: &Theme, torch: bool, quality: Quality) {
        match self.find(theme, torch, quality) {
            Some(index) => self.ready[index..].rotate_left(1),
            None => {
                if quality == Quality::Full {
                    self.ready.drain(..self.ready.len().saturating_sub(1));
                }
                self.ready.push(Arc::new(task::finish(BakedTheme::bake(theme.clone(), torch, quality))));
            }
        }
        let in_use = self.ready[self.ready.len() - 1].clone();
        self.ready.retain(|baked| baked.lighting.quality == Quality::Full || Arc::ptr_eq(baked, &in_use));
    }

    fn find(&self, theme: &Theme, torch: bool, quality: Quality) -> Option<usize> {
        let is_it = |baked: &BakedTheme| {
            (baked.torch, baked.lighting.quality, &baked.theme) == (torch, quality, theme)
        };
        self.ready.iter().rposition(|baked| is_it(baked))
    }

    /// Bakes what is wanted now, then this theme's other light, then the theme that follows it.
    fn start_next(&mut self, theme: &Theme, torch: bool) {
        let following = self.ahead.iter().position(|other| other == theme).map_or(0, |place| place + 1);
        let wanted = [(theme, torch), (theme, !torch), (&self.ahead[following % self.ahead.len()], torch)];
        // A draft will do for the following theme, whose room is then spared.
        let wanted = &wanted[..if self.stand_in == StandIn::Draft { 2 } else { 3 }];
        let Some(&(theme, torch)) =
            wanted.iter().find(|(theme, torch)| self.find(theme, *torch, Quality::Full).is_none())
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
    let bake = Box::pin(BakedTheme::bake(theme, torch, Quality::Full));
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return Job::Steps(bake) };
    let (sender, result) = mpsc::channel();
    // Nobody listens if the renderer has gone.
    pool.spawn(move || _ = sender.send(task::finish(bake)));
    Job::Thread(result)
}
