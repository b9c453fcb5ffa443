//! Bad input, and things about good input that a person should be told.

use std::{fmt, io, ops::Range};

use crate::wording::count;

/// Why a reader stopped.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are not valid input.
    #[error(transparent)]
    Input(Box<InputError>),
}

impl ReadError {
    /// Adds advice, in place of any that there was.
    pub(crate) fn help(self, advice: impl Into<String>) -> Self {
        self.edit(|error| {
            error.help = Some(advice.into());
            error.remedy = None;
        })
    }

    pub(crate) fn remedy(self, remedy: Remedy) -> Self {
        self.edit(|error| error.remedy = Some(remedy))
    }

    pub(crate) fn because(self, cause: Cause) -> Self {
        self.edit(|error| error.cause = cause)
    }

    pub(crate) fn in_case(self, case: u64) -> Self {
        self.edit(|error| error.case = case)
    }

    pub(crate) fn cut_short(self) -> Self {
        self.edit(|error| error.is_cut_short = true)
    }

    fn edit(mut self, change: impl FnOnce(&mut InputError)) -> Self {
        if let Self::Input(error) = &mut self {
            change(error);
        }
        self
    }
}

/// Invalid input: where it is, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}, case {case}: {message}")]
#[non_exhaustive]
pub struct InputError {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The case being read, from 1.
    pub case: u64,
    /// What was expected, and what was found.
    pub message: String,
    /// What kind of fault that is, for a program to go by.
    pub cause: Cause,
    /// A likely way out.
    pub help: Option<String>,
    /// The setting that goes with `help`, for a front end to name in its own terms.
    pub remedy: Option<Remedy>,
    /// Whether nothing is wrong but that the input ends between a good header and the end of its case.
    pub is_cut_short: bool,
    /// The line, shortened and escaped, and the bytes of it that are wrong.
    pub excerpt: Option<(String, Range<usize>)>,
}

/// The kind of an [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The text is not laid out as the format is, in some way that none of the others names.
    Layout,
    /// The bytes are not text.
    Encoding,
    /// A size, a length or a number of colours is past a limit.
    Size,
    /// A symbol is not a piece or a colour.
    Symbol,
    /// A case has too few or too many values.
    Count,
    /// One row of a board has too few or too many cells.
    #[allow(missing_docs)]
    RowLength { row: usize },
    /// A table has a cell with no value.
    EmptyCell,
    /// The board can't be played under the rules.
    Unplayable,
}

/// Another way to read, under which refused input would probably make sense.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// As one board with no header.
    Grid,
    /// As boards with no header, and blank lines between them.
    Grids,
    /// With the board's own symbols named as colours, or in free order.
    Colours,
    /// With just these symbols named as the colours.
    TheseColours(String),
    /// With 0 as the mark for an empty cell, or else with these symbols named as the colours.
    EmptyZeros(String),
    /// As boards with headers.
    Headers,
    /// With columns that slide left.
    SlideLeft,
    /// With columns that slide right.
    SlideRight,
    /// As hands for this pit.
    #[allow(missing_docs)]
    Pit { width: usize, height: usize },
    /// With columns that don't slide.
    SlideNone,
    /// Under a game that is named.
    Game,
}

/// Something in the input that was skipped or guessed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Notice {
    /// A line above the first case was skipped.
    Title { line: u64, text: String },
    /// A board with no header had this size.
    GridSize { rows: usize, columns: usize },
    /// There is more after the closing zeros.
    TrailingData { line: u64 },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title { line, text } => write!(f, "skipped line {line} as a title: {text}"),
            Self::GridSize { rows, columns } => {
                let rows = count(*rows, "row");
                let columns = count(*columns, "column");
                write!(f, "read a board of {rows} and {columns}")
            }
            Self::TrailingData { line } => {
                write!(f, "ignored the data after the closing zeros, from line {line} on")
            }
        }
    }
}
