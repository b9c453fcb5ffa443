//! `dropsolve.Solution`

use dropsolve::{
    bubble::{
        game::{Outcome, Place},
        solver,
    },
    record::{Asked, Record},
    session::Rated,
};
use pyo3::prelude::*;

use crate::{
    errors::bad_value,
    game::Game,
    options::Options,
    record,
    source::Case,
    values::{self, Recipe, Value},
};

/// The best play of a board that was found. `str` gives its result as the command prints it.
#[pyclass(module = "dropsolve", frozen, eq)]
pub struct Solution {
    pub game: Game,
    pub found: solver::Solution,
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.found.moves == other.found.moves
    }
}

impl Solution {
    pub fn record(&self) -> Record {
        self.game.named(Record::of_solved_game(1, &self.game.now, &self.found))
    }

    fn of_play(game: Game, places: impl Iterator<Item = Place>, is_proven: bool) -> PyResult<Self> {
        let mut end = game.now.clone();
        let moves =
            places.map(|place| end.play(place)).collect::<Result<_, _>>().map_err(bad_value)?;
        let outcome =
            end.outcome().ok_or_else(|| bad_value("the play is unfinished: open it as a Game"))?;
        let outcome = if is_proven { Rated::Proven(outcome) } else { Rated::BestFound(outcome) };
        Ok(Self { game, found: solver::Solution::new(outcome, moves) })
    }
}

pub fn move_count_of(outcome: Outcome) -> Option<u32> {
    if let Outcome::Moves(moves) = outcome { Some(moves) } else { None }
}

#[pymethods]
impl Solution {
    /// The final score, with any points that the game had already.
    ///
    /// It is None if the game counts moves, or if the board had to be cleared and was not.
    #[getter]
    fn score(&self) -> Option<i32> {
        self.found.outcome.value().points()
    }

    /// In a game that counts moves, how many clear the board, with any that were made already.
    #[getter]
    fn move_count(&self) -> Option<u32> {
        move_count_of(self.found.outcome.value())
    }

    /// Whether no play does better.
    #[getter]
    fn proven(&self) -> bool {
        self.found.outcome.is_proven()
    }

    /// Whether the play leaves no bubble.
    #[getter]
    fn cleared(&self) -> bool {
        self.found.shows_clearable(&self.game.now) == Some(true)
    }

    /// The moves from `game` to the end.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Value<'py>>> {
        values::of_play(py, &self.game.now, &self.found.moves)
    }

    /// A copy of the game that was solved.
    #[getter]
    fn game(&self) -> Game {
        self.game.clone()
    }

    /// The play as a record. It starts where `game` stands, with no points.
    fn to_record<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        record::dictionary_of(py, &self.record())
    }

    /// The play of a finished record, replayed. A replay can't check a proof, so it is not `proven`.
    #[staticmethod]
    fn from_record(record: &Value<'_>) -> PyResult<Self> {
        let checked = record::read(record, &Asked::default())?;
        let Case { game, name, moves } = Case::of_record(checked, &Options::default())?;
        Self::of_play(Game::unplayed(game, name), moves.iter().map(|next| next.place()), false)
    }

    #[staticmethod]
    fn _restore(game: &Game, cells: Vec<(usize, usize)>, is_proven: bool) -> PyResult<Self> {
        let places = cells.into_iter().map(|(row, column)| Place::new(row, column));
        Self::of_play(game.clone(), places, is_proven)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        let cells: Vec<_> = self.found.moves.iter().map(|next| (next.row, next.column)).collect();
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (self.game(), cells, self.proven()).into_pyobject(py)?))
    }

    fn __str__(&self) -> String {
        self.found.outcome.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Solution {}>", self.found.outcome)
    }
}
