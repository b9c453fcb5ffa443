//! What the solver finds, and what that took.

use std::time::Duration;

use super::tuned::kernel::InstructionSet;
use crate::{
    bubble::game::{Game, Goal, Move, Outcome, Scoring},
    session::Rated,
};

/// How the best score is proven. The score is the same by each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever suits the board and the rules.
    #[default]
    Auto,
    /// Branch and bound over single positions.
    Search,
    /// Saturation of a decision diagram, which moves whole sets of positions at once. It hands over
    /// to the search if a fixed order has a bonus or a penalty, if a total could pass 16 bits, or
    /// if the diagram far outgrows the memory.
    Saturate,
    /// Elimination of one column after another, for the rules of Former. [`Method::Auto`] takes it
    /// wherever it applies, so asking for it is the same.
    Eliminate,
}

/// The best play that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// That of the whole game, with any moves that had been made already.
    pub outcome: Rated<Outcome>,
    /// To the end of the game. With several threads, which of equally good plays this is can vary
    /// from run to run.
    pub moves: Vec<Move>,
    /// What finding it took.
    pub stats: Stats,
}

impl Solution {
    /// A play that was found elsewhere, such as a record's.
    pub fn new(outcome: Rated<Outcome>, moves: Vec<Move>) -> Self {
        Self { outcome, moves, stats: Stats::default() }
    }

    /// Whether the board of `game`, which this solves, can be cleared, if that is known.
    pub fn shows_clearable(&self, game: &Game) -> Option<bool> {
        let broken: usize = self.moves.iter().map(|played| usize::from(played.size)).sum();
        let is_cleared = broken == game.board().bubbles();
        let rules = game.rules();
        let puts_clearing_first = rules.goal != Goal::Score || rules.scoring == Scoring::CLEAR;
        let is_ruled_out =
            puts_clearing_first && self.outcome.is_proven() || game.has_stranded_colour();
        (is_cleared || is_ruled_out).then_some(is_cleared)
    }
}

/// The work done on one board.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Positions whose moves were tried one by one, by the search and the beam.
    pub positions: u64,
    /// Positions skipped because the transposition table had them.
    pub memo_hits: u64,
    /// Nodes that saturation or elimination made. Each stands for a whole set of positions.
    pub nodes: u64,
    /// The board's own running time.
    pub time: Duration,
    /// The most bytes that were in use at once.
    pub memory: usize,
    /// The method that finished, or was at work when time ran out.
    pub method: Method,
    /// What the search and the beam ran on.
    pub instruction_set: InstructionSet,
}

impl Stats {
    /// Counts the work of another search on the same board's behalf.
    pub(super) fn absorb(&mut self, other: Self) {
        self.positions += other.positions;
        self.memo_hits += other.memo_hits;
        self.nodes += other.nodes;
        self.memory = self.memory.max(other.memory);
    }
}
