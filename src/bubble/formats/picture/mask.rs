//! Sets of a thumbnail's blocks.

use std::ops::{BitAnd, BitOr, Not, Range};

use super::look::BLOCKS;

/// A bit for each block, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Mask(u64);

impl Mask {
    pub fn of(has: impl Fn(usize) -> bool) -> Self {
        Self((0..BLOCKS * BLOCKS).map(|block| u64::from(has(block)) << block).sum())
    }

    /// A square about the centre.
    pub fn square(side: Range<usize>) -> Self {
        let row = (1 << side.end) - (1 << side.start);
        Self(side.map(|y| row << (y * BLOCKS)).sum())
    }

    pub fn has(self, block: usize) -> bool {
        self.0 >> block & 1 == 1
    }

    pub fn blocks(self) -> impl Iterator<Item = usize> + Clone {
        (0..BLOCKS * BLOCKS).filter(move |&block| self.has(block))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The share of `whole` that is in this set, or 0 if that is empty.
    pub fn share_of(self, whole: Self) -> f32 {
        (self & whole).count() as f32 / whole.count().max(1) as f32
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
