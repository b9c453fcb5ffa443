//! The cells of a board as they are read, each with its place in the input.

use std::{fmt::Display, io::Read};

use super::alphabet::{Alphabet, Symbols, is_digit, is_same, look_alike, standard};
use crate::{
    bubble::game::{Board, BoardError, Colour, Game, GameError, Labels, Rules, is_printable},
    text::{Cause, ReadError, Remedy, Scanner, Span, Token},
    wording::count,
};

pub const DIGIT: &str = "a colour from 0 to 4";
pub const OWN_SYMBOLS: &str = "other symbols can be colours in free order, or if they are named in the order red, green, blue, yellow, purple";

#[derive(Default)]
pub struct Cells {
    pub alphabet: Alphabet,
    /// With a board's own symbols, colours stand for places in `own_symbols` until the board is made.
    pub cells: Vec<Option<Colour>>,
    own_symbols: Vec<String>,
    /// Whether the board is to show its own symbols even if they are standard ones.
    pub needs_labels: bool,
    /// Whether an earlier board has shown that the file is in this alphabet.
    is_alphabet_known: bool,
    /// The index and place of each cell that did not come by the fast path.
    spans: Vec<(usize, Span)>,
    in_digits: Option<bool>,
    /// An initial that is here in both cases, which is harmless only if it is an initial.
    other_case: Option<Span>,
}

