//! What the platform has told the app of itself, and what the app has yet to ask of it.

use std::collections::VecDeque;

use maze::random::Random;
use render::Clock;
use settings::Settings;
use storage::{LibraryRequest, RequestId};

use crate::Request;

/// Seeds stay below this, so that one can be read out to a friend.
pub const SEED_LIMIT: u32 = 1_000_000;

pub struct Host {
    today: Option<fn() -> u64>,
    /// Whether there is anything to quit to: a browser has not.
    pub can_quit: bool,
    pub offers_fullscreen: bool,
    /// From the opening of a link to somebody's maze, until the user comes back to the title.
    pub is_following_link: bool,
    pub default_settings: Settings,
    pub clock: Option<Clock>,
    seeds: Random,
    pub(super) requests: VecDeque<Request>,
    last_id: RequestId,
}

impl Host {
    pub(super) fn new(
        seed: u64,
        today: Option<fn() -> u64>,
        can_quit: bool,
        offers_fullscreen: bool,
        default_settings: Settings,
        clock: Option<Clock>,
    ) -> Host {
        let seeds = Random::new(seed, "session");
        let requests = VecDeque::with_capacity(8);
        Host {
            today,
            can_quit,
            offers_fullscreen,
            is_following_link: false,
            default_settings,
            clock,
            seeds,
            requests,
            last_id: RequestId(0),
        }
    }

    /// The seed of today's maze. A window may have been open for days.
    pub fn today(&self) -> u64 {
        self.today.map_or(0, |today| today())
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.seeds.below(SEED_LIMIT).into()
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// Makes a request that is answered. The reply bears the id that this returns.
    pub fn ask(&mut self, request: impl FnOnce(RequestId) -> Request) -> RequestId {
        self.last_id.0 += 1;
        self.request(request(self.last_id));
        self.last_id
    }

    pub fn ask_library(&mut self, request: LibraryRequest) -> RequestId {
        self.ask(|id| Request::Library(id, request))
    }
}
