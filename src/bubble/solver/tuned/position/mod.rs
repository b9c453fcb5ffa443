//! A game in progress as the searches see it: a bitboard, its score, and a bound on what is left.

mod bitboard;
mod formula;
mod tally;

use std::array;

pub use self::{
    bitboard::{Bitboard, CODES, NO_RANK, Rank, fall, first_four_ranks},
    formula::{Formula, MOST_BUBBLES},
    tally::{Census, Scorer, Tally},
};
use crate::bubble::{
    game::{Game, Move},
    solver::tuned::kernel::{Bits, Cell, Cells, Kernel},
};

/// One legal move.
#[derive(Clone, Copy)]
pub struct Group<K: Kernel> {
    pub cells: K::Cells,
    pub rank: Rank,
}

/// The legal moves of a position that have not been handed out yet.
pub struct Groups<K: Kernel> {
    /// What is left of the groups of `rank`.
    grouped: K::Cells,
    rank: Rank,
}

impl<K: Kernel> Groups<K> {
    #[inline(always)]
    pub fn next(&mut self, scorer: &Scorer, board: &Bitboard<K>) -> Option<Group<K>> {
        while self.grouped.is_empty() {
            if !scorer.is_free || self.rank == 4 {
                return None;
            }
            *self = Self { grouped: board.grouped(self.rank + 1), rank: self.rank + 1 };
        }
        let cells = board.group_at(self.grouped.first(), self.grouped);
        self.grouped = self.grouped ^ cells;
        Some(Group { cells, rank: self.rank })
    }
}

/// A finished game: its total, and its choices as [`Position::moves`] takes them.
pub type Play = crate::bubble::solver::incumbent::Play<Cell>;

/// The cell that `played` names, in the frame of `game`.
pub fn cell_of(game: &Game, played: &Move) -> Cell {
    let x = usize::from(played.column).abs_diff(game.column_at(0));
    (16 * x + game.board().rows() - usize::from(played.row)) as Cell
}

/// Where play stands once the forced moves are made.
pub enum Settled {
    /// The player has a choice to make.
    Choice,
    /// The game is over.
    Over,
    /// The ceiling fell to the threshold on the way.
    Hopeless,
}

#[derive(Clone, Copy)]
pub struct Position<K: Kernel> {
    pub board: Bitboard<K>,
    pub tally: Tally,
}

impl<K: Kernel> Position<K> {
    #[inline(always)]
    pub fn new(kernel: K, scorer: &Scorer, game: &Game) -> Self {
        let column = |x| {
            let stack = game.board().stack(game.column_at(x));
            stack.map(|(_, colour)| scorer.ranks[colour as usize])
        };
        let board = Bitboard::new(kernel, (0..game.board().columns()).map(column));
        Self {
            board,
            tally: Tally::new(scorer, array::from_fn(|rank| board.of_rank(rank).count())),
        }
    }

    #[inline(always)]
    pub fn groups(&self) -> Groups<K> {
        let (rank, grouped) = self.board.in_turn();
        Groups { grouped, rank }
    }

    /// The group that has `cell` in it.
    #[inline(always)]
    pub fn group_at(&self, cell: Cell) -> Group<K> {
        let rank = self.board.rank_at(cell);
        Group { cells: self.board.group_at(cell, self.board.of_rank(rank)), rank }
    }

    #[inline(always)]
    pub fn play(&mut self, scorer: &Scorer, group: Group<K>) {
        self.tally = self.tally.after(scorer, group.rank, group.cells.count());
        self.board.remove(group.cells);
    }

    /// Plays `group` and any forced moves after it, but gives up, with only the tally updated, as
    /// soon as the ceiling is no more than `threshold`.
    #[inline(always)]
    pub fn play_on(&mut self, scorer: &Scorer, group: Group<K>, threshold: i32) -> Settled {
        let mut cells = group.cells;
        let mut rank = group.rank;
        let mut size = group.cells.count();
        loop {
            self.tally = self.tally.after(scorer, rank, size);
            if self.tally.ceiling(scorer) <= threshold {
                return Settled::Hopeless;
            }
            self.board.remove(cells);
            if scorer.is_free {
                return if self.board.in_groups().is_empty() {
                    Settled::Over
                } else {
                    Settled::Choice
                };
            }
            (rank, cells) = self.board.in_turn();
            size = cells.count();
            if !scorer.is_forced(size) {
                return if size == 0 { Settled::Over } else { Settled::Choice };
            }
        }
    }

    /// The position after `choices`, each with the forced moves that follow it.
    #[inline(never)]
    pub fn after(mut self, scorer: &Scorer, choices: &[Cell]) -> Self {
        self.board.kernel.run(
            #[inline(always)]
            || {
                for &choice in choices {
                    self.play_on(scorer, self.group_at(choice), i32::MIN);
                }
                self
            },
        )
    }

    /// The game that breaks the group at each cell that `choose` gives, and then whichever come
    /// first. `choose` is told how many columns have bubbles.
    #[inline(never)]
    pub fn play_out(
        mut self,
        scorer: &Scorer,
        choose: &mut dyn FnMut(Cell) -> Option<Cell>,
    ) -> Play {
        let mut choices = Vec::new();
        self.board.kernel.run(
            #[inline(always)]
            || {
                while let (_, grouped) = self.board.in_turn()
                    && !grouped.is_empty()
                {
                    let cell = choose(self.board.width() as Cell).unwrap_or(grouped.first());
                    if choices.is_empty() || !scorer.is_forced(grouped.count()) {
                        choices.push(cell);
                    }
                    self.play(scorer, self.group_at(cell));
                }
            },
        );
        Play { score: self.tally.final_score(scorer), choices }
    }

    /// The number of legal moves.
    pub fn count_groups(&self, scorer: &Scorer) -> usize {
        let mut groups = self.groups();
        std::iter::from_fn(|| groups.next(scorer, &self.board)).count()
    }

    /// Spells out a play of `game`, which this position stands for. `choices` has a cell for the
    /// first move and for each later one that [`Self::play_on`] does not make by itself. The
    /// play is legal whatever they are, and comes with its total.
    #[inline(never)]
    pub fn moves(self, scorer: &Scorer, game: &Game, choices: &[Cell]) -> (Vec<Move>, i32) {
        self.board.kernel.run(
            #[inline(always)]
            || self.spell_out(scorer, game, choices),
        )
    }

    #[inline(always)]
    fn spell_out(mut self, scorer: &Scorer, game: &Game, choices: &[Cell]) -> (Vec<Move>, i32) {
        let mut moves = Vec::with_capacity(2 * choices.len());
        let mut choices = choices.iter();
        while let (_, grouped) = self.board.in_turn()
            && !grouped.is_empty()
        {
            let is_forced = !moves.is_empty() && scorer.is_forced(grouped.count());
            let chosen = if is_forced { None } else { choices.next().copied() };
            let legal = if scorer.is_free { self.board.in_groups() } else { grouped };
            let chosen = chosen.filter(|&cell| legal.meets(self.board.only(cell)));
            let group = self.group_at(chosen.unwrap_or(grouped.first()));
            let size = group.cells.count();
            let name = group.cells.first();
            moves.push(Move {
                row: game.board().rows() as u8 - name as u8 % 16,
                column: game.column_at(usize::from(name / 16)) as u8,
                colour: scorer.colours[group.rank],
                size: size as u16,
                points: scorer.points(size),
            });
            self.play(scorer, group);
        }
        (moves, self.tally.final_score(scorer))
    }
}
