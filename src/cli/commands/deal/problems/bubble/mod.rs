//! Bubble Breaker as a package.

use std::{io, time::Duration};

use dropsolve::bubble::game::Game;

use super::{
    problem::Problem,
    sources::{Mistake, Sources},
};
use crate::cli::{
    contest::{Bubble, Contest, Dealt, PositionCounter, in_contest, traps},
    failure::Result,
};

/// In one file, as the statement promises. The accepted solution then needs a fifth of the package's
/// time and memory, or less.
const MOST_POSITIONS: usize = 1_500_000;
const SAMPLE: [&str; 2] = ["012 123 340 100", "0123 1230 2301 3012"];

const MISTAKES: &[Mistake] = &[
    Mistake { name: "always_case_one", diff: include_str!("mistakes/always_case_one.diff") },
    Mistake { name: "keeps_old_columns", diff: include_str!("mistakes/keeps_old_columns.diff") },
    Mistake { name: "greedy", diff: include_str!("mistakes/greedy.diff") },
    Mistake {
        name: "leaves_columns_apart",
        diff: include_str!("mistakes/leaves_columns_apart.diff"),
    },
    Mistake {
        name: "postpones_top_groups",
        diff: include_str!("mistakes/postpones_top_groups.diff"),
    },
];

pub struct BubbleProblem {
    counter: PositionCounter,
    contest: Bubble,
    proof_time: Duration,
}

impl BubbleProblem {
    pub fn new(proof_time: Duration) -> Result<Self> {
        // The counter comes first, as under a cap on memory the solver takes all that is left.
        let counter = PositionCounter::with_room_for(MOST_POSITIONS);
        Ok(Self { counter, contest: Bubble::new()?, proof_time })
    }
}

impl Contest for BubbleProblem {
    type Case = Game;

    fn input(&self, boards: &[Game]) -> io::Result<Vec<u8>> {
        self.contest.input(boards)
    }

    fn answers(&mut self, boards: &[Game]) -> Result<Vec<String>> {
        self.contest.answers(boards)
    }
}

impl Problem for BubbleProblem {
    fn sources(&self) -> Sources {
        Sources {
            name: "Bubble Breaker",
            origin: "Adapted from ACM ICPC Asia Hefei 2009",
            statement: include_str!("problem.tex").to_owned(),
            validator: include_str!("validate.cpp"),
            solution: include_str!("solution.cpp").to_owned(),
            mistakes: MISTAKES,
        }
    }

    fn sample(&self) -> Vec<Dealt<Game>> {
        let boards = SAMPLE.into_iter().flat_map(str::parse).flat_map(in_contest);
        boards.map(Dealt::of_kind("sample")).collect()
    }

    fn traps() -> Vec<Dealt<Game>> {
        traps::boards()
    }

    fn is_proven_in_time(&mut self, board: &Game) -> bool {
        let solver = &mut self.contest.solver;
        solver.set_time_limit(self.proof_time);
        let is_proven = solver.solve(board).outcome.is_proven();
        // Answers are asked only of boards with few positions, and must be proven.
        solver.set_time_limit(Duration::MAX);
        is_proven
    }

    fn is_light_enough(&mut self, board: &Game, cases_in_file: usize) -> bool {
        self.counter.count(board.board(), MOST_POSITIONS / cases_in_file).is_some()
    }
}
