//! What a platform hands the app at its start.

use storage::{LoadedState, Saves};
use theme::Theme;
use ui::Notices;

use crate::{Audio, Context, Controls, Device, Graphics, Host, Navigator, Start};

/// All that a platform knows and the app cannot find out.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub start: Start,
    /// Whether it was a link that asked for that start.
    pub is_link: bool,
    pub loaded: LoadedState,
    /// Random: every new maze of the session follows from it.
    pub seed: u64,
    /// Gives [`game::seed_of_day`] for the present day.
    pub today: Option<fn() -> u64>,
    /// These two outrank the settings, for this session only.
    pub depth: Option<u32>,
    pub theme: Option<Theme>,
    /// Which controls to show until the user touches one.
    pub device: Device,
    pub can_quit: bool,
    /// Whether full screen needs a button: a window has its frame and its keys.
    pub offers_fullscreen: bool,
    /// Lets the profiler split a frame by stage.
    pub clock: Option<render::Clock>,
    pub baking: render::BakePolicy,
}

impl Launch {
    pub(super) fn into_context(self) -> Context {
        let Launch {
            loaded,
            seed,
            today,
            depth,
            theme,
            device,
            can_quit,
            offers_fullscreen,
            clock,
            baking,
            ..
        } = self;
        let mut notices = Notices::default();
        for problem in &loaded.problems {
            notices.warn(problem);
        }
        Context {
            graphics: Graphics::new(&loaded.settings, depth, theme, clock, baking),
            settings: loaded.settings,
            controls: Controls::new(device),
            audio: Audio::default(),
            saves: Saves::new(loaded.progress, loaded.runs, loaded.drafts),
            screens: Navigator::default(),
            notices,
            host: Host::new(seed, today, can_quit, offers_fullscreen, loaded.defaults, clock),
        }
    }
}
