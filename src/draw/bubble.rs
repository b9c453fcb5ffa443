//! The frames of a Bubble Breaker play.

use std::{fmt::Display, iter};

use super::frame::{Filmstrip, Frame, Hue, Row, Shape, Tile};
use crate::bubble::{Board, Colour, Game, Move, Rules};

impl<'a> Filmstrip<'a> {
    /// The board before each of `moves`, and at the end. `result` goes in the title.
    pub fn of_board(
        board: &'a Board,
        rules: Rules,
        moves: &'a [Move],
        result: impl Display,
    ) -> Self {
        Self {
            title: format!("{result}, order {}", rules.order),
            legend: Some("* marks the group about to break."),
            shape: Shape::Round,
            symbols: board
                .labels()
                .iter()
                .flat_map(|labels| {
                    Colour::ALL.map(|colour| (hue(colour), labels.symbol(colour).to_owned()))
                })
                .collect(),
            has_row_numbers: true,
            frame_count: moves.len() + 1,
            frames: Box::new(move || Box::new(frames(Game::new(board.clone(), rules), moves))),
        }
    }
}

fn frames(game: Game, moves: &[Move]) -> impl Iterator<Item = Frame> {
    let (mut unfinished, mut moves) = (Some(game), moves.iter().zip(1..));
    iter::from_fn(move || {
        let (before, mut game) = unfinished.take().map(|game| (game.clone(), game))?;
        let played =
            moves.next().and_then(|(&next, number)| Some((game.play_move(next).ok()?, number)));
        let Some((Move { row, column, colour, size, points, .. }, number)) = played else {
            return Some(frame(game.board(), &[], last_captions(&game)));
        };
        let captions = [
            format!("{number}. {} x{size}", game.board().name_of(colour)),
            format!("+{points} = {}", game.points()),
        ];
        unfinished = Some(game);
        Some(frame(before.board(), &before.group(row.into(), column.into()), captions))
    })
}

fn last_captions(game: &Game) -> [String; 2] {
    let total = game.final_score().unwrap_or(game.points());
    let above = match total - game.points() {
        _ if game.final_score().is_none() => "Stopped".to_owned(),
        0 => "End".to_owned(),
        bonus @ 1.. => format!("End: bonus {bonus}"),
        penalty => format!("End: penalty {}", -penalty),
    };
    [above, format!("total {total}")]
}

fn frame(board: &Board, marked: &[(usize, usize)], captions: [String; 2]) -> Frame {
    let tile = |row, column| {
        let colour = board.get(row, column)?;
        Some(Tile {
            letter: Some(colour.letter()),
            hue: hue(colour),
            is_marked: marked.contains(&(row, column)),
        })
    };
    let row = |row| {
        let cells = (1..=board.columns()).map(|column| tile(row, column)).collect();
        Row { cells, is_vanishing: false }
    };
    Frame { captions, rows: (1..=board.rows()).map(row).collect() }
}

fn hue(colour: Colour) -> Hue {
    [Hue::Red, Hue::Green, Hue::Blue, Hue::Yellow, Hue::Purple][colour as usize]
}
