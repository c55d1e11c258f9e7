//! Tries the GPU in a child process. A driver can crash or hang as it loads, and nothing within a
//! process survives that; so the game loads only a driver that has just worked there.

use std::io::{self, BufRead, BufReader};
use std::process::{self, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{env, thread};

use pixels::wgpu::{self, Backends};
use winit::window::Window;

use super::adapter::{Adapter, GpuError, catch_panic};
use super::gpu::Gpu;
use crate::display;

/// The arguments with which this program calls [`answer`] and prints the result.
const CHILD_ARGUMENTS: [&str; 2] = ["doctor", "--try-gpu"];

/// How long a driver may take to start. A healthy one can take seconds, when its card is asleep.
const PATIENCE: Duration = Duration::from_secs(20);
/// Keeps the child from opening a console of its own.
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub type TrialResult = Result<Adapter, GpuError>;

/// The adapter on which a window opened in the child, or what became of the attempt.
pub fn run() -> TrialResult {
    let not_started = |error: io::Error| GpuError::NotTried(error.to_string());
    let mut command = Command::new(env::current_exe().map_err(not_started)?);
    // Drivers grumble on stderr about displays that they were not asked to use.
    command.args(CHILD_ARGUMENTS).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    let mut child = command.spawn().map_err(not_started)?;
    let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = output.split(b'\n').map_while(Result::ok);
        sender.send(lines.find_map(|line| serde_json::from_slice::<TrialResult>(&line).ok()))
    });
    let verdict = match receiver.recv_timeout(PATIENCE) {
        Ok(Some(verdict)) => verdict,
        Ok(None) => return Err(GpuError::Crashed(child.wait().map_err(not_started)?.to_string())),
        Err(_) => Err(GpuError::Hung(PATIENCE)),
    };
    // A process that is stuck in the kernel may never end, so nobody waits for it here.
    let _ = child.kill();
    thread::spawn(move || child.wait());
    verdict
}

/// The child's part. Returns its verdict, on a line of its own among whatever drivers print.
pub fn answer() -> String {
    // Standard input closes if the game is killed first, and a hung driver must not outlive it.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::abort();
    });
    // On macOS a second application would take the focus, and Metal is part of the system.
    let event_loop = if cfg!(target_os = "macos") { None } else { display::connect().ok() };
    let hidden = Window::default_attributes().with_visible(false);
    #[expect(deprecated, reason = "this window handles no events")]
    let window = event_loop.as_ref().and_then(|events| events.create_window(hidden).ok()).map(Arc::new);
    let attempt = |backends: Backends| {
        let backends = backends & Backends::from_env().unwrap_or(Backends::all());
        match &window {
            Some(window) => Gpu::open(window, backends).map(|gpu| gpu.adapter()),
            None => catch_panic(|| best_listed(backends)),
        }
    };
    // OpenGL is loaded only when it is needed, so that its faults cannot spoil a working Vulkan.
    let verdict = match attempt(Backends::PRIMARY) {
        Ok(adapter) if adapter.is_real => Ok(adapter),
        first => match attempt(Backends::GL) {
            Ok(adapter) if adapter.is_real || first.is_err() => Ok(adapter),
            _ => first,
        },
    };
    format!("\n{}\n", serde_json::to_string(&verdict).expect("a verdict is plain data"))
}

fn best_listed(backends: Backends) -> TrialResult {
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor { backends, ..Default::default() });
    let adapters = instance.enumerate_adapters(backends);
    adapters.iter().map(Adapter::of).min_by_key(|adapter| !adapter.is_real).ok_or(GpuError::NoDriver)
}
