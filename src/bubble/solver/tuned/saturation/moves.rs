//! Making a move on every position of a set at once.

use super::{
    column::{Bubbles, Column, ColumnId, NO_GROUP},
    context::Context,
    diagram::Diagram,
    front::Front,
    limit::Limit,
    node::{Edge, Node, Set},
    questions::{BreakKey, CachedBreak, GroupSoFar},
    worker::Worker,
};

/// The part of a move that lies in its first column.
#[derive(Clone, Copy)]
pub struct Beginning {
    pub front: Front,
    /// Bubbles that the next column must not have, as they would give an earlier rank the turn.
    pub avoided: Bubbles,
}

impl Worker<'_> {
    /// Plays every move that begins in the column of `reached`, and passes each result to `found`.
    /// No result is empty, and each has a shorter column.
    ///
    /// The rest of `reached` must be one or more exits, as [`Worker::saturate`] returns them. That
    /// is why no move beyond the next column can have an earlier turn.
    #[inline(always)]
    pub fn play_moves(
        &mut self,
        reached: Edge,
        column: &Column,
        context: &Context,
        mut found: impl FnMut(&mut Self, Beginning, Edge),
    ) -> Result<(), Limit> {
        let is_free = self.is_free();
        debug_assert_eq!(column.id, reached.column);
        debug_assert!(self.may_be_exits(reached.rest, &context.with(column, self.scorer())));
        let outer = self.diagram.nodes.summary(reached.rest.node).front;
        let last_rank = if is_free { NO_GROUP } else { context.turn_with(column) };
        let first_rank = column.first_pair.min((column.bubbles & outer).first_rank());
        for rank in first_rank..NO_GROUP.min(last_rank + 1) {
            let alike = column.bubbles.of(rank);
            let inner = context.border.of(rank);
            if alike & !inner & (outer.of(rank) | alike >> 1) == 0 {
                continue;
            }
            let avoided = column.bubbles.before(if is_free { 0 } else { rank });
            for front in Front::beginnings(rank, alike, inner, outer.of(rank)) {
                if !self.may_break(context.level, reached.column, &front)? {
                    continue;
                }
                let rest = self.finish_break(reached.rest, context.level + 1, &front, avoided)?;
                if !rest.is_empty() {
                    let column = self.diagram.columns.without(reached.column, front.cells)?;
                    debug_assert!(column > reached.column, "a new seed's turn is still to come");
                    found(self, Beginning { front, avoided }, Edge { column, rest });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn may_break(&self, level: u32, column: ColumnId, front: &Front) -> Result<bool, Limit> {
        self.pass.leeways.allow(level, column, front.cells, &self.diagram.columns)
    }

    /// The positions of `set` in which `front` ends as one whole group, with the rest of that group
    /// broken and all of it scored. Their first column with any bubbles has none of `avoided`.
    ///
    /// `set` is not empty and starts at `level`, and `avoided` has only ranks before the group's.
    #[inline(always)]
    pub fn finish_break(
        &mut self,
        set: Set,
        level: u32,
        front: &Front,
        avoided: Bubbles,
    ) -> Result<Set, Limit> {
        debug_assert_ne!(front.cells, 0, "the group reaches the column before the set");
        debug_assert_eq!(
            avoided,
            avoided.before(front.rank),
            "the key has no room for the last rank"
        );
        let possible = self.diagram.nodes.summary(set.node).front;
        let outer = possible.of(front.rank);
        let avoided = avoided & possible;
        if front.cells & outer == 0 {
            if !front.is_whole() {
                return Ok(Set::EMPTY);
            }
            if avoided.is_empty() {
                return Ok(set.plus(self.scorer().unit_points(front.size)));
            }
        }
        let Some((cells, shape)) = front.key(outer) else { return Ok(Set::EMPTY) };
        let group = GroupSoFar::new()
            .with_node(set.node)
            .with_cells(cells)
            .with_rank(front.rank)
            .with_size(front.size);
        let key = BreakKey { group, shape, avoided: avoided.halves().0 };
        let bucket = self.diagram.breaks.bucket(key);
        let after = match bucket.get() {
            Some(known) => Set { node: known.node(), points: known.points() },
            None => {
                let after = self.break_through(set.node, level, front, avoided)?;
                bucket.put(CachedBreak::new().with_node(after.node).with_points(after.points));
                after
            }
        };
        Ok(after.plus(set.points))
    }

    /// Works out [`Self::finish_break`] edge by edge, with points that count from those of `node`.
    #[inline(never)]
    fn break_through(
        &mut self,
        node: Node,
        level: u32,
        front: &Front,
        avoided: Bubbles,
    ) -> Result<Set, Limit> {
        debug_assert_ne!(node, Node::END, "its summary settles every break");
        let Diagram { nodes, columns, .. } = self.diagram;
        let base = self.own.edges.len();
        let points = self.scorer().unit_points(front.size);
        let set = Set { node, points: 0 };
        nodes.edges_of(set).for_each(|edge| nodes.prefetch(edge.rest.node));
        for edge in nodes.edges_of(set) {
            let bubbles = columns.get(edge.column).bubbles;
            let alike = bubbles.of(front.rank);
            if edge.column.is_empty() {
                let rest = self.finish_break(edge.rest, level + 1, front, avoided)?;
                self.emit(Edge { rest, ..edge });
            } else if !(bubbles & avoided).is_empty() {
                continue;
            } else if alike & front.cells != 0 {
                let outer = nodes.summary(edge.rest.node).front.of(front.rank);
                let Some(guesses) = front.continuations(alike, outer) else { continue };
                for next in guesses {
                    if !self.may_break(level, edge.column, &next)? {
                        continue;
                    }
                    let rest =
                        self.finish_break(edge.rest, level + 1, &next, Bubbles::default())?;
                    if !rest.is_empty() {
                        let column = columns.without(edge.column, next.cells)?;
                        self.own.edges.push(Edge { column, rest });
                    }
                }
            } else if front.is_whole() {
                self.own.edges.push(edge.plus(points));
            }
        }
        self.gather(base)
    }

    /// A position of `set` that [`Self::finish_break`] turns into `after`, with at least `points`.
    /// It comes last column first, with its own points.
    pub fn undo_break(
        &self,
        set: Set,
        Beginning { front, avoided }: Beginning,
        after: &[ColumnId],
        points: i32,
    ) -> Result<Option<(Vec<ColumnId>, i32)>, Limit> {
        let Diagram { nodes, columns, .. } = self.diagram;
        let first = after.iter().find(|column| !column.is_empty());
        let first = first.map_or(Bubbles::default(), |&column| columns.get(column).bubbles);
        if front.is_whole()
            && first.of(front.rank) & front.cells == 0
            && (first & avoided).is_empty()
            && let Some(before) = nodes.points_of(set, after)
            && before + self.scorer().unit_points(front.size) >= points
        {
            return Ok(Some((after.iter().rev().copied().collect(), before)));
        }
        for edge in nodes.edges_of(set) {
            let bubbles = columns.get(edge.column).bubbles;
            let alike = bubbles.of(front.rank);
            let mut ways = Vec::new();
            if edge.column.is_empty() && after[0].is_empty() {
                ways.push(Beginning { front, avoided });
            } else if alike & front.cells != 0 && (bubbles & avoided).is_empty() {
                let outer = nodes.summary(edge.rest.node).front.of(front.rank);
                for front in front.continuations(alike, outer).into_iter().flatten() {
                    if columns.without(edge.column, front.cells)? == after[0] {
                        ways.push(Beginning { front, avoided: Bubbles::default() });
                    }
                }
            }
            for way in ways {
                if let Some(mut found) = self.undo_break(edge.rest, way, &after[1..], points)? {
                    found.0.push(edge.column);
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
