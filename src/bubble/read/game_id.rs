//! Game IDs from Simon Tatham's Same Game, such as `3x2c3s2:3,3,1,1,2,2`.

use std::io::Read;

use super::{alphabet::TATHAM, cells::Cells};
use crate::{
    bubble::{Board, Colour, Labels, Slide},
    text::{ReadError, Scanner, Span},
    wording::count,
};

pub fn starts_with(token: &Span) -> bool {
    size(token.text()).is_some()
}

/// Reads the ID whose parameters, and first cell, are in `first`.
pub fn read(
    scanner: &mut Scanner<impl Read>,
    first: &Span,
    has_own_colours: bool,
) -> Result<Board, ReadError> {
    let start = first.text();
    let (Some((columns, rows)), Some(colon)) = (size(start), memchr::memchr(b':', start)) else {
        let error = first.unexpected("a game ID with its cells after a colon");
        return Err(error.help("copy the specific game ID, not the random seed"));
    };
    Board::check_size(rows, columns).map_err(|error| first.part(0..colon).error(error))?;
    let colours = if has_own_colours { TATHAM } else { Colour::ALL };
    let (expected, mut cells) = (count(rows * columns, "cell"), Cells::default());
    let mut next = Some(first.part(colon + 1..start.len()));
    while let Some(span) = next {
        match *span.text() {
            _ if cells.len() == rows * columns => {
                return Err(span.error(format_args!("expected {expected}, found more")));
            }
            [b'0'] => cells.push(None, span),
            [digit @ b'1'..=b'5'] => cells.push(Some(colours[usize::from(digit - b'1')]), span),
            _ => return Err(span.unexpected("a colour from 1 to 5, or 0 for none")),
        }
        next = scanner.next_on_line()?.map(|token| token.span);
    }
    if cells.len() < rows * columns {
        return Err(scanner
            .here()
            .error(format_args!("expected {expected}, found {}", cells.len())));
    }
    let mut board = cells.unlabelled_board(columns, Slide::Left)?;
    board.legend.has_first_scoring = memchr::memmem::find(&start[..colon], b"s1").is_some();
    board.legend.labels = has_own_colours.then(Labels::tatham);
    Ok(board)
}

/// The ID that [`read`] reads as `board`, if that slides left.
pub fn of(board: &Board) -> String {
    let cell = |row, column| board.get(row, column).map_or(0, |colour| colour as u8 + 1);
    let row = |row| (1..=board.columns()).map(move |column| cell(row, column));
    let cells: Vec<u8> = (1..=board.rows()).flat_map(row).collect();
    // The game has no fewer than three colours.
    let colours = cells.iter().copied().fold(3, u8::max);
    let cells: Vec<String> = cells.iter().map(u8::to_string).collect();
    let scoring = if board.legend.has_first_scoring { 1 } else { 2 };
    format!("{}x{}c{colours}s{scoring}:{}", board.columns(), board.rows(), cells.join(","))
}

/// The width and height at the start of an ID's parameters.
fn size(parameters: &[u8]) -> Option<(usize, usize)> {
    let (width, rest) = str::from_utf8(parameters).ok()?.split_once('x')?;
    let height = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
    Some((width.parse().ok()?, height.parse().ok()?))
}
