//! Counts the positions that a board can reach under the contest's rules.
//!
//! That is the work of a plain memoized search, such as a contestant writes. The solver's own counts
//! say little about it: they are pruned, and vary with the threads.

use std::array;

use dropsolve::bubble::game::{Board, Colour, Place};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::games::MOST_COLUMNS as COLUMNS;

const CELL_BITS: usize = 4;
const EVERY_CELL: u64 = 0x1111_1111_1111_1111;

/// A word for each column, with its bottom cell lowest: 0 for no bubble, or else its colour plus 1.
#[derive(Clone, Copy)]
struct Position([u64; COLUMNS]);

/// Laid out as a position that has 1 in each of these cells.
#[derive(Clone, Copy, Default)]
struct Cells([u64; COLUMNS]);

#[derive(Default)]
pub struct PositionCounter {
    fingerprints: FxHashSet<u64>,
}

impl PositionCounter {
    /// A counter that already has the memory to count to `most`.
    pub fn with_room_for(most: usize) -> Self {
        Self { fingerprints: FxHashSet::with_capacity_and_hasher(most + 1, Default::default()) }
    }

    /// The count for a full `board` within the contest's limits, unless it is over `most`.
    pub fn count(&mut self, board: &Board, most: usize) -> Option<usize> {
        self.fingerprints.clear();
        let mut waiting = Vec::new();
        let mut reach = |position: Position, waiting: &mut Vec<Position>| {
            if self.fingerprints.insert(xxh3_64(bytemuck::bytes_of(&position.0))) {
                waiting.push(position);
            }
            (self.fingerprints.len() <= most).then_some(())
        };
        reach(Position::of(board), &mut waiting)?;
        while let Some(position) = waiting.pop() {
            let mut breakable = position.breakable();
            while let Some(group) = breakable.take_group() {
                reach(position.without(&group), &mut waiting)?;
            }
        }
        Some(self.fingerprints.len())
    }
}

impl Position {
    fn of(board: &Board) -> Self {
        Self(array::from_fn(|x| {
            let from_the_top = (1..=board.rows()).flat_map(|row| board.get(Place::new(row, x + 1)));
            from_the_top.fold(0, |column, colour| column << CELL_BITS | (colour as u64 + 1))
        }))
    }

    /// The bubbles in groups of the first colour that has any.
    fn breakable(&self) -> Cells {
        let grouped = |colour: Colour| {
            let alike = Cells(self.0.map(|column| {
                let differing = column ^ (EVERY_CELL * (colour as u64 + 1));
                !(differing | differing >> 1 | differing >> 2) & EVERY_CELL
            }));
            Cells(array::from_fn(|x| alike.0[x] & alike.touching(x)))
        };
        let mut by_colour = Colour::CONTEST.into_iter().map(grouped);
        by_colour.find(|cells| cells.0 != [0; COLUMNS]).unwrap_or_default()
    }

    fn without(&self, group: &Cells) -> Self {
        let mut after = [0; COLUMNS];
        let mut kept = 0;
        for (mut column, mut gone) in self.0.into_iter().zip(group.0) {
            while gone != 0 {
                let below = !gone & (gone - 1);
                column = column & below | column >> CELL_BITS & !below;
                gone = (gone & (gone - 1)) >> CELL_BITS;
            }
            after[kept] = column;
            kept += usize::from(column != 0);
        }
        Self(after)
    }
}

impl Cells {
    /// The cells of column `x` that touch one of these.
    fn touching(&self, x: usize) -> u64 {
        let column = |x: usize| self.0.get(x).copied().unwrap_or(0);
        let beside = column(x.wrapping_sub(1)) | column(x + 1);
        beside | column(x) << CELL_BITS | column(x) >> CELL_BITS
    }

    /// Takes out the first cell, and all that are joined to it.
    fn take_group(&mut self) -> Option<Self> {
        let first = self.0.iter().position(|&cells| cells != 0)?;
        let mut group = Self::default();
        group.0[first] = 1 << self.0[first].trailing_zeros();
        self.0[first] ^= group.0[first];
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for x in first..COLUMNS {
                let added = group.touching(x) & self.0[x];
                group.0[x] |= added;
                self.0[x] ^= added;
                has_grown |= added != 0;
            }
        }
        Some(group)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dropsolve::bubble::game::{Game, Rules, deal};

    use super::*;

    fn visit(game: &Game, seen: &mut HashSet<Board>) {
        if seen.insert(game.board().clone()) {
            for chosen in game.legal_moves() {
                let mut next = game.clone();
                next.play(chosen.place()).unwrap();
                visit(&next, seen);
            }
        }
    }

    #[test]
    fn the_count_is_that_of_the_plain_game() {
        let mut counter = PositionCounter::default();
        for (rows, columns) in [(1..=7, 1..=7), (16..=16, 1..=3), (1..=4, 11..=11)] {
            for board in deal(1, rows, columns, Colour::Red..=Colour::Purple).unwrap().take(40) {
                let mut seen = HashSet::new();
                visit(&Game::new(board.clone(), Rules::default()).unwrap(), &mut seen);
                assert_eq!(counter.count(&board, seen.len()), Some(seen.len()), "{board}");
                assert_eq!(counter.count(&board, seen.len() - 1), None, "{board}");
            }
        }
    }
}
