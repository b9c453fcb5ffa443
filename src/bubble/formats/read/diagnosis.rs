//! What a file was probably meant to be, once it has failed to read. Nothing here changes what is
//! accepted.

use std::{io::Read, iter};

use super::{
    alphabet::{Alphabet, Symbols},
    game_id,
    grammar::Grammar,
    margins::counts_up,
    words::{is_colour_name, not_a_board},
};
use crate::{
    bubble::game::{Board, Game, Rules, Slide},
    text::{Cause, ReadError, Remedy, Scanner, Span},
};

pub const NO_HEADER: &str = "this looks like a board with no header";

const SPACES_FOR_GAPS: &str = "spaces seem to stand for empty cells, as in a text copy from Tatham's Same Game: put `.` in each and read it as a grid, or copy the game ID instead";

pub fn diagnose(grammar: &mut Grammar<impl Read>, is_grid: bool, error: ReadError) -> ReadError {
    let ReadError::Input(details) = &error else { return error };
    if game_id::starts_with(&grammar.start) || details.remedy == Some(Remedy::Game) {
        return error;
    }
    let [rows, columns] = grammar.size.unwrap_or_default();
    let cells = &grammar.cells.cells;
    let (other, remedy) = match grammar.rules.slide {
        Slide::Right => (Slide::Left, Remedy::SlideLeft),
        Slide::Left | Slide::None => (Slide::Right, Remedy::SlideRight),
    };
    let board = Board::new(columns, cells).ok().filter(|_| cells.len() == rows * columns);
    let can_slide = |slide| {
        let rules = Rules { slide, ..grammar.rules };
        board.clone().is_some_and(|board| Game::new(board, rules).is_ok())
    };
    if !can_slide(grammar.rules.slide) && can_slide(other) {
        return error.help(format!("columns may slide {other} in this game")).remedy(remedy);
    }
    if !can_slide(grammar.rules.slide) && can_slide(Slide::None) {
        return error.help("columns may not slide in this game").remedy(Remedy::SlideNone);
    }
    if !is_grid && details.cause == (Cause::RowLength { row: 1 }) && cells.len() == rows {
        return error.help(format!(
            "rows and columns look swapped: the header is rows first, `{columns} {rows}`"
        ));
    }
    if grammar.text.cases_read == 0 && has_spaces_for_gaps(grammar) {
        return error.help(SPACES_FOR_GAPS);
    }
    if details.excerpt.as_ref().is_some_and(|(line, _)| has_decimals(line)) {
        return error.help("cells such as `3.0` are not read: save them as whole numbers");
    }
    if has_slashed_comment(grammar) {
        return error.help("a comment starts with `#`, not `//`");
    }
    let is_unexplained = details.help.is_none()
        || matches!(details.remedy, Some(Remedy::Colours | Remedy::TheseColours(_)));
    if is_grid && details.line > 1 && is_unexplained && has_title(grammar) {
        return error.help("if the first line is a title, delete it or start it with `#`");
    }
    let is_margin = matches!(details.remedy, Some(Remedy::TheseColours(_)));
    if is_grid
        && !is_margin
        && let Some(better) = headings_or_prose(grammar)
    {
        return better;
    }
    // A header that was read whole, on a line of its own, rules out the other formats.
    let is_known =
        grammar.text.cases_read > 0 || grammar.text.is_in_lines && grammar.size.is_some();
    if is_known && grammar.text.cases_read == 0 && is_grid_so_far(grammar) {
        return error.help(NO_HEADER).remedy(Remedy::Grid);
    }
    match (!is_known).then(|| head_of(grammar)).flatten() {
        Some(head) => other_format(grammar, &head, is_grid, error),
        None => error,
    }
}

