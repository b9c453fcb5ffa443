//! What saturating a set gives, and how that is cached.

use super::{
    context::Context,
    counts::Counts,
    node::{Node, Set, Summary},
};

/// Stands for no total at all. Adding any points leaves it far below zero.
pub const NO_TOTAL: i32 = -(1 << 23);

#[derive(Clone, Copy)]
pub struct Closure {
    /// The positions reached in which the context has the next move, alone or across its border.
    pub exits: Set,
    /// The points of some position reached, and no fewer than those of any finished game.
    pub best: i32,
    /// No position that was pruned has a higher ceiling.
    pub pruned: i32,
}

impl Closure {
    pub const NOTHING: Self = Self { exits: Set::EMPTY, best: NO_TOTAL, pruned: NO_TOTAL };

    /// Takes in the totals of a part, but not its exits.
    #[inline(always)]
    pub fn absorb(&mut self, part: Self) {
        (self.best, self.pruned) = (self.best.max(part.best), self.pruned.max(part.pruned));
    }
}

/// A [`Closure`] as it is cached. Points count from those of the set that was saturated.
///
/// ```text
/// word 0   63 level 47 | turn 44 | the border's last rank 28 | the node saturated 0
/// word 1   the border's first four ranks
/// word 2   63 best + 1 46 | points of the exits 28 | their node 0
/// word 3   63 pruned, less the context's potential 40 | the context's counts 0
/// ```
#[derive(Clone, Copy)]
pub struct Entry(pub [u64; 4]);

impl Entry {
    const POINTS_BITS: u32 = 18;

    /// The counts are not in the key, as they matter only if something was pruned.
    #[inline(always)]
    pub fn key(node: Node, context: &Context) -> [u64; 2] {
        let (first_four, last) = context.border.halves();
        let place = (u64::from(context.level) << 3 | context.turn as u64) << 16 | u64::from(last);
        [place << Node::BITS | node.word(), first_four]
    }

    #[inline(always)]
    pub fn new(set: Set, context: &Context, closure: Closure) -> Self {
        let [first, second] = Self::key(set.node, context);
        let best = (closure.best - set.points + 1).max(0) as u64;
        let points = (closure.exits.points - set.points) as u64 % (1 << Self::POINTS_BITS);
        let pruned = (closure.pruned - set.points - context.potential).max(NO_TOTAL) as u64;
        let exits = (best << Self::POINTS_BITS | points) << Node::BITS | closure.exits.node.word();
        Self([first, second, exits, pruned << Counts::BITS | context.counts.word()])
    }

    /// The closure of `set`, whose node has `summary`, in a context with this entry's key.
    #[inline(always)]
    pub fn closure(self, set: Set, summary: &Summary, context: &Context) -> Closure {
        let [_, _, exits, bound] = self.0;
        let unused = 64 - Self::POINTS_BITS;
        let points = ((exits << (unused - Node::BITS)) as i64 >> unused) as i32;
        let best = (exits >> (Node::BITS + Self::POINTS_BITS)) as i32;
        // What was pruned has at most `most` bubbles, to join those that this context has extra.
        let extra = context.counts.above(Counts::from_word(bound)).joining(summary.most);
        let pruned = (bound as i64 >> Counts::BITS) as i32;
        Closure {
            exits: Set { node: Node::from_word(exits), points: set.points + points },
            best: if best == 0 { NO_TOTAL } else { set.points + best - 1 },
            pruned: set.points + context.potential + pruned + extra,
        }
    }

    pub fn bucket_key(self) -> [u64; 2] {
        [self.0[0], self.0[1]]
    }

    pub fn level(self) -> u32 {
        (self.0[0] >> (Node::BITS + 19)) as u32
    }

    /// Entries nearer the wall stand for more work.
    #[inline(always)]
    pub fn worth(words: [u64; 4]) -> u64 {
        (u32::MAX - Self(words).level()).into()
    }

    /// The node that was saturated, and that of its exits.
    pub fn nodes(self) -> [Node; 2] {
        [self.0[0], self.0[2]].map(Node::from_word)
    }

    pub fn with_nodes(mut self, nodes: [Node; 2]) -> Self {
        for (word, node) in [0, 2].into_iter().zip(nodes) {
            self.0[word] = self.0[word] >> Node::BITS << Node::BITS | node.word();
        }
        self
    }
}
