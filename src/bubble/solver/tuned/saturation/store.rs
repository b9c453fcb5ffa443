//! The arena of nodes, where threads store each distinct node once, without locks.
//!
//! A thread writes a node in a chunk of the arena that it has to itself, and then names it in the
//! unique table with `Release`. Another thread learns of it only there or in a cache, with
//! `Acquire`, or from rayon. So whoever knows a node sees all its words, and those never change
//! while threads are at work. `used` only hands out ranges, and needs no ordering.
//!
//! The unique table may lose an entry to a race or a crowd. Twin nodes then cost time, but are
//! still right. `tests/models/store.rs` checks all of this.

use std::{array, iter, mem, ops::Range};

use crossbeam_utils::CachePadded;

use super::hash;
use crate::{
    mapping::prefetch,
    sync::atomic::{
        AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

/// The words before a node's edges. The low 16 bits of the first are the number of edges.
pub const HEADER_WORDS: usize = 3;
pub type Header = [u64; HEADER_WORDS];

/// A set of positions of the columns from some level on, each with points of 0 or less, and at
/// least one with 0. It is the index of its first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const BITS: u32 = 28;
    /// No positions.
    pub const NONE: Self = Self(0);
    /// The one position of no columns, past the last level.
    pub const END: Self = Self(1);
    /// Where all other nodes start.
    pub const FIRST: usize = 1 + HEADER_WORDS;

    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub const fn into_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A slot of the unique table has the high bits of a node's hash, and the node under them.
const NODE_MASK: u64 = (1 << Node::BITS) - 1;

#[inline(always)]
fn entry_for(node: Node, hash: u64) -> u64 {
    hash & !NODE_MASK | u64::from(node.0)
}

#[inline(always)]
fn node_in(entry: u64) -> Node {
    Node((entry & NODE_MASK) as u32)
}

/// Free words that one thread has to itself.
pub type Chunk = Range<usize>;

/// The arena has no room for a node.
#[derive(Debug)]
pub struct Full;

pub struct Store<'m> {
    pub words: &'m [AtomicU64],
    /// It is open addressed.
    unique: &'m [AtomicU64],
    /// The words that have been given out.
    used: CachePadded<AtomicUsize>,
}

impl<'m> Store<'m> {
    const PROBES: usize = 16;
    const MOST_CHUNK_WORDS: usize = 512;
    /// In a small arena, chunks are small too, so that threads leave little of it unused.
    const LEAST_CHUNKS: usize = 256;

    /// A store whose first `used` words hold nodes already. `unique` is zero, so no node is found
    /// until it has been [indexed](Self::index).
    pub fn new(words: &'m [AtomicU64], unique: &'m [AtomicU64], used: usize) -> Self {
        assert!(words.len() <= 1 << Node::BITS && unique.len() > Self::PROBES);
        Self { words, unique, used: CachePadded::new(AtomicUsize::new(used.max(Node::FIRST))) }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    #[inline(always)]
    pub fn header(&self, node: Node) -> Header {
        let words = &self.words[node.index()..][..HEADER_WORDS];
        array::from_fn(|at| words[at].load(Relaxed))
    }

    #[inline(always)]
    pub fn set_header(&self, node: Node, header: Header) {
        for (word, value) in self.words[node.index()..][..HEADER_WORDS].iter().zip(header) {
            word.store(value, Relaxed);
        }
    }

    #[inline(always)]
    pub fn edges(&self, node: Node) -> &'m [AtomicU64] {
        debug_assert_ne!(node, Node::NONE);
        let len = self.words[node.index()].load(Relaxed) as u16;
        &self.words[node.index() + HEADER_WORDS..][..len.into()]
    }

    #[inline(always)]
    pub fn prefetch(&self, node: Node) {
        prefetch(self.words, node.index());
    }

    /// The node with these `edges`, of which there is at least one. If it is new, `header` is called.
    #[inline(always)]
    pub fn intern(
        &self,
        edges: impl ExactSizeIterator<Item = u64>,
        header: impl FnOnce() -> Header,
        chunk: &mut Chunk,
    ) -> Result<Node, Full> {
        let size = HEADER_WORDS + edges.len();
        if chunk.len() < size {
            self.renew(chunk, size)?;
        }
        // The edges are written where they would go, and stay only if the node is new.
        let words = &self.words[chunk.start + HEADER_WORDS..][..edges.len()];
        let mut hash = 0;
        for (word, edge) in words.iter().zip(edges) {
            word.store(edge, Relaxed);
            hash = hash::mix(hash, edge);
        }
        let slot = match self.find(hash, words) {
            Ok(node) => return Ok(node),
            Err(slot) => slot,
        };
        let node = Node(chunk.start as u32);
        chunk.start += size;
        self.set_header(node, header());
        debug_assert_eq!(self.edges(node).len(), words.len());
        slot.store(entry_for(node, hash), Release);
        Ok(node)
    }

    /// Marks what is left of `chunk` as unused.
    pub fn retire(&self, chunk: &mut Chunk) {
        clear(&self.words[mem::take(chunk)]);
    }

    /// Every node with edges. Each chunk must have been retired.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        let mut at = Node::FIRST;
        let used = self.used();
        iter::from_fn(move || {
            at += self.words[at..used].iter().position(|word| word.load(Relaxed) != 0)?;
            let node = Node(at as u32);
            at += HEADER_WORDS + self.edges(node).len();
            Some(node)
        })
    }

    /// Each node that can be found, with its hash, in about the order of those.
    pub fn indexed(&self) -> impl Iterator<Item = (Node, u64)> {
        let entries = self.unique.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0);
        entries.map(|entry| (node_in(entry), entry))
    }

    pub fn hash_of(&self, node: Node) -> u64 {
        self.edges(node).iter().fold(0, |hash, edge| hash::mix(hash, edge.load(Relaxed)))
    }

    /// Lets a node from an earlier store be found. No other thread may be at work.
    pub fn index(&self, node: Node, hash: u64) {
        if let Some(slot) = self.slots(hash).iter().find(|slot| slot.load(Relaxed) == 0) {
            slot.store(entry_for(node, hash), Relaxed);
        }
    }

    #[cold]
    fn renew(&self, chunk: &mut Chunk, size: usize) -> Result<(), Full> {
        self.retire(chunk);
        let size = Self::MOST_CHUNK_WORDS.min(self.words.len() / Self::LEAST_CHUNKS).max(size);
        let take = |used| Some(used + size).filter(|&end| end <= self.words.len());
        let start = self.used.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
        *chunk = start..start + size;
        Ok(())
    }

    #[inline(always)]
    fn slots(&self, hash: u64) -> &'m [AtomicU64] {
        let first = hash::place(hash & !NODE_MASK, self.unique.len() - Self::PROBES);
        &self.unique[first..][..Self::PROBES]
    }

    /// The node with these edges, or else the slot for it.
    #[inline(always)]
    fn find(&self, hash: u64, edges: &[AtomicU64]) -> Result<Node, &AtomicU64> {
        let load = |word: &AtomicU64| word.load(Relaxed);
        let slots = self.slots(hash);
        for slot in slots {
            let entry = slot.load(Acquire);
            if entry == 0 {
                return Err(slot);
            }
            let node = node_in(entry);
            if (entry ^ hash) & !NODE_MASK == 0
                && self.edges(node).iter().map(load).eq(edges.iter().map(load))
            {
                return Ok(node);
            }
        }
        Err(&slots[0])
    }
}

pub fn clear(words: &[AtomicU64]) {
    words.iter().for_each(|word| word.store(0, Relaxed));
}
