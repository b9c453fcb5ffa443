//! Headings, labels and frames round a board with no header, which would pass for cells.

use super::{
    alphabet::Symbols,
    cells::Cells,
    words::{Word, is_table},
};
use crate::{
    bubble::game::Colour,
    text::{ReadError, Remedy},
};

/// Outside a table, a shorter line of a real board counts up by chance too often.
const SHORTEST_PLAIN_COUNT: usize = 4;
/// Among many dealt boards, any short count turns up. One this long does once in millions.
const SHORTEST_COUNT_AMONG_MANY: usize = 7;

/// The bubbles of a row or a column, each by the first character of its symbol.
type Line = Vec<char>;

#[derive(PartialEq)]
enum Kind {
    Digit,
    Capital,
    SmallLetter,
    Punctuation,
    Other,
}

impl Kind {
    fn of(symbol: char) -> Self {
        match symbol {
            _ if symbol.is_numeric() => Self::Digit,
            _ if symbol.is_uppercase() => Self::Capital,
            _ if symbol.is_lowercase() => Self::SmallLetter,
            _ if symbol.is_ascii_punctuation() => Self::Punctuation,
            _ => Self::Other,
        }
    }
}

/// What is known of a board beside its cells.
struct Setting {
    /// Whether it is laid out as a spreadsheet or a data frame is exported.
    is_table: bool,
    is_one_of_many: bool,
    has_many_colours: bool,
}

/// Refuses a board if an outer row or column seems to be no part of it, unless its colours are named.
pub fn check(
    cells: &Cells,
    columns: usize,
    words: &[Word],
    is_one_of_many: bool,
) -> Result<(), ReadError> {
    let rows = cells.len() / columns;
    if matches!(cells.alphabet.symbols, Symbols::Given(_)) || rows == 1 {
        return Ok(());
    }
    let setting = Setting {
        is_table: is_table(words),
        is_one_of_many,
        has_many_colours: cells.own_symbols().len() > Colour::CONTEST.len(),
    };
    let symbols = cells.first_characters();
    let symbol_at = |index: usize| symbols[index];
    let row = |row| (row * columns..(row + 1) * columns).filter_map(symbol_at).collect();
    let column = |column| (column..cells.len()).step_by(columns).filter_map(symbol_at).collect();
    if let Some(row) = margin((0..rows).map(row).collect(), &setting) {
        return Err(refuse(cells, row * columns, "row", "a heading"));
    }
    match margin((0..columns).map(column).collect(), &setting) {
        Some(column) => Err(refuse(cells, column, "column", "an index, labels")),
        None => Ok(()),
    }
}

/// The index of the first or last of `lines`, if it stands apart from the others.
fn margin(lines: Vec<Line>, setting: &Setting) -> Option<usize> {
    let [first, inner @ .., last] = &lines[..] else { return None };
    // A frame has the same on both sides.
    let after_first = if first == last { inner } else { &lines[1..] }.concat();
    let before_last = lines[..lines.len() - 1].concat();
    if is_numbering(first, &after_first, setting) || is_of_other_kind(first, &after_first) {
        return Some(0);
    }
    is_of_other_kind(last, &before_last).then_some(lines.len() - 1)
}

/// Whether most of `line` is of kinds that the `rest` of the board lacks, as letters over digits are.
fn is_of_other_kind(line: &[char], rest: &[char]) -> bool {
    let is_foreign = |&symbol: &char| rest.iter().all(|&it| Kind::of(it) != Kind::of(symbol));
    let foreign: Line = line.iter().copied().filter(is_foreign).collect();
    // One letter over and over is just a colour.
    let is_text = |&symbol: &char| symbol != foreign[0] || Kind::of(symbol) == Kind::Punctuation;
    !rest.is_empty() && 2 * foreign.len() > line.len() && foreign.iter().any(is_text)
}

/// Whether `line` seems to number the `rest` of the board.
fn is_numbering(line: &[char], rest: &[char], setting: &Setting) -> bool {
    if !counts_up(line) {
        return false;
    }
    if setting.is_one_of_many && line[0].is_ascii_digit() {
        return setting.is_table && line.len() >= SHORTEST_COUNT_AMONG_MANY;
    }
    let has_own_symbol = line.iter().any(|symbol| !rest.contains(symbol));
    let is_telling = line.len() >= SHORTEST_PLAIN_COUNT && rest.len() > line.len();
    setting.is_table || setting.has_many_colours && is_telling && has_own_symbol
}

/// Whether `line` counts up from the start, as `0 1 2`, `1 2` and `A B C` do.
pub fn counts_up(line: &[char]) -> bool {
    matches!(line, ['0' | '1' | 'A' | 'a', _, ..])
        && line.array_windows().all(|&[one, next]| one as u32 + 1 == next as u32)
}

fn refuse(cells: &Cells, index: usize, line: &str, meaning: &str) -> ReadError {
    let message = format!("expected a {line} of cells, found what looks like {meaning} or a frame");
    let advice = format!("delete this {line}; or if it is part of the board, name the colours");
    cells.span(index).error(message).help(advice).remedy(Remedy::TheseColours(cells.symbols()))
}
