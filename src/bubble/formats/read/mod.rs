//! Reads boards from the contest's format, as people really save it. `docs/input.md` has the rules.

mod alphabet;
mod bgf;
mod cells;
mod code;
mod diagnosis;
mod format;
mod game_id;
mod grammar;
mod grid;
mod headerless;
mod limits;
mod link;
mod margins;
mod words;
mod zeros;

use std::io::Read;

use self::{diagnosis::NO_HEADER, grammar::Grammar};
pub use self::{
    format::{Format, Layout},
    game_id::is_game_id,
};
use crate::{
    bubble::game::Game,
    text::{Notice, ReadError, Remedy},
};

/// An iterator over the games in a file. It stops after the closing zeros or the first error.
///
/// Each has the rules of the [`Format`], but for what the file itself says: a game ID is of Tatham's
/// game and chooses between its two scorings, a `.bgf` file has a smallest group, and both slide left
/// if at all.
///
/// It does its own buffering, and yields a board once it has read the last line, or the blank line
/// that ends a grid. The exception is a first board that shares a line with its header and could be
/// the start of a grid: the lines after it are awaited, as [`Reader::with_patience`] allows.
///
/// ```
/// use dropsolve::bubble::formats::{Format, Reader};
///
/// let mut reader = Reader::new("2 2\n1 0\n1 0\n0 0\n".as_bytes(), &Format::default());
/// assert_eq!(reader.next().unwrap()?.board(), &"GR GR".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    grammar: Grammar<R>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which is in this `format`.
    pub fn new(source: R, format: &Format) -> Self {
        Self { grammar: Grammar::new(source, format.clone()) }
    }

    /// For a source whose writer may be waiting for an answer. Before reading lines that it could do
    /// without, the reader calls `is_readable`, which should wait a while for them.
    #[must_use]
    pub fn with_patience(mut self, is_readable: impl FnMut() -> bool + Send + 'static) -> Self {
        self.grammar.text.scanner.lines.patience = Box::new(is_readable);
        self
    }

    /// What has been skipped or guessed since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.grammar.text.notices)
    }

    /// Once the boards have run out, reads on past the closing zeros, and adds a notice if there
    /// is more data. It is an error if those zeros seem to be cells of a board with no header.
    pub fn check_rest(&mut self) -> Result<(), ReadError> {
        match self.grammar.text.check_rest()? {
            Some(data)
                if self.grammar.text.cases_read == 0
                    && diagnosis::is_grid_so_far(&mut self.grammar) =>
            {
                self.grammar.text.notices.pop();
                let error =
                    data.error("expected nothing after the closing zeros, found more cells");
                Err(error.help(NO_HEADER).remedy(Remedy::Grid))
            }
            _ => Ok(()),
        }
    }

    fn read_case(&mut self) -> Result<Option<Game>, ReadError> {
        let grammar = &mut self.grammar;
        let layout = grammar.format.layout;
        let is_grid = layout != Layout::Headers;
        if grammar.text.cases_read == 0
            && let Some(board) = grammar.binary()?
        {
            return Ok(Some(board));
        }
        let board = if is_grid { grammar.grid(layout == Layout::Grids) } else { grammar.case() };
        let board = board.map_err(|error| diagnosis::diagnose(grammar, is_grid, error))?;
        let is_first = board.is_some() && grammar.text.cases_read == 0;
        if is_first && !is_grid && !grammar.text.is_in_lines && headerless::is_misread(grammar)? {
            let error = grammar.start.error("expected a header, found what may be a row");
            return Err(error.help(NO_HEADER).remedy(Remedy::Grid));
        }
        Ok(board)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = match &self.grammar.text {
            text if text.is_finished => Ok(None),
            text if text.is_strict => self.grammar.exact_case(),
            _ => self.read_case(),
        };
        self.grammar.text.conclude(case)
    }
}
