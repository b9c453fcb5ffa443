//! What a person can say about where a board is in a picture.

use std::{fmt, str::FromStr};

pub use crate::bubble::game::Area;
use crate::bubble::game::{Board, Slide};

/// Settles where the board is. By default it is looked for everywhere, at any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Framing {
    /// The rows and columns of the board. A part-played one may fill fewer.
    pub size: Option<Size>,
    /// The only part of the picture to look at.
    pub crop: Option<Area>,
    /// How the game closes an empty column, if the game is known.
    pub slide: Option<Slide>,
}

/// Rows and columns. Written in that order, as in `10x15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Area {
    pub(super) fn scaled(self, factor: f32) -> Self {
        let [width, height, left, top] =
            [self.width, self.height, self.left, self.top].map(|it| (it as f32 * factor) as usize);
        Self { width, height, left, top }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.left < other.left + other.width
            && other.left < self.left + self.width
            && self.top < other.top + other.height
            && other.top < self.top + self.height
    }
}

/// Text that is not a [`Size`], or not an [`Area`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct FramingError(&'static str);

impl FromStr for Size {
    type Err = FramingError;

    fn from_str(text: &str) -> Result<Self, FramingError> {
        let [rows, columns] = pair(text, &TIMES)
            .filter(|&[rows, columns]| Board::check_size(rows, columns).is_ok())
            .ok_or(FramingError("rows and then columns, each from 1 to 32, such as 10x15"))?;
        Ok(Self { rows, columns })
    }
}

impl FromStr for Area {
    type Err = FramingError;

    fn from_str(text: &str) -> Result<Self, FramingError> {
        let parse = || {
            let (size, corner) = text.split_once('+')?;
            let [width, height] = pair(size, &TIMES).filter(|sides| !sides.contains(&0))?;
            let [left, top] = pair(corner, &['+'])?;
            Some(Self { width, height, left, top })
        };
        parse().ok_or(FramingError("WIDTHxHEIGHT+LEFT+TOP in pixels, such as 600x400+20+80"))
    }
}

const TIMES: [char; 3] = ['x', 'X', '×'];

fn pair(text: &str, separators: &[char]) -> Option<[usize; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
