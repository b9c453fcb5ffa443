//! The exact search: depth-first branch and bound on one thread, with a transposition table.
//!
//! Two rules skip a position. Its ceiling may be no more than the best game's worth. Or it may have been
//! reached before with as many points: what is still to come depends on the position alone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{
    cells::Cell,
    position::{Moves, Position},
    worth::{Line, UNCLEARED, Worth},
};

/// Moves tried between looks at the clock and at the best game.
const MOVES_PER_STEP: u32 = 2048;

/// A position on the way from the root, and its moves that are still to be tried.
struct Frame {
    position: Position,
    moves: Moves,
    /// The move that led to it.
    last: Cell,
}

pub struct DepthFirst<'a> {
    worth: &'a Worth,
    stack: Vec<Frame>,
    table: Arrivals<'a>,
    pub positions: u64,
    pub memo_hits: u64,
}

impl<'a> DepthFirst<'a> {
    pub fn new(worth: &'a Worth, root: &Position, words: &'a [AtomicU64]) -> Self {
        let moves = Moves::of(root, &worth.rules);
        let stack = vec![Frame { position: root.clone(), moves, last: Cell::default() }];
        Self { worth, stack, table: Arrivals::new(words), positions: 0, memo_hits: 0 }
    }

    /// The most that its stack takes, for a game of up to this many moves.
    pub fn most_stack_bytes(moves: usize) -> usize {
        (moves + 1).next_power_of_two() * size_of::<Frame>()
    }

    pub fn bytes_in_use(&self) -> usize {
        self.table.bytes_in_use() + self.stack.capacity() * size_of::<Frame>()
    }

    /// Whether no game is worth more than those that it was told of or has returned.
    pub fn is_complete(&self) -> bool {
        self.stack.is_empty()
    }

    /// Searches a little further. Returns the best game that it meets, if that is worth more than `best`.
    pub fn step(&mut self, mut best: i32) -> Option<Line> {
        let mut found = None;
        for _ in 0..MOVES_PER_STEP {
            let Some(frame) = self.stack.last_mut() else { break };
            let Some(group) = frame.moves.next(&frame.position) else {
                self.stack.pop();
                continue;
            };
            let mut position = frame.position.clone();
            self.worth.play(&mut position, &group);
            if self.worth.ceiling(&position) <= best.max(UNCLEARED) {
                continue;
            }
            if !self.table.improves(&position) {
                self.memo_hits += 1;
                continue;
            }
            self.positions += 1;
            let moves = Moves::of(&position, &self.worth.rules);
            if moves.clone().next(&position).is_some() {
                self.stack.push(Frame { position, moves, last: group.first });
            } else if let worth = self.worth.of_ending(&position)
                && worth > best
            {
                best = worth;
                let earlier = self.stack[1..].iter().map(|frame| frame.last);
                found =
                    Some(Line { score: worth, choices: earlier.chain([group.first]).collect() });
            }
        }
        self.table.grow_for(self.positions);
        found
    }
}

/// The most points with which each position has been reached, as far as that is remembered. Only one
/// thread has these words.
///
/// An entry is 96 bits of a hash, and the points. Each table has its own seed for the hash, so
/// whatever the words held before matches nothing, and they need no clearing.
struct Arrivals<'a> {
    entries: &'a [[AtomicU64; 2]],
    in_use: usize,
    seed: u64,
}

impl<'a> Arrivals<'a> {
    const FIRST_SIZE: usize = 4096;

    fn new(words: &'a [AtomicU64]) -> Self {
        static TABLES_MADE: AtomicU64 = AtomicU64::new(0);
        let entries = words.as_chunks().0;
        let in_use = entries.len().min(Self::FIRST_SIZE);
        Self { entries, in_use, seed: TABLES_MADE.fetch_add(1, Relaxed) }
    }

    fn bytes_in_use(&self) -> usize {
        size_of_val(&self.entries[..self.in_use])
    }

    /// Growing forgets nearly everything, which costs at most the work so far again.
    fn grow_for(&mut self, positions: u64) {
        if positions > self.in_use as u64 / 2 {
            self.in_use = self.entries.len().min(self.in_use.saturating_mul(4));
        }
    }

    /// Whether `position` has more points than it is known to have had, which are then remembered.
    fn improves(&mut self, position: &Position) -> bool {
        const POINTS: u64 = u32::MAX as u64;
        let hash = xxh3_128_with_seed(bytemuck::cast_slice(position.codes()), self.seed);
        let [key, rest] = [hash as u64, (hash >> 64) as u64];
        // The bits that choose the entry are those that it has no room for.
        let entry =
            &self.entries[((u128::from(rest & POINTS) * self.in_use as u128) >> 32) as usize];
        let [known_key, known] = entry.each_ref().map(|word| word.load(Relaxed));
        let is_its = known_key == key && known & !POINTS == rest & !POINTS;
        if is_its && known as i32 >= position.points {
            return false;
        }
        entry[0].store(key, Relaxed);
        entry[1].store(rest & !POINTS | u64::from(position.points as u32), Relaxed);
        true
    }
}
