//! Every way out of the process saves first.
//!
//! A signal, or a console that closes, becomes [`Input::Terminate`]. Xlib on losing its server, and
//! AppKit on Cmd-Q, call `exit` from within the event loop, so a hook there saves too.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use app::Input;

/// How long a game that was told to end may take over it.
const GRACE: Duration = Duration::from_secs(20);

/// Runs the event loop, and calls `save` however it ends, a panic included. It may be called twice.
pub fn run_saving<H: ApplicationHandler<Input> + 'static>(
    event_loop: EventLoop<Input>,
    handler: H,
    save: fn(&mut H),
) -> (Rc<RefCell<H>>, Result<(), EventLoopError>) {
    let mut shared = Saving { handler: Rc::new(RefCell::new(handler)), save };
    let proxy = event_loop.create_proxy();
    let weak = Rc::downgrade(&shared.handler);
    system::on_request_to_end(move || drop(proxy.send_event(Input::Terminate)));
    system::at_exit(Box::new(move || {
        // In the middle of an event, the last regular save has to do.
        if let Some(handler) = weak.upgrade()
            && let Ok(mut handler) = handler.try_borrow_mut()
        {
            save(&mut handler);
        }
    }));
    let ended = event_loop.run_app(&mut shared);
    let handler = shared.handler.clone();
    drop(shared);
    system::end_if_signalled();
    (handler, ended)
}

/// Borrows the handler only for the length of each event.
struct Saving<H> {
    handler: Rc<RefCell<H>>,
    save: fn(&mut H),
}

impl<H> Drop for Saving<H> {
    fn drop(&mut self) {
        (self.save)(&mut self.handler.borrow_mut());
    }
}

impl<H: ApplicationHandler<Input>> ApplicationHandler<Input> for Saving<H> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.handler.borrow_mut().new_events(event_loop, cause);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.handler.borrow_mut().resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, input: Input) {
        self.handler.borrow_mut().user_event(event_loop, input);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.handler.borrow_mut().window_event(event_loop, window, event);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        self.handler.borrow_mut().device_event(event_loop, device, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.handler.borrow_mut().about_to_wait(event_loop);
    }

    /// Saves first: closing the window of a lost display may end the process.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        let mut handler = self.handler.borrow_mut();
        (self.save)(&mut handler);
        handler.exiting(event_loop);
    }
}

#[cfg(unix)]
mod system {
    use std::cell::Cell;
    use std::ffi::c_int;
    use std::io::Read;
    use std::os::fd::IntoRawFd;
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

    static PIPE: AtomicI32 = AtomicI32::new(-1);
    static SIGNAL: AtomicI32 = AtomicI32::new(0);

    thread_local! {
        /// A reference has no destructor, so it is still there when `exit` runs its hooks.
        static AT_EXIT: Cell<Option<&'static dyn Fn()>> = const { Cell::new(None) };
    }

    pub fn on_request_to_end(notify: impl Fn() + Send + 'static) {
        extern "C" fn note(signal: c_int) {
            if SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst).is_ok() {
                // SAFETY: `write` may be called in a handler, and the pipe is never closed.
                unsafe { libc::write(PIPE.load(SeqCst), [0_u8].as_ptr().cast(), 1) };
            }
        }
        let Ok((mut reader, writer)) = std::io::pipe() else { return };
        PIPE.store(writer.into_raw_fd(), SeqCst);
        std::thread::spawn(move || {
            if reader.read_exact(&mut [0]).is_ok() {
                notify();
                std::thread::sleep(super::GRACE);
                end_if_signalled();
            }
        });
        for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            // SAFETY: `note` is safe in a handler. A signal that was ignored, as under nohup, stays so.
            unsafe {
                if libc::signal(signal, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
                    libc::signal(signal, libc::SIG_IGN);
                }
            }
        }
    }

    /// Ends by the signal that came, if one did, so that a shell sees why.
    pub fn end_if_signalled() {
        if let signal @ 1.. = SIGNAL.load(SeqCst) {
            // SAFETY: neither call touches our memory.
            unsafe {
                libc::signal(signal, libc::SIG_DFL);
                libc::raise(signal);
            }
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
}

#[cfg(windows)]
mod system {
    use std::sync::{Mutex, OnceLock};

    static NOTIFY: OnceLock<Mutex<Box<dyn Fn() + Send>>> = OnceLock::new();

    // SAFETY: this is its documented signature.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    pub fn on_request_to_end(notify: impl Fn() + Send + 'static) {
        /// Windows runs this on a thread of its own, and ends the process when it returns.
        extern "system" fn note(_event: u32) -> i32 {
            if let Some(Ok(notify)) = NOTIFY.get().map(Mutex::lock) {
                notify();
            }
            std::thread::sleep(super::GRACE);
            0
        }
        if NOTIFY.set(Mutex::new(Box::new(notify))).is_ok() {
            SetConsoleCtrlHandler(note, 1);
        }
    }

    pub fn end_if_signalled() {}

    /// Nothing calls `exit` behind the game's back here.
    pub fn at_exit(_hook: Box<dyn Fn()>) {}
}
