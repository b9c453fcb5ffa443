//! Where a board is in a picture.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{board::Board, group::Place};

/// A rectangle of pixels. Written `WIDTHxHEIGHT+LEFT+TOP`, as in `600x400+20+80`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an area, with `width`, `height`, `left` and `top`")]
#[allow(missing_docs)]
pub struct Area {
    pub width: usize,
    pub height: usize,
    pub left: usize,
    pub top: usize,
}

/// A point of a picture, from 0 at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Pixel {
    pub x: usize,
    pub y: usize,
}

impl Board {
    /// The pixel to tap for a cell, if the board is from a picture: its middle.
    pub fn pixel_of(&self, place: Place) -> Option<Pixel> {
        let Area { width, height, left, top } = self.area()?;
        let middle = |start: usize, length: usize, cell: usize, cells: usize| {
            (start as f64 + length as f64 * (cell as f64 - 0.5) / cells as f64) as usize
        };
        Some(Pixel {
            x: middle(left, width, place.column, self.columns()),
            y: middle(top, height, place.row, self.rows()),
        })
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}+{}+{}", self.width, self.height, self.left, self.top)
    }
}
