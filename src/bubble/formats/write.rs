//! Writes boards in the contest's format.

use std::io::{self, Write};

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

impl<W: Write> Writer<W> {
    /// A writer for a reader with these `rules`.
    pub fn new(out: W, rules: Rules) -> Self {
        Self { out, rules }
    }

    /// Writes one board, in one call to the output.
    ///
    /// The contest's format can't say that a board slides left among others that don't, or that it has
    /// Tatham's first scoring, so such a board is written as a game ID. So is one that was read from an
    /// ID with Tatham's colours. Another smallest group goes in a comment, which a reader ignores, and
    /// so do the names of a picture's colours.
    pub fn write(&mut self, game: &Game) -> io::Result<()> {
        let own = game.rules();
        let mut text = String::new();
        if own.smallest_group != self.rules.smallest_group {
            text += &format!("# Solve this board with --smallest-group {}.\n", own.smallest_group);
        }
        text.extend(game.board().labels().filter(|labels| labels.artwork().is_some()).map(legend));
        let is_from_id = game.board().labels().and_then(Labels::tatham_colours).is_some();
        let needs_id = self.rules.slide == Slide::Right
            || is_from_id
            || has_first_scoring(own) && !has_first_scoring(&self.rules);
        text +=
            &if own.slide == Slide::Left && needs_id { game_id(game) } else { with_header(game) };
        self.out.write_all(text.as_bytes())
    }

    /// Writes the closing zeros, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"0 0\n").map(|()| self.out)
    }

    pub(crate) fn set_slide(&mut self, slide: Slide) {
        self.rules.slide = slide;
    }
}

/// A comment that says which digit is which colour.
fn legend(labels: &Labels) -> String {
    let meaning = |&colour: &Colour| Some(format!("{} {}", colour.digit(), labels.get(colour)?));
    format!("# {}\n", Colour::ALL.iter().filter_map(meaning).collect::<Vec<_>>().join(", "))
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
