//! Reads hands from the contest's format, as people really save it. `docs/input.md` has the rules.

mod answers;
mod diagnosis;
mod grammar;

use std::io::Read;

pub use self::answers::read_answers;
use self::grammar::Grammar;
use super::{Hand, PieceOrder, Pit};
use crate::text::{CaseText, Notice, ReadError};

/// An iterator over the hands in a file. It stops after the closing zeros or the first error.
///
/// It reads no further than the end of a hand's last line before yielding it, and does its own
/// buffering.
///
/// ```
/// use dropsolve::rtetris::Reader;
///
/// let hands: Vec<_> = Reader::new("2 6 7\n1 4\n0 0 0\n".as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(hands, ["IO".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R>(Grammar<R>);

impl<R: Read> Reader<R> {
    /// A reader for the 6x7 pit and the default order of pieces.
    pub fn new(source: R) -> Self {
        Self::over(CaseText::new(source, false))
    }

    /// A reader that accepts only the contest's exact layout and limits.
    pub fn strict(source: R) -> Self {
        Self::over(CaseText::new(source, true))
    }

    fn over(text: CaseText<R>) -> Self {
        Self(Grammar { text, pit: Pit::CONTEST, order: PieceOrder::default(), has_letters: false })
    }

    /// Expects every case to be for `pit`.
    #[must_use]
    pub fn with_pit(self, pit: Pit) -> Self {
        Self(Grammar { pit, ..self.0 })
    }

    /// Reads digits as `order` gives them.
    #[must_use]
    pub fn with_order(self, order: PieceOrder) -> Self {
        Self(Grammar { order, ..self.0 })
    }

    /// Whether any hand so far was in letters, which no order of the digits changes.
    pub fn has_read_letters(&self) -> bool {
        self.0.has_letters
    }

    /// What has been skipped since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.0.text.notices)
    }

    /// Once the hands have run out, reads on past the closing zeros, and adds a notice if there
    /// is more data.
    pub fn check_rest(&mut self) -> Result<(), ReadError> {
        self.0.text.check_rest().map(drop)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Hand, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = if self.0.text.is_finished { Ok(None) } else { self.0.case() };
        self.0.text.conclude(case)
    }
}
