//! Long work in slices, so that a window stays alive with no thread, as a browser needs.
//!
//! The work is an `async` function that tells its [`Pace`] what it has done. [`Job`] runs it a slice
//! at a time, and dropping that cancels it; [`at_once`] runs the same function to its end.

use std::marker::PhantomData;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::{fmt, future};

/// The effort of one slice: a few milliseconds. Visiting a cell is an effort of 1.
const SLICE: usize = 1 << 17;

/// One thread at a time uses it. It is `Sync` only so that work which borrows it can move to another.
#[derive(Default)]
pub struct Pace {
    effort: AtomicUsize,
    status: Mutex<Status>,
}

/// What the user is shown of some work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    pub doing: &'static str,
    /// From 0 to 1.
    pub share: f32,
}

impl Pace {
    /// Counts effort, and ends the slice if that is enough.
    pub async fn spend(&self, effort: usize) {
        self.effort.store(self.effort.load(Relaxed).saturating_add(effort), Relaxed);
        let has_time = || self.effort.load(Relaxed) < SLICE;
        future::poll_fn(|_| if has_time() { Poll::Ready(()) } else { Poll::Pending }).await
    }

    /// For work that comes in lumps of about a slice.
    pub async fn end_slice(&self) {
        self.spend(SLICE).await
    }

    pub fn report(&self, doing: &'static str, done: usize, total: usize) {
        *self.status() = Status { doing, share: (done as f32 / total.max(1) as f32).min(1.0) };
    }

    fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_slice<T>(&self, work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
        self.effort.store(0, Relaxed);
        match work.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

pub fn at_once<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    let pace = Pace::default();
    let mut work = pin!(work(&pace));
    loop {
        if let Some(result) = pace.run_slice(work.as_mut()) {
            return result;
        }
    }
}

pub struct Job<T, Work: ?Sized = dyn Future<Output = T>> {
    work: Pin<Box<Work>>,
    pace: Arc<Pace>,
    result: PhantomData<fn() -> T>,
}

/// A job whose owner may move to another thread.
pub type SendJob<T> = Job<T, dyn Future<Output = T> + Send>;

impl<T> SendJob<T> {
    pub fn sendable<Work>(work: impl FnOnce(Arc<Pace>) -> Work) -> SendJob<T>
    where
        Work: Future<Output = T> + Send + 'static,
    {
        let pace = Arc::new(Pace::default());
        Job { work: Box::pin(work(pace.clone())), pace, result: PhantomData }
    }
}

impl<T: 'static> Job<T> {
    pub fn new(work: impl AsyncFnOnce(&Pace) -> T + 'static) -> Job<T> {
        let pace = Arc::new(Pace::default());
        let shared = pace.clone();
        Job { work: Box::pin(async move { work(&shared).await }), pace, result: PhantomData }
    }

    pub fn done(result: T) -> Job<T> {
        Job::new(async |_| result)
    }

    pub fn map<U>(self, then: impl FnOnce(T) -> U + 'static) -> Job<U> {
        let Job { work, pace, .. } = self;
        Job { work: Box::pin(async move { then(work.await) }), pace, result: PhantomData }
    }
}

impl<T, Work: Future<Output = T> + ?Sized> Job<T, Work> {
    /// Does one slice. Once it has given the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        self.pace.run_slice(self.work.as_mut())
    }

    pub fn status(&self) -> Status {
        *self.pace.status()
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.status().fmt(f)
    }
}
