//! Connects to the display, or says plainly why that cannot be done.

use winit::event_loop::EventLoop;

use app::Input;

#[derive(Debug, thiserror::Error)]
pub enum DisplayError {
    #[cfg(not(any(windows, target_os = "macos")))]
    #[error("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set")]
    Absent,
    #[cfg(not(any(windows, target_os = "macos")))]
    #[error("{library} is missing; install it (on Debian and Ubuntu: {package})")]
    MissingLibrary { library: &'static str, package: &'static str },
    #[error("cannot open the display{which}: {cause}")]
    Refused { which: String, cause: String },
}

/// A process may call this only once.
pub fn connect() -> Result<EventLoop<Input>, DisplayError> {
    check()?;
    EventLoop::with_user_event().build().map_err(|error| {
        // winit puts its own source file and line before the cause.
        let error = error.to_string();
        DisplayError::Refused {
            which: named(),
            cause: error.rsplit(": ").next().unwrap_or_default().to_owned(),
        }
    })
}

/// The kind of display that a window would open on, or why there is none.
pub fn status() -> Result<String, DisplayError> {
    connect().map(|_| format!("ready{}", named()))
}

#[cfg(any(windows, target_os = "macos"))]
fn check() -> Result<(), DisplayError> {
    Ok(())
}

/// winit panics when a keyboard library is missing, so they are looked for first.
#[cfg(not(any(windows, target_os = "macos")))]
fn check() -> Result<(), DisplayError> {
    let needed: &[_] = match variable() {
        None => return Err(DisplayError::Absent),
        Some(("DISPLAY", _)) => &[
            ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
            ("libX11-xcb.so.1", "libx11-xcb1"),
            ("libXcursor.so.1", "libxcursor1"),
            ("libXi.so.6", "libxi6"),
        ],
        Some(_) => {
            &[("libxkbcommon.so.0", "libxkbcommon0"), ("libwayland-client.so.0", "libwayland-client0")]
        }
    };
    for &(library, package) in needed {
        // SAFETY: these are the system libraries that winit is about to load; nothing in them is called.
        if unsafe { libloading::Library::new(library) }.is_err() {
            return Err(DisplayError::MissingLibrary { library, package });
        }
    }
    Ok(())
}

fn variable() -> Option<(&'static str, String)> {
    let value = |name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?));
    let names = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"];
    names.into_iter().find_map(value).filter(|_| cfg!(not(any(windows, target_os = "macos"))))
}

fn named() -> String {
    variable().map(|(name, value)| format!(" ({name}={value})")).unwrap_or_default()
}
