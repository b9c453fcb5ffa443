//! What reading a picture comes to: a board, or why there is none.

use std::io;

use super::{
    artwork::Artwork,
    framing::{Area, Size},
};
use crate::bubble::game::{Board, Place};

/// The most pixels that a picture may have. An 8K screen has 33 million.
pub const MAX_PIXELS: usize = 40_000_000;
/// The most that either side may have.
pub(super) const MAX_SIDE: usize = 16_384;
/// The longest that a file may be.
pub(super) const MAX_MEBIBYTES: usize = 128;

/// A board as it was read from a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Screenshot {
    /// It has no empty row at the top, or empty column at a side. Its labels name the colours.
    pub board: Board,
    /// Where in the picture it is.
    pub area: Area,
    /// How it looks there.
    pub artwork: Artwork,
}

/// Why a picture gave no board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PictureError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("expected a picture saved as PNG, JPEG or WebP")]
    OtherFormat,
    #[error("the {format} file is cut short or damaged: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error("expected a picture file of at most {MAX_MEBIBYTES} MiB")]
    LongFile,
    #[error(
        "expected a picture of at most {} million pixels and {MAX_SIDE} a side, found {width} by {height}",
        MAX_PIXELS / 1_000_000
    )]
    TooManyPixels { width: usize, height: usize },
    #[error("the area {crop} is not inside the picture, which is {width} by {height}")]
    CropOutside { crop: Area, width: usize, height: usize },
    #[error("found no board in the picture")]
    NoBoard,
    #[error("expected a board of at most 32 rows and 32 columns, found {found} at {area}")]
    LargeBoard { found: Size, area: Area },
    #[error("expected a board of {expected}, rows first, found {found} at {area}")]
    OtherSize { expected: Size, found: Size, area: Area },
    /// `guess` is the likeliest board, for a person to correct, and `places` are its cells in doubt.
    /// If all that is in doubt `is_outside` that board, then framing it with its own size settles it.
    #[error("{}", in_doubt(*doubt, places))]
    InDoubt { doubt: Doubt, places: Vec<Place>, is_outside: bool, guess: Box<Screenshot> },
}

/// What makes a reading uncertain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Doubt {
    #[error("the board seems to go on past the edge of the picture, or behind something")]
    Cut,
    #[error("more of the board seems to be under or beyond something that lies next to the cell")]
    Hidden,
    #[error(
        "the cell looks empty, but has a bubble above it, as if the picture was taken mid-move"
    )]
    Gap,
    #[error("the column looks empty, but this game would have closed it")]
    OpenColumn,
    #[error("the cell could be a bubble, or part of the background")]
    Background,
    #[error("the cell is nearly of another's colour, and may only be highlighted")]
    Shade,
    #[error("the cell is unlike the other bubbles, and may be selected or covered")]
    Odd,
    #[error("the cell is of an eleventh colour")]
    ManyColours,
}

fn in_doubt(doubt: Doubt, places: &[Place]) -> String {
    match places {
        [] => doubt.to_string(),
        [Place { row, column }] => format!("row {row}, column {column}: {doubt}"),
        [Place { row, column }, rest @ ..] => {
            format!("row {row}, column {column}, and {} more: {doubt}", rest.len())
        }
    }
}
