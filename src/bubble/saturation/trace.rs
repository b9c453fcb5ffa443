//! Finds the moves behind a total, by going over the saturation again and then backwards.
//!
//! The cache answers nearly all of it, so this costs little beside the saturation itself.

use std::{collections::BTreeMap, iter};

use super::{
    column::{ColumnId, NO_GROUP},
    context::Context,
    halt::Halt,
    moves::Beginning,
    node::{Edge, Set},
    worker::Worker,
};
use crate::bubble::kernel::Cell;

/// A position to reach with at least `points`: these columns, or any if there are none given.
#[derive(Clone)]
struct Goal {
    columns: Option<Vec<ColumnId>>,
    points: i32,
}

/// A seed of one column, and the move that made it from the exits under a taller one.
#[derive(Clone, Copy)]
struct Seed {
    rest: Set,
    origin: Option<(Edge, Beginning)>,
}

/// Where a node stands: its context, and how many of the columns there have bubbles.
#[derive(Clone, Copy)]
struct Place {
    context: Context,
    occupied: Cell,
}

impl Worker<'_> {
    /// A cell of each move of a play that takes `start` to at least `points`, which one must.
    pub fn trace(&mut self, start: Set, points: i32) -> Result<Vec<Cell>, Halt> {
        let (place, mut moves) = (Place { context: Context::wall(), occupied: 0 }, Vec::new());
        self.source(start, place, Goal { columns: None, points }, &mut moves)?;
        moves.reverse();
        Ok(moves)
    }

    /// A position of `set` that leads to `goal`, with its points. Adds the moves, last first.
    fn source(
        &mut self,
        set: Set,
        place: Place,
        mut goal: Goal,
        moves: &mut Vec<Cell>,
    ) -> Result<(Vec<ColumnId>, i32), Halt> {
        let nodes = &self.diagram.nodes;
        let best_edge = |set: Set| nodes.edges(set).find(|edge| edge.rest.points == set.points);
        let best_path = || iter::successors(best_edge(set), |edge| best_edge(edge.rest));
        let columns =
            goal.columns.clone().unwrap_or_else(|| best_path().map(|e| e.column).collect());
        if let Some(points) = nodes.points_of(set, &columns).filter(|&points| points >= goal.points)
        {
            return Ok((columns, points));
        }
        let seeds = self.seeds_until(set, &place.context, &goal)?;
        loop {
            let (column, seed) = self.seed_for(&seeds, &place.context, &goal)?;
            let outer = Place {
                context: self.context_after(&place.context, column),
                occupied: place.occupied + Cell::from(!column.is_empty()),
            };
            let columns = goal.columns.map(|columns| columns[1..].to_vec());
            let (rest, points) = self.source(seed.rest, outer, Goal { columns, ..goal }, moves)?;
            let Some((reached, beginning)) = seed.origin else {
                return Ok(([vec![column], rest].concat(), points));
            };
            moves.push(place.occupied * 16 + beginning.front.cells.trailing_zeros() as Cell);
            let (mut before, points) =
                self.undo_break(reached.rest, beginning, &rest, points)?.ok_or(Halt::Lost)?;
            before.push(reached.column);
            before.reverse();
            goal = Goal { columns: Some(before), points };
        }
    }

    /// The seeds that saturating `set` goes through, up to the first column that meets `goal`.
    fn seeds_until(
        &mut self,
        set: Set,
        context: &Context,
        goal: &Goal,
    ) -> Result<BTreeMap<ColumnId, Vec<Seed>>, Halt> {
        let first = |edge: Edge| (edge.column, vec![Seed { rest: edge.rest, origin: None }]);
        let mut waiting: BTreeMap<_, _> = self.diagram.nodes.edges(set).map(first).collect();
        let (mut done, columns) = (BTreeMap::new(), &self.diagram.columns);
        let wanted = goal.columns.as_ref().map(|path| columns.get(path[0]).counts);
        while let Some((id, seeds)) = waiting.pop_first() {
            let (column, outer) = (columns.get(id), self.context_after(context, id));
            if wanted.is_some_and(|wanted| wanted.max(column.counts) != column.counts) {
                continue;
            }
            let mut rest = Set::EMPTY;
            for seed in done.entry(id).or_insert(seeds).clone() {
                if self.meets(id, seed.rest, context, goal)? {
                    return Ok(done);
                }
                let exits = self.saturate(seed.rest, &outer)?.exits;
                rest = self.unite(rest, exits)?;
            }
            let reached = Edge { column: id, rest };
            if !rest.is_empty() {
                self.play_moves(
                    reached,
                    &column,
                    context,
                    |_, beginning, Edge { column, rest }| {
                        let origin = Some((reached, beginning));
                        waiting.entry(column).or_default().push(Seed { rest, origin });
                    },
                )?;
            }
        }
        Err(Halt::Lost)
    }

    fn seed_for(
        &mut self,
        seeds: &BTreeMap<ColumnId, Vec<Seed>>,
        context: &Context,
        goal: &Goal,
    ) -> Result<(ColumnId, Seed), Halt> {
        let last = seeds.keys().next_back();
        let &column = goal.columns.as_ref().map_or(last, |path| path.first()).ok_or(Halt::Lost)?;
        for &seed in seeds.get(&column).into_iter().flatten() {
            if self.meets(column, seed.rest, context, goal)? {
                return Ok((column, seed));
            }
        }
        Err(Halt::Lost)
    }

    /// Whether moves beyond `column` can take `rest` to `goal`.
    fn meets(
        &mut self,
        column: ColumnId,
        rest: Set,
        context: &Context,
        goal: &Goal,
    ) -> Result<bool, Halt> {
        let outer = self.context_after(context, column);
        let points = match &goal.columns {
            None if outer.turn == NO_GROUP => return self.reaches(rest, &outer, goal.points),
            Some(path) if path[0] == column => {
                let exits = self.saturate(rest, &outer)?.exits;
                self.diagram.nodes.points_of(exits, &path[1..])
            }
            _ => None,
        };
        Ok(points >= Some(goal.points))
    }

    /// Stops at the first sight of `total`, as a saturation that was cut short may be far from done.
    fn reaches(&mut self, set: Set, context: &Context, total: i32) -> Result<bool, Halt> {
        self.target = total;
        let result = self.saturate(set, context);
        self.target = i32::MAX;
        self.own.clear();
        result
            .map(|_| false)
            .or_else(|halt| if halt == Halt::Reached { Ok(true) } else { Err(halt) })
    }

    fn context_after(&self, context: &Context, column: ColumnId) -> Context {
        context.with(&self.diagram.columns.get(column), self.is_free())
    }
}
