//! A worker's side: a renderer of its own, which carries out orders.

use std::ops::Range;

use maze::Maze;
use render::{BakePolicy, Clock, Frame, Renderer, Stats};
use theme::Theme;

use super::order::{BAKE_ONLY, Order};

pub struct BandRenderer {
    clock: Option<Clock>,
    baking: BakePolicy,
    renderer: Option<Renderer>,
    maze: Maze,
    maze_beyond: Maze,
    /// Of the last picture that was ordered.
    size: [usize; 2],
    band: Frame,
}

impl BandRenderer {
    pub fn new(clock: Option<Clock>, baking: BakePolicy) -> BandRenderer {
        BandRenderer {
            clock,
            baking,
            renderer: None,
            maze: Maze::closed(1, 1, |_| true),
            maze_beyond: Maze::closed(1, 1, |_| true),
            size: BAKE_ONLY,
            band: Frame::default(),
        }
    }

    /// Draws some columns of the picture that [`super::Workers::take_order`] asks for, or only bakes the theme.
    pub fn draw(&mut self, order: &[u8], columns: Range<usize>) -> (&Frame, Stats) {
        let mut order: Order = postcard::from_bytes(order).expect("this build wrote the order");
        if let Some(sides) = order.maze.take() {
            self.maze.replace_sides(sides);
        }
        if let Some(sides) = order.maze_beyond.take() {
            self.maze_beyond.replace_sides(sides);
        }
        if let Some(theme) = &order.theme {
            // A new renderer, so that the old textures are gone before the new are baked.
            let theme = Theme::parse(theme).expect("the theme has been read before");
            self.renderer.insert(Renderer::with_policy(theme, self.baking)).set_clock(self.clock);
        }
        let [width, height] = order.size;
        let scene = order.scene(&self.maze, &self.maze_beyond);
        let renderer = self.renderer.as_mut().expect("the first order has a theme");
        if std::mem::replace(&mut self.size, order.size) != order.size {
            // Freed together, the buffers leave one stretch of memory for larger ones, or for a bake.
            self.band = Frame::default();
            renderer.free_buffers();
        }
        renderer.bake_for(&scene);
        renderer.reserve(&scene, [order.widest_band, height]);
        self.band.reserve(order.widest_band, height);
        self.band.resize(columns.len(), height);
        let stats = renderer.render_band(&scene, width, columns.start, &mut self.band);
        (&self.band, stats)
    }
}
