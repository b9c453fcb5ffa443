//! What a file was probably meant to be, once it has failed to read. Nothing here changes what is
//! accepted.

use std::io::Read;

use super::grammar::Grammar;
use crate::{
    bubble::{Board, Slide},
    text::{ReadError, Remedy},
};

pub const NO_HEADER: &str = "this looks like a board with no header";

pub fn diagnose(grammar: &mut Grammar<impl Read>, is_grid: bool, error: ReadError) -> ReadError {
    let ([rows, columns], cells) = (grammar.size.unwrap_or_default(), &grammar.cells.cells);
    let (other, remedy) = match grammar.slide {
        Slide::Right => (Slide::Left, Remedy::SlideLeft),
        Slide::Left => (Slide::Right, Remedy::SlideRight),
    };
    let is_whole = cells.len() == rows * columns;
    if is_whole
        && Board::new(columns, cells, grammar.slide).is_err()
        && Board::new(columns, cells, other).is_ok()
    {
        return error.help(format!("columns may slide {other} in this game")).remedy(remedy);
    }
    if is_grid {
        let has_header = [rows, columns] == [2, 2] && !is_whole;
        return if has_header {
            error.help("the first line may be a header").remedy(Remedy::Headers)
        } else {
            error
        };
    }
    let is_first_row =
        matches!(&error, ReadError::Input(error) if error.message.contains("in row 1,"));
    if is_first_row && cells.len() == rows {
        return error.help(format!(
            "rows and columns look swapped: the header is rows first, `{columns} {rows}`"
        ));
    }
    if grammar.text.cases_read == 0 && is_grid_so_far(grammar) {
        return error.help(NO_HEADER).remedy(Remedy::Grid);
    }
    error
}

/// Whether the lines read so far are a board with no header.
pub fn is_grid_so_far(grammar: &mut Grammar<impl Read>) -> bool {
    let slide = grammar.slide;
    let head = grammar.text.scanner.lines.head(0).ok().flatten();
    head.is_some_and(|(head, _)| Grammar::new(head, false, slide).grid().is_ok())
}
