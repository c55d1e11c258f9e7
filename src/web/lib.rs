//! The browser's platform: the functions that the page in `assets/web` calls.
//!
//! Only numbers cross. The page writes its messages into the inbox, and reads what it is given by
//! address. It needs no generated glue, so the build needs only Rust.

#![cfg(target_arch = "wasm32")]

mod band;
mod lettering;
mod library;
mod link;
mod message;
mod page;
mod questions;
mod session;
mod store;

use std::cell::RefCell;

use ui::FieldKind;

use message::Message;
use page::Bytes;
use session::Session;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

fn with_session<T: Default>(act: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| session.as_mut().map(act).unwrap_or_default())
}

// SAFETY, for each `no_mangle`: the module links nothing else that has one of these names.

/// Makes room for a message: a line of JSON, then the bytes of a file if it has one.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn receive() {
    INBOX.with_borrow(|inbox| {
        let mut parts = inbox.splitn(2, |&byte| byte == b'\n');
        match serde_json::from_slice(parts.next().unwrap_or_default()) {
            Ok(Message::Start(start)) => {
                page::report_panics();
                canvas::use_typesetter(lettering::typeset);
                SESSION.set(Some(Session::new(start)));
            }
            Ok(message) => with_session(|session| session.receive(message, parts.next().unwrap_or_default())),
            Err(error) => {
                with_session(|session| session.warn(format_args!("The page sent nonsense: {error}")))
            }
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn frame(seconds: f64) -> Bytes {
    with_session(|session| session.frame(seconds).map(Bytes::of).unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn presented(seconds: f64) {
    with_session(|session| session.presented(seconds));
}

/// Takes a worker's counts from the inbox, and returns the room for its pixels.
#[unsafe(no_mangle)]
extern "C" fn band_room(worker: usize) -> Bytes {
    let stats = INBOX.with_borrow(|inbox| serde_json::from_slice(inbox).unwrap_or_default());
    with_session(|session| Bytes::to_fill(session.app.workers().receive(worker, stats)))
}

#[unsafe(no_mangle)]
extern "C" fn is_waiting() -> bool {
    with_session(|session| session.app.workers().is_drawing())
}

#[unsafe(no_mangle)]
extern "C" fn can_go_back() -> bool {
    with_session(|session| session.app.can_go_back())
}

/// 0 for none, 1 for text and 2 for a number.
#[unsafe(no_mangle)]
extern "C" fn open_field() -> u32 {
    with_session(|session| {
        session.app.open_field().map_or(0, |kind| 1 + u32::from(kind == FieldKind::Number))
    })
}

#[unsafe(no_mangle)]
extern "C" fn sound(frames: usize) -> Bytes {
    with_session(|session| Bytes::of(session.sound(frames)))
}

#[unsafe(no_mangle)]
extern "C" fn captures_pointer() -> bool {
    with_session(|session| session.app.captures_pointer())
}

#[unsafe(no_mangle)]
extern "C" fn has_unsaved_work() -> bool {
    with_session(|session| session.app.has_unsaved_work())
}
