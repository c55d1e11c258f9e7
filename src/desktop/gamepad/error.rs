//! Why no gamepad can be used.

#[derive(Debug, thiserror::Error)]
pub enum GamepadError {
    #[error("none is connected{}", if cfg!(target_os = "linux") { " (if one is, load the kernel module `joydev`)" } else { "" })]
    NoneConnected,
    #[cfg(not(any(windows, target_os = "macos")))]
    #[error("{0} cannot be read ({1}); join the group `input`")]
    Unreadable(std::path::PathBuf, std::io::Error),
    #[cfg(any(windows, target_os = "macos"))]
    #[error(transparent)]
    System(Box<gilrs::Error>),
}
