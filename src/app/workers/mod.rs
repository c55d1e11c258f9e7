//! Shares the picture among workers that share no memory, as a browser's do.
//!
//! Each has a renderer of its own and draws one band of columns. A frame shows the bands that the frame
//! before it ordered, so the workers draw while this thread paints the interface. Whenever they cannot
//! serve, as while they bake a theme, this thread draws the picture itself.

mod band;
mod order;

use std::ops::Range;

use canvas::upscale;
use maze::Maze;
use render::{BAND_STEP, Camera, Frame, Redraw, Scene, Stats};
use theme::Theme;

use order::{BAKE_ONLY, Order};

pub use band::BandRenderer;

/// How wide a band may grow, in even shares of the picture. Memory for that width is taken at once: a buffer that
/// grew would leave its old block behind, and WebAssembly's memory never shrinks.
const WIDEST_SHARE: f32 = 1.5;

#[derive(Default)]
struct Band {
    columns: Range<usize>,
    frame: Frame,
    /// None until it has come back.
    stats: Option<Stats>,
}

#[derive(Clone, Copy, PartialEq)]
struct Framing {
    size: [usize; 2],
    camera: Camera,
}

#[derive(Default)]
pub struct Workers {
    bands: Vec<Band>,
    order: Vec<u8>,
    is_unsent: bool,
    /// What the workers have: a theme, whether it is baked lit and dark, and a maze.
    theme: Option<Theme>,
    is_baked_lit: bool,
    is_baked_dark: bool,
    maze: Option<Maze>,
    /// The picture that the bands are of, unless a frame has passed without them.
    picture: Option<Framing>,
    is_unseen: bool,
    /// From the start of a frame until it has drawn its world.
    is_open: bool,
    only_collects: bool,
    /// The bands side by side, for a frame of another size.
    whole: Frame,
}

impl Workers {
    pub fn new(count: usize) -> Workers {
        let idle = || Band { stats: Some(Stats::default()), ..Band::default() };
        Workers { bands: (0..count).map(|_| idle()).collect(), ..Workers::default() }
    }

    pub fn count(&self) -> usize {
        self.bands.len()
    }

    /// Whether they are drawing a picture, for which the next frame should wait.
    pub fn is_drawing(&self) -> bool {
        self.picture.is_some() && self.is_busy()
    }

    /// Whether a picture has yet to be shown, so that a screen at rest needs one more frame.
    pub fn has_unseen_picture(&self) -> bool {
        self.picture.is_some() && self.is_unseen
    }

    /// The seconds that the slowest band of the picture in hand took.
    pub fn seconds(&self) -> Option<f64> {
        self.picture
            .map(|_| self.bands.iter().filter_map(|band| band.stats).map(Stats::seconds).fold(0.0, f64::max))
    }

    /// Lets the next world be drawn by the workers. A frame that `only_collects` orders no other.
    pub fn open(&mut self, only_collects: bool) {
        self.is_open = true;
        self.only_collects = only_collects;
    }

    /// Follows the drawing of the world. Gives the order for all workers, and each one's columns.
    pub fn take_order(&mut self) -> Option<(&[u8], impl Iterator<Item = Range<usize>>)> {
        if std::mem::take(&mut self.is_open) {
            self.picture = None;
        }
        let columns = self.bands.iter().map(|band| band.columns.clone());
        std::mem::take(&mut self.is_unsent).then_some((&self.order[..], columns))
    }

    /// Takes a worker's counts, and returns the room for its pixels.
    pub fn receive(&mut self, worker: usize, stats: Stats) -> &mut [u32] {
        let Some(band) = self.bands.get_mut(worker) else { return &mut [] };
        band.stats = Some(stats);
        band.frame.pixels_mut()
    }

    /// Orders a scene, and fills the frame with the one before. None if the caller must fill it.
    pub fn render(&mut self, theme: &Theme, scene: &Scene, frame: &mut Frame) -> Option<Stats> {
        let is_divisible = scene.pass.budget().is_none() && scene.exhibits.is_empty();
        if !self.is_open || self.bands.is_empty() || self.is_busy() || !is_divisible {
            return None;
        }
        self.is_open = false;
        let is_new_theme = self.theme.as_ref() != Some(theme);
        if is_new_theme {
            self.theme = Some(theme.clone());
            self.is_baked_lit = false;
            self.is_baked_dark = false;
        }
        let is_baked = if scene.torch { &mut self.is_baked_dark } else { &mut self.is_baked_lit };
        if !std::mem::replace(is_baked, true) {
            self.picture = None;
            self.send(scene, BAKE_ONLY, is_new_theme.then_some(theme));
            return None;
        }
        let stats = self.picture.map(|framing| self.paste(framing.size, frame));
        self.is_unseen = !(self.only_collects && stats.is_some());
        if self.is_unseen {
            self.send(scene, [frame.width(), frame.height()], None);
            self.picture = Some(Framing { size: [frame.width(), frame.height()], camera: scene.camera });
        }
        stats
    }

