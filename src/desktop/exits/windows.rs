//! A console that closes, and a session that ends.

use std::cell::Cell;
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

/// A hook of this kind sees each message that is sent to a thread's windows.
const WH_CALLWNDPROC: i32 = 4;
/// The user logs off or shuts down, and the process may be ended as soon as this is answered.
const WM_ENDSESSION: u32 = 0x16;

static ON_CONSOLE_EVENT: OnceLock<Mutex<Box<dyn Fn() + Send>>> = OnceLock::new();

thread_local! {
    static AT_EXIT: Cell<Option<&'static dyn Fn()>> = const { Cell::new(None) };
}

/// Windows' `CWPSTRUCT`.
#[repr(C)]
struct SentMessage {
    lparam: isize,
    wparam: usize,
    message: u32,
    window: isize,
}

type MessageHook = extern "system" fn(i32, usize, &SentMessage) -> isize;

// SAFETY: these are the documented signatures.
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn GetCurrentThreadId() -> u32;
}

// SAFETY: as above. Windows passes a hook of our kind a valid `CWPSTRUCT`.
#[link(name = "user32")]
unsafe extern "system" {
    safe fn SetWindowsHookExW(kind: i32, hook: MessageHook, module: isize, thread: u32) -> isize;
    safe fn CallNextHookEx(hook: isize, code: i32, wparam: usize, sent: &SentMessage) -> isize;
}

/// Calls `notify` when the console closes, and holds the end off for `grace`.
pub fn on_request_to_end(grace: Duration, notify: impl Fn() + Send + 'static) {
    /// Windows runs this on a thread of its own, and ends the process when it returns.
    extern "system" fn on_event(_event: u32) -> i32 {
        if let Some(Ok(act)) = ON_CONSOLE_EVENT.get().map(Mutex::lock) {
            act();
        }
        0
    }
    let act = move || {
        notify();
        thread::sleep(grace);
    };
    if ON_CONSOLE_EVENT.set(Mutex::new(Box::new(act))).is_ok() {
        SetConsoleCtrlHandler(on_event, 1);
    }
}

pub fn end_if_signalled() {}

/// Calls `hook` on this thread when the session ends, of which winit says nothing.
pub fn at_exit(hook: Box<dyn Fn()>) {
    extern "system" fn on_message(code: i32, wparam: usize, sent: &SentMessage) -> isize {
        let is_ending = code >= 0 && sent.message == WM_ENDSESSION && sent.wparam != 0;
        if is_ending && let Some(hook) = AT_EXIT.get() {
            hook();
        }
        CallNextHookEx(0, code, wparam, sent)
    }
    AT_EXIT.set(Some(Box::leak(hook)));
    SetWindowsHookExW(WH_CALLWNDPROC, on_message, 0, GetCurrentThreadId());
}
