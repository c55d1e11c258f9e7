//! What a worker is told for each frame, and the renderer that carries it out.

use std::ops::Range;

use crate::canvas::Frame;
use crate::maze::Maze;
use crate::parcel::{Byte, Packer, Unpacker};
use crate::render::*;
use crate::theme::Theme;

/// Names once the fields of a scene that are neither borrowed nor sent only when they change.
macro_rules! header {
    ($($field:ident: $type:ty),*) => {
        #[derive(Clone, Copy)]
        struct Header {
            size: [usize; 2],
            has_maze: bool,
            $($field: $type,)*
        }

        impl Header {
            fn of(scene: &Scene, size: [usize; 2], has_maze: bool) -> Header {
                Header { size, has_maze, $($field: scene.$field,)* }
            }

            /// Every field is named, so that a new one cannot be forgotten.
            fn scene(self, Copies { maze, objects, marks, handprints }: &Copies) -> Scene<'_> {
                Scene { maze, objects, marks, handprints, exhibits: &[], $($field: self.$field,)* }
            }
        }
    };
}

header! {
    camera: Camera, depth: u32, reflectance: f32, polished: bool, time: f64, bare: bool, torch: bool,
    redraw: Redraw, pass: Pass
}

/// What a scene borrows.
struct Copies {
    maze: Maze,
    objects: Objects,
    marks: Vec<Mark>,
    handprints: Vec<Handprint>,
}

/// Packs a scene for a picture of some size. The worker keeps its theme and its maze unless they are new.
pub fn pack(order: &mut Packer, scene: &Scene, size: [usize; 2], new_theme: Option<&Theme>, has_maze: bool) {
    let Objects { parts, list, lights, beams, leaves } = scene.objects;
    order.bytes.clear();
    order.one(Header::of(scene, size, has_maze));
    order.list(new_theme.map_or("", |theme| &theme.source.0).as_bytes());
    order.list(parts);
    order.list(list);
    order.list(lights);
    order.list(beams);
    order.list(leaves);
    order.list(scene.marks);
    order.list(scene.handprints);
    if has_maze {
        scene.maze.pack_sides(order);
    }
}

/// A worker's side: a renderer of its own, and its copy of the scene.
pub struct BandRenderer {
    clock: Option<Clock>,
    renderer: Option<Renderer>,
    copies: Copies,
    band: Frame,
}

impl BandRenderer {
    pub fn new(clock: Option<Clock>) -> BandRenderer {
        let (objects, marks, handprints, band) = Default::default();
        let copies = Copies { maze: Maze::closed(1, 1, |_| true), objects, marks, handprints };
        BandRenderer { clock, renderer: None, copies, band }
    }

    /// Draws some columns of an order's picture. With none, it only bakes the theme.
    ///
    /// # Safety
    /// The order must come from [`super::Workers::take_order`], in this same build.
    pub unsafe fn draw(&mut self, order: &[Byte], columns: Range<usize>) -> (&Frame, Stats) {
        let (mut order, mut theme) = (Unpacker(order), Vec::<u8>::new());
        let Copies { maze, objects, marks, handprints } = &mut self.copies;
        let Objects { parts, list, lights, beams, leaves } = objects;
        // SAFETY: this is what `pack` wrote, in its order.
        let header = unsafe {
            let header: Header = order.one();
            order.list(&mut theme);
            order.list(parts);
            order.list(list);
            order.list(lights);
            order.list(beams);
            order.list(leaves);
            order.list(marks);
            order.list(handprints);
            if header.has_maze {
                maze.unpack_sides(&mut order);
            }
            header
        };
        if !theme.is_empty() {
            // A new renderer, so that the old textures are gone before the new are baked.
            let theme =
                Theme::parse(&String::from_utf8_lossy(&theme)).expect("the theme has been read before");
            self.renderer.insert(Renderer::new(theme)).set_clock(self.clock);
        }
        let ([width, height], scene, band) = (header.size, header.scene(&self.copies), &mut self.band);
        let renderer = self.renderer.as_mut().expect("the first order has a theme");
        renderer.bake_for(&scene);
        band.resize(columns.len(), height);
        let stats = renderer.render_band(&scene, width, columns.start, band);
        (band, stats)
    }
}
