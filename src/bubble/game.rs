//! The rules played out on a plain grid of cells, with none of the search's bit tricks.

use std::collections::HashSet;

use super::{Board, Colour, Move, Rules};

/// A game in progress. It is slow and obvious, to replay solutions and to draw them.
///
/// ```
/// use dropsolve::bubble::{Game, Rules};
///
/// // G R      . G
/// // G R  ->  . G  ->  empty
/// let mut game = Game::new("GR GR".parse()?, Rules::default());
/// assert!(game.play(1, 1).is_err(), "red goes first");
/// game.play(1, 2)?;
/// game.play(1, 2)?;
/// assert_eq!(game.final_score(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    rules: Rules,
    points: i32,
}

impl Game {
    /// A game that starts from `board`.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { rules: board.rules_under(rules), board, points: 0 }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The points of the moves so far, with no bonus or penalty.
    pub fn points(&self) -> i32 {
        self.points
    }

    /// A move for each group that may be broken now, named by its first cell in reading order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let (mut moves, mut seen) = (Vec::new(), HashSet::new());
        for (row, column) in self.cells() {
            if !seen.contains(&(row, column)) {
                seen.extend(self.group(row, column));
                moves.extend(self.clone().play(row, column));
            }
        }
        moves
    }

    /// As [`Game::play`], at the cell that `chosen` names. The move returned is the one made.
    pub fn play_move(&mut self, chosen: Move) -> Result<Move, IllegalMove> {
        self.play(chosen.row.into(), chosen.column.into())
    }

    /// The `(row, column)` of every bubble joined to this one by its own colour, itself included.
    pub fn group(&self, row: usize, column: usize) -> Vec<(usize, usize)> {
        let mut group = Vec::from_iter(self.board.get(row, column).map(|_| (row, column)));
        let mut explored = 0;
        while let Some(&cell) = group.get(explored) {
            for neighbour in self.matching_neighbours(cell) {
                if !group.contains(&neighbour) {
                    group.push(neighbour);
                }
            }
            explored += 1;
        }
        group
    }

    /// Breaks the group at a cell, or says which rule forbids it and leaves the game as it was.
    pub fn play(&mut self, row: usize, column: usize) -> Result<Move, IllegalMove> {
        let colour = self.board.get(row, column).ok_or(IllegalMove::NoBubble)?;
        let group = self.group(row, column);
        if group.len() < 2 {
            return Err(IllegalMove::LoneBubble);
        }
        let mut order = self.rules.order.colours().into_iter().flatten();
        if let Some(due) = order.find(|&due| self.has_group(due)).filter(|&due| due != colour) {
            return Err(IllegalMove::OutOfOrder { due, found: colour });
        }
        let points = self.rules.scoring.formula().points(group.len() as u32);
        self.points += points;
        self.board = self.without(&group);
        Ok(Move { row: row as u8, column: column as u8, colour, size: group.len() as u16, points })
    }

    /// The total, with any bonus or penalty for what is left, once no group remains.
    pub fn final_score(&self) -> Option<i32> {
        let left = Colour::ALL.map(|colour| self.cells_of(colour).count() as u32);
        let is_over = !Colour::ALL.into_iter().any(|colour| self.has_group(colour));
        is_over.then(|| self.points + self.rules.scoring.formula().ending(left))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.board.columns();
        let cells_in = move |row| (1..=columns).map(move |column| (row, column));
        (1..=self.board.rows()).flat_map(cells_in)
    }

    fn cells_of(&self, colour: Colour) -> impl Iterator<Item = (usize, usize)> {
        self.cells().filter(move |&(row, column)| self.board.get(row, column) == Some(colour))
    }

    fn has_group(&self, colour: Colour) -> bool {
        self.cells_of(colour).any(|cell| self.matching_neighbours(cell).next().is_some())
    }

    fn matching_neighbours(&self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let (row, column) = cell;
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        around
            .into_iter()
            .filter(move |&(r, c)| self.board.get(r, c) == self.board.get(row, column))
    }

    /// The board once `group` has gone, bubbles have fallen and columns have slid.
    fn without(&self, group: &[(usize, usize)]) -> Board {
        let (board, rows, columns) = (&self.board, self.board.rows(), self.board.columns());
        let stack_in = |column| -> Vec<Colour> {
            let kept = (1..=rows).rev().filter(|&row| !group.contains(&(row, column)));
            kept.filter_map(|row| board.get(row, column)).collect()
        };
        let stacks = (0..columns).map(|x| stack_in(board.column_at(x)));
        let mut cells = vec![None; rows * columns];
        for (x, stack) in stacks.filter(|stack| !stack.is_empty()).enumerate() {
            for (height, colour) in stack.into_iter().enumerate() {
                cells[(rows - 1 - height) * columns + board.column_at(x) - 1] = Some(colour);
            }
        }
        board.with_cells(cells)
    }
}

/// The rule that a move breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("there is no bubble there")]
    NoBubble,
    #[error("the bubble has no neighbour of its colour")]
    LoneBubble,
    #[error("the group is {found}, but {due} has a group and must go first")]
    OutOfOrder { due: Colour, found: Colour },
}
