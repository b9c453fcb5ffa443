//! Watching and stopping a search from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed},
};

/// A handle on a [`Solver`](super::Solver), for progress and cancellation. Clones share it.
#[derive(Clone, Debug)]
pub struct Monitor(Arc<State>);

#[derive(Debug)]
struct State {
    is_cancelled: AtomicBool,
    has_lacked_memory: AtomicBool,
    positions: AtomicU64,
    nodes: AtomicU64,
    best_score: AtomicI32,
}

const NO_SCORE: i32 = i32::MIN;

impl Monitor {
    pub(super) fn new() -> Self {
        Self(Arc::new(State {
            is_cancelled: false.into(),
            has_lacked_memory: false.into(),
            positions: 0.into(),
            nodes: 0.into(),
            best_score: NO_SCORE.into(),
        }))
    }

    /// Stops the solver: from now on it returns the best play it has, at once, unless it is given a
    /// [new monitor](super::Solver::renew_monitor).
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`Monitor::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// How many positions the solver has searched, over all boards.
    pub fn positions(&self) -> u64 {
        self.0.positions.load(Relaxed)
    }

    /// How many nodes saturation has made, over all boards.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// The best score so far, while a board has all the threads.
    pub fn best_score(&self) -> Option<i32> {
        Some(self.0.best_score.load(Relaxed)).filter(|&score| score != NO_SCORE)
    }

    /// Whether the solver's memory has held back the proof of some board, so that more would help.
    pub fn has_lacked_memory(&self) -> bool {
        self.0.has_lacked_memory.load(Relaxed)
    }

    pub(super) fn note_lack_of_memory(&self) {
        self.0.has_lacked_memory.store(true, Relaxed);
    }

    pub(super) fn add_positions(&self, positions: u64) {
        self.0.positions.fetch_add(positions, Relaxed);
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn show_best(&self, score: Option<i32>) {
        self.0.best_score.store(score.unwrap_or(NO_SCORE), Relaxed);
    }
}
