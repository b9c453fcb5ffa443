//! What the solver finds, and what that took.

use std::{fmt, time::Duration};

use super::{Board, InstructionSet, Move, Scoring};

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
    /// to the search if the scoring has an ending, if a total could pass 16 bits, or if the diagram far outgrows the memory.
    Saturate,
}

/// A total, and whether it is known to be the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// No play scores more.
    Proven(i32),
    /// The search was stopped first. Some play may score more.
    BestFound(i32),
}

impl Score {
    /// The total, proven or not.
    pub fn points(self) -> i32 {
        match self {
            Self::Proven(points) | Self::BestFound(points) => points,
        }
    }

    /// Whether no play scores more.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Proven(_))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven(points) => write!(f, "{points}"),
            Self::BestFound(points) => write!(f, "{points} (best found, not proven)"),
        }
    }
}

/// A score, with a whole game that makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The total, with any bonus or penalty for what is left at the end.
    pub score: Score,
    /// With several threads, which of equally good plays this is can vary from run to run.
    pub moves: Vec<Move>,
    /// What finding it took.
    pub stats: Stats,
}

impl Solution {
    /// Whether `board`, which this solves under `scoring`, can be cleared, if that is known.
    pub fn shows_clearable(&self, board: &Board, scoring: Scoring) -> Option<bool> {
        let (census, broken) =
            (board.census(), self.moves.iter().map(|played| u32::from(played.size)));
        let is_cleared = broken.sum::<u32>() == census.iter().sum::<u32>();
        (is_cleared || census.contains(&1) || scoring == Scoring::Clear && self.score.is_proven())
            .then_some(is_cleared)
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
    /// Nodes that saturation made. Each stands for a whole set of positions.
    pub nodes: u64,
    /// The board's own running time.
    pub time: Duration,
    /// Bytes in use at the end.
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
