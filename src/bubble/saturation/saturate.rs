//! Saturation itself: everything that moves wholly inside a node can reach.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::{
    closure::{Closure, Entry, NO_TOTAL},
    column::NO_GROUP,
    context::Context,
    halt::Halt,
    node::{Edge, Set},
    worker::Worker,
};

impl Worker<'_> {
    /// The closure of `set` under the moves that leave `context` alone. Points are the whole game's.
    #[inline(always)]
    pub fn saturate(&mut self, set: Set, context: &Context) -> Result<Closure, Halt> {
        let (summary, floor) =
            (self.diagram.nodes.summary(set.node), self.pass.floor.load(Relaxed));
        let ceiling = context.ceiling(set, &summary);
        if ceiling < floor {
            return Ok(Closure { pruned: ceiling, ..Closure::NOTHING });
        }
        let closure = if summary.first_group > context.turn.min(NO_GROUP - 1) {
            let best = if context.turn == NO_GROUP { set.points } else { NO_TOTAL };
            Closure { exits: set, best, pruned: NO_TOTAL }
        } else {
            let bucket = self.diagram.closures.bucket(Entry::key(set.node, context));
            match bucket.get().map(|words| Entry(words).closure(set, &summary, context)) {
                Some(known) if known.pruned < floor => known,
                _ => {
                    let closure = self.saturate_edges(set, context)?;
                    bucket.put(Entry::new(set, context, closure).0, Entry::worth);
                    closure
                }
            }
        };
        if closure.best >= floor {
            if closure.best >= self.target {
                return Err(Halt::Reached);
            }
            self.pass.floor.fetch_max(closure.best, Relaxed);
        }
        Ok(closure)
    }

    /// A move that begins in a column makes it shorter. So going from the tallest down meets each
    /// column once, with all its seeds, and there is no loop to a fixed point.
    #[inline(never)]
    fn saturate_edges(&mut self, set: Set, context: &Context) -> Result<Closure, Halt> {
        let (base, edge_base) = (self.own.seeds.len(), self.own.edges.len());
        for edge in self.diagram.nodes.edges(set).rev() {
            self.diagram.nodes.prefetch(edge.rest.node);
            self.own.seeds.push(edge);
        }
        let may_fork = context.level < self.pass.parallel_levels;
        let mut closure = Closure::NOTHING;
        while self.own.seeds.len() > base {
            closure.absorb(match may_fork.then(|| self.seeds_to_share(base)).flatten() {
                Some(seeds) => self.saturate_in_parallel(&seeds, base, context)?,
                None => self.saturate_column(base, context)?,
            });
        }
        Ok(Closure { exits: self.make(edge_base)?, ..closure })
    }

    /// Takes the tallest column's seeds off the stack, emits the edge to its exits, and adds the
    /// results of its moves as new seeds.
    #[inline(always)]
    fn saturate_column(&mut self, base: usize, context: &Context) -> Result<Closure, Halt> {
        let (id, is_free) = (self.own.seeds[self.own.seeds.len() - 1].column, self.is_free());
        let column = self.diagram.columns.get(id);
        let (inner, mut all) = (context.with(&column, is_free), Closure::NOTHING);
        // Seeds recur far more often than their unions do, so each is saturated by itself.
        while let Some(&seed) = self.own.seeds[base..].last().filter(|seed| seed.column == id) {
            self.own.seeds.pop();
            let closure = self.saturate(seed.rest, &inner)?;
            all.exits = self.unite(all.exits, closure.exits)?;
            all.absorb(closure);
        }
        let reached = Edge { column: id, rest: all.exits };
        if reached.rest.is_empty() {
            return Ok(all);
        }
        if is_free || id.is_empty() {
            self.emit(reached);
        } else if inner.turn < NO_GROUP && inner.turn == context.turn_across(&column) {
            let rest = self.avoiding(reached.rest, column.bubbles.before(inner.turn))?;
            self.emit(Edge { column: id, rest });
        }
        self.play_moves(reached, &column, context, |worker, _, seed| worker.add_seed(base, seed))?;
        Ok(all)
    }

    #[inline(always)]
    fn add_seed(&mut self, base: usize, seed: Edge) {
        self.own.seeds.push(seed);
        let seeds = &mut self.own.seeds[base..];
        let mut at = seeds.len() - 1;
        while at > 0 && seeds[at - 1].column < seed.column {
            seeds[at] = seeds[at - 1];
            at -= 1;
        }
        seeds[at] = seed;
    }

    /// Takes all seeds of the tallest height, if they are in several columns and other threads
    /// would find nothing else to steal here. No move leads from one of those columns to another.
    fn seeds_to_share(&mut self, base: usize) -> Option<Vec<Edge>> {
        let seeds = &self.own.seeds[base..];
        let tallest = seeds.last()?.column;
        let first = seeds.partition_point(|seed| seed.column.height() < tallest.height());
        let is_wanted = seeds[first].column != tallest
            && self.pass.unclaimed.load(Relaxed) < rayon::current_num_threads() - 1;
        is_wanted.then(|| self.own.seeds.split_off(base + first))
    }

    #[inline(never)]
    fn saturate_in_parallel(
        &mut self,
        seeds: &[Edge],
        base: usize,
        context: &Context,
    ) -> Result<Closure, Halt> {
        let pass = self.pass;
        let one_column = |seeds: &[Edge]| {
            pass.unclaimed.fetch_sub(1, Relaxed);
            pass.with_worker(|helper| {
                helper.own.seeds.extend(seeds);
                let closure = helper.saturate_column(0, context)?;
                Ok((closure, helper.own.edges.pop(), helper.own.seeds.clone()))
            })
        };
        let columns: Vec<_> = seeds.chunk_by(|one, next| one.column == next.column).rev().collect();
        pass.unclaimed.fetch_add(columns.len(), Relaxed);
        let results: Result<Vec<_>, Halt> =
            columns.into_par_iter().with_max_len(1).map(one_column).collect();
        let mut all = Closure::NOTHING;
        for (closure, exits, seeds) in results? {
            all.absorb(closure);
            self.own.edges.extend(exits);
            seeds.into_iter().for_each(|seed| self.add_seed(base, seed));
        }
        Ok(all)
    }

    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.pass.shared.scorer.is_free
    }
}
