//! Writes boards in the contest's format.

use std::{
    io::{self, Write},
    num::NonZero,
};

use super::game_id::{FEWEST_COLOURS, TATHAM_COLOURS};
use crate::bubble::game::{Colour, Game, Labels, Rules, Scoring, Slide};

/// Writes what a [`Reader`](super::Reader) with the same rules reads.
///
/// ```
/// use dropsolve::bubble::{formats::Writer, game::{Game, Rules}};
///
/// let mut writer = Writer::new(Vec::new(), Rules::default());
/// writer.write(&Game::new(".R GB".parse()?, Rules::default())?)?;
/// assert_eq!(writer.finish()?, b"2 2\n. 0\n1 2\n0 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    rules: Rules,
}

/// Why a board was not written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the contest's format can't say that the smallest group is {0}")]
    SmallestGroup(NonZero<u16>),
}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        if let WriteError::Io(error) = error { error } else { Self::other(error) }
    }
}

impl<W: Write> Writer<W> {
    /// A writer for a reader with these `rules`.
    pub fn new(out: W, rules: Rules) -> Self {
        Self { out, rules }
    }

    /// Writes one board, in one call to the output.
    ///
    /// The contest's format can't say that a board slides left among others that don't, or that it has
    /// Tatham's first scoring, so such a board is written as a game ID. So is one that was read from an
    /// ID with Tatham's colours.
    pub fn write(&mut self, game: &Game) -> Result<(), WriteError> {
        let own = game.rules();
        if own.smallest_group != self.rules.smallest_group {
            return Err(WriteError::SmallestGroup(own.smallest_group));
        }
        let is_from_id = game.board().labels().and_then(Labels::tatham_colours).is_some();
        let needs_id = self.rules.slide == Slide::Right
            || is_from_id
            || has_first_scoring(own) && !has_first_scoring(&self.rules);
        let text =
            if own.slide == Slide::Left && needs_id { game_id(game) } else { with_header(game) };
        Ok(self.out.write_all(text.as_bytes())?)
    }

    /// Writes the closing zeros, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"0 0\n").map(|()| self.out)
    }
}

fn has_first_scoring(rules: &Rules) -> bool {
    rules.scoring.points == Scoring::TATHAM1.points
}

fn with_header(game: &Game) -> String {
    let board = game.board();
    let mut text = format!("{} {}\n", board.rows(), board.columns());
    for place in board.places() {
        text.push(board.get(place).map_or('.', Colour::digit));
        text.push(if place.column == board.columns() { '\n' } else { ' ' });
    }
    text
}

fn game_id(game: &Game) -> String {
    let board = game.board();
    let tatham_colours = board.labels().and_then(Labels::tatham_colours);
    let numbered = if tatham_colours.is_some() { TATHAM_COLOURS } else { Colour::ALL };
    let number =
        |cell| numbered.iter().position(|&it| Some(it) == cell).map_or(0, |at| at as u8 + 1);
    let cells: Vec<u8> = board.places().map(|place| number(board.get(place))).collect();
    let colours = cells.iter().copied().chain(tatham_colours).fold(FEWEST_COLOURS, u8::max);
    let cells: Vec<String> = cells.iter().map(u8::to_string).collect();
    let scoring = if has_first_scoring(game.rules()) { 1 } else { 2 };
    format!("{}x{}c{colours}s{scoring}:{}\n", board.columns(), board.rows(), cells.join(","))
}
