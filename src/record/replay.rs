//! What replaying a record finds.

use std::fmt::{Debug, Display};

use crate::{bubble, rtetris, text::shorten};

/// A record, played as far as its moves are legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game, and the moves before the first that is wrong.
    pub play: Play,
    /// What the play achieves, such as "scores 4", or else what is wrong with the record.
    pub verdict: Result<String, String>,
    /// Whether the record claims a result, which the verdict then confirms or refutes.
    pub has_claim: bool,
}

/// Legal moves in either game.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Play {
    Rtetris { start: rtetris::Profile, hand: rtetris::Hand, moves: Vec<rtetris::Move> },
    Bubble { board: bubble::Board, rules: bubble::Rules, moves: Vec<bubble::Move> },
}

/// A field that describes no possible game, so that there is nothing to replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}`: {reason}")]
pub struct BadField {
    field: &'static str,
    reason: String,
}

pub fn bad_field<E: Display>(field: &'static str) -> impl Fn(E) -> BadField {
    move |reason| BadField { field, reason: reason.to_string() }
}

/// Checks a detail that a record may leave out.
pub fn confirm<T: PartialEq + Debug>(
    field: &str,
    claimed: Option<T>,
    found: T,
) -> Result<(), String> {
    let Some(claimed) = claimed.filter(|claimed| *claimed != found) else { return Ok(()) };
    let claimed = shorten(format!("{claimed:?}").as_bytes(), 60);
    Err(format!("`{field}` is {found:?}, but the record says {claimed}"))
}

/// A coordinate. One that is negative is as far outside the frame as can be.
pub fn coordinate(number: i64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
