//! The rules played out on a plain grid of cells, with none of the search's bit tricks.

use std::cmp::Reverse;

use super::{Board, Colour, Move, Rules};

/// A game in progress. It is plain and obvious, to replay solutions and to draw them.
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

    /// A move for each group that may be broken now, in the reading order of the groups.
    pub fn legal_moves(&self) -> Vec<Move> {
        let due = self.colour_due();
        let mut seen = CellSet::default();
        let mut moves = Vec::new();
        for cell in self.cells() {
            if let Some(colour) = self.board.get(cell.0, cell.1)
                && due.is_none_or(|due| due == colour)
                && self.matching_neighbours(cell).next().is_some()
                && !seen.contains(cell)
            {
                let group = self.unseen_group(cell, &mut seen);
                moves.push(self.move_at(self.name_of(&group), colour, group.len()));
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
        match self.board.get(row, column) {
            Some(_) => self.unseen_group((row, column), &mut CellSet::default()),
            None => Vec::new(),
        }
    }

    /// Breaks the group at a cell, or says which rule forbids it and leaves the game as it was.
    pub fn play(&mut self, row: usize, column: usize) -> Result<Move, IllegalMove> {
        let colour = self.board.get(row, column).ok_or(IllegalMove::NoBubble)?;
        let group = self.group(row, column);
        if group.len() < 2 {
            return Err(IllegalMove::LoneBubble);
        }
        if let Some(due) = self.colour_due().filter(|&due| due != colour) {
            return Err(IllegalMove::OutOfOrder { due, found: colour });
        }
        let played = self.move_at((row, column), colour, group.len());
        self.points += played.points;
        self.board.remove(&group);
        Ok(played)
    }

    /// The total, with any bonus or penalty for what is left, once no group remains.
    pub fn final_score(&self) -> Option<i32> {
        let is_over = !self.board.colours_with_groups().contains(&true);
        is_over.then(|| self.points + self.rules.scoring.formula().ending(self.board.census()))
    }

    /// The cell that a [`Move`] names `group` by.
    pub(super) fn name_of(&self, group: &[(usize, usize)]) -> (usize, usize) {
        let wall = self.board.column_at(0);
        let cell = group.iter().min_by_key(|&&(row, column)| (column.abs_diff(wall), Reverse(row)));
        *cell.expect("a group has bubbles")
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.board.columns();
        let cells_in = move |row| (1..=columns).map(move |column| (row, column));
        (1..=self.board.rows()).flat_map(cells_in)
    }

    /// The colour that a fixed order insists on.
    fn colour_due(&self) -> Option<Colour> {
        let order = self.rules.order.colours()?;
        let has_group = self.board.colours_with_groups();
        order.into_iter().find(|&colour| has_group[colour as usize])
    }

    fn move_at(&self, (row, column): (usize, usize), colour: Colour, size: usize) -> Move {
        let points = self.rules.scoring.formula().points(size as u32);
        Move { row: row as u8, column: column as u8, colour, size: size as u16, points }
    }

    /// The group of the bubble at `start`, which is then all `seen`.
    fn unseen_group(&self, start: (usize, usize), seen: &mut CellSet) -> Vec<(usize, usize)> {
        let mut group = vec![start];
        seen.insert(start);
        let mut explored = 0;
        while let Some(&cell) = group.get(explored) {
            group.extend(self.matching_neighbours(cell).filter(|&next| seen.insert(next)));
            explored += 1;
        }
        group
    }

    fn matching_neighbours(&self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let (row, column) = cell;
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        around
            .into_iter()
            .filter(move |&(r, c)| self.board.get(r, c) == self.board.get(row, column))
    }
}

/// A bit for each column of each row.
#[derive(Default)]
struct CellSet([u32; Board::MAX_ROWS]);

impl CellSet {
    fn contains(&self, (row, column): (usize, usize)) -> bool {
        self.0[row - 1] >> (column - 1) & 1 == 1
    }

    /// Returns whether the cell is new.
    fn insert(&mut self, (row, column): (usize, usize)) -> bool {
        let is_new = !self.contains((row, column));
        self.0[row - 1] |= 1 << (column - 1);
        is_new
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
