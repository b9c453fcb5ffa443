//! The lines of `--moves`. A large file has millions, but few different ones, so each is worded once.

use std::{iter, sync::OnceLock};

use dropsolve::rtetris::{Hand, Move, Outcome, Piece, Solution};

use crate::cli::console;

const ROTATIONS: usize = 4;
/// Columns count from 1, and a move clears from no rows to four.
const COLUMNS: usize = 11;
const CLEARINGS: usize = 5;
const MOVES: usize = Piece::ALL.len() * ROTATIONS * COLUMNS * CLEARINGS;

/// Adds the lines of [`Solution::describe`] to `text`, set in under an answer.
pub fn list_moves(solution: &Solution, hand: &Hand, text: &mut Vec<u8>) {
    if solution.outcome == Outcome::Lost {
        console::indent(solution.describe(hand).take(1), text);
    }
    let digits = solution.moves.len().checked_ilog10().unwrap_or(0) as usize + 1;
    let mut number: Vec<u8> = iter::repeat_n(b' ', 2 + digits).collect();
    for &next in &solution.moves {
        count_up(&mut number);
        text.extend_from_slice(&number);
        text.extend_from_slice(after_number(next).as_bytes());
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

fn after_number(next: Move) -> &'static str {
    static LINES: [OnceLock<String>; MOVES] = [const { OnceLock::new() }; MOVES];
    let pose = next.piece as usize * ROTATIONS + usize::from(next.rotation);
    let index = (pose * COLUMNS + usize::from(next.column)) * CLEARINGS + usize::from(next.cleared);
    LINES[index].get_or_init(|| format!(". {next}\n"))
}

#[cfg(test)]
mod tests {
    use dropsolve::rtetris::{Solver, Table};

    use super::*;

    #[test]
    fn the_lines_are_those_of_the_library() {
        let table = Table::contest();
        for pieces in ["S".to_owned(), "OS".to_owned(), "JOSLI".repeat(2), "IOLJT".repeat(201)] {
            let hand = pieces.parse().unwrap();
            let solution = Solver::new(&table).solution(&hand).unwrap();
            let mut expected = Vec::new();
            console::indent(solution.describe(&hand), &mut expected);
            let mut text = Vec::new();
            list_moves(&solution, &hand, &mut text);
            assert_eq!(String::from_utf8(text), String::from_utf8(expected));
        }
    }
}
