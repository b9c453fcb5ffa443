//! Between a game's moves and the cells of a [`Position`].

use super::{
    cells::Cell,
    position::{Group, Moves, Position},
};
use crate::bubble::game::{Game, Move};

pub fn cell_of(game: &Game, played: &Move) -> Cell {
    let x = usize::from(played.column).abs_diff(game.column_at(0)) + 1;
    Cell { x: x as u8, height: game.board().rows() as u8 - played.row }
}

/// The moves that break the groups with these `cells`.
pub fn spell_out(game: &Game, cells: &[Cell]) -> Vec<Move> {
    let mut position = Position::new(game);
    cells.iter().map(|&cell| play(&position.group_from(cell), &mut position, game)).collect()
}

/// A whole game that starts with the legal moves of `opening`, in microseconds.
pub fn play_anyhow(game: &Game, opening: &[Move]) -> Vec<Move> {
    let mut position = Position::new(game);
    let mut moves = Vec::new();
    for next in opening {
        moves.push(play(&position.group_from(cell_of(game, next)), &mut position, game));
    }
    while let Some(group) = Moves::of(&position, game.rules()).next(&position) {
        moves.push(play(&group, &mut position, game));
    }
    moves
}

/// Breaks `group`, and gives that move in the frame of `game`.
fn play(group: &Group, position: &mut Position, game: &Game) -> Move {
    position.play(group, 0, game.rules().slide);
    Move {
        row: game.board().rows() as u8 - group.first.height,
        column: game.column_at(usize::from(group.first.x) - 1) as u8,
        colour: group.colour,
        size: group.size as u16,
        points: game.rules().scoring.points_for(group.size),
    }
}
