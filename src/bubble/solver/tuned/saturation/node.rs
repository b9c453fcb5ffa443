//! What the words of a node mean: its edges, and a summary of its positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bitfield_struct::bitfield;

pub use super::store::Node;
use super::{
    column::{Bubbles, ColumnId, Columns, NO_GROUP},
    counts::Counts,
    store::{Chunk, Full, Header, Store},
};
use crate::bubble::solver::tuned::position::{Formula, Rank};

/// The positions of `node`, with `points` added to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub node: Node,
    pub points: i32,
}

impl Set {
    pub const EMPTY: Self = Self { node: Node::NONE, points: 0 };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.node == Node::NONE
    }

    #[inline(always)]
    pub fn plus(self, points: i32) -> Self {
        Self { node: self.node, points: self.points + points }
    }
}

/// A column, followed by each position of `rest`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub column: ColumnId,
    pub rest: Set,
}

#[bitfield(u64)]
struct StoredEdge {
    #[bits(28)]
    child: Node,
    /// The points by which it is short of its node's best edge.
    lag: u16,
    #[bits(20)]
    column: ColumnId,
}

impl Edge {
    #[inline(always)]
    pub fn load(word: &AtomicU64) -> Self {
        let stored = StoredEdge::from_bits(word.load(Relaxed));
        let rest = Set { node: stored.child(), points: -i32::from(stored.lag()) };
        Self { column: stored.column(), rest }
    }

    /// Its points must count from those of its node's best edge.
    #[inline(always)]
    pub fn word(self) -> u64 {
        debug_assert!(!self.rest.is_empty());
        debug_assert!(u16::try_from(-self.rest.points).is_ok(), "the lag fits its field");
        StoredEdge::new()
            .with_child(self.rest.node)
            .with_lag(-self.rest.points as u16)
            .with_column(self.column)
            .into_bits()
    }

    #[inline(always)]
    pub fn plus(self, points: i32) -> Self {
        Self { column: self.column, rest: self.rest.plus(points) }
    }
}

/// What holds for all the positions of a node, so that most questions need no walk.
#[derive(Clone, Copy)]
pub struct Summary {
    /// Every bubble that the first column with any can have.
    pub front: Bubbles,
    /// The first rank of which some position has a group, or else [`NO_GROUP`].
    pub first_group: Rank,
    /// No position has more bubbles of any rank.
    pub most: Counts,
    /// No position's points and potential add up to more.
    pub ceiling: i32,
}

/// The first word of a header. The second is the front of the first four ranks.
#[bitfield(u64)]
pub struct FirstWord {
    edges: u16,
    front_of_last_rank: u16,
    #[bits(4)]
    first_group: usize,
    /// During a collection, where the node is to go. Anything but [`Node::NONE`] marks it as live.
    #[bits(28)]
    pub new_place: Node,
}

#[bitfield(u64)]
struct ThirdWord {
    #[bits(40)]
    most: Counts,
    #[bits(24)]
    ceiling: i32,
}

impl Summary {
    /// That of [`Node::END`].
    pub const END: Self =
        Self { front: Bubbles::NONE, first_group: NO_GROUP, most: Counts::NONE, ceiling: 0 };

    /// What holds for these positions and those of `other`, with `points` added to each of those.
    #[inline(always)]
    pub fn with(self, other: Self, points: i32) -> Self {
        debug_assert!(points <= 0, "no position is ahead of its node");
        Self {
            front: self.front | other.front,
            first_group: self.first_group.min(other.first_group),
            most: self.most.max(other.most),
            ceiling: self.ceiling.max(other.ceiling + points),
        }
    }

    #[inline(always)]
    pub fn header(self, edges: usize) -> Header {
        let (first_four, last) = self.front.halves();
        let first = FirstWord::new()
            .with_edges(edges as u16)
            .with_front_of_last_rank(last)
            .with_first_group(self.first_group);
        let third = ThirdWord::new().with_most(self.most).with_ceiling(self.ceiling);
        [first.into_bits(), first_four, third.into_bits()]
    }
}

