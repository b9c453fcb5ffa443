//! One board being solved: shares its time out between the two exact methods and the beam.

use std::{
    sync::atomic::AtomicU64,
    time::{Duration, Instant},
};

use crate::bubble::{
    Board, InstructionSet, Method, Monitor, Score, Solution, Stats,
    beam::{self, Beam, Plan},
    kernel::Kernel,
    position::{Play, Position, Scorer},
    saturation::{Halt, Saturation},
    search::{Search, SpareWorkers},
    shared::Shared,
};

/// A board with more bubbles is seldom proven in [`FIRST_TRY`] positions, and those take about as
/// long as saturation needs to get going.
const SMALL_BOARD: u32 = 128;
const FIRST_TRY: u64 = 3_000;
/// The search pauses for a beam after this many positions, and again at each tripling. A beam
/// seldom pays for itself by pruning before the second figure, but with a time limit it may be
/// wanted as the answer.
const FIRST_BEAM_IF_TIMED: u64 = 30_000;
const FIRST_BEAM: u64 = 2_000_000;
/// Positions of search for each unit of beam width. The beams take about a tenth of the time.
const POSITIONS_PER_WIDTH: u64 = 10_000;
/// The same for the nodes of saturation, which has a beam with each pass.
const NODES_PER_WIDTH: u64 = 400;
/// The width of the first such beam, if it has a thread of its own.
const FIRST_WIDTH_BESIDE: usize = 4;
/// In free play, boards with more groups than this are almost never proven in seconds.
const PROVABLE_GROUPS: usize = 16;

/// What the caller asks of every board.
#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    pub time_limit: Option<Duration>,
    pub monitor: Monitor,
}

impl Default for Settings {
    fn default() -> Self {
        Self { method: Method::Auto, time_limit: None, monitor: Monitor::new() }
    }
}

/// What has been done on a board that is not solved yet.
#[derive(Default)]
pub struct HeadStart {
    play: Play,
    stats: Stats,
}

/// The memory and threads that a job may use.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub words: &'a [AtomicU64],
    pub beam_bytes: usize,
    pub threads: usize,
    /// How long it has, if it runs beside other jobs.
    pub slice: Option<Duration>,
    pub instruction_set: InstructionSet,
}

/// How far a method got.
struct Outcome {
    method: Method,
    is_proven: bool,
    bytes: usize,
}

pub struct Job<'a, K: Kernel> {
    board: &'a Board,
    root: Position<K>,
    shared: Shared<'a>,
    settings: &'a Settings,
    started: Instant,
    earlier: Stats,
    space: Workspace<'a>,
}

impl<'a, K: Kernel> Job<'a, K> {
    /// A job that ends at the time limit, or after its slice if that is sooner.
    pub fn new(
        kernel: K,
        scorer: &'a Scorer,
        board: &'a Board,
        settings: &'a Settings,
        HeadStart { play, stats }: HeadStart,
        space: Workspace<'a>,
    ) -> Self {
        let started = Instant::now();
        let root = kernel.run(
            #[inline(always)]
            || Position::new(kernel, scorer, board),
        );
        let time_left = settings.time_limit.map(|limit| limit.saturating_sub(stats.time));
        let deadline = time_left
            .into_iter()
            .chain(space.slice)
            .min()
            .and_then(|time| started.checked_add(time));
        let shared = Shared::new(
            scorer,
            &settings.monitor,
            deadline,
            space.slice.is_none(),
            root.tally.ceiling(scorer),
        );
        shared.offer(play);
        Self { board, root, shared, settings, started, earlier: stats, space }
    }

    /// `workers` are kept from job to job, as fresh memory is slow.
    pub fn solve(&self, workers: &SpareWorkers<K>) -> (Solution, HeadStart) {
        let outcome = self.prove(workers);
        let play = self.shared.best();
        let solution = self.solution(&play, &outcome, outcome.bytes);
        let stats = solution.stats;
        (solution, HeadStart { play, stats })
    }

    fn prove(&self, workers: &SpareWorkers<K>) -> Outcome {
        let method = self.settings.method;
        if method == Method::Search || method == Method::Auto && self.shared.scorer.is_free {
            return self.search(workers);
        }
        if method == Method::Auto && self.root.tally.census.total() <= SMALL_BOARD {
            let mut search = Search::new(self.root, &self.shared, self.space.words, workers);
            if search.advance(1, &|| self.shared.positions() >= FIRST_TRY) {
                return Outcome {
                    method: Method::Search,
                    is_proven: true,
                    bytes: search.bytes_in_use(),
                };
            }
        }
        self.saturate().unwrap_or_else(|| self.search(workers))
    }

