//! A board as players see it. It knows no rules.

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use super::{
    area::Area,
    colour::{Census, Colour},
    group::{Group, MAX_SIDE, Place},
    labels::Labels,
};

/// A frame of up to 32 rows by 32 columns, with bubbles of up to ten colours at rest in it.
///
/// As text, a board is its rows, in digits or initials, with `.` for an empty cell and white space
/// between rows.
///
/// ```
/// use dropsolve::bubble::game::{Board, Colour, Place};
///
/// let board: Board = ".R
///                     GO".parse()?;
/// assert_eq!(board.get(Place::new(2, 1)), Some(Colour::Green));
/// assert_eq!(board.to_string(), ".0\n19");
/// # Ok::<(), dropsolve::bubble::game::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    rows: u8,
    columns: u8,
    /// Row by row from the top.
    cells: Box<[Option<Colour>]>,
    /// Of the cells. Every game and every solver asks for it.
    census: [u16; Colour::COUNT],
    labels: Option<Labels>,
    area: Option<Box<Area>>,
}

impl Board {
    /// The most rows, and the most columns, that a board can have.
    pub const MAX_SIDE: usize = MAX_SIDE;

    /// A board of `cells`, given row by row from the top, `columns` to a row.
    pub fn new(columns: usize, cells: &[Option<Colour>]) -> Result<Self, BoardError> {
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
        let mut census = [0; Colour::COUNT];
        for &colour in cells.iter().flatten() {
            census[colour as usize] += 1;
        }
        Ok(Self {
            rows: rows as u8,
            columns: columns as u8,
            cells: cells.into(),
            census,
            labels: None,
            area: None,
        })
    }

    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), BoardError> {
        let fits = (1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&columns);
        if fits { Ok(()) } else { Err(BoardError::Size { rows, columns }) }
    }

    /// A board from its rows as text, top first.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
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
        Self::new(expected, &cells)
    }

    /// The height of the frame.
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    /// The width of the frame.
    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// The bubble at `place`, if that is in the frame and has one.
    #[inline]
    pub fn get(&self, place: Place) -> Option<Colour> {
        let is_inside =
            (1..=self.rows()).contains(&place.row) && (1..=self.columns()).contains(&place.column);
        if is_inside { self.cells[self.index_of(place)] } else { None }
    }

    /// How many bubbles there are.
    pub fn bubbles(&self) -> usize {
        self.census.iter().sum::<u16>().into()
    }

    /// The group that has the bubble at `place`, however small. It is empty if there is none.
    pub fn group(&self, place: Place) -> Group {
        let mut group = Group::default();
        if let Some(colour) = self.get(place) {
            self.add_joined(place, colour, &mut group);
        }
        group
    }

    /// Shows the colours as `labels` do. They make no difference to play, or to equality.
    #[must_use]
    pub fn with_labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// The labels that the colours have in place of their own names, if they do.
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_ref()
    }

    /// Says where its frame is in a picture. That makes no difference to play, or to equality.
    #[must_use]
    pub fn with_area(self, area: Area) -> Self {
        Self { area: Some(area.into()), ..self }
    }

    /// Where its frame is, if it was read from a picture.
    pub fn area(&self) -> Option<Area> {
        self.area.as_deref().copied()
    }

    /// What `colour` is called on this board.
    pub fn name_of(&self, colour: Colour) -> &str {
        self.labels().map_or(colour.name(), |labels| labels.name(colour))
    }

    pub(crate) fn census(&self) -> Census {
        self.census.map(u32::from)
    }

    /// Whether it has only the contest's five colours.
    pub(crate) fn has_contest_colours(&self) -> bool {
        self.census[Colour::CONTEST.len()..].iter().all(|&count| count == 0)
    }

    /// The bubbles of one column, from the floor up.
    #[inline]
    pub(crate) fn stack(&self, column: usize) -> impl Iterator<Item = (Place, Colour)> {
        let width = self.columns();
        (1..self.rows() + 1).rev().map_while(move |row| {
            let colour = self.cells[(row - 1) * width + column - 1]?;
            Some((Place::new(row, column), colour))
        })
    }

    /// Every cell of the frame, in reading order.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let columns = 1..self.columns() + 1;
        let in_row = move |row| columns.clone().map(move |column| Place::new(row, column));
        (1..self.rows() + 1).flat_map(in_row)
    }

    /// The same frame and labels, with no bubbles.
    pub(super) fn emptied(&self) -> Self {
        let mut board = self.clone();
        board.cells.fill(None);
        board.census.fill(0);
        board
    }

    /// Puts a bubble on the floor or on another.
    pub(super) fn put(&mut self, place: Place, colour: Colour) {
        self.cells[self.index_of(place)] = Some(colour);
        self.census[colour as usize] += 1;
    }

    fn add_joined(&self, place: Place, colour: Colour, group: &mut Group) {
        group.insert(place);
        for next in place.neighbours() {
            if self.get(next) == Some(colour) && !group.contains(next) {
                self.add_joined(next, colour, group);
            }
        }
    }

    /// Where `place` comes in reading order.
    pub(crate) fn index_of(&self, place: Place) -> usize {
        (place.row - 1) * self.columns() + place.column - 1
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns && self.cells == other.cells
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.columns.hash(hasher);
        self.cells.hash(hasher);
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::from_rows(&text.split_whitespace().collect::<Vec<_>>())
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
    #[error("expected 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns, found {rows} by {columns}")]
    Size { rows: usize, columns: usize },
    #[error("row {row}: expected {expected} cells, found {found}")]
    RowLength { row: usize, expected: usize, found: usize },
    #[error("row {row}, column {column}: expected a digit, an initial or `.`, found {found:?}")]
    Symbol { row: usize, column: usize, found: char },
    #[error("the bubble at row {row}, column {column} floats over an empty cell")]
    Floating { row: usize, column: usize },
}
