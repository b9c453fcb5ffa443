//! Any game of the family as `docs/rules.md` words it, solved by trying everything.

use std::collections::HashMap;

/// From the left, each from the bottom.
pub type Columns = Vec<Vec<u8>>;
type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Rules {
    /// Colours from first to last, or none for free play.
    pub order: Option<Vec<u8>>,
    pub smallest: usize,
    pub slides: bool,
    pub scoring: Scoring,
    pub goal: Goal,
}

#[derive(Clone, Debug)]
pub enum Scoring {
    Named(&'static str),
    /// Polynomials are their coefficients, the constant first.
    Own {
        points: Vec<i32>,
        penalty: Vec<i32>,
        bonus: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Score,
    MustClear,
    FewestMoves,
}

fn value(coefficients: &[i32], n: i32) -> i32 {
    coefficients.iter().zip(0..).map(|(factor, power)| factor * n.pow(power)).sum()
}

/// Moves the bubbles that are joined to a cell from `left` to `group`.
fn flood(left: &mut [Vec<Option<u8>>], (x, y): Cell, colour: u8, group: &mut Vec<Cell>) {
    let cell = left.get_mut(x).and_then(|column| column.get_mut(y));
    if cell.and_then(|cell| cell.take_if(|own| *own == colour)).is_some() {
        group.push((x, y));
        for next in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            flood(left, next, colour, group);
        }
    }
}

impl Rules {
    pub fn legal_groups(&self, board: &Columns) -> Vec<Vec<Cell>> {
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        let mut left: Vec<Vec<_>> =
            board.iter().map(|column| column.iter().copied().map(Some).collect()).collect();
        for (x, column) in board.iter().enumerate() {
            for (y, &colour) in column.iter().enumerate() {
                let mut group = Vec::new();
                flood(&mut left, (x, y), colour, &mut group);
                if group.len() >= self.smallest {
                    groups.push(group);
                }
            }
        }
        let colour = |group: &Vec<Cell>| board[group[0].0][group[0].1];
        let mut order = self.order.iter().flatten();
        if let Some(&due) = order.find(|&&due| groups.iter().any(|group| colour(group) == due)) {
            groups.retain(|group| colour(group) == due);
        }
        groups
    }

    pub fn without(&self, board: &Columns, group: &[Cell]) -> Columns {
        let kept = |x: usize| (0..board[x].len()).filter(move |&y| !group.contains(&(x, y)));
        let columns = (0..board.len()).map(|x| kept(x).map(|y| board[x][y]).collect::<Vec<_>>());
        columns.filter(|column| !self.slides || !column.is_empty()).collect()
    }

    /// Where moves are counted, each is worth minus one.
    pub fn points(&self, size: usize) -> i32 {
        let size = size as i32;
        match &self.scoring {
            _ if self.goal == Goal::FewestMoves => -1,
            Scoring::Own { points, .. } => value(points, size),
            Scoring::Named("breaker") => size * (size - 1),
            Scoring::Named("samegame" | "jsgames" | "codingame" | "tatham") => (size - 2).pow(2),
            Scoring::Named("tatham1") => (size - 1).pow(2),
            Scoring::Named("popstar") => 5 * size * size,
            Scoring::Named("clear") => size,
            Scoring::Named(other) => panic!("{other} is not a scoring"),
        }
    }

    /// There is none if the goal is missed.
    pub fn ending(&self, board: &Columns) -> Option<i32> {
        let count = |colour| board.iter().flatten().filter(|&&other| other == colour).count();
        let left = board.iter().flatten().count();
        Some(match &self.scoring {
            _ if left > 0 && self.goal != Goal::Score => return None,
            _ if self.goal == Goal::FewestMoves => 0,
            Scoring::Own { bonus, .. } if left == 0 => *bonus,
            Scoring::Own { penalty, .. } => -value(penalty, left as i32),
            Scoring::Named("samegame" | "jsgames" | "codingame") if left == 0 => 1000,
            Scoring::Named("samegame") => {
                -(0..5).map(count).filter(|&n| n > 0).map(|n| self.points(n)).sum::<i32>()
            }
            Scoring::Named("jsgames") => -self.points(left),
            Scoring::Named("popstar") => (2000 - 20 * (left * left) as i32).max(0),
            Scoring::Named(_) => 0,
        })
    }

    /// Tries every move of every position, with no pruning. There is no total if the goal can't be reached.
    pub fn best(&self, board: &Columns, known: &mut HashMap<Columns, Option<i32>>) -> Option<i32> {
        if let Some(&best) = known.get(board) {
            return best;
        }
        let groups = self.legal_groups(board);
        let total = |group: &Vec<Cell>| {
            Some(self.points(group.len()) + self.best(&self.without(board, group), known)?)
        };
        let best = if groups.is_empty() {
            self.ending(board)
        } else {
            groups.iter().flat_map(total).max()
        };
        known.insert(board.clone(), best);
        best
    }
}
