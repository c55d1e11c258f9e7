//! Keeps the textures that are one key away, and bakes them while frames go on.
//!
//! A lit theme takes 24 MB and a dark one 10, which is too much to keep them all.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use base::work::{self, Job, SendJob};
use theme::Theme;

use super::{BakedTheme, huge_pages};
use crate::lighting::Quality;

/// With no thread to bake on, each frame does one slice, or this many while it waits for the result.
const URGENT_SLICES: usize = 3;

/// How textures are baked. The platform chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BakePolicy {
    pub quality: Quality,
    pub stand_in: StandIn,
}

impl BakePolicy {
    /// For where there is one thread and little memory, as in a browser.
    pub const FRUGAL: BakePolicy = BakePolicy { quality: Quality::Compact, stand_in: StandIn::Draft };
}

impl Default for BakePolicy {
    fn default() -> BakePolicy {
        BakePolicy { quality: Quality::Full, stand_in: StandIn::Last }
    }
}

/// What a frame shows while its own textures are baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    /// The last ones used. The first frame has none, and waits.
    Last,
    /// A draft of its own, for where a bake takes seconds.
    Draft,
}

enum PendingBake {
    OnThread(Receiver<BakedTheme>),
    InSlices(SendJob<BakedTheme>),
}

#[derive(Default)]
pub struct BakeCache {
    /// The most recently used comes last.
    ready: Vec<Arc<BakedTheme>>,
    /// The themes in the order that they are shown. While there are none, a frame waits for its own.
    ahead: Vec<Theme>,
    policy: BakePolicy,
    has_stood_in: bool,
    /// The textures in use belong to an earlier scene, or are a draft that replaced them.
    is_after_cut: bool,
    /// The lock is never taken. It keeps the library's renderer `Sync`.
    pending: Option<Mutex<PendingBake>>,
}

impl BakeCache {
    pub fn new(policy: BakePolicy) -> BakeCache {
        BakeCache { policy, ..BakeCache::default() }
    }

    pub fn bake_ahead(&mut self, themes: &[Theme]) {
        huge_pages::return_freed_blocks();
        self.ahead = themes.to_vec();
    }

    pub fn cut_to_new_scene(&mut self) {
        self.is_after_cut = !self.ready.is_empty();
    }

    /// Whether the last textures given were a stand-in. It says so once.
    pub fn take_stood_in(&mut self) -> bool {
        std::mem::take(&mut self.has_stood_in)
    }

    pub fn is_baking(&self) -> bool {
        self.pending.is_some()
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
        let finest = self.policy.quality;
        let was_ready = self.find(theme, torch, finest).is_some();
        self.advance(if was_ready { 1 } else { URGENT_SLICES });
        let is_ready = self.find(theme, torch, finest).is_some();
        self.is_after_cut &= !is_ready;
        let quality = match self.policy.stand_in {
            _ if is_ready || self.ahead.is_empty() => Some(finest),
            StandIn::Draft => Some(Quality::Draft),
            StandIn::Last if self.is_after_cut => Some(Quality::Draft),
            StandIn::Last => self.ready.is_empty().then_some(finest),
        };
        if let Some(quality) = quality {
            self.bring_to_use(theme, torch, quality);
        }
        self.has_stood_in = quality != Some(finest);
        if self.pending.is_none() && !self.ahead.is_empty() {
            self.start_next(theme, torch);
        }
        self.in_use()
    }

    fn in_use(&self) -> Arc<BakedTheme> {
        self.ready[self.ready.len() - 1].clone()
    }

    /// Puts some textures last, and bakes them first if need be. A draft is kept only while it is used.
    fn bring_to_use(&mut self, theme: &Theme, torch: bool, quality: Quality) {
        match self.find(theme, torch, quality) {
            Some(index) => self.ready[index..].rotate_left(1),
            None => {
                if quality != Quality::Draft {
                    self.ready.drain(..self.ready.len().saturating_sub(1));
                }
                self.ready.push(Arc::new(bake_at_once(theme.clone(), torch, quality)));
            }
        }
        let in_use = self.in_use();
        self.ready.retain(|baked| baked.lighting.quality != Quality::Draft || Arc::ptr_eq(baked, &in_use));
    }

    fn find(&self, theme: &Theme, torch: bool, quality: Quality) -> Option<usize> {
        let is_it = |baked: &BakedTheme| {
            baked.torch == torch && baked.lighting.quality == quality && baked.theme == *theme
        };
        self.ready.iter().rposition(|baked| is_it(baked))
    }

    /// Bakes what is wanted now, then this theme's other light, then the theme that follows it.
    fn start_next(&mut self, theme: &Theme, torch: bool) {
        let following = self.ahead.iter().position(|other| other == theme).map_or(0, |place| place + 1);
        let wanted = [(theme, torch), (theme, !torch), (&self.ahead[following % self.ahead.len()], torch)];
        // A draft will do for the following theme, whose room is then spared.
        let wanted = &wanted[..if self.policy.stand_in == StandIn::Draft { 2 } else { 3 }];
        let quality = self.policy.quality;
        let missing = wanted.iter().find(|(theme, torch)| self.find(theme, *torch, quality).is_none());
        let Some(&(theme, torch)) = missing else { return };
        let in_use = self.in_use();
        self.ready
            .retain(|baked| Arc::ptr_eq(baked, &in_use) || wanted.contains(&(&baked.theme, baked.torch)));
        self.pending = Some(start(theme.clone(), torch, quality).into());
    }

    fn advance(&mut self, slices: usize) {
        let baked = match self.pending.as_mut().and_then(|pending| pending.get_mut().ok()) {
            Some(PendingBake::OnThread(result)) => result.try_recv().ok(),
            Some(PendingBake::InSlices(job)) => (0..slices).find_map(|_| job.advance()),
            None => None,
        };
        if let Some(baked) = baked {
            self.pending = None;
            // Behind the one in use, which may be standing in.
            self.ready.insert(self.ready.len() - 1, Arc::new(baked));
        }
    }
}

/// Bakes on a pool of its own, which keeps the work off the threads that draw frames.
fn start(theme: Theme, torch: bool, quality: Quality) -> PendingBake {
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else {
        let job = Job::sendable(|pace| async move { BakedTheme::bake(theme, torch, quality, &pace).await });
        return PendingBake::InSlices(job);
    };
    let (sender, result) = mpsc::channel();
    // Nobody listens if the renderer has gone.
    pool.spawn(move || _ = sender.send(bake_at_once(theme, torch, quality)));
    PendingBake::OnThread(result)
}

fn bake_at_once(theme: Theme, torch: bool, quality: Quality) -> BakedTheme {
    work::at_once(async |pace| BakedTheme::bake(theme, torch, quality, pace).await)
}
