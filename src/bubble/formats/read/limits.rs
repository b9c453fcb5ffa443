//! What the rules being read for allow a file to have.

use crate::{
    bubble::game::{Board, Colour, Order, Rules, Slide, VariantError},
    text::{Cause, ReadError, Remedy, Span},
};

/// In a fixed order, a taller board is more likely a misread one.
const MOST_ROWS_IN_ORDER: usize = 16;

pub fn most_rows(rules: &Rules) -> usize {
    if rules.order == Order::FREE { Board::MAX_SIDE } else { MOST_ROWS_IN_ORDER }
}

pub fn most_colours(rules: &Rules) -> usize {
    if rules.order == Order::FREE { Colour::ALL.len() } else { Colour::CONTEST.len() }
}

/// Refuses a size that was given at `span`, unless it fits.
pub fn check_size(
    rows: usize,
    columns: usize,
    rules: &Rules,
    span: &Span,
) -> Result<(), ReadError> {
    let most_rows = most_rows(rules);
    if (1..=most_rows).contains(&rows) && (1..=Board::MAX_SIDE).contains(&columns) {
        return Ok(());
    }
    let expected = format!("1 to {most_rows} rows and 1 to {} columns", Board::MAX_SIDE);
    Err(span
        .error(format_args!("expected {expected}, found {rows} by {columns}"))
        .because(Cause::Size))
}

/// Refuses the board that starts at `span`, as its rules would be a guess.
pub fn no_game(span: &Span, error: VariantError) -> ReadError {
    span.error(error).help("the best play depends on the game").remedy(Remedy::Game)
}

/// The rules for a board from a program whose columns slide left, if they slide at all.
pub fn sliding_left(mut rules: Rules) -> Rules {
    if rules.slide != Slide::None {
        rules.slide = Slide::Left;
    }
    rules
}
