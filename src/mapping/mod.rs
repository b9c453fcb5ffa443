//! Every memory mapping that the crate makes, and the hint that makes reading them faster.
#![allow(unsafe_code)]

#[cfg_attr(target_arch = "wasm32", path = "linear.rs")]
mod anonymous;

use std::{fs::File, io};

use memmap2::Mmap;

pub(crate) use self::anonymous::LazyWords;

/// Maps a whole file for reading.
///
/// Nobody may change or truncate the file in place while it is mapped. This crate only ever
/// replaces tables by renaming, which leaves the mapped file as it was.
pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: by the contract above, the bytes stay as they are for the life of the mapping.
    unsafe { Mmap::map(file) }
}

/// Asks the processor to start loading `items[index]`, which need not exist, into its cache.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch is only a hint: it faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every such processor has the instruction, and it is only a hint: it faults on no address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address.addr(), options(nomem, nostack, preserves_flags));
    }
    let _ = address;
}
