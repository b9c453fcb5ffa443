//! The frames of a Bubble Breaker play.

use std::{fmt::Display, iter};

use super::frame::{Filmstrip, Frame, Hue, Row, Shape, Tile};
#[cfg(feature = "picture")]
use crate::bubble::formats::picture::Artwork;
use crate::bubble::game::{Board, Colour, Game, Goal, Group, Move, Outcome, Place};

impl Filmstrip<'_> {
    /// The board before each of `moves`, and at the end. `result` goes in the title.
    pub fn of_game(game: &Game, moves: &[Move], result: impl Display) -> Self {
        let symbols = game.board().labels().into_iter().flat_map(|labels| {
            Colour::ALL.iter().map(|&colour| (colour.letter(), labels.symbol(colour).to_owned()))
        });
        let start = game.clone();
        let moves = moves.to_vec();
        Self {
            title: format!("{result}, order {}", game.rules().order),
            legend: Some("* marks the group about to break."),
            shape: Shape::Round,
            symbols: symbols.collect(),
            skin: None,
            has_row_numbers: true,
            frame_count: moves.len() + 1,
            frames: Box::new(move || Box::new(frames(start.clone(), moves.clone()))),
        }
    }

    /// Makes the SVG look like the screenshot that the board was read from.
    #[cfg(feature = "picture")]
    #[must_use]
    pub fn with_artwork(self, artwork: &Artwork) -> Self {
        let sprites = artwork.sprites.iter().map(|it| (it.colour.letter(), it.png.clone()));
        let skin =
            super::frame::Skin { sprites: sprites.collect(), background: artwork.background };
        Self { skin: Some(skin), ..self }
    }
}

fn frames(game: Game, moves: Vec<Move>) -> impl Iterator<Item = Frame> {
    let mut unfinished = Some(game);
    let mut moves = moves.into_iter().zip(1..);
    iter::from_fn(move || {
        let mut game = unfinished.take()?;
        let before = game.board().clone();
        let played =
            moves.next().and_then(|(next, number)| Some((game.play(next.place()).ok()?, number)));
        let Some((played, number)) = played else {
            return Some(frame(&before, &Group::default(), last_captions(&game)));
        };
        let above = format!("{number}. {} x{}", before.name_of(played.colour), played.size);
        let below = match game.rules().goal {
            Goal::FewestMoves => format!("{} left", game.board().bubbles()),
            Goal::Score | Goal::MustClear => format!("{:+} = {}", played.points, game.points()),
        };
        unfinished = Some(game);
        Some(frame(&before, &before.group(played.place()), [above, below]))
    })
}

fn last_captions(game: &Game) -> [String; 2] {
    match game.outcome() {
        None if game.rules().goal == Goal::FewestMoves => {
            ["Stopped".to_owned(), format!("{} left", game.board().bubbles())]
        }
        None => ["Stopped".to_owned(), format!("total {}", game.points())],
        Some(Outcome::Points(total)) => {
            let above = match total - game.points() {
                0 => "End".to_owned(),
                bonus @ 1.. => format!("End: bonus {bonus}"),
                penalty => format!("End: penalty {}", -penalty),
            };
            [above, format!("total {total}")]
        }
        Some(outcome) => ["End".to_owned(), outcome.to_string()],
    }
}

fn frame(board: &Board, marked: &Group, captions: [String; 2]) -> Frame {
    let tile = |place| {
        let colour = board.get(place)?;
        Some(Tile {
            letter: Some(colour.letter()),
            hue: named_hue(board.name_of(colour)).unwrap_or(hue(colour)),
            is_marked: marked.contains(place),
        })
    };
    let row = |row| {
        let cells = (1..=board.columns()).map(|column| tile(Place::new(row, column))).collect();
        Row { cells, is_vanishing: false }
    };
    Frame { captions, rows: (1..=board.rows()).map(row).collect() }
}

/// The hue of a colour whose label is an everyday name, as those from a picture are.
fn named_hue(name: &str) -> Option<Hue> {
    Some(match name {
        "magenta" => Hue::Purple,
        "lavender" => Hue::Indigo,
        "pink" => Hue::Pink,
        "brown" => Hue::Brown,
        "teal" => Hue::Teal,
        "white" => Hue::White,
        "silver" | "grey" => Hue::Grey,
        "slate" | "black" => Hue::Black,
        _ => hue(*Colour::ALL.iter().find(|colour| colour.name() == name)?),
    })
}

fn hue(colour: Colour) -> Hue {
    match colour {
        Colour::Red => Hue::Red,
        Colour::Green => Hue::Green,
        Colour::Blue => Hue::Blue,
        Colour::Yellow => Hue::Yellow,
        Colour::Purple => Hue::Purple,
        Colour::Cyan => Hue::Sky,
        Colour::Indigo => Hue::Indigo,
        Colour::Lime => Hue::Lime,
        Colour::Salmon => Hue::Salmon,
        Colour::Orange => Hue::Orange,
    }
}
