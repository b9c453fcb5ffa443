//! Moves in words.

use std::fmt;

use super::{Board, Colour, Game, Move, Rules};
use crate::wording::{count, numbered};

/// Lines that give the rules, each of `moves` as far as they are legal, and any ending.
pub fn describe(board: &Board, rules: Rules, moves: &[Move]) -> Vec<String> {
    let order = rules
        .order
        .colours()
        .map_or("free".to_owned(), |colours| colours.map(Colour::name).join(", "));
    let (scoring, slide) = (rules.scoring, board.slide());
    let heading = format!("Colour order: {order}. Scoring: {scoring}. Columns slide {slide}.");
    let mut game = Game::new(board.clone(), rules);
    let play = |&next| Some(format!("{}, total {}", game.play_move(next).ok()?, game.points()));
    let played: Vec<String> = moves.iter().map_while(play).collect();
    let ending = game.final_score().and_then(|score| match score - game.points() {
        0 => played.is_empty().then(|| "There is no group to break.".to_owned()),
        bonus @ 1.. => Some(format!("Clearing the board adds {bonus}, total {score}")),
        penalty => Some(format!("The bubbles left cost {}, total {score}", -penalty)),
    });
    [heading].into_iter().chain(numbered(played.iter())).chain(ending).collect()
}

/// As in "Break 3 red at row 4, column 3: 6 points".
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, column, colour, size, points } = self;
        write!(f, "Break {size} {colour} at row {row}, column {column}: {}", count(points, "point"))
    }
}
