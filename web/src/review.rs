//! What the page shows of a play that has ended, in either game.

use dropsolve::session::{Review, Wording};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct ReviewView {
    summary: String,
    /// The number of each, from 1, and its words.
    mistakes: Vec<(usize, String)>,
}

impl ReviewView {
    pub fn of<P: Wording>(review: &Review<P>) -> Self {
        let mistakes = review.mistakes().map(|it| (it.number, review.describe(&it)));
        Self { summary: review.summary(), mistakes: mistakes.collect() }
    }
}
