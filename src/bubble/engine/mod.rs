//! Owns the memory that searches reuse from board to board, and shares the threads out over boards.

mod job;

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::prelude::*;

pub use self::job::{HeadStart, Settings};
use self::job::{Job, Tools, Workspace};
use super::{
    Board, Rules, Solution,
    kernel::{self, Kernel},
    position::Scorer,
};
use crate::mapping::{self, LazyWords};

/// How long a board gets beside other boards, before it has to wait for the whole pool. No more
/// boards are started after this either, which bounds the wait for an answer.
const SIDE_BY_SIDE: Duration = Duration::from_millis(100);
/// Memory stays on ordinary pages up to here: a huge one costs more than an easy board.
const SMALL_BYTES: usize = 1 << 20;

/// An [`Engine`], whichever its kernel.
pub trait Solve: Send + Sync {
    /// Tries some of the first `boards`, and at least one, each on one thread.
    fn try_side_by_side(
        &mut self,
        boards: &[Board],
        settings: &Settings,
    ) -> Vec<Result<Solution, HeadStart>>;

    /// Solves `board` on all threads, until it is proven or time is up.
    fn solve(&mut self, board: &Board, settings: &Settings, head_start: HeadStart) -> Solution;
}

/// An engine with the best kernel that this processor can run.
pub fn fastest(rules: Rules, memory: usize) -> io::Result<Box<dyn Solve>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = kernel::Avx2::detect() {
        return Ok(Box::new(Engine::new(avx2, rules, memory)?));
    }
    Ok(Box::new(Engine::new(kernel::Portable, rules, memory)?))
}

struct Engine<K: Kernel> {
    kernel: K,
    scorer: Scorer,
    /// For the transposition table and the diagram.
    words: LazyWords,
    beam_bytes: usize,
    /// One for each thread. A board that has all threads uses the first.
    tools: Vec<Tools<K>>,
}

impl<K: Kernel> Engine<K> {
    fn new(kernel: K, rules: Rules, memory: usize) -> io::Result<Self> {
        /// With less, each step of a search would forget the one before.
        const LEAST_BYTES: usize = 32 << 10;
        let (scorer, memory) = (Scorer::new(rules), mapping::room_for(memory));
        let beam_bytes = if scorer.is_free { memory / 4 * 3 } else { memory / 16 };
        let words = LazyWords::new((memory - beam_bytes).max(LEAST_BYTES) / 8, SMALL_BYTES)?;
        Ok(Self { kernel, tools: vec![Tools::new(&scorer)], scorer, words, beam_bytes })
    }
}

impl<K: Kernel> Solve for Engine<K> {
    fn try_side_by_side(
        &mut self,
        boards: &[Board],
        settings: &Settings,
    ) -> Vec<Result<Solution, HeadStart>> {
        /// Keeps a share of the memory worth having, in words.
        const LEAST_SHARE: usize = 4 << 10;
        let Self { kernel, scorer, words, beam_bytes, tools } = self;
        let threads = rayon::current_num_threads().min(words.len() / LEAST_SHARE);
        tools.resize_with(threads, || Tools::new(scorer));
        let (started, next) = (Instant::now(), AtomicUsize::new(0));
        let shares = words.par_chunks_exact(words.len() / threads / 8 * 8).zip(tools);
        let work = |(words, tools): (_, &mut Tools<K>)| {
            let mut space =
                Workspace { words, beam_bytes: *beam_bytes / threads, tools, threads: 1 };
            let mut tries = Vec::new();
            while let index = next.fetch_add(1, Relaxed)
                && let Some(board) = boards.get(index)
            {
                let job = Job::new(
                    *kernel,
                    scorer,
                    board,
                    settings,
                    HeadStart::default(),
                    Some(SIDE_BY_SIDE),
                );
                let job_started = job.started;
                let tried = job.try_for_a_while(&mut space);
                let time = tried.as_ref().map_or(SIDE_BY_SIDE, |solution| solution.stats.time);
                tries.push((index, tried));
                if job_started + time >= started + SIDE_BY_SIDE {
                    break;
                }
            }
            tries
        };
        let mut tries: Vec<_> = shares.flat_map_iter(work).collect();
        tries.sort_by_key(|&(index, _)| index);
        tries.into_iter().map(|(_, tried)| tried).collect()
    }

    fn solve(&mut self, board: &Board, settings: &Settings, head_start: HeadStart) -> Solution {
        let Self { kernel, scorer, words, beam_bytes, tools } = self;
        let (tools, threads) = (&mut tools[0], rayon::current_num_threads());
        let job = Job::new(*kernel, scorer, board, settings, head_start, None);
        let solution = job.solve(&mut Workspace { words, beam_bytes: *beam_bytes, tools, threads });
        settings.monitor.show_best(None);
        solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bubble::{Method, Order, Reader, Score, Scoring};

    /// The other tests reach only the fastest kernel.
    #[test]
    fn the_portable_kernel_gives_the_same_scores() {
        let small = include_str!("../../../tests/cases/bubble/small.in");
        let boards: Vec<_> = Reader::new(small.as_bytes()).map(Result::unwrap).collect();
        let wide =
            ["0110223344011022 1203341120033411 0120012344321001", &"0\n1\n1\n2\n".repeat(4)];
        let boards = [boards, wide.map(|board| board.parse().unwrap()).into()].concat();
        let settings = Settings { method: Method::Search, ..Settings::default() };
        for (rules, most_cells) in
            [(Rules::default(), 256), (Rules::new(Order::FREE, Scoring::SameGame), 30)]
        {
            let mut portable = Engine::new(kernel::Portable, rules, 1 << 20).unwrap();
            let mut fastest = fastest(rules, 1 << 20).unwrap();
            for board in boards.iter().filter(|board| board.rows() * board.columns() <= most_cells)
            {
                let expected = fastest.solve(board, &settings, HeadStart::default()).score.points();
                assert_eq!(
                    portable.solve(board, &settings, HeadStart::default()).score,
                    Score::Proven(expected)
                );
            }
        }
    }
}
