//! A small map that threads share. It forgets, and now and then confuses two keys, which a search
//! that proves nothing can afford.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
const VALUE_BITS: u32 = 48;

/// Each entry has 16 bits of its key's hash, over the value.
pub struct LossyMap(Vec<AtomicU64>);

impl LossyMap {
    /// With room for at most `entries`, and more than half as many.
    pub fn new(entries: usize) -> Self {
        Self((0..1usize << entries.ilog2()).map(|_| 0.into()).collect())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u64> {
        let (slot, tag) = self.find(key);
        Some(slot.load(Relaxed) ^ tag).filter(|value| value >> VALUE_BITS == 0)
    }

    #[inline(always)]
    pub fn put(&self, key: u64, value: u64) {
        debug_assert_eq!(value >> VALUE_BITS, 0);
        let (slot, tag) = self.find(key);
        slot.store(tag | value, Relaxed);
    }

    #[inline(always)]
    fn find(&self, key: u64) -> (&AtomicU64, u64) {
        let hash = (key ^ key >> 32).wrapping_mul(MIX);
        (
            &self.0[(hash >> 26) as usize & (self.0.len() - 1)],
            (hash >> VALUE_BITS | 1) << VALUE_BITS,
        )
    }
}
