//! Each game's limits, input and answers.

use std::io;

use dropsolve::{
    bubble::{
        formats,
        game::{Board, Game, Rules},
        solver::Solver,
    },
    rtetris::{self, Hand, PieceOrder, Table},
};

use crate::cli::{
    failure::{Exit, Failure, Result},
    limits,
};

pub const MOST_PIECES: usize = 200;
pub const MOST_ROWS: usize = 16;
pub const MOST_COLUMNS: usize = 11;

pub trait Contest {
    type Case: Clone + 'static;

    fn input(&self, cases: &[Self::Case]) -> io::Result<Vec<u8>>;

    /// The judge's line for each case.
    fn answers(&mut self, cases: &[Self::Case]) -> Result<Vec<String>>;
}

pub struct Rtetris<'t> {
    pub table: &'t Table,
    pub solver: rtetris::Solver<'t>,
    pub order: PieceOrder,
}

impl<'t> Rtetris<'t> {
    pub fn new(table: &'t Table, order: PieceOrder) -> Self {
        Self { table, solver: rtetris::Solver::new(table), order }
    }
}

impl Contest for Rtetris<'_> {
    type Case = Hand;

    fn input(&self, hands: &[Hand]) -> io::Result<Vec<u8>> {
        let mut writer =
            rtetris::Writer::new(Vec::new()).with_pit(self.table.pit()).with_order(self.order);
        hands.iter().try_for_each(|hand| writer.write(hand)).and_then(|()| writer.finish())
    }

    fn answers(&mut self, hands: &[Hand]) -> Result<Vec<String>> {
        let outcomes =
            self.solver.outcomes(hands).map_err(|error| Failure::caused_by(Exit::File, error))?;
        Ok(outcomes.iter().map(ToString::to_string).collect())
    }
}

pub struct Bubble {
    pub solver: Solver,
}

impl Bubble {
    pub fn new() -> Result<Self> {
        let solver = limits::start_solver(Solver::DEFAULT_MEMORY)?.0;
        Ok(Self { solver })
    }
}

impl Contest for Bubble {
    type Case = Game;

    fn input(&self, boards: &[Game]) -> io::Result<Vec<u8>> {
        let mut writer = formats::Writer::new(Vec::new(), Rules::default());
        boards.iter().try_for_each(|board| writer.write(board))?;
        writer.finish()
    }

    fn answers(&mut self, boards: &[Game]) -> Result<Vec<String>> {
        let solutions = self.solver.solve_each(boards).zip(1..);
        Ok(solutions.map(|(solution, case)| format!("Case {case}: {}", solution.outcome)).collect())
    }
}

/// The game on `board` under the contest's rules, if they can take it.
pub fn in_contest(board: Board) -> Option<Game> {
    Game::new(board, Rules::default()).ok()
}
