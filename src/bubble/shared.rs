//! What all the threads that work on one board share: the best play, and when to stop.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use super::{
    Monitor,
    position::{Play, Scorer},
};
use crate::sync::{Padded, lock};

pub struct Shared<'a> {
    pub scorer: &'a Scorer,
    pub deadline: Option<Instant>,
    monitor: &'a Monitor,
    /// Whether this is the board whose best score the monitor shows.
    is_watched: bool,
    /// That of the starting board.
    ceiling: i32,
    best_score: AtomicI32,
    best: Mutex<Play>,
    is_settled: AtomicBool,
    counts: Padded<Counts>,
}

#[derive(Default)]
struct Counts {
    positions: AtomicU64,
    memo_hits: AtomicU64,
    nodes: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(
        scorer: &'a Scorer,
        monitor: &'a Monitor,
        deadline: Option<Instant>,
        is_watched: bool,
        ceiling: i32,
    ) -> Self {
        let (best_score, best) = (Play::NONE.score.into(), Mutex::new(Play::NONE));
        let (is_settled, counts) = Default::default();
        Self {
            scorer,
            deadline,
            monitor,
            is_watched,
            ceiling,
            best_score,
            best,
            is_settled,
            counts,
        }
    }

    #[inline(always)]
    pub fn best_score(&self) -> i32 {
        self.best_score.load(Relaxed)
    }

    pub fn best(&self) -> Play {
        lock(&self.best).clone()
    }

    /// Keeps a finished game if it is the best yet. The best score rises in no other way.
    #[cold]
    pub fn offer(&self, play: Play) {
        let mut best = lock(&self.best);
        if play.score > best.score {
            self.best_score.store(play.score, Relaxed);
            if self.is_watched {
                self.monitor.show_best(Some(play.score));
            }
            *best = play;
        }
    }

    pub fn count(&self, positions: u64, memo_hits: u64) {
        self.counts.positions.fetch_add(positions, Relaxed);
        self.counts.memo_hits.fetch_add(memo_hits, Relaxed);
        self.monitor.add_positions(positions);
    }

    pub fn count_nodes(&self, nodes: u64) {
        self.counts.nodes.fetch_add(nodes, Relaxed);
        self.monitor.add_nodes(nodes);
    }

    pub fn nodes(&self) -> u64 {
        self.counts.nodes.load(Relaxed)
    }

    pub fn positions(&self) -> u64 {
        self.counts.positions.load(Relaxed)
    }

    pub fn memo_hits(&self) -> u64 {
        self.counts.memo_hits.load(Relaxed)
    }

    /// Notes that the best total is known, so that a beam still running is of no more use.
    pub fn settle(&self) {
        self.is_settled.store(true, Relaxed);
    }

    /// Whether the best play reaches the ceiling, which is a proof in itself.
    pub fn is_unbeatable(&self) -> bool {
        self.best_score() >= self.ceiling
    }

    pub fn beam_must_stop(&self) -> bool {
        self.is_settled.load(Relaxed) || self.is_unbeatable() || self.must_stop()
    }

    /// Whether time is up or the run is cancelled. Never before there is a play to show.
    pub fn must_stop(&self) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (is_late || self.monitor.is_cancelled()) && self.best_score() > Play::NONE.score
    }
}
