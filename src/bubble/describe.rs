//! Moves in words.

use std::fmt;

use super::{Board, Game, Hint, Move, Rules};
use crate::wording::{count, numbered};

/// Lines that give the rules, each of `moves` as far as they are legal, and any ending.
pub fn describe(board: &Board, rules: Rules, moves: &[Move]) -> Vec<String> {
    let order = rules.order.colours().map_or("free".to_owned(), |colours| {
        colours.map(|colour| board.name_of(colour)).join(", ")
    });
    let (scoring, slide) = (board.rules_under(rules).scoring, board.slide());
    let heading = format!("Colour order: {order}. Scoring: {scoring}. Columns slide {slide}.");
    let mut game = Game::new(board.clone(), rules);
    let play = |&next| {
        Some(format!("{}, total {}", game.play_move(next).ok()?.describe(board), game.points()))
    };
    let played: Vec<String> = moves.iter().map_while(play).collect();
    let ending = game.final_score().and_then(|score| match score - game.points() {
        0 => played.is_empty().then(|| "There is no group to break.".to_owned()),
        bonus @ 1.. => match game.board().census().iter().sum::<u32>() {
            0 => Some(format!("Clearing the board adds {bonus}, total {score}")),
            left => {
                Some(format!("Leaving only {} adds {bonus}, total {score}", count(left, "bubble")))
            }
        },
        penalty => Some(format!("The bubbles left cost {}, total {score}", -penalty)),
    });
    [heading].into_iter().chain(numbered(played.iter())).chain(ending).collect()
}

impl Move {
    /// As it is displayed, but with the name that its colour has on `board`.
    pub fn describe(&self, board: &Board) -> String {
        match board.name_of(self.colour) {
            word if word.len() > 2 && word.is_ascii() => self.with_name(word),
            symbol => self.with_name(&format!("of {symbol}")),
        }
    }

    fn with_name(&self, name: &str) -> String {
        let Self { row, column, size, points, .. } = self;
        format!("Break {size} {name} at row {row}, column {column}: {}", count(points, "point"))
    }
}

/// As in "Break 3 red at row 4, column 3: 6 points".
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_name(self.colour.name()))
    }
}

impl Hint {
    /// As in "Break 3 red at row 4, column 3: 6 points, and 10 in all (proven)".
    pub fn describe(&self, board: &Board) -> String {
        let proof = if self.score.is_proven() { "proven" } else { "best found, not proven" };
        format!("{}, and {} in all ({proof})", self.first.describe(board), self.score.points())
    }
}
