//! A first-person mirror maze, drawn on the CPU by a portal renderer.
//!
//! The library makes mazes and draws them into a buffer, with no window or GPU:
//!
//! ```
//! use mirror_maze::{Maze, Renderer};
//!
//! let maze = Maze::generate(24, 12, 7)?;
//! let mut camera = maze.start();
//! camera.depth = 64;
//!
//! let mut rgba = vec![0; 640 * 360 * 4];
//! Renderer::new("palace")?.render(&maze, &camera, 640, 360, &mut rgba)?;
//! assert!(rgba.chunks(4).all(|pixel| pixel[3] == 255));
//! # Ok::<(), mirror_maze::Error>(())
//! ```

// A layer imports only from those above it. The library alone uses only part of some, so there it
// is the game's build that finds dead code.
mod lattice;

#[cfg_attr(any(not(feature = "game"), target_arch = "wasm32"), allow(dead_code))]
mod value;

mod syntax;

mod header;

mod colour;

#[cfg_attr(not(feature = "game"), allow(dead_code))]
mod work;

#[cfg(feature = "game")]
mod text;

#[cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]
mod maze;

#[cfg(feature = "game")]
mod game;

#[cfg(feature = "game")]
mod sound;

#[cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]
mod canvas;

#[cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]
mod model;

#[cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]
mod theme;

#[cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]
mod render;

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod tour;

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod export;

#[cfg(feature = "game")]
mod ui;

#[cfg(feature = "game")]
mod app;

/// The library needs only the figures that stand in a maze.
#[cfg(not(feature = "game"))]
#[allow(dead_code)]
mod app {
    pub mod figures;
}

mod api;
pub use api::*;

#[cfg(feature = "game")]
mod storage;

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod files;

#[cfg(feature = "game")]
mod platform;

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod cli;

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
pub use cli::run_command_line;

/// The private layers, opened to this repository's tests and benchmarks. They change freely.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($layer:ident) => {
            pub mod $layer {
                pub use crate::$layer::*;
            }
        };
    }
    open!(lattice);
    open!(colour);
    open!(text);
    open!(maze);
    open!(game);
    open!(sound);
    open!(canvas);
    open!(model);
    open!(theme);
    open!(render);
    open!(tour);
    open!(export);
    open!(ui);
    open!(app);
    open!(storage);
    open!(files);
    open!(platform);
}
