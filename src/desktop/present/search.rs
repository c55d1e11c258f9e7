//! Looks for a GPU while the game already plays.

use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::{Adapter, trial};

/// A driver that took longer than this to start in its trial would be felt as a stall in play.
const UNFELT: Duration = Duration::from_secs(2);

/// The default never finds one.
#[derive(Default)]
pub struct GpuSearch(Arc<OnceLock<Found>>);

struct Found {
    adapter: Adapter,
    is_slow: bool,
}

impl GpuSearch {
    pub fn start() -> GpuSearch {
        let search = GpuSearch::default();
        let found = search.0.clone();
        thread::spawn(move || {
            let started = Instant::now();
            // On a driver that runs on the CPU, the plain copy is many times faster.
            if let Ok(adapter @ Adapter { is_real: true, .. }) = trial::run() {
                _ = found.set(Found { adapter, is_slow: started.elapsed() > UNFELT });
            }
        });
        search
    }

    /// Gives the adapter once. A slow one is kept back while the player is walking.
    pub fn take(&mut self, is_in_play: bool) -> Option<Adapter> {
        let adapter = self.0.get().filter(|found| !(found.is_slow && is_in_play))?.adapter.clone();
        *self = GpuSearch::default();
        Some(adapter)
    }
}
