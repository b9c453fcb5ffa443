//! One board being solved: shares its time out between the two exact methods and the beam.

mod saturating;
mod searching;

use std::time::{Duration, Instant};

use super::lane::{Attempt, HeadStart, Request, Workspace};
use crate::bubble::{
    Board, Method, Score, Solution, Stats,
    beam::{self, Beam, Plan},
    kernel::Kernel,
    position::{self, Position},
    search::SpareWorker,
    shared::Shared,
    stop::Stop,
};

/// How long a search gets in a lane beside others. Under a time limit, saturation gets no more.
const LANE_TIME: Duration = Duration::from_millis(100);

/// How far a method got.
struct Outcome {
    method: Method,
    is_proven: bool,
    bytes: usize,
}

pub struct Job<'a, K: Kernel> {
    board: &'a Board,
    root: Position<K>,
    method: Option<Method>,
    /// The board's own. That in `shared` comes sooner if the lane's time is shorter.
    stop: Stop<'a>,
    /// Whether a time limit is no longer than what the lane allows.
    has_all_its_time: bool,
    shared: Shared<'a>,
    started: Instant,
    earlier: Stats,
    space: Workspace<'a>,
    spare_worker: &'a SpareWorker<K>,
}

impl<'a, K: Kernel> Job<'a, K> {
    pub fn new(kernel: K, request: Request<'a>, spare_worker: &'a SpareWorker<K>) -> Self {
        let Request { board, scorer, method, stop, space, head_start, known_plays } = request;
        let started = Instant::now();
        let never_saturates = method == Some(Method::Search) || scorer.formula.has_ending();
        let space = if never_saturates && !scorer.is_free { space.with_more_heap() } else { space };
        let root = kernel.run(
            #[inline(always)]
            || Position::new(kernel, scorer, board),
        );
        let has_all_its_time =
            !space.is_shared || stop.time_left().is_none_or(|time| time <= LANE_TIME);
        let lane_stop = if has_all_its_time { stop } else { stop.within(LANE_TIME) };
        let shared = Shared::new(scorer, lane_stop, root.tally.ceiling(scorer));
        shared.offer(head_start.play);
        for moves in known_plays {
            let mut cells = moves.iter().map(|played| position::cell_of(board, played));
            shared.offer(root.play_out(scorer, |_| cells.next()));
        }
        let earlier = head_start.stats;
        Self {
            board,
            root,
            method,
            stop,
            has_all_its_time,
            shared,
            started,
            earlier,
            space,
            spare_worker,
        }
    }

    pub fn solve(&self) -> Attempt<Solution> {
        let outcome = match self.method {
            Some(method) => self.prove(method),
            None => Outcome { method: Method::Search, is_proven: false, bytes: 0 },
        };
        self.shared.unwatch();
        if !self.shared.has_play() {
            self.shared.offer(self.root.play_out(self.shared.scorer, |_| None));
        }
        let solution = self.solution(&outcome);
        let needs_more = self.space.is_shared && !solution.score.is_proven() && !self.stop.is_due();
        let head_start =
            needs_more.then(|| HeadStart { play: self.shared.best(), stats: solution.stats });
        Attempt { answer: solution, head_start }
    }

    fn prove(&self, method: Method) -> Outcome {
        self.watch_if_alone();
        if method == Method::Search || method == Method::Auto && self.shared.scorer.is_free {
            return self.search();
        }
        let quick = (method == Method::Auto).then(|| self.search_briefly()).flatten();
        quick.or_else(|| self.saturate()).unwrap_or_else(|| self.search())
    }

    fn run_beam(&self, beam: &mut Beam<'_>, width: usize) {
        let saved = beam::colours_to_save(self.shared.scorer, self.root.tally.census)[0];
        beam.run(&self.shared, self.root, Plan::plain(saved, width));
    }

    fn watch_if_alone(&self) {
        if self.space.helpers.are_all() {
            self.shared.watch();
        }
    }

    /// Tells the caller that more memory would help, unless the board is about to get more anyway.
    fn note_lack_of_memory(&self) {
        if !self.space.is_shared {
            self.stop.monitor().note_lack_of_memory();
        }
    }

    fn bubbles(&self) -> u32 {
        self.root.tally.census.total()
    }

    fn solution(&self, outcome: &Outcome) -> Solution {
        let Self { shared, earlier, .. } = self;
        let play = shared.best();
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
            memory: outcome.bytes,
            method: outcome.method,
            ..*earlier
        };
        let score = if is_proven { Score::Proven(total) } else { Score::BestFound(total) };
        Solution { score, moves, stats }
    }
}
