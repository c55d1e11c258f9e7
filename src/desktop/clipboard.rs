//! The system's clipboard. Without one, nothing is copied or pasted.

use std::sync::Arc;

use winit::window::Window;

pub struct Clipboard {
    connection: window_clipboard::Clipboard,
    /// Dropped after the connection, which borrows its display.
    _window: Arc<Window>,
}

impl Clipboard {
    /// Wayland serves only a clipboard that has seen the window's input, so call this at the start.
    pub fn connect(window: &Arc<Window>) -> Option<Clipboard> {
        // SAFETY: the window, and so its display, is kept for as long as the connection.
        let connection = unsafe { window_clipboard::Clipboard::connect(window) }.ok()?;
        Some(Clipboard { connection, _window: window.clone() })
    }

    pub fn read(&self) -> Option<String> {
        self.connection.read().ok()
    }

    pub fn write(&mut self, text: String) {
        let _ = self.connection.write(text);
    }
}
