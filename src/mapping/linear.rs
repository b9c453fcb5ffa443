//! Memory for searches in WebAssembly, which has no mappings. Its memory grows instead, and a browser
//! backs a page only once that is touched. An allocator would touch them all, to zero them.

use std::{
    arch::wasm32,
    io,
    ops::Deref,
    ptr, slice,
    sync::{Mutex, atomic::AtomicU64},
};

use crate::sync::lock;

const PAGE: usize = 64 << 10;

/// Memory never shrinks, so what is dropped is kept to be used again.
static SPARE: Mutex<Vec<&'static [AtomicU64]>> = Mutex::new(Vec::new());

/// Atomic words that take up physical memory only once they are touched. They may have been used.
pub(crate) struct LazyWords {
    region: &'static [AtomicU64],
    len: usize,
}

impl LazyWords {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let mut spare = lock(&SPARE);
        let fitting = (0..spare.len()).filter(|&index| spare[index].len() >= len);
        let region = match fitting.min_by_key(|&index| spare[index].len()) {
            Some(index) => spare.swap_remove(index),
            None => grow(len.div_ceil(PAGE / 8))?,
        };
        Ok(Self { region, len })
    }
}

fn grow(pages: usize) -> io::Result<&'static [AtomicU64]> {
    let first = wasm32::memory_grow::<0>(pages);
    if first == usize::MAX {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    // SAFETY: the new pages are aligned and zeroed, are never given back, and are known to nothing else.
    Ok(unsafe {
        slice::from_raw_parts(ptr::with_exposed_provenance(first * PAGE), pages * (PAGE / 8))
    })
}

impl Drop for LazyWords {
    fn drop(&mut self) {
        lock(&SPARE).push(self.region);
    }
}

impl Deref for LazyWords {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        &self.region[..self.len]
    }
}
