//! Vectors of 16-bit lanes, as sets of cells and as batches of numbers, for each instruction set.
//!
//! Searches are generic over a [`Kernel`]. Everything they call must be `#[inline(always)]`, so
//! that it is compiled inside [`Kernel::run`] with that kernel's instructions.

#[cfg(test)]
mod baseline;
mod bits;
mod cells;
mod choice;
#[cfg(test)]
mod tests;
mod totals;
mod words;

use std::ops::{Index, IndexMut};

use fearless_simd::{prelude::*, u16x16, u16x32};

#[cfg(test)]
pub use self::baseline::{Baseline, baseline};
pub use self::{
    bits::Bits,
    cells::{Cell, Cells, Fingerprint, fingerprint},
    choice::{InstructionSet, KernelUser, UnavailableKernel},
    totals::Totals,
    words::{LaneSet, MOST_LANES, Words},
};
use self::{cells::Plane, totals::LongTotals, words::Vector};

/// What an entry of the transposition table has room for.
pub const MOST_WIDE_POINTS: i32 = (1 << 21) - 1;

/// An instruction set, with the most columns and the highest totals that it is to handle.
pub trait Kernel: Copy + Send + Sync + 'static {
    type Simd: Simd;
    /// A set of cells of one board.
    type Cells: Cells;
    /// A word for each board of a batch.
    type Words: Words;
    /// A score for each board of a batch.
    type Totals: Totals<Self::Words>;
    /// A set of cells of each board of a batch, by column.
    type Columns: Copy + Send + Sync + Index<usize, Output = Self::Words> + IndexMut<usize>;

    const COLUMNS: usize;
    /// No total may be higher.
    const MOST_POINTS: i32;

    fn simd(self) -> Self::Simd;

    /// The set with the first [`Self::COLUMNS`] of `columns`.
    fn cells(self, columns: &[u16]) -> Self::Cells;

    /// The first [`Words::LANES`] of `lanes`.
    fn words(self, lanes: &[u16]) -> Self::Words;

    fn no_columns(self) -> Self::Columns;

    /// Calls `work`, compiled for this instruction set.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd().vectorize(work)
    }

    /// `word` in every lane.
    #[inline(always)]
    fn splat(self, word: u16) -> Self::Words {
        self.words(&[0; MOST_LANES]).filled(word)
    }
}

macro_rules! kernel {
    ($(#[$doc:meta])* $name:ident: $columns:literal in $plane:ident, $totals:ident up to $most:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<S>(pub S);

        impl<S: Simd> Kernel for $name<S> {
            type Simd = S;
            type Cells = Plane<$plane<S>>;
            type Words = Vector<S>;
            type Totals = $totals<S>;
            type Columns = [Vector<S>; $columns];

            const COLUMNS: usize = $columns;
            const MOST_POINTS: i32 = $most;

            #[inline(always)]
            fn simd(self) -> S {
                self.0
            }

            #[inline(always)]
            fn cells(self, columns: &[u16]) -> Self::Cells {
                Plane($plane::from_slice(self.0, &columns[..$columns]))
            }

            #[inline(always)]
            fn words(self, lanes: &[u16]) -> Vector<S> {
                Vector(S::u16s::from_slice(self.0, &lanes[..S::u16s::LEN]))
            }

            #[inline(always)]
            fn no_columns(self) -> Self::Columns {
                [self.splat(0); $columns]
            }
        }
    };
}

kernel! {
    /// For most boards. A total, and the best score plus one, fit a lane.
    Narrow: 16 in u16x16, Vector up to u16::MAX as i32 - 1
}

kernel! {
    /// For the rest.
    Wide: 32 in u16x32, LongTotals up to MOST_WIDE_POINTS
}
