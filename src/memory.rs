//! Large buffers, for which the system may have no room.

use std::collections::TryReserveError;

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// A vector of `len` copies of `item`.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = reserved(len)?;
    items.resize(len, item);
    Ok(items)
}
