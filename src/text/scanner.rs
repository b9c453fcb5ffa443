//! Splits lines into tokens, past separators and comments.

use std::{
    io::Read,
    iter,
    ops::{Range, RangeInclusive},
};

use super::{
    error::{Cause, ReadError},
    lines::{Lines, PIECE, Then},
    span::{Span, first_char},
};

#[derive(Clone, Debug)]
pub struct Token {
    pub span: Span,
    pub starts_line: bool,
}

pub struct Scanner<R> {
    pub lines: Lines<R>,
    /// What is left of the current line. It starts where the latest token on that line ends.
    pub(super) rest: Span,
    pub(super) then: Then,
    has_token: bool,
    /// In a table, tabs and bars end a cell as commas do, and each bracket is a token.
    pub is_table: bool,
    /// The empty cells before each line's first value, once a line has shown how many.
    pub indent: Option<usize>,
    /// How many bytes at the start of a line only lead up to its values.
    pub lead_in: fn(&[u8]) -> usize,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R, decodes: bool) -> Self {
        let lines = Lines::new(source, decodes);
        let rest = Span::default();
        let then = Then::LineEnd(b'\n');
        Self { lines, rest, then, has_token: false, is_table: false, indent: None, lead_in: |_| 0 }
    }

    /// The empty stretch after the latest token, until the next is asked for.
    pub fn here(&self) -> Span {
        self.rest.part(0..0)
    }

    /// The next token, on any line.
    pub fn next(&mut self) -> Result<Option<Token>, ReadError> {
        loop {
            let token = self.next_on_line()?;
            if token.is_some() || !self.next_line()? {
                return Ok(token);
            }
        }
    }

    /// As [`Self::next`], but stops at a blank line, and reads nothing after that.
    pub fn next_in_paragraph(&mut self) -> Result<Option<Token>, ReadError> {
        loop {
            let token = self.next_on_line()?;
            let is_blank = !self.has_token && !self.rest.text().contains(&b'#');
            if token.is_some() || is_blank || !self.next_line()? {
                return Ok(token);
            }
        }
    }

    /// As [`Self::next`], but stops at the end of the line, so it never waits for another.
    pub fn next_on_line(&mut self) -> Result<Option<Token>, ReadError> {
        let token = loop {
            if self.then == Then::MoreOfLine && self.rest.range.len() < PIECE / 2 {
                self.next_piece()?;
            }
            match first_token(self.rest.text(), self.is_table) {
                token if token.start < PIECE / 4 || self.then != Then::MoreOfLine => break token,
                token => self.rest.range.start += token.start.min(PIECE / 4),
            }
        };
        let Some(&first) = self.rest.text().get(token.start) else { return Ok(None) };
        if first == b'#' {
            let cell = error_cell(&self.rest.text()[token.start..]);
            let cell = cell.map(|len| self.rest.part(token.start..token.start + len));
            let advice = "put a value in that cell, or a space after a comment's `#`";
            return cell.map_or(Ok(None), |cell| Err(cell.unexpected("a value").help(advice)));
        }
        if !self.has_token || token.start > 1 {
            self.check_gap(token.start)?;
        }
        let span = self.rest.part(token.clone());
        let starts_line = !self.has_token;
        self.rest.range.start = span.range.end;
        self.has_token = true;
        Ok(Some(Token { span, starts_line }))
    }

    /// The tokens still to come on this line.
    pub fn ahead(&self) -> impl Iterator<Item = Span> {
        let mut end = 0;
        iter::from_fn(move || {
            let start = end;
            let token = first_token(&self.rest.text()[end..], self.is_table);
            end += token.end;
            (!token.is_empty()).then(|| self.rest.part(start + token.start..end))
        })
    }

    /// Drops what is left of this line, or of this piece of a long one.
    pub fn skip_rest(&mut self) {
        self.rest.range.start = self.rest.range.end;
    }

    /// Drops what is left of this line, and says whether there is another.
    pub fn next_line(&mut self) -> Result<bool, ReadError> {
        while self.then == Then::MoreOfLine {
            self.then = self.lines.next()?.1;
        }
        if self.then == Then::EndOfInput {
            return Ok(false);
        }
        let (piece, then) = self.lines.next()?;
        self.rest = Span {
            line: self.rest.line + 1,
            range: (self.lead_in)(&piece)..piece.len(),
            piece,
            skipped: 0,
        };
        self.then = then;
        self.has_token = false;
        Ok(true)
    }

    /// The fast path for clean files: takes this whole line, if none of it has been taken and it is
    /// just `count` of `digits` with single spaces between.
    pub fn take_clean_line(&mut self, count: usize, digits: RangeInclusive<u8>) -> Option<&[u8]> {
        let is_possible = self.indent.unwrap_or(0) == 0 && self.rest.range == (0..2 * count - 1);
        if !is_possible || !is_clean(self.rest.text(), digits) {
            return None;
        }
        self.rest.range.start = self.rest.range.end;
        self.has_token = true;
        Some(&self.rest.piece)
    }

    /// What has been read beyond this line, if nothing on it is left and no line is indented.
    pub fn lines_ahead(&self) -> Option<&[u8]> {
        let is_at_end = self.rest.range.is_empty() && self.then == Then::LineEnd(b'\n');
        (is_at_end && self.indent.unwrap_or(0) == 0).then(|| self.lines.buffered())
    }

    /// Takes the first `bytes` of [`Self::lines_ahead`], which are this many whole `lines` of values.
    pub fn skip_lines(&mut self, lines: u64, bytes: usize) {
        self.lines.skip(bytes);
        self.rest.line += lines;
    }

    /// Refuses empty cells in the separators up to `end`. A spreadsheet's data may start in any
    /// column, but in the same one on every line.
    fn check_gap(&mut self, end: usize) -> Result<(), ReadError> {
        let gap = &self.rest.text()[..end];
        let ends_cell = |&at: &usize| classify(&gap[at..], self.is_table).0 == Class::Comma;
        let mut ends: Vec<usize> = (0..end).filter(ends_cell).collect();
        if ends.is_empty() && self.is_table {
            ends.extend(memchr::memchr_iter(b'\t', gap));
        }
        let error = match (self.has_token, ends.get(1)) {
            (true, Some(&at)) => {
                self.rest.character(at).error("expected a value, found an empty cell")
            }
            (false, _) if *self.indent.get_or_insert(ends.len()) != ends.len() => {
                let message =
                    "expected as many empty cells before this value as on the lines above";
                self.rest.character(end).error(message)
            }
            _ => return Ok(()),
        };
        Err(error.because(Cause::EmptyCell).help("an empty cell on a board is `.`"))
    }

    fn next_piece(&mut self) -> Result<(), ReadError> {
        self.lines.unread(self.rest.range.len());
        let skipped = self.rest.column() - 1;
        let (piece, then) = self.lines.next()?;
        self.rest = Span { line: self.rest.line, range: 0..piece.len(), piece, skipped };
        self.then = then;
        Ok(())
    }
}

