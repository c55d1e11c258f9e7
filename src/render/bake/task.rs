//! Lets a bake be written as straight code, and still be run a step at a time where there are no threads.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The texels that a step paints: a few milliseconds' work.
pub const STEP_TEXELS: usize = 8192;

/// Ends a step.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Runs one step, and gives the result if it was the last.
pub fn step<T>(task: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match task.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs all the steps.
pub fn finish<T>(task: impl Future<Output = T>) -> T {
    let mut task = pin!(task);
    loop {
        if let Some(result) = step(task.as_mut()) {
            return result;
        }
    }
}
