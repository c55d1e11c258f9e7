//! Sound and gamepads, against stand-ins for the hardware.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod gamepad;
mod mixer;
#[cfg(target_os = "linux")]
mod speaker;

/// Polls until `done`, and fails after a wait that only a hang would reach.
#[cfg(target_os = "linux")]
fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}

/// The amplitude of one frequency in a channel at 48 kHz, by a single bin of a Fourier transform.
fn amplitude(frames: &[[f32; 2]], channel: usize, hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, frame) in frames.iter().enumerate() {
        let angle = index as f64 * hertz / 48_000.0 * std::f64::consts::TAU;
        real += f64::from(frame[channel]) * angle.cos();
        imaginary += f64::from(frame[channel]) * angle.sin();
    }
    2.0 * real.hypot(imaginary) / frames.len() as f64
}
