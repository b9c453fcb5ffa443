//! The binary files of the solver sgbust: `BGF2`, the width, the height, the smallest group, and
//! then a byte for each cell from the top row, with 0 for an empty one.

use std::{io::Read, num::NonZero};

use super::{
    alphabet::Symbols,
    cells::{Cells, OWN_SYMBOLS},
    format::Format,
    limits::{check_size, no_game, sliding_left},
};
use crate::{
    bubble::game::{Game, Order, Rules},
    text::{Lines, ReadError, Remedy, Span},
};

const MAGIC: &[u8] = b"BGF2";
const HEADER_BYTES: usize = MAGIC.len() + 3;

/// There is no game if the input is not such a file, and then none of it has been taken.
pub fn read(
    lines: &mut Lines<impl Read>,
    cells: &mut Cells,
    format: &Format,
) -> Result<Option<Game>, ReadError> {
    // Byte by byte, so as not to wait for more than a text file's first line.
    for count in 1..=MAGIC.len() {
        if lines.peek(count)? != &MAGIC[..count] {
            return Ok(None);
        }
    }
    let &[_, _, _, _, width, height, smallest] = lines.peek(HEADER_BYTES)? else {
        return Err(Span::of_byte(MAGIC.len(), "")
            .error("expected the header of a .bgf file, found its end"));
    };
    let columns = usize::from(width);
    let rows = usize::from(height);
    let start = Span::of_byte(MAGIC.len(), "");
    let mut rules = format.named_rules().map_err(|error| no_game(&start, error))?;
    check_size(rows, columns, &rules, &start)?;
    if format.firm_smallest_group().is_none() {
        rules.smallest_group = smallest_group(smallest, &rules)?;
    }
    if matches!(cells.alphabet.symbols, Symbols::Standard) {
        let error = Span::of_byte(HEADER_BYTES, "").error(
            "expected colours in a known order, found those of a .bgf file, numbered from 1",
        );
        return Err(error.help(OWN_SYMBOLS).remedy(Remedy::Colours));
    }
    let bytes = &lines.peek(HEADER_BYTES + rows * columns + 1)?[HEADER_BYTES..];
    if bytes.len() != rows * columns {
        let found =
            if bytes.len() > rows * columns { "more".to_owned() } else { bytes.len().to_string() };
        return Err(Span::of_byte(HEADER_BYTES, "").error(format_args!(
            "expected {} cells in this .bgf file, found {found}",
            rows * columns
        )));
    }
    cells.needs_labels = true;
    for (&byte, offset) in bytes.iter().zip(HEADER_BYTES..) {
        let symbol = if byte == 0 { ".".to_owned() } else { byte.to_string() };
        cells.add_symbol(&symbol, Span::of_byte(offset, &symbol))?;
    }
    cells.game(columns, sliding_left(rules), &start).map(Some)
}

fn smallest_group(byte: u8, rules: &Rules) -> Result<NonZero<u16>, ReadError> {
    let span = Span::of_byte(HEADER_BYTES - 1, "");
    let own = NonZero::new(byte.into());
    if rules.order != Order::FREE && own != Some(rules.smallest_group) {
        let expected = rules.smallest_group;
        let error =
            span.error(format_args!("expected a smallest group of {expected}, found {byte}"));
        return Err(error.help("only in free order does a .bgf file bring its own"));
    }
    own.ok_or_else(|| span.error("expected a smallest group of 1 or more, found 0"))
}
