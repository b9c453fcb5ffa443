//! What is done lane by lane, whether the lanes are the columns of a board or the boards of a batch.

use std::ops::{BitAnd, BitOr, BitXor};

pub trait Bits:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn lanes(&self) -> &[u16];

    /// A vector of this kind with `word` in every lane.
    fn filled(self, word: u16) -> Self;

    /// It wraps, as do the next two.
    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    fn times(self, other: Self) -> Self;

    /// Every bit moved up. The top ones are lost.
    fn up_by(self, rows: u32) -> Self;

    fn down_by(self, rows: u32) -> Self;

    /// All ones in the lanes where the words are equal, and zero in the others: a *mask*.
    fn equals(self, other: Self) -> Self;

    /// How many bits each word has set.
    fn counts(self) -> Self;

    /// A bit for each lane that is not zero.
    fn lanes_in_use(self) -> u32;

    fn is_empty(self) -> bool;

    /// A vector of this kind with every bit set, or with none.
    #[inline(always)]
    fn all_if(self, condition: bool) -> Self {
        self.filled(if condition { !0 } else { 0 })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ self.filled(!0))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.up_by(1)
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.down_by(1)
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        self.minus(self.filled(1))
    }

    /// Half the sum, rounded up. Compilers know this form as one instruction.
    #[inline(always)]
    fn mean(self, other: Self) -> Self {
        (self | other).minus((self ^ other).down())
    }

    /// The lowest set bit of each word.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & self.filled(0).minus(self)
    }

    /// The bits under the lowest set one. That is all of an empty word.
    #[inline(always)]
    fn under_lowest(self) -> Self {
        self.less_one().without(self)
    }

    /// The set bits, and all those under them.
    #[inline(always)]
    fn and_below(mut self) -> Self {
        for rows in [1, 2, 4, 8] {
            self = self | self.down_by(rows);
        }
        self
    }

    /// `chosen` where this mask is set, and `other` elsewhere.
    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        (chosen & self) | other.without(self)
    }
}

/// Implements [`Bits`] for a wrapper of the `fearless_simd` vector type `$vector`.
macro_rules! bits {
    ($wrapper:ty, $vector:ty) => {
        $crate::bubble::solver::tuned::kernel::bits::bits!(@operator $wrapper, BitAnd bitand);
        $crate::bubble::solver::tuned::kernel::bits::bits!(@operator $wrapper, BitOr bitor);
        $crate::bubble::solver::tuned::kernel::bits::bits!(@operator $wrapper, BitXor bitxor);

        impl<S: Simd> Bits for $wrapper {
            #[inline(always)]
            fn lanes(&self) -> &[u16] {
                self.0.as_slice()
            }

            #[inline(always)]
            fn filled(self, word: u16) -> Self {
                Self(<$vector>::splat(self.0.token(), word))
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                Self(self.0 * other.0)
            }

            #[inline(always)]
            fn up_by(self, rows: u32) -> Self {
                Self(self.0 << rows)
            }

            #[inline(always)]
            fn down_by(self, rows: u32) -> Self {
                Self(self.0 >> rows)
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self(self.0.simd_eq(other.0).to_vector().bitcast())
            }

            #[inline(always)]
            fn counts(self) -> Self {
                Self(self.0.count_ones())
            }

            #[inline(always)]
            fn lanes_in_use(self) -> u32 {
                !(self.0.simd_eq(0).to_bitmask() as u32) & u32::MAX >> (32 - <$vector>::LEN)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                // LLVM 22 crashes on the second form, with "Cannot select".
                if cfg!(target_arch = "wasm32") {
                    self.lanes_in_use() == 0
                } else {
                    self.0.simd_eq(0).all_true()
                }
            }
        }
    };
    (@operator $wrapper:ty, $operator:ident $method:ident) => {
        impl<S: Simd> std::ops::$operator for $wrapper {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

pub(super) use bits;
