//! Moves that need not be tried, because the same moves are tried in another order.
//!
//! Two moves commute if an untouched lane lies between them and neither passes the turn to another
//! colour. Of the two orders, only the one that ends with the outer move is searched.
//! `docs/bubble-solver.md` has the argument.

use super::boards::{Boards, Columns};
use crate::bubble::kernel::{Cells, Kernel, Words};

/// What a move did on each board, with the forced moves after it. Lanes are given as bits.
pub struct Effect<K: Kernel> {
    /// The first lane of the group that was chosen.
    pub first_lane: K::Cells,
    pub lanes_changed: K::Cells,
    /// Where the same colour has a choice again, and only earlier ones came between.
    pub keeps_turn: K::Cells,
}

/// On each board, groups whose effect is known to stay within certain lanes.
#[derive(Clone, Copy)]
pub struct Sleepers<K: Kernel> {
    pub cells: Columns<K>,
    /// A bit for each lane that some group's effect shares with the lane before it.
    pub straddled: K::Cells,
}

impl<K: Kernel> Sleepers<K> {
    /// Notes that playing `group` on `boards` had `effect`.
    #[inline(always)]
    pub fn add(&mut self, boards: &Boards<K>, group: &Columns<K>, effect: &Effect<K>) {
        let through_first = effect.first_lane.and_below();
        let straddled = effect.lanes_changed.and_below().without(through_first);
        self.straddled = self.straddled | (straddled & effect.keeps_turn);
        for lane in boards.lanes() {
            self.cells[lane] = self.cells[lane] | (group[lane] & effect.keeps_turn);
        }
    }

    /// Becomes those of `earlier` that need not be tried after a move that had `effect`.
    #[inline(always)]
    pub fn inherit(&mut self, boards: &Boards<K>, earlier: &Self, effect: &Effect<K>) {
        // The lane before the first changed one must be left alone, so the cut is there or earlier.
        let cuts =
            effect.lanes_changed.under_lowest().without(earlier.straddled) & effect.keeps_turn;
        let (before_cut, mut bit) = (cuts.and_below().down(), boards.kernel.splat(1));
        self.straddled = earlier.straddled & before_cut;
        for lane in boards.lanes() {
            self.cells[lane] = earlier.cells[lane] & (before_cut & bit).equals(bit);
            bit = bit.up();
        }
    }
}
