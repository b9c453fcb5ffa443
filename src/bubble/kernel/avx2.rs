//! The kernel for x86-64 processors with AVX2: a set of cells is one 256-bit register.
#![allow(unsafe_code)]

use std::{
    arch::x86_64::*,
    ops::{BitAnd, BitOr, BitXor},
};

use bytemuck::cast;

use super::{Cell, Cells, Fingerprint, Kernel, Lanes, Words};

/// Exists only if the processor has every feature that [`with_features`] enables.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_available = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("aes")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_available.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,aes,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Arbitrary round keys, four for each 128-bit block of a position.
static ROUND_KEYS: [[[u64; 2]; 4]; 6] = {
    let (mut keys, mut index, mut word) = ([[[0; 2]; 4]; 6], 0, 1u64);
    while index < 48 {
        word = (word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        keys[index / 8][index / 2 % 4][index % 2] = word;
        index += 1;
    }
    keys
};

impl Kernel for Avx2 {
    type Cells = Register;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Register {
        Register(cast(*lanes))
    }

    /// The sum of four AES rounds on each block, each block under its own keys. Four rounds are
    /// the fewest after which no difference between inputs makes any output difference likely.
    #[inline(always)]
    fn fingerprint(self, planes: &[Register; 3]) -> Fingerprint {
        let blocks: [__m128i; 6] = cast([planes[0].0, planes[1].0, planes[2].0]);
        // SAFETY: `self` comes from `detect`, which found AES.
        let sum = unsafe {
            let mut sum = _mm_setzero_si128();
            for (block, keys) in blocks.into_iter().zip(&ROUND_KEYS) {
                let mut mixed = _mm_xor_si128(block, cast(keys[0]));
                mixed = _mm_aesenc_si128(mixed, cast(keys[1]));
                mixed = _mm_aesenc_si128(mixed, cast(keys[2]));
                mixed = _mm_aesenc_si128(mixed, cast(keys[3]));
                sum = _mm_aesenc_si128(mixed, sum);
            }
            sum
        };
        let [high, low]: [u64; 2] = cast(sum);
        Fingerprint(high, low)
    }
}

/// Made only by [`Avx2::load`] or from other registers, so having one proves that AVX2 is there.
#[derive(Clone, Copy)]
pub struct Register(__m256i);

/// Evaluates intrinsics, in a method that has a [`Register`] at hand.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the register is proof of AVX2, and none of these intrinsics touches memory.
        unsafe { $intrinsics }
    };
}

impl Cells for Register {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        cast(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, self.0)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<1>(self.0)))
    }

    #[inline(always)]
    fn inward(self) -> Self {
        let high_half = avx2!(_mm256_permute2x128_si256::<0x81>(self.0, self.0));
        Self(avx2!(_mm256_alignr_epi8::<2>(high_half, self.0)))
    }

    #[inline(always)]
    fn outward(self) -> Self {
        let low_half_raised = avx2!(_mm256_permute2x128_si256::<0x08>(self.0, self.0));
        Self(avx2!(_mm256_alignr_epi8::<14>(self.0, low_half_raised)))
    }

    #[inline(always)]
    fn under_lowest(self) -> Self {
        self.less_one().without(self)
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        avx2!(_mm256_testz_si256(self.0, other.0)) == 0
    }

    #[inline(always)]
    fn columns_in_use(self) -> u32 {
        !avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()))) as u32
    }

    #[inline(always)]
    fn first(self) -> Cell {
        let x = self.columns_in_use().trailing_zeros() / 2 % 16;
        (x * 16 + self.lanes()[x as usize].trailing_zeros()) as Cell
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d]: [u64; 4] = cast(self.0);
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    fn first_in_use([a, b, c, d]: [Self; 4]) -> usize {
        // Saturating packs keep what is not zero from becoming zero, down to 32 bits a half set.
        let empty_halves = avx2!({
            let packed =
                _mm256_packs_epi16(_mm256_packs_epi16(a.0, b.0), _mm256_packs_epi16(c.0, d.0));
            _mm256_movemask_ps(cast(_mm256_cmpeq_epi32(packed, _mm256_setzero_si256())))
        });
        (empty_halves & empty_halves >> 4 & 15).trailing_ones() as usize
    }
}

impl Words for Register {
    /// Byte shuffles for the words that come from the low half, and from the high half.
    type Picker = [__m256i; 2];

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn minus_or_zero(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, _mm256_set1_epi16(-1))))
    }

    #[inline(always)]
    fn mean(self, other: Self) -> Self {
        Self(avx2!(_mm256_avg_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(other.0, chosen.0, self.0)))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(avx2!(_mm256_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self(cast([0u16; 16])).minus(self)
    }

    #[inline(always)]
    fn counts(self) -> Self {
        const BY_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (by_nibble, nibbles) = (cast([BY_NIBBLE; 2]), Self(cast([15u8; 32])));
        Self(avx2!({
            let low = _mm256_shuffle_epi8(by_nibble, (self & nibbles).0);
            let high =
                _mm256_shuffle_epi8(by_nibble, (Self(_mm256_srli_epi16::<4>(self.0)) & nibbles).0);
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        }))
    }

    #[inline(always)]
    fn bitmask(self) -> u16 {
        let [low, high]: [__m128i; 2] = cast(self.0);
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u16
    }

    #[inline(always)]
    fn picker(self) -> Self::Picker {
        let splat = |word: u16| Self(cast([word; 16]));
        // Word n is bytes 2n and 2n + 1. A shuffle gives zero where the top bit is set.
        let bytes = self.times(splat(0x0202)).plus(splat(0x0100));
        let is_low = (self & splat(8)).equals(splat(0));
        [(bytes | splat(0x8080).without(is_low)).0, (bytes | (splat(0x8080) & is_low)).0]
    }

    #[inline(always)]
    fn pick(self, [from_low, from_high]: Self::Picker) -> Self {
        let [low, high]: [__m128i; 2] = cast(self.0);
        Self(avx2!(_mm256_or_si256(
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(low), from_low),
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(high), from_high),
        )))
    }

    /// Interleaving eight rows three times transposes each 8x8 quarter. Then two quarters swap.
    #[inline(always)]
    fn transpose(rows: &[Self; 16]) -> [Self; 16] {
        let mut rows = *rows;
        for eight in rows.as_chunks_mut::<8>().0 {
            for _ in 0..3 {
                let old = *eight;
                for row in 0..4 {
                    eight[2 * row].0 = avx2!(_mm256_unpacklo_epi16(old[row].0, old[row + 4].0));
                    eight[2 * row + 1].0 = avx2!(_mm256_unpackhi_epi16(old[row].0, old[row + 4].0));
                }
            }
        }
        for row in 0..8 {
            let (upper, lower) = (rows[row].0, rows[row + 8].0);
            rows[row].0 = avx2!(_mm256_permute2x128_si256::<0x20>(upper, lower));
            rows[row + 8].0 = avx2!(_mm256_permute2x128_si256::<0x31>(upper, lower));
        }
        rows
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

operators!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
