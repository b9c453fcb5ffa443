//! The diagram's memory: how it is laid out, and how it grows.
//!
//! ```text
//! | columns | nodes                  | closures   | unique | breaks | unions | not touched yet ...
//! ```
//!
//! Each size is [`GROWTH`] times the last. So the new tables lie beyond the old ones, which are
//! copied to them and then become room for nodes. Nodes never move, except in a collection.

use std::sync::atomic::AtomicU64;

use super::{
    cache::Cache,
    closure::Entry,
    column::Columns,
    node::{Node, Nodes},
};

const GROWTH: usize = 3;
/// The first size is between this and [`GROWTH`] times it, in words, if memory allows.
const SMALLEST: usize = 48 << 10;

pub struct Diagram<'m> {
    pub columns: Columns<'m>,
    pub nodes: Nodes<'m>,
    pub closures: Cache<'m, 4, 2, 2>,
    pub breaks: Cache<'m, 4, 3, 1>,
    pub unions: Cache<'m, 2, 1, 1>,
    /// All but the columns, and how much of it is in use.
    memory: &'m [AtomicU64],
    size: usize,
    column_words: usize,
}

/// The parts of the memory in use.
pub struct Layout<'m> {
    pub nodes: &'m [AtomicU64],
    pub closures: &'m [AtomicU64],
    /// The tables that can be made again from the two above, or done without.
    pub others: &'m [AtomicU64],
}

impl<'m> Layout<'m> {
    fn new(words: &'m [AtomicU64]) -> Self {
        // Whole cache lines.
        let sixteenth = words.len() / 128 * 8;
        let (nodes, tables) = words[..16 * sixteenth].split_at(6 * sixteenth);
        let (closures, others) = tables.split_at(4 * sixteenth);
        Self { nodes, closures, others }
    }

    fn unique_breaks_and_unions(&self) -> [&'m [AtomicU64]; 3] {
        let (unique, caches) = self.others.split_at(self.others.len() / 4);
        let (breaks, unions) = caches.split_at(self.others.len() / 2);
        [unique, breaks, unions]
    }
}

impl<'m> Diagram<'m> {
    /// Less memory than this, in words, holds no diagram.
    pub const LEAST_WORDS: usize = 1 << 10;

    /// An empty diagram in `memory`, whatever that held.
    pub fn new(memory: &'m [AtomicU64]) -> Self {
        let column_words = Columns::MOST_WORDS.min(memory.len() / 128 * 8);
        let (columns, memory) = memory.split_at(column_words);
        let memory = &memory[..memory.len().min(2 << Node::BITS)];
        let mut size = memory.len();
        while size / GROWTH >= SMALLEST {
            size /= GROWTH;
        }
        let layout = Layout::new(&memory[..size]);
        let [unique, breaks, unions] = layout.unique_breaks_and_unions();
        Self {
            columns: Columns::new(columns),
            nodes: Nodes::new(layout.nodes, unique, 0),
            closures: Cache::new(layout.closures),
            breaks: Cache::new(breaks),
            unions: Cache::new(unions),
            memory,
            size,
            column_words,
        }
    }

    pub fn bytes_in_use(&self) -> usize {
        (self.column_words + self.size) * size_of::<AtomicU64>()
    }

    pub fn layout(&self) -> Layout<'m> {
        Layout::new(&self.memory[..self.size])
    }

    pub fn can_grow(&self) -> bool {
        self.size * GROWTH <= self.memory.len()
    }

    /// Moves to the next size, if memory has room for one.
    pub fn grow(&mut self) -> bool {
        if !self.can_grow() {
            return false;
        }
        self.size *= GROWTH;
        self.rebuild(self.nodes.used(), self.closures.entries().map(Entry));
        true
    }

    /// Makes fresh tables, for the nodes in the first `used` words and for `closures`. Those are
    /// read before any table but their own is written.
    pub fn rebuild(&mut self, used: usize, closures: impl Iterator<Item = Entry>) {
        let layout = self.layout();
        self.closures = Cache::new(layout.closures);
        for entry in closures {
            self.closures.bucket(entry.bucket_key()).put(entry.0, Entry::worth);
        }
        let [unique, breaks, unions] = layout.unique_breaks_and_unions();
        self.nodes = Nodes::new(layout.nodes, unique, used);
        (self.breaks, self.unions) = (Cache::new(breaks), Cache::new(unions));
    }
}
