//! Signals, and a library's call of `exit`.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::OnceLock;
use std::time::Duration;
use std::{mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The first that came.
static SIGNAL: OnceLock<c_int> = OnceLock::new();

thread_local! {
    /// A reference has no destructor, so it is still there when `exit` runs its hooks.
    static AT_EXIT: Cell<Option<&'static dyn Fn()>> = const { Cell::new(None) };
}

/// Calls `notify` on a signal, and ends the process if it is still there after `grace`.
pub fn on_request_to_end(grace: Duration, notify: impl Fn() + Send + 'static) {
    // A signal that was ignored, as under nohup, stays so.
    let heeded = [SIGTERM, SIGINT, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = Signals::new(heeded) else { return };
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            SIGNAL.get_or_init(|| signal);
            notify();
            thread::sleep(grace);
            end_if_signalled();
        }
    });
}

/// Ends by the signal that came, if one did, so that a shell sees why.
pub fn end_if_signalled() {
    if let Some(&signal) = SIGNAL.get() {
        // It fails only for a signal that it does not know.
        let _ = emulate_default_handler(signal);
    }
}

/// Calls `hook` if this thread calls `exit`.
pub fn at_exit(hook: Box<dyn Fn()>) {
    extern "C" fn run() {
        if let Some(hook) = AT_EXIT.take() {
            hook();
        }
    }
    AT_EXIT.set(Some(Box::leak(hook)));
    // SAFETY: `run` lives as long as the program.
    unsafe { libc::atexit(run) };
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut old: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
    }
}
