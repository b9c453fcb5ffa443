//! Watching and stopping a search, from another thread or from its own.

use std::{
    fmt,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use crossbeam_utils::CachePadded;
use web_time::Instant;

use crate::{
    bubble::game::{Game, Move, Outcome},
    sync::lock,
};

/// A handle on a [`Solver`](super::Solver), for progress and cancellation. Clones share it.
#[derive(Clone)]
pub struct Monitor(Arc<State>);

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    has_lacked_memory: AtomicBool,
    /// Every thread writes these two, and reads the flag above.
    positions: CachePadded<AtomicU64>,
    nodes: CachePadded<AtomicU64>,
    shown: Mutex<Option<Shown>>,
    /// Whether there is a watcher, so that searches without one take no lock.
    is_watched: AtomicBool,
    watcher: Mutex<Option<Watcher>>,
}

struct Watcher {
    interval: Duration,
    latest: Instant,
    call: Box<dyn FnMut(&Monitor) + Send>,
}

/// Spells out a method's best play, if it has one. So the work is done only when someone asks.
pub(super) type Speller = Arc<dyn Fn(&Game) -> Option<Vec<Move>> + Send + Sync>;

#[derive(Clone)]
struct Shown {
    game: Game,
    speller: Speller,
}

impl Monitor {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    /// Stops the solver: from now on it returns the best play it has, at once, unless it is given a
    /// [new monitor](super::Solver::renew_monitor).
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Has the solver's own threads call `watcher` while they search, at most once in each `interval`,
    /// and one at a time. So a program with no second thread can show progress, and cancel. It takes the
    /// place of any earlier watcher, and must not set another itself.
    pub fn watch(&self, interval: Duration, watcher: impl FnMut(&Self) + Send + 'static) {
        let watcher = Watcher { interval, latest: Instant::now(), call: Box::new(watcher) };
        *lock(&self.0.watcher) = Some(watcher);
        self.0.is_watched.store(true, Relaxed);
    }

    /// Calls the watcher, if it is due. The caller must hold no lock on its best play.
    #[inline]
    pub(super) fn tick(&self) {
        if self.0.is_watched.load(Relaxed)
            && let Ok(Some(watcher)) = self.0.watcher.try_lock().as_deref_mut()
            && watcher.latest.elapsed() >= watcher.interval
        {
            (watcher.call)(self);
            watcher.latest = Instant::now();
        }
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

    /// The best play so far and what it comes to, while a board has all the threads. It is not proven.
    pub fn best_play(&self) -> Option<(Outcome, Vec<Move>)> {
        let Shown { mut game, speller } = lock(&self.0.shown).clone()?;
        let moves = speller(&game)?;
        moves.iter().try_for_each(|next| game.play(next.place()).map(drop)).ok()?;
        Some((game.outcome()?, moves))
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

    /// Shows the best play of `game`, unless some board is being shown already.
    pub(super) fn show(&self, game: &Game, speller: Speller) {
        lock(&self.0.shown).get_or_insert_with(|| Shown { game: game.clone(), speller });
    }

    pub(super) fn show_nothing(&self) {
        *lock(&self.0.shown) = None;
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut monitor = f.debug_struct("Monitor");
        monitor.field("is_cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
