//! On Windows, a game that is started by a double click has no console that anyone reads.
//!
//! Cargo builds a console program, so that its other commands print and are waited for. The download has a copy
//! that is marked as a window program, and gets no console at all.

use std::fmt::Display;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::ptr;

const STD_ERROR_HANDLE: i32 = -12;

// SAFETY: these are the documented signatures.
#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    fn FreeConsole() -> i32;
    fn SetStdHandle(which: i32, handle: *mut ()) -> i32;
}

/// A console that no other process shares was made for us, and nobody is reading it.
pub fn close_if_ours() {
    let mut ids = [0; 2];
    // SAFETY: `ids` has the room that is stated, and the standard library takes a null handle for no stream.
    unsafe {
        if GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) == 1 {
            FreeConsole();
            SetStdHandle(STD_ERROR_HANDLE, ptr::null_mut());
        }
    }
}

/// Shows why the game cannot run in a message box, if printing it would reach nobody.
pub fn alert_if_unread(error: impl Display) {
    close_if_ours();
    if io::stderr().as_raw_handle().is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Mirror Maze cannot run")
            .set_description(error.to_string())
            .show();
    }
}