impl Cells {
    pub const MAX: usize = Board::MAX_SIDE * Board::MAX_SIDE;

    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.spans.clear();
        self.own_symbols.clear();
        self.in_digits = None;
        self.other_case = None;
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
        let is_any_digit = match self.alphabet.symbols {
            _ if self.in_digits == Some(false) || self.alphabet.empty.is_some() => return false,
            Symbols::Standard => false,
            // Beside letters, a digit might be too like one, or one colour too many.
            Symbols::Any if self.own_symbols.iter().all(|it| is_plain_digit(it)) => true,
            _ => return false,
        };
        let digits = b'0'..=if is_any_digit { b'9' } else { b'4' };
        let Some(line) = scanner.take_clean_line(columns, digits) else { return false };
        let digits = line.chunks(2).map(|spaced| spaced[0]);
        if is_any_digit {
            for digit in digits {
                let colour = self.own_digit(digit);
                self.cells.push(Some(colour));
            }
        } else {
            self.cells.extend(digits.map(|digit| Some(Colour::ALL[usize::from(digit - b'0')])));
        }
        self.in_digits = Some(true);
        true
    }

    fn own_digit(&mut self, digit: u8) -> Colour {
        let known = self.own_symbols.iter().position(|symbol| symbol.as_bytes()[0] == digit);
        Colour::ALL[known.unwrap_or_else(|| {
            self.own_symbols.push(char::from(digit).into());
            self.own_symbols.len() - 1
        })]
    }

    /// Adds a cell for each character of `token`.
    pub fn add(&mut self, token: &Span) -> Result<(), ReadError> {
        if str::from_utf8(token.text()).is_ok_and(|whole| self.alphabet.is_empty_cell(whole)) {
            self.push(None, token.clone());
            return Ok(());
        }
        for span in token.graphemes().take(Self::MAX + 1) {
            self.add_symbol(&String::from_utf8_lossy(span.text()), span.clone())?;
        }
        Ok(())
    }

    pub fn add_symbol(&mut self, symbol: &str, span: Span) -> Result<(), ReadError> {
        let cell = if self.alphabet.is_empty_cell(symbol) {
            None
        } else {
            Some(self.colour(symbol, &span)?)
        };
        self.push(cell, span);
        Ok(())
    }

    fn colour(&mut self, symbol: &str, span: &Span) -> Result<Colour, ReadError> {
        let is_mixed = *self.in_digits.get_or_insert(is_digit(symbol)) != is_digit(symbol);
        match (&self.alphabet.symbols, standard(symbol)) {
            (Symbols::Any, _) => self.own_colour(symbol, span),
            (Symbols::Given(labels), _) => {
                let is_named = |colour: &Colour| {
                    labels.get(*colour).is_some_and(|label| is_same(label, symbol))
                };
                let named = || {
                    Colour::ALL
                        .iter()
                        .flat_map(|&colour| labels.get(colour))
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                let colour = Colour::ALL.iter().copied().find(is_named);
                colour
                    .ok_or_else(|| bad_symbol(span, format_args!("one of the colours {}", named())))
            }
            (Symbols::Standard, None) => {
                let any = "a colour: 0 to 4, R G B Y P, or `.` for none";
                let error = bad_symbol(span, if is_digit(symbol) { DIGIT } else { any });
                Err(if self.is_alphabet_known {
                    error
                } else {
                    error.help(OWN_SYMBOLS).remedy(Remedy::Colours)
                })
            }
            (Symbols::Standard, Some(_)) if is_mixed => {
                let kind = if is_digit(symbol) { "letter" } else { "digit" };
                Err(bad_symbol(span, format_args!("a {kind} like the colours before it"))
                    .help("a board can't mix letters and digits"))
            }
            (Symbols::Standard, Some(colour)) => Ok(colour),
        }
    }

    fn own_colour(&mut self, symbol: &str, span: &Span) -> Result<Colour, ReadError> {
        let place = |is_it: fn(&str, &str) -> bool| {
            self.own_symbols.iter().position(|known| is_it(known, symbol))
        };
        let place = match place(is_same).ok_or_else(|| place(look_alike)) {
            Ok(place) => place,
            Err(Some(place)) if standard(symbol).is_some() && !is_digit(symbol) => {
                self.other_case.get_or_insert_with(|| span.clone());
                place
            }
            Err(Some(_)) => return Err(too_alike(span)),
            Err(None) if !is_printable(symbol) => {
                return Err(bad_symbol(span, "a printable symbol"));
            }
            Err(None) if self.own_symbols.len() == Colour::COUNT => {
                let symbols = self.own_symbols.join(" ");
                let error = span.unexpected(format_args!("at most ten colours, here {symbols}"));
                let advice = "a board has ten colours at most, and `.` for an empty cell";
                return Err(error.because(Cause::Size).help(advice));
            }
            Err(None) => {
                self.own_symbols.push(symbol.to_owned());
                self.own_symbols.len() - 1
            }
        };
        Ok(Colour::ALL[place])
    }

    /// Adds `token` to the row that starts at cell `start`, in which it may be one of several.
    pub fn add_to_row(
        &mut self,
        token: &Span,
        start: usize,
        is_spaced: bool,
    ) -> Result<(), ReadError> {
        let before = self.len();
        self.add(token)?;
        if self.len() - start > Self::MAX {
            return Err(token
                .error(format_args!("expected a row, found over {} cells", Self::MAX))
                .because(Cause::Size));
        }
        // Among spaced digits, `12` is more likely a mistake than two cells.
        if is_spaced
            && self.len() > before + 1
            && (self.in_digits == Some(true) || token.text().iter().any(u8::is_ascii_digit))
        {
            let expected = if self.alphabet.is_plain() { DIGIT } else { "a cell of one symbol" };
            let advice = match token.text().iter().any(u8::is_ascii_digit) {
                true => "put spaces between all the digits of a row, or none",
                false => "write each colour as one symbol, and an empty cell as `.`",
            };
            return Err(token.unexpected(expected).help(advice));
        }
        Ok(())
    }

    /// Adds the cells of the line that starts with `first`, and counts them.
    pub fn add_line(
        &mut self,
        scanner: &mut Scanner<impl Read>,
        first: Token,
    ) -> Result<usize, ReadError> {
        let start = self.len();
        let is_spaced = scanner.ahead().next().is_some();
        let mut next = Some(first);
        while let Some(Token { span, .. }) = next {
            self.add_to_row(&span, start, is_spaced)?;
            next = scanner.next_on_line()?;
        }
        Ok(self.len() - start)
    }

    /// Refuses the line just added, which ends at `end`, unless it makes `rows` whole rows.
    pub fn check_row(&self, end: Span, rows: usize, columns: usize) -> Result<(), ReadError> {
        let found = self.len() - (rows - 1) * columns;
        if found == columns {
            return Ok(());
        }
        let span = if found > columns { self.span(rows * columns) } else { end };
        Err(span
            .error(format_args!("expected {} in row {rows}, found {found}", count(columns, "cell")))
            .because(Cause::RowLength { row: rows }))
    }

    /// The game of these cells, which start at `start`.
    pub fn game(&mut self, columns: usize, rules: Rules, start: &Span) -> Result<Game, ReadError> {
        self.is_alphabet_known = true;
        let labels = match &self.alphabet.symbols {
            Symbols::Standard => None,
            Symbols::Given(labels) => Some(labels.clone()),
            Symbols::Any => {
                let (colours, labels) =
                    self.alphabet.colours_for(&self.own_symbols, self.needs_labels);
                self.cells.iter_mut().flatten().for_each(|place| *place = colours[*place as usize]);
                labels
            }
        };
        let game = self.game_with(columns, labels, rules, start)?;
        match &self.other_case {
            Some(span) if game.board().labels().is_some() => Err(too_alike(span)),
            _ => Ok(game),
        }
    }

    pub fn game_with(
        &self,
        columns: usize,
        labels: Option<Labels>,
        rules: Rules,
        start: &Span,
    ) -> Result<Game, ReadError> {
        // Gaps are reported at the empty cell, which never comes by the fast path.
        let mut board = Board::new(columns, &self.cells).map_err(|error| {
            let span = match error {
                BoardError::Floating { row, column } => self.span(row * columns + column - 1),
                _ => start.clone(),
            };
            span.error(error).because(Cause::Unplayable)
        })?;
        if let Some(labels) = labels {
            board = board.with_labels(labels);
        }
        Game::new(board, rules).map_err(|error| {
            let span = match error {
                GameError::OpenColumn { column, .. } => {
                    self.span(self.len() - columns + column - 1)
                }
                _ => start.clone(),
            };
            span.error(error).because(Cause::Unplayable)
        })
    }

    /// The first character of each bubble of a board with no header, as it was written.
    pub fn first_characters(&self) -> Vec<Option<char>> {
        let first = |(index, span): &(usize, Span)| {
            self.cells[*index].and(String::from_utf8_lossy(span.text()).chars().next())
        };
        self.spans.iter().map(first).collect()
    }

    /// The symbols that would name the colours as they are being read.
    pub fn symbols(&self) -> String {
        let mut own = self.own_symbols.clone();
        own.sort();
        if own.is_empty() {
            Colour::CONTEST.map(Colour::digit).iter().collect()
        } else {
            own.concat()
        }
    }

    /// The symbols of its own that the board has had so far.
    pub fn own_symbols(&self) -> &[String] {
        &self.own_symbols
    }
}

fn is_plain_digit(symbol: &str) -> bool {
    matches!(symbol.as_bytes(), [b'0'..=b'9'])
}

fn bad_symbol(span: &Span, expected: impl Display) -> ReadError {
    span.unexpected(expected).because(Cause::Symbol)
}

fn too_alike(span: &Span) -> ReadError {
    let advice = "`a` and `A`, `O` and `0`, or `1` and `１` could be one colour or two: write each colour in one way, or name them all";
    bad_symbol(span, "a symbol unlike the others").help(advice).remedy(Remedy::Colours)
}