/// Whether `line` is just some of `digits`, with single spaces between.
#[inline]
pub fn is_clean(line: &[u8], digits: RangeInclusive<u8>) -> bool {
    let (pairs, [last]) = line.as_chunks() else { return false };
    // With no early exit, this compiles to vector instructions.
    let lowest = u16::from_le_bytes([*digits.start(), b' ']);
    let excess = pairs.iter().map(|&pair| u16::from_le_bytes(pair).wrapping_sub(lowest));
    excess.fold(0, u16::max) <= (digits.end() - digits.start()).into() && digits.contains(last)
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Space,
    Comma,
    Text,
    Bracket,
    /// A comment, or the end of the line.
    End,
}

/// The class and length of the first character.
#[inline]
fn classify(bytes: &[u8], is_table: bool) -> (Class, usize) {
    let (symbol, len) = match bytes.first() {
        Some(&byte @ ..0x80) => (char::from(byte), 1),
        _ => first_char(bytes).unwrap_or(('#', 0)),
    };
    let class = match symbol {
        '#' => Class::End,
        ',' | ';' | '\u{ff0c}' | '\u{ff1b}' => Class::Comma,
        // Spreadsheets add the quotes, and DOS the final Ctrl-Z.
        '"' | '\x1a' | '\u{200b}' | '\u{feff}' => Class::Space,
        '|' if is_table => Class::Comma,
        '\'' if is_table => Class::Space,
        '[' | ']' | '(' | ')' | '{' | '}' if is_table => Class::Bracket,
        _ if symbol.is_whitespace() => Class::Space,
        _ => Class::Text,
    };
    (class, len)
}

/// Where the first token is. If there is none, it is empty, at a comment or at the end.
fn first_token(bytes: &[u8], is_table: bool) -> Range<usize> {
    let mut token = 0..0;
    while let (Class::Space | Class::Comma, len) = classify(&bytes[token.end..], is_table) {
        token = token.end + len..token.end + len;
    }
    while let (Class::Text, len) = classify(&bytes[token.end..], is_table) {
        token.end += len;
    }
    if token.is_empty() && classify(&bytes[token.end..], is_table).0 == Class::Bracket {
        token.end += 1;
    }
    token
}

/// The length of a spreadsheet's error, such as `#N/A`, `#REF!` or `###,`, that `bytes` start with.
fn error_cell(bytes: &[u8]) -> Option<usize> {
    let end = bytes.iter().position(|byte| b" \t,;\"".contains(byte)).unwrap_or(bytes.len());
    let (word, after) = bytes.split_at(end);
    let is_named = word.get(1).is_some_and(|&byte| byte.is_ascii_uppercase() || byte >= 0x80);
    let has_mark = word.iter().any(|byte| b"/!?".contains(byte));
    let ends_cell = after.first().is_some_and(|&byte| byte != b' ');
    let is_shouted = end > 1 && !word.iter().any(u8::is_ascii_lowercase);
    (is_shouted && (ends_cell || is_named && has_mark)).then_some(end)
}
