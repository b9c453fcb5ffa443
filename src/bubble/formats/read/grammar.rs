//! What a file of boards may be. `docs/input.md` has the same in words.

use std::io::Read;

use super::{
    alphabet::Alphabet,
    bgf,
    cells::{Cells, DIGIT},
    format::{Format, Layout},
    game_id,
    limits::{most_rows, no_game},
    link,
};
use crate::{
    bubble::game::{Board, Colour, Game, Rules},
    text::{CaseText, Cause, Header, ReadError, Span, Token},
    wording::count,
};

const CONTEST_MAX_COLUMNS: usize = 11;
const HEADER: [&str; 2] = ["the number of rows", "the number of columns"];

pub struct Grammar<R> {
    pub text: CaseText<R>,
    pub format: Format,
    /// The rules of that format, which limit what a board may have.
    pub rules: Rules,
    /// The latest board as far as it was read. A grid's size is that of its rows so far.
    pub size: Option<[usize; 2]>,
    pub cells: Cells,
    pub start: Span,
    /// Whether a bracket round several boards is open.
    pub is_in_list: bool,
    /// Whether a program's words came before the outermost bracket that is open.
    pub is_in_code: bool,
    /// Whether it only asks what shape some input has, and so takes headings and words for cells.
    pub is_second_look: bool,
}

impl<R: Read> Grammar<R> {
    pub fn new(source: R, format: Format) -> Self {
        let is_strict = format.layout == Layout::Strict;
        let mut text = CaseText::new(source, is_strict);
        if !is_strict {
            text.scanner.lead_in = link::lead_in_length;
        }
        Self {
            text,
            rules: format.variant.rules(),
            size: None,
            cells: Cells::new(format.alphabet()),
            start: Span::default(),
            is_in_list: false,
            is_in_code: false,
            is_second_look: false,
            format,
        }
    }

    /// A lenient grammar, for a second look at the start of some input.
    pub fn again(head: R, alphabet: Alphabet, rules: Rules) -> Self {
        let grammar = Self::new(head, Format::new(rules, Layout::Headers));
        Self { cells: Cells::new(alphabet), is_second_look: true, ..grammar }
    }

    /// The one board of a `.bgf` file, if this is one.
    pub fn binary(&mut self) -> Result<Option<Game>, ReadError> {
        let board = bgf::read(&mut self.text.scanner.lines, &mut self.cells, &self.format);
        self.text.is_finished = !matches!(board, Ok(None));
        board
    }

    /// A board with a header, or a game ID. There is none at the end.
    pub fn case(&mut self) -> Result<Option<Game>, ReadError> {
        let size_above = self.size.take().filter(|_| self.text.is_in_lines);
        self.cells.clear();
        let is_symbol = |symbol| Colour::from_symbol(symbol).is_some_and(Colour::is_in_contest);
        let Some(first) = self.text.start_case(HEADER[0], is_symbol)? else { return Ok(None) };
        self.start = first.span.clone();
        if game_id::starts_with(&first.span) {
            return self.game_id(&first.span).map(Some);
        }
        if let Some([rows, columns]) = size_above
            && self.is_one_more_row(columns)
        {
            let error = first.span.error("expected a header, found what looks like one more row");
            return Err(error
                .help(format!("the header of the board above gives it {}", count(rows, "row"))));
        }
        let Some(header) = self.text.header(first.clone(), HEADER)? else {
            if self.text.cases_read == 0 && self.text.scanner.ahead().next().is_some() {
                return Err(first
                    .span
                    .error("expected a header, found closing zeros with more after them"));
            }
            return Ok(None);
        };
        let is_under_count = first.starts_line
            && first.span.line < header.spans[1].line
            && self.text.scanner.ahead().next().is_some();
        if is_under_count && self.text.cases_read == 0 {
            return Err(first
                .span
                .error("expected a header of two numbers on this line, found one"));
        }
        let [rows, columns] = self.accept_size(&header, Board::MAX_SIDE)?;
        if self.text.is_in_lines {
            self.rows(rows, columns)?
        } else {
            self.stream(&header)?
        }
        self.game_under(&header).map(Some)
    }

    /// Whether the current line, whose first token has been taken, is as long as a row of `columns`.
    /// A line of two tokens is a header all the same, as every header has two.
    fn is_one_more_row(&self, columns: usize) -> bool {
        let tokens = 1 + self.text.scanner.ahead().take(columns).count();
        tokens == columns && tokens != HEADER.len()
    }

