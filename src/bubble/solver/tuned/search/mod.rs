//! The exact search: depth-first branch and bound, over batches of positions.
//!
//! A position is searched by whichever thread first claims it in the transposition table, and again only if it
//! is reached with more points. The proof is complete when no claimed position is left.
//!
//! Each SIMD lane holds one position, and does this for it:
//!
//! ```text
//! let mut parent = stack.pop();
//! let group = parent.untried.take_first();
//! let mut child = parent.after(group);
//! while child.has_forced_move() && child.ceiling() > best {  // never in free play
//!     child.play_forced_move();
//! }
//! child.asleep = parent.asleep.that_commute_with(these_moves);
//! child.untried = child.legal_groups() - child.asleep;
//! if child.keeps_the_turn() && child.ceiling() > best {
//!     parent.asleep.add(group);                              // for its later children
//! }
//! if child.is_over() && child.final_score() > best { offer(child); }
//! if !parent.untried.is_empty() { stack.push(parent); }
//! if child.ceiling() > best && !child.untried.is_empty()
//!     && table.claim(child.board, child.points)              // new, or with more points
//! {
//!     stack.push(child);
//! }
//! ```
//!
//! The branches are masks over the lanes. When few lanes have a forced move left, the loop ends
//! early, and that move is the child's one untried group.

mod batch;
mod boards;
mod children;
mod sleep_set;
mod stack;
mod tallies;
mod transposition;

