//! Kernel dispatch: runs a board's job with the instruction set and the width that suit it.

use fearless_simd::Simd;

use super::{
    job::Job,
    lane::{Attempt, Request},
};
use crate::bubble::{
    Board, InstructionSet, Solution, UnavailableKernel,
    kernel::{Kernel, KernelUser, MOST_WIDE_POINTS, Narrow, Wide},
    position::Tally,
    search::SpareWorker,
};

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

    pub fn run(&self, request: Request<'_>) -> Attempt<Solution> {
        let is_small = request.board.rows() * request.board.columns() <= SMALL_BOARD;
        if is_small { &self.for_small_boards } else { &self.for_others }.run(request)
    }
}

/// Runs one job at a time, whichever its instruction set.
trait Runner: Send + Sync {
    fn run(&self, request: Request<'_>) -> Attempt<Solution>;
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
    fn run(&self, request: Request<'_>) -> Attempt<Solution> {
        let Request { board, scorer, .. } = request;
        // No bound that a search works out is above the potential and the whole bonus.
        let highest =
            Tally::new(scorer, board.census()).potential + i32::from(scorer.formula.bonus);
        let is_narrow =
            board.columns() <= Narrow::<S>::COLUMNS && highest <= Narrow::<S>::MOST_POINTS;
        let mut attempt = if is_narrow {
            Job::new(Narrow(self.simd), request, &self.narrow).solve()
        } else {
            Job::new(Wide(self.simd), request, &self.wide).solve()
        };
        attempt.answer.stats.instruction_set = self.set;
        attempt
    }
}

// PopStar's 5n² and its bonus are the most that any scoring gives.
const _: () =
    assert!(5 * (Board::MAX_ROWS * Board::MAX_COLUMNS).pow(2) + 2000 <= MOST_WIDE_POINTS as usize);
