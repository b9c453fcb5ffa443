//! Sixteen positions of the exact search, one in each word of a vector.

use std::array;

use super::{
    boards::{Boards, Columns},
    sleep::Sleepers,
    tallies::Tallies,
};
use crate::bubble::{
    kernel::{Cells, Kernel, Words},
    position::Position,
};

/// The positions on a sheet.
pub const PLACES: usize = 16;

/// Some of a sheet's places, as bits.
pub type Places = u16;

#[derive(Clone, Copy)]
pub struct Sheet<K: Kernel> {
    pub boards: Boards<K>,
    /// The groups still to be tried.
    pub untried: Columns<K>,
    pub sleepers: Sleepers<K>,
    pub tallies: Tallies<K>,
    /// The first rank that has a group.
    pub rank: K::Cells,
    /// Where the one untried move is a forced one, left over from the step before.
    pub is_forced: K::Cells,
    /// Where in the trail the last step to the position is: its low and high halves.
    pub step: [K::Cells; 2],
}

impl<K: Kernel> Sheet<K> {
    pub fn blank(kernel: K) -> Box<Self> {
        let zero = kernel.splat(0);
        Box::new(Self {
            boards: Boards { kernel, width: 0, planes: [[zero; 16]; 3] },
            untried: [zero; 16],
            sleepers: Sleepers { cells: [zero; 16], straddled: zero },
            tallies: Tallies { census: [zero; 5], points: zero },
            rank: zero,
            is_forced: zero,
            step: [zero; 2],
        })
    }

    /// Fills every place with `position`, whose step is the first of the trail.
    #[inline(always)]
    pub fn start_from(&mut self, position: &Position<K>, is_free: bool) {
        let (board, kernel) = (&position.board, self.boards.kernel);
        let (rank, in_turn) = board.in_turn();
        let untried = if is_free { board.in_groups() } else { in_turn };
        self.boards.width = board.occupied().lanes_in_use().count_ones() as usize / 2;
        for lane in self.boards.lanes() {
            for (columns, plane) in self.boards.planes.iter_mut().zip(board.planes) {
                columns[lane] = kernel.splat(plane.lanes()[lane]);
            }
            self.untried[lane] = kernel.splat(untried.lanes()[lane]);
            self.sleepers.cells[lane] = kernel.splat(0);
        }
        self.is_forced = kernel.splat(0);
        (self.sleepers.straddled, self.step) = (kernel.splat(0), [kernel.splat(0); 2]);
        (self.tallies, self.rank) =
            (Tallies::repeat(kernel, position.tally), kernel.splat(rank as u16));
    }

    #[inline(always)]
    pub fn steps(&self) -> [u32; PLACES] {
        let [low, high] = [self.step[0].lanes(), self.step[1].lanes()];
        array::from_fn(|place| u32::from(high[place]) << 16 | u32::from(low[place]))
    }

    #[inline(always)]
    pub fn set_steps(&mut self, steps: [u32; PLACES]) {
        let kernel = self.boards.kernel;
        self.step = [
            kernel.load(&steps.map(|step| step as u16)),
            kernel.load(&steps.map(|step| (step >> 16) as u16)),
        ];
    }

    /// Copies the places of `source` that `picks` names to this sheet, except where `is_kept`, and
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
        for lane in source.boards.lanes() {
            take!(boards.planes[0][lane]);
            take!(boards.planes[1][lane]);
            take!(boards.planes[2][lane]);
            take!(untried[lane]);
            take!(sleepers.cells[lane]);
        }
        for rank in 0..5 {
            take!(tallies.census[rank]);
        }
        take!(tallies.points);
        take!(sleepers.straddled);
        take!(rank);
        take!(is_forced);
        take!(step[0]);
        take!(step[1]);
    }
}

/// The numbers of `places`, lowest first.
#[inline(always)]
pub fn each(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then_some(places.trailing_zeros() as usize % PLACES);
        places &= places.wrapping_sub(1);
        place
    })
}
