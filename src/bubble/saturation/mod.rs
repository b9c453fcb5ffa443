//! Saturation: an exact search over whole sets of positions, held as an edge-valued decision
//! diagram with a level for each column. `docs/saturation.md` has the method and its argument.

mod cache;
mod closure;
mod collect;
mod column;
mod context;
mod counts;
mod diagram;
mod front;
mod halt;
mod moves;
mod node;
mod saturate;
#[cfg(test)]
mod tests;
mod trace;
mod worker;

use std::{
    sync::atomic::{AtomicI32, AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

pub use self::halt::Halt;
use self::{
    column::Bubbles,
    context::Context,
    counts::Counts,
    diagram::Diagram,
    node::{Edge, Node, Set},
    worker::{POLL_INTERVAL, Pass, Worker},
};
use super::{
    kernel::{Bits, Kernel},
    position::Position,
    shared::Shared,
};
use crate::sync::Padded;

/// A board that needs more collections than this has outgrown its memory too far to finish.
const MOST_COLLECTIONS: u32 = 16;
/// In this many last levels, a column is too little work to hand to another thread.
const SERIAL_LEVELS: u32 = 7;
/// How long after being stopped the moves behind a better total may still be sought.
const GRACE: Duration = Duration::from_millis(20);

/// One board's proof, made in passes. Each pass starts from the top, and ends when the diagram is
/// full. The next finds most of that work in the cache.
pub struct Saturation<'a, K: Kernel> {
    root: Position<K>,
    shared: &'a Shared<'a>,
    diagram: Diagram<'a>,
    /// The highest total that is known to be reached, with its moves or not.
    floor: Padded<AtomicI32>,
    /// Whether no play scores more than `floor`.
    is_closed: bool,
    is_full: bool,
    collections: u32,
    growth_time: Duration,
}

impl<'a, K: Kernel> Saturation<'a, K> {
    /// There is none for a scoring with an ending, which does not add up column by column, or for
    /// so many bubbles of a colour that points would not fit an edge.
    pub fn new(root: Position<K>, shared: &'a Shared<'a>, memory: &'a [AtomicU64]) -> Option<Self> {
        let is_served = !shared.scorer.formula.has_ending()
            && root.tally.census.all().iter().map(|count| count.pow(2)).sum::<u32>()
                <= Counts::MOST_SQUARES
            && memory.len() >= Diagram::LEAST_WORDS;
        is_served.then(|| Self {
            root,
            shared,
            diagram: Diagram::new(memory),
            floor: Padded::default(),
            is_closed: false,
            is_full: false,
            collections: 0,
            growth_time: Duration::ZERO,
        })
    }

    pub fn bytes_in_use(&self) -> usize {
        self.diagram.bytes_in_use()
    }

    /// Makes a pass. If it succeeds, no play beats the best in `shared`. After [`Halt::Full`] there
    /// can be another. `meanwhile` runs beside the pass, or before it on one thread.
    pub fn advance(&mut self, threads: usize, meanwhile: impl FnOnce() + Send) -> Result<(), Halt> {
        if std::mem::take(&mut self.is_full) {
            self.make_room()?;
        }
        let result = self.prove(threads, meanwhile);
        if result == Err(Halt::Stopped) {
            let end = Instant::now() + GRACE;
            // The best play so far stands if this fails.
            let _ = self.trace(&|| Instant::now() >= end);
        }
        self.is_full = result == Err(Halt::Full);
        result
    }

    fn make_room(&mut self) -> Result<(), Halt> {
        // Growing can't be interrupted, and takes several times longer at each size.
        let started = Instant::now();
        if self.diagram.can_grow()
            && self
                .shared
                .deadline
                .is_some_and(|deadline| started + 4 * self.growth_time > deadline)
        {
            return Err(Halt::TooLarge);
        }
        if self.diagram.grow() {
            self.growth_time = started.elapsed();
        } else {
            self.collections += 1;
            if self.collections > MOST_COLLECTIONS {
                return Err(Halt::TooLarge);
            }
            collect::collect(&mut self.diagram);
        }
        Ok(())
    }

    fn prove(&mut self, threads: usize, meanwhile: impl FnOnce() + Send) -> Result<(), Halt> {
        let must_stop = &|| self.shared.must_stop();
        if !self.is_closed {
            let saturate = || {
                let result = self.pass(threads, must_stop, |worker, start| {
                    worker.saturate(start, &Context::wall())
                });
                result.inspect(|_| self.shared.settle())
            };
            if threads == 1 {
                meanwhile();
                saturate()?;
            } else {
                rayon::join(saturate, meanwhile).0?;
            }
            self.is_closed = true;
        }
        self.trace(must_stop)
    }

    /// Offers a play that reaches the floor, unless there is one already.
    fn trace(&self, must_stop: &(dyn Fn() -> bool + Sync)) -> Result<(), Halt> {
        let floor = self.floor.load(Relaxed);
        if floor > self.shared.best_score() {
            let cells = self.pass(1, must_stop, |worker, start| worker.trace(start, floor))?;
            self.shared.offer(self.root.play_out(self.shared.scorer, &cells));
        }
        if self.shared.best_score() >= floor { Ok(()) } else { Err(Halt::Lost) }
    }

    fn pass<T>(
        &self,
        threads: usize,
        must_stop: &(dyn Fn() -> bool + Sync),
        work: impl FnOnce(&mut Worker<'_>, Set) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let Self { shared, diagram, floor, .. } = self;
        // Crowded caches can keep a pass busy without its making any nodes.
        let (polls, most_polls) =
            (Padded(AtomicUsize::new(0)), diagram.nodes.words.len() / POLL_INTERVAL as usize);
        let poll = &|| match polls.fetch_add(1, Relaxed) {
            _ if must_stop() => Err(Halt::Stopped),
            polls if polls > most_polls => Err(Halt::Full),
            _ => Ok(()),
        };
        floor.fetch_max(shared.best_score(), Relaxed);
        let levels = self.root.board.occupied().lanes_in_use().count_ones();
        let parallel_levels =
            if threads > 1 { levels.saturating_sub(SERIAL_LEVELS).max(2) } else { 0 };
        let pass = Pass::new(diagram, shared, floor, poll, parallel_levels);
        let result = pass.with_worker(|worker| {
            let start = only_position(worker, &self.root)?;
            work(worker, start)
        });
        pass.finish();
        result
    }
}

fn only_position<K: Kernel>(worker: &mut Worker<'_>, position: &Position<K>) -> Result<Set, Halt> {
    let ranks = [0, 1, 2, 3, 4].map(|rank| position.board.of_rank(rank));
    let columns =
        (0..K::COLUMNS).map(|x| Bubbles::from_ranks(ranks.map(|columns| columns.lanes()[x])));
    let mut rest = Set { node: Node::END, points: 0 };
    for bubbles in columns.rev().filter(|bubbles| !bubbles.is_empty()) {
        worker.emit(Edge { column: worker.diagram.columns.id(bubbles)?, rest });
        rest = worker.make(0)?;
    }
    Ok(rest)
}
