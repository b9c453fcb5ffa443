//! The nodes of the decision diagram, each stored once, with its edges inline.
//!
//! ```text
//! word 0   63 forward 35 | first group 32 | edges 16 | front of the last rank 0
//! word 1   the front of the first four ranks
//! word 2   63 ceiling 40 | most bubbles of each rank 0
//! an edge  63 column 44 | points short of the best edge 28 | child 0
//! ```

use std::{
    ops::Range,
    sync::atomic::{
        AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use super::{
    cache,
    column::{Bubbles, ColumnId, Columns, Heights, NO_GROUP},
    counts::Counts,
    halt::Halt,
};
use crate::{bubble::position::Rank, mapping::prefetch, sync::Padded};

pub const HEADER: usize = 3;

/// A set of positions of the columns from some level on, each with points of 0 or less, and at
/// least one with 0. It is the index of its first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub u32);

impl Node {
    pub const BITS: u32 = 28;
    /// No positions.
    pub const NONE: Self = Self(0);
    /// The one position of no columns, past the last level.
    pub const END: Self = Self(1);
    /// Where all other nodes start.
    pub const FIRST: usize = 1 + HEADER;

    /// The node in the lowest [`Self::BITS`] of `word`.
    #[inline(always)]
    pub fn from_word(word: u64) -> Self {
        Self(word as u32 % (1 << Self::BITS))
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0.into()
    }
}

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

    #[inline(always)]
    pub fn from_word(word: u64) -> Self {
        Self { node: Node::from_word(word), points: (word >> 32) as i32 }
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        (self.points as u64) << 32 | self.node.word()
    }
}

/// A column, followed by each position of `rest`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub column: ColumnId,
    pub rest: Set,
}

impl Edge {
    #[inline(always)]
    pub fn load(word: &AtomicU64) -> Self {
        let word = word.load(Relaxed);
        let points = -i32::from((word >> Node::BITS) as u16);
        let column = ColumnId((word >> (64 - ColumnId::BITS)) as u32);
        Self { column, rest: Set { node: Node::from_word(word), points } }
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        debug_assert!((0..1 << 16).contains(&-self.rest.points) && !self.rest.is_empty());
        u64::from(self.column.0) << (64 - ColumnId::BITS)
            | (-self.rest.points as u64) << Node::BITS
            | self.rest.node.word()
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
    /// No position has a group of an earlier rank.
    pub first_group: Rank,
    /// No position has more bubbles of any rank.
    pub most: Counts,
    /// No position's points and potential add up to more.
    pub ceiling: i32,
}

/// Free words that one thread has to itself.
pub type Chunk = Range<usize>;

pub struct Nodes<'m> {
    pub words: &'m [AtomicU64],
    /// The unique table: the low bits of a node's hash, above the node. It is open addressed, and
    /// may lose an entry to a race or a crowd. Twin nodes then cost time, but are still right.
    unique: &'m [AtomicU64],
    /// The words that have been given out.
    used: Padded<AtomicUsize>,
}

impl<'m> Nodes<'m> {
    const PROBES: usize = 16;
    const CHUNK_WORDS: usize = 512;

    /// Nodes in `words`, of which the first `used` hold those of an earlier store, if any.
    pub fn new(words: &'m [AtomicU64], unique: &'m [AtomicU64], used: usize) -> Self {
        let nodes = Self { words, unique, used: Padded(used.max(Node::FIRST).into()) };
        let (front, most) = (Bubbles::default(), Counts::default());
        nodes.write_header(
            Node::END,
            0,
            Summary { front, first_group: NO_GROUP, most, ceiling: 0 },
        );
        cache::clear(unique);
        for node in nodes.all() {
            let edges = nodes.edge_words(node);
            let hash = edges.iter().fold(0, |hash, word| cache::mix(hash, word.load(Relaxed)));
            if let Err(slot) = nodes.find(hash, edges) {
                slot.store(hash << Node::BITS | node.word(), Relaxed);
            }
        }
        nodes
    }

    /// Every node with edges, when no thread is writing. A zero word is a chunk's unused end.
    pub fn all(&self) -> impl Iterator<Item = Node> {
        let (mut at, used) = (Node::FIRST, self.used());
        std::iter::from_fn(move || {
            at += self.words[at..used].iter().position(|word| word.load(Relaxed) != 0)?;
            let node = Node(at as u32);
            at += HEADER + self.edge_words(node).len();
            Some(node)
        })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    #[inline(always)]
    pub fn edge_words(&self, node: Node) -> &'m [AtomicU64] {
        debug_assert!(node != Node::NONE);
        let len = (self.words[node.0 as usize].load(Relaxed) >> 16) as u16;
        &self.words[node.0 as usize + HEADER..][..len.into()]
    }

