//! Kernel dispatch: runs a board's job with the instruction set and the width that suit it.

use std::sync::Arc;

use fearless_simd::Simd;

use super::{
    job::Job,
    kernel::{
        InstructionSet, Kernel, KernelUser, MOST_WIDE_POINTS, Narrow, UnavailableKernel, Wide,
    },
    position::{MOST_BUBBLES, Scorer},
    search::SpareWorker,
};
use crate::bubble::{
    game::Board,
    solver::request::{Found, Request},
};

const MOST_ROWS: usize = 16;
/// The search of a board with no more cells seldom has enough positions at a time to fill the
/// widest batches.
const SMALL_BOARD: usize = 100;

/// One lane's runners.
pub struct Runners {
    for_small_boards: Box<dyn Runner>,
    for_others: Box<dyn Runner>,
}

impl Runners {
    pub fn fastest() -> Self {
        let fastest = InstructionSet::fastest();
        let for_small_boards =
            if fastest == InstructionSet::Avx512 { InstructionSet::Avx2 } else { fastest };
        Self::new(for_small_boards, fastest).expect("the processor has these")
    }

    pub fn only(set: InstructionSet) -> Result<Self, UnavailableKernel> {
        Self::new(set, set)
    }

    fn new(small: InstructionSet, other: InstructionSet) -> Result<Self, UnavailableKernel> {
        Ok(Self {
            for_small_boards: small.run(NewRunner(small))?,
            for_others: other.run(NewRunner(other))?,
        })
    }

    pub fn can_hold(board: &Board) -> bool {
        board.rows() <= MOST_ROWS && board.has_contest_colours()
    }

    /// Solves for the highest score under `scorer`. It must [hold](Self::can_hold) the board.
    pub fn run(&self, scorer: &Arc<Scorer>, request: Request<'_>) -> Found {
        self.runner_for(request.game.board()).run(scorer, request)
    }

    pub fn instruction_set_for(&self, board: &Board) -> InstructionSet {
        self.runner_for(board).instruction_set()
    }

    fn runner_for(&self, board: &Board) -> &dyn Runner {
        let is_small = board.rows() * board.columns() <= SMALL_BOARD;
        if is_small { &*self.for_small_boards } else { &*self.for_others }
    }
}

/// Runs one job at a time, whichever its instruction set.
trait Runner: Send + Sync {
    fn instruction_set(&self) -> InstructionSet;

    fn run(&self, scorer: &Arc<Scorer>, request: Request<'_>) -> Found;
}

struct NewRunner(InstructionSet);

impl KernelUser for NewRunner {
    type Output = Box<dyn Runner>;

    fn with<S: Simd>(self, simd: S) -> Box<dyn Runner> {
        Box::new(RunnerFor {
            simd,
            set: self.0,
            narrow: SpareWorker::default(),
            wide: SpareWorker::default(),
        })
    }
}

struct RunnerFor<S: Simd> {
    simd: S,
    set: InstructionSet,
    narrow: SpareWorker<Narrow<S>>,
    wide: SpareWorker<Wide<S>>,
}

impl<S: Simd> Runner for RunnerFor<S> {
    fn instruction_set(&self) -> InstructionSet {
        self.set
    }

    fn run(&self, scorer: &Arc<Scorer>, request: Request<'_>) -> Found {
        let board = request.game.board();
        // No bound that a search works out is above the potential and the whole bonus.
        let highest = scorer.potential(board) + i32::from(scorer.formula.bonus);
        let is_narrow =
            board.columns() <= Narrow::<S>::COLUMNS && highest <= Narrow::<S>::MOST_POINTS;
        if is_narrow {
            Job::new(Narrow(self.simd), scorer, request, &self.narrow).solve()
        } else {
            Job::new(Wide(self.simd), scorer, request, &self.wide).solve()
        }
    }
}

const _: () = assert!(MOST_ROWS * Board::MAX_SIDE == MOST_BUBBLES as usize);
// PopStar's 5n² is the most that any formula gives.
const _: () = assert!(5 * MOST_BUBBLES.pow(2) + u16::MAX as u32 <= MOST_WIDE_POINTS as u32);
