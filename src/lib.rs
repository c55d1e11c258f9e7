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

mod api;

pub use api::*;
#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
pub use cli::run_command_line;
