//! `dropsolve.Game`

use dropsolve::{
    bubble::game::{self, Move, NamedGame, Place, Variant},
    record::{Asked, Record},
};
use numpy::PyArray2;
use pyo3::{prelude::*, types::PyDict};

use crate::{
    errors::{bad_type, bad_value},
    options::Options,
    record, rows,
    source::Case,
    values::{self, Recipe, Value},
};

/// A board under some rules, as far as it has been played.
///
/// `board`, `game` and the options are as for `solve`. A record's moves are played.
#[pyclass(module = "dropsolve", eq)]
#[derive(Clone)]
pub struct Game {
    /// The board before the first move, if that has been made.
    start: Option<Box<game::Game>>,
    moves: Vec<Move>,
    pub now: game::Game,
    name: Option<NamedGame>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.now == other.now
    }
}

impl Game {
    pub fn unplayed(now: game::Game, name: Option<NamedGame>) -> Self {
        Self { start: None, moves: Vec::new(), now, name }
    }

    /// A copy, if the `options` leave its rules as they are.
    pub fn under(&self, options: &Options) -> PyResult<Self> {
        let asked = options.variant();
        let agrees = *asked == Variant::default() || asked.rules() == *self.now.rules();
        let refusal = || bad_value("a Game keeps its own rules: leave `game` and the options out");
        agrees.then(|| self.clone()).ok_or_else(refusal)
    }

    pub fn named(&self, record: Record) -> Record {
        self.name.into_iter().fold(record, Record::with_name)
    }

    pub fn record(&self) -> Record {
        self.named(Record::of_game(1, self.start(), &self.moves))
    }

    fn after(Case { game, name, moves }: Case) -> PyResult<Self> {
        let mut game = Self::unplayed(game, name);
        moves.iter().try_for_each(|next| game.play_at(next.place()).map(drop))?;
        Ok(game)
    }

    fn start(&self) -> &game::Game {
        self.start.as_deref().unwrap_or(&self.now)
    }

    /// Gives the game as it was before, and the move.
    fn play_at(&mut self, place: Place) -> PyResult<(game::Game, Move)> {
        let before = self.now.clone();
        let played = self.now.play(place).map_err(bad_value)?;
        self.start.get_or_insert_with(|| before.clone().into());
        self.moves.push(played);
        Ok((before, played))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (board, *, game=None, **options))]
    fn new(
        board: &Value<'_>,
        game: Option<&str>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let options = Options::new(game, options)?;
        match board.cast::<Self>() {
            Ok(other) => other.try_borrow()?.under(&options),
            Err(_) => Self::after(Case::read(board, &options)?),
        }
    }

    /// The cells as a new array, from the top row, with -1 for an empty one.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        rows::array_of(py, self.now.board())
    }

    /// The points so far, with any bonus or penalty once the game is over.
    #[getter]
    fn score(&self) -> i32 {
        self.now.final_score().unwrap_or(self.now.points())
    }

    /// Whether no move is left.
    #[getter]
    fn is_over(&self) -> bool {
        self.now.outcome().is_some()
    }

    /// The moves that have been made.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Value<'py>>> {
        values::of_play(py, self.start(), &self.moves)
    }

    /// A move for each group that may be broken now.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Value<'py>>> {
        self.now.legal_moves().iter().map(|next| values::of_move(py, &self.now, next)).collect()
    }

    /// Makes a `Move`, or breaks the group at `(row, column)`, from 1. Returns the move as it was made.
    ///
    /// An illegal one raises `ValueError`, and leaves the game as it was.
    fn play<'py>(&mut self, r#move: &Value<'py>) -> PyResult<Value<'py>> {
        let coordinate = |index: usize| {
            let number = r#move.get_item(index).and_then(|item| item.extract::<i64>());
            let number = number.map_err(|_| bad_type("a Move or (row, column)", r#move))?;
            PyResult::Ok(number.try_into().unwrap_or(0))
        };
        let (before, played) = self.play_at(Place::new(coordinate(0)?, coordinate(1)?))?;
        values::of_move(r#move.py(), &before, &played)
    }

    /// A game that can be played on without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The first board and the moves so far, as a record.
    fn to_record<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        record::dictionary_of(py, &self.record())
    }

    /// The game after the moves of a record.
    #[staticmethod]
    fn from_record(record: &Value<'_>) -> PyResult<Self> {
        Self::after(Case::of_record(record::read(record, &Asked::default())?, &Options::default())?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        let restore = py.get_type::<Self>().getattr("from_record")?;
        Ok((restore, (record::json_of(&self.record())?,).into_pyobject(py)?))
    }

    fn __str__(&self) -> String {
        self.now.board().to_string()
    }

    fn __repr__(&self) -> String {
        let board = self.now.board();
        let size = format!("{}x{}", board.rows(), board.columns());
        format!("<Game {size}, bubbles={}, score={}>", board.bubbles(), self.score())
    }
}
