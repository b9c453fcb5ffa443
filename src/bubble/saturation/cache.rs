//! Computed tables: lossy maps that threads share without locks.

use std::{
    array,
    sync::atomic::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use crate::mapping::prefetch;

/// Entries of `WORDS` words, of which the first `KEY` choose a bucket of `WAYS`.
///
/// The first word is never zero. It is stored XOR a digest of the others, so that an entry torn by
/// two writers matches nothing.
#[derive(Clone, Copy)]
pub struct Cache<'m, const WORDS: usize, const KEY: usize, const WAYS: usize> {
    buckets: &'m [[[AtomicU64; WORDS]; WAYS]],
}

impl<'m, const WORDS: usize, const KEY: usize, const WAYS: usize> Cache<'m, WORDS, KEY, WAYS> {
    /// An empty cache in `words`, whatever they held.
    pub fn new(words: &'m [AtomicU64]) -> Self {
        clear(words);
        Self { buckets: words.as_chunks().0.as_chunks().0 }
    }

    #[inline(always)]
    pub fn bucket(self, key: [u64; KEY]) -> Bucket<'m, WORDS, KEY, WAYS> {
        Bucket { slots: slot_for(self.buckets, digest(key)), key }
    }

    /// Every entry, when no thread is writing.
    pub fn entries(self) -> impl Iterator<Item = [u64; WORDS]> {
        let in_use = self.buckets.as_flattened().iter().filter(|slot| slot[0].load(Relaxed) != 0);
        in_use.map(read)
    }
}

/// The place of one key.
#[derive(Clone, Copy)]
pub struct Bucket<'m, const WORDS: usize, const KEY: usize, const WAYS: usize> {
    slots: &'m [[AtomicU64; WORDS]; WAYS],
    key: [u64; KEY],
}

impl<const WORDS: usize, const KEY: usize, const WAYS: usize> Bucket<'_, WORDS, KEY, WAYS> {
    #[inline(always)]
    pub fn get(self) -> Option<[u64; WORDS]> {
        self.slots.iter().map(read).find(|entry| entry[..KEY] == self.key)
    }

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.slots, 0);
    }

    /// Writes `entry` over one with its key, or else the one of least `worth`.
    #[inline(always)]
    pub fn put(self, mut entry: [u64; WORDS], worth: impl Fn([u64; WORDS]) -> u64) {
        debug_assert!(entry[..KEY] == self.key && entry[0] != 0);
        let standing = |slot: &&[AtomicU64; WORDS]| match read(slot) {
            old if old[..KEY] == self.key => 0,
            _ if slot[0].load(Relaxed) == 0 => 1,
            old => 2 + worth(old),
        };
        let slot =
            if WAYS == 1 { self.slots.first() } else { self.slots.iter().min_by_key(standing) };
        entry[0] ^= seal(entry);
        for (word, value) in slot.into_iter().flatten().zip(entry) {
            word.store(value, Release);
        }
    }
}

#[inline(always)]
fn read<const WORDS: usize>(slot: &[AtomicU64; WORDS]) -> [u64; WORDS] {
    let mut entry = array::from_fn(|word| slot[word].load(Acquire));
    entry[0] ^= seal(entry);
    entry
}

#[inline(always)]
fn seal<const WORDS: usize>(entry: [u64; WORDS]) -> u64 {
    entry[1..].iter().fold(0, |digest, &word| mix(digest, word))
}

/// A hash whose high bits are the best.
#[inline(always)]
pub fn digest<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    words.into_iter().fold(0, mix)
}

/// Adds `word` to a hash. For each `digest`, this is one to one.
#[inline(always)]
pub fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(27) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
pub fn index_for(len: usize, digest: u64) -> usize {
    ((u128::from(digest) * len as u128) >> 64) as usize
}

#[inline(always)]
pub fn slot_for<T>(slots: &[T], digest: u64) -> &T {
    &slots[index_for(slots.len(), digest)]
}

pub fn clear(words: &[AtomicU64]) {
    words.iter().for_each(|word| word.store(0, Relaxed));
}
