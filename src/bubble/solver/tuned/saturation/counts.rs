//! How many bubbles each rank has, and what they could score.

use crate::bubble::solver::tuned::position::Formula;

/// What a [potential](Counts::potential) leaves out. It is added once, for a whole board.
#[inline(always)]
pub fn slack(formula: &Formula) -> i32 {
    let [a, b] = formula.deductions;
    5 * i32::from(a * b)
}

/// A byte for each rank. No sum may pass 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(u64);

impl Counts {
    pub const NONE: Self = Self(0);
    /// The most that the squares of a board's counts may add up to.
    pub const MOST_SQUARES: u32 = u16::MAX as u32;

    pub fn new([a, b, c, d, e]: [u8; 5]) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]))
    }

    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn into_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        /// The bit above each count.
        const CARRIES: u64 = 0x0101_0101_0100;
        let sum = self.0 + other.0;
        debug_assert_eq!((sum ^ self.0 ^ other.0) & CARRIES, 0, "each count fits its byte");
        Self(sum)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        other.plus(self.above(other))
    }

    /// By how much each count is above that of `other`.
    #[inline(always)]
    pub fn above(self, other: Self) -> Self {
        const TOP_BIT: u32 = u8::BITS - 1;
        const TOPS: u64 = 0x80_8080_8080;
        let a = self.0;
        let b = other.0;
        // With each byte's top bit set aside, no borrow crosses into the next.
        let difference = ((a | TOPS) - (b & !TOPS)) ^ ((a ^ !b) & TOPS);
        let is_below = ((!a & b) | (!(a ^ b) & difference)) & TOPS;
        Self(difference & !((is_below >> TOP_BIT) * 0xff))
    }

    pub fn all(self) -> [u32; 5] {
        let [counts @ .., _, _, _] = self.0.to_le_bytes();
        counts.map(u32::from)
    }

    /// What the ranks would score if each went as one group, less [`slack`]. A group of n is worth
    /// (n - a)(n - b) with the formula's deductions, and this leaves out the constant ab.
    #[inline(always)]
    pub fn potential(self, formula: &Formula) -> i32 {
        let [a, b] = formula.deductions;
        self.dot(self) - i32::from(a + b) * self.dot(Self::new([1; 5]))
    }

    /// What two lots of bubbles gain in potential by going together: a potential f has
    /// f(m + n) = f(m) + f(n) + 2mn.
    #[inline(always)]
    pub fn joining(self, other: Self) -> i32 {
        2 * self.dot(other)
    }

    /// The sum of the products of each rank's counts, in two multiplications.
    ///
    /// Words multiply like polynomials in their 16-bit lanes. With `other` reversed, each count
    /// meets its own rank's in lane 2. Here `self` is `a` to `e`, and `other` is `A` to `E`:
    ///
    /// ```text
    ///              lane 2          lane 1     lane 0
    /// even         e               c          a
    ///            × A               C          E
    ///            = aA + cC + eE    aC + cE    aE
    ///
    /// odd          0               d          b
    ///            × B               D          0
    ///            = bB + dD         bD         0
    /// ```
    ///
    /// By the Cauchy-Schwarz inequality, no lane of `even + odd` is above [`Self::MOST_SQUARES`].
    /// So none carries into the next.
    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        const EVEN: u64 = 0x00ff_00ff_00ff;
        const SPARE_BITS: u32 = u64::BITS - 5 * u8::BITS;
        const LANE_2: u32 = 2 * u16::BITS;
        let reversed = other.0.swap_bytes() >> SPARE_BITS;
        let even = (self.0 & EVEN).wrapping_mul(reversed & EVEN);
        let odd = (self.0 >> u8::BITS & EVEN).wrapping_mul(reversed << u8::BITS & EVEN);
        let dot = i32::from((even.wrapping_add(odd) >> LANE_2) as u16);
        debug_assert_eq!(dot, self.plain_dot(other), "no lane overflows");
        dot
    }

    fn plain_dot(self, other: Self) -> i32 {
        let pairs = self.0.to_le_bytes().into_iter().zip(other.0.to_le_bytes());
        pairs.map(|(own, other)| i32::from(own) * i32::from(other)).sum()
    }
}