    /// The edges of `set`, by column, with its points added.
    #[inline(always)]
    pub fn edges(&self, set: Set) -> impl DoubleEndedIterator<Item = Edge> + use<'m> {
        self.edge_words(set.node).iter().map(move |word| Edge::load(word).plus(set.points))
    }

    #[inline(always)]
    pub fn summary(&self, node: Node) -> Summary {
        let header = &self.words[node.0 as usize..][..HEADER];
        let [first, front, bound] = std::array::from_fn(|word| header[word].load(Relaxed));
        Summary {
            front: Bubbles::from_halves(front, first as Heights),
            first_group: (first >> 32) as Rank % 8,
            most: Counts::from_word(bound),
            ceiling: (bound >> Counts::BITS) as i32,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, node: Node) {
        prefetch(self.words, node.0 as usize);
    }

    #[inline(always)]
    pub fn has_edges(&self, node: Node, edges: &[Edge]) -> bool {
        let words = self.edge_words(node);
        words.len() == edges.len()
            && words.iter().zip(edges).all(|(word, edge)| word.load(Relaxed) == edge.word())
    }

    /// The points of one position in `set`, if it is there.
    pub fn points_of(&self, set: Set, position: &[ColumnId]) -> Option<i32> {
        let step = |set, &column| Some(self.edges(set).find(|edge| edge.column == column)?.rest);
        let start = Some(set).filter(|set| !set.is_empty())?;
        position.iter().try_fold(start, step).map(|end| end.points)
    }

    /// The set of `edges`, which are in the order of their distinct columns, and whether its node
    /// is new.
    #[inline(always)]
    pub fn make(
        &self,
        edges: &[Edge],
        columns: &Columns<'_>,
        chunk: &mut Chunk,
    ) -> Result<(Set, bool), Halt> {
        debug_assert!(edges.is_sorted_by(|one, next| one.column < next.column));
        let Some(points) = edges.iter().map(|edge| edge.rest.points).max() else {
            return Ok((Set::EMPTY, false));
        };
        let size = HEADER + edges.len();
        if chunk.len() < size {
            self.renew(chunk, size)?;
        }
        // The edges are written where they would go, and stay only if the node is new.
        let (words, mut hash) = (&self.words[chunk.start + HEADER..][..edges.len()], 0);
        for (word, edge) in words.iter().zip(edges) {
            let packed = edge.plus(-points).word();
            word.store(packed, Relaxed);
            hash = cache::mix(hash, packed);
        }
        let slot = match self.find(hash, words) {
            Ok(node) => return Ok((Set { node, points }, false)),
            Err(slot) => slot,
        };
        let node = Node(chunk.start as u32);
        chunk.start += size;
        self.write_header(node, edges.len(), self.summarise(edges, points, columns));
        slot.store(hash << Node::BITS | node.word(), Release);
        Ok((Set { node, points }, true))
    }

    /// Marks what is left of `chunk` as unused.
    pub fn retire(&self, chunk: &mut Chunk) {
        cache::clear(&self.words[std::mem::take(chunk)]);
    }

    #[cold]
    fn renew(&self, chunk: &mut Chunk, size: usize) -> Result<(), Halt> {
        self.retire(chunk);
        let size = Self::CHUNK_WORDS.min(self.words.len() / 32).max(size);
        let take = |used| Some(used + size).filter(|&end| end <= self.words.len());
        let start = self.used.fetch_update(Relaxed, Relaxed, take).map_err(|_| Halt::Full)?;
        *chunk = start..start + size;
        Ok(())
    }

    /// The node with these edges, or else the slot for it.
    #[inline(always)]
    fn find(&self, hash: u64, edges: &[AtomicU64]) -> Result<Node, &AtomicU64> {
        let first = cache::index_for(self.unique.len() - Self::PROBES, hash);
        let slots = &self.unique[first..][..Self::PROBES];
        for slot in slots {
            let entry = slot.load(Acquire);
            if entry == 0 {
                return Err(slot);
            }
            if (entry ^ hash << Node::BITS) >> Node::BITS == 0 {
                let (node, load) = (Node::from_word(entry), |word: &AtomicU64| word.load(Relaxed));
                if self.edge_words(node).iter().map(load).eq(edges.iter().map(load)) {
                    return Ok(node);
                }
            }
        }
        Err(&slots[0])
    }

    #[inline(always)]
    fn summarise(&self, edges: &[Edge], points: i32, columns: &Columns<'_>) -> Summary {
        let mut all = self.summary(Node::END);
        for edge in edges {
            let (column, rest) = (columns.get(edge.column), self.summary(edge.rest.node));
            let across = (column.bubbles & rest.front).first_rank();
            let potential = column.counts.potential() + column.counts.joining(rest.most);
            all = Summary {
                front: all.front | if edge.column.is_empty() { rest.front } else { column.bubbles },
                first_group: all
                    .first_group
                    .min(rest.first_group)
                    .min(column.first_pair.min(across)),
                most: all.most.max(column.counts.plus(rest.most)),
                ceiling: all.ceiling.max(edge.rest.points - points + potential + rest.ceiling),
            };
        }
        all
    }

    #[inline(always)]
    fn write_header(&self, node: Node, edges: usize, summary: Summary) {
        let (first_four, last) = summary.front.halves();
        let header = [
            (summary.first_group as u64) << 32 | (edges as u64) << 16 | u64::from(last),
            first_four,
            (summary.ceiling as u64) << Counts::BITS | summary.most.word(),
        ];
        for (word, value) in self.words[node.0 as usize..][..HEADER].iter().zip(header) {
            word.store(value, Relaxed);
        }
    }
}
