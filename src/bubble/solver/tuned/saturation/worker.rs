//! One thread's access to the diagram, and what the threads of a pass share.

use std::{mem, ops::Range, sync::Mutex};

use crossbeam_utils::CachePadded;

use super::{
    checkpoint::Seed,
    diagram::Diagram,
    floor::{Floor, floor_for},
    leeway::Leeways,
    limit::Limit,
    node::{Edge, Set, Summary},
    store::Chunk,
};
use crate::{
    bubble::solver::{
        helpers::Helpers,
        stop::Stop,
        tuned::{position::Scorer, shared::Shared},
    },
    sync::lock,
};

/// Operations between a thread's looks at the clock.
const POLL_INTERVAL: u32 = 512;

/// A stretch of work, during which no node moves.
pub struct Pass<'a> {
    pub diagram: &'a Diagram<'a>,
    pub shared: &'a Shared<'a>,
    pub floor: &'a Floor,
    pub leeways: &'a Leeways,
    pub stop: Stop<'a>,
    pub helpers: &'a Helpers,
    /// Seeds of these levels may go to other threads.
    pub parallel_levels: Range<u32>,
    /// The first limit that a thread met. The others stop there too.
    limit: CachePadded<Mutex<Option<Limit>>>,
    spare: CachePadded<Mutex<Vec<Scratch>>>,
}

impl<'a> Pass<'a> {
    pub fn new(
        diagram: &'a Diagram<'a>,
        shared: &'a Shared<'a>,
        floor: &'a Floor,
        leeways: &'a Leeways,
        stop: Stop<'a>,
        helpers: &'a Helpers,
        parallel_levels: Range<u32>,
    ) -> Self {
        Self {
            diagram,
            shared,
            floor,
            leeways,
            stop,
            helpers,
            parallel_levels,
            limit: CachePadded::default(),
            spare: CachePadded::default(),
        }
    }

    /// Runs `work` on this thread, with empty stacks.
    pub fn with_worker<T>(&'a self, work: impl FnOnce(&mut Worker<'a>) -> T) -> T {
        let own = lock(&self.spare).pop().unwrap_or_default();
        let mut worker = Worker { pass: self, diagram: self.diagram, own, target: i32::MAX };
        let result = work(&mut worker);
        debug_assert!(worker.own.seeds.is_empty());
        worker.own.edges.clear();
        worker.own.pairs.clear();
        lock(&self.spare).push(worker.own);
        result
    }

    /// The limit that some thread has met, if any.
    pub fn limit(&self) -> Result<(), Limit> {
        lock(&self.limit).map_or(Ok(()), Err)
    }

    /// Tells the other threads of a limit.
    pub fn note<T>(&self, result: Result<T, Limit>) -> Result<T, Limit> {
        result.map_err(|limit| *lock(&self.limit).get_or_insert(limit))
    }

    /// Lets the pass go on after [`Limit::Total`]. No other thread may be at work.
    pub fn resume(&self) {
        *lock(&self.limit) = None;
    }

    /// Leaves the diagram ready to grow or to be collected. Returns the steps that were made.
    pub fn finish(&self) -> u64 {
        let mut steps = 0;
        for mut own in lock(&self.spare).drain(..) {
            self.diagram.nodes.retire(&mut own.chunk);
            self.shared.work.add_nodes(own.new_nodes);
            steps += own.steps;
        }
        steps
    }
}

/// Each operation on the call stack owns the top of these stacks, from some base on.
#[derive(Default)]
pub struct Scratch {
    /// Edges of the nodes being made.
    pub edges: Vec<Edge>,
    pub seeds: Vec<Seed>,
    /// Places in `edges` that have a second set to be united with.
    pub pairs: Vec<(usize, Set)>,
    /// Steps that will not have to be made again after a limit.
    pub steps: u64,
    chunk: Chunk,
    operations: u32,
    new_nodes: u64,
}

pub struct Worker<'a> {
    pub pass: &'a Pass<'a>,
    pub diagram: &'a Diagram<'a>,
    pub own: Scratch,
    /// Saturation ends as soon as it reaches this total.
    pub target: i32,
}

impl<'a> Worker<'a> {
    #[inline(always)]
    pub fn scorer(&self) -> &'a Scorer {
        self.pass.shared.scorer
    }

    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.scorer().is_free
    }

    /// Pushes an edge, unless it leads to no position: no node may have such an edge.
    #[inline(always)]
    pub fn emit(&mut self, edge: Edge) {
        if !edge.rest.is_empty() {
            self.own.edges.push(edge);
        }
    }

    /// Pops the edges from `base` on, which are in the order of their distinct columns, and returns
    /// their set. With no edges that is empty. At a limit they stay.
    pub fn make(&mut self, base: usize) -> Result<Set, Limit> {
        let Diagram { nodes, columns, .. } = self.diagram;
        let formula = &self.scorer().formula;
        self.make_with(
            base,
            #[inline(always)]
            |edges, points| nodes.summarise(edges, points, columns, formula),
        )
    }

    /// As [`Self::make`], with another way to get the summary from the edges and their best points.
    #[inline(always)]
    pub fn make_with(
        &mut self,
        base: usize,
        summarise: impl FnOnce(&[Edge], i32) -> Summary,
    ) -> Result<Set, Limit> {
        self.count_operation()?;
        let Scratch { edges, chunk, new_nodes, .. } = &mut self.own;
        let set = self.diagram.nodes.make(
            &edges[base..],
            chunk,
            #[inline(always)]
            |points| {
                *new_nodes += 1;
                summarise(&edges[base..], points)
            },
        )?;
        edges.truncate(base);
        Ok(set)
    }

    #[inline(always)]
    pub fn count_operation(&mut self) -> Result<(), Limit> {
        self.own.operations += 1;
        if self.own.operations == POLL_INTERVAL { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Limit> {
        let Pass { shared, floor, stop, .. } = self.pass;
        self.own.operations = 0;
        shared.work.add_nodes(mem::take(&mut self.own.new_nodes));
        floor.raise(floor_for(shared.best.score(), &shared.scorer.formula));
        stop.check()?;
        if shared.is_unbeatable() {
            return Err(Limit::Time);
        }
        self.pass.limit()
    }
}
