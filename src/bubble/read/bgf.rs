//! The binary files of the solver sgbust: `BGF2`, the width, the height, the smallest group, and
//! then a byte for each cell from the top row, with 0 for an empty one.

use std::io::Read;

use super::{
    alphabet::Symbols,
    cells::{Cells, OWN_SYMBOLS},
};
use crate::{
    bubble::{Board, Slide},
    text::{Lines, ReadError, Remedy, Span},
};

const MAGIC: &[u8] = b"BGF2";
const HEADER_BYTES: usize = MAGIC.len() + 3;

/// There is no board if the input is not such a file, and then none of it has been taken.
pub fn read(lines: &mut Lines<impl Read>, cells: &mut Cells) -> Result<Option<Board>, ReadError> {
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
    let (columns, rows) = (usize::from(width), usize::from(height));
    Board::check_size(rows, columns)
        .map_err(|error| Span::of_byte(MAGIC.len(), "").error(error))?;
    if smallest != 2 {
        let error = Span::of_byte(HEADER_BYTES - 1, "")
            .error(format_args!("expected a smallest group of 2, found {smallest}"));
        return Err(error.help("in every game here, two bubbles are a group"));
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
    cells.board(columns, Slide::Left).map(Some)
}