    /// The game of the cells that have been read under `header`.
    fn game_under(&mut self, header: &Header<2>) -> Result<Game, ReadError> {
        let [start, _] = &header.spans;
        let [_, columns] = header.values;
        let rules = self.format.implied_rules().map_err(|error| no_game(start, error))?;
        self.cells.game(columns, rules, start)
    }

    /// The game of the ID that starts with `first`.
    pub fn game_id(&mut self, first: &Span) -> Result<Game, ReadError> {
        game_id::read(&mut self.text.scanner, first, &self.format)
    }

    /// A board in the contest's exact layout.
    pub fn exact_case(&mut self) -> Result<Option<Game>, ReadError> {
        self.cells.clear();
        let Some(header) = self.text.exact_header(HEADER)? else { return Ok(None) };
        let [rows, columns] = self.accept_size(&header, CONTEST_MAX_COLUMNS)?;
        for _ in 0..rows {
            let digits = self.text.scanner.exact_digits(columns, b'0'..=b'4', DIGIT)?;
            self.cells
                .cells
                .extend(digits.into_iter().map(|digit| Colour::from_symbol(digit.into())));
        }
        self.game_under(&header).map(Some)
    }

    fn accept_size(
        &mut self,
        header: &Header<2>,
        max_columns: usize,
    ) -> Result<[usize; 2], ReadError> {
        for (index, limit, noun) in
            [(0, most_rows(&self.rules), "rows"), (1, max_columns, "columns")]
        {
            let found = header.values[index];
            if !(1..=limit).contains(&found) {
                return Err(header.spans[index]
                    .error(format_args!("expected 1 to {limit} {noun}, found {found}"))
                    .because(Cause::Size));
            }
        }
        Ok(*self.size.insert(header.values))
    }

    /// The cells under a header that has a line to itself: a line for each row, or one for all.
    fn rows(&mut self, rows: usize, columns: usize) -> Result<(), ReadError> {
        let Self { text: CaseText { scanner, .. }, cells, .. } = self;
        for row in 1..=rows {
            let end = scanner.here();
            if scanner.next_on_line()?.is_none()
                && scanner.next_line()?
                && cells.add_clean_line(scanner, columns)
            {
                continue;
            }
            let Some(first) = scanner.next()? else {
                let message =
                    format_args!("expected row {row} of {rows}, found the end of the input");
                return Err(end.error(message).cut_short());
            };
            if cells.add_line(scanner, first)? == rows * columns && row == 1 {
                break;
            }
            cells.check_row(scanner.here(), row, columns)?;
        }
        Ok(())
    }

    /// The cells of a board that shares a line with its header, wherever the line ends fall.
    fn stream(&mut self, header: &Header<2>) -> Result<(), ReadError> {
        let [rows, columns] = header.values;
        let Self { text, cells, .. } = self;
        let expected = count(rows * columns, "cell");
        let has_third_number = text.scanner.ahead().take(2).count() == 1;
        while let before = cells.len()
            && before < rows * columns
        {
            let end = text.scanner.here();
            let miscount = |why| {
                end.error(format_args!("expected {expected}, found {before} {why}"))
                    .because(Cause::Count)
            };
            let token = text.scanner.next()?;
            let token =
                token.ok_or_else(|| miscount("and then the end of the input").cut_short())?;
            if header.starts_line && token.starts_line && is_whole_case(text, &token) {
                return Err(miscount("before a line that looks like a case"));
            }
            cells.add(&token.span)?;
            let is_whole_rows = before % columns == 0 && cells.len() % columns == 0;
            if cells.len() > before + 1 && (!is_whole_rows || cells.len() > rows * columns) {
                return Err(token.span.unexpected(format_args!("one cell, or a row of {columns}")));
            }
        }
        // One more token on the line is too few for another header.
        let may_not_wrap = header.starts_line
            && (has_third_number || header.spans[0].line == text.scanner.here().line);
        match &text.scanner.ahead().take(2).collect::<Vec<_>>()[..] {
            [extra] if may_not_wrap => Err(extra
                .error(format_args!("expected {expected}, found more on this line"))
                .because(Cause::Count)),
            _ => Ok(()),
        }
    }
}

/// Whether the line that starts with `first` is a header and its cells, or the closing zeros.
fn is_whole_case(text: &CaseText<impl Read>, first: &Token) -> bool {
    let line = text.line_from(first, Cells::MAX + 3);
    matches!(line[..], [Some(rows), Some(columns), ..]
        if (rows == 0) == (columns == 0) && rows.checked_mul(columns) == Some(line.len() - 2))
}
