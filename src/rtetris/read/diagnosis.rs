//! What a header was probably meant to be, once it has failed to read.

use crate::{
    rtetris::Pit,
    text::{Header, ReadError, Remedy},
};

/// `error` is that `header` is not for the `expected` pit.
pub fn other_pit(header: &Header<3>, expected: Pit, error: ReadError) -> ReadError {
    let [_, width, height] = header.values;
    if header.spans[0].line != header.spans[2].line {
        return error.help("a case starts with its number of pieces, the width and the height");
    }
    let is_swapped = (height, width) == (expected.width(), expected.height());
    let remedy = Remedy::Pit { width, height };
    match Pit::new(width, height) {
        Ok(_) if is_swapped => {
            error.help("width and height may be swapped, or this is another pit").remedy(remedy)
        }
        Ok(_) => error.help("one run uses one pit").remedy(remedy),
        Err(why) => error.help(format!("that pit is not supported: {why}")),
    }
}
