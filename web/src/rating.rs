//! What plans come to and what moves cost, in either game.

use dropsolve::session::{Loss, NotLegal, Puzzle, Rated, Session};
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
        let loss = Loss::between::<P>(best, own);
        Some(Self {
            amount: loss.value().amount().map(|amount| amount as i32),
            is_proven: loss.is_proven(),
        })
    }
}

/// A session that remembers what was in view before each move, to say what the move cost.
pub struct Sitting<P: Puzzle> {
    pub session: Session<P>,
    outlooks: Vec<Outlook<P>>,
}

impl<P: Puzzle> Sitting<P> {
    pub fn new(game: P) -> Self {
        Self { session: Session::new(game), outlooks: Vec::new() }
    }

    pub fn outlook(&self) -> Outlook<P> {
        self.session.game().outcome().map(Rated::Proven).or(self.session.outlook())
    }

    pub fn play(&mut self, chosen: P::Move) -> Result<(), NotLegal> {
        let outlook = self.session.outlook();
        let made = self.session.moves().len();
        self.session.play(chosen)?;
        self.outlooks.truncate(made);
        self.outlooks.push(outlook);
        Ok(())
    }

    /// Goes back, or on again, until this many moves are `made` or it can go no further.
    pub fn go_to(&mut self, made: usize) {
        while self.session.moves().len() > made && self.session.undo() {}
        while self.session.moves().len() < made && self.session.redo() {}
    }

    /// What the latest move cost, if `now` is in view after it.
    pub fn latest_cost(&self, now: Outlook<P>) -> Option<Rating> {
        let before = self.outlooks[self.session.moves().len().checked_sub(1)?];
        Rating::cost::<P>(before, now)
    }
}
