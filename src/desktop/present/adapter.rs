//! What is known of a graphics driver: its adapter, or how it failed.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use pixels::wgpu;
use serde::{Deserialize, Serialize};

/// What draws, and through which API.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adapter {
    pub name: String,
    /// False for a driver that runs on the CPU.
    pub is_real: bool,
    /// The bits of its [`wgpu::Backends`].
    backend: u32,
}

impl Adapter {
    pub(super) fn of(adapter: &wgpu::Adapter) -> Adapter {
        let info = adapter.get_info();
        Adapter {
            name: format!("{} ({})", info.name, info.backend),
            is_real: info.device_type != wgpu::DeviceType::Cpu,
            backend: wgpu::Backends::from(info.backend).bits(),
        }
    }

    pub(super) fn backends(&self) -> wgpu::Backends {
        wgpu::Backends::from_bits_truncate(self.backend)
    }
}

/// Causes are kept as text, since they cross from one process to another.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum GpuError {
    #[error("no Vulkan, Metal, DirectX or OpenGL driver works here")]
    NoDriver,
    #[error("the graphics driver crashed when it was tried ({0})")]
    Crashed(String),
    #[error("the graphics driver did not answer within {0:?}")]
    Hung(Duration),
    #[error("the graphics driver could not be tried: {0}")]
    NotTried(String),
    #[error("the graphics driver failed: {0}")]
    Failed(String),
}

impl GpuError {
    pub(super) fn failed(cause: impl Display) -> GpuError {
        GpuError::Failed(cause.to_string())
    }
}

/// wgpu answers some faults of a driver with a panic, as when a surface cannot be configured.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> Result<T, GpuError>) -> Result<T, GpuError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        Err(GpuError::failed(message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")))
    })
}
