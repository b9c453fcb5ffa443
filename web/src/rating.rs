//! What plans come to and what moves cost, in either game.

use dropsolve::{
    bubble::game::{self, Game},
    rtetris::{self, Round},
    session::{NotLegal, Puzzle, Rated, Session},
};
use serde::Serialize;
use tsify::Tsify;

/// A game whose outcomes are numbers, unless they are failures.
pub trait Measured: Puzzle {
    fn number(outcome: Self::Outcome) -> Option<i32>;

    /// What the game came to, if it is over.
    fn ending(&self) -> Option<Self::Outcome>;
}

impl Measured for Game {
    fn number(outcome: game::Outcome) -> Option<i32> {
        match outcome {
            game::Outcome::Moves(moves) => Some(moves as i32),
            other => other.points(),
        }
    }

    fn ending(&self) -> Option<game::Outcome> {
        self.outcome()
    }
}

impl Measured for Round {
    fn number(outcome: rtetris::Outcome) -> Option<i32> {
        outcome.lines().map(|lines| lines as i32)
    }

    fn ending(&self) -> Option<rtetris::Outcome> {
        self.outcome()
    }
}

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
    pub fn of<P: Measured>(outcome: Rated<P::Outcome>) -> Self {
        Self { amount: P::number(outcome.value()), is_proven: outcome.is_proven() }
    }

    /// What is given up by settling for `own`, if both are known.
    pub fn cost<P: Measured>(best: Outlook<P>, own: Outlook<P>) -> Option<Self> {
        let (best, own) = best.zip(own)?;
        let amounts = P::number(best.value()).zip(P::number(own.value()));
        let behind = amounts.map(|(best, own)| (best - own).abs());
        Some(Self {
            amount: if own.value() >= best.value() { Some(0) } else { behind },
            is_proven: best.is_proven() && own.is_proven(),
        })
    }
}

/// A session that remembers what was in view before each move, to say what the move cost.
pub struct Sitting<P: Puzzle> {
    pub session: Session<P>,
    outlooks: Vec<Outlook<P>>,
}

impl<P: Measured> Sitting<P> {
    pub fn new(game: P) -> Self {
        Self { session: Session::new(game), outlooks: Vec::new() }
    }

    pub fn outlook(&self) -> Outlook<P> {
        self.session.game().ending().map(Rated::Proven).or(self.session.outlook())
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
