//! What drives the app: a desktop's window, or a browser's page.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;
