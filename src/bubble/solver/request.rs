//! What a method is asked for one board, and what it gives back.

use std::sync::atomic::AtomicU64;

use super::{helpers::Helpers, solution::Method, stop::Stop, work::Work};
use crate::bubble::game::{Game, Move};

/// The memory and threads that a method may use.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    /// They hold whatever the board before left in them.
    pub words: &'a [AtomicU64],
    pub heap_bytes: usize,
    pub helpers: &'a Helpers,
    /// Whether a larger workspace is to be had, so that a method that runs short should give up
    /// instead of making do.
    pub can_grow: bool,
}

impl Workspace<'_> {
    /// The same memory, with a quarter of the words turned into heap. That is a saving only if no
    /// diagram has touched those words.
    pub fn with_more_heap(self) -> Self {
        let (words, given) = self.words.split_at(self.words.len() / 4 * 3);
        Self { words, heap_bytes: self.heap_bytes + size_of_val(given), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    pub method: Method,
    pub stop: Stop<'a>,
    pub space: Workspace<'a>,
    pub work: &'a Work<'a>,
    /// Legal moves from an earlier attempt, which need not finish the game.
    pub head_start: &'a [Move],
    /// The same, from the caller.
    pub known_plays: &'a [Vec<Move>],
    /// Whether the monitor may show this game's plays, as it is one of the caller's own.
    pub is_shown: bool,
}

impl Request<'_> {
    /// Legal moves to start from, none of which need finish the game.
    pub fn openings(&self) -> impl Iterator<Item = &[Move]> {
        let all = self.known_plays.iter().map(Vec::as_slice).chain([self.head_start]);
        all.filter(|moves| !moves.is_empty())
    }

    /// Tells the caller that more memory would help, unless the board is about to get more anyway.
    pub fn note_lack_of_memory(&self) {
        if !self.space.can_grow {
            self.stop.monitor().note_lack_of_memory();
        }
    }
}

/// The best play that a method found.
pub struct Found {
    /// To the end of the game.
    pub moves: Vec<Move>,
    pub is_proven: bool,
    /// The method that finished, or was at work when it was stopped.
    pub method: Method,
}