/// The error for a grid whose first line is a table's headings, or a sentence.
fn headings_or_prose(grammar: &mut Grammar<impl Read>) -> Option<ReadError> {
    let head = head_of(grammar).filter(|_| grammar.text.cases_read == 0)?;
    let mut scanner = Scanner::new(&head[..], false);
    scanner.is_table = true;
    let first = scanner.next().ok()??.span;
    let words: Vec<Span> = iter::once(first.clone()).chain(scanner.ahead()).collect();
    let only_byte =
        |word: &Span| if let [byte] = word.text() { Some(char::from(*byte)) } else { None };
    let symbols: Option<Vec<char>> = words.iter().map(only_byte).collect();
    // The corner above the index is empty.
    let has_rows = head.trim_ascii().contains(&b'\n');
    let is_under_corner = has_rows && first.has_indent() && !first.line_text().contains(&b'|');
    if is_under_corner && symbols.is_some_and(|symbols| counts_up(&symbols)) {
        let error =
            first.error("expected a row of cells, found what looks like a table's headings");
        return Some(
            error.help("delete this row and the index column, or export the table without them"),
        );
    }
    let spelt: Vec<_> = words.iter().filter(|word| is_spelt(word.text())).collect();
    let is_sentence = spelt.len() >= 2 && !words.iter().any(|word| is_colour_name(word.text()));
    let is_bare = first.line_text().contains(&b' ')
        && first.text()[0].is_ascii_alphabetic()
        && !first.line_text().iter().any(|byte| b"\"|=".contains(byte));
    (is_sentence && is_bare).then(|| not_a_board(&first, "prose"))
}

/// Whether `word` may be one of a language.
fn is_spelt(word: &[u8]) -> bool {
    let is_small =
        word.iter().skip(1).all(|byte| byte.is_ascii_lowercase() || b".:!?".contains(byte));
    word.len() > 1
        && word[0].is_ascii_alphabetic()
        && is_small
        && word.iter().any(|byte| b"aeiouAEIOU".contains(byte))
}

/// Whether the input starts as a board with no header does.
pub fn is_grid_so_far(grammar: &mut Grammar<impl Read>) -> bool {
    let rules = grammar.rules;
    let alphabet = grammar.cells.alphabet.clone();
    let head = grammar.text.scanner.lines.head(0).ok().flatten();
    head.is_some_and(|(head, _)| Grammar::again(head, alphabet, rules).grid(false).is_ok())
}

fn other_format(
    grammar: &mut Grammar<impl Read>,
    head: &[u8],
    is_grid: bool,
    error: ReadError,
) -> ReadError {
    let rules = grammar.rules;
    let mut scanner = Scanner::new(head, false);
    let Ok(Some(first)) = scanner.next() else { return error };
    let numbers: Option<Vec<_>> = iter::once(first.span.clone())
        .chain(scanner.ahead())
        .take(4)
        .map(|span| span.number())
        .collect();
    let mut not_a_title = |found: &str, span: &Span| {
        grammar.text.notices.clear();
        span.error(format_args!(
            "expected {}, found {found}",
            if is_grid { "a board" } else { "a header" }
        ))
    };
    if first.span.text().starts_with(b"SAVEFILE:") {
        return not_a_title("a save file of Simon Tatham's puzzles", &first.span)
            .help("open it there, and copy the game ID from Game > Specific");
    }
    let mut lines =
        head.split(|&byte| byte == b'\n' || byte == b'\r').skip(first.span.line as usize);
    let has_more = lines.any(|line| !line.trim_ascii().is_empty());
    let is_word = first.span.text().first().is_some_and(u8::is_ascii_alphabetic);
    if !is_grid && (has_more || !is_word) && could_be_grid(head, rules) {
        let error =
            if numbers.is_some() { error } else { not_a_title("a row of cells", &first.span) };
        return error.help(NO_HEADER).remedy(Remedy::Grid);
    }
    if !is_grid && is_grid_so_far(grammar) {
        return error.help(NO_HEADER).remedy(Remedy::Grid);
    }
    let is_about_a_cell = matches!(&error, ReadError::Input(error) if matches!(error.cause, Cause::EmptyCell | Cause::Unplayable));
    if !has_more || is_about_a_cell || is_grid && could_be_grid(head, rules) {
        return error;
    }
    match numbers.as_deref() {
        Some([_]) => error.help("the first line looks like a count or a size: delete it, and give each board a header of rows and columns or read it as a grid"),
        Some([_, _]) if is_grid => error.help("the first line looks like a size: delete it, or read it as a header").remedy(Remedy::Headers),
        Some([_, _, 1..=9]) if is_grid => error.help("the first line looks like a header of rows, columns and colours: delete it"),
        Some([rows, columns, 1..=9]) => error.help(format!("the header seems to give the number of colours too: it should be just `{rows} {columns}`")),
        _ => error,
    }
}