impl<'m> Store<'m> {
    #[inline(always)]
    pub fn summary(&self, node: Node) -> Summary {
        debug_assert_ne!(node, Node::NONE, "the empty set has no header");
        let [first, first_four, third] = self.header(node);
        let first = FirstWord::from_bits(first);
        let third = ThirdWord::from_bits(third);
        Summary {
            front: Bubbles::from_halves(first_four, first.front_of_last_rank()),
            first_group: first.first_group(),
            most: third.most(),
            ceiling: third.ceiling(),
        }
    }

    /// The edges of `set`, by column, with its points added.
    #[inline(always)]
    pub fn edges_of(&self, set: Set) -> impl DoubleEndedIterator<Item = Edge> + use<'m> {
        self.edges(set.node).iter().map(move |word| Edge::load(word).plus(set.points))
    }

    #[inline(always)]
    pub fn has_edges(&self, node: Node, edges: &[Edge]) -> bool {
        let words = self.edges(node);
        words.len() == edges.len()
            && words.iter().zip(edges).all(|(word, edge)| word.load(Relaxed) == edge.word())
    }

    /// The points of one position in `set`, if it is there.
    pub fn points_of(&self, set: Set, position: &[ColumnId]) -> Option<i32> {
        let step = |set, &column| Some(self.edges_of(set).find(|edge| edge.column == column)?.rest);
        let start = Some(set).filter(|set| !set.is_empty())?;
        position.iter().try_fold(start, step).map(|end| end.points)
    }

    /// A position of `set` that has the most points.
    pub fn best_position(&self, set: Set) -> Vec<ColumnId> {
        let best_edge = |set: Set| self.edges_of(set).find(|edge| edge.rest.points == set.points);
        let path = std::iter::successors(best_edge(set), |edge| best_edge(edge.rest));
        path.map(|edge| edge.column).collect()
    }

    /// The set of `edges`, which are of one level and in the order of their distinct columns. It has
    /// the points of the best of them. If its node is new, `summarise` is called with those.
    #[inline(always)]
    pub fn make(
        &self,
        edges: &[Edge],
        chunk: &mut Chunk,
        summarise: impl FnOnce(i32) -> Summary,
    ) -> Result<Set, Full> {
        debug_assert!(edges.is_sorted_by(|one, next| one.column < next.column));
        debug_assert!(
            edges
                .windows(2)
                .all(|two| (two[0].rest.node == Node::END) == (two[1].rest.node == Node::END)),
            "all positions end at one level"
        );
        let Some(points) = edges.iter().map(|edge| edge.rest.points).max() else {
            return Ok(Set::EMPTY);
        };
        let words = edges.iter().map(|edge| edge.plus(-points).word());
        let node = self.intern(
            words,
            #[inline(always)]
            || summarise(points).header(edges.len()),
            chunk,
        )?;
        Ok(Set { node, points })
    }

    /// The summary of a node with these edges, once `points` are taken off each.
    #[inline(always)]
    pub fn summarise(
        &self,
        edges: &[Edge],
        points: i32,
        columns: &Columns<'_>,
        formula: &Formula,
    ) -> Summary {
        let mut all = Summary::END;
        for edge in edges {
            let column = columns.get(edge.column);
            let rest = self.summary(edge.rest.node);
            let front = if edge.column.is_empty() { rest.front } else { column.bubbles };
            let across = (column.bubbles & rest.front).first_rank();
            let first_group = rest.first_group.min(column.first_pair).min(across);
            let potential = column.counts.potential(formula) + column.counts.joining(rest.most);
            let most = column.counts.plus(rest.most);
            let ceiling = potential + rest.ceiling;
            all =
                all.with(Summary { front, first_group, most, ceiling }, edge.rest.points - points);
        }
        all
    }
}
