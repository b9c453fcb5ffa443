//! What most often dooms a game is the lone bubbles near the floor, which seldom move. Positions that
//! agree in those are a *family*, and tend to fail as one, so a beam keeps few but the best of each.

use super::lossy::{LossyMap, MIX};
use crate::bubble::{
    kernel::{Bits, Kernel},
    position::Bitboard,
};

const ROWS: u32 = 4;

/// A hash that is a sum over the columns, so that a move adds the same to it in most positions.
pub type Family = u32;

#[inline(always)]
pub fn family<K: Kernel>(board: &Bitboard<K>) -> Family {
    const WEIGHTS: [u32; 32] = {
        let (mut weights, mut x, mut word) = ([0; 32], 0, 1u64);
        while x < 32 {
            word = (word ^ word >> 29).wrapping_mul(MIX);
            (weights[x], x) = ((word >> 32) as u32 | 1, x + 1);
        }
        weights
    };
    let ([a, b, c], cells) = (board.planes, board.lone() & board.lowest_rows(ROWS as usize));
    let (codes, mut sum) =
        ((a & cells) | (b & cells).up_by(ROWS) | (c & cells).up_by(2 * ROWS), 0u32);
    for (&code, weight) in codes.lanes().iter().zip(WEIGHTS) {
        sum = sum.wrapping_add(weight.wrapping_mul(code.into()));
    }
    sum
}

/// The best value so far of each family with each number of bubbles, as far as it is remembered.
pub struct Leaders(LossyMap);

impl Leaders {
    pub fn new(entries: usize) -> Self {
        Self(LossyMap::new(entries))
    }

    #[inline(always)]
    pub fn is_beaten(&self, family: Family, bubbles: u32, value: i32) -> bool {
        self.0.get(key(family, bubbles)).is_some_and(|best| best as i32 >= value)
    }

    #[inline(always)]
    pub fn set(&self, family: Family, bubbles: u32, value: i32) {
        self.0.put(key(family, bubbles), (value as u32).into());
    }
}

#[inline(always)]
fn key(family: Family, bubbles: u32) -> u64 {
    u64::from(family) << 16 | u64::from(bubbles)
}
