//! A review in words, for either game.

use super::{
    loss::Loss,
    puzzle::{Puzzle, Rated},
    review::{Mistake, Review},
};
use crate::wording::count;

/// The words that a game has for its moves and results.
pub trait Wording: Puzzle {
    /// What its results count, such as "point".
    fn unit(&self) -> &'static str;

    /// What is lost with a result that has no number, such as "the win".
    fn stake(&self) -> &'static str;

    /// What a play with such a result does, such as "loses".
    fn failure(&self) -> &'static str;

    /// A move, as an instruction.
    fn instruction(&self, chosen: Self::Move) -> String;
}

impl<P: Wording> Review<P> {
    /// As in "the play gets 6 points, and falls 8 points short of the best, 14 points (proven)".
    pub fn summary(&self) -> String {
        let own = match (self.amount(self.reached()), self.is_finished()) {
            (Some(amount), true) => format!("the play gets {amount}"),
            (None, true) => format!("the play {}", self.start().failure()),
            (Some(amount), false) => format!("the play is unfinished, and can still get {amount}"),
            (None, false) if self.reached().is_proven() => {
                format!("the play is unfinished, and {} however it goes on", self.start().failure())
            }
            (None, false) => format!(
                "the play is unfinished, and {} as far as was found",
                self.start().failure()
            ),
        };
        let best = self.amount(self.best()).unwrap_or_default();
        let is_proven = self.best().is_proven() && self.reached().is_proven();
        let verdict = match (self.shortfall().value(), is_proven) {
            (Loss::Amount(0), true) => "no play does better (proven)".to_owned(),
            (Loss::Amount(0), false) => "no better play was found (not proven)".to_owned(),
            (Loss::Win, true) => format!("the best gets {best} (proven)"),
            (Loss::Win, false) => format!("a play that was found gets {best} (not proven)"),
            (loss, true) => {
                format!("the best gets {best}, so it is {} short (proven)", self.cost(loss))
            }
            (loss, false) => format!(
                "a play that was found gets {best}, and gains {} (not proven)",
                self.cost(loss)
            ),
        };
        format!("{own}; {verdict}")
    }

    /// As in "Move 1 costs 8 points. Played: ... Better: ...".
    pub fn describe(&self, mistake: &Mistake<P>) -> String {
        let number = mistake.number;
        let verdict = match mistake.loss {
            Rated::Proven(loss) => format!("Move {number} costs {}", self.cost(loss)),
            Rated::BestFound(loss) => {
                format!(
                    "At move {number}, a play that was found gains {} (not proven)",
                    self.cost(loss)
                )
            }
        };
        let [made, better] = [mistake.made, mistake.better].map(|it| self.start().instruction(it));
        format!("{verdict}. Played: {made}. Better: {better}.")
    }

    fn amount(&self, outcome: Rated<P::Outcome>) -> Option<String> {
        P::number(outcome.value()).map(|number| count(number, self.start().unit()))
    }

    fn cost(&self, loss: Loss) -> String {
        loss.amount()
            .map_or(self.start().stake().to_owned(), |amount| count(amount, self.start().unit()))
    }
}
