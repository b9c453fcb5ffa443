//! Writes boards in the contest's format.

use std::io::{self, Write};

use super::{Board, Slide, read::game_id};

/// Writes what a [`Reader`](super::Reader) with the same slide reads.
///
/// ```
/// let mut writer = dropsolve::bubble::Writer::new(Vec::new());
/// writer.write(&".R GB".parse()?)?;
/// assert_eq!(writer.finish()?, b"2 2\n. 0\n1 2\n0 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    slide: Slide,
}

impl<W: Write> Writer<W> {
    /// A writer for a reader whose boards slide right.
    pub fn new(out: W) -> Self {
        Self { out, slide: Slide::Right }
    }

    /// Writes for a reader whose boards slide this way.
    #[must_use]
    pub fn with_slide(self, slide: Slide) -> Self {
        Self { slide, ..self }
    }

    /// Writes one case, in one call to the output. The contest's format can't say that a board
    /// slides left among others that don't, or that it has Tatham's
    /// first scoring, so such a board is written as a game ID.
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        if (board.slide(), self.slide) == (Slide::Left, Slide::Right)
            || board.legend.has_first_scoring
        {
            return self.out.write_all((game_id::of(board) + "\n").as_bytes());
        }
        let mut text = format!("{} {}\n", board.rows(), board.columns()).into_bytes();
        for row in board.to_string().lines() {
            text.extend(row.bytes().flat_map(|cell| [cell, b' ']));
            text.pop();
            text.push(b'\n');
        }
        self.out.write_all(&text)
    }

    /// Writes the closing zeros, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"0 0\n").map(|()| self.out)
    }
}
