//! What is known of one position of a session.

use std::cmp::Reverse;

use super::puzzle::{Hint, Puzzle, Rated};

/// Tells apart the positions of a session, so that hints that come late find their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(pub(super) u64);

/// A legal move, with the best plan known for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice<P: Puzzle> {
    /// The move.
    pub first: P::Move,
    /// There is none until one is learned.
    pub hint: Option<Hint<P>>,
}

#[derive(Clone, Debug)]
pub(super) struct Position<P: Puzzle> {
    pub turn: Turn,
    pub game: P,
    /// The best first.
    pub choices: Vec<Choice<P>>,
    /// What the best play from here is proven to come to.
    pub optimum: Option<P::Outcome>,
    /// The plan that the player is following from here.
    pub held: Option<Hint<P>>,
}

impl<P: Puzzle> Choice<P> {
    /// What its best plan comes to.
    pub fn outcome(&self) -> Option<Rated<P::Outcome>> {
        self.hint.as_ref().map(|hint| hint.outcome)
    }
}

impl<P: Puzzle> Position<P> {
    pub fn new(turn: Turn, game: P) -> Self {
        let choices = game.legal_moves().into_iter().map(|first| Choice { first, hint: None });
        Self { turn, choices: choices.collect(), game, optimum: None, held: None }
    }

    pub fn best(&self) -> Option<&Hint<P>> {
        self.choices.first()?.hint.as_ref()
    }

    pub fn is_all_proven(&self) -> bool {
        self.choices.iter().all(|choice| choice.outcome().is_some_and(Rated::is_proven))
    }

    pub fn hint_for(&self, first: P::Move) -> Option<&Hint<P>> {
        self.choices.iter().find(|choice| choice.first == first)?.hint.as_ref()
    }

    pub fn learn(&mut self, hints: impl IntoIterator<Item = Hint<P>>) {
        for hint in hints {
            if let Some(choice) = self.choices.iter_mut().find(|it| it.first == hint.first)
                && Some(hint.outcome) > choice.outcome()
            {
                choice.hint = Some(hint);
            }
        }
        self.choices.sort_by_key(|choice| Reverse(choice.outcome()));
    }
}
