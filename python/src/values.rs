//! Makes the plain values that `_values.py` defines.

use dropsolve::{
    bubble::game::{Game, Move},
    rtetris,
};
use pyo3::{call::PyCallArgs, prelude::*, sync::PyOnceLock, types::PyTuple};

use crate::{errors::bad_value, rows};

pub type Value<'py> = Bound<'py, PyAny>;

/// An instance of the class with this name.
pub fn make<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Value<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("dropsolve._values").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

/// What `__reduce__` returns for an object that a static method of its class restores.
pub type Recipe<'py> = (Value<'py>, Bound<'py, PyTuple>);

/// A move that can be made in `game`.
pub fn of_move<'py>(py: Python<'py>, game: &Game, next: &Move) -> PyResult<Value<'py>> {
    let board = game.board();
    let cells: Vec<_> = board.group(next.place()).places().map(|it| (it.row, it.column)).collect();
    let cells = PyTuple::new(py, cells)?;
    let (x, y) = board.pixel_of(next.place()).map(|pixel| (pixel.x, pixel.y)).unzip();
    let colour = rows::number_of(board, next.colour);
    let name = board.name_of(next.colour);
    make(py, "Move", (next.row, next.column, colour, name, next.size, next.points, cells, x, y))
}

/// Moves that are made one after another.
pub fn of_play<'py>(py: Python<'py>, start: &Game, moves: &[Move]) -> PyResult<Vec<Value<'py>>> {
    let mut game = start.clone();
    let convert = |next: &Move| {
        let value = of_move(py, &game, next);
        game.play(next.place()).map_err(bad_value)?;
        value
    };
    moves.iter().map(convert).collect()
}

pub fn of_drop<'py>(py: Python<'py>, drop: &rtetris::Move) -> PyResult<Value<'py>> {
    make(py, "Drop", (drop.piece.letter(), drop.rotation, drop.column, drop.cleared))
}
