//! Sixteen positions of the exact search, one in each SIMD lane of a vector.

use std::array;

use super::{
    boards::{Boards, Columns},
    sleep_set::SleepSet,
    tallies::Tallies,
};
use crate::bubble::{
    kernel::{Cells, Kernel, Words},
    position::Position,
};

/// The positions on a batch.
pub const LANES: usize = 16;

/// Some of a batch's lanes, as bits.
pub type LaneSet = u16;

#[derive(Clone, Copy)]
pub struct Batch<K: Kernel> {
    pub boards: Boards<K>,
    /// The groups still to be tried.
    pub untried: Columns<K>,
    pub sleep_set: SleepSet<K>,
    pub tallies: Tallies<K>,
    /// The first rank that has a group.
    pub rank: K::Cells,
    /// Where the one untried move is a forced one, left over from the step before.
    pub is_forced: K::Cells,
    /// Where in the trail the last step to the position is: its low and high halves.
    pub step: [K::Cells; 2],
}

impl<K: Kernel> Batch<K> {
    pub fn blank(kernel: K) -> Box<Self> {
        let zero = kernel.splat(0);
        Box::new(Self {
            boards: Boards { kernel, width: 0, planes: [[zero; 16]; 3] },
            untried: [zero; 16],
            sleep_set: SleepSet { cells: [zero; 16], joined: zero },
            tallies: Tallies { census: [zero; 5], points: zero },
            rank: zero,
            is_forced: zero,
            step: [zero; 2],
        })
    }

    /// Fills every lane with `position`, whose step is the first of the trail.
    #[inline(always)]
    pub fn start_from(&mut self, position: &Position<K>, is_free: bool) {
        let (board, kernel) = (&position.board, self.boards.kernel);
        let (rank, in_turn) = board.in_turn();
        let untried = if is_free { board.in_groups() } else { in_turn };
        self.boards.width = board.occupied().columns_in_use().count_ones() as usize / 2;
        for x in self.boards.columns() {
            for (columns, plane) in self.boards.planes.iter_mut().zip(board.planes) {
                columns[x] = kernel.splat(plane.lanes()[x]);
            }
            self.untried[x] = kernel.splat(untried.lanes()[x]);
            self.sleep_set.cells[x] = kernel.splat(0);
        }
        self.is_forced = kernel.splat(0);
        (self.sleep_set.joined, self.step) = (kernel.splat(0), [kernel.splat(0); 2]);
        (self.tallies, self.rank) =
            (Tallies::repeat(kernel, position.tally), kernel.splat(rank as u16));
    }

    #[inline(always)]
    pub fn steps(&self) -> [u32; LANES] {
        let [low, high] = [self.step[0].lanes(), self.step[1].lanes()];
        array::from_fn(|lane| u32::from(high[lane]) << 16 | u32::from(low[lane]))
    }

    #[inline(always)]
    pub fn set_steps(&mut self, steps: [u32; LANES]) {
        let kernel = self.boards.kernel;
        self.step = [
            kernel.load(&steps.map(|step| step as u16)),
            kernel.load(&steps.map(|step| (step >> 16) as u16)),
        ];
    }

    /// Copies the lanes of `source` that `picks` names to this batch, except where `is_kept`, and
    /// to all of `overflow`.
    #[inline(always)]
    pub fn take_from(
        &mut self,
        source: &Self,
        picks: K::Cells,
        is_kept: K::Cells,
        overflow: &mut Self,
    ) {
        let picker = picks.picker();
        macro_rules! take {
            ($($field:tt)*) => {
                overflow.$($field)* = source.$($field)*.pick(picker);
                self.$($field)* = is_kept.select(self.$($field)*, overflow.$($field)*);
            };
        }
        (self.boards.width, overflow.boards.width) = (source.boards.width, source.boards.width);
        for x in source.boards.columns() {
            take!(boards.planes[0][x]);
            take!(boards.planes[1][x]);
            take!(boards.planes[2][x]);
            take!(untried[x]);
            take!(sleep_set.cells[x]);
        }
        for rank in 0..5 {
            take!(tallies.census[rank]);
        }
        take!(tallies.points);
        take!(sleep_set.joined);
        take!(rank);
        take!(is_forced);
        take!(step[0]);
        take!(step[1]);
    }
}

/// The numbers of `lanes`, lowest first.
#[inline(always)]
pub fn each(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
