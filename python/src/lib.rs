//! The native module of the Python package. It converts values, and has no game logic.

mod errors;
mod game;
mod hand;
mod options;
mod record;
mod review;
mod rows;
mod solution;
mod solve;
mod source;
mod table;
mod values;
mod workers;

#[pyo3::pymodule]
mod _native {
    use dropsolve::{bubble::game::Rules, rtetris::Piece};
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_export]
    use crate::{
        game::Game,
        hand::{HandSolution, hand_hints, solve_hand, solve_hands},
        review::review,
        solution::Solution,
        solve::{hints, solve, solve_many},
        table::Table,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let games = Rules::GAMES.iter().map(|&(name, _)| name);
        module.add("GAMES", PyTuple::new(module.py(), games)?)?;
        module.add("PIECES", String::from_iter(Piece::ALL.map(Piece::letter)))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
