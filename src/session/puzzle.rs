//! What a session needs to know of a game, and what a solver says of its moves.

use std::{cmp::Ordering, fmt::Debug};

/// A game as it stands: [`bubble::game::Game`](crate::bubble::game::Game) or
/// [`rtetris::Round`](crate::rtetris::Round).
pub trait Puzzle: Clone + Debug {
    /// One move.
    type Move: Copy + Debug + Eq;
    /// What a whole game comes to. The better is the greater.
    type Outcome: Copy + Debug + Ord;

    /// The moves that can be made now.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The game after `chosen`, if that move is legal.
    fn after(&self, chosen: Self::Move) -> Option<Self>;

    /// What the game has come to, once it is over.
    fn outcome(&self) -> Option<Self::Outcome>;

    /// The points, lines or moves of `outcome`. A lost hand has none, nor has a board that had to be
    /// cleared and was not.
    fn number(outcome: Self::Outcome) -> Option<i32>;
}

/// What a real play comes to, and whether it is known to be the best. The better is the greater, and
/// of two that are as good, the proven one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rated<T> {
    /// No play does better.
    Proven(T),
    /// The search was stopped first. Some play may do better.
    BestFound(T),
}

impl<T: Copy> Rated<T> {
    pub(crate) fn new(value: T, is_proven: bool) -> Self {
        if is_proven { Self::Proven(value) } else { Self::BestFound(value) }
    }

    /// What the play comes to, proven or not.
    pub fn value(self) -> T {
        match self {
            Self::Proven(value) | Self::BestFound(value) => value,
        }
    }

    /// Whether no play does better.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Proven(_))
    }
}

impl<T: Copy + Ord> Ord for Rated<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value().cmp(&other.value()).then(self.is_proven().cmp(&other.is_proven()))
    }
}

impl<T: Copy + Ord> PartialOrd for Rated<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A move, with the best plan found that starts with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint<P: Puzzle> {
    /// The move, as [`Puzzle::legal_moves`] has it.
    pub first: P::Move,
    /// That of the whole game, with the moves already made. It is proven if no plan with this first
    /// move does better.
    pub outcome: Rated<P::Outcome>,
    /// The moves after the first.
    pub rest: Vec<P::Move>,
}

impl<P: Puzzle> Hint<P> {
    /// The hint for the first of `moves`, if there is one.
    pub fn of_plan(moves: &[P::Move], outcome: Rated<P::Outcome>) -> Option<Self> {
        let (&first, rest) = moves.split_first()?;
        Some(Self { first, outcome, rest: rest.to_vec() })
    }

    /// All of its moves.
    pub fn plan(&self) -> Vec<P::Move> {
        [&[self.first], &self.rest[..]].concat()
    }
}
