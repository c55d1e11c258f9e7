//! Every way out of the process saves first.
//!
//! A signal, or a console that closes, becomes [`Input::Terminate`]. Xlib on losing its server, and
//! AppKit on Cmd-Q, call `exit` from within the event loop, so a hook there saves too. Windows runs
//! the same hook when it shuts down.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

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

/// Runs the event loop, and calls `save` however it ends, a panic included. It may be called again and again.
pub fn run_saving<H: ApplicationHandler<Input> + 'static>(
    event_loop: EventLoop<Input>,
    handler: H,
    save: fn(&mut H),
) -> (Rc<RefCell<H>>, Result<(), EventLoopError>) {
    let mut shared = Saving { handler: Rc::new(RefCell::new(handler)), save };
    let proxy = event_loop.create_proxy();
    let weak = Rc::downgrade(&shared.handler);
    system::on_request_to_end(GRACE, move || drop(proxy.send_event(Input::Terminate)));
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

    /// Saves first: closing the window of a lost display may end the process. What this queues is saved after.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        let mut handler = self.handler.borrow_mut();
        (self.save)(&mut handler);
        handler.exiting(event_loop);
    }
}
