//! One board being solved: shares its time out between the two exact methods and the beam.

mod free_play;
mod saturating;
mod searching;

use std::sync::Arc;

use super::{
    beam::{self, Beam, Plan},
    kernel::Kernel,
    position::{self, Position, Scorer},
    saturation::Saturation,
    search::SpareWorker,
    shared::Shared,
};
use crate::bubble::solver::{
    request::{Found, Request},
    solution::Method,
};

/// How far a method got.
struct Effort {
    method: Method,
    is_proven: bool,
}

pub struct Job<'a, K: Kernel> {
    request: Request<'a>,
    scorer: &'a Arc<Scorer>,
    root: Position<K>,
    shared: Shared<'a>,
    spare_worker: &'a SpareWorker<K>,
}

/// Whether it is saturation that seeks the proof for `request`.
pub fn saturates(scorer: &Scorer, request: &Request<'_>) -> bool {
    request.method != Method::Search
        && Saturation::serves(&request.game.board().census(), scorer, request.space.words)
}

impl<'a, K: Kernel> Job<'a, K> {
    pub fn new(
        kernel: K,
        scorer: &'a Arc<Scorer>,
        mut request: Request<'a>,
        spare_worker: &'a SpareWorker<K>,
    ) -> Self {
        let Request { game, method, stop, work, .. } = request;
        let never_saturates = method == Method::Search || scorer.formula.has_ending;
        if never_saturates && !scorer.is_free {
            request.space = request.space.with_more_heap();
        }
        let root = kernel.run(
            #[inline(always)]
            || Position::new(kernel, scorer, game),
        );
        let shared = Shared::new(scorer, stop, work, root.tally.ceiling(scorer));
        for moves in request.openings() {
            let mut cells = moves.iter().map(|played| position::cell_of(game, played));
            shared.best.offer(root.play_out(scorer, &mut |_| cells.next()));
        }
        Self { request, scorer, root, shared, spare_worker }
    }

    pub fn solve(&self) -> Found {
        let Self { shared, root, .. } = self;
        let Effort { method, is_proven } = self.prove();
        if !shared.best.has_play() {
            shared.best.offer(root.play_out(shared.scorer, &mut |_| None));
        }
        let play = shared.best.play();
        let (moves, total) = root.moves(shared.scorer, self.request.game, &play.choices);
        // The score is what the moves make. If a method claimed another, its proof is not trusted.
        debug_assert_eq!(total, play.score);
        let is_proven = (is_proven || shared.is_unbeatable()) && total == play.score;
        Found { moves, is_proven, method }
    }

    fn prove(&self) -> Effort {
        if !saturates(self.scorer, &self.request) {
            return self.search();
        }
        let quick =
            (self.request.method != Method::Saturate).then(|| self.search_briefly()).flatten();
        let saturate = || if self.scorer.is_free { self.play_freely() } else { self.saturate() };
        quick.or_else(saturate).unwrap_or_else(|| self.search())
    }

    fn run_beam(&self, beam: &mut Beam<'_>, width: usize) {
        let saved = beam::colours_to_save(self.shared.scorer, self.root.tally.census)[0];
        beam.run(&self.shared, self.root, Plan::plain(saved, width));
    }

    /// Lets the monitor show the best play. Boards that are proven in microseconds never get here.
    fn show(&self) {
        let scorer = Arc::clone(self.scorer);
        let root = self.root;
        self.shared
            .best
            .show(&self.request, move |game, choices| root.moves(&scorer, game, choices).0);
    }

    fn bubbles(&self) -> u32 {
        self.root.tally.census.total()
    }
}
