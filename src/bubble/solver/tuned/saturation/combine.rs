//! The operations that only combine or filter sets. At a limit, they leave edges on the stack.

use super::{
    column::Bubbles,
    diagram::Diagram,
    limit::Limit,
    node::{Edge, Node, Set},
    questions::{CachedUnion, UnionKey},
    worker::Worker,
};

impl Worker<'_> {
    /// As [`Self::make`], for edges in any order, of which several may have one column.
    pub fn gather(&mut self, base: usize) -> Result<Set, Limit> {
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

    /// The positions of either set, each with the higher of its points. Both are of one level.
    #[inline(always)]
    pub fn unite(&mut self, one: Set, other: Set) -> Result<Set, Limit> {
        if one.is_empty() || other.is_empty() {
            return Ok(if one.is_empty() { other } else { one });
        }
        debug_assert_eq!(one.node == Node::END, other.node == Node::END, "both are of one level");
        let (ahead, behind) = in_order(one, other);
        if ahead.node == behind.node {
            return Ok(ahead);
        }
        Ok(Set { node: self.unite_nodes(ahead.node, behind.plus(-ahead.points))?, ..ahead })
    }

    /// The union of two different nodes with edges. The points of `behind` count from those of
    /// `ahead` and are no higher, so the union needs none of its own.
    fn unite_nodes(&mut self, ahead: Node, behind: Set) -> Result<Node, Limit> {
        debug_assert!(behind.points <= 0);
        debug_assert_ne!(ahead, behind.node);
        debug_assert_ne!(ahead, Node::END);
        debug_assert_ne!(behind.node, Node::END);
        let Diagram { nodes, unions, .. } = self.diagram;
        let lag = behind.points.unsigned_abs();
        let bucket = unions.bucket(UnionKey::of(ahead, behind));
        if let Some(known) = bucket.get().filter(|known| known.lag() == lag) {
            return Ok(known.both());
        }
        // A set that adds nothing adds nothing from further behind either.
        let if_covered = unions.bucket(UnionKey::of_any_lag(ahead, behind.node));
        if if_covered.get().is_some_and(|known| known.both() == ahead && known.lag() <= lag) {
            return Ok(ahead);
        }
        let base = self.own.edges.len();
        let pair_base = self.own.pairs.len();
        self.merge_edges(ahead, behind);
        for pair in pair_base..self.own.pairs.len() {
            let (at, second) = self.own.pairs[pair];
            self.own.edges[at].rest.node =
                self.unite_nodes(self.own.edges[at].rest.node, second)?;
        }
        self.own.pairs.truncate(pair_base);
        // Often one side adds nothing, and that is quicker to see than to look up.
        let both = if nodes.has_edges(ahead, &self.own.edges[base..]) {
            self.own.edges.truncate(base);
            self.count_operation()?;
            ahead
        } else {
            // This is quicker than going over the edges, and its ceiling is tighter.
            let summary =
                |_: &_, _| nodes.summary(ahead).with(nodes.summary(behind.node), behind.points);
            let both = self.make_with(base, summary)?;
            debug_assert_eq!(both.points, 0, "the best position of `ahead` is still the best");
            both.node
        };
        let bucket = if both == ahead { if_covered } else { bucket };
        bucket.put(CachedUnion::new().with_both(both).with_lag(lag));
        Ok(both)
    }

    /// Pushes an edge for each column of either node, and a pair for each that has two sets still
    /// to be united. Finding all the pairs first lets their cache misses overlap.
    #[inline(always)]
    fn merge_edges(&mut self, ahead: Node, behind: Set) {
        let Diagram { nodes, unions, .. } = self.diagram;
        let mut ones = nodes.edges(ahead);
        let mut others = nodes.edges(behind.node);
        while let ([one, later_ones @ ..], [other, later_others @ ..]) = (ones, others) {
            let one = Edge::load(one);
            let other = Edge::load(other).plus(behind.points);
            let mut edge = if one.column < other.column { one } else { other };
            if one.column == other.column {
                let (first, second) = in_order(one.rest, other.rest);
                edge.rest = first;
                if first.node != second.node {
                    let second = second.plus(-first.points);
                    unions.bucket(UnionKey::of(first.node, second)).prefetch();
                    unions.bucket(UnionKey::of_any_lag(first.node, second.node)).prefetch();
                    nodes.prefetch(first.node);
                    nodes.prefetch(second.node);
                    self.own.pairs.push((self.own.edges.len(), second));
                }
            }
            self.own.edges.push(edge);
            ones = if one.column == edge.column { later_ones } else { ones };
            others = if other.column == edge.column { later_others } else { others };
        }
        self.own.edges.extend(ones.iter().map(Edge::load));
        self.own.edges.extend(others.iter().map(|word| Edge::load(word).plus(behind.points)));
    }

    /// The positions of `set`, which is not empty, whose first column with any bubbles has none of
    /// `avoided`.
    pub fn avoiding(&mut self, set: Set, avoided: Bubbles) -> Result<Set, Limit> {
        let Diagram { nodes, columns, .. } = self.diagram;
        if (nodes.summary(set.node).front & avoided).is_empty() {
            return Ok(set);
        }
        let base = self.own.edges.len();
        for edge in nodes.edges_of(set) {
            if edge.column.is_empty() {
                let rest = self.avoiding(edge.rest, avoided)?;
                self.emit(Edge { rest, ..edge });
            } else if (columns.get(edge.column).bubbles & avoided).is_empty() {
                self.own.edges.push(edge);
            }
        }
        let kept = self.make(base)?;
        debug_assert!(kept.is_empty() || (nodes.summary(kept.node).front & avoided).is_empty());
        Ok(kept)
    }
}

/// The set with more points first. Ties go by node, so that a union has one key.
#[inline(always)]
fn in_order(one: Set, other: Set) -> (Set, Set) {
    // With the points above the node, one comparison does for both.
    let standing = |set: Set| i64::from(set.points) << u32::BITS | i64::from(set.node.into_bits());
    if standing(one) > standing(other) { (one, other) } else { (other, one) }
}
