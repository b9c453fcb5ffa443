//! The threads that have no board of their own, and so may take work from one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many of rayon's threads are idle. It only rises, and only decides whether work is offered.
#[derive(Default)]
pub struct Helpers(AtomicUsize);

impl Helpers {
    /// Every thread but the caller's.
    pub fn all() -> Self {
        Self(AtomicUsize::new(rayon::current_num_threads() - 1))
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn are_all(&self) -> bool {
        self.count() + 1 == rayon::current_num_threads()
    }

    /// Runs `first` on this thread, and `second` after it unless a helper takes that.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.count() > 0 { rayon::join(first, second) } else { (first(), second()) }
    }

    pub fn add(&self, threads: usize) {
        self.0.fetch_add(threads, Relaxed);
    }
}