use std::sync::{
    Mutex,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use rayon::Scope;

use self::{children::Children, stack::Stack, transposition::TranspositionTable};
use super::{position::Position, shared::Shared, trail::Step};
use crate::{
    bubble::solver::tuned::kernel::{Bits, Kernel},
    sync::lock,
};

/// Rounds of expansion between a thread's looks at the clock and at the other threads.
const POLL_INTERVAL: usize = 16;
/// Batches expanded before any child is looked up, which gives their table entries time to load.
const EXPANSIONS: usize = 3;

/// One thread's memory. It is kept from board to board, as fresh memory is slow.
pub struct Worker<K: Kernel> {
    stack: Stack<K>,
    /// Boxed, as a worker changes hands several times for each board.
    children: Box<[Children<K>; EXPANSIONS]>,
}

/// A worker that no thread is using.
pub type SpareWorker<K> = Mutex<Option<Worker<K>>>;

/// The most that one thread's stack takes, on a board with this many bubbles. Each move of the
/// longest game leaves no more batches behind than are expanded at once.
pub fn bytes_per_thread<K: Kernel>(bubbles: u32) -> usize {
    Stack::<K>::most_bytes(EXPANSIONS * (bubbles as usize / 2 + 2))
}

/// Tells a [`Search`] when to pause. Its threads ask now and then.
type Pause<'a> = &'a (dyn Fn() -> bool + Sync);

/// One board's proof, which can be paused and taken up again.
pub struct Search<'a, K: Kernel> {
    kernel: K,
    shared: &'a Shared<'a>,
    table: TranspositionTable<'a>,
    /// The workers that have positions left, while no thread runs them.
    paused: Mutex<Vec<Worker<K>>>,
    spare_worker: &'a SpareWorker<K>,
    positions: AtomicU64,
    /// How many more threads could be put to work.
    vacancies: AtomicUsize,
}

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(
        root: Position<K>,
        shared: &'a Shared<'a>,
        memory: &'a [AtomicU64],
        spare_worker: &'a SpareWorker<K>,
    ) -> Self {
        let kernel = root.board.kernel;
        let scorer = shared.scorer;
        // Enough for the first stretch of work, yet quick to clear for a small board.
        // A fixed order reaches far fewer positions.
        let sparseness = if scorer.is_free { 1 } else { 4 };
        let first_size = ((root.tally.census.total() as usize).pow(2) / sparseness).min(2048);
        let table = TranspositionTable::new(memory, first_size);
        let paused = Mutex::default();
        let positions = AtomicU64::new(0);
        let vacancies = AtomicUsize::new(0);
        let search = Self { kernel, shared, table, paused, spare_worker, positions, vacancies };
        kernel.run(
            #[inline(always)]
            || {
                if root.board.in_groups().is_empty() {
                    return shared.best.offer(root.play_out(scorer, &mut |_| None));
                }
                let mut worker = search.idle_worker();
                let mut batch = worker.stack.fresh_batch();
                batch.start_from(&root, scorer.is_free);
                worker.stack.trail.push(Step::ROOT);
                worker.stack.push(&batch, 1);
                worker.stack.recycle(batch);
                lock(&search.paused).push(worker);
            },
        );
        search
    }

    pub fn bytes_in_use(&self) -> usize {
        self.table.bytes_in_use()
    }

    /// Whether the table has had to forget most of the positions.
    pub fn has_outgrown_its_table(&self) -> bool {
        self.positions.load(Relaxed) / 4 > self.table.most_positions()
    }

    /// Searches on `threads` of rayon's threads, never fewer than before, until time is up or
    /// `pause` says so. Returns true if no play beats the best in `shared`.
    pub fn advance(&mut self, threads: usize, pause: Pause<'_>) -> bool {
        let Some(first) = lock(&self.paused).pop() else { return true };
        if threads == 1 {
            self.work(first, pause, None);
        } else {
            let others = std::mem::take(&mut *lock(&self.paused));
            *self.vacancies.get_mut() = threads.saturating_sub(1 + others.len());
            let search = &*self;
            rayon::in_place_scope(|scope| {
                for worker in others {
                    scope.spawn(move |scope| search.work(worker, pause, Some(scope)));
                }
                search.work(first, pause, Some(scope));
            });
        }
        lock(&self.paused).is_empty()
    }

    fn idle_worker(&self) -> Worker<K> {
        lock(self.spare_worker).take().unwrap_or_else(|| Worker {
            stack: Stack::new(self.kernel),
            children: Box::new([self.kernel; EXPANSIONS].map(Children::new)),
        })
    }

    fn dismiss(&self, mut worker: Worker<K>) {
        worker.stack.clear();
        *lock(self.spare_worker) = Some(worker);
    }

    /// Empties the worker's stack, giving parts of it to other threads while they are short of work.
    fn work<'s>(&'s self, mut worker: Worker<K>, pause: Pause<'s>, scope: Option<&Scope<'s>>) {
        loop {
            self.kernel.run(
                #[inline(always)]
                || self.search_a_while(&mut worker),
            );
            if worker.stack.is_empty() {
                self.vacancies.fetch_add(1, Relaxed);
                return self.dismiss(worker);
            }
            worker.stack.compact_trail_if_long();
            self.table.grow_for(self.positions.load(Relaxed));
            if self.shared.stop.is_due() || pause() {
                return lock(&self.paused).push(worker);
            }
            if let Some(scope) = scope
                && worker.stack.can_split()
                && self
                    .vacancies
                    .fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1))
                    .is_ok()
            {
                let mut helper = self.idle_worker();
                worker.stack.split_into(&mut helper.stack);
                scope.spawn(move |scope| self.work(helper, pause, Some(scope)));
            }
        }
    }

    #[inline(always)]
    fn search_a_while(&self, Worker { stack, children }: &mut Worker<K>) {
        let table = self.table.view();
        let mut positions = 0;
        let mut memo_hits = 0;
        for _ in 0..POLL_INTERVAL {
            let mut expanded = 0;
            while expanded < EXPANSIONS
                && let Some((mut parents, lanes)) = stack.pop()
            {
                let unfinished =
                    children[expanded].expand(&mut parents, lanes, self.shared, &stack.trail);
                children[expanded].look_ahead(table);
                stack.push(&parents, unfinished);
                stack.recycle(parents);
                expanded += 1;
            }
            for children in &mut children[..expanded] {
                let (new, known) = children.claim(table, stack);
                positions += new;
                memo_hits += known;
            }
            if stack.is_empty() {
                break;
            }
        }
        self.positions.fetch_add(positions.into(), Relaxed);
        self.shared.work.add_positions(positions.into(), memo_hits.into());
    }
}

impl<K: Kernel> Drop for Search<'_, K> {
    fn drop(&mut self) {
        lock(&self.paused).drain(..).for_each(|worker| self.dismiss(worker));
    }
}

#[cfg(test)]
mod tests;