    /// The scene for this thread to draw while it stands in for the workers. That is too short a time to
    /// be worth the memory that refining takes.
    pub fn stand_in<'a>(&self, scene: &Scene<'a>) -> Scene<'a> {
        let skips_refining = !self.bands.is_empty() && scene.redraw == Redraw::Refine;
        Scene { redraw: if skips_refining { Redraw::Changes } else { scene.redraw }, ..*scene }
    }

    fn is_busy(&self) -> bool {
        self.bands.iter().any(|band| band.stats.is_none())
    }

    fn send(&mut self, scene: &Scene, size: [usize; 2], new_theme: Option<&Theme>) {
        let is_new_maze = self.maze.as_ref() != Some(scene.maze);
        if is_new_maze {
            self.maze = Some(scene.maze.clone());
        }
        self.order.clear();
        let widest = self.widest_band(size[0]);
        let order = Order::new(scene, size, widest, new_theme, is_new_maze);
        self.order = postcard::to_extend(&order, std::mem::take(&mut self.order))
            .expect("a list has room for any order");
        match self.picture {
            // A camera at rest keeps its bands, and so each worker its kept picture.
            Some(before) if before == (Framing { size, camera: scene.camera }) => {}
            Some(before) if before.size == size => self.balance(widest),
            _ => {
                // All are freed before any grows, so that the new frames can take the place of the old.
                self.bands.fill_with(Band::default);
                let count = self.bands.len();
                let steps = size[0].div_ceil(BAND_STEP);
                let cut = |index: usize| (index * steps / count * BAND_STEP).min(size[0]);
                (0..)
                    .zip(&mut self.bands)
                    .for_each(|(index, band)| band.columns = cut(index)..cut(index + 1));
            }
        }
        for band in &mut self.bands {
            band.frame.reserve(widest, size[1]);
            band.frame.resize(band.columns.len(), size[1]);
            band.stats = None;
        }
        self.is_unsent = true;
    }

    fn widest_band(&self, width: usize) -> usize {
        let even_steps = width.div_ceil(BAND_STEP).div_ceil(self.bands.len());
        let steps = (even_steps as f32 * WIDEST_SHARE) as usize;
        (steps * BAND_STEP).min(width)
    }

    /// Moves each cut by a step into the slower of its two bands, where that brings their times closer.
    fn balance(&mut self, widest: usize) {
        for cut in 1..self.bands.len() {
            let [left, right] = &mut self.bands[cut - 1..=cut] else { continue };
            let [before, after] = [&*left, &*right].map(|band| band.stats.map_or(0.0, Stats::seconds));
            let is_worth = |slower: &Band, seconds: f64| {
                let width = slower.columns.len();
                width >= 2 * BAND_STEP && (before - after).abs() > seconds * BAND_STEP as f64 / width as f64
            };
            let has_room = |faster: &Band| faster.columns.len() + BAND_STEP <= widest;
            if before > after && is_worth(left, before) && has_room(right) {
                left.columns.end -= BAND_STEP;
            } else if after > before && is_worth(right, after) && has_room(left) {
                left.columns.end += BAND_STEP;
            }
            right.columns.start = left.columns.end;
        }
    }

    fn paste(&mut self, size: [usize; 2], frame: &mut Frame) -> Stats {
        let fits = size == [frame.width(), frame.height()];
        if !fits {
            self.whole.resize(size[0], size[1]);
        }
        for band in &self.bands {
            if fits { &mut *frame } else { &mut self.whole }.paste(&band.frame, band.columns.start);
        }
        if !fits {
            upscale(&self.whole, frame);
        }
        let all = || self.bands.iter().filter_map(|band| band.stats);
        let slowest = all().max_by(|a, b| a.seconds().total_cmp(&b.seconds())).unwrap_or_default();
        Stats {
            // The eye's own cell is in every band.
            cells_visited: 1 + all().map(|stats| stats.cells_visited.saturating_sub(1)).sum::<u64>(),
            deepest_bounce: all().map(|stats| stats.deepest_bounce).max().unwrap_or(0),
            ..slowest
        }
    }
}
