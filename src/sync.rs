//! What threads need to share data.

/// Lock-free code takes its atomics from here, so that `tests/models` can give it loom's instead.
pub(crate) use std::sync::atomic;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks even after a panic on another thread, which is reported where that thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