    /// Saturates until there is a proof or time is up. There is no outcome if this method can't.
    fn saturate(&self) -> Option<Outcome> {
        let mut saturation = Saturation::new(self.root, &self.shared, self.space.words)?;
        let (beam, threads) =
            (&mut Beam::new(self.shared.scorer, self.space.beam_bytes), self.space.threads);
        let mut width = if threads == 1 { 1 } else { FIRST_WIDTH_BESIDE };
        loop {
            match saturation.advance(threads, || self.run_beam(beam, width, false)) {
                Err(Halt::Full) => {}
                Err(Halt::TooLarge | Halt::Reached | Halt::Lost) => return None,
                result @ (Ok(()) | Err(Halt::Stopped)) => {
                    let (is_proven, bytes) =
                        (result.is_ok(), saturation.bytes_in_use() + beam.peak_bytes());
                    return Some(Outcome { method: Method::Saturate, is_proven, bytes });
                }
            }
            width = (self.shared.nodes() / NODES_PER_WIDTH) as usize;
        }
    }

    /// Searches until there is a proof or time is up. It pauses now and then for a beam, as a
    /// better score prunes more, and is the answer if time runs out.
    fn search(&self, workers: &SpareWorkers<K>) -> Outcome {
        let (shared, beam) =
            (&self.shared, &mut Beam::new(self.shared.scorer, self.space.beam_bytes));
        let mut search = Search::new(self.root, shared, self.space.words, workers);
        let mut is_proven = false;
        let has_all_its_time = self
            .space
            .slice
            .is_none_or(|slice| self.settings.time_limit.is_some_and(|limit| limit <= slice));
        if let Some(deadline) =
            shared.deadline.filter(|_| shared.scorer.is_free && has_all_its_time)
        {
            let time = deadline.saturating_duration_since(self.started);
            is_proven =
                search.advance(self.space.threads, &|| self.started.elapsed() >= time / 100);
            if !is_proven {
                let is_provable = self.root.count_groups(shared.scorer) <= PROVABLE_GROUPS;
                let beam_time = time / 100 * if is_provable { 10 } else { 99 };
                beam::improve(
                    beam,
                    shared,
                    self.root,
                    self.started + beam_time,
                    self.space.threads,
                );
            }
        }
        let before = shared.positions();
        let mut due =
            if self.settings.time_limit.is_some() { FIRST_BEAM_IF_TIMED } else { FIRST_BEAM };
        while !is_proven {
            is_proven = search.advance(self.space.threads, &|| shared.positions() - before >= due);
            if is_proven || shared.must_stop() {
                break;
            }
            self.run_beam(beam, (due / POSITIONS_PER_WIDTH) as usize, self.space.threads > 1);
            due *= 3;
        }
        Outcome {
            method: Method::Search,
            is_proven,
            bytes: search.bytes_in_use() + beam.peak_bytes(),
        }
    }

    fn run_beam(&self, beam: &mut Beam<'_>, width: usize, is_parallel: bool) {
        let saved = beam::colours_to_save(self.shared.scorer, self.root.tally.census)[0];
        beam.run(&self.shared, self.root, Plan::plain(saved, width, is_parallel));
    }

    fn solution(&self, play: &Play, outcome: &Outcome, memory: usize) -> Solution {
        let (shared, earlier) = (&self.shared, self.earlier);
        let (moves, total) = self.root.board.kernel.run(
            #[inline(always)]
            || self.root.moves(shared.scorer, self.board, &play.choices),
        );
        // The score is what the moves make. If a method claimed another, its proof is not trusted.
        debug_assert_eq!(total, play.score);
        let is_proven = (outcome.is_proven || shared.is_unbeatable()) && total == play.score;
        let stats = Stats {
            positions: earlier.positions + shared.positions(),
            memo_hits: earlier.memo_hits + shared.memo_hits(),
            nodes: earlier.nodes + shared.nodes(),
            time: earlier.time + self.started.elapsed(),
            memory,
            method: outcome.method,
            instruction_set: self.space.instruction_set,
        };
        let score = if is_proven { Score::Proven(total) } else { Score::BestFound(total) };
        Solution { score, moves, stats }
    }
}
