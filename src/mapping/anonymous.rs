//! Memory for searches, as the system maps it.

use std::{io, ops::Deref, slice, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

/// Zeroed atomic words that take up physical memory only once they are touched.
pub(crate) struct LazyWords {
    map: MmapRaw,
    /// Bytes from the start of the mapping to the first word.
    offset: usize,
    len: usize,
}

impl LazyWords {
    const HUGE_PAGE: usize = 2 << 20;

    /// Reserves `len` words. They go on huge pages if the system has them, as those are far cheaper
    /// to fault in and to address.
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let bytes = len.checked_mul(8).and_then(|bytes| bytes.checked_add(Self::HUGE_PAGE));
        let bytes = bytes.ok_or(io::ErrorKind::OutOfMemory)?;
        let map = MmapRaw::from(MmapOptions::new().len(bytes).no_reserve_swap().map_anon()?);
        let start = map.as_ptr().addr();
        let offset = start.next_multiple_of(Self::HUGE_PAGE) - start;
        // Only advice: the mapping works the same if it is refused.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, offset, len * 8);
        Ok(Self { map, offset, len })
    }
}

impl Deref for LazyWords {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: `offset` is a multiple of 4096 below `HUGE_PAGE`, so the words are aligned and
        // inside the mapping. It is zeroed, writable, private, and reached only through atomics.
        unsafe { slice::from_raw_parts(self.map.as_mut_ptr().add(self.offset).cast(), self.len) }
    }
}
