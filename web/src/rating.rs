//! What plans come to and what moves cost, in either game.

use dropsolve::session::{Loss, Puzzle, Rated};
use serde::Serialize;
use tsify::Tsify;

/// What the best play known comes to, if there is one.
type Outlook<P> = Option<Rated<<P as Puzzle>::Outcome>>;

/// A result, or how far one is behind another. There is no amount for a game that is lost or not cleared.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    amount: Option<i32>,
    is_proven: bool,
}

impl Rating {
    pub fn of<P: Puzzle>(outcome: Rated<P::Outcome>) -> Self {
        Self { amount: P::number(outcome.value()), is_proven: outcome.is_proven() }
    }

    /// What is given up by settling for `own`, if both are known.
    pub fn cost<P: Puzzle>(best: Outlook<P>, own: Outlook<P>) -> Option<Self> {
        let (best, own) = best.zip(own)?;
        Some(Self::of_loss(Loss::between::<P>(best, own)))
    }

    pub fn of_loss(loss: Rated<Loss>) -> Self {
        Self {
            amount: loss.value().amount().map(|amount| amount as i32),
            is_proven: loss.is_proven(),
        }
    }
}
