//! Long work in slices, so that a window stays alive with no thread, as a browser needs.
//!
//! The work is an `async` function that tells its [`Pace`] what it has done. [`Job`] runs it a slice
//! at a time, and dropping that cancels it; [`at_once`] runs the same function to its end.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::{fmt, future};

/// The effort of one slice: a few milliseconds. Visiting a cell is an effort of 1.
const SLICE: usize = 1 << 17;

#[derive(Default)]
pub struct Pace {
    effort: Cell<usize>,
    status: Cell<Status>,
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
        self.effort.set(self.effort.get().saturating_add(effort));
        future::poll_fn(|_| if self.effort.get() < SLICE { Poll::Ready(()) } else { Poll::Pending }).await
    }

    pub fn report(&self, doing: &'static str, done: usize, total: usize) {
        self.status.set(Status { doing, share: (done as f32 / total.max(1) as f32).min(1.0) });
    }

    fn run_slice<T>(&self, work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
        self.effort.set(0);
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

pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    pace: Rc<Pace>,
}

impl<T: 'static> Job<T> {
    pub fn new(work: impl AsyncFnOnce(&Pace) -> T + 'static) -> Job<T> {
        let pace = Rc::new(Pace::default());
        let shared = pace.clone();
        Job { work: Box::pin(async move { work(&shared).await }), pace }
    }

    pub fn done(result: T) -> Job<T> {
        Job::new(async |_| result)
    }

    pub fn map<U>(self, then: impl FnOnce(T) -> U + 'static) -> Job<U> {
        let Job { work, pace } = self;
        Job { work: Box::pin(async move { then(work.await) }), pace }
    }

    /// Does one slice. Once it has given the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        self.pace.run_slice(self.work.as_mut())
    }

    pub fn status(&self) -> Status {
        self.pace.status.get()
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pace.status.get().fmt(f)
    }
}
