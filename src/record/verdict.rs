//! What playing a record through the plain rules finds.

use std::fmt::{self, Debug, Display};

use crate::{
    bubble::game::{self, Game, NamedGame, Outcome, VariantError},
    rtetris::{self, Hand, Piece, Profile},
    text::shorten,
    wording::count,
};

/// A record, played as far as its moves are legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The game, and the moves before the first that is wrong.
    pub played: Played,
    /// What the play achieves, or else what is wrong with the record.
    pub verdict: Result<Verdict, Fault>,
    /// Whether the record claims a result, which the verdict then confirms or refutes.
    pub has_claim: bool,
    /// The game that the record names, if that is a known one.
    pub name: Option<NamedGame>,
    /// How many of the moves the player had made, if the record says.
    pub made: Option<usize>,
}

/// The start of either game, and legal moves from there.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Played {
    Rtetris { start: Profile, hand: Hand, moves: Vec<rtetris::Move> },
    Bubble { game: Game, moves: Vec<game::Move> },
}

/// What a legal play achieves. It is displayed as what the play does, such as "scores 4".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Verdict {
    /// Every piece of a hand is placed.
    Won { lines: u32 },
    /// The `next` piece can't be placed.
    Lost { placed: usize, pieces: usize, next: Piece },
    /// The next piece could be.
    UnfinishedHand { placed: usize, pieces: usize, lines: u32 },
    /// No group is left on a board.
    Finished(Outcome),
    /// One is.
    UnfinishedBoard { points: i32 },
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Won { lines } => write!(f, "wins with {} removed", count(lines, "line")),
            Self::Lost { placed, pieces, next } => {
                write!(f, "is lost at piece {} of {pieces} ({next})", placed + 1)
            }
            Self::UnfinishedHand { placed, pieces, lines } => {
                let lines = count(lines, "line");
                write!(
                    f,
                    "is unfinished, with {placed} of {pieces} pieces placed and {lines} removed"
                )
            }
            Self::Finished(Outcome::Points(score)) => write!(f, "scores {score}"),
            Self::Finished(Outcome::Uncleared) => f.write_str("does not clear the board"),
            Self::Finished(moves @ Outcome::Moves(_)) => write!(f, "clears the board in {moves}"),
            Self::UnfinishedBoard { points } => {
                write!(f, "is unfinished, with {} so far", count(points, "point"))
            }
        }
    }
}

/// What is wrong with a record. Moves and pieces are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fault {
    #[error("move {number} ({piece}, rotation {rotation}, column {column}): {fault}")]
    Drop { number: usize, piece: Piece, rotation: i64, column: i64, fault: MoveFault },
    #[error("move {number} (row {row}, column {column}): {fault}")]
    Break { number: usize, row: i64, column: i64, fault: MoveFault },
    #[error("move {number}: the hand has no piece left")]
    NoPieceLeft { number: usize },
    #[error("move {number} is missing: a group is still left")]
    MissingMove { number: usize },
    /// The result is not the one that is claimed.
    #[error(transparent)]
    Claim(#[from] Mismatch),
    #[error("the record says won, but places {placed} of {pieces} pieces")]
    NotWon { placed: usize, pieces: usize },
    #[error("the record says lost, but places every piece")]
    NotLost,
    #[error("the record says lost, but stops where piece {number}, {piece}, can be placed")]
    NotLostYet { number: usize, piece: Piece },
    #[error("the record says lost, so `lines` must be null")]
    LinesOfLostHand,
}

/// What is wrong with one move of a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MoveFault {
    #[error(transparent)]
    IllegalDrop(#[from] rtetris::IllegalMove),
    #[error(transparent)]
    IllegalBreak(#[from] game::IllegalMove),
    #[error("a rotation is 0 to 3")]
    NoSuchRotation,
    /// The move is legal, but not as the record describes it.
    #[error(transparent)]
    Detail(#[from] Mismatch),
}

/// A field whose value is not what the play gives.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` is {found}, but the record says {claimed}")]
#[non_exhaustive]
pub struct Mismatch {
    /// Its key.
    pub field: &'static str,
    /// What the play gives.
    pub found: String,
    /// What the record has, shortened and escaped.
    pub claimed: String,
}

/// Checks a detail that a record may leave out.
pub fn confirm<T: PartialEq + Debug>(
    field: &'static str,
    claimed: Option<T>,
    found: T,
) -> Result<(), Mismatch> {
    let Some(claimed) = claimed.filter(|claimed| *claimed != found) else { return Ok(()) };
    let claimed = shorten(format!("{claimed:?}").as_bytes(), 60);
    Err(Mismatch { field, found: format!("{found:?}"), claimed })
}

/// Why a record describes no game that can be replayed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadRecord {
    #[error("`{field}`: {reason}")]
    Field { field: &'static str, reason: String },
    /// The record and what was [asked](super::Asked) for differ.
    #[error("its {rule} is {own}, but {asked} was asked for")]
    Contradiction { rule: &'static str, own: String, asked: String },
    /// Between them, the record and what was asked for name no game.
    #[error(transparent)]
    Variant(#[from] VariantError),
}

impl BadRecord {
    pub(super) fn field(field: &'static str, reason: impl Display) -> Self {
        Self::Field { field, reason: reason.to_string() }
    }
}

/// A coordinate. One that is negative is as far outside the frame as can be.
pub fn coordinate(number: i64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
