//! Draws a run towards an earlier play, so that its whole width goes on variations of that.
//!
//! A position gains for each column that it shares with any position of the play. So a run can
//! leave the play in a few columns, at any move, and still follow it in the others.

use super::network::POINT;
use crate::bubble::{
    kernel::{Bits, Cell, Kernel},
    position::{Bitboard, Position, Scorer},
};

/// A play has a few hundred different columns, so few others are taken for them.
const SLOT_BITS: u32 = 14;

pub struct Pull {
    /// What a shared column is worth, in units of [`POINT`].
    strength: i32,
    is_shared: Box<[bool; 1 << SLOT_BITS]>,
}

impl Pull {
    /// Towards the play of `choices` from `root`, with `points` for each shared column.
    pub fn new<K: Kernel>(
        scorer: &Scorer,
        root: Position<K>,
        choices: &[Cell],
        points: i32,
    ) -> Self {
        let (mut is_shared, mut position) = (Box::new([false; 1 << SLOT_BITS]), root);
        for &choice in choices {
            (0..K::COLUMNS).for_each(|x| is_shared[slot(&position.board, x)] = true);
            position = position.after(scorer, &[choice]);
        }
        Self { strength: points * POINT, is_shared }
    }

    /// What `board` gains. As it is a sum over columns, a move's forecast holds for it too.
    #[inline(always)]
    pub fn on<K: Kernel>(&self, board: &Bitboard<K>) -> i32 {
        // Hashing in a loop of its own is done in vectors.
        let (mut slots, mut shared) = ([0; 32], 0);
        for (x, place) in slots[..K::COLUMNS].iter_mut().enumerate() {
            *place = slot(board, x);
        }
        for &slot in &slots[..K::COLUMNS] {
            shared += i32::from(self.is_shared[slot]);
        }
        shared * self.strength
    }
}

/// A hash of the colours in column `x`. It is the same wherever the column has slid to.
#[inline(always)]
fn slot<K: Kernel>(board: &Bitboard<K>, x: usize) -> usize {
    let word = |plane: usize| u32::from(board.planes[plane].lanes()[x]);
    let mixed =
        (word(0) | word(1) << 16).wrapping_mul(0x9e37_79b1) ^ word(2).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> (32 - SLOT_BITS)) as usize
}
