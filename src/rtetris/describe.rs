//! Moves in words.

use std::fmt;

use super::{Hand, Hint, Move, Piece, Solution, move_texts::MoveTexts};
use crate::wording::count;

/// Adds a numbered line for each move to `text`, set in by two spaces.
pub fn list_moves(moves: &[Move], text: &mut Vec<u8>) {
    static AFTER_NUMBER: MoveTexts = MoveTexts::new(|next| format!(". {next}\n"));
    let digits = moves.len().checked_ilog10().unwrap_or(0) as usize + 1;
    let mut number = vec![b' '; 2 + digits];
    for &next in moves {
        count_up(&mut number);
        text.extend_from_slice(&number);
        AFTER_NUMBER.append(next, text);
    }
}

/// Adds one to a number that has spaces before it, or is all spaces.
fn count_up(number: &mut [u8]) {
    for digit in number.iter_mut().rev() {
        match *digit {
            b'9' => *digit = b'0',
            b' ' => return *digit = b'1',
            _ => return *digit += 1,
        }
    }
}

impl Solution {
    /// A sentence on how far play can get, if `hand` is lost.
    pub fn describe_loss(&self, hand: &Hand) -> Option<String> {
        let placed = self.moves.len();
        let piece = hand.pieces().get(placed)?;
        let all = count(hand.pieces().len(), "piece");
        let number = placed + 1;
        Some(format!(
            "At best {placed} of {all} can be placed: piece {number}, {piece}, never can."
        ))
    }
}

impl Move {
    /// The piece and where it goes, as in "I upright in column 6". J, L and T point the way that their
    /// odd cell sticks out.
    pub fn placement(&self) -> String {
        let Self { piece, rotation, column, .. } = *self;
        let pose = match piece {
            Piece::O => "",
            Piece::I | Piece::S | Piece::Z => [" flat", " upright"][usize::from(rotation % 2)],
            Piece::J | Piece::L | Piece::T => [
                " flat, pointing up,",
                " upright, pointing right,",
                " flat, pointing down,",
                " upright, pointing left,",
            ][usize::from(rotation % 4)],
        };
        match piece.cells(rotation)[3] {
            (0, _) => format!("{piece}{pose} in column {column}"),
            (reach, _) => {
                format!("{piece}{pose} in columns {column}-{}", column.saturating_add(reach))
            }
        }
    }
}

/// As in "Drop I upright in column 6: removes 3 lines".
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Drop {}", self.placement())?;
        match self.cleared {
            0 => Ok(()),
            lines => write!(f, ": removes {}", count(lines, "line")),
        }
    }
}

/// As in "Drop O in columns 1-2, and win with 3 lines in all (proven)".
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcome.lines() {
            Some(lines) => {
                write!(f, "{}, and win with {} in all (proven)", self.first, count(lines, "line"))
            }
            None => write!(f, "{}, and lose (proven)", self.first),
        }
    }
}
