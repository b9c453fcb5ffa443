//! What threads need to share data.

/// Lock-free code takes its atomics from here, so that `tests/models` can give it loom's instead.
pub(crate) use std::sync::atomic;
use std::{
    ops::Deref,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Locks even after a panic on another thread, which is reported where that thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value on cache lines of its own, so that writing it does not slow readers of its neighbours.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Padded<T>(pub T);

impl<T> Deref for Padded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
