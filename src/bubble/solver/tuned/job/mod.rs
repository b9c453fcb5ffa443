//! One board being solved: shares its time out between the two exact methods and the beam.

mod saturating;
mod searching;

use std::sync::Arc;

use web_time::Instant;

use super::{
    beam::{self, Beam, Plan},
    kernel::Kernel,
    position::{self, Position, Scorer},
    search::SpareWorker,
    shared::Shared,
};
use crate::{
    bubble::{
        game::Outcome,
        solver::{
            request::{LANE_TIME, Request, Workspace},
            solution::{Method, Solution, Stats},
        },
    },
    session::Rated,
};

/// How far a method got.
struct Effort {
    method: Method,
    is_proven: bool,
    bytes: usize,
}

pub struct Job<'a, K: Kernel> {
    /// Its stop is the board's own. That in `shared` comes sooner if the lane's time is shorter.
    request: Request<'a>,
    scorer: &'a Arc<Scorer>,
    root: Position<K>,
    has_all_its_time: bool,
    shared: Shared<'a>,
    started: Instant,
    space: Workspace<'a>,
    spare_worker: &'a SpareWorker<K>,
}

impl<'a, K: Kernel> Job<'a, K> {
    pub fn new(
        kernel: K,
        scorer: &'a Arc<Scorer>,
        request: Request<'a>,
        spare_worker: &'a SpareWorker<K>,
    ) -> Self {
        let Request { game, method, stop, space, .. } = request;
        let started = Instant::now();
        let never_saturates = method == Some(Method::Search) || scorer.formula.has_ending();
        let space = if never_saturates && !scorer.is_free { space.with_more_heap() } else { space };
        let root = kernel.run(
            #[inline(always)]
            || Position::new(kernel, scorer, game),
        );
        let has_all_its_time = request.has_all_its_time();
        let lane_stop = if has_all_its_time { stop } else { stop.within(LANE_TIME) };
        let shared = Shared::new(scorer, lane_stop, root.tally.ceiling(scorer));
        for moves in request.openings() {
            let mut cells = moves.iter().map(|played| position::cell_of(game, played));
            shared.offer(root.play_out(scorer, &mut |_| cells.next()));
        }
        Self { request, scorer, root, has_all_its_time, shared, started, space, spare_worker }
    }

    pub fn solve(&self) -> Solution {
        let effort = match self.request.method {
            Some(method) => self.prove(method),
            None => Effort { method: Method::Search, is_proven: false, bytes: 0 },
        };
        if !self.shared.has_play() {
            self.shared.offer(self.root.play_out(self.shared.scorer, &mut |_| None));
        }
        self.solution(&effort)
    }

    fn prove(&self, method: Method) -> Effort {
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

    /// Lets the monitor show the best play. Boards that are proven in microseconds never get here.
    fn show(&self) {
        self.request.show(|| {
            let best = self.shared.watcher();
            let scorer = Arc::clone(self.scorer);
            let game = self.request.game.clone();
            let root = self.root;
            Arc::new(move || Some(root.moves(&scorer, &game, &best()?.choices).0))
        });
    }

    /// Tells the caller that more memory would help, unless the board is about to get more anyway.
    fn note_lack_of_memory(&self) {
        if !self.space.is_shared {
            self.request.stop.monitor().note_lack_of_memory();
        }
    }

    fn bubbles(&self) -> u32 {
        self.root.tally.census.total()
    }

    fn solution(&self, effort: &Effort) -> Solution {
        let Self { shared, request, .. } = self;
        let earlier = &request.head_start.stats;
        let play = shared.best();
        let (moves, total) = self.root.moves(shared.scorer, request.game, &play.choices);
        // The score is what the moves make. If a method claimed another, its proof is not trusted.
        debug_assert_eq!(total, play.score);
        let is_proven = (effort.is_proven || shared.is_unbeatable()) && total == play.score;
        let stats = Stats {
            positions: earlier.positions + shared.positions(),
            memo_hits: earlier.memo_hits + shared.memo_hits(),
            nodes: earlier.nodes + shared.nodes(),
            time: earlier.time + self.started.elapsed(),
            memory: effort.bytes,
            method: effort.method,
            ..*earlier
        };
        let outcome = Rated::new(Outcome::Points(request.game.points() + total), is_proven);
        Solution { outcome, moves, stats }
    }
}
