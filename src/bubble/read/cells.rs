//! The cells of a board as they are read, each with its place in the input.

use std::io::Read;

use crate::{
    bubble::{Board, BoardError, Colour, Slide},
    text::{ReadError, Scanner, Span, Token},
    wording::count,
};

pub const DIGIT: &str = "a colour from 0 to 4";

#[derive(Default)]
pub struct Cells {
    pub cells: Vec<Option<Colour>>,
    /// The index and place of each cell that did not come by the fast path.
    spans: Vec<(usize, Span)>,
    in_digits: Option<bool>,
}

impl Cells {
    pub const MAX: usize = Board::MAX_SIDE * Board::MAX_SIDE;

    pub fn clear(&mut self) {
        self.cells.clear();
        self.spans.clear();
        self.in_digits = None;
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn span(&self, index: usize) -> Span {
        let found = self.spans.iter().find(|(other, _)| *other == index);
        found.map(|(_, span)| span.clone()).unwrap_or_default()
    }

    pub fn push(&mut self, cell: Option<Colour>, span: Span) {
        self.spans.push((self.len(), span));
        self.cells.push(cell);
    }

    /// Adds the current line if it is `columns` spaced digits, and says whether it was.
    pub fn add_clean_line(&mut self, scanner: &mut Scanner<impl Read>, columns: usize) -> bool {
        let line =
            (self.in_digits != Some(false)).then(|| scanner.take_clean_line(columns, b'0'..=b'4'));
        let Some(line) = line.flatten() else { return false };
        self.cells.extend(line.iter().step_by(2).map(|&digit| Colour::from_symbol(digit.into())));
        self.in_digits = Some(true);
        true
    }

    /// Adds a cell for each character of `token`.
    pub fn add(&mut self, token: &Span) -> Result<(), ReadError> {
        for (index, &byte) in token.text().iter().enumerate().take(Self::MAX + 1) {
            let (span, cell) = (token.character(index), Colour::from_symbol(byte.into()));
            let is_digit = byte.is_ascii_digit();
            if cell.is_none() && byte != b'.' {
                let any = "a colour: 0 to 4, R G B Y P, or `.` for none";
                return Err(span.unexpected(if is_digit { DIGIT } else { any }));
            }
            if cell.is_some() && *self.in_digits.get_or_insert(is_digit) != is_digit {
                let kind = if is_digit { "letter" } else { "digit" };
                let error = span.unexpected(format_args!("a {kind} like the colours before it"));
                return Err(error.help("a board can't mix letters and digits"));
            }
            self.push(cell, span);
        }
        Ok(())
    }

    /// Adds the cells of the line that starts with `first`, and counts them.
    pub fn add_line(
        &mut self,
        scanner: &mut Scanner<impl Read>,
        first: Token,
    ) -> Result<usize, ReadError> {
        let (before, is_spaced) = (self.len(), scanner.ahead().next().is_some());
        let mut next = Some(first);
        while let Some(Token { span, .. }) = next {
            self.add(&span)?;
            if self.len() - before > Self::MAX {
                return Err(
                    span.error(format_args!("expected a row, found over {} cells", Self::MAX))
                );
            }
            // Among spaced digits, `12` is more likely a mistake than two cells.
            if is_spaced && span.text().len() > 1 && self.in_digits == Some(true) {
                return Err(span
                    .unexpected(DIGIT)
                    .help("put spaces between all the digits of a row, or none"));
            }
            next = scanner.next_on_line()?;
        }
        Ok(self.len() - before)
    }

    /// Refuses the line just added, which ends at `end`, unless it makes `rows` whole rows.
    pub fn check_row(&self, end: Span, rows: usize, columns: usize) -> Result<(), ReadError> {
        let found = self.len() - (rows - 1) * columns;
        if found == columns {
            return Ok(());
        }
        let span = if found > columns { self.span(rows * columns) } else { end };
        Err(span.error(format_args!(
            "expected {} in row {rows}, found {found}",
            count(columns, "cell")
        )))
    }

    pub fn board(&self, columns: usize, slide: Slide) -> Result<Board, ReadError> {
        Board::new(columns, &self.cells, slide).map_err(|error| {
            // Both are reported at the empty cell, which never comes by the fast path.
            let index = match error {
                BoardError::Floating { row, column } => row * columns + column - 1,
                BoardError::OpenColumn { column, .. } => self.len() - columns + column - 1,
                _ => 0,
            };
            self.span(index).error(error)
        })
    }
}
