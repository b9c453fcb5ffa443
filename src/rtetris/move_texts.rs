//! A large file has millions of moves, but few different ones, so the text of each is made once.

use std::sync::OnceLock;

use super::{hand::Move, piece::Piece};

const ROTATIONS: usize = 4;
/// Columns count from 1, and a move clears from no rows to four.
const COLUMNS: usize = 11;
const CLEARINGS: usize = 5;
const MOVES: usize = Piece::ALL.len() * ROTATIONS * COLUMNS * CLEARINGS;

pub struct MoveTexts {
    texts: [OnceLock<String>; MOVES],
    spell: fn(Move) -> String,
}

impl MoveTexts {
    pub const fn new(spell: fn(Move) -> String) -> Self {
        Self { texts: [const { OnceLock::new() }; MOVES], spell }
    }

    /// Adds the text of `next`, which need not be a move that any pit has, to `text`.
    #[inline]
    pub fn append(&self, next: Move, text: &mut Vec<u8>) {
        let spell = || (self.spell)(next);
        match index_of(next) {
            Some(index) => text.extend_from_slice(self.texts[index].get_or_init(spell).as_bytes()),
            None => text.extend_from_slice(spell().as_bytes()),
        }
    }
}

#[inline]
fn index_of(next: Move) -> Option<usize> {
    let digits = [(next.rotation, ROTATIONS), (next.column, COLUMNS), (next.cleared, CLEARINGS)];
    let add_digit = |index: usize, (digit, base): (u8, usize)| {
        (usize::from(digit) < base).then_some(index * base + usize::from(digit))
    };
    digits.into_iter().try_fold(next.piece as usize, add_digit)
}
