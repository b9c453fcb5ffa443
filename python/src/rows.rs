//! A board to and from rows of cells.

use dropsolve::bubble::{
    formats::{Format, Layout, Reader},
    game::{Board, BoardError, Colour, Game, Labels, Order, Place},
};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::{
    intern,
    prelude::*,
    types::{PyList, PyString},
};

use crate::{
    errors::{bad_text, bad_type, bad_value},
    options::Options,
};

const EMPTY: i64 = -1;
const BOARD: &str = "rows of cells, text, a screenshot, a record or a Game";

/// The game of a list of rows, or of an array.
pub fn read(board: &Bound<'_, PyAny>, options: &Options) -> PyResult<Game> {
    let rows = board.len().map_err(|_| bad_type(BOARD, board))?;
    let rules = options.rules()?;
    let first = board.try_iter()?.next().transpose()?;
    let is_text = first.as_ref().is_some_and(|row| row.is_instance_of::<PyString>());
    let columns =
        first.map_or(Ok(0), |row| row.len().map_err(|_| bad_type("a row of cells", &row)))?;
    if rows > Board::MAX_SIDE || columns == 0 || columns > Board::MAX_SIDE && !is_text {
        return Err(bad_value(BoardError::Size { rows, columns }));
    }
    if is_text {
        return read_lines(&board.extract::<Vec<String>>()?, options);
    }
    let cells = cells_of(board, columns)?;
    let Some(numbers) = numbers_of(&cells, options) else {
        let lines: PyResult<Vec<_>> = cells.chunks(columns).map(line_of).collect();
        let game = read_lines(&lines?, options)?;
        let is_whole = (game.board().rows(), game.board().columns()) == (rows, columns);
        return is_whole
            .then_some(game)
            .ok_or_else(|| bad_value("expected one symbol in each cell"));
    };
    Game::new(board_of(&numbers, columns, rules.order)?, rules).map_err(bad_value)
}

fn cells_of<'py>(board: &Bound<'py, PyAny>, columns: usize) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let to_list = intern!(board.py(), "tolist");
    // An array's own cells are slow to take one by one.
    let is_array = !board.is_instance_of::<PyList>() && board.hasattr(to_list)?;
    let rows = if is_array { &board.call_method0(to_list)? } else { board };
    let mut cells = Vec::with_capacity(rows.len()? * columns);
    for (line, row) in rows.try_iter()?.zip(1..) {
        let line = line?;
        let found = line.len().map_err(|_| bad_type("a row of cells", &line))?;
        if found != columns {
            return Err(bad_value(BoardError::RowLength { row, expected: columns, found }));
        }
        for cell in line.try_iter()? {
            cells.push(cell?);
        }
    }
    Ok(cells)
}

/// There are none if some cell is not a whole number, or if the user has symbols of their own.
fn numbers_of(cells: &[Bound<'_, PyAny>], Options { format, .. }: &Options) -> Option<Vec<i64>> {
    let empty = format.empty_mark.as_ref().map_or(Some(EMPTY), |mark| mark.parse().ok())?;
    let number = |cell: &Bound<'_, PyAny>| {
        let number = if cell.is_none() { EMPTY } else { cell.extract().ok()? };
        Some(if number == empty { EMPTY } else { number })
    };
    if format.labels.is_some() { None } else { cells.iter().map(number).collect() }
}

/// The fastest methods take only the first five colours, so other numbers become labels for those.
fn board_of(numbers: &[i64], columns: usize, order: Order) -> PyResult<Board> {
    let mut palette: Vec<i64> = (0..Colour::CONTEST.len() as i64).collect();
    let stranger = numbers.iter().position(|&it| it != EMPTY && !palette.contains(&it));
    if let Some(index) = stranger {
        palette = numbers.iter().copied().filter(|&number| number != EMPTY).collect();
        palette.sort_unstable();
        palette.dedup();
        if order != Order::FREE {
            let place = format!("row {}, column {}", index / columns + 1, index % columns + 1);
            let fault = format!("expected a colour from 0 to 4, found {}", numbers[index]);
            return Err(bad_value(format!(
                "{place}: {fault}; for others in a fixed order, pass colours="
            )));
        }
        if palette.len() > Colour::ALL.len() {
            return Err(bad_value(format!(
                "expected at most ten colours, found {}",
                palette.len()
            )));
        }
    }
    let colour = |number| Some(Colour::ALL[palette.binary_search(number).ok()?]);
    let cells: Vec<_> = numbers.iter().map(colour).collect();
    let board = Board::new(columns, &cells).map_err(bad_value)?;
    if stranger.is_none() {
        return Ok(board);
    }
    let labels: Vec<_> = palette.iter().map(|number| Some(number.to_string())).collect();
    Ok(board.with_labels(Labels::new(&labels).map_err(bad_value)?))
}

fn line_of(cells: &[Bound<'_, PyAny>]) -> PyResult<String> {
    let symbol = |cell: &Bound<'_, PyAny>| match cell {
        _ if cell.is_none() => Ok(".".to_owned()),
        _ if cell.is_instance_of::<PyString>() || cell.extract::<i64>().is_ok() => {
            Ok(cell.to_string())
        }
        _ => Err(bad_type("a whole number, a symbol or None in each cell", cell)),
    };
    Ok(cells.iter().map(symbol).collect::<PyResult<Vec<_>>>()?.join(" "))
}

fn read_lines(lines: &[String], options: &Options) -> PyResult<Game> {
    let text = lines.join("\n");
    let format = Format { layout: Layout::Grid, ..options.format.clone() };
    let game = Reader::new(text.as_bytes(), &format).next().transpose().map_err(bad_text)?;
    let game = game.filter(|game| game.board().rows() == lines.len());
    game.ok_or_else(|| bad_value("expected one row of the board in each item"))
}

/// The user's own number for `colour`, if their symbols are all numbers, or else its index.
pub fn number_of(board: &Board, colour: Colour) -> i64 {
    let own = |colour| board.labels()?.get(colour).map(str::parse::<i64>);
    let are_numbers = || Colour::ALL.iter().flat_map(|&it| own(it)).all(|number| number.is_ok());
    own(colour).and_then(Result::ok).filter(|_| are_numbers()).unwrap_or(colour as i64)
}

pub fn array_of<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let numbers: Vec<_> = Colour::ALL.iter().map(|&colour| number_of(board, colour)).collect();
    let row_of = |row| (1..=board.columns()).map(move |column| board.get(Place::new(row, column)));
    let cells = (1..=board.rows()).flat_map(row_of);
    let cells = cells.map(|cell| cell.map_or(EMPTY, |colour| numbers[colour as usize]));
    PyArray1::from_iter(py, cells).reshape([board.rows(), board.columns()])
}
