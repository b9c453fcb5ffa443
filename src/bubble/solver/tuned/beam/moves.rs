//! Finds a position's moves, and names each by the columns around it, without tracing any group.

use super::MIX;
use crate::bubble::solver::tuned::{
    kernel::{Bits, Cell, Cells, Kernel},
    position::Bitboard,
};

/// A hash of each pair of neighbouring columns, with an empty one at each end. Their sum stands for
/// the board, and a move adds the same to it wherever the same columns are around the move.
pub struct Seams {
    /// For each column, the sum for the seams before it. The total is repeated after the last.
    sums: [u64; 37],
}

impl Seams {
    #[inline(always)]
    pub fn new<K: Kernel>(board: &Bitboard<K>) -> Self {
        let [a, b, c] = &board.planes;
        let mut sums = [0u64; 37];
        let mut before = 0;
        for x in 0..K::COLUMNS + 4 {
            let lane = |plane: &K::Cells| u64::from(*plane.lanes().get(x).unwrap_or(&0));
            let column = (lane(a) << 32 | lane(b) << 16 | lane(c)).wrapping_mul(MIX);
            let seam = u128::from(column ^ u64::rotate_left(before, 29)) * u128::from(MIX);
            sums[x + 1] = sums[x].wrapping_add(seam as u64 ^ (seam >> 64) as u64);
            before = column;
        }
        Self { sums }
    }

    #[inline(always)]
    pub fn hash<K: Kernel>(&self) -> u32 {
        self.sums[K::COLUMNS + 1] as u32
    }

    /// Stands for a move, its columns and the one at each side of them, in one `context`.
    #[inline(always)]
    pub fn key(&self, Move { cell, columns }: Move, context: u32) -> u64 {
        let x = usize::from(cell / 16) % 32;
        let around = self.sums[x + columns.min(4) + 1].wrapping_sub(self.sums[x]);
        (around ^ u64::from(context) << 4 ^ u64::from(cell % 16)).wrapping_mul(MIX)
    }
}

/// The first cell of a group, or now and then of one of its branches.
#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    /// How many columns the group seems to span, up to four.
    pub columns: usize,
}

impl Move {
    /// Whether all of `group`, whose first cell this is, lies in its columns.
    #[inline(always)]
    pub fn covers(self, group: impl Cells) -> bool {
        group.lanes_in_use().count_ones() as usize <= self.columns
    }
}

/// Calls `visit` for each group among `cells`.
#[inline(always)]
pub fn each_move<K: Kernel>(board: &Bitboard<K>, cells: K::Cells, mut visit: impl FnMut(Move)) {
    let [vertical, horizontal] = board.joints();
    // The bubbles from which a group leads outward to a second, third and fourth column.
    let second = whole_runs(vertical, horizontal);
    let third = whole_runs(vertical, horizontal & second.inward());
    let fourth = whole_runs(vertical, horizontal & third.inward());
    let not_first = vertical.up() | whole_runs(vertical, horizontal.outward());
    cells.without(not_first).each(
        #[inline(always)]
        |cell| {
            let x = usize::from(cell / 16) % K::COLUMNS;
            let mut columns = 1;
            for reaching in [&second, &third, &fourth] {
                columns += usize::from(reaching.lanes()[x] >> (cell % 16) & 1);
            }
            visit(Move { cell, columns });
        },
    );
}

/// The upright runs of one colour that have any of `cells`, given the `vertical` joints.
#[inline(always)]
fn whole_runs<C: Bits>(vertical: C, mut cells: C) -> C {
    let mut joined = vertical;
    for rows in [1, 2, 4, 8] {
        cells = cells | (cells.down_by(rows) & joined);
        joined = joined & joined.down_by(rows);
    }
    // A carry runs from the foot of each to its top.
    cells | (vertical.plus((cells & vertical).without(vertical.up())) ^ vertical)
}
