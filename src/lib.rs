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

// Some items serve only the tests, only the browser or only the desktop.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

// A layer imports only from those above it.
mod lattice;

mod header;

mod colour;

mod text;

mod maze;

mod game;

mod sound;

mod canvas;

mod model;

mod theme;

mod render;

mod tour;

mod export;

mod ui;

mod app;

mod api;
pub use api::*;

mod storage;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
mod files;

#[cfg(not(target_arch = "wasm32"))]
mod platform;

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(not(target_arch = "wasm32"))]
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
