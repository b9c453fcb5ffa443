//! What a review adds to a record.

use serde::{Deserialize, Serialize};

use crate::session::{Loss, Puzzle, Rated, Review};

/// A number, or `"win"` for the win or the clearing of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "a number or \"win\"")]
pub enum RecordedLoss {
    Win,
    #[serde(untagged)]
    Amount(u32),
}

/// What a review says of one move.
pub struct Remark<P: Puzzle> {
    pub loss: RecordedLoss,
    pub is_proven: bool,
    pub better: Option<P::Move>,
}

pub fn remarks<P: Puzzle>(review: &Review<P>) -> impl Iterator<Item = Remark<P>> {
    let mut mistakes = review.mistakes().peekable();
    review.losses().zip(1..).map(move |(loss, number): (Rated<Loss>, usize)| Remark {
        loss: loss.value().amount().map_or(RecordedLoss::Win, RecordedLoss::Amount),
        is_proven: loss.is_proven(),
        better: mistakes.next_if(|it| it.number == number).map(|it| it.better),
    })
}
