//! One thread's access to the diagram, and the operations that only combine or filter sets.

use std::sync::{
    Mutex,
    atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed},
};

use super::{
    column::Bubbles,
    diagram::Diagram,
    halt::Halt,
    node::{Chunk, Edge, Node, Set},
};
use crate::{
    bubble::shared::Shared,
    sync::{Padded, lock},
};

/// Operations between a thread's looks at the clock.
pub const POLL_INTERVAL: u32 = 512;

/// What the threads share from one restart to the next.
pub struct Pass<'a> {
    pub diagram: &'a Diagram<'a>,
    pub shared: &'a Shared<'a>,
    /// Some play is known to score at least this, so a position with a lower ceiling is of no use.
    pub floor: &'a AtomicI32,
    /// Called every [`POLL_INTERVAL`] operations of each worker.
    pub poll: &'a (dyn Fn() -> Result<(), Halt> + Sync),
    /// Columns of these first levels may go to other threads.
    pub parallel_levels: u32,
    /// Columns on offer that no thread has begun.
    pub unclaimed: Padded<AtomicUsize>,
    spare: Padded<Mutex<Vec<Scratch>>>,
}

impl<'a> Pass<'a> {
    pub fn new(
        diagram: &'a Diagram<'a>,
        shared: &'a Shared<'a>,
        floor: &'a AtomicI32,
        poll: &'a (dyn Fn() -> Result<(), Halt> + Sync),
        parallel_levels: u32,
    ) -> Self {
        Self {
            diagram,
            shared,
            floor,
            poll,
            parallel_levels,
            unclaimed: Padded::default(),
            spare: Padded::default(),
        }
    }

    /// Runs `work` on this thread, with empty stacks.
    pub fn with_worker<T>(&'a self, work: impl FnOnce(&mut Worker<'a>) -> T) -> T {
        let spare = || lock(&self.spare);
        let own = spare().pop().unwrap_or_default();
        let mut worker = Worker { pass: self, diagram: self.diagram, own, target: i32::MAX };
        let result = work(&mut worker);
        worker.own.clear();
        spare().push(worker.own);
        result
    }

    /// Leaves the diagram ready to grow or to be collected.
    pub fn finish(&self) {
        for mut own in lock(&self.spare).drain(..) {
            self.diagram.nodes.retire(&mut own.chunk);
            self.shared.count_nodes(own.new_nodes);
        }
    }
}

/// Each operation on the call stack owns the top of these stacks, from some base on.
#[derive(Default)]
pub struct Scratch {
    /// Edges of the nodes being made.
    pub edges: Vec<Edge>,
    /// Edges that are still to be saturated, with the tallest column on top.
    pub seeds: Vec<Edge>,
    /// Places in `edges` that have a second set to be united with.
    pairs: Vec<(usize, Set)>,
    chunk: Chunk,
    operations: u32,
    new_nodes: u64,
}

impl Scratch {
    /// Drops what a halted operation left behind.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.seeds.clear();
        self.pairs.clear();
    }
}

pub struct Worker<'a> {
    pub pass: &'a Pass<'a>,
    pub diagram: &'a Diagram<'a>,
    pub own: Scratch,
    /// Saturation halts as soon as it reaches this total.
    pub target: i32,
}

