//! Saturation itself: everything that moves wholly inside a node can reach.

use super::{
    checkpoint::{Checkpoint, Seed},
    closure::{CachedClosure, Closure, ClosureKey, NO_TOTAL, Totals},
    column::{Column, ColumnId, NO_GROUP},
    context::Context,
    limit::Limit,
    node::{Edge, Node, Set},
    worker::Worker,
};

/// One level of a saturation. Its seeds are the worker's from `base` on, with the tallest on top.
pub struct Level<'a> {
    pub context: &'a Context,
    pub base: usize,
    pub totals: Totals,
}

impl Worker<'_> {
    /// The closure of `set`, which is not empty, under the moves that leave `context` alone. Points
    /// are the whole game's. Only positions whose ceilings are under the floor may be left out.
    ///
    /// At a limit it leaves a `checkpoint`, from which the same call goes on.
    #[inline(always)]
    pub fn saturate(
        &mut self,
        set: Set,
        context: &Context,
        checkpoint: &mut Option<Box<Checkpoint>>,
    ) -> Result<Closure, Limit> {
        debug_assert!(!set.is_empty());
        let summary = self.diagram.nodes.summary(set.node);
        let floor = self.pass.floor.get();
        let ceiling = context.ceiling(set, &summary);
        // Dropping single positions would save little, and would make equal sets differ.
        if ceiling < floor && set.node != Node::END {
            let totals = Totals { best: NO_TOTAL, pruned: ceiling };
            return Ok(Closure { exits: Set::EMPTY, totals });
        }
        let closure = if summary.first_group > context.turn.min(NO_GROUP - 1) {
            let best = if context.turn == NO_GROUP { set.points } else { NO_TOTAL };
            Closure { exits: set, totals: Totals { best, pruned: NO_TOTAL } }
        } else {
            let cached = self.diagram.closures.bucket(ClosureKey::new(set.node, context)).get();
            match cached.map(|cached| cached.closure(set, &summary, context)) {
                Some(known) if known.totals.pruned < floor => known,
                _ => self.saturate_edges(set, context, checkpoint)?,
            }
        };
        debug_assert!(closure.totals.best <= ceiling, "no game passes its ceiling");
        debug_assert!(closure.totals.pruned < self.pass.floor.get(), "nothing of use is pruned");
        debug_assert!(closure.exits.is_empty() || self.may_be_exits(closure.exits, context));
        // With an ending, points alone make no total.
        if closure.totals.best >= floor && !self.scorer().formula.has_ending {
            if closure.totals.best >= self.target {
                return Err(Limit::Total);
            }
            self.pass.floor.meet(closure.totals.best, context);
        }
        Ok(closure)
    }

    /// As much of a check as the summary of `set`, which is not empty, allows.
    pub fn may_be_exits(&self, set: Set, context: &Context) -> bool {
        context.may_be_exits(&self.diagram.nodes.summary(set.node), self.is_free())
    }

    /// Works out a closure that the cache can't give, and caches it. Even at a limit, it leaves the
    /// stacks of seeds and edges as it found them.
    #[inline(never)]
    fn saturate_edges(
        &mut self,
        set: Set,
        context: &Context,
        checkpoint: &mut Option<Box<Checkpoint>>,
    ) -> Result<Closure, Limit> {
        let mut level = Level { context, base: self.own.seeds.len(), totals: Totals::NONE };
        let edge_base = self.own.edges.len();
        if let Some(earlier) = checkpoint.take() {
            self.own.seeds.extend(earlier.seeds);
            self.own.edges.extend(earlier.exits);
            level.totals = earlier.totals;
        } else {
            for edge in self.diagram.nodes.edges_of(set).rev() {
                self.prefetch_seed(edge, context);
                self.own.seeds.push(Seed::fresh(edge));
            }
        }
        debug_assert!(
            self.own.seeds[level.base..].is_sorted_by(|under, over| under.column >= over.column),
            "the tallest column is on top"
        );
        match self.saturate_columns(&mut level, edge_base) {
            Ok(exits) => {
                debug_assert_eq!(self.own.seeds.len(), level.base, "every seed is done");
                let closure = Closure { exits, totals: level.totals };
                self.remember(set, context, closure);
                if exits.node != set.node {
                    self.remember_as_closed(exits, context, level.totals.pruned);
                }
                Ok(closure)
            }
            Err(limit) => {
                let seeds = self.own.seeds.split_off(level.base);
                let exits = self.own.edges.split_off(edge_base);
                *checkpoint = Some(Box::new(Checkpoint { seeds, exits, totals: level.totals }));
                Err(limit)
            }
        }
    }

    #[inline(always)]
    fn remember(&self, set: Set, context: &Context, closure: Closure) {
        let bucket = self.diagram.closures.bucket(ClosureKey::new(set.node, context));
        bucket.put(CachedClosure::new(set, context, closure));
    }

    /// Exits lead to no exits but themselves. That is worth knowing while the context has a move, as
    /// they often come back after it. No game can end then, so there is no best total. In free order
    /// every position is an exit.
    #[inline(always)]
    fn remember_as_closed(&self, exits: Set, context: &Context, pruned: i32) {
        if (self.is_free() || context.turn < NO_GROUP) && !exits.is_empty() {
            let best = if self.is_free() { exits.points } else { NO_TOTAL };
            let totals = Totals { best, pruned };
            self.remember(exits, context, Closure { exits, totals });
        }
    }

    /// A move that begins in a column makes it shorter. So going from the tallest down meets each
    /// column once, with all its seeds, and there is no loop to a fixed point.
    #[inline(always)]
    fn saturate_columns(&mut self, level: &mut Level<'_>, edge_base: usize) -> Result<Set, Limit> {
        if self.pass.parallel_levels.contains(&level.context.level) {
            self.saturate_with_helpers(level)?;
        }
        while self.own.seeds.len() > level.base {
            self.saturate_column(level)?;
        }
        self.make(edge_base)
    }

    /// Takes the tallest column's seeds off the stack, emits the edge to its exits, and adds the
    /// results of its moves as new seeds. At a limit, what is left to do is on the stack as seeds.
    #[inline(always)]
    pub fn saturate_column(&mut self, level: &mut Level<'_>) -> Result<(), Limit> {
        debug_assert!(self.own.seeds.len() > level.base, "the top seed is this level's");
        let id = self.own.seeds[self.own.seeds.len() - 1].column;
        let column = self.diagram.columns.get(id);
        let inner = level.context.with(&column, self.scorer());
        let edges_before = self.own.edges.len();
        let mut reached = Edge { column: id, rest: Set::EMPTY };
        let mut result = self.gather_exits(&mut reached, &inner, level);
        if reached.rest.is_empty() {
            return result;
        }
        if result.is_ok() {
            result = self.leave_column(reached, &column, &inner, level);
        }
        if result.is_ok() {
            self.own.steps += 1;
        } else {
            self.own.edges.truncate(edges_before);
            self.own.seeds.push(Seed::saturated(id, reached.rest));
        }
        result
    }

    /// Adds to `reached` the exits of each seed of its column. Seeds recur far more often than their
    /// unions do, so each is saturated by itself.
    #[inline(always)]
    fn gather_exits(
        &mut self,
        reached: &mut Edge,
        inner: &Context,
        level: &mut Level<'_>,
    ) -> Result<(), Limit> {
        let mut is_new_union = false;
        while let [.., seed] = &mut self.own.seeds[level.base..]
            && seed.column == reached.column
        {
            let mut exits = seed.rest;
            if !seed.is_saturated {
                let mut checkpoint = seed.checkpoint.take();
                let result = self.saturate(exits, inner, &mut checkpoint);
                if result.is_err() {
                    self.top_seed().checkpoint = checkpoint;
                }
                let closure = result?;
                level.totals.absorb(closure.totals);
                exits = closure.exits;
                self.own.steps += 1;
            }
            let both = self.unite(reached.rest, exits).inspect_err(|_| {
                *self.top_seed() = Seed::saturated(reached.column, exits);
            })?;
            if both.node != reached.rest.node {
                is_new_union = both.node != exits.node;
            }
            reached.rest = both;
            self.own.seeds.truncate(self.own.seeds.len() - 1);
        }
        debug_assert!(
            self.own.seeds[level.base..].last().is_none_or(|next| next.column > reached.column),
            "no column is met twice"
        );
        if is_new_union {
            self.remember_as_closed(reached.rest, inner, level.totals.pruned);
        }
        Ok(())
    }

    #[inline(always)]
    fn top_seed(&mut self) -> &mut Seed {
        self.own.seeds.last_mut().expect("a seed stays until it is done")
    }

    /// Emits the positions of `reached` that are exits of this level too, and plays the moves.
    #[inline(always)]
    fn leave_column(
        &mut self,
        reached: Edge,
        column: &Column,
        inner: &Context,
        level: &Level<'_>,
    ) -> Result<(), Limit> {
        if self.is_free() || reached.column.is_empty() {
            self.emit(reached);
        } else if inner.turn < NO_GROUP && inner.turn == level.context.turn_across(column) {
            let rest = self.avoiding(reached.rest, column.bubbles.before(inner.turn))?;
            self.emit(Edge { rest, ..reached });
        }
        self.play_moves(
            reached,
            column,
            level.context,
            #[inline(always)]
            |worker, _, edge| {
                worker.prefetch_seed(edge, level.context);
                let seed = worker.insert_seed(level.base, edge.column);
                seed.rest = edge.rest;
            },
        )
    }

    /// Starts loading what [`Self::saturate`] will read for this edge.
    #[inline(always)]
    fn prefetch_seed(&self, edge: Edge, context: &Context) {
        self.diagram.nodes.prefetch(edge.rest.node);
        let inner = context.with(&self.diagram.columns.get(edge.column), self.scorer());
        self.diagram.closures.bucket(ClosureKey::new(edge.rest.node, &inner)).prefetch();
    }

    /// Makes a place for a seed of `column`, above any others of it. Filling that in where it lies
    /// is quicker than moving a whole seed there.
    #[inline(always)]
    pub fn insert_seed(&mut self, base: usize, column: ColumnId) -> &mut Seed {
        self.own.seeds.push(Seed::BLANK);
        let seeds = &mut self.own.seeds[base..];
        let mut at = seeds.len() - 1;
        while at > 0 && seeds[at - 1].column < column {
            seeds.swap(at - 1, at);
            at -= 1;
        }
        seeds[at].column = column;
        &mut seeds[at]
    }
}
