//! The frames of an Rtetris play, and of a table's transitions.

use std::iter;

use super::frame::{Filmstrip, Frame, Hue, Row, Shape, Tile};
use crate::{
    rtetris::{Game, Hand, Move, Piece, Profile, Transition},
    wording::count,
};

impl<'a> Filmstrip<'a> {
    /// The pit as each of `moves` comes to rest, and at the end.
    pub fn of_hand(start: Profile, hand: &'a Hand, moves: &'a [Move]) -> Self {
        let lines: u32 = moves.iter().map(|drop| u32::from(drop.cleared)).sum();
        let title = match moves.len() < hand.pieces().len() {
            true => format!("stops at piece {}", moves.len() + 1),
            false => format!("won with {} removed", count(lines, "line")),
        };
        Self {
            title,
            legend: Some("* marks the piece just placed, and > < a row that vanishes."),
            shape: Shape::Square,
            symbols: Default::default(),
            skin: None,
            has_row_numbers: false,
            frame_count: moves.len() + 1,
            frames: Box::new(move || Box::new(frames(Game::new(start), hand, moves))),
        }
    }

    /// Each of `transitions`, which are in one pit, as its piece comes to rest.
    pub fn of_transitions(transitions: &'a [Transition]) -> Self {
        let draw = |Transition { from, drop, to, .. }: &Transition| {
            let above = format!("rot {}, col {}", drop.rotation, drop.column);
            frame(*from, Some(*drop), [above, format!("to {to}")])
        };
        Self {
            title: count(transitions.len(), "transition"),
            legend: None,
            shape: Shape::Square,
            symbols: Default::default(),
            skin: None,
            has_row_numbers: false,
            frame_count: transitions.len(),
            frames: Box::new(move || Box::new(transitions.iter().map(draw))),
        }
    }
}

fn frames(game: Game, hand: &Hand, moves: &[Move]) -> impl Iterator<Item = Frame> {
    let mut unfinished = Some(game);
    let mut turn = 0;
    let mut lines = 0;
    iter::from_fn(move || {
        let mut game = unfinished.take()?;
        let before = game.profile();
        let piece = hand.pieces().get(turn);
        let played = moves.get(turn).and_then(|&drop| game.play_move(drop).ok());
        turn += 1;
        let captions = match (played, piece) {
            (Some(Move { piece, cleared, .. }), _) => {
                unfinished = Some(game);
                lines += u32::from(cleared);
                let effect = if cleared > 0 {
                    format!("+{}", count(cleared, "line"))
                } else {
                    String::new()
                };
                [format!("{turn}. {piece}"), effect]
            }
            (None, Some(&piece)) if game.legal_moves(piece).is_empty() => {
                [format!("{turn}. {piece}"), "can't be placed".to_owned()]
            }
            (None, Some(_)) => ["Stopped".to_owned(), count(lines, "line")],
            (None, None) => ["End".to_owned(), count(lines, "line")],
        };
        Some(frame(before, played, captions))
    })
}

/// The pit with `drop` at rest on `profile`, before any row vanishes.
fn frame(profile: Profile, drop: Option<Move>, captions: [String; 2]) -> Frame {
    const STACK: Tile = Tile { letter: None, hue: Hue::Grey, is_marked: false };
    let landed = drop.and_then(|Move { piece, rotation, column, .. }| {
        let cells = Game::new(profile).landing(piece, rotation, column.into()).ok()?;
        Some((cells, Tile { letter: Some(piece.letter()), hue: hue(piece), is_marked: true }))
    });
    let row = |y: usize| {
        let cell = |(x, &height): (usize, &u8)| match landed {
            Some((cells, tile)) if cells.contains(&(x, y)) => Some(tile),
            _ => (y < height.into()).then_some(STACK),
        };
        let cells: Vec<_> = profile.heights().iter().enumerate().map(cell).collect();
        Row { is_vanishing: cells.iter().all(Option::is_some), cells }
    };
    Frame { captions, rows: (0..profile.pit().height()).rev().map(row).collect() }
}

fn hue(piece: Piece) -> Hue {
    [Hue::Sky, Hue::Blue, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Purple, Hue::Red]
        [piece as usize]
}