impl Worker<'_> {
    /// Pushes an edge, unless it leads to no position.
    #[inline(always)]
    pub fn emit(&mut self, edge: Edge) {
        if !edge.rest.is_empty() {
            self.own.edges.push(edge);
        }
    }

    /// Pops the edges from `base` on, which are in the order of their distinct columns.
    pub fn make(&mut self, base: usize) -> Result<Set, Halt> {
        let (Diagram { nodes, columns, .. }, own) = (self.diagram, &mut self.own);
        let (set, is_new) = nodes.make(&own.edges[base..], columns, &mut own.chunk)?;
        own.edges.truncate(base);
        own.new_nodes += u64::from(is_new);
        self.count_operation().map(|()| set)
    }

    /// As [`Self::make`], for edges in any order, of which several may have one column.
    pub fn gather(&mut self, base: usize) -> Result<Set, Halt> {
        self.own.edges[base..].sort_unstable_by_key(|edge| edge.column);
        let mut kept = base;
        for at in base..self.own.edges.len() {
            let edge = self.own.edges[at];
            if kept > base && self.own.edges[kept - 1].column == edge.column {
                self.own.edges[kept - 1].rest =
                    self.unite(self.own.edges[kept - 1].rest, edge.rest)?;
            } else {
                self.own.edges[kept] = edge;
                kept += 1;
            }
        }
        self.own.edges.truncate(kept);
        self.make(base)
    }

    /// The positions of either set, each with the higher of its points.
    #[inline(always)]
    pub fn unite(&mut self, one: Set, other: Set) -> Result<Set, Halt> {
        if one.is_empty() || other.is_empty() {
            return Ok(if one.is_empty() { other } else { one });
        }
        let (ahead, behind) = in_order(one, other);
        if ahead.node == behind.node {
            return Ok(ahead);
        }
        Ok(Set { node: self.unite_nodes(ahead.node, behind.plus(-ahead.points))?, ..ahead })
    }

    fn unite_nodes(&mut self, ahead: Node, behind: Set) -> Result<Node, Halt> {
        let Diagram { nodes, unions, .. } = self.diagram;
        let (key, lag) = (union_key(ahead, behind), u64::from(behind.points.unsigned_abs()));
        let bucket = unions.bucket([key]);
        if let Some([_, known]) = bucket.get().filter(|[_, known]| known >> 32 == lag) {
            return Ok(Node::from_word(known));
        }
        // All the pairs are found first, so that their cache misses overlap.
        let (base, pair_base) = (self.own.edges.len(), self.own.pairs.len());
        let (mut ones, mut others) = (nodes.edge_words(ahead), nodes.edge_words(behind.node));
        while let ([one, later_ones @ ..], [other, later_others @ ..]) = (ones, others) {
            let (one, other) = (Edge::load(one), Edge::load(other).plus(behind.points));
            let mut edge = if one.column < other.column { one } else { other };
            if one.column == other.column {
                let (first, second) = in_order(one.rest, other.rest);
                edge.rest = first;
                if first.node != second.node {
                    let second = second.plus(-first.points);
                    unions.bucket([union_key(first.node, second)]).prefetch();
                    self.own.pairs.push((self.own.edges.len(), second));
                }
            }
            self.own.edges.push(edge);
            ones = if one.column == edge.column { later_ones } else { ones };
            others = if other.column == edge.column { later_others } else { others };
        }
        self.own.edges.extend(ones.iter().map(Edge::load));
        self.own.edges.extend(others.iter().map(|word| Edge::load(word).plus(behind.points)));
        for pair in pair_base..self.own.pairs.len() {
            let (at, second) = self.own.pairs[pair];
            self.own.edges[at].rest.node =
                self.unite_nodes(self.own.edges[at].rest.node, second)?;
        }
        self.own.pairs.truncate(pair_base);
        // Often one side adds nothing, and that is quicker to see than to look up.
        let both = if nodes.has_edges(ahead, &self.own.edges[base..]) {
            self.own.edges.truncate(base);
            self.count_operation().map(|()| ahead)?
        } else {
            self.make(base)?.node
        };
        bucket.put([key, lag << 32 | both.word()], |_| 0);
        Ok(both)
    }

    /// The positions of `set` whose first column with any bubbles has none of `avoided`.
    pub fn avoiding(&mut self, set: Set, avoided: Bubbles) -> Result<Set, Halt> {
        let Diagram { nodes, columns, .. } = self.diagram;
        if (nodes.summary(set.node).front & avoided).is_empty() {
            return Ok(set);
        }
        let base = self.own.edges.len();
        for edge in nodes.edges(set) {
            if edge.column.is_empty() {
                let rest = self.avoiding(edge.rest, avoided)?;
                self.emit(Edge { rest, ..edge });
            } else if (columns.get(edge.column).bubbles & avoided).is_empty() {
                self.own.edges.push(edge);
            }
        }
        self.make(base)
    }

    #[inline(always)]
    fn count_operation(&mut self) -> Result<(), Halt> {
        self.own.operations += 1;
        if self.own.operations == POLL_INTERVAL { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.own.operations = 0;
        self.pass.shared.count_nodes(std::mem::take(&mut self.own.new_nodes));
        let verdict = (self.pass.poll)();
        if self.pass.shared.best_score() > self.pass.floor.load(Relaxed) {
            self.pass.floor.fetch_max(self.pass.shared.best_score(), Relaxed);
        }
        verdict
    }
}

/// The set with more points first.
#[inline(always)]
fn in_order(one: Set, other: Set) -> (Set, Set) {
    if one.word() as i64 > other.word() as i64 { (one, other) } else { (other, one) }
}

/// It has room for only the low bits of the lag in points, so the entry keeps that too.
#[inline(always)]
fn union_key(ahead: Node, behind: Set) -> u64 {
    ((behind.points as u64) << Node::BITS | ahead.word()) << Node::BITS | behind.node.word()
}