/// The input so far and a few more lines, if that is short.
fn head_of(grammar: &mut Grammar<impl Read>) -> Option<Vec<u8>> {
    // A line may end in two bytes, each of which counts.
    grammar.text.scanner.lines.head(4).ok()?.map(|(head, _)| head.to_vec())
}

/// Whether `head` starts a board with no header, in any symbols and sliding either way.
fn could_be_grid(head: &[u8], rules: Rules) -> bool {
    let alphabet = Alphabet { symbols: Symbols::Any, ..Alphabet::default() };
    [Slide::Left, Slide::Right].into_iter().any(|slide| {
        match Grammar::again(head, alphabet.clone(), Rules { slide, ..rules }).grid(true) {
            Err(ReadError::Input(error)) => error.is_cut_short,
            board => board.is_ok(),
        }
    })
}

/// Whether the input is rows of unspaced digits that make a board if each space is an empty cell.
fn has_spaces_for_gaps(grammar: &mut Grammar<impl Read>) -> bool {
    // A line may end in two bytes, each of which counts.
    let head = grammar.text.scanner.lines.head(2 * Board::MAX_SIDE).ok().flatten();
    let Some(text) = head.and_then(|(head, _)| str::from_utf8(head).ok()) else { return false };
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let Some(floor) = lines.last().map(|line| line.trim_end()) else { return false };
    let filled = |line: &&str| format!("{:1$}", line.trim_end(), floor.len()).replace(' ', ".");
    let rows: Vec<String> = lines.iter().map(filled).collect();
    let is_digits = floor.len() > 2 && floor.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    is_digits && lines.iter().any(|line| line.contains(' ')) && Board::from_rows(&rows).is_ok()
}

/// Whether the latest lines that were read have a comment as C has them.
fn has_slashed_comment(grammar: &mut Grammar<impl Read>) -> bool {
    let Ok(Some((head, _))) = grammar.text.scanner.lines.head(0) else { return false };
    let has_comment = |line: &str| {
        let before_comment = line.split('#').next().unwrap_or_default();
        before_comment.split([' ', '\t', ',']).any(|word| word.starts_with("//"))
    };
    // A row is found too long once the next has ended, which the line after that shows.
    String::from_utf8_lossy(head).lines().rev().take(3).any(has_comment)
}

/// Whether the input is a word, and then the start of a grid of another width.
fn has_title(grammar: &mut Grammar<impl Read>) -> bool {
    let Some(head) = head_of(grammar) else { return false };
    let text = String::from_utf8_lossy(&head);
    let Some((title, rest)) = text.trim_start().split_once('\n') else { return false };
    let width = |line: &str| line.trim().chars().count();
    let has_other_width = rest.lines().next().is_some_and(|row| width(row) != width(title));
    let has_word = title.chars().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2;
    let has_rows = rest.trim().lines().count() > 1;
    grammar.text.cases_read == 0
        && has_word
        && has_other_width
        && has_rows
        && could_be_grid(rest.as_bytes(), grammar.rules)
}

fn has_decimals(line: &str) -> bool {
    let is_decimal = |word: &str| {
        word.split_once('.').is_some_and(|(whole, rest)| {
            whole.parse::<i8>().is_ok() && rest.starts_with('0') && rest.parse::<f64>() == Ok(0.0)
        })
    };
    line.split([' ', ',', ';', '[', ']', '"']).any(is_decimal)
}
