//! A board as players see it, and the moves made on it.

use std::{fmt, str::FromStr};

use super::{
    Colour, Rules, Scoring, Slide,
    legend::{Labels, Legend},
};

/// A frame of up to 16 rows by 32 columns, with bubbles at rest in it.
///
/// Rows count from 1 at the top and columns from 1 at the left. As text, a board is its rows, in
/// digits or initials, with `.` for an empty cell and white space between rows.
///
/// ```
/// use dropsolve::bubble::{Board, Colour};
///
/// let board: Board = ".R
///                     GR".parse()?;
/// assert_eq!(board.get(2, 1), Some(Colour::Green));
/// assert_eq!(board.to_string(), ".0\n10");
/// # Ok::<(), dropsolve::bubble::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    columns: u8,
    slide: Slide,
    /// Row by row from the top.
    cells: Box<[Option<Colour>]>,
    pub(super) legend: Legend,
}

impl Board {
    /// The most rows that a board can have.
    pub const MAX_ROWS: usize = 16;
    /// The most columns that a board can have.
    pub const MAX_COLUMNS: usize = 32;
    /// The side of the largest square board.
    pub const MAX_SIDE: usize = 16;

    /// A board of `cells`, given row by row from the top, `columns` to a row.
    pub fn new(columns: usize, cells: &[Option<Colour>], slide: Slide) -> Result<Self, BoardError> {
        let rows = cells.len().div_ceil(columns.max(1));
        Self::check_size(rows, columns)?;
        if cells.len() != rows * columns {
            let found = cells.len() % columns;
            return Err(BoardError::RowLength { row: rows, expected: columns, found });
        }
        let mut stacked = cells.iter().zip(&cells[columns..]);
        if let Some(at) = stacked.position(|(cell, below)| cell.is_some() && below.is_none()) {
            return Err(BoardError::Floating { row: at / columns + 1, column: at % columns + 1 });
        }
        let board = Self {
            rows: rows as u8,
            columns: columns as u8,
            slide,
            cells: cells.into(),
            legend: Legend::default(),
        };
        let is_empty = |x: usize| board.get(rows, board.column_at(x)).is_none();
        match (1..columns).find(|&x| is_empty(x - 1) && !is_empty(x)) {
            Some(x) => Err(BoardError::OpenColumn { column: board.column_at(x - 1), slide }),
            None => Ok(board),
        }
    }

    pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), BoardError> {
        let fits =
            (1..=Self::MAX_ROWS).contains(&rows) && (1..=Self::MAX_COLUMNS).contains(&columns);
        if fits { Ok(()) } else { Err(BoardError::Size { rows, columns }) }
    }

    /// A board from its rows as text, top first.
    pub fn from_rows(rows: &[impl AsRef<str>], slide: Slide) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut cells = Vec::new();
        for (text, row) in rows.iter().zip(1..) {
            for (found, column) in text.as_ref().chars().zip(1..) {
                match Colour::from_symbol(found) {
                    None if found != '.' => return Err(BoardError::Symbol { row, column, found }),
                    cell => cells.push(cell),
                }
            }
            if cells.len() != row * expected {
                let found = cells.len() - (row - 1) * expected;
                return Err(BoardError::RowLength { row, expected, found });
            }
        }
        Self::new(expected, &cells, slide)
    }

    /// The height of the frame.
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The width of the frame.
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// Which way columns move when one empties.
    pub fn slide(&self) -> Slide {
        self.slide
    }

    /// The bubble at a cell, if the cell is in the frame and has one.
    pub fn get(&self, row: usize, column: usize) -> Option<Colour> {
        let is_inside = (1..=self.rows()).contains(&row) && (1..=self.columns()).contains(&column);
        is_inside.then(|| self.cells[(row - 1) * self.columns() + column - 1])?
    }

    /// Shows the colours as `labels` do. They make no difference to play, or to equality.
    #[must_use]
    pub fn with_labels(mut self, labels: Labels) -> Self {
        self.legend.labels = Some(labels);
        self
    }

    /// The labels that the colours have in place of their own names, if they do.
    pub fn labels(&self) -> Option<&Labels> {
        self.legend.labels.as_ref()
    }

    /// What `colour` is called on this board.
    pub fn name_of(&self, colour: Colour) -> &str {
        self.labels().map_or(colour.name(), |labels| labels.name(colour))
    }

    /// The rules that `rules` come to here: a game ID chooses between Tatham's two scorings.
    pub fn rules_under(&self, rules: Rules) -> Rules {
        let is_other = rules.scoring == Scoring::Tatham && self.legend.has_first_scoring;
        if is_other { Rules::new(rules.order, Scoring::Tatham1) } else { rules }
    }

    /// How many bubbles each colour has.
    pub(super) fn census(&self) -> [u32; 5] {
        let mut counts = [0; 5];
        self.cells.iter().flatten().for_each(|&colour| counts[colour as usize] += 1);
        counts
    }

    /// For each colour, whether two of its bubbles touch.
    pub(super) fn colours_with_groups(&self) -> [bool; 5] {
        let beside = self.cells.chunks(self.columns()).flat_map(|row| row.iter().zip(&row[1..]));
        let stacked = self.cells.iter().zip(&self.cells[self.columns()..]);
        let mut has_group = [false; 5];
        beside.chain(stacked).for_each(|(one, other)| {
            if let Some(colour) = *one {
                has_group[colour as usize] |= one == other;
            }
        });
        has_group
    }

    /// Takes these bubbles away. The rest fall, and columns slide.
    pub(super) fn remove(&mut self, group: &[(usize, usize)]) {
        for &(row, column) in group {
            *self.cell_mut(row, column) = None;
        }
        let mut columns_kept = 0;
        for x in 0..self.columns() {
            let from = self.column_at(x);
            let to = self.column_at(columns_kept);
            let mut height = 0;
            for row in (1..=self.rows()).rev() {
                if let Some(colour) = self.cell_mut(row, from).take() {
                    *self.cell_mut(self.rows() - height, to) = Some(colour);
                    height += 1;
                }
            }
            columns_kept += usize::from(height > 0);
        }
    }

    fn cell_mut(&mut self, row: usize, column: usize) -> &mut Option<Colour> {
        &mut self.cells[(row - 1) * self.columns() + column - 1]
    }

    /// The column that is `x` places from the wall that columns slide towards.
    pub(super) fn column_at(&self, x: usize) -> usize {
        match self.slide {
            Slide::Right => self.columns() - x,
            Slide::Left => x + 1,
        }
    }
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads a board that slides right.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::from_rows(&text.split_whitespace().collect::<Vec<_>>(), Slide::Right)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |row: &[Option<Colour>]| -> String {
            row.iter().map(|cell| cell.map_or('.', Colour::digit)).collect()
        };
        f.write_str(&self.cells.chunks(self.columns()).map(text).collect::<Vec<_>>().join("\n"))
    }
}

/// Cells that do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    #[error(
        "expected 1 to {} rows and 1 to {} columns, found {rows} by {columns}",
        Board::MAX_ROWS,
        Board::MAX_COLUMNS
    )]
    Size { rows: usize, columns: usize },
    #[error("row {row}: expected {expected} cells, found {found}")]
    RowLength { row: usize, expected: usize, found: usize },
    #[error("row {row}, column {column}: expected 0 to 4, R G B Y P or `.`, found {found:?}")]
    Symbol { row: usize, column: usize, found: char },
    #[error("the bubble at row {row}, column {column} floats over an empty cell")]
    Floating { row: usize, column: usize },
    #[error("column {column} is empty, so the columns beside it would have slid {slide}")]
    OpenColumn { column: usize, slide: Slide },
}

/// One group broken. It is named by one of its cells, on the board as it stands before the move.
///
/// Solutions, hints and lists of legal moves all name a group by the same cell: its lowest, in the
/// column nearest the wall that columns slide to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The cell's row, from 1 at the top of the frame.
    pub row: u8,
    /// The cell's column, from 1 at the left of the frame.
    pub column: u8,
    /// The group's colour.
    pub colour: Colour,
    /// How many bubbles break.
    pub size: u16,
    /// What they score.
    pub points: i32,
}
