//! Programs often write 0 for an empty cell, and 0 is a colour too.

use super::{alphabet::Symbols, cells::Cells};
use crate::{
    bubble::game::{Board, Game, Rules, Slide},
    text::{ReadError, Remedy},
};

/// Refuses a board in free order whose zeros lie just where empty cells would, unless the user has
/// said what they are.
pub fn check(cells: &Cells, columns: usize, rules: Rules) -> Result<(), ReadError> {
    let is_open = matches!(cells.alphabet.symbols, Symbols::Any) && cells.alphabet.empty.is_none();
    let symbols = cells.first_characters();
    let Some(first_zero) = symbols.iter().position(|&symbol| symbol == Some('0')) else {
        return Ok(());
    };
    // A board that has another mark for empty cells has no need of this one.
    let has_other_mark = symbols.contains(&None);
    if !is_open || has_other_mark || symbols.len() == columns {
        return Ok(());
    }
    let unless_zero = |(&cell, &symbol)| Option::filter(cell, |_| symbol != Some('0'));
    let emptied: Vec<_> = cells.cells.iter().zip(&symbols).map(unless_zero).collect();
    let Ok(board) = Board::new(columns, &emptied) else { return Ok(()) };
    let can_slide = |slide| Game::new(board.clone(), Rules { slide, ..rules }).is_ok();
    if board.bubbles() == 0 || ![rules.slide, Slide::Left, Slide::Right].into_iter().any(can_slide)
    {
        return Ok(());
    }
    let message = "expected a colour, found zeros that lie just where empty cells would";
    let advice = "say whether 0 stands for an empty cell, which is usually `.`, or for a colour";
    let remedy = Remedy::EmptyZeros(cells.symbols());
    Err(cells.span(first_zero).error(message).help(advice).remedy(remedy))
}
