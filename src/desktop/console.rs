//! On Windows, closes the console that a double click opens beside the game.
//!
//! The program stays a console program, so that its other commands print and are waited for.

/// A console that no other process shares was made for us, and nobody is reading it.
pub fn close_if_ours() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
        fn FreeConsole() -> i32;
    }
    let mut ids = [0; 2];
    // SAFETY: these are the documented signatures, and `ids` has the room that is stated.
    unsafe {
        if GetConsoleProcessList(ids.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
