//! Vectors of sixteen words, as sets of cells and as numbers, with one implementation for each instruction set.
//!
//! Searches are generic over a [`Kernel`]. Everything they call must be `#[inline(always)]`, so
//! that it is compiled inside [`Kernel::run`] with that kernel's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

#[cfg(target_arch = "x86_64")]
pub use self::avx2::Avx2;
pub use self::portable::Portable;

/// A set of cells in memory. Each column is one SIMD lane of 16 bits, and column 0 is at the wall that
/// columns slide towards, so the search never needs to know which way that is.
///
/// ```text
///  bit 15 | . . . .      .
///     ... |
///   bit 1 | # . # .      .
///   bit 0 | # # # . ...  .
///         +---------------
///  column   0 1 2 3     15
/// ```
pub type Lanes = [u16; 16];

/// One cell: its column times 16, plus its height.
pub type Cell = u8;

/// 128 well-mixed bits that stand for a whole position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(pub u64, pub u64);

/// Proof that an instruction set is available, and the only way to make its [`Cells`].
pub trait Kernel: Copy + Send + Sync {
    type Cells: Cells + Words;

    /// Calls `work`, compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn load(self, lanes: &Lanes) -> Self::Cells;

    fn fingerprint(self, planes: &[Self::Cells; 3]) -> Fingerprint;

    /// `word` in every lane.
    #[inline(always)]
    fn splat(self, word: u16) -> Self::Cells {
        self.load(&[word; 16])
    }

    /// All ones in the lanes whose bit is set in `lanes`, and zero in the others.
    #[inline(always)]
    fn mask(self, lanes: u16) -> Self::Cells {
        let bits = self.load(&std::array::from_fn(|lane| 1 << lane));
        (self.splat(lanes) & bits).equals(bits)
    }
}

/// The same registers as sixteen separate words. Arithmetic wraps, and a mask is all ones or zero
/// in each lane.
pub trait Words: Copy {
    /// What [`Self::pick`] needs, worked out once for many.
    type Picker: Copy;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    fn minus_or_zero(self, other: Self) -> Self;

    fn less_one(self) -> Self;

    fn times(self, other: Self) -> Self;

    /// Half the sum, which must be even, and does not wrap.
    fn mean(self, other: Self) -> Self;

    /// `chosen` in the lanes of this mask, and `other` in the rest.
    fn select(self, chosen: Self, other: Self) -> Self;

    /// A mask of the lanes where the words are equal.
    fn equals(self, other: Self) -> Self;

    /// The lowest set bit of each word.
    fn lowest(self) -> Self;

    /// How many bits each word has set.
    fn counts(self) -> Self;

    /// A bit for each lane that this mask has set.
    fn bitmask(self) -> u16;

    /// Prepares to pick, for each lane, the word at the lane that this has there.
    fn picker(self) -> Self::Picker;

    fn pick(self, picker: Self::Picker) -> Self;

    fn transpose(rows: &[Self; 16]) -> [Self; 16];
}

/// A set of cells in registers.
pub trait Cells:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn lanes(self) -> Lanes;

    fn without(self, other: Self) -> Self;

    /// Every cell moved one row up. The top row is lost, as at each edge in the next three.
    fn up(self) -> Self;

    fn down(self) -> Self;

    /// Every cell moved one column towards column 0.
    fn inward(self) -> Self;

    fn outward(self) -> Self;

    /// In each column, the cells under its lowest one. That is all of an empty column.
    fn under_lowest(self) -> Self;

    fn meets(self, other: Self) -> bool;

    /// Two bits for each column, from column 0 up, both set if the column has a cell.
    fn columns_in_use(self) -> u32;

    /// The lowest cell of the first column in use, of which there must be one.
    fn first(self) -> Cell;

    fn count(self) -> u32;

    /// The index of the first set that has a cell, or 4 if none has.
    fn first_in_use(sets: [Self; 4]) -> usize;

    #[inline(always)]
    fn is_empty(self) -> bool {
        !self.meets(self)
    }

    /// The cells of the set, and all those under them.
    #[inline(always)]
    fn and_below(mut self) -> Self {
        for rows in [1, 2, 4, 8] {
            let mut shifted = self;
            for _ in 0..rows {
                shifted = shifted.down();
            }
            self = self | shifted;
        }
        self
    }

    /// The cells to the left and right of those in the set.
    #[inline(always)]
    fn beside(self) -> Self {
        self.inward() | self.outward()
    }

    /// The cells next to those in the set.
    #[inline(always)]
    fn neighbours(self) -> Self {
        (self.up() | self.down()) | self.beside()
    }
}
