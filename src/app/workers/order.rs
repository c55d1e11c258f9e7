//! What a worker is told for each frame.
//!
//! An order is no format: only the build that wrote it reads it, and none is ever stored.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use maze::{Maze, Sides};
use render::*;
use theme::Theme;

/// The size in an order that asks for textures and no picture.
pub const BAKE_ONLY: [usize; 2] = [0, 0];

/// Names once the fields that an order copies from a scene.
macro_rules! order {
    ($($field:ident: $type:ty),*) => {
        /// A scene, for a picture of some size. The worker keeps its theme and its maze unless they are new.
        #[derive(Serialize, Deserialize)]
        pub struct Order<'a> {
            pub size: [usize; 2],
            /// The most columns that any band of a picture of this size will have.
            pub widest_band: usize,
            pub theme: Option<Cow<'a, str>>,
            pub maze: Option<Sides>,
            objects: Cow<'a, Objects>,
            marks: Cow<'a, [Mark]>,
            handprints: Cow<'a, [Handprint]>,
            /// A room is small, so the one beyond the gate is sent with every order.
            pub maze_beyond: Option<Sides>,
            beyond: Option<(Doorway, Cow<'a, Objects>)>,
            $($field: $type,)*
        }

        impl<'a> Order<'a> {
            pub fn new(
                scene: &Scene<'a>,
                size: [usize; 2],
                widest_band: usize,
                theme: Option<&'a Theme>,
                is_new_maze: bool,
            ) -> Self {
                Order {
                    size,
                    widest_band,
                    theme: theme.map(|theme| Cow::Borrowed(&*theme.source.0)),
                    maze: is_new_maze.then(|| scene.maze.copy_sides()),
                    objects: Cow::Borrowed(scene.objects),
                    marks: scene.marks.into(),
                    handprints: scene.handprints.into(),
                    maze_beyond: scene.beyond.map(|beyond| beyond.maze.copy_sides()),
                    beyond: scene.beyond.map(|beyond| (beyond.doorway, Cow::Borrowed(beyond.objects))),
                    $($field: scene.$field,)*
                }
            }

            /// Every field is named, so that a new one cannot be forgotten.
            pub fn scene(&'a self, maze: &'a Maze, maze_beyond: &'a Maze) -> Scene<'a> {
                let Order { objects, marks, handprints, .. } = self;
                let beyond = self.beyond.as_ref();
                let beyond = beyond.map(|(doorway, objects)| Beyond { doorway: *doorway, maze: maze_beyond, objects });
                Scene { maze, objects, marks, handprints, beyond, exhibits: &[], $($field: self.$field,)* }
            }
        }
    };
}

order! {
    camera: Camera, depth: u32, reflectance: f32, polish: f32, fading_beyond: Option<u32>,
    time: f64, bare: bool, torch: bool, marks_mirrors: bool, redraw: Redraw, pass: Pass
}
