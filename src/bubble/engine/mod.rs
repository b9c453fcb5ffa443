//! Owns the memory that searches reuse from board to board, and shares the threads out over boards.

mod job;

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use fearless_simd::Simd;
use rayon::prelude::*;

pub use self::job::{HeadStart, Settings};
use self::job::{Job, Workspace};
use super::{
    Board, InstructionSet, Rules, Scoring, Solution, UnavailableKernel,
    kernel::{Kernel, KernelUser, MOST_WIDE_POINTS, Narrow, Wide},
    position::{Scorer, Tally},
    search::SpareWorkers,
};
use crate::mapping::{self, LazyWords};

/// How long a board gets beside other boards, before it has to wait for the whole pool. No more
/// boards are started after this either, which bounds the wait for an answer.
const SIDE_BY_SIDE: Duration = Duration::from_millis(100);
/// Memory stays on ordinary pages up to here: a huge one costs more than an easy board.
const SMALL_BYTES: usize = 1 << 20;

pub struct Engine {
    rules: Rules,
    /// For the rules as given, and for a board that changes them.
    scorers: Box<[Scorer; 2]>,
    /// For the transposition table and the diagram.
    words: LazyWords,
    beam_bytes: usize,
    /// For small boards, and for the others.
    instruction_sets: [InstructionSet; 2],
    /// A pair for each thread. A board that has all threads uses the first.
    crew: Vec<Vec<Box<dyn Runner>>>,
}

impl Engine {
    pub fn new(rules: Rules, memory: usize) -> io::Result<Self> {
        /// With less, each step of a search would forget the one before.
        const LEAST_BYTES: usize = 32 << 10;
        let scorers = Box::new([rules, Rules::new(rules.order, Scoring::Tatham1)].map(Scorer::new));
        let (memory, fastest) = (mapping::room_for(memory), InstructionSet::fastest());
        let beam_bytes = if scorers[0].is_free { memory / 4 * 3 } else { memory / 8 };
        let words = LazyWords::new((memory - beam_bytes).max(LEAST_BYTES) / 8, SMALL_BYTES)?;
        Ok(Self {
            rules,
            scorers,
            words,
            beam_bytes,
            instruction_sets: [
                if fastest == InstructionSet::Avx512 { InstructionSet::Avx2 } else { fastest },
                fastest,
            ],
            crew: Vec::new(),
        })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn set_instruction_set(&mut self, set: InstructionSet) -> Result<(), UnavailableKernel> {
        set.run(Hire)?;
        // `hire` makes the new crew when it is needed.
        (self.crew, self.instruction_sets) = (Vec::new(), [set; 2]);
        Ok(())
    }

    fn hire(&mut self, threads: usize) {
        let pair = |_| self.instruction_sets.iter().flat_map(|set| set.run(Hire)).collect();
        self.crew.extend((self.crew.len()..threads).map(pair));
    }

    /// Tries some of the first `boards`, and at least one, each on one thread.
    pub fn try_side_by_side(
        &mut self,
        boards: &[Board],
        settings: &Settings,
    ) -> Vec<Result<Solution, HeadStart>> {
        /// Keeps a share of the memory worth having, in words.
        const LEAST_SHARE: usize = 4 << 10;
        let threads = rayon::current_num_threads().min(self.words.len() / LEAST_SHARE);
        self.hire(threads);
        let Self { rules, scorers, words, beam_bytes, instruction_sets, crew } = self;
        let (started, next) = (Instant::now(), AtomicUsize::new(0));
        let shares =
            words.par_chunks_exact(words.len() / threads / 8 * 8).zip(&mut crew[..threads]);
        let work = |(words, runners): (_, &mut Vec<Box<dyn Runner>>)| {
            let mut tries = Vec::new();
            while let index = next.fetch_add(1, Relaxed)
                && let Some(board) = boards.get(index)
            {
                let (scorer, size) = (scorer_for(scorers, *rules, board), size_class(board));
                let space = Workspace {
                    words,
                    beam_bytes: *beam_bytes / threads,
                    threads: 1,
                    slice: Some(SIDE_BY_SIDE),
                    instruction_set: instruction_sets[size],
                };
                let (solution, head_start) =
                    runners[size].run(scorer, board, settings, HeadStart::default(), space);
                let is_last = started.elapsed() >= SIDE_BY_SIDE;
                tries.push((
                    index,
                    if solution.score.is_proven() { Ok(solution) } else { Err(head_start) },
                ));
                if is_last {
                    break;
                }
            }
            tries
        };
        let mut tries: Vec<_> = shares.flat_map_iter(work).collect();
        tries.sort_by_key(|&(index, _)| index);
        tries.into_iter().map(|(_, tried)| tried).collect()
    }

    /// Solves `board` on all threads, until it is proven or time is up.
    pub fn solve(&mut self, board: &Board, settings: &Settings, head_start: HeadStart) -> Solution {
        self.hire(1);
        let Self { rules, ref scorers, ref words, beam_bytes, instruction_sets, .. } = *self;
        let size = size_class(board);
        let space = Workspace {
            words,
            beam_bytes,
            threads: rayon::current_num_threads(),
            slice: None,
            instruction_set: instruction_sets[size],
        };
        let (solution, _) = self.crew[0][size].run(
            scorer_for(scorers, rules, board),
            board,
            settings,
            head_start,
            space,
        );
        settings.monitor.show_best(None);
        solution
    }
}

/// The search of a small board seldom has enough positions at a time to fill the widest batches.
fn size_class(board: &Board) -> usize {
    usize::from(board.rows() * board.columns() > 100)
}

fn scorer_for<'a>(scorers: &'a [Scorer; 2], rules: Rules, board: &Board) -> &'a Scorer {
    &scorers[usize::from(board.rules_under(rules) != rules)]
}

/// Runs one job at a time, whichever its instruction set.
trait Runner: Send + Sync {
    /// The solution, and what a later job on the same board can start with.
    fn run(
        &mut self,
        scorer: &Scorer,
        board: &Board,
        settings: &Settings,
        head_start: HeadStart,
        space: Workspace<'_>,
    ) -> (Solution, HeadStart);
}

struct Hire;

impl KernelUser for Hire {
    type Output = Box<dyn Runner>;

    fn with<S: Simd>(self, simd: S) -> Box<dyn Runner> {
        Box::new(Toolbox { simd, narrow: SpareWorkers::default(), wide: SpareWorkers::default() })
    }
}

struct Toolbox<S: Simd> {
    simd: S,
    narrow: SpareWorkers<Narrow<S>>,
    wide: SpareWorkers<Wide<S>>,
}

impl<S: Simd> Runner for Toolbox<S> {
    fn run(
        &mut self,
        scorer: &Scorer,
        board: &Board,
        settings: &Settings,
        head_start: HeadStart,
        space: Workspace<'_>,
    ) -> (Solution, HeadStart) {
        // No bound that a search works out is above the potential and the whole bonus.
        let highest =
            Tally::new(scorer, board.census()).potential + i32::from(scorer.formula.bonus);
        if board.columns() <= Narrow::<S>::COLUMNS && highest <= Narrow::<S>::MOST_POINTS {
            Job::new(Narrow(self.simd), scorer, board, settings, head_start, space)
                .solve(&self.narrow)
        } else {
            Job::new(Wide(self.simd), scorer, board, settings, head_start, space).solve(&self.wide)
        }
    }
}

// PopStar's 5n² and its bonus are the most that any scoring gives.
const _: () =
    assert!(5 * (Board::MAX_ROWS * Board::MAX_COLUMNS).pow(2) + 2000 <= MOST_WIDE_POINTS as usize);
