//! The kernel for any processor: plain loops over columns, which compilers vectorise.

use std::{
    array,
    ops::{BitAnd, BitOr, BitXor},
};

use super::{Cell, Cells, Fingerprint, Kernel, Lanes, Words};

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    type Cells = LaneArray;

    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> LaneArray {
        LaneArray(*lanes)
    }

    #[inline(always)]
    fn fingerprint(self, planes: &[LaneArray; 3]) -> Fingerprint {
        let hash = xxhash_rust::xxh3::xxh3_128(bytemuck::bytes_of(&planes.map(Cells::lanes)));
        Fingerprint((hash >> 64) as u64, hash as u64)
    }
}

#[derive(Clone, Copy)]
pub struct LaneArray(Lanes);

impl LaneArray {
    #[inline(always)]
    fn from_fn(x: impl Fn(usize) -> u16) -> Self {
        Self(array::from_fn(x))
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        bytemuck::cast(self.0)
    }
}

impl Cells for LaneArray {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_fn(|x| self.0[x] & !other.0[x])
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self::from_fn(|x| self.0[x] << 1)
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self::from_fn(|x| self.0[x] >> 1)
    }

    #[inline(always)]
    fn inward(self) -> Self {
        Self::from_fn(|x| if x < 15 { self.0[x + 1] } else { 0 })
    }

    #[inline(always)]
    fn outward(self) -> Self {
        Self::from_fn(|x| if x > 0 { self.0[x - 1] } else { 0 })
    }

    #[inline(always)]
    fn under_lowest(self) -> Self {
        self.less_one().without(self)
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        (self & other).words().iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    fn columns_in_use(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, &x| bits << 2 | if x == 0 { 0 } else { 3 })
    }

    #[inline(always)]
    fn first(self) -> Cell {
        let x = self.0.iter().position(|&x| x != 0).unwrap_or(0);
        (x as u32 * 16 + self.0[x].trailing_zeros()) as Cell
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn first_in_use(sets: [Self; 4]) -> usize {
        sets.iter()
            .rev()
            .fold(1u32, |bits, set| bits << 1 | u32::from(!set.is_empty()))
            .trailing_zeros() as usize
    }
}

impl Words for LaneArray {
    type Picker = Lanes;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane]))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane]))
    }

    #[inline(always)]
    fn minus_or_zero(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].saturating_sub(other.0[lane]))
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        Self::from_fn(|lane| self.0[lane].wrapping_sub(1))
    }

    #[inline(always)]
    fn mean(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].midpoint(other.0[lane]))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        (chosen & self) | other.without(self)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane].wrapping_mul(other.0[lane]))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::from_fn(|lane| u16::from(self.0[lane] == other.0[lane]).wrapping_neg())
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        Self::from_fn(|lane| self.0[lane] & self.0[lane].wrapping_neg())
    }

    #[inline(always)]
    fn counts(self) -> Self {
        Self::from_fn(|lane| self.0[lane].count_ones() as u16)
    }

    #[inline(always)]
    fn bitmask(self) -> u16 {
        (0..16).fold(0, |lanes, lane| lanes | self.0[lane] & 1 << lane)
    }

    #[inline(always)]
    fn picker(self) -> Lanes {
        self.0
    }

    #[inline(always)]
    fn pick(self, picker: Lanes) -> Self {
        Self::from_fn(|lane| self.0[usize::from(picker[lane] % 16)])
    }

    #[inline(always)]
    fn transpose(rows: &[Self; 16]) -> [Self; 16] {
        array::from_fn(|lane| Self::from_fn(|row| rows[row].0[lane]))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for LaneArray {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|x| self.0[x].$method(other.0[x]))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);
