//! What the solver finds.

use std::{cmp::Ordering, fmt};

use super::hand::Move;

/// The proven result of a hand. The better is the greater. It displays as the contest's line of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Every piece can be placed.
    Won {
        /// The most lines that a winning play removes.
        lines: u32,
    },
    /// No play places every piece.
    Lost,
}

impl Outcome {
    /// The lines of a hand that is won.
    pub fn lines(self) -> Option<u32> {
        if let Self::Won { lines } = self { Some(lines) } else { None }
    }

    /// The outcome of a whole hand, if this is that of its rest after `lines` were removed.
    pub(super) fn after(self, lines: u32) -> Self {
        self.lines().map_or(Self::Lost, |later| Self::Won { lines: lines + later })
    }
}

impl Ord for Outcome {
    fn cmp(&self, other: &Self) -> Ordering {
        self.lines().cmp(&other.lines())
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { lines } => write!(f, "Game can be won with {lines} lines removed"),
            Self::Lost => f.write_str("Game cannot be won"),
        }
    }
}

/// The result of a hand, with a play that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the hand can be won, and with how many lines.
    pub outcome: Outcome,
    /// A best play of a won hand, or a longest play that survives of a lost one.
    pub moves: Vec<Move>,
}

impl Solution {
    /// A play that was found elsewhere, such as a record's.
    pub fn new(outcome: Outcome, moves: Vec<Move>) -> Self {
        Self { outcome, moves }
    }
}

/// A first move, with the proven result of the best play that starts with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub first: Move,
    /// That of the whole hand.
    pub outcome: Outcome,
}
